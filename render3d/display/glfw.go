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

// glfwUsers counts the windows that are open or being opened. It is for the main thread.
var glfwUsers int

// bindingsCallback is what the Go binding would have GLFW call on an error.
var bindingsCallback C.errorCallback

// startGLFW starts the library, which runs until each start has had its stopGLFW.
//
// In between, errors are kept from the Go binding. It would panic on most of them, in whichever call came next on
// any goroutine, and some are everyday events: a missing pixel format, a picture on the clipboard, an unknown key.
// A call that fails then does nothing and returns zero, and [lastError] says why.
func startGLFW() error {
	if glfwUsers == 0 {
		bindingsCallback = C.glfwSetErrorCallback(nil)
	}
	glfwUsers++
	if C.glfwInit() == 0 {
		stopGLFW()
		return ErrNoDisplay
	}
	return nil
}

func stopGLFW() {
	glfwUsers--
	if glfwUsers == 0 {
		glfw.Terminate()
		C.glfwSetErrorCallback(bindingsCallback)
	}
}

// lastError describes the last call that failed on this thread, or is "".
func lastError() string { return C.GoString(C.describeLastError()) }

type hints map[glfw.Hint]int

// openGLFW starts the library, and opens a window whose context is not yet current.
func openGLFW(title string, width, height int, wanted version, extra hints) (
	window *glfw.Window, stop func(), err error,
) {
	if err := startGLFW(); err != nil {
		return nil, nil, err
	}
	glfw.DefaultWindowHints()
	glfw.WindowHint(glfw.ContextVersionMajor, wanted.major)
	glfw.WindowHint(glfw.ContextVersionMinor, wanted.minor)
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
		stopGLFW()
		return nil, nil, fmt.Errorf("could not open a window with OpenGL %d.%d (%s); check the graphics driver",
			wanted.major, wanted.minor, cause)
	}
	stop = func() {
		window.Destroy()
		stopGLFW()
	}
	return window, stop, nil
}
