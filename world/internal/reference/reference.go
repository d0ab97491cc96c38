// Package reference is the engine that the others are tested against: a map of
// cells, each stepped by looking at each of its neighbors.
package reference

import (
	"context"
	"iter"
	"math/big"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// bytesPerCell covers a cell's entries in this generation, the next, and the candidates.
const bytesPerCell = 400

// Engine implements [engine.Engine].
type Engine struct {
	spec    engine.Spec
	cells   map[space.Point]uint8
	version uint64
}

// New returns an empty world.
func New(spec engine.Spec) (*Engine, error) {
	return &Engine{spec: spec, cells: map[space.Point]uint8{}}, nil
}

// Step implements [engine.Engine].
func (e *Engine) Step(ctx context.Context, n int64) (int64, error) {
	for done := range n {
		candidates, err := e.candidates(ctx)
		if err != nil {
			return done, err
		}
		next := map[space.Point]uint8{}
		for p := range candidates {
			if engine.Cancelled(ctx.Done()) {
				return done, ctx.Err()
			}
			if state := e.next(p); state != 0 {
				next[p] = state
			}
		}
		e.cells, e.spec.Rules[0], e.spec.Rules[1] = next, e.spec.Rules[1], e.spec.Rules[0]
		e.version++
		e.spec.Progress.Add(1)
	}
	return n, nil
}

// candidates returns every cell that might not be dead next: all that lie near
// a cell along the infinite axes, wherever they lie along the bounded ones.
func (e *Engine) candidates(ctx context.Context) (map[space.Point]bool, error) {
	topology := e.spec.Topology
	boxes := map[space.Box]bool{}
	if topology.Bounded() {
		boxes[topology.Box()] = true
	}
	for p := range e.cells {
		box := space.Box{Min: p, Max: p}.Grow(topology.Dims(), int64(e.spec.Rules[0].Reach()))
		for i, axis := range topology.Axes() {
			if axis.Bounded {
				box.Min[i], box.Max[i] = axis.Min, axis.Max
			}
		}
		boxes[box] = true
	}
	candidates := map[space.Point]bool{}
	for box := range boxes {
		if !topology.Box().Covers(box) {
			return nil, engine.ErrOutOfRange
		}
		if err := e.checkMemory(float64(len(candidates)) + box.Volume()); err != nil {
			return nil, err
		}
		if engine.Cancelled(ctx.Done()) {
			break
		}
		for p := range box.Points() {
			candidates[p] = true
		}
	}
	return candidates, ctx.Err()
}

func (e *Engine) checkMemory(cells float64) error {
	return space.CheckMemory("the world", cells*bytesPerCell, e.spec.MaxMemory)
}

func (e *Engine) at(p space.Point) uint8 {
	switch p, wall := e.spec.Topology.Resolve(p); wall {
	case space.DeadWall:
		return 0
	case space.LiveWall:
		return 1
	default:
		return e.cells[p]
	}
}

func (e *Engine) next(p space.Point) uint8 {
	rule, dims := e.spec.Rules[0], e.spec.Topology.Dims()
	var seen []uint8
	if cellwise, ok := rule.(rules.Cellwise); ok {
		for _, neighbor := range cellwise.Neighborhood().Neighbors() {
			q := p
			for axis, c := range neighbor.Offset {
				q[axis] += int64(c)
			}
			seen = append(seen, e.at(q))
		}
		return cellwise.Next(e.cells[p], seen)
	}
	for q := range (space.Box{Min: p, Max: p}).Grow(dims, int64(rule.Reach())).Points() {
		seen = append(seen, e.at(q))
	}
	block := rules.Block{Size: []int{1, 1, 1, 1, 1, 1}[:dims], Margin: rule.Reach(), In: seen, Out: []uint8{0}}
	rule.Step(&block)
	return block.Out[0]
}

// Read implements [engine.Engine].
func (e *Engine) Read(dst *space.Grid) {
	for p, state := range e.cells {
		if dst.Box().Contains(p) {
			dst.Set(p, state)
		}
	}
}

// Write implements [engine.Engine].
func (e *Engine) Write(src *space.Grid) error {
	if err := e.checkMemory(float64(len(e.cells)) + float64(src.Population())); err != nil {
		return err
	}
	box := src.Box().Intersect(e.spec.Topology.Box())
	for p := range space.Within(space.NewLattice(space.Point{}), e.cells, box) {
		delete(e.cells, p)
	}
	for p, state := range src.All() {
		if box.Contains(p) {
			e.cells[p] = state
		}
	}
	e.version++
	return nil
}

// Regions implements [engine.Engine].
func (e *Engine) Regions(within space.Box) iter.Seq2[space.Box, uint64] {
	return func(yield func(space.Box, uint64) bool) {
		for p := range e.cells {
			if within.Contains(p) && !yield(space.Box{Min: p, Max: p}, e.version) {
				return
			}
		}
	}
}

// Population implements [engine.Engine].
func (e *Engine) Population() *big.Int { return big.NewInt(int64(len(e.cells))) }

// Bounds implements [engine.Engine].
func (e *Engine) Bounds() space.Box {
	bounds := space.NoBox()
	for p := range e.cells {
		bounds = bounds.Union(space.Box{Min: p, Max: p})
	}
	return bounds
}

// Memory implements [engine.Engine].
func (e *Engine) Memory() int64 { return int64(len(e.cells)) * bytesPerCell }

// MemoryFor implements [engine.Engine].
func (e *Engine) MemoryFor(box space.Box) float64 { return box.Volume() * bytesPerCell }

// SetMaxMemory implements [engine.Engine].
func (e *Engine) SetMaxMemory(bytes int64) { e.spec.MaxMemory = bytes }
