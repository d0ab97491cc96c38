package stage

import (
	"slices"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// Past returns the generations that a view of w has as its history, as cells of three axes with time as y.
// They do not change as w goes on. It returns nil if the view is not a history.
func (s *Stage) Past(w *world.World, v *view.View) space.Source {
	if !IsHistory(w.Topology(), v) {
		return nil
	}
	// The window asks after each scene, which has just recorded the present.
	hasPresent := len(s.past) > 0 && s.past[len(s.past)-1].generation == w.Generation()
	if !hasPresent {
		s.record(w, v.Depth)
	}
	return history{layers: slices.Clone(s.past), depth: v.Depth, upward: w.Topology().Dims() == 2}
}

// Whole returns a scene of all that a view does not hide of some cells of at most three axes, for a mesh to be
// made of. It has no cuts, and its frame is cell for cell, in at most limit bytes.
func Whole(cells space.Source, states int, v view.View, limit int64) (*view.Scene, error) {
	window := space.Window{Box: cells.Bounds(), Axes: [3]int{0, 1, 2}, Shown: 3, Omit: space.Omission{States: v.Hide}}
	options := world.FrameOptions{States: states, MaxMemory: max(1, limit)}
	frame, err := new(world.Framer).FrameCells(cells, window, options)
	if err != nil {
		return nil, err
	}
	v.Layout = view.Natural
	bounds := boundsOf(frame)
	lens := view.Lens{View: v, Topology: space.Infinite(3)}
	return &view.Scene{Lens: lens, Frame: frame, Bounds: bounds, Radius: radiusOf(frame, bounds)}, nil
}
