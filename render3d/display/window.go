//go:build cgo

package display

import (
	"fmt"
	"strings"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// A Window is a window and its context.
type Window struct {
	*Context
	window *glfw.Window
	events []Event
}

// Open opens a window.
func Open(title string, width, height int) (*Window, error) {
	window, context, err := openGLFW(title, width, height, true)
	if err != nil {
		return nil, err
	}
	glfw.SwapInterval(1)
	w := &Window{Context: context, window: window}
	w.listen()
	return w, nil
}

func (w *Window) listen() {
	add := func(e Event) { w.events = append(w.events, e) }
	w.window.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) {
		points, _ := w.window.GetSize()
		pixels, _ := w.Size()
		scale := float64(pixels) / float64(max(points, 1))
		add(Event{Kind: Moved, X: x * scale, Y: y * scale})
	})
	w.window.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
		add(Event{Kind: Clicked, Button: int(button), Down: action == glfw.Press, Modifiers: modifiers(mods)})
	})
	w.window.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, code int, action glfw.Action, mods glfw.ModifierKey) {
		// On X11, a modifier's own event has the state from before it.
		if own := modifierKeys[key]; action == glfw.Release {
			mods &^= own
		} else {
			mods |= own
		}
		add(Event{Kind: Pressed, Key: keyName(key, code), Down: action != glfw.Release, Repeat: action == glfw.Repeat, Modifiers: modifiers(mods)})
	})
	w.window.SetScrollCallback(func(_ *glfw.Window, x, y float64) { add(Event{Kind: Scrolled, X: x, Y: y}) })
	w.window.SetCharCallback(func(_ *glfw.Window, char rune) { add(Event{Kind: Typed, Text: string(char)}) })
	w.window.SetDropCallback(func(_ *glfw.Window, paths []string) { add(Event{Kind: Dropped, Text: paths[0]}) })
	w.window.SetRefreshCallback(func(*glfw.Window) { add(Event{Kind: Exposed}) })
	w.window.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { add(Event{Kind: Exposed}) })
	w.window.SetCloseCallback(func(*glfw.Window) { add(Event{Kind: Closed}) })
}

var modifierKeys = map[glfw.Key]glfw.ModifierKey{
	glfw.KeyLeftShift: glfw.ModShift, glfw.KeyRightShift: glfw.ModShift, glfw.KeyLeftAlt: glfw.ModAlt, glfw.KeyRightAlt: glfw.ModAlt,
	glfw.KeyLeftControl: glfw.ModControl, glfw.KeyRightControl: glfw.ModControl, glfw.KeyLeftSuper: glfw.ModSuper, glfw.KeyRightSuper: glfw.ModSuper,
}

func modifiers(mods glfw.ModifierKey) Modifiers {
	return Modifiers{Shift: mods&glfw.ModShift != 0, Ctrl: mods&(glfw.ModControl|glfw.ModSuper) != 0, Alt: mods&glfw.ModAlt != 0}
}

var keyNames = map[glfw.Key]string{
	glfw.KeySpace: "Space", glfw.KeyTab: "Tab", glfw.KeyEnter: "Enter", glfw.KeyKPEnter: "Enter", glfw.KeyEscape: "Esc",
	glfw.KeyBackspace: "Backspace", glfw.KeyDelete: "Delete", glfw.KeyHome: "Home", glfw.KeyEnd: "End",
	glfw.KeyLeft: "Left", glfw.KeyRight: "Right", glfw.KeyUp: "Up", glfw.KeyDown: "Down",
	glfw.KeyPageUp: "PageUp", glfw.KeyPageDown: "PageDown", glfw.KeyKPAdd: "=", glfw.KeyKPSubtract: "-",
}

// keyName names a letter by the keyboard's layout, and other keys by their place on a US one.
func keyName(key glfw.Key, code int) string {
	switch {
	case key >= glfw.KeyF1 && key <= glfw.KeyF12:
		return fmt.Sprint("F", int(key-glfw.KeyF1)+1)
	case key <= glfw.KeySpace || key > glfw.KeyGraveAccent:
		return keyNames[key]
	}
	if name := strings.ToUpper(glfw.GetKeyName(key, code)); len(name) == 1 && name >= "A" && name <= "Z" {
		return name
	}
	return string(rune(key))
}

// Events returns what has happened. If nothing has, it first waits for an event,
// for [Window.Wake], or for patience to pass. A negative patience is endless.
func (w *Window) Events(patience time.Duration) []Event {
	switch {
	case patience < 0:
		glfw.WaitEvents()
	case patience > 0:
		glfw.WaitEventsTimeout(patience.Seconds())
	default:
		glfw.PollEvents()
	}
	events := w.events
	w.events = nil
	return events
}

// Wake ends a wait for events. Any goroutine may call it while the window is open.
func (w *Window) Wake() { glfw.PostEmptyEvent() }

// Size returns the size in pixels.
func (w *Window) Size() (width, height int) { return w.window.GetFramebufferSize() }

// Scale returns how many pixels the screen has for each that an ordinary one has.
func (w *Window) Scale() float64 {
	scale, _ := w.window.GetContentScale()
	return max(float64(scale), 1)
}

// Swap shows what has been drawn.
func (w *Window) Swap() { w.window.SwapBuffers() }

// SetTitle sets the title.
func (w *Window) SetTitle(title string) { w.window.SetTitle(title) }

// Clipboard returns the clipboard's text, or "".
func (w *Window) Clipboard() string {
	defer func() { _ = recover() }() // the binding panics if what is there is not text
	return glfw.GetClipboardString()
}

// SetClipboard replaces the clipboard's text.
func (w *Window) SetClipboard(text string) { glfw.SetClipboardString(text) }
