//go:build cgo

package display

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// ErrNoDisplay says that there is no screen to open a window on.
var ErrNoDisplay = errors.New("there is no display to open a window on")

// A Context is current on the thread that opened it.
type Context struct {
	// Lookup finds an OpenGL function.
	Lookup func(name string) unsafe.Pointer
	Close  func()
}

// Headless opens a context for drawing to framebuffers: through EGL, or failing that a hidden window.
func Headless() (*Context, error) {
	if context := openEGL(forDrawing); context != nil {
		return context, nil
	}
	context, err := openHidden()
	if err != nil {
		const advice = "drawing needs EGL (on Debian: apt install libegl1 libgl1-mesa-dri) or a display"
		return nil, fmt.Errorf("%s: %w", advice, err)
	}
	return context, nil
}

// openHidden opens the context of a window that is never shown.
func openHidden() (*Context, error) {
	var window *glfw.Window
	var stop func()
	var err error
	onMainThread(func() { window, stop, err = openGLFW("", 16, 16, forDrawing, hints{glfw.Visible: glfw.False}) })
	if err != nil {
		return nil, err
	}
	window.MakeContextCurrent()
	closeContext := func() {
		glfw.DetachCurrentContext()
		onMainThread(stop)
	}
	return &Context{Lookup: glfw.GetProcAddress, Close: closeContext}, nil
}
