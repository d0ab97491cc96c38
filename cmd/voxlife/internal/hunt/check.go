package hunt

// This file checks that a ledger agrees with itself, which is all that guards one that has no checksum.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func (c *contents) planHoldsTogether() bool {
	plan := c.Plan
	if c.Shard.Index < 1 || c.Shard.Index > c.Shard.Count {
		return false
	}
	hasCensus := c.Census.Soups != 0 || len(c.Census.Objects) > 0
	isOfSoups := plan.Soups > 0 && plan.Series.Check() == nil && plan.Sweep == nil && len(c.Runs) == 0
	switch plan.Kind {
	case KindSearch:
		return isOfSoups && len(plan.Configs) == 1 && len(c.Rules) == 0
	case KindSurvey:
		return isOfSoups && len(plan.Configs) > 0 && !hasCensus
	}
	return plan.isWholeSweep()
}

func (p Plan) isWholeSweep() bool {
	if p.Kind != KindSweep || p.Sweep == nil {
		return false
	}
	hasRuns := len(p.Sweep.Axes) > 0 && p.runs() > 0
	if !hasRuns {
		return false
	}
	lastSize := p.Sweep.SizeOf(p.Sweep.Points() - 1)
	return len(p.Configs) == lastSize+1 && slices.Contains(p.Sweep.Measures, p.Sweep.Plot)
}

// checkProgress says why the plan could not have come to the ledger's numbers, or is nil.
func (c *contents) checkProgress() error {
	done, total := c.Progress()
	if done < 0 || done > total {
		return fmt.Errorf("it has done %d of %d", done, total)
	}
	if err := checkEntries(c.Census.Objects, c.Shard, c.Census.Soups); err != nil {
		return err
	}
	if slices.ContainsFunc(c.Census.Growth, func(g census.Growth) bool { return len(g.Soups) == 0 }) {
		return errors.New("it lists growth that has no soup")
	}
	if slices.ContainsFunc(c.Runs, func(r Run) bool { return len(r.Values) != len(c.Plan.Sweep.Measures) }) {
		return errors.New("a run lacks some of its measures")
	}
	for i, result := range c.Rules {
		inOrder := i == 0 || c.Rules[i-1].Index < result.Index
		if !inOrder || !c.Shard.has(int64(result.Index), total) || !c.scoreHoldsTogether(result.Score) {
			return fmt.Errorf("its result for %q does not hold together", result.Name)
		}
		if err := checkEntries(result.Ships, Whole, c.Plan.Soups); err != nil {
			return err
		}
	}
	return nil
}

func (c *contents) scoreHoldsTogether(score census.Score) bool {
	if score.Behavior == census.RuleHasShips {
		return len(score.Ships) > 0 && score.Soup == score.Ships[0].Soup && score.Kinds >= len(score.Ships)
	}
	isBehavior := slices.Contains(census.Behaviors(), score.Behavior)
	return isBehavior && len(score.Ships) == 0 && score.Kinds >= 0 && Whole.has(score.Soup, max(c.Plan.Seeds, 1))
}

// checkEntries checks the counts of objects that were found in the first soups of a shard.
func checkEntries(entries []census.Entry, shard Shard, soups int64) error {
	codes := map[string]bool{}
	for _, entry := range entries {
		tooMany := entry.Kind == census.Unsettled && entry.Count > soups
		if entry.Count < 1 || tooMany || !shard.has(entry.Soup, soups) || codes[entry.Code] {
			return fmt.Errorf("its entry for %s does not hold together", label(entry))
		}
		codes[entry.Code] = true
	}
	commonestFirst := func(a, b census.Entry) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Code, b.Code))
	}
	if !slices.IsSortedFunc(entries, commonestFirst) {
		return errors.New("its counts are out of order")
	}
	return nil
}

func label(entry census.Entry) string {
	return fmt.Sprintf("%.60q", cmp.Or(entry.Code, string(entry.Kind)))
}

// checkResults runs each object of the ledger at path, to see that it is what the ledger says.
func (c *contents) checkResults(path string, limits Limits) error {
	err := c.checkAgainstRules(limits)
	if err == nil || errors.Is(err, space.ErrTooLarge) {
		return err
	}
	return damaged(path, err)
}

func (c *contents) checkAgainstRules(limits Limits) error {
	if c.Plan.Kind == KindSearch {
		config, err := c.Config(0)
		if err != nil {
			return err
		}
		return checkObjects(config, c.Census.Objects, limits)
	}
	for _, result := range c.Rules {
		config, err := c.Config(result.Index)
		if err != nil {
			return err
		}
		if result.Name != config.Name || result.Rule != config.RuleName() {
			return fmt.Errorf("its result for %q is not of the rule in its plan", result.Name)
		}
		if err := checkObjects(config, result.Ships, limits); err != nil {
			return err
		}
	}
	return nil
}

// longestCode is the length past which a code cannot be read back.
const longestCode = 1 << 16

func checkObjects(config *configs.Config, entries []census.Entry, limits Limits) error {
	dims := config.Topology.Dims()
	id := census.NewIdentifier(config.Rule, dims)
	// On a hexagonal lattice, the distances that a ship goes along the axes depend on its heading.
	around := rules.NeighborhoodOf(config.Rule)
	hexagonal := around != nil && around.IsHexagonal()
	for _, entry := range entries {
		if len(entry.Code) > longestCode {
			continue
		}
		want := census.Object{Kind: census.Unsettled, Displacement: make([]int64, dims)}
		if entry.Code != "" {
			var err error
			want, err = objectOf(id, config, entry.Code, limits)
			if err != nil {
				return err
			}
		}
		if !sameObject(entry.Object, want, hexagonal) {
			return fmt.Errorf("%s is not the object that it says", label(entry))
		}
	}
	return nil
}

// objectOf returns what a code is under the config's rule.
func objectOf(id *census.Identifier, config *configs.Config, code string, limits Limits) (census.Object, error) {
	const longestPeriod = 300 // of an object in a census
	pattern, err := patterns.DecodeCode(code)
	if err != nil {
		return census.Object{}, err
	}
	seeded := *config
	seeded.Cells = pattern.Cells
	w, err := seeded.NewWorld(world.Options{Threads: 1, MaxMemory: limits.MaxMemory})
	if err != nil {
		return census.Object{}, err
	}
	defer w.Close()
	object, _, err := id.Identify(context.Background(), w, longestPeriod)
	return object, err
}

// sameObject allows for another heading, and for a name that the library has gained since.
func sameObject(got, want census.Object, anySpeed bool) bool {
	distances := func(o census.Object) []int64 {
		var all []int64
		for _, d := range o.Displacement {
			all = append(all, max(d, -d))
		}
		slices.Sort(all)
		return all
	}
	sameSpeed := got.Speed == want.Speed && slices.Equal(distances(got), distances(want))
	sameCycle := got.Kind == want.Kind && got.Period == want.Period && got.Code == want.Code
	sameCells := got.MinPopulation == want.MinPopulation && got.MaxPopulation == want.MaxPopulation
	sameName := got.Name == "" || got.Name == want.Name
	return sameCycle && sameCells && sameName && (sameSpeed || anySpeed && got.Kind == census.Spaceship)
}
