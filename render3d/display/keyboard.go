//go:build cgo

package display

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// A keyboard turns GLFW's keys, which are places on a US keyboard, into events that name keys as their user does.
type keyboard struct {
	// label returns what a key types with no modifier in the present layout, or "".
	label func(glfw.Key) string
	// rightAlt says that the right Alt key is down. Where it is AltGr, X11 reports no modifier for it.
	rightAlt bool
}

var modifierKeys = map[glfw.Key]glfw.ModifierKey{
	glfw.KeyLeftShift: glfw.ModShift, glfw.KeyRightShift: glfw.ModShift,
	glfw.KeyLeftAlt: glfw.ModAlt, glfw.KeyRightAlt: glfw.ModAlt,
	glfw.KeyLeftControl: glfw.ModControl, glfw.KeyRightControl: glfw.ModControl,
	glfw.KeyLeftSuper: glfw.ModSuper, glfw.KeyRightSuper: glfw.ModSuper,
}

var keyNames = map[glfw.Key]string{
	glfw.KeySpace: "Space", glfw.KeyTab: "Tab", glfw.KeyEnter: "Enter", glfw.KeyKPEnter: "Enter", glfw.KeyEscape: "Esc",
	glfw.KeyBackspace: "Backspace", glfw.KeyDelete: "Delete", glfw.KeyHome: "Home", glfw.KeyEnd: "End",
	glfw.KeyLeft: "Left", glfw.KeyRight: "Right", glfw.KeyUp: "Up", glfw.KeyDown: "Down",
	glfw.KeyPageUp: "PageUp", glfw.KeyPageDown: "PageDown", glfw.KeyKPAdd: "=", glfw.KeyKPSubtract: "-",
}

func modifiers(mods glfw.ModifierKey) Modifiers {
	return Modifiers{
		Shift: mods&glfw.ModShift != 0,
		Ctrl:  mods&(glfw.ModControl|glfw.ModSuper) != 0,
		Alt:   mods&glfw.ModAlt != 0,
	}
}

func (k *keyboard) event(key glfw.Key, action glfw.Action, mods glfw.ModifierKey) Event {
	down := action != glfw.Release
	// On X11, a modifier's own event has the state from before it.
	if down {
		mods |= modifierKeys[key]
	} else {
		mods &^= modifierKeys[key]
	}
	if key == glfw.KeyRightAlt {
		k.rightAlt = down
	}
	if k.rightAlt {
		mods |= glfw.ModAlt
	}
	return Event{Kind: Pressed, Key: k.name(key), Down: down, Repeat: action == glfw.Repeat, Modifiers: modifiers(mods)}
}

// name gives [Event.Key].
func (k *keyboard) name(key glfw.Key) string {
	switch {
	case key >= glfw.KeyF1 && key <= glfw.KeyF12:
		return fmt.Sprint("F", int(key-glfw.KeyF1)+1)
	case key >= glfw.Key0 && key <= glfw.Key9: // on AZERTY the digits are the upper labels
		return string(rune(key))
	case key == glfw.KeyWorld1 || key == glfw.KeyWorld2: // a US keyboard lacks these
		return strings.ToUpper(k.label(key))
	case key > glfw.KeySpace && key <= glfw.KeyGraveAccent:
		return k.character(key)
	}
	return keyNames[key]
}

// character names a key that has a letter or punctuation on a US keyboard.
// Cyrillic, Greek and other such keyboards have the US labels printed beside their own letters.
func (k *keyboard) character(key glfw.Key) string {
	label := k.label(key)
	sample, _ := utf8.DecodeRuneInString(k.label(glfw.KeyA))
	isLatinLayout := unicode.Is(unicode.Latin, sample)
	isLetterPlace := key >= glfw.KeyA && key <= glfw.KeyZ
	isASCII := len(label) == 1
	if isLatinLayout || isASCII && !isLetterPlace {
		return strings.ToUpper(label)
	}
	return string(rune(key))
}
