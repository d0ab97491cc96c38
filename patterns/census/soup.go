package census

import (
	"context"
	"fmt"
	"slices"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

const (
	// stride is how many generations pass between looks at the population. The common periods divide it.
	stride = 12
	// longestRhythm is the longest period of the population that is noticed, in strides.
	longestRhythm = 30
	// A census is taken once the population has repeated for firstPatience strides, and after each failure
	// for twice as many. Most failures are of soups that are still active, so the first two are quick ones.
	firstPatience    = 3
	thoroughPatience = 4 * firstPatience
	// keptPopulations covers a whole run of the default length in 2D, in which growth of a long period can then show.
	keptPopulations = 2500
)

// An ending is what became of a soup. It has objects only if it settled.
type ending struct {
	world   *world.World
	found   []Found
	settled bool
	// populations has the latest of a soup that did not settle, a stride apart, up to the world's generation.
	populations []int64
}

// explosion is the population past which a soup is given up.
func (s Soups) explosion() int64 {
	const perCellOfBox, forAnySoup = 4, 8000
	return int64(perCellOfBox*s.box().Volume()) + forAnySoup
}

// soupWorld returns a soup's world, at its start.
func (id *Identifier) soupWorld(soup space.Source, maxMemory int64) (*world.World, error) {
	return world.New(world.Setup{
		Topology: space.Infinite(id.dims),
		Rule:     id.rule,
		Cells:    soup,
		Options:  world.Options{Engine: id.engine(), Threads: 1, MaxMemory: maxMemory},
	})
}

// settle runs one of the soups until it is only separate objects. It gives up if that explodes or takes too long.
func (id *Identifier) settle(ctx context.Context, soups Soups, soup space.Source, maxMemory int64) (ending, error) {
	w, err := id.soupWorld(soup, maxMemory)
	if err != nil {
		return ending{}, err
	}
	explosion := soups.explosion()
	patience := firstPatience
	populations := make([]int64, 0, 4*longestRhythm)
	for w.Generation() < soups.MaxGenerations {
		if err := w.Step(ctx, stride); err != nil {
			return ending{}, err
		}
		population := w.Population().Int64()
		if population == 0 {
			return ending{world: w, settled: true}, nil
		}
		tooOld := max(0, len(populations)-patience-keptPopulations)
		populations = append(populations[tooOld:], population)
		if population > explosion {
			break
		}
		if !repeats(populations, patience) {
			continue
		}
		found, settled, err := id.census(ctx, w, patience >= thoroughPatience)
		if settled || err != nil {
			return ending{world: w, found: found, settled: settled}, err
		}
		populations = populations[:0]
		patience *= 2
	}
	return ending{world: w, populations: populations}, nil
}

// repeats reports whether a series has lately had some short period, for at least patience terms.
func repeats(series []int64, patience int) bool {
	n := len(series)
	for period := 1; period <= longestRhythm; period++ {
		length := max(patience, 2*period)
		if n >= length+period && slices.Equal(series[n-length:], series[n-length-period:n-period]) {
			return true
		}
	}
	return false
}

// checkSearchable says why a rule's soups cannot be run in infinite space, or is nil.
func checkSearchable(rule rules.Rule, soups Soups) error {
	if err := soups.Check(); err != nil {
		return err
	}
	if len(soups.States) > 0 && slices.Max(soups.States) >= rule.States() {
		return fmt.Errorf("the soups have the state %d, but the rule has only the states 0 to %d",
			slices.Max(soups.States), rule.States()-1)
	}
	if err := checkRepeatable(rules.TraitsOf(rule, len(soups.Size))); err != nil {
		return err
	}
	_, err := world.StepRules(space.Infinite(len(soups.Size)), rule)
	return err
}
