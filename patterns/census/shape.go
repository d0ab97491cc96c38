package census

import (
	"encoding/binary"
	"iter"
	"slices"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/world/space"
)

// A shape is a few cells as a list. Objects are small, and lists turn and compare cheaply.
type shape []patterns.Cell

// shapeOf lists the cells of chunks that have about so many.
func shapeOf(chunks iter.Seq[*space.Grid], population int64) shape {
	s := make(shape, 0, population)
	for chunk := range chunks {
		s = s.with(chunk)
	}
	return s
}

// with appends the cells of a grid.
func (s shape) with(grid *space.Grid) shape {
	for at, state := range grid.All() {
		s = append(s, patterns.Cell{At: at, State: state})
	}
	return s
}

func (s shape) bytes() int64 { return cellBytes * int64(cap(s)) }

func (s shape) bounds() space.Box {
	if len(s) == 0 {
		return space.NoBox()
	}
	box := space.Box{Min: s[0].At, Max: s[0].At}
	for i := range s {
		for axis, c := range &s[i].At {
			box.Min[axis] = min(box.Min[axis], c)
			box.Max[axis] = max(box.Max[axis], c)
		}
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

// normalize sorts the cells and moves them as near to the origin as whole periods of the rule in space take them.
// It returns where that corner was.
func (s shape) normalize(period int) space.Point {
	corner := s.bounds().Min
	if side := int64(period); side > 1 {
		for axis, c := range corner {
			corner[axis] -= (c%side + side) % side
		}
	}
	for i := range s {
		s[i].At = s[i].At.Sub(corner)
	}
	slices.SortFunc(s, func(a, b patterns.Cell) int { return a.At.Compare(b.At) })
	return corner
}

// key is equal for equal normalized shapes at generations in the same phase of the rule.
func (s shape) key(dims int, rulePhase int64) []byte {
	key := binary.AppendUvarint(make([]byte, 0, 1+len(s)*(dims+1)), uint64(rulePhase))
	for _, c := range s {
		for _, coordinate := range c.At[:dims] {
			key = binary.AppendUvarint(key, uint64(coordinate))
		}
		key = append(key, c.State)
	}
	return key
}
