package hashlife

import (
	"encoding/binary"
	"slices"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// byteLeaves are the [leaves] of a rule that steps its own cells. A key has a byte for each cell, x fastest.
type byteLeaves struct {
	spec        engine.Spec
	dims        int
	level, side int
	key         []uint32
	// rows has, for each row of the lowest of a node's leaves, its place among the cells of the node.
	rows []int
	// corners has that of each leaf.
	corners [maxChildren]int
	// blocks has one for each generation of the longest step. Each is a cell less all round than the one before.
	blocks []rules.Block
}

// cellsPerWord is for a word of a key.
const cellsPerWord = 4

func newByteLeaves(spec engine.Spec) *byteLeaves {
	dims := spec.Topology.Dims()
	level := gridLevel(dims)
	l := &byteLeaves{spec: spec, dims: dims, level: level, side: 1 << level}
	l.key = make([]uint32, l.keyWords())
	placeOf := func(p space.Point) int { return int(p[0]) + 2*l.side*(int(p[1])+2*l.side*int(p[2])) }
	for row := range l.box().Rows() {
		l.rows = append(l.rows, placeOf(row))
	}
	for child := range 1 << dims {
		l.corners[child] = placeOf(space.ChildCorner(space.Point{}, level+1, child))
	}

	l.blocks = make([]rules.Block, l.side/2)
	for i := range l.blocks {
		block := &l.blocks[i]
		block.Resize(slices.Repeat([]int{2*l.side - 2*(i+1)}, dims), 1)
		block.Origin = space.TreeCorner(dims, level+1)
		for axis := range dims {
			block.Origin[axis] += int64(i + 1)
		}
		if i > 0 {
			block.In = l.blocks[i-1].Out
		}
	}
	return l
}

func (l *byteLeaves) box() space.Box { return space.Cube(space.Point{}, l.dims, l.level) }
func (l *byteLeaves) leafLevel() int { return l.level }
func (l *byteLeaves) keyWords() int  { return 1 << (l.level * l.dims) / cellsPerWord }

func (l *byteLeaves) toGrid(s *stores, node id) *space.Grid {
	key := s[l.level].key(node)
	grid := space.NewGrid(l.box())
	row := make([]uint8, l.side)
	for start := range l.box().Rows() {
		key = unpack(row, key)
		grid.WriteRow(start, row)
	}
	return grid
}

func (l *byteLeaves) fromGrid(s *stores, grid *space.Grid) id {
	key, row := l.key, make([]uint8, l.side)
	for start := range grid.Box().Rows() {
		grid.ReadRow(start, row)
		key = pack(key, row)
	}
	return s[l.level].intern(l.key)
}

// unpack fills a row from the start of a key, and returns the rest of the key.
func unpack(row []uint8, key []uint32) []uint32 {
	words := len(row) / cellsPerWord
	for i, word := range key[:words] {
		binary.LittleEndian.PutUint32(row[cellsPerWord*i:], word)
	}
	return key[words:]
}

// pack is the inverse of unpack.
func pack(key []uint32, row []uint8) []uint32 {
	words := len(row) / cellsPerWord
	for i := range key[:words] {
		key[i] = binary.LittleEndian.Uint32(row[cellsPerWord*i:])
	}
	return key[words:]
}

func (l *byteLeaves) advance(s *store, children []id, generations, phase int) id {
	cells := l.blocks[0].In
	for i, child := range children {
		key := s.key(child)
		for _, row := range l.rows {
			key = unpack(cells[l.corners[i]+row:][:l.side], key)
		}
	}
	for generation := range generations {
		block := &l.blocks[generation]
		block.Generation = generationOf(&l.spec, phase+generation)
		l.spec.Rule.Step(block)
		cells = block.Out
	}
	return l.internMiddle(s, cells, 2*(l.side-generations))
}

// internMiddle takes a cube of cells with a side.
func (l *byteLeaves) internMiddle(s *store, cells []uint8, side int) id {
	low := (side - l.side) / 2
	var first [maxDims]int
	for axis := range l.dims {
		first[axis] = low
	}
	key := l.key
	for row := range l.rows {
		y, z := first[1]+row&(l.side-1), first[2]+row>>l.level
		key = pack(key, cells[low+side*(y+side*z):][:l.side])
	}
	return s.intern(l.key)
}
