package gpu

import (
	"slices"

	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// wordCells is how many cells a word of the device's holds, and wordBytes its size.
const wordCells, wordBytes = 32, 4

// An extent has a number for each axis that a world on the device may have.
type extent [mostDims]int

func (e extent) volume() int { return e[0] * e[1] * e[2] * e[3] }

// strides returns how far apart neighbors are in a box of this size that has no gaps.
func (e extent) strides() extent { return extent{1, e[0], e[0] * e[1], e[0] * e[1] * e[2]} }

func (e extent) numbers() []uint32 {
	return []uint32{uint32(e[0]), uint32(e[1]), uint32(e[2]), uint32(e[3])}
}

// A shape says where a world's cells lie in a plane of words. A shader finds a word by adding up a number for each
// of its coordinates, from tables that go on past the world's edges. That is all that it knows of those.
//
//   - Past an edge that wraps, a table leads back into the world.
//   - Past a dead one, it leads to one more layer, which stays empty.
//   - A row has two more words if x is dead, or wraps in the middle of a word. In that case wrap.comp fills them,
//     and the rest of the last word, with the cells that lie there.
type shape struct {
	space.Box
	dims  int
	width int
	// size is in words along x, and in cells along the other axes. stored adds the layers beyond the edges.
	size, stored extent
	wraps        [mostDims]bool
	reach        int
}

func newShape(spec engine.Spec) *shape {
	s := &shape{Box: spec.Topology.Box(), dims: spec.Topology.Dims(), reach: max(spec.Rule.Reach(), 1)}
	s.width = int(s.Size()[0])
	for axis := range s.size {
		s.size[axis] = int(s.Size()[axis])
		s.stored[axis] = s.size[axis]
		s.wraps[axis] = axis >= s.dims || spec.Topology.Axis(axis).Boundary == space.Wrap
		if !s.wraps[axis] {
			s.stored[axis]++
		}
	}
	s.size[0] = (s.width + wordCells - 1) / wordCells
	s.stored[0] = s.size[0]
	if !s.wraps[0] || s.wrapsWithinWord() {
		s.stored[0] += 2
	}
	return s
}

func (s *shape) wrapsWithinWord() bool { return s.wraps[0] && s.width%wordCells != 0 }

// words counts those of a plane that hold cells. It stops at a number that is too many for any device.
func (s *shape) words() int { return int(min(volumeOf(s.size), 1<<40)) }

// volumeOf is [extent.volume] for a box that has yet to be found small enough.
func volumeOf(e extent) float64 { return float64(e[0]) * float64(e[1]) * float64(e[2]) * float64(e[3]) }

// A table gives the part of a word's index that each coordinate makes, up to a margin beyond the world.
type table struct {
	planeWords int
	margin     extent
	along      func(axis, coordinate int) int
}

func modulo[N int | int64](n, period N) N { return (n%period + period) % period }

func (s *shape) cellsTable() table {
	strides := s.stored.strides()
	along := func(axis, c int) int {
		size := s.size[axis]
		switch {
		case s.stored[axis] == size:
			c = modulo(c, size)
		case c < 0:
			c = s.stored[axis] - 1
		case c > size:
			c = size
		}
		return c * strides[axis]
	}
	return table{planeWords: s.stored.volume(), margin: extent{1, s.reach, s.reach, s.reach}, along: along}
}

// singleCellsTable has, for x alone, the cell of a row that stands for each. Past a dead edge that is a spare word's.
func (s *shape) singleCellsTable() table {
	along := func(_, x int) int {
		switch {
		case s.wraps[0]:
			return modulo(x, s.width)
		case x < 0 || x >= s.width:
			return wordCells * s.size[0]
		}
		return x
	}
	// The table goes by cells, so its margin must also make up the rest of the row.
	return table{margin: extent{wordCells*(s.size[0]+1) + s.reach}, along: along}
}

// repeatingTable is that of planes with no gaps, which are the same again after so many words along each axis.
func repeatingTable(size extent) table {
	strides := size.strides()
	return table{planeWords: size.volume(), along: func(axis, c int) int { return c % size[axis] * strides[axis] }}
}

// encode returns the buffer that shape.glsl reads, with the fields' tables after its own.
func (s *shape) encode(fields []table) []uint32 {
	tables := append([]table{s.cellsTable(), repeatingTable(s.size), s.singleCellsTable()}, fields...)
	const headWords = mostDims + 1
	var heads, bodies []uint32
	for _, t := range tables {
		for axis, size := range s.size {
			heads = append(heads, uint32(headWords*len(tables)+len(bodies)+t.margin[axis]))
			for c := -t.margin[axis]; c < size+t.margin[axis]; c++ {
				bodies = append(bodies, uint32(t.along(axis, c)))
			}
		}
		heads = append(heads, uint32(t.planeWords))
	}
	return slices.Concat(s.size.numbers(), []uint32{uint32(s.width)}, heads, bodies)
}
