//go:build cgo

package viewer

import (
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/render3d/display"
)

func (v *viewer) handle(e display.Event) {
	b := v.b
	if v.panels.Feed(e) {
		return
	}
	switch e.Kind {
	case display.Moved:
		v.x, v.y = e.X, e.Y
		b.PointerMoved(e.X, e.Y, !v.panels.Blocking())
	case display.Clicked:
		b.PointerMoved(v.x, v.y, !v.panels.Blocking())
		if e.Down {
			b.Press(grip(e))
		} else {
			b.Release()
		}
	case display.Scrolled:
		b.PointerMoved(v.x, v.y, !v.panels.Blocking())
		if b.PointerInWorld() {
			b.Scroll(e.Y)
		}
	case display.Pressed, display.Typed:
		if key, repeat := v.shortcuts.match(e); key != "" {
			b.Key(key, repeat)
		}
	case display.Dropped:
		b.Open(e.Text)
	case display.Closed:
		b.RequestQuit()
	}
}

// grip gives a trackpad, which has one button, the camera through modifiers.
func grip(e display.Event) workbench.Grip {
	switch {
	case e.Button == 1 || e.Shift:
		return workbench.Pan
	case e.Button > 1 || e.Alt:
		return workbench.Orbit
	}
	return workbench.UseTool
}
