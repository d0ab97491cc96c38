package bits

import (
	"github.com/voxlife/voxlife/world/internal/kernel"
	"github.com/voxlife/voxlife/world/space"
)

// A shape is what tiles of one size, with lower neighbors of one size, have in common.
type shape struct {
	width, westWidth int
	height           int
	mask             []uint64 // the bits that are cells
	halo             []span
	faces            [2 * space.MaxDims][]span // the rows that a neighbor sees, for the faces of every axis but x
}

// A shapeKey has a tile's size, and along each axis that of the tile before it.
type shapeKey struct{ size, lower space.Point }

// A span is count words, step apart. In a halo it is copied from the tile in the given row of directions.
type span struct{ row, from, to, count, step int }

// shapeOf returns the shape of the tile at key, whose size is given.
func (g *geometry) shapeOf(key, size space.Point) *shape {
	sizes := shapeKey{size: size, lower: g.Side}
	for i := range g.Dims {
		if axis := g.topology.Axis(i); axis.Bounded && key[i] == 0 {
			sizes.lower[i] = lastSide(axis, g.Side[i])
		}
	}
	s := g.shapes[sizes]
	if s == nil {
		s = g.newShape(sizes)
		g.shapes[sizes] = s
	}
	return s
}

func (g *geometry) newShape(sizes shapeKey) *shape {
	s := &shape{
		width:     int(sizes.size[0]),
		westWidth: int(sizes.lower[0]),
		height:    int(sizes.size[1]),
		mask:      kernel.Aligned(g.Body),
	}
	whole := space.BoxOfSize(space.Point{}, sizes.size[:]...)
	for row := range whole.Rows() {
		s.mask[g.word(row)] = allBits >> (64 - s.width)
	}
	for row := range len(g.directions) / sides {
		s.halo = append(s.halo, g.haloFrom(row, whole, sizes)...)
	}
	reach := int64(g.Reach)
	for axis := 1; axis < g.Dims; axis++ {
		for end, layer := range []int64{0, sizes.size[axis] - reach} {
			face := whole
			face.Min[axis] = layer
			face.Max[axis] = layer + reach - 1
			s.faces[2*axis+end] = g.spans(face)
		}
	}
	return s
}

// haloFrom returns the part of a whole tile's halo that lies in the tile in one row of directions.
func (g *geometry) haloFrom(row int, whole space.Box, sizes shapeKey) []span {
	step := g.directions[sides*row+ownSide].step
	if step == (space.Point{}) {
		return nil
	}
	rim, reach := whole, int64(g.Reach)
	var shift space.Point // from the halo to the same cells in their own tile
	for axis, c := range step {
		switch size := sizes.size[axis]; c {
		case -1:
			rim.Min[axis], rim.Max[axis] = -reach, -1
			shift[axis] = sizes.lower[axis]
		case 1:
			rim.Min[axis], rim.Max[axis] = size, size+reach-1
			shift[axis] = -size
		}
	}
	spans := g.spans(rim)
	for i := range spans {
		s := &spans[i]
		s.row = row
		s.from = s.to + g.word(shift) - g.first
		s.to += g.lead
	}
	return spans
}

// spans covers the rows of a box within a tile, along its first axis that is longer than 1.
func (g *geometry) spans(box space.Box) []span {
	along := 1
	for along < g.Dims-1 && box.Min[along] == box.Max[along] {
		along++
	}
	count := int(box.Size()[along])
	box.Max[along] = box.Min[along]
	var spans []span
	for row := range box.Rows() {
		spans = append(spans, span{to: g.word(row), count: count, step: g.Stride[along]})
	}
	return spans
}
