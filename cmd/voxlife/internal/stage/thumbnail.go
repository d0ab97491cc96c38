package stage

import (
	"context"
	"image"

	"golang.org/x/image/draw"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/mesh"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// oversampling is how many times as large a thumbnail is sketched, to smooth it.
const oversampling = 2

// Thumbnail returns a small square picture of a config's cells after n generations.
// It needs no OpenGL, and makes a world only if there is something to step or to stack.
func Thumbnail(ctx context.Context, config *configs.Config, n int64, side int) (*image.RGBA, error) {
	lens := Lens(config.Topology, config.Rule, config.View, oversampling*side, oversampling*side)
	// No earlier frames are made, so there is no heat to show.
	lens.Trails = false
	if showsHeat(lens) {
		lens.Color = view.AutoColor
	}
	if lens.Continuous {
		lens.Style = view.Smooth // a sketch shows only the outside, whose states tell nothing
	}
	var s Stage
	if n == 0 && !IsHistory(config.Topology, &lens.View) {
		return s.sketch(subjectOfConfig(config), lens, side)
	}
	w, err := config.NewWorld(world.Options{Threads: 1})
	if err != nil {
		return nil, err
	}
	defer w.Close()
	if err := s.Step(ctx, w, &lens.View, n); err != nil {
		return nil, err
	}
	return s.sketch(s.subjectOf(w, lens), lens, side)
}

func subjectOfConfig(config *configs.Config) subject {
	cells := config.Cells
	if cells == nil {
		cells = space.NewCells(config.Topology.Dims())
	}
	return subject{cells: cells, bounds: cells.Bounds(), states: config.Rule.States(), room: world.DefaultMaxMemory()}
}

// sketch draws a subject so that it fills a square.
func (s *Stage) sketch(shown subject, lens view.Lens, side int) (*image.RGBA, error) {
	if !shown.bounds.Empty() {
		dims := lens.Topology.Dims()
		margin := int64(max(3-dims, 0)) // a volume has one already, since it is fitted from every side
		lens.Fit(shown.bounds.Grow(dims, margin))
	}
	scene, err := s.sceneOf(shown, lens, 0)
	if err != nil {
		return nil, err
	}
	large := mesh.Sketch(scene)
	small := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.ApproxBiLinear.Scale(small, small.Rect, large, large.Rect, draw.Src, nil)
	return small, nil
}
