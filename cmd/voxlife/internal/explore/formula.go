package explore

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
)

const formulaKey = "next"

// Formula returns the text of a rule that is a formula.
func Formula(rule rules.Rule) (text string, ok bool) {
	value, ok := rule.Settings().Get(formulaKey).(settings.Text)
	return string(value), ok
}

// WithFormula returns a formula's rule with another text.
func WithFormula(rule rules.Rule, dims int, text string) (rules.Rule, error) {
	return withKey(rule, dims, formulaKey, settings.Text(text))
}

// AsFormula returns the formula that does what a count rule does, as a start for one's own.
func AsFormula(rule rules.Rule, dims int) (rules.Rule, error) {
	count, ok := rules.As[*rules.Count](rule)
	if !ok {
		return nil, errors.New("only a count rule can be rewritten as a formula")
	}
	dying := "0"
	if count.States() > 2 {
		dying = fmt.Sprintf("(self + 1) %% %d", count.States())
	}
	const form = "let n = neighbors(1);\nif self == 0 { %s }\nelse if self == 1 and (%s) { 1 }\nelse { %s }\n"
	text := fmt.Sprintf(form, countTest(count.Birth()), countTest(count.Survive()), dying)

	keys, old := new(settings.Table), rule.Settings()
	for _, key := range old.Keys() {
		if key != "kind" && key != "birth" && key != "survive" {
			keys.Set(key, old.Get(key))
		}
	}
	return rules.New(keys.Set(formulaKey, settings.Text(text)), dims)
}

// countTest spells the condition that n is among some counts.
func countTest(counts rules.Counts) string {
	var tests []string
	for _, run := range runsOf(counts) {
		if run.low == run.high {
			tests = append(tests, fmt.Sprint("n == ", run.low))
		} else {
			tests = append(tests, fmt.Sprintf("n in %d..%d", run.low, run.high))
		}
	}
	if len(tests) == 0 {
		return "false"
	}
	return strings.Join(tests, " or ")
}

// A Fault is what is wrong with a formula, and where.
type Fault struct {
	// Line and Column count from 1, in characters. They are 0 for a fault that has no one place.
	Line, Column int
	Message      string
}

var placedFault = regexp.MustCompile(`(?s)line (\d+), column (\d+) of the formula: (.*)`)

// FaultOf takes apart an error of [WithFormula].
func FaultOf(err error) Fault {
	parts := placedFault.FindStringSubmatch(err.Error())
	if parts == nil {
		return Fault{Message: strings.TrimPrefix(err.Error(), formulaKey+": ")}
	}
	line, _ := strconv.Atoi(parts[1])
	column, _ := strconv.Atoi(parts[2])
	return Fault{Line: line, Column: column, Message: parts[3]}
}
