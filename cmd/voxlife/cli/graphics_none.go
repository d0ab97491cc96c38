//go:build !cgo

package cli

import (
	"errors"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world/compute"
)

var errNoGraphics = errors.New("this voxlife was built without cgo, so it cannot draw; `make build` makes one that can")

var device compute.Device

func openDrawing() (drawing, func(), error) { return nil, nil, errNoGraphics }

func openWindow(*configs.Config, *worldFlags, window) error { return failed(errNoGraphics) }
