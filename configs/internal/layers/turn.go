package layers

import (
	"fmt"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

// A Turn is a rotation or a reflection about the origin that takes axes to axes. The zero Turn changes nothing.
type Turn struct {
	// Axes is how many it names. It leaves the rest alone.
	Axes int
	// Coordinate i of a turned point is sign[i] times coordinate from[i].
	from [space.MaxDims]int
	sign [space.MaxDims]int64
}

// ParseTurn reads "y,-x,z", which takes (x, y, z) to (y, -x, z).
func ParseTurn(text string) (Turn, error) {
	tidy := strings.NewReplacer(" ", "", "−", "-", "–", "-").Replace(strings.ToLower(text))
	words := strings.Split(strings.Trim(tidy, "()"), ",")
	if len(words) > space.MaxDims {
		return Turn{}, fmt.Errorf("has %d entries, and a world has at most %d axes", len(words), space.MaxDims)
	}
	turn := Turn{Axes: len(words)}
	var used [space.MaxDims]bool
	for i, word := range words {
		name, reversed := strings.CutPrefix(word, "-")
		turn.sign[i] = -1
		if !reversed {
			name = strings.TrimPrefix(word, "+")
			turn.sign[i] = 1
		}
		axis := strings.Index(space.AxisNames, name)
		if len(name) != 1 || axis < 0 {
			const advice = `write a turn such as "y,-x", which takes (x, y) to (y, -x)`
			return Turn{}, fmt.Errorf("%.20q is not an axis; %s", word, advice)
		}
		if axis >= len(words) || used[axis] {
			names := strings.Join(strings.Split(space.AxisNames[:max(len(words), axis+1)], ""), ", ")
			return Turn{}, fmt.Errorf("must name each of %s once, in any order and with any signs", names)
		}
		used[axis] = true
		turn.from[i] = axis
	}
	return turn, nil
}

// String spells the turn as [ParseTurn] reads it.
func (t Turn) String() string {
	words := make([]string, t.Axes)
	for i := range words {
		words[i] = string(space.AxisNames[t.from[i]])
		if t.sign[i] < 0 {
			words[i] = "-" + words[i]
		}
	}
	return strings.Join(words, ",")
}

func (t *Turn) point(p space.Point) space.Point {
	turned := p
	for i := range t.Axes {
		turned[i] = t.sign[i] * p[t.from[i]]
	}
	return turned
}

func (t *Turn) box(box space.Box) space.Box {
	if box.Empty() {
		return box
	}
	a, b := t.point(box.Min), t.point(box.Max)
	return space.Box{Min: a, Max: a}.Union(space.Box{Min: b, Max: b})
}

func (t *Turn) inverse() *Turn {
	inverse := Turn{Axes: t.Axes}
	for i := range t.Axes {
		inverse.from[t.from[i]] = i
		inverse.sign[t.from[i]] = t.sign[i]
	}
	return &inverse
}

// grid returns a turned copy of a small grid.
func (t *Turn) grid(grid *space.Grid) *space.Grid {
	turned := space.NewGrid(t.box(grid.Box()))
	if grid.Population() < int64(grid.Box().Volume())/sparseShare {
		for p, state := range grid.All() {
			turned.Set(t.point(p), state)
		}
		return turned
	}
	// The states are laid out as bytes, from which a turned row is a walk in equal steps.
	box := grid.Box()
	size := box.Size()
	states := make([]uint8, int(box.Volume()))
	rest := states
	for start := range box.Rows() {
		grid.ReadRow(start, rest[:size[0]])
		rest = rest[size[0]:]
	}
	back := t.inverse()
	step := index(back.point(space.Point{1}), size)
	row := make([]uint8, turned.Box().Size()[0])
	for start := range turned.Box().Rows() {
		at := index(back.point(start).Sub(box.Min), size)
		for x := range row {
			row[x] = states[at]
			at += step
		}
		turned.WriteRow(start, row)
	}
	return turned
}

// sparseShare says when a grid is turned a live cell at a time: when under one cell in so many is live.
const sparseShare = 16

// index returns how many cells lie before p in a box of that size at the origin, with x varying fastest.
func index(p, size space.Point) int64 {
	var total int64
	for axis := space.MaxDims - 1; axis >= 0; axis-- {
		total = total*size[axis] + p[axis]
	}
	return total
}
