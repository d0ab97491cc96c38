package rules_test

import (
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
)

const (
	noBreakSpace = "\u00a0"
	narrowSpace  = "\u202f"
	minusSign    = "\u2212"
	enDash       = "\u2013"
)

func TestAPastedNotationReadsAsTyped(t *testing.T) {
	for pasted, want := range map[string]string{
		"Conway’s Life":                          "B3/S23",
		"B2" + minusSign + "a/S12":               "B2-a/S12",
		"B3/S23History\u200b":                    "LifeHistory",
		"R2,C2,S6" + enDash + "9,B7\u20119":      "R2,C2,S6-9,B7-9",
		"B3" + narrowSpace + "/" + "\tS23":       "B3/S23",
		strings.ReplaceAll(sand, ",", ",\u2009"): sand,
	} {
		if got := rules.Notation(parsed(t, pasted)); got != want {
			t.Errorf("%q is %s, want %s", pasted, got, want)
		}
	}
}

func TestPastedKeysReadAsTyped(t *testing.T) {
	sides := func(birth string) *settings.Table {
		return new(settings.Table).Set("birth", settings.Text(birth)).Set("survive", settings.Int(1))
	}
	for want, keys := range map[string]*settings.Table{
		"B234/S1": sides("2" + noBreakSpace + minusSign + noBreakSpace + "4"),
		"B2/S1V":  sides("2").Set("neighborhood", settings.Text("von"+enDash+"Neumann"+noBreakSpace)),
		"B2-a/S1": sides("2"+enDash+"a").Set("kind", settings.Text("hensel")),
		billiards: movesKeys("rotations\t", "o… "+enDash+"> .. .o", "o."+noBreakSpace+".o —> .o o."),
		sand:      movesKeys("upright", "o? .? --> .? o?", "o. o.\t→\t.. oo"),
	} {
		if got := rules.Notation(newRule(t, keys, 2)); got != want {
			t.Errorf("%s is %s, want %s", keys.TOML(), got, want)
		}
	}
}

func TestAPastedFormulaReadsAsTyped(t *testing.T) {
	for text, want := range map[string]uint8{
		"total(“corner”)":                      14,
		"total(‘edge’) // it’s four":           14,
		"9 " + minusSign + " self":             4,
		"9 " + enDash + "\u200b self":          4,
		"self × 3":                             15,
		"(self ≤ 5) + (self ≥ 5) + (self ≠ 4)": 3,
	} {
		keys := new(settings.Table).Set("states", settings.Int(256)).Set("next", settings.Text(text))
		cell := cellAmong(1, 2, 3, 0, 5, 4, 9, 7, 1)
		newRule(t, keys, 2).Step(cell)
		if cell.Out[0] != want {
			t.Errorf("%s is %d, want %d", text, cell.Out[0], want)
		}
	}
}

func TestAKeywordInCapitalsIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"self AND 1":                     "write AND in lower case, as and",
		"LET n = 1; n":                   "write LET in lower case",
		"If (self > 0) { 1 } else { 0 }": "write If in lower case",
		"if self { 1 } ELSE { 0 }":       "write ELSE in lower case",
		"NOT(self)":                      "write NOT in lower case",
		"self == True":                   "write True in lower case",
	} {
		_, err := rules.New(forestKeys(text), 2)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

// keyMark matches the marks of a rule file that people put spaces around.
var keyMark = regexp.MustCompile(`[:=]`)

func TestAPastedRuleFileReadsAsTyped(t *testing.T) {
	const bareTable = "n_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\nvar a={1,2}\n0,a,0,a,0,a\n"
	const names = "@NAMES\n1 wire #2\n"
	files := []string{
		bareTable,
		tinyTree,
		"@RULE Tiny\n@TABLE\n" + bareTable + names + "@ICONS\ncircles\n",
		"@RULE Tiny\n@TREE\n" + tinyTree + "@COLORS\n1 2 3 4\n" + iconsOf("#808080"),
	}
	for change, paste := range map[string]func(string) string{
		"no-break spaces": strings.NewReplacer(" ", noBreakSpace, "\n", "\n"+noBreakSpace).Replace,
		"narrow spaces":   strings.NewReplacer(" ", narrowSpace, "\n", "\n"+narrowSpace).Replace,
		"curly quotes":    strings.NewReplacer("\n\"", "\n“", `"`, "”").Replace,
		"comments":        strings.NewReplacer("\n", " # a note\n").Replace,
		"an indent":       func(text string) string { return "\u2003" + text },
		"spaced keys":     func(text string) string { return keyMark.ReplaceAllString(text, noBreakSpace+"$0 ") },
	} {
		for _, text := range files {
			typed, pasted := fileRule(t, rules.File{Text: text}), fileRule(t, rules.File{Text: paste(text)})
			sameLooks := reflect.DeepEqual(rules.LooksOf(typed), rules.LooksOf(pasted))
			sameNames := reflect.DeepEqual(rules.StateNames(typed), rules.StateNames(pasted))
			sameSteps := reflect.DeepEqual(steppedSample(typed, 2).Out, steppedSample(pasted, 2).Out)
			if !sameLooks || !sameNames || !sameSteps {
				t.Errorf("with %s, %q has the same looks: %v, names: %v, steps: %v",
					change, text, sameLooks, sameNames, sameSteps)
			}
		}
	}
	if got := rules.StateNames(fileRule(t, rules.File{Text: tinyTree + names}))[1]; got != "wire #2" {
		t.Errorf("the state is named %q", got)
	}
}
