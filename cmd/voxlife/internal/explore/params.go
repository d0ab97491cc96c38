package explore

import (
	"strconv"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
)

const paramsKey = "params"

// A Param is a number that a formula knows by name.
type Param struct {
	Name  string
	Value float64
	Whole bool
}

func (p Param) setting() settings.Value {
	if p.Whole {
		return settings.Int(p.Value)
	}
	return settings.Float(p.Value)
}

// Spell writes a param's value with no exponent.
func Spell(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// Params lists those of a rule.
func Params(rule rules.Rule) []Param {
	table := rule.Settings().Clone().Table(paramsKey)
	var params []Param
	for _, name := range table.Keys() {
		switch value := table.Get(name).(type) {
		case settings.Int:
			params = append(params, Param{Name: name, Value: float64(value), Whole: true})
		case settings.Float:
			params = append(params, Param{Name: name, Value: float64(value)})
		}
	}
	return params
}

// WithParam returns a rule in which a param has another value, or is new.
func WithParam(rule rules.Rule, dims int, param Param) (rules.Rule, error) {
	params := rule.Settings().Clone().Table(paramsKey)
	return withKey(rule, dims, paramsKey, params.Set(param.Name, param.setting()))
}

// withKey returns a rule with one of its [rule] keys changed.
func withKey(rule rules.Rule, dims int, key string, value settings.Value) (rules.Rule, error) {
	return rules.New(rule.Settings().Clone().Set(key, value), dims)
}
