package rules_test

import (
	"strings"
	"testing"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
)

func movesKeys(symmetry string, moves ...string) *settings.Table {
	list := make(settings.List, len(moves))
	for i, move := range moves {
		list[i] = settings.Text(move)
	}
	keys := new(settings.Table).Set("kind", settings.Text("block"))
	return keys.Set("symmetry", settings.Text(symmetry)).Set("moves", list)
}

const (
	billiards = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"
	sand      = "M0,4,8,12,4,12,12,13,8,12,12,14,12,13,14,15"
	critters  = "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0"
)

func TestAFewMovesMakeThePublishedTables(t *testing.T) {
	for want, keys := range map[string]*settings.Table{
		billiards:                                movesKeys("rotations", "o. .. -> .. .o", "o. .o -> .o o."),
		sand:                                     movesKeys("upright", "o? .? -> .? o?", "o. o. -> .. oo"),
		"M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15": movesKeys("rotations", "10 00 → 01 00"),
		"M0,2,2,3,4,5,6,7,8,9,10,11,12,13,14,15": movesKeys("none", "O. .. -> .O .."),
	} {
		rule := newRule(t, newRule(t, keys, 2).Settings(), 2)
		if got := rules.Notation(rule); got != want {
			t.Errorf("%s is %s, want %s", keys.TOML(), got, want)
		}
	}
}

func TestBothNotationsOfABlockRuleAreOne(t *testing.T) {
	mcell := "MS,D" + strings.ReplaceAll(sand[1:], ",", ";")
	if got := rules.Notation(parsed(t, mcell)); got != sand || rules.Dimensions(mcell) != 2 {
		t.Errorf("%s is read as %s", mcell, got)
	}
}

func TestABlockRuleSaysWhatItKeeps(t *testing.T) {
	gas := newRule(t, movesKeys("all", "o? ?? / ?? ?. -> .? ?? / ?? ?o"), 3)
	for _, c := range []struct {
		rule  rules.Rule
		words []string
	}{
		{parsed(t, billiards), []string{"It is reversible", "It conserves cells"}},
		{parsed(t, critters), []string{"It is reversible", "It does not conserve cells: [.. ..] becomes [oo oo]."}},
		{parsed(t, sand), []string{
			"It is not reversible: [o. ..] and [.. o.] both become [.. o.].", "It conserves cells",
		}},
		{gas, []string{"2x2x2", "It is reversible", "It conserves cells"}},
	} {
		describer, _ := rules.As[rules.Describer](c.rule)
		got := strings.Join(describer.Describe(), " ")
		for _, want := range c.words {
			if !strings.Contains(got, want) {
				t.Errorf("%q lacks %q", got, want)
			}
		}
	}
}

func TestAFaultInABlockRuleIsNamed(t *testing.T) {
	table := func(entries ...int) *settings.Table {
		return new(settings.Table).Set("kind", settings.Text("block")).Set("table", settings.Ints(entries...))
	}
	for want, keys := range map[string]*settings.Table{
		"has 4 entries, not 3":       table(0, 1, 2),
		"entry 2 is 4":               table(0, 1, 4, 3),
		"not both":                   movesKeys("all", "o. -> .o").Set("table", settings.Ints(0, 1, 2, 3)),
		"goes with moves":            table(0, 1, 2, 3).Set("symmetry", settings.Text("all")),
		`write a move as "o. -> .o"`: movesKeys("all", "o. .o"),
		"has 2 cells":                movesKeys("all", "o. .. -> .o .."),
		"is no cell":                 movesKeys("all", "x. -> .x"),
		"same places on both sides":  movesKeys("all", "o? -> ?o"),
		`did you mean "rotations"`:   movesKeys("rotation", "o. -> .o"),
	} {
		if _, err := rules.New(keys, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", keys.TOML(), err, want)
		}
	}
}
