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

// ScoreRule judges a rule by its first seeds soups, and hunts for ships in up to
// hunt soups in all, unless most of them explode.
func ScoreRule(ctx context.Context, rule rules.Rule, soups Soups, seeds, hunt int64) (Score, error) {
	if err := checkSearchable(rule, soups); err != nil {
		return Score{}, err
	}
	id, score := NewIdentifier(rule, len(soups.Size)), Score{Ships: []Entry{}}
	var seen []Behavior
	for number := range max(seeds, 1) {
		behavior, err := id.behavior(ctx, soups, number)
		if err != nil {
			return score, err
		}
		seen = append(seen, behavior)
	}
	// The median soup speaks for the rule.
	ranked := slices.SortedFunc(slices.Values(seen), func(a, b Behavior) int { return slices.Index(Behaviors(), a) - slices.Index(Behaviors(), b) })
	score.Behavior = ranked[len(ranked)/2]
	score.Soup = int64(slices.Index(seen, score.Behavior))
	var tally Tally
	for unsettled := int64(0); tally.Soups < hunt && unsettled < 12+tally.Soups/20; {
		var numbers []int64
		for n := tally.Soups; n < min(hunt, tally.Soups+16+tally.Soups/4); n++ {
			numbers = append(numbers, n)
		}
		batch, err := id.tally(ctx, soups, numbers)
		if err != nil {
			return score, err
		}
		if tally.Add(batch); slices.ContainsFunc(tally.Objects, isUnsettled) {
			unsettled = tally.Objects[slices.IndexFunc(tally.Objects, isUnsettled)].Count
		}
	}
	score.Kinds = len(slices.DeleteFunc(slices.Clone(tally.Objects), isUnsettled))
	for _, entry := range tally.Objects {
		if entry.Kind == Spaceship {
			score.Ships = append(score.Ships, entry)
			score.Behavior, score.Soup = RuleHasShips, score.Ships[0].Soup
		}
	}
	return score, nil
}

func isUnsettled(e Entry) bool { return e.Kind == Unsettled }

func (id *Identifier) behavior(ctx context.Context, soups Soups, number int64) (Behavior, error) {
	w, found, settled, err := id.settle(ctx, soups, number)
	switch {
	case err != nil:
		return "", err
	case !settled:
		return growsOrBoils(ctx, w, soups)
	case len(found) == 0:
		return RuleDies, nil
	case slices.ContainsFunc(found, func(f Found) bool { return f.Period > 1 }):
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
	if 5*changed > before.Population() {
		return RuleBoils, nil
	}
	return RuleGrows, nil
}
