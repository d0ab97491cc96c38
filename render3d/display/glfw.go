//go:build cgo

package display

// // These are in GLFW, which its Go binding links in.
// typedef void (*errorCallback)(int, const char *);
// errorCallback glfwSetErrorCallback(errorCallback);
// int glfwGetError(const char **);
// int glfwInit(void);
//
// static const char *describeLastError(void) {
// 	const char *description;
// 	glfwGetError(&description);
// 	return description;
// }
import "C"

import (
	"cmp"
	"fmt"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// startGLFW starts the library, and returns the function that stops it.
//
// In between, errors are kept from the Go binding. It would panic on most of them, in whichever call came next on
// any goroutine, and some are everyday events: a missing pixel format, a picture on the clipboard, an unknown key.
// A call that fails then does nothing and returns zero, and [lastError] says why.
func startGLFW() (stop func(), err error) {
	bindings := C.glfwSetErrorCallback(nil)
	stop = func() {
		glfw.Terminate()
		C.glfwSetErrorCallback(bindings)
	}
	if C.glfwInit() == 0 {
		stop()
		return nil, ErrNoDisplay
	}
	return stop, nil
}

// lastError describes the last call that failed on this thread, or is "".
func lastError() string { return C.GoString(C.describeLastError()) }

type hints map[glfw.Hint]int

// openGLFW starts the library, and opens a window whose context is not yet current.
func openGLFW(title string, width, height int, extra hints) (window *glfw.Window, stop func(), err error) {
	stop, err = startGLFW()
	if err != nil {
		return nil, nil, err
	}
	glfw.DefaultWindowHints()
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
	for hint, value := range extra {
		glfw.WindowHint(hint, value)
	}
	window, _ = glfw.CreateWindow(width, height, title, nil, nil) // the binding hears of no error
	if window == nil {
		cause := cmp.Or(lastError(), "no reason was given")
		stop()
		return nil, nil, fmt.Errorf("could not open a window with OpenGL 3.3 (%s); check the graphics driver", cause)
	}
	return window, stop, nil
}
