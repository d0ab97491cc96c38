package hunt

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// loaded reads back the configs of a plan.
func loaded(texts []string) []*configs.Config {
	c := contents{Plan: Plan{Configs: texts}}
	var all []*configs.Config
	for i := range texts {
		all = append(all, must(c.Config(i)))
	}
	return all
}

func TestBaysRulesAreEveryPairOfRanges(t *testing.T) {
	var names []string
	for _, config := range loaded(must(BaysRules(Bounds{4, 5}))) {
		names = append(names, config.Name)
		named := must(configs.Load("", configs.Overrides{Rule: config.Name}))
		if config.RuleName() != named.RuleName() || config.Topology != space.Infinite(3) {
			t.Errorf("%s is %s, want %s", config.Name, config.RuleName(), named.RuleName())
		}
	}
	want := []string{"4444", "4445", "4455", "4544", "4545", "4555", "5544", "5545", "5555"}
	if diff := cmp.Diff(want, names); diff != "" {
		t.Error(diff)
	}
	for _, bounds := range []Bounds{{0, 5}, {5, 27}} {
		_, err := BaysRules(bounds)
		wantError(t, err, "from 1 to 26")
	}
}

func TestRandomRulesAreSeededDistinctAndWithinBounds(t *testing.T) {
	around := must(rules.NewNeighborhood(rules.Moore, 3, 1, false))
	birth, survive, states := Bounds{4, 9}, Bounds{0, 6}, Bounds{2, 4}
	draw := func(seed int64) []string { return must(RandomRules(60, seed, 3, around, birth, survive, states)) }
	plan := draw(1)
	if !slices.Equal(plan, draw(1)) || slices.Equal(plan, draw(2)) {
		t.Error("the rules do not follow the seed")
	}
	if distinct := len(slices.Compact(slices.Sorted(slices.Values(plan)))); distinct != 60 {
		t.Errorf("there are %d different rules", distinct)
	}
	outside := func(b Bounds, n int) bool { return n < b.Low || n > b.High }
	for _, config := range loaded(plan) {
		rule := config.Rule.(*rules.Count)
		astray := outside(states, rule.States())
		for n := range around.Total() + 1 {
			astray = astray || rule.Birth().Has(n) && outside(birth, n) || rule.Survive().Has(n) && outside(survive, n)
		}
		if astray {
			t.Errorf("%s is out of bounds", config.Name)
		}
	}
}

func TestRandomRulesStopWhenThereAreNoMore(t *testing.T) {
	around := must(rules.NewNeighborhood(rules.Moore, 2, 1, false))
	if plan := must(RandomRules(10, 1, 2, around, Bounds{3, 3}, Bounds{2, 2}, Bounds{2, 3})); len(plan) != 2 {
		t.Errorf("got %q", plan)
	}
	_, err := RandomRules(10, 1, 2, around, Bounds{3, 9}, Bounds{2, 2}, Bounds{2, 2})
	wantError(t, err, "birth is within 1-8")
	_, err = RandomRules(10, 1, 2, around, Bounds{3, 3}, Bounds{3, 2}, Bounds{2, 2})
	wantError(t, err, "survival within 0-8")
}

func TestVariedRulesChangeOneCountEach(t *testing.T) {
	base := must(configs.Load("", configs.Overrides{Rule: "B3/S23/C3"}))
	base.Name = "Base"
	got := map[string]string{}
	for _, config := range loaded(VariedRules(base, base.Rule.(*rules.Count))) {
		got[config.Name] = config.RuleName()
	}
	if len(got) != 8+9 {
		t.Errorf("there are %d rules", len(got))
	}
	for name, want := range map[string]string{
		"Base with birth 0":      "",
		"Base with birth 6":      "B36/S23/C3",
		"Base with survive 0":    "B3/S023/C3",
		"Base without survive 2": "B3/S3/C3",
	} {
		if got[name] != want {
			t.Errorf("%s is %q, want %q", name, got[name], want)
		}
	}
}

func TestTooManyRulesAreRefusedBeforeTheyAreMade(t *testing.T) {
	config := surveyPlan(t).Configs[0]
	must(0, testLimits.CheckRules(1000, config))
	if err := testLimits.CheckRules(1e6, config); !errors.Is(err, space.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}
