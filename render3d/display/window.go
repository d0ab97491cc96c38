//go:build cgo

package display

import (
	"image"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// A Window is a window and its context.
type Window struct {
	*Context
	window   *glfw.Window
	keyboard keyboard
	events   []Event
}

// Open opens a window. Its size is multiplied by the screen's scale, and then cut down to what the screen has room for.
func Open(title string, width, height int) (*Window, error) {
	window, stop, err := openGLFW(title, width, height, forDrawing, hints{glfw.ScaleToMonitor: glfw.True})
	if err != nil {
		return nil, err
	}
	window.MakeContextCurrent()
	glfw.SwapInterval(1)
	w := &Window{
		Context:  &Context{Lookup: glfw.GetProcAddress, Close: stop},
		window:   window,
		keyboard: keyboard{label: func(key glfw.Key) string { return glfw.GetKeyName(key, 0) }},
	}
	w.fitToScreen()
	w.listen()
	return w, nil
}

// fitToScreen shrinks and moves the window, if it or its frame would be partly out of sight.
func (w *Window) fitToScreen() {
	if w.window.GetAttrib(glfw.Maximized) == glfw.True {
		return
	}
	var screens []image.Rectangle
	for _, monitor := range glfw.GetMonitors() {
		x, y, width, height := monitor.GetWorkarea()
		screens = append(screens, image.Rect(x, y, x+width, y+height))
	}
	x, y := w.window.GetPos()
	width, height := w.window.GetSize()
	left, top, right, bottom := w.window.GetFrameSize()
	framed := image.Rect(x-left, y-top, x+width+right, y+height+bottom)
	if fitted := fit(framed, screens); fitted != framed {
		w.window.SetSize(fitted.Dx()-left-right, fitted.Dy()-top-bottom)
		w.window.SetPos(fitted.Min.X+left, fitted.Min.Y+top)
	}
}

func (w *Window) listen() {
	add := func(e Event) { w.events = append(w.events, e) }
	w.window.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) {
		points, _ := w.window.GetSize()
		pixels, _ := w.Size()
		scale := float64(pixels) / float64(max(points, 1))
		add(Event{Kind: Moved, X: x * scale, Y: y * scale})
	})
	w.window.SetMouseButtonCallback(func(_ *glfw.Window, b glfw.MouseButton, act glfw.Action, mods glfw.ModifierKey) {
		add(Event{Kind: Clicked, Button: int(b), Down: act == glfw.Press, Modifiers: modifiers(mods)})
	})
	w.window.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
		add(w.keyboard.event(key, action, mods))
	})
	w.window.SetScrollCallback(func(_ *glfw.Window, x, y float64) { add(Event{Kind: Scrolled, X: x, Y: y}) })
	w.window.SetCharCallback(func(_ *glfw.Window, char rune) { add(Event{Kind: Typed, Text: string(char)}) })
	w.window.SetDropCallback(func(_ *glfw.Window, paths []string) {
		if len(paths) > 0 { // what is dropped need not be a file
			add(Event{Kind: Dropped, Text: paths[0]})
		}
	})
	w.window.SetRefreshCallback(func(*glfw.Window) { add(Event{Kind: Exposed}) })
	w.window.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { add(Event{Kind: Exposed}) })
	w.window.SetContentScaleCallback(func(*glfw.Window, float32, float32) { add(Event{Kind: Exposed}) })
	w.window.SetCloseCallback(func(*glfw.Window) { add(Event{Kind: Closed}) })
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
// It changes when the window moves to another screen.
func (w *Window) Scale() float64 {
	scale, _ := w.window.GetContentScale()
	return max(float64(scale), 1)
}

// Swap shows what has been drawn.
func (w *Window) Swap() { w.window.SwapBuffers() }

// SetTitle sets the title.
func (w *Window) SetTitle(title string) { w.window.SetTitle(title) }

// Clipboard returns the clipboard's text, or "".
func (w *Window) Clipboard() string { return glfw.GetClipboardString() }

// SetClipboard replaces the clipboard's text.
func (w *Window) SetClipboard(text string) { glfw.SetClipboardString(text) }
