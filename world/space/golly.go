package space

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var gollyGrid = regexp.MustCompile(`^([PTKCS])(\d{1,18})(\*?)([+-]\d{1,18})?(?:,(\d{1,18})(\*?)([+-]\d{1,18})?)?$`)

// ParseGollyGrid reads one of Golly's bounded grids, such as "T40,30" or "K18*+1,14".
func ParseGollyGrid(text string) (Topology, error) {
	refuse := func(reason string) (Topology, error) { return Topology{}, fmt.Errorf("grid %q: %s", text, reason) }
	match := gollyGrid.FindStringSubmatch(strings.ToUpper(strings.ReplaceAll(strings.TrimPrefix(text, ":"), " ", "")))
	if match == nil {
		return refuse("expected P, T, K, C or S and a size, as in T40,30")
	}
	if match[5] == "" {
		match[5] = match[2]
	}
	t := Topology{dims: 2, golly: true}
	var size [2]int64
	var twisted [2]bool
	for axis := range 2 {
		size[axis], _ = strconv.ParseInt(match[2+3*axis], 10, 64)
		twisted[axis] = match[3+3*axis] != ""
		t.shift[axis], _ = strconv.ParseInt(match[4+3*axis], 10, 64)
	}
	letter, shifted := match[1][0], t.shift != [2]int64{}
	switch {
	case min(size[0], size[1]) == 0 && (shifted || letter != 'P' && letter != 'T'):
		return refuse("only P and T, with no shift, may have an infinite axis (size 0)")
	case (twisted[0] || twisted[1]) && letter != 'K', twisted[0] && twisted[1]:
		return refuse("* marks one axis of a K grid")
	case shifted && letter != 'T' && letter != 'K', t.shift[0] != 0 && t.shift[1] != 0:
		return refuse("only one axis of a T or K grid may have a shift")
	case letter == 'S' && size[0] != size[1]:
		return refuse("a sphere has one size")
	}
	boundaries := map[byte][2]Boundary{'P': {Dead, Dead}, 'K': {FlipY, Wrap}, 'C': {FlipY, FlipX}}[letter]
	if twisted[0] {
		boundaries = [2]Boundary{Wrap, FlipX}
	}
	for axis, n := range size {
		if n == 0 {
			continue
		}
		t.axes[axis] = CenteredAxis(n, boundaries[axis])
		if letter == 'K' && t.shift[axis] != 0 {
			if boundaries[1-axis] == Wrap {
				return refuse("the shift of a K grid belongs on the axis with the *")
			}
			t.shift[axis] = 1 - n%2
		}
		t.shift[axis] %= n
	}
	t.sphere, t.golly = letter == 'S', size != [2]int64{}
	return t, nil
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
