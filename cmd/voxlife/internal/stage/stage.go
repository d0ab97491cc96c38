// Package stage joins a world to a view, and makes the scenes that are drawn of
// it. It keeps what a picture needs of the past: a history's generations, and the heat of cells.
package stage

import (
	"context"
	"slices"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A Stage makes scenes of one world. The zero Stage is ready for use.
type Stage struct {
	framers    [2]world.Framer // the main picture's, and the slice's beside it
	past       []layer
	meshMemory int64
	notes      []string
}

// IsHistory reports whether a view of a world has time as an axis.
func IsHistory(topology space.Topology, v *view.View) bool {
	return topology.Dims() == 1 || topology.Dims() == 2 && v.Layout == view.SpaceTime
}

// Lens returns the lens for a view of a world. In a history, time is y: down the page in 1D, and upward in 2D.
func Lens(topology space.Topology, rule rules.Rule, v view.View, width, height int) view.Lens {
	lens := view.Lens{View: v, Topology: topology, Width: width, Height: height}
	if IsHistory(topology, &v) {
		axes := slices.Insert(slices.Clone(topology.Axes()), 1, space.Axis{Bounded: true, Max: v.Depth - 1})
		for i := range axes {
			axes[i].Boundary = space.Dead
		}
		lens.Topology, _ = space.NewTopology(axes...)
		lens.Trails = false
	} else if cellwise, ok := rule.(rules.Cellwise); ok {
		lens.Hex = topology.Dims() == 2 && cellwise.Neighborhood().Shape() == rules.Hex
	}
	return lens
}

// Step advances w by n generations, keeping as many of the last as the view needs.
func (s *Stage) Step(ctx context.Context, w *world.World, v *view.View, n int64) error {
	if !IsHistory(w.Topology(), v) {
		return w.Step(ctx, n)
	}
	if err := w.Step(ctx, max(0, n-v.Depth)); err != nil {
		return err
	}
	for range min(n, v.Depth) {
		s.record(w, v.Depth)
		if err := w.Step(ctx, 1); err != nil {
			return err
		}
	}
	return nil
}

// StepExactly is [Stage.Step] for a picture that must not depend on how often
// scenes were made: it follows the last generations one by one, if their heat will show.
func (s *Stage) StepExactly(ctx context.Context, w *world.World, lens view.Lens, n int64) error {
	if !lens.Window(space.NoBox()).Heat || IsHistory(w.Topology(), &lens.View) {
		return s.Step(ctx, w, &lens.View, n)
	}
	if err := w.Step(ctx, max(0, n-space.MaxHeat-1)); err != nil {
		return err
	}
	for range min(n, space.MaxHeat+1) {
		following := lens
		if lens.Span == 0 && lens.IsFlat() {
			// The camera is not settled yet, so take in all that it may come to show.
			following.Fit(lens.Subject(w.Bounds()).Grow(w.Topology().Dims(), space.MaxHeat))
		}
		if _, err := s.Scene(w, following, 0); err != nil {
			return err
		}
		if err := w.Step(ctx, 1); err != nil {
			return err
		}
	}
	return nil
}

// Scene returns what a lens from [Lens] shows of w, settling its camera if that is open.
// pane is 0, or 1 for a second picture.
func (s *Stage) Scene(w *world.World, lens view.Lens, pane int) (*view.Scene, error) {
	scene, room := &view.Scene{Lens: lens}, roomBeside(w)
	if lens.Topology.Dims() > w.Topology().Dims() {
		s.record(w, lens.Depth)
		room -= s.pastBytes()
		// The framer holds on to the last such world while the next is made, so there is room for two.
		stacked, err := s.historyWorld(w, lens.Topology, lens.Depth, room/2)
		if err != nil {
			return nil, err
		}
		w = stacked
		room -= 2 * w.Memory()
		scene.AxisNames = "xty"
	}
	scene.Bounds = w.Bounds()
	scene.Settle(scene.Bounds)
	window := s.fitDetail(w, scene.Window(scene.Bounds), scene.Bounds, room)
	scene.Frame = s.framers[pane].Frame(w, window)
	s.meshMemory = max(room-(frameCopies-1)*frameBytes(scene.Frame), allowance/frameCopies)
	return scene, nil
}
