//go:build cgo

package display

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// A layout gives labels by the place of their keys on a US keyboard.
type layout map[glfw.Key]string

func (l layout) keyboard() *keyboard {
	return &keyboard{label: func(key glfw.Key) string { return l[key] }}
}

func TestKeysAreNamedByTheirLabels(t *testing.T) {
	for name, c := range map[string]struct{ labels, want layout }{
		"AZERTY": {
			layout{'A': "q", 'M': ",", ';': "m", ',': ";", '1': "&", '2': "é", '-': ")", '\'': "ù"},
			layout{'A': "Q", 'M': ",", ';': "M", ',': ";", '1': "1", '2': "2", '-': ")", '\'': "Ù", '[': ""},
		},
		"Dvorak": {
			layout{'A': "a", 'W': ",", 'E': ".", 'Z': ";", '-': "[", ']': "=", '/': "z"},
			layout{'W': ",", 'E': ".", 'Z': ";", '-': "[", ']': "=", '/': "Z"},
		},
		"Russian": {
			layout{'A': "ф", 'S': "ы", '[': "х", '/': "."},
			layout{'A': "A", 'S': "S", '[': "[", '/': "."},
		},
		"Greek":     {layout{'A': "α", 'Q': ";"}, layout{'Q': "Q"}},
		"no labels": {nil, layout{'A': "A", ',': ",", glfw.KeyF9: "F9", glfw.KeySpace: "Space", glfw.KeyUnknown: ""}},
	} {
		for key, want := range c.want {
			if got := c.labels.keyboard().name(key); got != want {
				t.Errorf("%s: the key in the place of %q is %q, want %q", name, rune(key), got, want)
			}
		}
	}
}

func TestAltGrCountsAsAltWhereTheSystemReportsNoModifier(t *testing.T) {
	k := layout{}.keyboard()
	k.event(glfw.KeyRightAlt, glfw.Press, 0)
	if !k.event(glfw.KeyE, glfw.Press, 0).Alt {
		t.Error("AltGr+E is a plain E")
	}
	k.event(glfw.KeyRightAlt, glfw.Release, 0)
	if k.event(glfw.KeyE, glfw.Press, 0).Alt {
		t.Error("AltGr is stuck")
	}
}
