package rulefile

import (
	"bytes"
	"slices"

	"github.com/voxlife/voxlife/rules/graph"
)

// A Sheet is rows of cells to be stepped, with their neighbors in position.
type Sheet struct {
	In, Out []uint8
	// Width is the length of a row of Out, and Stride that of one of In. First is where In has Out's first cell.
	Width, Stride, First int
}

// A rowStepper fills next for the row of cells from a place on. It is told how far from each its neighbors lie.
type rowStepper func(next, cells []uint8, start int, distances []int)

// step gives each cell its next state. Much of a tile is often background, so a row that sees just what
// the row above did is copied from that one.
func (s *Sheet) step(offsets []graph.Offset, stepRow rowStepper) {
	distances := make([]int, len(offsets))
	for i := range offsets {
		distances[i] = offsets[i][0] + offsets[i][1]*s.Stride
	}
	before, after := -slices.Min(distances), s.Width+slices.Max(distances)
	sight := func(start int) []uint8 { return s.In[start-before : start+after] }
	for out, in := 0, s.First; out < len(s.Out); out, in = out+s.Width, in+s.Stride {
		next := s.Out[out:][:s.Width]
		if out > 0 && bytes.Equal(sight(in), sight(in-s.Stride)) {
			copy(next, s.Out[out-s.Width:])
		} else {
			stepRow(next, s.In, in, distances)
		}
	}
}
