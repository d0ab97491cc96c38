package space

import (
	"iter"
	"math"
)

// A Source is any bulk form of cells: [Cells], a [Soup], a [Tree], or a whole world.
type Source interface {
	// Bounds returns a box around the cells.
	Bounds() Box
	// Chunks visits grids that do not overlap and together hold every cell.
	// The visitor must not change them.
	Chunks() iter.Seq[*Grid]
}

// NoLimit is a memory limit that nothing passes.
const NoLimit = math.MaxInt64

// Collect returns the cells of source with dims axes, unless they need more than limit bytes.
// If source already is that, it is returned and not copied.
func Collect(source Source, dims int, limit int64) (*Cells, error) {
	switch source := source.(type) {
	case *Cells:
		if source.dims == dims {
			return source, nil
		}
	case *Tree:
		if err := CheckMemory("the expanded pattern", source.ExpandedBytes(), limit); err != nil {
			return nil, err
		}
	}
	cells := NewCells(dims)
	for chunk := range source.Chunks() {
		cells.Paste(chunk)
		if err := CheckMemory("a copy of the cells", float64(cells.Bytes()), limit); err != nil {
			return nil, err
		}
	}
	return cells, nil
}

// Moved returns source at another place, without copying it.
func Moved(source Source, by Point) Source {
	if by == (Point{}) {
		return source
	}
	return moved{source, by}
}

type moved struct {
	source Source
	by     Point
}

func (m moved) Bounds() Box { return m.source.Bounds().Translate(m.by) }

func (m moved) Chunks() iter.Seq[*Grid] {
	return func(yield func(*Grid) bool) {
		for chunk := range m.source.Chunks() {
			if !yield(chunk.Translate(m.by)) {
				return
			}
		}
	}
}
