//go:build cgo

package cli

import (
	"runtime"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d"
	"github.com/voxlife/voxlife/render3d/display"
)

// A context belongs to one thread, and macOS wants that to be the first.
func init() { runtime.LockOSThread() }

func openDrawing() (draw drawing, closeContext func(), err error) {
	context, err := display.Headless()
	if err != nil {
		return nil, nil, err
	}
	renderer, err := render3d.New(context.Lookup)
	if err != nil {
		context.Close()
		return nil, nil, err
	}
	return renderer.Image, context.Close, nil
}

func openWindow(*configs.Config, *worldFlags, int, int, bool) error { return nil }
