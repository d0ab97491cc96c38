package bits

import (
	"slices"

	"github.com/voxlife/voxlife/world/internal/circuit"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// geometry is how tiles are laid out and how they meet.
//
// A tile's words leave a gap for the halo on each axis but x and the outermost,
// so that stepping is one flat loop. The gaps hold zeros.
type geometry struct {
	engine.Tiling
	circuit.Layout
	recipe   *recipe
	topology space.Topology
	grain    grain
	banded   bool
	isPlain  bool // the topology is, so no tile has seams
	allTiles int  // in the world; more than any store can hold if an axis is infinite

	planes int // in a buffer
	seen   int // of those, by neighbors
	first  int // the word of a tile's first row
	// firstRow is the place of a tile's first word, which may lie in a gap, relative to its corner.
	firstRow space.Point
	lead     int // Layout.Lead, for the inner loops
	// margin is how many words a buffer has before and after its cells: see margins.go.
	margin int
	// tileBytes is the memory of a tile but for its buffers.
	tileBytes, bufferBytes int64

	// directions lists the 3^dims ways to a neighbor tile, x fastest.
	directions []direction
	ways       [][]int // by faceSet, as waysToSee finds them
	shapes     map[shapeKey]*shape
}

type direction struct {
	step  space.Point
	faces faceSet // the faces that a change must touch to be seen that way
}

// tileOverhead is about the bytes of a tile's struct and its entry in the map.
const tileOverhead = 320

func newGeometry(r *recipe, grain grain) geometry {
	dims := r.Topology.Dims()
	g := geometry{
		Tiling:     engine.NewTiling(r.Topology, tileSides(r, grain)),
		Layout:     circuit.Layout{Dims: dims, Reach: r.reach(), Roll: grain == coarse},
		recipe:     r,
		topology:   r.Topology,
		grain:      grain,
		banded:     dims == 2 && grain == coarse && r.isSimple(),
		isPlain:    r.Topology.Plain(),
		planes:     r.Planes(),
		seen:       r.Seen,
		directions: directionsIn(dims),
		ways:       make([][]int, 1<<(2*dims)),
		shapes:     map[shapeKey]*shape{},
	}
	g.layOutWords()
	g.allTiles = int(min(g.AllKeys.Volume(), 1<<40))
	fieldWords := r.logics[0].PlanesPerTile() * g.Body
	g.tileBytes = allocated(len(g.directions)) + tileOverhead + allocated(fieldWords)
	g.bufferBytes = allocated(g.planes*g.Body + 2*g.margin)
	return g
}

// layOutWords completes the layout from the tiles' sides.
func (g *geometry) layOutWords() {
	words := 1
	for axis := 1; axis < g.Dims; axis++ {
		g.Stride[axis] = words
		g.Body = words * int(g.Side[axis])
		if axis < g.Dims-1 {
			g.first += g.Reach * words
			g.firstRow[axis] = -int64(g.Reach)
			words *= int(g.Side[axis]) + 2*g.Reach
		}
	}
	g.Body = circuit.RoundUp(max(g.Body, 1))
	g.lead = g.Lead()
	g.Spacing = g.Column()
	g.Aligned = g.Origin[0]%64 == 0 && (g.Side[0] == 64 || g.AllKeys.Max[0] == 0)
	if g.cutsEvenly(0) {
		g.Width = int(g.Side[0])
	}
	last := g.Dims - 1
	g.EvenLayers = g.cutsEvenly(last) && g.Body == g.Stride[last]*int(g.Side[last])
	g.Solid = g.Dims == 2 && g.Width == 64 && g.EvenLayers
	if g.suitsMargins() {
		g.margin = g.lead
	}
}

// cutsEvenly reports whether all tiles have the same side along an axis.
func (g *geometry) cutsEvenly(i int) bool {
	axis := g.topology.Axis(i)
	return !axis.Bounded || axis.Size()%g.Side[i] == 0
}

func directionsIn(dims int) []direction {
	var directions []direction
	for step := range (space.Box{}).Grow(dims, 1).Points() {
		d := direction{step: step}
		for axis, c := range step {
			if c != 0 {
				d.faces |= 1 << (2*axis + int(c+1)/2)
			}
		}
		directions = append(directions, d)
	}
	return directions
}

// allocated returns the bytes that an array of so many words takes, which the allocator may round up by an eighth.
func allocated(words int) int64 { return 8 * int64(cap(slices.Grow([]uint64(nil), words))) }

// newTileBytes returns the memory that one more tile takes.
func (g *geometry) newTileBytes() int64 { return g.tileBytes + shortPeriod*g.bufferBytes }

// largestSides gives the sides of a tile by grain and dimension. They were found by timing.
var largestSides = [...][][]int64{
	fine:   {1: {64}, {64, 64}, {64, 14, 6}, {64, 14, 6, 6}, {64, 6, 4, 4, 4}, {64, 6, 3, 3, 3, 3}},
	coarse: {1: {64}, {64, maxBands * bandRows}, {64, 86, 16}, {64, 70, 16, 8}, {64, 6, 4, 4, 4}, {64, 6, 3, 3, 3, 3}},
}

// unbandedRows is the height of a coarse 2D tile that has no bands. It can rest only as a whole, so it is shorter.
const unbandedRows = 256

// tileSides returns a tile's size along each axis.
func tileSides(r *recipe, grain grain) []int64 {
	axes, reach := r.Topology.Axes(), r.reach()
	sides := slices.Clone(largestSides[grain][len(axes)])
	if len(axes) == 2 && grain == coarse && !r.isSimple() {
		sides[1] = unbandedRows
	}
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

// lastSide returns the side of the last tile of a bounded axis.
func lastSide(axis space.Axis, side int64) int64 { return (axis.Size()-1)%side + 1 }

// holdsHalo reports whether each tile's halo lies within the tiles that touch it, in a way that gather knows.
func holdsHalo(r *recipe, grain grain) bool {
	reach := int64(r.reach())
	for i, side := range tileSides(r, grain) {
		if axis := r.Topology.Axis(i); axis.Bounded && lastSide(axis, side) < reach {
			return false
		}
	}
	return reach == 1 || r.Topology.Plain()
}

// waysToSee lists the directions, the tile's own among them, in which a change at these faces is seen.
func (g *geometry) waysToSee(faces faceSet) []int {
	ways := &g.ways[int(faces)&(len(g.ways)-1)]
	if *ways == nil {
		*ways = g.findWays(faces)
	}
	return *ways
}

func (g *geometry) findWays(faces faceSet) []int {
	var ways []int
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
		axis, tiles := g.topology.Axis(i), g.AllKeys.Max[i]+1
		if !axis.Bounded || key[i] >= 0 && key[i] < tiles {
			continue
		}
		if axis.Boundary != space.Wrap || !g.isPlain {
			return key, false
		}
		key[i] = (key[i] + tiles) % tiles
	}
	return key, true
}

// word returns the index of a row, given relative to its tile's corner.
func (g *geometry) word(row space.Point) int {
	index := g.first
	for axis := 1; axis < g.Dims; axis++ {
		index += int(row[axis]) * g.Stride[axis]
	}
	return index
}

// row undoes word.
func (g *geometry) row(word int) space.Point {
	return g.Row(word - g.first)
}
