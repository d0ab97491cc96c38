package view

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/voxlife/voxlife/rules/settings"
)

// A Key is one key of the [view] table.
type Key struct {
	Name, Help string
	// Switch says that the key is true or false.
	Switch bool
}

// A binding joins a key to the part of one view that it sets.
type binding struct {
	Key
	// read is called only if the table has the key.
	read func(keys *settings.Table)
	// spell returns the value for a world of dims dimensions, or nil if there is none to write.
	spell func(dims int) settings.Value
}

// Keys lists the keys of the [view] table.
func Keys() []Key {
	var keys []Key
	for _, b := range new(View).bindings() {
		keys = append(keys, b.Key)
	}
	return keys
}

// Read changes what the keys name, and records any fault in them.
func (v *View) Read(keys *settings.Table) { readAll(v.bindings(), keys) }

func readAll(bindings []binding, keys *settings.Table) {
	for _, b := range bindings {
		if keys.Has(b.Name) {
			b.read(keys)
		}
	}
}

// Settings returns the keys in which the view differs from [Default], for a world of dims dimensions.
func (v View) Settings(dims int) *settings.Table {
	standard := new(Default()).bindings()
	changed := new(settings.Table)
	for i, b := range v.bindings() {
		value, usual := b.spell(dims), standard[i].spell(dims)
		if value != nil && (usual == nil || value.TOML() != usual.TOML()) {
			changed.Set(b.Name, value)
		}
	}
	return changed
}

func rounded(f float64) settings.Float { return settings.Float(math.Round(f*1000) / 1000) }

func numberKey(name string, value *float64, low, high float64, help string) binding {
	return binding{
		Key:   Key{Name: name, Help: help},
		read:  func(keys *settings.Table) { *value = keys.Float(name, *value, low, high) },
		spell: func(int) settings.Value { return rounded(*value) },
	}
}

func countKey(name string, value *int64, low, high int64, help string) binding {
	return binding{
		Key:   Key{Name: name, Help: help},
		read:  func(keys *settings.Table) { *value = keys.Int(name, *value, low, high) },
		spell: func(int) settings.Value { return settings.Int(*value) },
	}
}

func switchKey(name string, on *bool, help string) binding {
	return binding{
		Key:   Key{Name: name, Help: help, Switch: true},
		read:  func(keys *settings.Table) { *on = keys.Bool(name, *on) },
		spell: func(int) settings.Value { return settings.Bool(*on) },
	}
}

func wordKey[W ~string](name string, word *W, choices []W, help string) binding {
	var names []string
	for _, choice := range choices {
		names = append(names, string(choice))
	}
	return binding{
		Key:   Key{Name: name, Help: help},
		read:  func(keys *settings.Table) { *word = W(keys.Word(name, string(*word), names...)) },
		spell: func(int) settings.Value { return settings.Text(cmp.Or(*word, choices[0])) },
	}
}

// listKey is for a key that is a list, or text with commas or spaces.
func listKey(name string, read func(items []string) error, spell func(dims int) settings.Value, help string) binding {
	readList := func(keys *settings.Table) {
		items, err := splitItems(listText(keys, name))
		if err == nil {
			err = read(items)
		}
		if err != nil {
			keys.Fail(name, "%v", err)
		}
	}
	return binding{Key: Key{Name: name, Help: help}, read: readList, spell: spell}
}

// listText returns the value of a key as it would be typed in a flag.
func listText(keys *settings.Table, key string) string {
	switch value := keys.Get(key).(type) {
	case settings.List:
		var items []string
		for _, item := range value {
			items = append(items, strings.Trim(item.TOML(), `"`))
		}
		return strings.Join(items, ",")
	case settings.Float:
		return value.TOML()
	}
	return keys.Text(key, "")
}

// spacedSign is one within an item, as in "z = 0" and "4 - 9". The minus of "1 -2" starts an item.
var spacedSign = regexp.MustCompile(`\s*(=|@|\.\.|-\s)\s*`)

// splitItems splits a list at its commas and spaces. It may end in a comma.
func splitItems(text string) ([]string, error) {
	text = spacedSign.ReplaceAllStringFunc(text, strings.TrimSpace)
	text = strings.TrimSuffix(strings.TrimSpace(text), ",")
	if text == "" {
		return nil, nil
	}
	var items []string
	for part := range strings.SplitSeq(text, ",") {
		if strings.TrimSpace(part) == "" {
			return nil, errors.New("has a comma with nothing before it")
		}
		items = append(items, strings.Fields(part)...)
	}
	return items, nil
}

// asText spells a key by its value's String method.
func asText(value fmt.Stringer) func(int) settings.Value {
	return func(int) settings.Value { return settings.Text(value.String()) }
}

// spellChoices lists the words that a key takes, for its help. The first stands for the value in a flag's usage.
func spellChoices[W ~string](choices []W) string {
	text := "`" + string(choices[0]) + "`"
	last := len(choices) - 1
	for _, choice := range choices[1:last] {
		text += ", " + string(choice)
	}
	return text + " or " + string(choices[last])
}
