package rules_test

import (
	"strings"
	"testing"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
)

// A declared rule states any traits, and panics if it is stepped to find them out.
type declared struct {
	rules.Rule
	traits rules.Traits
}

func (d declared) Traits() rules.Traits { return d.traits }
func (declared) Step(*rules.Block)      { panic("a rule that declares its traits was probed") }

// An undeclared rule has only the four methods that every rule has.
type undeclared struct{ rules.Rule }

func parsed(t *testing.T, text string) rules.Rule {
	t.Helper()
	rule, _, err := rules.Parse(text, 2)
	if err != nil {
		t.Fatal(err)
	}
	return rule
}

func tableOf(t *testing.T, when *settings.Table) rules.Rule {
	t.Helper()
	row := new(settings.Table).Set("from", settings.Int(0)).Set("to", settings.Int(1)).Set("when", when)
	keys := new(settings.Table).Set("kind", settings.Text("table")).Set("transition", settings.List{row})
	rule, err := rules.New(keys, 2)
	if err != nil {
		t.Fatal(err)
	}
	return rule
}

func TestBuiltInRulesDeclareWhatAStepShows(t *testing.T) {
	counting := func(state string, count int) rules.Rule {
		return tableOf(t, new(settings.Table).Set(state, settings.Int(count)))
	}
	for name, c := range map[string]struct {
		rule       rules.Rule
		keepsEmpty bool
	}{
		"Life":                   {parsed(t, "B3/S23"), true},
		"birth on 0":             {parsed(t, "B03/S23"), false},
		"Hensel":                 {parsed(t, "B01e/S2a"), false},
		"Wolfram, even":          {parsed(t, "W30"), true},
		"Wolfram, odd":           {parsed(t, "W31"), false},
		"WireWorld":              {parsed(t, "WireWorld"), true},
		"born on 8 dead cells":   {counting("0", 8), false},
		"born on 7 dead cells":   {counting("0", 7), true},
		"born on no live cells":  {counting("1", 0), false},
		"born on some live cell": {counting("1", 1), true},
	} {
		want := rules.Traits{TimePeriod: 1, SpacePeriod: 1, KeepsEmptySpace: c.keepsEmpty}
		stated, probed := rules.TraitsOf(c.rule, 2), rules.TraitsOf(undeclared{c.rule}, 2)
		if !is[rules.Declarer](c.rule) || stated != want || probed != want {
			t.Errorf("%s declares %+v and shows %+v, want %+v", name, stated, probed, want)
		}
	}
}

func TestDiceHaveNoPeriod(t *testing.T) {
	rule := declared{life(t), rules.Traits{Dice: true, TimePeriod: 1, SpacePeriod: 1}}
	if traits := rules.TraitsOf(rule, 2); traits != (rules.Traits{Dice: true}) {
		t.Errorf("the traits are %+v", traits)
	}
}

func TestPhasesCountFromZeroBeforeGenerationZeroToo(t *testing.T) {
	traits := rules.Traits{TimePeriod: 3}
	for generation, want := range map[int64]int64{-4: 2, -3: 0, 0: 0, 5: 2} {
		if got := traits.Phase(generation); got != want {
			t.Errorf("generation %d is in phase %d, want %d", generation, got, want)
		}
	}
}

func TestBirthOnZeroBecomesAnOrdinaryRule(t *testing.T) {
	for text, period := range map[string]int{"B3/S23": 1, "B03/S238": 1, "B03/S23": 2} {
		for _, rule := range []rules.Rule{parsed(t, text), undeclared{parsed(t, text)}} {
			relative, err := rules.RelativeToBackground(rule, 2)
			if err != nil {
				t.Fatal(err)
			}
			want := rules.Traits{TimePeriod: period, SpacePeriod: 1, KeepsEmptySpace: true}
			if got := rules.TraitsOf(relative, 2); got != want {
				t.Errorf("%s as %T has %+v, want %+v", text, rule, got, want)
			}
		}
	}
}

func TestOnlyAUniformRuleHasABackground(t *testing.T) {
	_, err := rules.RelativeToBackground(declared{life(t), rules.Traits{Dice: true}}, 2)
	if err == nil || !strings.Contains(err.Error(), "needs a bounded world") {
		t.Errorf("dice that may fill space gave %v", err)
	}
}
