package rules_test

import (
	"testing"

	"github.com/voxlife/voxlife/rules"
)

func TestLongSpellingsOf3DRules(t *testing.T) {
	for want, spellings := range map[string][]string{
		"B5/S4,5": {
			"Life 4555", "LIFE-4555", "life_4555", "Life(4555)", "Life (4, 5, 5, 5)", "Life 4 5 5 5", "4,5,5,5",
			"Bays 4555", "Bays' 4555", "Bays’s Life 4555", "3D Life 4555", "Rule 4555", "R(4555)",
		},
		"B11-13/S10-21": {"Life (10,21,11,13)"},
		"B4/S4/C5":      {"4/4/5/M", "4/4/5/Moore", "4 / 4 / 5 / moore", "4/4/5 Moore", "4/4/5 (Moore)"},
		"B13/S0123456V": {
			"0-6/1,3/2/N", "0-6/1,3/2/vn", "0-6/1,3/2/von Neumann", "0-6/1,3/2/Von-Neumann",
			"0-6/1,3/2/von_neumann", "0-6/1,3/2/Neumann", "0-6/1,3/2, von Neumann",
		},
	} {
		for _, text := range spellings {
			rule, notes, err := rules.Parse(text, 3)
			if err != nil || notes != nil || rules.Notation(rule) != want || rules.Dimensions(text) != 3 {
				t.Errorf("%q: got %q, %q, %v; want %s in 3D", text, rules.Notation(rule), notes, err, want)
			}
		}
	}
	for _, text := range []string{"Life 455", "Life 45555", "Life 5455", "4/4/5/Moor", "4/4/5M", "4/4/Moore"} {
		if rule, _, err := rules.Parse(text, 3); err == nil {
			t.Errorf("%q was read as %s", text, rules.Notation(rule))
		}
	}
}
