package configs

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/voxlife/voxlife/render3d/view"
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
		if isNumeric || strings.EqualFold(word, "none") {
			numbered = append(numbered, settings.Text(strings.ToLower(word)))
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

// Redressed returns a view with the colors and the style that a new rule asks for, in place of the old rule's.
// Those that were chosen otherwise stay. The old rule may be nil.
func Redressed(v view.View, old, rule rules.Rule) view.View {
	before, after := view.Default(), view.Default()
	if old != nil {
		dress(&before, old)
	}
	dress(&after, rule)
	if slices.Equal(v.Colors, before.Colors) {
		v.Colors = after.Colors
	}
	if v.Background == before.Background {
		v.Background = after.Background
	}
	if v.Continuous == before.Continuous {
		v.Continuous = after.Continuous
	}
	if v.Style == before.Style {
		v.Style = after.Style
	}
	return v
}

// dress gives a view a rule's looks, if it has any.
func dress(v *view.View, rule rules.Rule) {
	looks := rules.LooksOf(rule)
	if looks.Continuous {
		v.Continuous = true
		v.Style = view.Cloud
	}
	for state, c := range looks.Colors {
		rgb := view.Color(c.R)<<16 | view.Color(c.G)<<8 | view.Color(c.B)
		switch {
		case state > 0:
			v.Colors = append(v.Colors, rgb)
		case c.A != 0:
			v.Background = rgb
		}
	}
}

// viewSettings returns the keys that make the view again, starting from the looks of the rule.
func (c *Config) viewSettings() *settings.Table {
	keys := c.View.Settings(c.Topology.Dims())
	usual := Redressed(view.Default(), nil, c.Rule)
	if len(usual.Colors) > 0 && len(c.View.Colors) == 0 { // naming a palette turns those colors off
		keys.Set("palette", settings.Text(c.View.Palette.String()))
	}
	if c.View.Background != usual.Background {
		keys.Set("background", settings.Text(c.View.Background.String()))
	}
	if c.View.Continuous != usual.Continuous {
		keys.Set("continuous", settings.Bool(c.View.Continuous))
	}
	if c.View.Style != usual.Style && c.View.Style != "" {
		keys.Set("style", settings.Text(c.View.Style))
	}
	return keys
}
