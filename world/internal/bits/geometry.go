package bits

import (
	"slices"

	"github.com/voxlife/voxlife/world/internal/circuit"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/internal/kernel"
	"github.com/voxlife/voxlife/world/space"
)

// geometry is how tiles are laid out and how they meet.
//
// A tile's words leave a gap for the halo on each axis but x and the outermost,
// so that stepping is one flat loop. The gaps hold zeros.
type geometry struct {
	engine.Tiling
	circuit.Layout
	topology space.Topology
	grain    grain
	banded   bool
	// tileBytes is the memory of a tile but for its buffers.
	tileBytes, bufferBytes int64
	// first is the word of a tile's first row.
	first int
	lead  int // Layout.Lead, for the inner loops
	// directions lists the 3^dims ways to a neighbor tile, x fastest.
	directions []direction
	ways       [][]int // by faceSet, as waysToSee finds them
	shapes     map[[2]space.Point]*shape
}

type direction struct {
	step  space.Point
	faces faceSet // the faces that a change must touch to be seen that way
}

// A faceSet has bit 2a for the low face on axis a, and bit 2a+1 for the high one.
type faceSet uint16

const (
	anyCell  faceSet = 1 << 15
	allFaces         = ^faceSet(0)
)

// A shape is what tiles of one size, with lower neighbors of one size, have in common.
type shape struct {
	width, westWidth int
	height           int
	mask             []uint64
	halo             []span
	faces            [2 * space.MaxDims][]span
}

// A span is count words, step apart. In a halo it is copied from the tile in the given row of directions.
type span struct{ row, from, to, count, step int }

func newGeometry(spec engine.Spec, grain grain) geometry {
	dims := spec.Topology.Dims()
	g := geometry{
		Tiling: engine.NewTiling(spec.Topology, tileSides(spec, grain)), Layout: circuit.Layout{Dims: dims, Reach: spec.Rules[0].Reach()},
		topology: spec.Topology, grain: grain, banded: dims == 2 && grain == coarse, shapes: map[[2]space.Point]*shape{},
		ways: make([][]int, 1<<(2*dims)),
	}
	words := 1
	for axis := 1; axis < dims; axis++ {
		g.Stride[axis] = words
		if g.Body = words * int(g.Side[axis]); axis < dims-1 {
			g.first += g.Reach * words
			words *= int(g.Side[axis]) + 2*g.Reach
		}
	}
	g.Body = circuit.RoundUp(max(g.Body, 1))
	g.lead = g.Lead()
	even := func(i int) bool { axis := g.topology.Axis(i); return !axis.Bounded || axis.Size()%g.Side[i] == 0 }
	if even(0) {
		g.Width = int(g.Side[0])
	}
	g.Roll = grain == coarse
	g.Solid = dims == 2 && g.Width == 64 && even(1) && g.Body == int(g.Side[1])
	for step := range (space.Box{}).Grow(dims, 1).Points() {
		d := direction{step: step}
		for axis, c := range step {
			if c != 0 {
				d.faces |= 1 << (2*axis + int(c+1)/2)
			}
		}
		g.directions = append(g.directions, d)
	}
	g.tileBytes = allocated(len(g.directions)) + 320
	g.bufferBytes = allocated(circuit.Planes(spec.Rules[0].States()) * g.Body)
	return g
}

// allocated returns the bytes that an array of so many words takes, which the allocator may round up by an eighth.
func allocated(words int) int64 { return 8 * int64(cap(slices.Grow([]uint64(nil), words))) }

// tileSides returns a tile's size along each axis.
func tileSides(spec engine.Spec, grain grain) []int64 {
	axes := spec.Topology.Axes()
	sides := [][]int64{{64}, {64, 64 * bandRows}, {64, 86, 16}, {64, 70, 16, 8}, {64, 6, 4, 4, 4}, {64, 6, 3, 3, 3, 3}}[len(axes)-1]
	if grain == fine {
		copy(sides, [][]int64{{}, {64, 64}, {64, 14, 6}, {64, 14, 6, 6}, {}, {}}[len(axes)-1])
	}
	reach := spec.Rules[0].Reach()
	for i := range axes {
		if i > 0 || reach > 1 { // an even split leaves the last tile wide enough to be a halo
			sides[i] = engine.EvenSide(axes[i], max(sides[i], int64(reach)))
		}
	}
	if len(axes) > 2 && sides[1] > 3 { // rows of whole vectors keep the loads aligned
		sides[1] = int64(circuit.RoundUp(int(sides[1])+2*reach) - 2*reach)
	}
	return sides
}

