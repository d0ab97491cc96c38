package viewer

import (
	"strings"
	"unicode"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/render3d/display"
)

// shortcuts finds the keys of the table of actions in the events of a keyboard of any layout.
//
// A key counts by its label. If that is bound to nothing, it counts by the digit or punctuation that it types,
// since layouts differ in which of those need Shift or AltGr: on AZERTY, "." is Shift+";" and "[" is AltGr+5.
type shortcuts struct {
	// spent says that the last press was a shortcut by its label, so what it types is not another.
	spent  bool
	repeat bool
}

// match returns the key that an event stands for, or "", and whether it comes from a key being held down.
func (s *shortcuts) match(e display.Event) (key string, repeat bool) {
	switch {
	case e.Kind == display.Pressed && e.Down:
		key = chord(e)
		s.spent = workbench.IsBound(key)
		s.repeat = e.Repeat
	case e.Kind == display.Typed && !s.spent && !strings.ContainsFunc(e.Text, unicode.IsLetter):
		key = e.Text
	}
	return key, s.repeat
}

// chord spells a key with its modifiers, as the table of actions does.
// With Alt it is "": no action uses Alt, and Windows reports AltGr as Ctrl+Alt.
func chord(e display.Event) string {
	if e.Key == "" || e.Alt {
		return ""
	}
	key := e.Key
	if e.Shift {
		key = "Shift+" + key
	}
	if e.Ctrl {
		key = "Ctrl+" + key
	}
	return key
}
