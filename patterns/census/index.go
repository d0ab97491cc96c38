package census

import (
	"math/bits"
	"slices"

	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A snapshot is the cells of a world at one generation, in its chunks.
type snapshot struct {
	lattice space.Lattice
	// chunks are in the world's order, which does not depend on its engine.
	chunks []*chunk
	byKey  map[space.Point]*chunk
	// recent is the chunk that was last asked for, or nil. Most questions are about a cell near the last one.
	recent *chunk
	bytes  int64
}

// A chunk is no larger than the world's cells need.
type chunk struct {
	*space.Grid
	box space.Box
	// live and firstCell are for an index. firstCell has the number of the first cell of each word of live.
	live      *space.Bitmap
	firstCell []int32
}

// chunkBytes is a chunk's share of a snapshot, but for its grid.
const chunkBytes = 256

func takeSnapshot(w *world.World, room allowance) (*snapshot, error) {
	s := &snapshot{lattice: space.ChunkLattice(w.Topology().Dims()), byKey: map[space.Point]*chunk{}}
	for grid := range w.ChunksIn(w.Bounds()) {
		c := &chunk{Grid: grid, box: grid.Box()}
		s.chunks = append(s.chunks, c)
		s.byKey[s.lattice.Key(c.box.Min)] = c
		s.bytes += chunkBytes + grid.Bytes()
		if err := room.check(s.bytes); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// smallGrid is the most bytes that cost less to read as one grid, empty space and all, than chunk by chunk.
const smallGrid = 32 << 10

// takeUnordered is takeSnapshot for one whose cells may be listed in any order.
func takeUnordered(w *world.World, room allowance) (*snapshot, error) {
	bounds := w.Bounds()
	if bounds.Empty() || space.GridBytes(bounds, w.Rule().States()) > smallGrid {
		return takeSnapshot(w, room)
	}
	whole := &chunk{Grid: w.Read(bounds), box: bounds}
	s := &snapshot{chunks: []*chunk{whole}, recent: whole, bytes: chunkBytes + whole.Bytes()}
	return s, room.check(s.bytes)
}

// chunkOf returns the chunk that holds a point, or nil.
func (s *snapshot) chunkOf(p space.Point) *chunk {
	if s.recent == nil || !s.recent.box.Contains(p) {
		if s.byKey == nil { // it has just the one
			return nil
		}
		c := s.byKey[s.lattice.Key(p)]
		if c == nil || !c.box.Contains(p) {
			return nil
		}
		s.recent = c
	}
	return s.recent
}

func (s *snapshot) at(p space.Point) uint8 {
	if c := s.chunkOf(p); c != nil {
		return c.At(p)
	}
	return 0
}

// list returns the cells, of which there are about so many.
func (s *snapshot) list(population int64) shape {
	cells := make(shape, 0, population)
	for _, c := range s.chunks {
		cells = cells.with(c.Grid)
	}
	return cells
}

// An index finds the cells of a world by their places. A cell's number is its position in cells.
type index struct {
	topology space.Topology
	world    space.Box
	present  *snapshot
	cells    shape
}

func newIndex(present *snapshot, population int64, topology space.Topology) index {
	number := 0
	for _, c := range present.chunks {
		c.live = c.Occupied()
		c.firstCell = make([]int32, len(c.live.Words))
		for i, word := range c.live.Words {
			c.firstCell[i] = int32(number)
			number += bits.OnesCount64(word)
		}
	}
	return index{topology: topology, world: topology.Box(), present: present, cells: present.list(population)}
}

// find returns the cell that a point of open space stands for.
func (x *index) find(p space.Point) (cell int32, found bool) {
	at, inside := fold(&x.topology, p)
	c := x.present.chunkOf(at)
	if inside && c != nil {
		c.visit(&space.Box{Min: at, Max: at}, x.topology.Dims()-1, 0, func(there int32) { cell, found = there, true })
	}
	return cell, found
}

// near visits the cells within radius of a point, each with its place as seen from there, across any joined edge.
func (x *index) near(p *space.Point, radius int64, visit func(cell int32, seenAt *space.Point)) {
	dims := x.topology.Dims()
	box := space.Box{Min: *p, Max: *p}
	for axis := range dims {
		box.Min[axis] -= radius
		box.Max[axis] += radius
	}
	inPlace := func(cell int32) { visit(cell, &x.cells[cell].At) }
	if c := x.present.chunkOf(*p); c != nil && covers(&c.box, &box, dims) {
		c.visit(&box, dims-1, 0, inPlace)
		return
	}
	if !covers(&x.world, &box, dims) {
		x.nearAnEdge(box, visit)
		return
	}
	for key := range x.present.lattice.Keys(box).Points() {
		if c := x.present.byKey[key]; c != nil {
			c.visit(new(c.box.Intersect(box)), dims-1, 0, inPlace)
		}
	}
}

func (x *index) nearAnEdge(box space.Box, visit func(cell int32, seenAt *space.Point)) {
	for seenAt := range box.Points() {
		if cell, found := x.find(seenAt); found {
			visit(cell, new(seenAt))
		}
	}
}

func covers(outer, inner *space.Box, dims int) bool {
	for axis := range dims {
		if inner.Min[axis] < outer.Min[axis] || inner.Max[axis] > outer.Max[axis] {
			return false
		}
	}
	return true
}

// visit gives the numbers of the cells in a box within the chunk. The axes above one have led to a word.
func (c *chunk) visit(box *space.Box, axis, word int, visit func(cell int32)) {
	first, last := int(box.Min[axis]-c.box.Min[axis]), int(box.Max[axis]-c.box.Min[axis])
	if axis > 0 {
		for i := first; i <= last; i++ {
			c.visit(box, axis-1, word+i*c.live.Stride[axis], visit)
		}
		return
	}
	for x := first; x <= last; x = x&^63 + 64 {
		all := c.live.Words[word+x/64]
		before := int32(bits.OnesCount64(all & (1<<(x%64) - 1)))
		within := all >> (x % 64) << (63 - min(last-x, 63))
		for i := range int32(bits.OnesCount64(within)) {
			visit(c.firstCell[word+x/64] + before + i)
		}
	}
}

// distance is the greatest difference along any axis.
func distance(a, b *space.Point) int64 {
	offset := a.Sub(*b)
	return max(slices.Max(offset[:]), -slices.Min(offset[:]))
}
