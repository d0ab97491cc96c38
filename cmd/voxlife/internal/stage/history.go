package stage

import (
	"context"
	"iter"
	"slices"

	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A layer is one generation of a history.
type layer struct {
	generation int64
	cells      space.Source
	// bytes is the size of the cells once they are expanded, as they are to be drawn.
	bytes int64
}

// record makes w's present the newest layer. It drops those that do not lead up to it, and the oldest if
// memory is short. The present is kept even if it passes the history's share alone, unless it cannot be expanded.
func (s *Stage) record(w *world.World, depth int64) {
	now := w.Generation()
	limit := min(maxHistoryBytes, roomBeside(w)/historyShare)
	outOfDate := func(l layer) bool { return l.generation >= now || l.generation <= now-depth }
	s.past = slices.DeleteFunc(s.past, outOfDate)
	cells, bytes, _ := w.Snapshot(context.Background()) // it fails only when its context ends
	if tree, ok := cells.(*space.Tree); ok {
		if tree.ExpandedBytes() > float64(limit) {
			s.Note(noteShortHistory)
			return
		}
		bytes = max(bytes, int64(tree.ExpandedBytes()))
	}
	s.past = append(s.past, layer{now, cells, bytes})
	for s.pastBytes() > limit && len(s.past) > 1 {
		s.past = slices.Delete(s.past, 0, 1)
		s.Note(noteShortHistory)
	}
}

func (s *Stage) pastBytes() int64 {
	total := int64(0)
	for _, l := range s.past {
		total += l.bytes
	}
	return total
}

// A history is the kept generations as the layers of one pattern, with time as its y.
type history struct {
	layers []layer
	depth  int64
	upward bool
}

// lift returns where a box of one layer lies in the pattern.
func (h history) lift(box space.Box, l layer) space.Box {
	if box.Empty() {
		return box
	}
	y := l.generation - h.layers[0].generation
	if h.upward {
		y = h.depth - 1 - y
	}
	return space.Box{Min: space.Point{box.Min[0], y, box.Min[1]}, Max: space.Point{box.Max[0], y, box.Max[1]}}
}

func (h history) Bounds() space.Box {
	bounds := space.NoBox()
	for _, l := range h.layers {
		bounds = bounds.Union(h.lift(l.cells.Bounds(), l))
	}
	return bounds
}

func (h history) Chunks() iter.Seq[*space.Grid] {
	return func(yield func(*space.Grid) bool) {
		for _, l := range h.layers {
			for chunk := range l.cells.Chunks() {
				lifted := space.NewGrid(h.lift(chunk.Box(), l))
				for digit := range chunk.Planes() { // an axis of one cell does not change the order of the words
					copy(lifted.Plane(digit).Words, chunk.Plane(digit).Words)
				}
				if !yield(lifted) {
					return
				}
			}
		}
	}
}
