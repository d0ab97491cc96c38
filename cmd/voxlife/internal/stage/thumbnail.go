package stage

import (
	"context"
	"image"

	"golang.org/x/image/draw"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/mesh"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
)

// Thumbnail returns a small square picture of a config's cells after n generations. It needs no OpenGL.
func Thumbnail(ctx context.Context, config *configs.Config, n int64, side int) (*image.RGBA, error) {
	w, err := config.NewWorld(world.Options{Threads: 1})
	if err != nil {
		return nil, err
	}
	var s Stage
	lens := Lens(config.Topology, config.Rule, config.View, 2*side, 2*side)
	if lens.Trails = false; lens.Color == view.ByAge {
		lens.Color = view.AutoColor
	}
	if err := s.Step(ctx, w, &lens.View, n); err != nil {
		return nil, err
	}
	scene, err := s.Scene(w, lens, 0)
	if err == nil && !scene.Bounds.Empty() {
		lens.Fit(scene.Bounds.Grow(lens.Topology.Dims(), int64(3-min(lens.Topology.Dims(), 3))))
		scene, err = s.Scene(w, lens, 0)
	}
	if err != nil {
		return nil, err
	}
	large, small := mesh.Sketch(scene), image.NewRGBA(image.Rect(0, 0, side, side))
	draw.ApproxBiLinear.Scale(small, small.Rect, large, large.Rect, draw.Src, nil)
	return small, nil
}
