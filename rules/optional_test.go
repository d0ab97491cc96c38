package rules_test

import (
	"testing"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
)

func life(t *testing.T) *rules.Count {
	t.Helper()
	rule, _, err := rules.Parse("B3/S23", 2)
	if err != nil {
		t.Fatal(err)
	}
	return rule.(*rules.Count)
}

func killFirst(b *rules.Block) { b.Out[0] = 0 }

type (
	// These keep the Step of the rule that they embed.
	renamed          struct{ *rules.Count }
	renamedTwice     struct{ renamed }
	behindAnyCounter struct{ rules.Counting }

	// These do not.
	byValue               struct{ *rules.Count }
	byPointer             struct{ *rules.Count }
	wholeCount            struct{ rules.Count }
	allInlined            struct{ *rules.Count }
	generic[_ comparable] struct{ *rules.Count }
	aroundByValue         struct{ byValue }

	// This has a Step of its own, and says again what it is.
	restated struct{ *rules.Count }
)

func (renamed) Describe() []string { return []string{"Life, by another name."} }

func (r byValue) Step(b *rules.Block) {
	r.Count.Step(b)
	killFirst(b)
}

func (*byPointer) Step(b *rules.Block)  { killFirst(b) }
func (*wholeCount) Step(b *rules.Block) { killFirst(b) }
func (generic[_]) Step(b *rules.Block)  { killFirst(b) }

// Step needs no stack frame, so that its very first instruction is one of setMargin's.
func (allInlined) Step(b *rules.Block) { setMargin(b) }

func setMargin(b *rules.Block) { b.Margin = 1 }

func (r restated) Step(b *rules.Block)                 { r.Count.Step(b) }
func (r restated) AsCount() *rules.Count               { return r.Count }
func (r restated) Next(self uint8, seen []uint8) uint8 { return r.Count.Next(self, seen) }
func (restated) Explain(uint8, []uint8) string         { return "As in Life." }

func is[Optional any](rule rules.Rule) bool {
	_, ok := rules.As[Optional](rule)
	return ok
}

func TestMethodsInheritedFromUnderAnotherStepDoNotCount(t *testing.T) {
	count := life(t)
	for name, c := range map[string]struct {
		rule    rules.Rule
		trusted bool
	}{
		"the count rule itself":             {count, true},
		"only Describe is new":              {renamed{count}, true},
		"a pointer to that":                 {&renamed{count}, true},
		"that, embedded again":              {renamedTwice{renamed{count}}, true},
		"the count rule in an interface":    {behindAnyCounter{count}, true},
		"Step and AsCount are both new":     {restated{count}, true},
		"Step has a value receiver":         {byValue{count}, false},
		"a pointer to one with such a Step": {&byValue{count}, false},
		"Step has a pointer receiver":       {&byPointer{count}, false},
		"the count rule is held by value":   {&wholeCount{*count}, false},
		"Step is all inlined code":          {allInlined{count}, false},
		"the type is generic":               {generic[int]{count}, false},
		"the new Step is itself embedded":   {aroundByValue{byValue{count}}, false},
		"the new Step is in an interface":   {behindAnyCounter{byValue{count}}, false},
	} {
		if got := is[rules.Counting](c.rule); got != c.trusted {
			t.Errorf("%s: it is a count rule: %v, want %v", name, got, c.trusted)
		}
	}
}

func TestANewStepOutdatesEveryOptionalInterface(t *testing.T) {
	rule := byValue{life(t)}
	for name, claimed := range map[string]bool{
		"Cellwise":  is[rules.Cellwise](rule),
		"Declarer":  is[rules.Declarer](rule),
		"Describer": is[rules.Describer](rule),
		"Spelt":     is[rules.Spelt](rule),
		"Symmetric": is[rules.Symmetric](rule),
	} {
		if claimed {
			t.Errorf("it passes for %s", name)
		}
	}
	if !is[rules.Cellwise](restated{life(t)}) {
		t.Error("a rule with its own Next and Explain is not Cellwise")
	}
}

func init() {
	rules.Register("forgetful", func(keys *settings.Table, dims int) rules.Rule {
		count, _, _ := rules.Parse(keys.Text("base", "B3/S23"), dims)
		return byValue{count.(*rules.Count)}
	})
}

func TestARuleWithANewStepIsNotSavedAsTheOneItEmbeds(t *testing.T) {
	keys := new(settings.Table).Set("kind", settings.Text("forgetful")).Set("base", settings.Text("B36/S23"))
	rule, err := rules.New(keys, 2)
	if err != nil {
		t.Fatal(err)
	}
	if saved := rule.Settings().TOML(); saved != keys.TOML() || is[rules.Counting](rule) {
		t.Errorf("it is saved as %s, want %s", saved, keys.TOML())
	}
}
