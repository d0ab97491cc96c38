//go:build cgo

package cli

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/viewer"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d"
	"github.com/voxlife/voxlife/render3d/card"
	"github.com/voxlife/voxlife/render3d/display"
	"github.com/voxlife/voxlife/render3d/view"
)

// A context belongs to one thread, and macOS wants that to be the first.
func init() { runtime.LockOSThread() }

// device is the one graphics card that all worlds share. It is opened only if one needs it.
var device = card.New()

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
	draw = func(part *image.RGBA, scene *view.Scene, meshMemory int64, watch func(float64) error) error {
		renderer.Watch = watch
		renderer.MaxMemory = meshMemory
		return renderer.DrawInto(part, scene)
	}
	return draw, context.Close, nil
}

func openWindow(config *configs.Config, flags *worldFlags, w window) error {
	options := viewer.Options{Source: w.source, Width: w.width, Height: w.height, Paused: w.paused}
	options.World, options.Overrides = flags.options, flags.overrides
	options.Catalogs = flags.catalogs
	if dir, err := os.UserConfigDir(); err == nil {
		options.StateDir = filepath.Join(dir, "voxlife")
	}
	last, err := viewer.Run(interruptible(), config, options)
	if errors.Is(err, display.ErrNoDisplay) {
		return failed(fmt.Errorf("%w; `voxlife render -o picture.png` draws without one", err))
	}
	if err == nil && flags.json {
		return printJSON(summarize(last.Config, last.World, last.Stepping))
	}
	return failed(err)
}
