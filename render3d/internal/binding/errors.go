//go:build cgo

package binding

import (
	"cmp"
	"fmt"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// contextLost is GL_CONTEXT_LOST, which drivers report though OpenGL 3.3 has no name for it.
const contextLost = 0x507

// maxErrorFlags bounds the reading of errors, since a lost context may report one for ever.
const maxErrorFlags = 16

var errorMeanings = map[uint32]string{
	gl.INVALID_ENUM:                  "it lacks a feature of OpenGL 3.3",
	gl.INVALID_VALUE:                 "a size is past its limits",
	gl.INVALID_OPERATION:             "it refused an operation",
	gl.OUT_OF_MEMORY:                 "it is out of memory",
	gl.INVALID_FRAMEBUFFER_OPERATION: "it could not make a picture of this size",
	contextLost:                      "the graphics card was reset",
}

// Err clears all of the current context's error flags, and describes the first.
func Err() error {
	code := gl.GetError()
	if code == gl.NO_ERROR {
		return nil
	}
	for range maxErrorFlags {
		if gl.GetError() == gl.NO_ERROR {
			break
		}
	}
	meaning := cmp.Or(errorMeanings[code], "it gave no reason")
	return fmt.Errorf("the graphics driver failed with error %#x: %s", code, meaning)
}
