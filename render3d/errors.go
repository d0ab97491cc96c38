//go:build cgo

package render3d

import (
	"cmp"

	"github.com/voxlife/voxlife/render3d/internal/binding"
)

// Err returns the first failure since it was last called, or nil: a scene that was over [Renderer.MaxMemory],
// or an error of OpenGL's from any drawing in the context. Call it after each frame of a window.
func (r *Renderer) Err() error {
	err := cmp.Or(r.device.refusal, binding.Err())
	r.device.refusal = nil
	return err
}
