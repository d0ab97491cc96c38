package configs

// This file applies --set and --seed to a rule, wherever the rule came from.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
)

// diceKey is the key of [rule] that picks the dice.
const diceKey = "random"

// adjustRule applies the flags that change a rule's numbers.
func (l *loader) adjustRule() error {
	setsDice := l.flags.Seed != nil && l.hasDice()
	if l.flags.Set == nil && !setsDice {
		return nil
	}
	keys := l.Rule.Settings().Clone()
	if setsDice {
		keys.Set(diceKey, settings.Int(*l.flags.Seed))
	}
	if l.flags.Set != nil {
		assign(keys, l.flags.Set.Clone())
	}
	rule, err := rules.New(keys, l.Topology.Dims())
	if err != nil {
		return flagError("set")(explainUnknownNumber(err, l.Rule.Settings()))
	}
	l.Rule = rule
	return nil
}

func (l *loader) hasDice() bool { return l.Rule.Settings().Has(diceKey) }

// assign gives each number to the param of its name, or if there is none, to the key of the rule.
func assign(keys, numbers *settings.Table) {
	for _, name := range numbers.Keys() {
		if params := paramsOf(keys); params.Has(name) {
			keys.Set("params", params.Set(name, numbers.Get(name)))
		} else {
			keys.Set(name, numbers.Get(name))
		}
	}
}

// paramsOf returns a copy of a rule's params, which may be empty.
func paramsOf(keys *settings.Table) *settings.Table { return keys.Clone().Table("params") }

// explainUnknownNumber adds the params to the fault of an unknown key, since one of those is likelier to be meant.
func explainUnknownNumber(err error, before *settings.Table) error {
	params := paramsOf(before).Keys()
	fault, isFault := errors.AsType[*settings.Error](err)
	if !isFault || len(params) == 0 || !strings.HasPrefix(fault.Message, "unknown key") {
		return err
	}
	slices.Sort(params)
	name := fault.Path[0]
	return fmt.Errorf("the rule has no number %q; its params are %s%s",
		name, strings.Join(params, ", "), suggestion(name, params))
}
