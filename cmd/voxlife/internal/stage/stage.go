// Package stage joins a world to a view, and makes the scenes that are drawn of
// it. It keeps what a picture needs of the past: a history's generations, and the heat of cells.
package stage

import (
	"context"
	"iter"
	"slices"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// maxHistoryBytes bounds the generations kept for a history.
const maxHistoryBytes = 256 << 20

// A Stage makes scenes of one world. The zero Stage is ready for use.
type Stage struct {
	framers [2]world.Framer // the main picture's, and the slice's beside it
	past    []layer
}

type layer struct {
	generation int64
	cells      space.Source
	bytes      int64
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
		if lens.Span == 0 && lens.IsFlat() { // the camera is not settled yet, so take in all that it may come to show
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

// record makes w's present the newest layer, dropping those that do not lead up to it.
func (s *Stage) record(w *world.World, depth int64) {
	s.past = slices.DeleteFunc(s.past, func(l layer) bool { return l.generation >= w.Generation() || l.generation <= w.Generation()-depth })
	if tree, ok := w.Compact().(*space.Tree); ok && tree.ExpandedBytes() > maxHistoryBytes {
		return
	}
	cells, bytes, _ := w.Snapshot(context.Background())
	s.past = append(s.past, layer{w.Generation(), cells, bytes})
	for i := len(s.past) - 2; i >= 0; i-- {
		if bytes += s.past[i].bytes; bytes > maxHistoryBytes {
			s.past = slices.Delete(s.past, 0, i+1)
			break
		}
	}
}

// Scene returns what a lens from [Lens] shows of w, settling its camera if that is open. pane is 0, or 1 for a second picture.
func (s *Stage) Scene(w *world.World, lens view.Lens, pane int) (*view.Scene, error) {
	scene := &view.Scene{Lens: lens}
	if lens.Topology.Dims() > w.Topology().Dims() {
		s.record(w, lens.Depth)
		around, _ := rules.NewNeighborhood(rules.Moore, lens.Topology.Dims(), 1, false)
		inert, _ := rules.NewCount(around, rules.Counts{}, rules.Counts{}, w.Rule().States())
		options := w.Setup().Options
		options.Engine = ""
		var err error
		if w, err = world.New(world.Setup{
			Topology: lens.Topology, Rule: inert, Generation: w.Generation(), Options: options,
			Cells: history{s.past, lens.Depth, w.Topology().Dims() == 2},
		}); err != nil {
			return nil, err
		}
		scene.AxisNames = "xty"
	}
	scene.Bounds = w.Bounds()
	scene.Settle(scene.Bounds)
	scene.Frame = s.framers[pane].Frame(w, scene.Window(scene.Bounds))
	return scene, nil
}

// A history is the kept generations as the layers of one pattern.
type history struct {
	layers []layer
	depth  int64
	upward bool
}

func (h history) lift(box space.Box, l layer) space.Box {
	if box.Empty() {
		return box
	}
	y := l.generation - h.layers[0].generation
	if h.upward {
		y = h.depth - 1 - y
	}
	return space.Box{Min: space.Point{box.Min[0], y, box.Min[1]}, Max: space.Point{box.Max[0], y, box.Max[1]}}
}

func (h history) Bounds() space.Box {
	bounds := space.NoBox()
	for _, l := range h.layers {
		bounds = bounds.Union(h.lift(l.cells.Bounds(), l))
	}
	return bounds
}

func (h history) Chunks() iter.Seq[*space.Grid] {
	return func(yield func(*space.Grid) bool) {
		for _, l := range h.layers {
			for chunk := range l.cells.Chunks() {
				lifted := space.NewGrid(h.lift(chunk.Box(), l))
				for digit := range chunk.Planes() { // an axis of one cell does not change the order of the words
					copy(lifted.Plane(digit).Words, chunk.Plane(digit).Words)
				}
				if !yield(lifted) {
					return
				}
			}
		}
	}
}
