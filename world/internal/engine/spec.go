package engine

import (
	"fmt"
	"sync/atomic"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/compute"
	"github.com/voxlife/voxlife/world/space"
)

// A Spec is the world that an engine is to run.
type Spec struct {
	Topology space.Topology
	// Rule steps the cells as they are stored. If an axis is infinite, it keeps empty space empty.
	Rule   rules.Rule
	Traits rules.Traits
	// Generation is the number of the one that the engine starts from.
	Generation int64
	Threads    int
	MaxMemory  int64
	// Expected is roughly where the cells will start, for choosing the size of tiles.
	Expected space.Box
	// Sparse says that hardly any cells of that box are alive.
	Sparse bool
	// Brief says that starting quickly matters more than stepping quickly.
	Brief bool
	// Progress is added to as generations are made, for other goroutines to watch.
	Progress *atomic.Int64
	// Device may be nil. Processor is needed with one.
	Device    compute.Device
	Processor Chooser
}

// A Chooser picks the engine that one on a device is checked against, and gives way to.
type Chooser interface {
	Choose(Spec) *Kind
}

// NewSpec returns the spec for a rule in a topology, from generation 0, on one thread and with no limit on memory.
//
// With an infinite axis, or on one of Golly's grids, a rule with birth on 0 steps the cells that differ from
// the background. A rule that has no one background is taken literally on a bounded grid.
func NewSpec(topology space.Topology, rule rules.Rule) (Spec, error) {
	dims := topology.Dims()
	spec := Spec{
		Topology:  topology,
		Rule:      rule,
		Traits:    rules.TraitsOf(rule, dims),
		Threads:   1,
		MaxMemory: space.NoLimit,
		Progress:  new(atomic.Int64),
	}
	if err := checkBlocks(topology, rule); err != nil {
		return Spec{}, err
	}
	hasBackground := !topology.Bounded() || topology.FromGolly() && spec.Traits.HasBackground()
	if spec.Traits.KeepsEmptySpace || !hasBackground {
		return spec, nil
	}
	relative, err := rules.RelativeToBackground(rule, dims)
	if err != nil {
		return Spec{}, err
	}
	spec.Rule = relative
	spec.Traits = rules.TraitsOf(relative, dims)
	return spec, nil
}

// checkBlocks says why a rule's blocks would not meet across the edges of a world, or is nil.
func checkBlocks(topology space.Topology, rule rules.Rule) error {
	side := int64(rules.BlockSide(rule))
	for i, axis := range topology.Axes() {
		wraps := axis.Bounded && (axis.Boundary == space.Wrap || axis.Boundary >= space.FlipX)
		if wraps && axis.Size()%side != 0 {
			return fmt.Errorf("a block rule needs an even size on an axis that wraps, and %c has %d cells",
				space.AxisNames[i], axis.Size())
		}
	}
	return nil
}

// FillsEmptySpace reports whether cells may come alive far from any others: by the rule, or beside a live wall.
// The world is then bounded.
func (s *Spec) FillsEmptySpace() bool { return !s.Traits.KeepsEmptySpace || s.Topology.HasLiveWall() }

// A phased rule is a simpler one at even generations, and another at odd ones.
type phased interface {
	InPhase(generation int64) rules.Rule
}

// RuleAt returns the simplest rule that steps one generation.
func (s *Spec) RuleAt(generation int64) rules.Rule {
	if rule, ok := s.Rule.(phased); ok {
		return rule.InPhase(generation)
	}
	return s.Rule
}

// Alternates reports whether RuleAt gives one rule for even generations, and another for odd ones.
func (s *Spec) Alternates() bool {
	_, isPhased := s.Rule.(phased)
	return isPhased
}
