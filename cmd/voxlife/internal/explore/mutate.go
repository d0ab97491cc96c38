package explore

import (
	"context"
	"errors"
	"slices"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// A Mutant is a rule that is one step away from another.
type Mutant struct {
	// Change says the step in a few words, such as "birth +5".
	Change string
	Rule   rules.Rule
}

const (
	// A mutant is tried for so many looks, a lap apart.
	mutantLooks = 7
	// triesPerMutant bounds the time that is spent looking for lively ones.
	triesPerMutant = 4
	// A mutant has filled its world if it takes over this share of it, and has this many times its parent's cells.
	mostFill, mostGrowth = 0.3, 1.3
)

// A course is the population of a world at each look, which is enough to tell worlds apart.
type course [mutantLooks]int64

var errNothingToVary = errors.New("this rule has no counts, states or params to vary")

// smallSides is by dimension. Nine worlds of that side step and draw at a good rate on two cores.
var smallSides = [space.MaxDims + 1]int64{1: 128, 2: 96, 3: 40, 4: 14, 5: 8, 6: 6}

// Small returns a bounded topology that is like another, and small enough for [Mutants].
func Small(topology space.Topology) space.Topology {
	side := smallSides[topology.Dims()]
	axes := topology.Axes()
	for i, axis := range axes {
		switch {
		case !axis.Bounded:
			axes[i] = space.CenteredAxis(side, space.Wrap)
		case axis.Size() > side: // an odd side stays odd, for a symmetric seed; an even one stays even, for blocks
			axes[i] = space.CenteredAxis(side+axis.Size()%2, axis.Boundary)
		}
	}
	small, _ := space.NewTopology(axes...) // the boundaries are those of a topology
	return small
}

// Mutants returns up to n random ones for a small bounded world. It prefers those under which the world lives on
// without filling up, and goes otherwise than under its own rule or another mutant's.
func Mutants(ctx context.Context, parent *configs.Config, n int, seed uint64) ([]Mutant, error) {
	type trial struct {
		Mutant
		course course
	}
	steps := variations(parent.Rule)
	newDice(seed, 0).Shuffle(len(steps), func(i, j int) { steps[i], steps[j] = steps[j], steps[i] })
	trials, err := firstPassing(ctx, len(steps), triesPerMutant*n, func(ctx context.Context, i int) (trial, bool) {
		rule, err := withKey(parent.Rule, parent.Topology.Dims(), steps[i].key, steps[i].value)
		if err != nil || rules.Equal(rule, parent.Rule) {
			return trial{}, false
		}
		course, ok := courseOf(ctx, WithRule(parent, rule))
		return trial{Mutant{steps[i].change, rule}, course}, ok
	})
	if err != nil {
		return nil, err
	}
	if len(trials) == 0 {
		return nil, errNothingToVary
	}

	parentCourse, _ := courseOf(ctx, parent)
	seen := map[course]bool{parentCourse: true}
	crowded := max(mostFill*parent.Topology.Box().Volume(), mostGrowth*float64(slices.Max(parentCourse[:])))
	var lively, dull []Mutant
	for _, t := range trials {
		last := t.course[mutantLooks-1]
		if last > 0 && float64(last) <= crowded && !seen[t.course] {
			lively = append(lively, t.Mutant)
		} else {
			dull = append(dull, t.Mutant)
		}
		seen[t.course] = true
	}
	return slices.Concat(lively, dull)[:min(n, len(trials))], nil
}

// WithRule returns a config under another rule. Cells in a state that the rule lacks take its last.
func WithRule(config *configs.Config, rule rules.Rule) *configs.Config {
	changed := *config
	changed.Rule = rule
	if rule.States() >= config.Rule.States() || config.Cells == nil {
		return &changed
	}
	last := uint8(rule.States() - 1)
	if soup, isSoup := config.Cells.(space.Soup); isSoup {
		states := []byte(soup.States)
		for i, state := range states {
			states[i] = min(state, last)
		}
		soup.States = string(states)
		changed.Cells = soup
		changed.Soup.States = soup.States
		return &changed
	}
	pattern := patterns.Pattern{Dims: config.Topology.Dims(), Cells: config.Cells}
	if pattern.MaxState() > last {
		pattern.MapStates(func(state uint8) uint8 { return min(state, last) })
		changed.Cells = pattern.Cells
	}
	return &changed
}

func courseOf(ctx context.Context, config *configs.Config) (populations course, ok bool) {
	w, err := startTrial(config)
	if err != nil {
		return populations, false
	}
	defer w.Close()
	for look := range populations {
		if w.Step(ctx, lap) != nil {
			return populations, false
		}
		populations[look] = w.Population().Int64()
	}
	return populations, true
}
