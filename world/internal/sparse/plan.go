package sparse

import (
	"errors"
	"math/bits"
	"sync"

	"github.com/voxlife/voxlife/world/internal/circuit"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/internal/kernel"
	"github.com/voxlife/voxlife/world/space"
)

// A tileShape is the size of tiles in some number of dimensions. These were found by timing soups.
type tileShape struct {
	margin int
	// rows are those of a layer, and rowMargin how many more it has before and after them.
	rows, rowMargin int
	layers          int
}

var tileShapes = map[int]tileShape{
	2: {margin: 6, rows: 1, layers: 256},
	3: {margin: 1, rows: 22, rowMargin: 1, layers: 32},
}

// A plan is what all the worlds of one rule share. It is immutable, but for its pools.
type plan struct {
	tileShape
	engine.Tiling
	circuit.Encoding
	layout circuit.Layout
	planes int
	// width is a tile's cells along x, and stride its words from one layer to the next.
	width, stride int
	// vectorLayers is the fewest layers that are a whole number of vectors. It is a power of two.
	vectorLayers int
	// mask has the bits of a plane that are the tile's own cells.
	mask []uint64
	// ways lists the steps to the neighbors. The way back along one is as far from the end as it is from the start.
	ways []way
	// waysByFaces has those that cross no face but some.
	waysByFaces [1 << 6]waySet

	// inner makes a round's generations but the last, and final makes that.
	inner, final *kernel.Kernel
	tileBytes    int64
	// tiles and steppers have those that no world is using.
	tiles, steppers sync.Pool
}

// A way leads to a neighbor, by -1, 0 or 1 along x, across the rows of a layer, and across the layers.
type way struct {
	x, row, layer int
	step          space.Point
}

// faces returns two bits for each of x, the rows and the layers: one if the way goes down there, and one for up.
func (w *way) faces() (faces int) {
	for i, c := range [...]int{w.x, w.row, w.layer} {
		if c != 0 {
			faces |= 1 << (2*i + (c+1)/2)
		}
	}
	return faces
}

type planKey struct {
	logic   *circuit.Logic
	backend string
}

var plans kernel.Cache[planKey, *plan]

func planFor(spec engine.Spec) (*plan, error) {
	dims := spec.Topology.Dims()
	if _, isKnown := tileShapes[dims]; !isKnown || spec.Topology != space.Infinite(dims) {
		return nil, errors.New("it needs two or three axes, all infinite")
	}
	if spec.Alternates() {
		return nil, errors.New("it runs no rule with birth on 0 whose background flashes")
	}
	if spec.Rule.Reach() > 1 || !spec.Traits.Uniform() {
		return nil, errors.New("it runs only rules of radius 1 that are the same everywhere and always")
	}
	logic, err := kernel.LogicFor(spec.Rule, dims, circuit.Options{Brief: spec.Brief})
	if err != nil {
		return nil, err
	}
	return plans.Get(planKey{logic, kernel.Forced()}, func() (*plan, error) { return newPlan(logic, dims) })
}

func newPlan(logic *circuit.Logic, dims int) (*plan, error) {
	p := &plan{tileShape: tileShapes[dims], Encoding: logic.Encoding, planes: logic.Planes()}
	p.width = 64 - 2*p.margin
	p.stride = p.rows + 2*p.rowMargin
	sides := []int64{int64(p.width), int64(p.rows), int64(p.layers)}
	p.layout = circuit.Layout{Dims: dims, Reach: 1, Alone: true}
	p.layout.Stride[1] = 1
	p.layout.Stride[dims-1] = p.stride
	if dims == 2 {
		sides = []int64{int64(p.width), int64(p.layers)}
	}
	p.Tiling = engine.NewTiling(space.Infinite(dims), sides)
	p.layout.Body = circuit.RoundUp((p.layers + 2*(p.margin-1)) * p.stride)
	p.layout.Spacing = p.layout.Column()
	p.tileBytes = 8 * int64(p.planes*(p.layout.Body+p.layout.Spacing)+tileOverheadWords)
	p.fillMask()
	p.vectorLayers = circuit.VectorWords >> min(bits.TrailingZeros(uint(p.stride)), 3)
	p.findWays(dims)
	return p, p.compile(logic)
}

func (p *plan) findWays(dims int) {
	for step := range (space.Box{}).Grow(dims, 1).Points() {
		w := way{x: int(step[0]), row: int(step[1]) * (dims - 2), layer: int(step[dims-1]), step: step}
		for faces := range p.waysByFaces {
			if w.faces()&^faces == 0 {
				p.waysByFaces[faces] |= 1 << len(p.ways)
			}
		}
		p.ways = append(p.ways, w)
	}
}

// tileOverheadWords is about the size of a tile's struct, its links and its entry in the map.
const tileOverheadWords = 64

func (p *plan) fillMask() {
	p.mask = kernel.Aligned(p.layout.Body)
	for layer := range p.layers {
		for row := range p.rows {
			p.mask[layer*p.stride+p.rowMargin+row] = (1<<p.width - 1) << p.margin
		}
	}
}

func (p *plan) compile(logic *circuit.Logic) (err error) {
	p.final, err = kernel.For(logic, p.layout)
	if err != nil || p.margin == 1 {
		return err
	}
	unmasked := p.layout
	unmasked.Solid, unmasked.Unwatched = true, true
	p.inner, err = kernel.For(logic, unmasked)
	return err
}
