//go:build cgo

package viewer

import (
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
	"github.com/voxlife/voxlife/render3d/display"
)

func (v *viewer) handle(e display.Event) {
	if v.panels.Feed(e) {
		return
	}
	switch e.Kind {
	case display.Moved:
		v.x = e.X
		v.y = e.Y
		v.point()
	case display.Clicked:
		v.point()
		if e.Down {
			v.bench.Press(grip(e))
		} else {
			v.bench.Release()
		}
	case display.Scrolled:
		v.point()
		v.bench.Scroll(e.Y)
	case display.Pressed, display.Typed:
		if key, repeat := v.shortcuts.match(e); key != "" {
			v.bench.Key(key, repeat)
		}
	case display.Dropped:
		v.bench.Send(workbench.Open(e.Text))
	case display.Closed:
		v.bench.Send(workbench.Quit())
	}
}

// point tells the workbench of the pointer. Even if that has not moved, a menu may have opened or closed over it.
func (v *viewer) point() { v.bench.PointerMoved(v.x, v.y, !v.panels.Blocking()) }

const (
	leftButton = iota
	rightButton
)

// grip gives a trackpad, which has one button, the camera through modifiers.
func grip(e display.Event) tools.Grip {
	switch {
	case e.Button == rightButton || e.Shift:
		return tools.Pan
	case e.Button != leftButton || e.Alt:
		return tools.Orbit
	}
	return tools.UseTool
}
