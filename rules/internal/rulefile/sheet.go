package rulefile

import (
	"bytes"
	"iter"
	"slices"

	"github.com/voxlife/voxlife/rules/graph"
)

// A Sheet is rows of cells to be stepped, with their neighbors in position.
type Sheet struct {
	In, Out []uint8
	// Width is the length of a row of Out, and Stride that of one of In. First is where In has Out's first cell.
	Width, Stride, First int
}

// distances appends what to add to a cell's place in In to find its neighbor at each offset.
func (s *Sheet) distances(to []int, offsets []graph.Offset) []int {
	for i := range offsets {
		to = append(to, offsets[i][0]+offsets[i][1]*s.Stride)
	}
	return to
}

// rows visits those of Out that are to be filled, each with its place in In. Much of a tile is often background,
// so a row that sees just what the row above did is copied from that one instead.
func (s *Sheet) rows(distances []int) iter.Seq2[[]uint8, int] {
	return func(yield func(next []uint8, start int) bool) {
		before, after := -slices.Min(distances), s.Width+slices.Max(distances)
		sight := func(start int) []uint8 { return s.In[start-before : start+after] }
		for out, in := 0, s.First; out < len(s.Out); out, in = out+s.Width, in+s.Stride {
			next := s.Out[out:][:s.Width]
			if out > 0 && bytes.Equal(sight(in), sight(in-s.Stride)) {
				copy(next, s.Out[out-s.Width:])
			} else if !yield(next, in) {
				return
			}
		}
	}
}