// holdsHalo reports whether each tile's halo lies within the tiles that touch it, in a way that gather knows.
func holdsHalo(spec engine.Spec, grain grain) bool {
	reach := int64(spec.Rules[0].Reach())
	for i, side := range tileSides(spec, grain) {
		if axis := spec.Topology.Axis(i); axis.Bounded && (axis.Size()-1)%side+1 < reach {
			return false
		}
	}
	return reach == 1 || spec.Topology.Plain()
}

// waysToSee lists the directions, the tile's own among them, in which a change at these faces is seen.
func (g *geometry) waysToSee(faces faceSet) []int {
	ways := &g.ways[int(faces)&(len(g.ways)-1)]
	if *ways == nil {
		*ways = g.findWays(faces)
	}
	return *ways
}

func (g *geometry) findWays(faces faceSet) (ways []int) {
	for i := range g.directions {
		if g.directions[i].faces&^faces == 0 {
			ways = append(ways, i)
		}
	}
	return ways
}

// neighborKey returns the key of the tile one step away, unless a wall or a seam is between.
func (g *geometry) neighborKey(key, step space.Point) (space.Point, bool) {
	key = key.Add(step)
	for i := range g.Dims {
		if axis, last := g.topology.Axis(i), g.AllKeys.Max[i]; axis.Bounded && (key[i] < 0 || key[i] > last) {
			if axis.Boundary != space.Wrap || !g.topology.Plain() {
				return key, false
			}
			key[i] = (key[i] + last + 1) % (last + 1)
		}
	}
	return key, true
}

// shapeOf returns the shape of the tile at key, whose size is given.
func (g *geometry) shapeOf(key, size space.Point) *shape {
	lower := g.Side
	for i := range g.Dims {
		if axis := g.topology.Axis(i); axis.Bounded && key[i] == 0 {
			lower[i] = (axis.Size()-1)%g.Side[i] + 1
		}
	}
	s := g.shapes[[2]space.Point{size, lower}]
	if s == nil {
		s = g.newShape(size, lower)
		g.shapes[[2]space.Point{size, lower}] = s
	}
	return s
}

func (g *geometry) newShape(size, lower space.Point) *shape {
	s := &shape{width: int(size[0]), westWidth: int(lower[0]), height: int(size[1]), mask: kernel.Aligned(g.Body)}
	whole, reach := space.BoxOfSize(space.Point{}, size[:]...), int64(g.Reach)
	for row := range whole.Rows() {
		s.mask[g.word(row)] = ^uint64(0) >> (64 - s.width)
	}
	for row := range len(g.directions) / 3 {
		step, rim := g.directions[3*row+1].step, whole
		if step == (space.Point{}) {
			continue
		}
		var shift space.Point // from the halo to the same cells in their own tile
		for axis, c := range step {
			if c < 0 {
				rim.Min[axis], rim.Max[axis], shift[axis] = -reach, -1, lower[axis]
			} else if c > 0 {
				rim.Min[axis], rim.Max[axis], shift[axis] = size[axis], size[axis]+reach-1, -size[axis]
			}
		}
		for _, piece := range g.spans(rim) {
			piece.row, piece.from = row, piece.to+g.word(shift)-g.first
			piece.to += g.Lead()
			s.halo = append(s.halo, piece)
		}
	}
	for axis := 1; axis < g.Dims; axis++ {
		for side, layer := range []int64{0, size[axis] - reach} {
			face := whole
			face.Min[axis], face.Max[axis] = layer, layer+reach-1
			s.faces[2*axis+side] = g.spans(face)
		}
	}
	return s
}

// word returns the index of a row, given relative to its tile's corner.
func (g *geometry) word(row space.Point) int {
	index := g.first
	for axis := 1; axis < g.Dims; axis++ {
		index += int(row[axis]) * g.Stride[axis]
	}
	return index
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
