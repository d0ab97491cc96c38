// Package panels is the Dear ImGui layer over a workbench, and the only importer of that library.
// A panel reads a copy of the state and sends commands. It has no other way to reach the workbench.
//
// Where the library has no archive (anywhere but macOS, and Linux and Windows on amd64), and under the tag nopanels,
// there are no panels: the window works by keys, and says in a caption what they would.
package panels

import (
	"image"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
)

// A Bench is all that the panels see of the workbench.
type Bench interface {
	State() workbench.State
	// Dialog is that of the state, and much quicker to get.
	Dialog() workbench.Dialog
	Send(workbench.Command)
}

// A Host is what the panels need of the window.
type Host struct {
	workbench.Clipboard
	// Scale returns the density of the screen that the window is on.
	Scale func() float64
	// Texture uploads a picture, and returns its OpenGL name.
	Texture func(*image.RGBA) uint32
	// Wake asks, from any goroutine, for another frame.
	Wake func()
}
