//go:build cgo

package render3d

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

// Err returns the first failure since it was last called, or nil: a scene that was over [Renderer.MaxMemory],
// or an error of OpenGL's from any drawing in the context. Call it after each frame of a window.
func (r *Renderer) Err() error {
	err := cmp.Or(r.device.refusal, driverError())
	r.device.refusal = nil
	return err
}

// driverError clears all of OpenGL's error flags, and describes the first.
func driverError() error {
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
