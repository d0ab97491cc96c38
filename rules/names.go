package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/rules/settings"
)

// StateNames returns the name of each state, from 0, or nil if the rule's states have only numbers.
func StateNames(rule Rule) []string {
	if names := ownStateNames(rule); names != nil {
		return slices.Clone(names)
	}
	list, _ := rule.Settings().Get("states").(settings.List)
	if len(list) != rule.States() {
		return nil
	}
	var names []string
	for _, value := range list {
		name, isText := value.(settings.Text)
		if !isText {
			return nil
		}
		names = append(names, string(name))
	}
	return names
}

// ownStateNames returns the names that come with a rule, and not from the key states, or nil.
func ownStateNames(rule Rule) []string {
	if named, ok := As[interface{ stateNames() []string }](rule); ok {
		return named.stateNames()
	}
	return nil
}

// checkStateNames records a fault unless the names from the key states suit the rule that was made.
// It also makes that key a known one, for a family that has a fixed number of states and never asks for it.
func checkStateNames(rule Rule, keys *settings.Table, names []string) {
	allowKeys(keys, "states")
	switch {
	case keys.Failed():
	case len(names) != rule.States():
		keys.Fail("states", "has %d names, and this rule has %d states", len(names), rule.States())
	case ownStateNames(rule) != nil:
		keys.Fail("states", "cannot be named here, since this rule has names of its own for them")
	}
}

// takeStateNames reads the key states if it is a list of names, and leaves their number in its place.
// So every family can have named states, and none has to know.
func takeStateNames(keys *settings.Table) []string {
	list, isList := keys.Clone().Get("states").(settings.List)
	if !isList {
		return nil
	}
	var names []string
	for _, value := range list {
		text, _ := value.(settings.Text)
		name := strings.TrimSpace(string(text))
		_, isNumber := settings.AsInt(value)
		switch {
		case name == "" || isNumber:
			keys.Fail("states", `must be a number, or names such as ["dead", "alive"]; %s is no name`,
				settings.Brief(value))
		case stateNamed(name, names) >= 0 || settings.Fold(name) == "self":
			keys.Fail("states", "the name %q is taken", name)
		}
		names = append(names, name)
		if len(names) > maxStates {
			break
		}
	}
	if len(names) < 2 || len(names) > maxStates {
		keys.Fail("states", "must name 2 to %d states, the dead one first", maxStates)
	}
	keys.Set("states", settings.Int(len(names)))
	return names
}

// stateNamed returns the state that has a name, or -1.
func stateNamed(name string, names []string) int {
	return slices.IndexFunc(names, func(known string) bool { return settings.Fold(known) == settings.Fold(name) })
}

// statesValue returns what the key states holds for a rule.
func statesValue(states int, names []string) settings.Value {
	if names == nil {
		return settings.Int(states)
	}
	list := make(settings.List, len(names))
	for i, name := range names {
		list[i] = settings.Text(name)
	}
	return list
}

// WithStateNames returns the rule with names for its states, if it has none and there is one for each.
func WithStateNames(rule Rule, names []string) Rule {
	if len(names) != rule.States() || StateNames(rule) != nil {
		return rule
	}
	keys := rule.Settings().Clone().Set("states", statesValue(len(names), names))
	if wrapped, ok := rule.(withSettings); ok {
		rule = wrapped.Rule
	}
	return withSettings{rule, keys}
}

// stateWords spells a state as "state 2" or "state 2 (fire)".
func stateWords(state uint8, names []string) string {
	if names == nil || names[state] == strconv.Itoa(int(state)) {
		return fmt.Sprintf("state %d", state)
	}
	return fmt.Sprintf("state %d (%s)", state, names[state])
}

// outcomeWords is the sentence that ends an explanation.
func outcomeWords(self, next uint8, names []string) string {
	if next == self {
		return fmt.Sprintf("So it stays in %s.", stateWords(next, names))
	}
	return fmt.Sprintf("So it goes to %s.", stateWords(next, names))
}

// namesToNumbers replaces the names in a list of states, such as "head,2-3", by their numbers.
func namesToNumbers(list string, names []string) (string, error) {
	items := strings.Split(list, ",")
	for i, item := range items {
		item = strings.TrimSpace(item)
		if names == nil || item == "" || countSpan.MatchString(plainPunctuation(item)) {
			continue
		}
		state, err := settings.Choose(item, names)
		if err != nil {
			return "", fmt.Errorf("the state %w", err)
		}
		items[i] = fmt.Sprint(state)
	}
	return strings.Join(items, ","), nil
}
