package census

import (
	"context"
	"slices"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
)

// A Behavior is what a rule mostly does with a soup.
type Behavior string

// The behaviors.
const (
	RuleDies       Behavior = "dies"
	RuleFreezes    Behavior = "freezes"
	RuleOscillates Behavior = "oscillates"
	RuleGrows      Behavior = "grows" // it spreads, and what it leaves behind comes to rest
	RuleBoils      Behavior = "boils" // it never comes to rest
	RuleHasShips   Behavior = "has ships"
)

// Behaviors lists every [Behavior].
func Behaviors() []Behavior {
	return []Behavior{RuleDies, RuleFreezes, RuleOscillates, RuleGrows, RuleBoils, RuleHasShips}
}

// A Score is what some soups showed of a rule.
type Score struct {
	Behavior Behavior `json:"behavior"`
	// Soup is the number of a soup that shows the behavior.
	Soup int64 `json:"soup"`
	// Kinds counts the different objects that were seen, and Ships lists those that fly.
	Kinds int     `json:"kinds"`
	Ships []Entry `json:"ships"`
}

// ScoreRule is [Budget.ScoreRule] with the default memory limit.
func ScoreRule(ctx context.Context, rule rules.Rule, soups Soups, seeds, hunt int64) (Score, error) {
	return NewBudget(1, 0).ScoreRule(ctx, rule, soups, seeds, hunt)
}

// ScoreRule judges a rule by its first seeds soups, and hunts for ships in up to
// hunt soups in all, unless most of them explode. It takes one of the budget's threads.
func (b *Budget) ScoreRule(ctx context.Context, rule rules.Rule, soups Soups, seeds, hunt int64) (Score, error) {
	if err := checkSearchable(rule, soups); err != nil {
		return Score{}, err
	}
	id := NewIdentifier(rule, len(soups.Size))
	score := Score{Ships: []Entry{}}
	seen := make([]Behavior, max(seeds, 1))
	for number := range seen {
		err := b.withSoup(ctx, id, soups, int64(number), func(end ending) (err error) {
			seen[number], err = end.behavior(ctx, soups)
			return err
		})
		if err != nil {
			return score, err
		}
	}
	// The median soup speaks for the rule.
	ranked := slices.SortedFunc(slices.Values(seen), func(a, b Behavior) int {
		return slices.Index(Behaviors(), a) - slices.Index(Behaviors(), b)
	})
	score.Behavior = ranked[len(ranked)/2]
	score.Soup = int64(slices.Index(seen, score.Behavior))
	tally, err := b.huntShips(ctx, id, soups, hunt)
	if err != nil {
		return score, err
	}
	for _, entry := range tally.Objects {
		if entry.Kind != Unsettled {
			score.Kinds++
		}
		if entry.Kind == Spaceship {
			score.Ships = append(score.Ships, entry)
			score.Behavior = RuleHasShips
			score.Soup = score.Ships[0].Soup
		}
	}
	return score, nil
}

// huntShips tallies up to limit soups, in growing batches. It stops when too many have not settled.
func (b *Budget) huntShips(ctx context.Context, id *Identifier, soups Soups, limit int64) (Tally, error) {
	// It bears with a dozen failures, and with one more in every twenty soups.
	const freeFailures, soupsPerFailure = 12, 20
	// A batch is the least, and a share of the soups so far.
	const leastBatch, batchShare = 16, 4
	var tally Tally
	var failures int64
	for tally.Soups < limit && failures < freeFailures+tally.Soups/soupsPerFailure {
		end := min(limit, tally.Soups+leastBatch+tally.Soups/batchShare)
		var numbers []int64
		for n := tally.Soups; n < end; n++ {
			numbers = append(numbers, n)
		}
		batch, err := b.tally(ctx, id, soups, numbers)
		if err != nil {
			return tally, err
		}
		tally.Add(batch)
		if i := slices.IndexFunc(tally.Objects, func(e Entry) bool { return e.Kind == Unsettled }); i >= 0 {
			failures = tally.Objects[i].Count
		}
	}
	return tally, nil
}

func (e ending) behavior(ctx context.Context, soups Soups) (Behavior, error) {
	switch {
	case !e.settled:
		return growsOrBoils(ctx, e.world, soups)
	case len(e.found) == 0:
		return RuleDies, nil
	case slices.ContainsFunc(e.found, func(f Found) bool { return f.Period > 1 }):
		return RuleOscillates, nil
	}
	return RuleFreezes, nil
}

// growsOrBoils asks whether the place where the soup began has come to rest.
func growsOrBoils(ctx context.Context, w *world.World, soups Soups) (Behavior, error) {
	before := w.Read(soups.box())
	if err := w.Step(ctx, stride); err != nil {
		return "", err
	}
	after, changed := w.Read(soups.box()), int64(0)
	for at, state := range before.All() {
		if after.At(at) != state {
			changed++
		}
	}
	const restingShare = 5 // a place is at rest if at most one in so many of its cells has changed
	if restingShare*changed > before.Population() {
		return RuleBoils, nil
	}
	return RuleGrows, nil
}
