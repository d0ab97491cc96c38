package hashlife

import (
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/internal/circuit"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/internal/kernel"
	"github.com/voxlife/voxlife/world/space"
)

// leaves pack and step the smallest nodes. A key of zeros is the empty leaf.
type leaves interface {
	// leafLevel returns the log of a leaf's side.
	leafLevel() int
	keyWords() int
	// toGrid returns the cells of a node of [gridLevel], with its corner at the origin. fromGrid is its inverse.
	toGrid(s *stores, node id) *space.Grid
	fromGrid(s *stores, grid *space.Grid) id
	// advance returns the middle of a node of leaves after some generations, at most half a leaf's side.
	// Every such node lies a multiple of the rule's space period from the one at the middle of the world.
	advance(s *store, children []id, generations, phase int) id
}

// gridLevel gives a side of 32 in 1D, 16 in 2D and 8 in 3D. It is that of all leaves but [squareLeaves].
func gridLevel(dims int) int { return 6 - dims }

// fitsPeriods reports whether leaves of a level suit a rule. Nodes lie a multiple of half a leaf apart,
// and so do the generations from which a step's parts start.
func fitsPeriods(level int, traits rules.Traits) bool {
	halfLeaf := 1 << (level - 1)
	divides := func(period int) bool { return period > 0 && halfLeaf%period == 0 }
	return divides(traits.TimePeriod) && divides(traits.SpacePeriod)
}

func newLeaves(spec engine.Spec) (leaves, error) {
	suitsSquares := spec.Topology.Dims() == 2 && spec.Traits.Uniform()
	var logics []*circuit.Logic
	for phase := range spec.Traits.TimePeriod {
		rule := spec.RuleAt(generationOf(&spec, phase))
		logic, refusal := kernel.LogicFor(rule, spec.Topology.Dims(), circuit.Options{Brief: spec.Brief})
		switch {
		case suitsSquares && (refusal != nil || isTabulated(rule) && logic.Gates() > mostGatesOfTable):
			return newSquareLeaves(spec.Rule), nil
		case refusal != nil:
			return newByteLeaves(spec), nil
		}
		logics = append(logics, logic)
	}
	return newBitLeaves(spec, logics)
}

// mostGatesOfTable is about where looking squares up gets quicker than running a table's circuit.
const mostGatesOfTable = 1000

// isTabulated reports whether a rule's own Step takes only a few loads for a cell.
func isTabulated(rule rules.Rule) bool {
	table, ok := rules.As[interface{ IsTabulated() bool }](rule)
	return ok && table.IsTabulated()
}

// generationOf returns one that is in the same phase of the rule as that so many after the engine's first.
func generationOf(spec *engine.Spec, elapsed int) int64 {
	return spec.Traits.Phase(spec.Generation) + int64(elapsed)
}
