package configs

import (
	"errors"
	"strings"
	"unicode"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
)

// readView reads a [view] table, in which states may go by the names that the rule gives them.
func (l *loader) readView(keys *settings.Table) {
	for _, key := range []string{"hide", "glow"} {
		if rules.StateNames(l.Rule) != nil && keys.Has(key) {
			l.numberStates(keys, key)
		}
	}
	l.View.Read(keys)
}

// numberStates replaces the names in a list of states by their numbers.
func (l *loader) numberStates(keys *settings.Table, key string) {
	var numbered settings.List
	for _, word := range listWords(keys.Get(key)) {
		// A view outlasts a change of rule, so a number need not be one of this rule's states.
		isNumeric := !strings.ContainsFunc(word, unicode.IsLetter)
		if isNumeric || word == "none" {
			numbered = append(numbered, settings.Text(word))
			continue
		}
		states, err := readStates(settings.Text(word), l.Rule)
		if err != nil {
			keys.Fail(key, "%v", err)
		}
		for _, state := range states {
			numbered = append(numbered, settings.Int(state))
		}
	}
	keys.Set(key, numbered)
}

// viewFlagError names the flag of a key of the view, and the key within it if it has keys of its own.
func viewFlagError(fault *settings.Error) error {
	message := fault.Message
	if len(fault.Path) > 2 {
		message = fault.Path[len(fault.Path)-1] + ": " + message
	}
	return flagError(strings.ReplaceAll(fault.Path[0], "_", "-"))(errors.New(message))
}
