package viewer

import (
	"strings"
	"testing"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/render3d/display"
)

func TestEachStrokeFiresAtMostTheShortcutOnItsLabel(t *testing.T) {
	var (
		none  display.Modifiers
		shift = display.Modifiers{Shift: true}
		ctrl  = display.Modifiers{Ctrl: true}
		altGr = display.Modifiers{Ctrl: true, Alt: true}
	)
	var s shortcuts
	for _, c := range []struct {
		name             string
		held             display.Modifiers
		key, typed, want string
	}{
		{"a letter", none, "N", "n", "N"},
		{"a capital with no action", shift, "N", "N", ""},
		{"a capital with an action", shift, "T", "T", "Shift+T"},
		{"a Cyrillic letter", none, "N", "т", "N"},
		{"Ctrl", ctrl, "S", "", "Ctrl+S"},
		{"a digit", none, "1", "1", "1"},
		{"a digit of the keypad", none, "", "1", "1"},
		{"the keypad's plus", none, "=", "+", "="},
		{"US plus", shift, "=", "+", "+"},
		{"US question mark", shift, "/", "?", "?"},
		{"AZERTY digit, unshifted", none, "1", "&", "1"},
		{"AZERTY digit, shifted", shift, "1", "1", "1"},
		{"AZERTY minus", none, "6", "-", "-"},
		{"AZERTY full stop", shift, ";", ".", "."},
		{"AZERTY bracket", altGr, "5", "[", "["},
		{"German equals", shift, "0", "=", "="},
		{"German at sign, which is not Ctrl+Q", altGr, "Q", "@", ""},
		{"Czech digit under a plus", none, "1", "+", "1"},
	} {
		for _, repeating := range []bool{false, true} {
			var fired []string
			for _, e := range []display.Event{
				{Kind: display.Pressed, Key: c.key, Down: true, Repeat: repeating, Modifiers: c.held},
				{Kind: display.Typed, Text: c.typed},
				{Kind: display.Pressed, Key: c.key, Modifiers: c.held},
			} {
				if key, repeat := s.match(e); workbench.IsBound(key) && repeat == repeating {
					fired = append(fired, key)
				}
			}
			if got := strings.Join(fired, " "); got != c.want {
				t.Errorf("%s (repeating: %v) fires %q, want %q", c.name, repeating, got, c.want)
			}
		}
	}
}
