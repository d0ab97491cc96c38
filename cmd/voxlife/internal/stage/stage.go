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
	framers    map[int]*world.Framer // by pane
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
	lens.IconSet = rules.LooksOf(rule).Icons
	if IsHistory(topology, &v) {
		axes := slices.Insert(slices.Clone(topology.Axes()), 1, space.Axis{Bounded: true, Max: v.Depth - 1})
		for i := range axes {
			axes[i].Boundary = space.Dead
		}
		lens.Topology, _ = space.NewTopology(axes...)
		lens.Trails = false
	} else if around := rules.NeighborhoodOf(rule); around != nil {
		lens.Hex = topology.Dims() == 2 && around.IsHexagonal()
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

func showsHeat(lens view.Lens) bool { return lens.Window(space.NoBox()).Heat }

// StepExactly is [Stage.Step] for a picture that must not depend on how often
// scenes were made: it follows the last generations one by one, if their heat will show.
func (s *Stage) StepExactly(ctx context.Context, w *world.World, lens view.Lens, n int64) error {
	if !showsHeat(lens) || IsHistory(w.Topology(), &lens.View) {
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
// pane tells apart the pictures that are kept up to date at once: each shares chunks with its own last frame.
func (s *Stage) Scene(w *world.World, lens view.Lens, pane int) (*view.Scene, error) {
	return s.sceneOf(s.subjectOf(w, lens), lens, pane)
}

// Bounds returns those of the scene that [Stage.Scene] would make. It builds a frame only if states are hidden.
func (s *Stage) Bounds(w *world.World, lens view.Lens) space.Box {
	return s.survey(s.subjectOf(w, lens), lens, nil).bounds
}

// A subject is the cells that a scene shows: a world, its history, or cells that are in no world.
type subject struct {
	cells      space.Source
	bounds     space.Box
	states     int
	generation int64
	// axisNames is as in [view.Scene].
	axisNames string
	// room is the bytes that its frames and their mesh may take.
	room int64
}

func (s *Stage) subjectOf(w *world.World, lens view.Lens) subject {
	shown := subject{cells: w, states: w.Rule().States(), generation: w.Generation(), room: roomBeside(w)}
	if hasTimeAxis := lens.Topology.Dims() > w.Topology().Dims(); hasTimeAxis {
		s.record(w, lens.Depth)
		shown.cells = history{layers: s.past, depth: lens.Depth, upward: w.Topology().Dims() == 2}
		shown.axisNames = "xty"
		shown.room -= s.pastBytes()
	}
	shown.bounds = shown.cells.Bounds()
	return shown
}

func (s *Stage) sceneOf(shown subject, lens view.Lens, pane int) (*view.Scene, error) {
	lens.Settle(shown.bounds)
	frame, err := shown.frame(s.framer(pane), s.fitDetail(shown, lens))
	if err != nil {
		return nil, err
	}
	s.meshMemory = max(shown.room-(frameCopies-1)*FrameBytes(frame), allowance/frameCopies)
	found := s.survey(shown, lens, frame)
	return &view.Scene{
		Lens: lens, Frame: frame, Bounds: found.bounds, Radius: found.radius, AxisNames: shown.axisNames,
	}, nil
}

func (s *Stage) framer(pane int) *world.Framer {
	if s.framers == nil {
		s.framers = map[int]*world.Framer{}
	}
	if s.framers[pane] == nil {
		s.framers[pane] = new(world.Framer)
	}
	return s.framers[pane]
}

func (shown subject) frame(framer *world.Framer, window space.Window) (*space.Frame, error) {
	if w, isWorld := shown.cells.(*world.World); isWorld { // it knows which of its cells have changed
		return framer.Frame(w, window), nil
	}
	options := world.FrameOptions{States: shown.states, Generation: shown.generation}
	return framer.FrameCells(shown.cells, window, options)
}
