package census

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// A shape is a few cells as a list. Objects are small, and lists turn and compare cheaply.
type shape []patterns.Cell

func shapeOf(source space.Source) shape {
	var s shape
	for chunk := range source.Chunks() {
		for at, state := range chunk.All() {
			s = append(s, patterns.Cell{At: at, State: state})
		}
	}
	return s
}

func (s shape) bounds() space.Box {
	box := space.NoBox()
	for i := range s {
		box = box.Union(space.Box{Min: s[i].At, Max: s[i].At})
	}
	return box
}

func (s shape) cells(dims int) *space.Cells {
	cells := space.NewCells(dims)
	for _, c := range s {
		cells.Set(c.At, c.State)
	}
	return cells
}

// normalize sorts the cells and moves their corner to the origin. It returns where the corner was.
func (s shape) normalize() space.Point {
	corner := s.bounds().Min
	for i := range s {
		s[i].At = s[i].At.Sub(corner)
	}
	slices.SortFunc(s, func(a, b patterns.Cell) int { return a.At.Compare(b.At) })
	return corner
}

// key is equal for equal normalized shapes at generations of the same parity.
func (s shape) key(dims int, parity int64) string {
	key := append(make([]byte, 0, 1+len(s)*(dims+1)), byte(parity))
	for _, c := range s {
		for _, coordinate := range c.At[:dims] {
			key = binary.AppendUvarint(key, uint64(coordinate))
		}
		key = append(key, c.State)
	}
	return string(key)
}

// unwrap cuts each wrapping axis at its widest gap, so that an object on the seam is in one piece.
func (s shape) unwrap(topology space.Topology) {
	for i, axis := range topology.Axes() {
		if !axis.Bounded || axis.Boundary != space.Wrap || !topology.Plain() || len(s) == 0 {
			continue
		}
		slices.SortFunc(s, func(a, b patterns.Cell) int { return cmp.Compare(a.At[i], b.At[i]) })
		cut, widest := 0, s[0].At[i]+axis.Size()-s[len(s)-1].At[i]
		for j := 1; j < len(s); j++ {
			if gap := s[j].At[i] - s[j-1].At[i]; gap > widest {
				cut, widest = j, gap
			}
		}
		for j := range s[:cut] {
			s[j].At[i] += axis.Size()
		}
	}
}

// A turn is a rotation or reflection of the lattice: where it sends a step along each axis.
type turn []rules.Offset

func (t turn) offset(o rules.Offset) (turned rules.Offset) {
	for axis, image := range t {
		for i := range t {
			turned[i] += o[axis] * image[i]
		}
	}
	return turned
}

func (t turn) point(p space.Point) (turned space.Point) {
	for axis, image := range t {
		for i := range t {
			turned[i] += p[axis] * int64(image[i])
		}
	}
	return turned
}

// symmetries returns the turns under which a rule is unchanged. A rule that does not say has only the identity.
func symmetries(rule rules.Rule, dims int) []turn {
	var identity turn
	var steps []rules.Offset
	for axis := range dims {
		var forward, back rules.Offset
		forward[axis], back[axis] = 1, -1
		identity, steps = append(identity, forward), append(steps, forward, back)
	}
	symmetric, ok := rule.(rules.Symmetric)
	if !ok {
		return []turn{identity}
	}
	if cellwise, ok := rule.(rules.Cellwise); ok && cellwise.Neighborhood().Shape() == rules.Hex {
		steps = nil // a hexagonal lattice turns axes into diagonals
		for _, neighbor := range cellwise.Neighborhood().Neighbors() {
			steps = append(steps, neighbor.Offset)
		}
	}
	var turns []turn
	var extend func(turn)
	extend = func(t turn) {
		if len(t) == dims {
			if symmetric.SymmetricUnder(t.offset) {
				turns = append(turns, slices.Clone(t))
			}
			return
		}
		for _, step := range steps {
			var back rules.Offset
			for i, c := range step {
				back[i] = -c
			}
			if step != back && !slices.Contains(t, step) && !slices.Contains(t, back) {
				extend(append(t, step))
			}
		}
	}
	extend(nil)
	return turns
}
