// Package reference is the engine that the others are tested against: a map of
// cells, each stepped by looking at each of its neighbors.
package reference

import (
	"context"
	"iter"
	"math/big"
	"slices"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// bytesPerCell covers a cell's entries in this generation, the next, and the candidates.
const bytesPerCell = 400

// Kind is the engine's entry in the list.
var Kind = engine.Kind{Name: "reference", New: newCellMap, HoldsLastCoordinate: true}

// A cellMap implements [engine.Engine].
type cellMap struct {
	spec       engine.Spec
	cells      map[space.Point]uint8
	generation int64
	version    uint64
}

func newCellMap(spec engine.Spec) (engine.Engine, error) {
	return &cellMap{spec: spec, cells: map[space.Point]uint8{}, generation: spec.Generation}, nil
}

func (e *cellMap) Step(ctx context.Context, n int64) (int64, error) {
	for done := range n {
		candidates, err := e.candidates(ctx)
		if err != nil {
			return done, err
		}
		nextState := e.decider()
		next := map[space.Point]uint8{}
		for p := range candidates {
			if engine.Cancelled(ctx.Done()) {
				return done, ctx.Err()
			}
			if state := nextState(p); state != 0 {
				next[p] = state
			}
		}
		e.cells = next
		e.generation++
		e.version++
		e.spec.Progress.Add(1)
	}
	return n, nil
}

// candidates returns every cell that might not be dead next: all that lie near
// a cell along the infinite axes, wherever they lie along the bounded ones.
func (e *cellMap) candidates(ctx context.Context) (map[space.Point]bool, error) {
	topology := e.spec.Topology
	boxes := map[space.Box]bool{}
	if topology.Bounded() {
		boxes[topology.Box()] = true
	}
	for p := range e.cells {
		box := space.Box{Min: p, Max: p}.Grow(topology.Dims(), int64(e.spec.Rule.Reach()))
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

func (e *cellMap) checkMemory(cells float64) error {
	return space.CheckMemory("the world", cells*bytesPerCell, e.spec.MaxMemory)
}

func (e *cellMap) at(p space.Point) uint8 {
	switch p, wall := e.spec.Topology.Resolve(p); wall {
	case space.DeadWall:
		return 0
	case space.LiveWall:
		return 1
	default:
		return e.cells[p]
	}
}

// decider returns the function that gives a cell's state after the present generation.
func (e *cellMap) decider() func(space.Point) uint8 {
	rule := e.spec.RuleAt(e.generation)
	cellwise, ok := rules.As[rules.Cellwise](rule)
	if ok && rules.TraitsOf(rule, e.spec.Topology.Dims()).Uniform() {
		return e.byNeighbors(cellwise)
	}
	block := &rules.Block{Generation: e.generation}
	block.Resize(slices.Repeat([]int{1}, e.spec.Topology.Dims()), rule.Reach())
	if pointwise, ok := rules.As[rules.Pointwise](rule); ok {
		return func(p space.Point) uint8 { return pointwise.NextIn(e.around(p, block)) }
	}
	return func(p space.Point) uint8 {
		rule.Step(e.around(p, block))
		return block.Out[0]
	}
}

// byNeighbors is decider for a rule that needs only the states of a cell and of its neighbors.
func (e *cellMap) byNeighbors(rule rules.Cellwise) func(space.Point) uint8 {
	neighbors := rule.Neighborhood().Neighbors()
	seen := make([]uint8, len(neighbors))
	return func(p space.Point) uint8 {
		for i := range neighbors {
			q := p
			for axis, c := range &neighbors[i].Offset {
				q[axis] += int64(c)
			}
			seen[i] = e.at(q)
		}
		return rule.Next(e.cells[p], seen)
	}
}

// around fills a block of one cell with what that cell sees.
func (e *cellMap) around(p space.Point, block *rules.Block) *rules.Block {
	block.Origin = p
	block.In = block.In[:0]
	for q := range (space.Box{Min: p, Max: p}).Grow(len(block.Size), int64(block.Margin)).Points() {
		block.In = append(block.In, e.at(q))
	}
	return block
}

func (e *cellMap) Read(dst *space.Grid) {
	for p, state := range e.cellsIn(dst.Box()) {
		dst.Set(p, state)
	}
}

func (e *cellMap) cellsIn(box space.Box) iter.Seq2[space.Point, uint8] {
	singleCells := space.NewLattice(space.Point{})
	return space.Within(singleCells, e.cells, box)
}

func (e *cellMap) Write(src *space.Grid) error {
	if err := e.checkMemory(float64(len(e.cells)) + float64(src.Population())); err != nil {
		return err
	}
	box := src.Box().Intersect(e.spec.Topology.Box())
	for p := range e.cellsIn(box) {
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

func (e *cellMap) Regions(within space.Box) iter.Seq2[space.Box, uint64] {
	return func(yield func(space.Box, uint64) bool) {
		for p := range e.cells {
			if within.Contains(p) && !yield(space.Box{Min: p, Max: p}, e.version) {
				return
			}
		}
	}
}

func (e *cellMap) Population() *big.Int { return big.NewInt(int64(len(e.cells))) }

func (e *cellMap) Bounds() space.Box {
	bounds := space.NoBox()
	for p := range e.cells {
		bounds = bounds.Union(space.Box{Min: p, Max: p})
	}
	return bounds
}

func (e *cellMap) Memory() int64 { return int64(len(e.cells)) * bytesPerCell }

func (e *cellMap) MemoryFor(box space.Box) float64 { return box.Volume() * bytesPerCell }

func (e *cellMap) SetMaxMemory(bytes int64) { e.spec.MaxMemory = bytes }

func (e *cellMap) Close() { e.cells = nil }
