package space

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// gollyGrid matches a letter, and for each of one or two axes a size, a twist and a shift.
var gollyGrid = regexp.MustCompile(`^([PTKCS])(\d{1,18})(\*?)([+-]\d{1,18})?(?:,(\d{1,18})(\*?)([+-]\d{1,18})?)?$`)

// The letters of Golly's grids: a plane, a torus, a Klein bottle, a cross-surface and a sphere.
const (
	planeGrid  = 'P'
	torusGrid  = 'T'
	kleinGrid  = 'K'
	crossGrid  = 'C'
	sphereGrid = 'S'
)

// A gridSpelling is what the text of a grid says of x and of y. A size of 0 is infinite.
type gridSpelling struct {
	letter      byte
	size, shift [2]int64
	twisted     [2]bool
}

// ParseGollyGrid reads one of Golly's bounded grids, such as "T40,30" or "K18*+1,14".
func ParseGollyGrid(text string) (Topology, error) {
	grid, err := readGridSpelling(text)
	if err == nil {
		err = grid.check()
	}
	if err != nil {
		return Topology{}, fmt.Errorf("grid %q: %w", text, err)
	}
	return grid.topology(), nil
}

func readGridSpelling(text string) (gridSpelling, error) {
	text = strings.ToUpper(strings.ReplaceAll(strings.TrimPrefix(text, ":"), " ", ""))
	match := gollyGrid.FindStringSubmatch(text)
	if match == nil {
		return gridSpelling{}, errors.New("expected P, T, K, C or S and a size, as in T40,30")
	}
	grid := gridSpelling{letter: match[1][0]}
	width := match[2]
	for axis, parts := range [][]string{match[2:5], match[5:8]} {
		size, twist, shift := cmp.Or(parts[0], width), parts[1], parts[2]
		// Any 18 digits fit, and a shift that is left out reads as 0.
		grid.size[axis], _ = strconv.ParseInt(size, 10, 64)
		grid.shift[axis], _ = strconv.ParseInt(shift, 10, 64)
		grid.twisted[axis] = twist != ""
	}
	return grid, nil
}

// check says why Golly has no such grid, or is nil.
func (g gridSpelling) check() error {
	isOneOf := func(letters ...byte) bool { return slices.Contains(letters, g.letter) }
	isInfinite := min(g.size[0], g.size[1]) == 0
	isShifted := g.shift != [2]int64{}
	bothShifted := !slices.Contains(g.shift[:], 0)
	isTwisted := g.twisted != [2]bool{}
	bothTwisted := g.twisted == [2]bool{true, true}
	switch {
	case isInfinite && (isShifted || !isOneOf(planeGrid, torusGrid)):
		return errors.New("only P and T, with no shift, may have an infinite axis (size 0)")
	case isTwisted && g.letter != kleinGrid, bothTwisted:
		return errors.New("* marks one axis of a K grid")
	case isShifted && !isOneOf(torusGrid, kleinGrid), bothShifted:
		return errors.New("only one axis of a T or K grid may have a shift")
	case g.letter == sphereGrid && g.size[0] != g.size[1]:
		return errors.New("a sphere has one size")
	case g.letter == kleinGrid && g.shift[1-g.twistedAxis()] != 0:
		return errors.New("the shift of a K grid belongs on the axis with the *")
	}
	return nil
}

// twistedAxis returns the one that a Klein bottle reverses, which is y unless x is marked.
func (g gridSpelling) twistedAxis() int {
	if g.twisted[0] {
		return 0
	}
	return 1
}

func (g gridSpelling) boundaries() [2]Boundary {
	switch {
	case g.letter == planeGrid:
		return [2]Boundary{Dead, Dead}
	case g.letter == crossGrid:
		return [2]Boundary{FlipY, FlipX}
	case g.letter == kleinGrid && g.twistedAxis() == 0:
		return [2]Boundary{Wrap, FlipX}
	case g.letter == kleinGrid:
		return [2]Boundary{FlipY, Wrap}
	}
	return [2]Boundary{Wrap, Wrap}
}

func (g gridSpelling) topology() Topology {
	t := Topology{dims: 2, golly: g.size != [2]int64{}, sphere: g.letter == sphereGrid}
	for axis, n := range g.size {
		if n == 0 {
			continue
		}
		t.axes[axis] = CenteredAxis(n, g.boundaries()[axis])
		shift := g.shift[axis]
		if g.letter == kleinGrid && shift != 0 {
			shift = 1 - n%2 // as in Golly, any shift is 1 on an even side, and none on an odd one
		}
		t.shift[axis] = shift % n
	}
	return t
}

// FromGolly reports whether the topology came from [ParseGollyGrid].
// Birth on 0 follows Golly's convention in such a world.
func (t Topology) FromGolly() bool { return t.golly }

// GollyGrid spells the topology as Golly does, if Golly has it. The infinite plane is "".
func (t Topology) GollyGrid() (grid string, ok bool) {
	x, y := t.axes[0], t.axes[1]
	if t.dims != 2 || x.Middle() != 0 || y.Middle() != 0 {
		return "", false
	}
	switch {
	case !x.Bounded && !y.Bounded:
		return "", true
	case t.sphere:
		return fmt.Sprintf("S%d", x.Size()), true
	case !x.Bounded:
		x.Boundary = y.Boundary
	case !y.Bounded:
		y.Boundary = x.Boundary
	}
	layout, ok := map[[2]Boundary]string{
		{Dead, Dead}: "P%d%s,%d%s", {Wrap, Wrap}: "T%d%s,%d%s", {FlipY, FlipX}: "C%d%s,%d%s",
		{Wrap, FlipX}: "K%d*%s,%d%s", {FlipY, Wrap}: "K%d%s,%d*%s",
	}[[2]Boundary{x.Boundary, y.Boundary}]
	if !ok {
		return "", false
	}
	var shifts [2]string
	for axis, shift := range t.shift {
		if shift != 0 {
			shifts[axis] = fmt.Sprintf("%+d", shift)
		}
	}
	return fmt.Sprintf(layout, x.Size(), shifts[0], y.Size(), shifts[1]), true
}

// applyShift slides a wrapped point along a shifted axis, by the laps that it made of the other.
func (t *Topology) applyShift(p *Point, laps Point, flipped [MaxDims]bool) {
	for i, shift := range t.shift {
		if shift == 0 {
			continue
		}
		axis, distance := t.axes[i], int64(0)
		if t.axes[1-i].Boundary == Wrap {
			distance = shift * laps[1-i]
		} else if flipped[i] {
			distance = -1
		}
		_, index := floorDivide(p[i]-axis.Min+distance, axis.Size())
		p[i] = axis.Min + index
	}
}

// resolveSphere joins the top edge to the left and the bottom to the right.
func (t *Topology) resolveSphere(p Point) Point {
	low, n := t.axes[0].Min, t.axes[0].Size()
	x, y := p[0]-low, p[1]-low
	reflect := func(c int64) int64 { return max(-1-c, min(c, 2*n-1-c), 0) % n }
	if (x < 0 || x >= n) != (y < 0 || y >= n) {
		x, y = y, x
	}
	return Point{low + reflect(x), low + reflect(y)}
}
