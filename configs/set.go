package configs

// This file applies --set and --seed to a rule, wherever the rule came from.

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
)

// diceKey is the key of [rule] that picks the dice.
const diceKey = "random"

// adjustRule applies the flags that change a rule's numbers.
func (l *loader) adjustRule() error {
	if len(l.flags.Set) == 0 && l.flags.Seed == nil {
		return nil
	}
	keys := l.Rule.Settings().Clone()
	if l.flags.Seed != nil && l.hasDice() {
		keys.Set(diceKey, settings.Int(*l.flags.Seed))
	} else if len(l.flags.Set) == 0 {
		return nil
	}
	for _, assignment := range l.flags.Set {
		if err := assign(keys, assignment); err != nil {
			return flagError("set")(err)
		}
	}
	rule, err := rules.New(keys, l.Topology.Dims())
	if err != nil {
		return flagError("set")(explainUnknownNumber(err, l.Rule.Settings()))
	}
	l.Rule = rule
	return nil
}

func (l *loader) hasDice() bool { return l.Rule.Settings().Has(diceKey) }

// assign applies "name=number" to the param of that name, or if there is none, to the key of the rule.
func assign(keys *settings.Table, assignment string) error {
	name, text, found := strings.Cut(assignment, "=")
	name = strings.TrimSpace(name)
	if !found || name == "" {
		return fmt.Errorf("%.60q is not a name and a number; write it as growth=0.05", assignment)
	}
	value, isNumber := parseNumber(strings.TrimSpace(text))
	if !isNumber {
		return fmt.Errorf("%s: %.60q is not a number, such as 3 or 0.05", name, text)
	}
	if params := paramsOf(keys); params.Has(name) {
		keys.Set("params", params.Set(name, value))
	} else {
		keys.Set(name, value)
	}
	return nil
}

func parseNumber(text string) (settings.Value, bool) {
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return settings.Int(whole), true
	}
	number, err := strconv.ParseFloat(text, 64)
	return settings.Float(number), err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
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
