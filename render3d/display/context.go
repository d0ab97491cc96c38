//go:build cgo

package display

import (
	"errors"
	"fmt"
	"io"
	"log"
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
	if context := openEGL(); context != nil {
		return context, nil
	}
	_, context, err := openGLFW("", 16, 16, false)
	if err != nil {
		return nil, fmt.Errorf("drawing needs EGL (on Debian: apt install libegl1 libgl1-mesa-dri) or a display: %w", err)
	}
	return context, nil
}

func openGLFW(title string, width, height int, visible bool) (window *glfw.Window, context *Context, err error) {
	if !initGLFW() {
		return nil, nil, ErrNoDisplay
	}
	visibility := glfw.False
	if visible {
		visibility = glfw.True
	}
	for hint, value := range map[glfw.Hint]int{
		glfw.ContextVersionMajor: 3, glfw.ContextVersionMinor: 3, glfw.OpenGLProfile: glfw.OpenGLCoreProfile,
		glfw.OpenGLForwardCompatible: glfw.True, glfw.ScaleToMonitor: glfw.True, glfw.DepthBits: 0, glfw.StencilBits: 0,
		glfw.Visible: visibility,
	} {
		glfw.WindowHint(hint, value)
	}
	if window, err = glfw.CreateWindow(width, height, title, nil, nil); err != nil || window == nil {
		glfw.Terminate()
		return nil, nil, errors.Join(errors.New("could not open a window with OpenGL 3.3"), err)
	}
	window.MakeContextCurrent()
	return window, &Context{glfw.GetProcAddress, glfw.Terminate}, nil
}

// initGLFW reports whether there is a display. With none, Init only logs the fact, and the next call panics.
func initGLFW() (ok bool) {
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	defer func() { ok = recover() == nil && ok }()
	if glfw.Init() != nil {
		return false
	}
	glfw.DefaultWindowHints()
	return true
}
