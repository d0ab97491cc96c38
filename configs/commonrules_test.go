package configs

import (
	"os"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/rules"
)

// A name could be hidden by a notation, by an earlier name, or by a 2D preset with another rule.
func TestEveryCommonNameMeansItsRuleAndIsDocumented(t *testing.T) {
	page, err := os.ReadFile("../docs/rules.md")
	if err != nil {
		t.Fatal(err)
	}
	manual := strings.Join(strings.Fields(string(page)), " ")
	for _, common := range commonRules {
		want, _, err := rules.Parse(common.notation, 2)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range common.names {
			flatFile := strings.NewReader("x = 1, y = 1, rule = " + name + "\no!")
			if config, err := Load("-", Overrides{Stdin: flatFile}); err != nil || !rules.Equal(config.Rule, want) {
				t.Errorf("%s in a flat file is not %s (%v)", name, common.notation, err)
			}
			if name == "Replicator" { // elsewhere it is the preset's rule, as it was released
				continue
			}
			if got, _, _, err := ParseRule(name, 2); err != nil || !rules.Equal(got, want) {
				t.Errorf("%s: got %s, %v; want %s", name, rules.Notation(got), err, common.notation)
			}
		}
		if !strings.Contains(manual, common.names[0]) {
			t.Errorf("docs/rules.md does not list %s", common.names[0])
		}
	}
}
