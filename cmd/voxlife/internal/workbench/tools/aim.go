package tools

import (
	"github.com/voxlife/voxlife/cmd/voxlife/internal/stage"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/viewport"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// An aim is the pointer as one viewport sees it.
type aim struct {
	viewport *viewport.Viewport
	lens     view.Lens
	// x and y are in pixels from the viewport's corner.
	x, y   float64
	inside bool
}

// A reach says which cell of a volume the pointer stands for.
type reach struct {
	// builds takes the empty place on a voxel's face, and not the voxel.
	builds bool
	// throughCuts takes voxels even where the volume is cut, and the slice plane would otherwise be used.
	throughCuts bool
}

// A target is the cell that a click would act on.
type target struct {
	cell space.Point
	// onFace says that it was found from a voxel's face, and not on the slice plane.
	onFace bool
}

func (a aim) document() *document.Document { return a.viewport.Document() }

func (a aim) dims() int { return a.document().State().Topology.Dims() }

// isEditable is false of a 2D run that is shown as a sculpture. In 1D, any row of the history stands for the present.
func (a aim) isEditable() bool {
	state := a.document().State()
	return a.dims() == 1 || !stage.IsHistory(state.Topology, &state.View)
}

// onPlane returns the cell of the slice plane under the pointer, and whether the world has it.
func (a aim) onPlane() (space.Point, bool) {
	cell, ok := a.lens.OnPlane(a.x, a.y)
	if a.dims() == 1 {
		cell[1] = 0
		return cell, a.document().State().Topology.Box().Contains(cell)
	}
	return cell, ok
}

// onPlaneThrough is [aim.onPlane] for the parallel plane through a cell, which goes on past the world's edges.
func (a aim) onPlaneThrough(anchor space.Point) (space.Point, bool) {
	lens := a.lens
	lens.Topology = space.Infinite(lens.Topology.Dims())
	for axis, at := range anchor {
		lens.Slices[axis].At = at
	}
	cell, ok := lens.OnPlane(a.x, a.y)
	clear(cell[a.dims():])
	return cell, ok
}

// target returns a voxel or the place on its face in a volume that is not cut, and otherwise a cell of the slice plane.
func (a aim) target(r reach) (target, bool) {
	frame, fits := a.viewport.Frame()
	if !a.inside || a.lens.Span == 0 || frame == nil {
		return target{}, false
	}
	if fits && !a.lens.IsFlat() && (r.throughCuts || !isCut(&a.lens)) {
		voxel, inFront, hit := a.lens.Pick(frame, a.x, a.y)
		switch {
		case hit && r.builds:
			return target{cell: inFront, onFace: true}, a.lens.Topology.Box().Contains(inFront)
		case hit:
			return target{cell: voxel, onFace: true}, true
		}
	}
	cell, ok := a.onPlane()
	return target{cell: cell}, ok
}

// isCut reports whether a volume is cut open at its slice plane.
func isCut(lens *view.Lens) bool { return lens.Slices[lens.PlaneAxis()].Cut }
