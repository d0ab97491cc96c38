//go:build cgo

package display

import (
	"errors"
	"fmt"
	"sync"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// A version is one of OpenGL's.
type version struct{ major, minor int }

var forDrawing, forCompute = version{3, 3}, version{4, 3}

// reserved is the hidden window whose context [Compute] gives where there is no EGL, or why there is none.
var reserved struct {
	once   sync.Once
	window *glfw.Window
	err    error
}

// ReserveCompute lets any thread call [Compute]. Where there is no EGL, a context needs a window, which only the
// main thread may make. So the first call must be on that thread.
func ReserveCompute() {
	reserved.once.Do(func() {
		if loadEGL() {
			return
		}
		hidden := hints{glfw.Visible: glfw.False, glfw.ContextRobustness: glfw.LoseContextOnReset}
		onMainThread(func() { reserved.window, _, reserved.err = openGLFW("", 16, 16, forCompute, hidden) })
	})
}

// Compute opens an OpenGL 4.3 context, which reports it if the graphics card is reset. It follows [ReserveCompute].
// Where there is no EGL, a process has one such context.
func Compute() (*Context, error) {
	if reserved.window != nil {
		reserved.window.MakeContextCurrent()
		return &Context{Lookup: glfw.GetProcAddress, Close: glfw.DetachCurrentContext}, nil
	}
	if reserved.err != nil {
		return nil, fmt.Errorf("there is no EGL, and %w", reserved.err)
	}
	if context := openEGL(forCompute); context != nil {
		return context, nil
	}
	return nil, errors.New("no graphics driver here has OpenGL 4.3, which compute shaders need")
}
