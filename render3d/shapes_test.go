//go:build cgo

package render3d

import (
	"bytes"
	"image"
	"math"
	"testing"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

const red, green, blue view.Color = 0xff0000, 0x00ff00, 0x0000ff

// worldOfStates returns a world of 32 cells a side, in which the i-th box is in state i+1.
func worldOfStates(boxes ...space.Box) *world.World {
	w := worldOf("4/4/5/M", "32x32x32")
	for i, box := range boxes {
		grid := space.NewGrid(box)
		for cell := range box.Points() {
			grid.Set(cell, uint8(i+1))
		}
		must(0, w.Write(grid))
	}
	return w
}

func cubeAt(x, y, z, side int64) space.Box {
	return space.BoxOfSize(space.Point{x, y, z}, side, side, side)
}

// headOn looks along z with no perspective, and leaves the background out.
func headOn(s *view.Scene) {
	s.Yaw = 0
	s.Pitch = 0
	s.Orthographic = true
	s.Transparent = true
	s.Colors = []view.Color{red, green, blue}
}

// covered returns how many cells' worth of a head-on picture is hidden.
func covered(picture *image.RGBA, scene *view.Scene) float64 {
	sum := 0.0
	for i := 3; i < len(picture.Pix); i += 4 {
		sum += float64(picture.Pix[i]) / 255
	}
	return sum / scene.PixelsPerCell() / scene.PixelsPerCell()
}

func TestShapesDrawPlainCubesAsRaysDo(t *testing.T) {
	r := openRenderer(t)
	w := cloudsAt("70x40x40", 6)
	for _, coloring := range []view.Coloring{view.ByHeight, view.ByNeighbors} {
		scene := sceneOf(w, func(s *view.Scene) {
			s.Color = coloring
			s.Renderer = view.Rays
		})
		want := must(r.Image(scene))
		scene.Before = scene.Frame
		scene.Phase = 0.5
		got := must(r.Image(scene))
		if _, byShapes := r.last.technique.(*shapes); !byShapes || differing(got, want) > 0.004 {
			t.Errorf("by %s, %T drew %v of the pixels differently", coloring, r.last.technique, differing(got, want))
		}
	}
}

func TestEachStyleHasItsOutline(t *testing.T) {
	r := openRenderer(t)
	for _, c := range []struct {
		style       view.Style
		gap         float64
		side        int64
		least, most float64
	}{
		{view.Cubes, 0.5, 2, 0.95, 1.05},
		{view.Balls, 0, 2, 0.97 * math.Pi, 1.03 * math.Pi},
		{view.Balls, 0.5, 2, 0.95 * math.Pi / 4, 1.05 * math.Pi / 4},
		{view.Smooth, 0, 1, 0.2, 1},
		{view.Smooth, 0, 4, 13, 15.5},
		{view.Cloud, 0, 4, 11, 17},
	} {
		scene := sceneOf(worldOfStates(cubeAt(-1, -1, -1, c.side)), func(s *view.Scene) {
			headOn(s)
			s.Style = c.style
			s.Gap = c.gap
			s.Span = 4
			s.Photo.Bloom = 0
		})
		if got := covered(must(r.Image(scene)), scene); got < c.least || got > c.most {
			t.Errorf("%+v covers %v cells", c, got)
		}
	}
}

func TestHiddenStatesShowWhatIsBehindInItsExactColor(t *testing.T) {
	withEachRenderer(t, func(t *testing.T, r *Renderer, which view.Renderer) {
		scene := sceneOf(worldOfStates(cubeAt(0, 0, -8, 4), cubeAt(0, 0, 4, 4)), func(s *view.Scene) {
			headOn(s)
			s.Renderer = which
			s.Hide.Set(1, true)
		})
		if got := at(must(r.Image(scene)), scene, 2.5, 2.5, 0); got.R != 0 || got.G < 100 || got.B != 0 {
			t.Errorf("the green block behind the hidden one is %v", got)
		}
	})
}

func TestTranslucentCellsAreInOrderFromEitherSide(t *testing.T) {
	r := openRenderer(t)
	for _, style := range []view.Style{view.Cubes, view.Smooth} {
		for yaw, redIsNearer := range map[float64]bool{0: true, 180: false} {
			scene := sceneOf(worldOfStates(cubeAt(0, 0, -8, 6), cubeAt(0, 0, 4, 6)), func(s *view.Scene) {
				headOn(s)
				s.Style = style
				s.Yaw = yaw
				s.Opacity = []float64{0.5}
				s.Light.Sunlight = 0
			})
			// Each block is one body, so two halves leave a quarter.
			got := at(must(r.Image(scene)), scene, 3.5, 3.5, 0)
			if got.A != 192 || min(got.R, got.G) == 0 || (got.R > got.G) != redIsNearer {
				t.Errorf("%s at a yaw of %v: the blocks are %v", style, yaw, got)
			}
		}
	}
}

func TestCellsGrowAndShrink(t *testing.T) {
	r := openRenderer(t)
	for _, layout := range []view.Layout{view.Natural, view.Flat} {
		look := func(s *view.Scene) {
			headOn(s)
			s.Layout = layout
			s.Span = 6
			s.Aim(cubeAt(-1, -1, -1, 2))
		}
		dying, born := cubeAt(-3, 0, 0, 1), cubeAt(1, 0, 0, 2)
		scene := sceneOf(worldOfStates(born), look)
		whole := covered(must(r.Image(scene)), scene) / 4
		scene.Before = sceneOf(worldOfStates(dying), look).Frame
		for _, scene.Phase = range []float64{0, 0.25, 0.75} {
			got, want := covered(must(r.Image(scene)), scene)/whole, 1-scene.Phase+4*scene.Phase
			if math.Abs(got-want) > 0.2*want {
				t.Errorf("%s, at %v: they cover %v cells, want %v", layout, scene.Phase, got, want)
			}
		}
	}
}

func TestAKeptFieldIsDrawnAsAFreshOne(t *testing.T) {
	r := openRenderer(t)
	for _, style := range view.Styles() {
		w, framer := cloudsAt("70x40x40", 8), new(world.Framer)
		scene := sceneOf(w, func(s *view.Scene) {
			s.Style = style
			s.Width = 120
			s.Height = 90
			s.Phase = 0.5
		})
		for i := range int64(3) {
			must(0, w.Write(space.NewGrid(cubeAt(-4+8*i, -18, -18, 5))))
			scene.Before = scene.Frame
			scene.Frame = framer.Frame(w, scene.Frame.Window)
			must(r.Image(scene))
		}
		kept := r.Latest()
		r.last.technique.release()
		if !bytes.Equal(kept.Pix, must(r.Image(scene)).Pix) {
			t.Errorf("the %s differ", style)
		}
	}
}

func TestAFlyingCameraLightsTheInsideOfASolid(t *testing.T) {
	r := openRenderer(t)
	scene := sceneOf(worldOfStates(cubeAt(-12, -12, -12, 24)), func(s *view.Scene) {
		s.Fly = true
		s.Light.Skylight = 0
		s.Palette = white
	})
	if got := must(r.Image(scene)).RGBAAt(160, 120); brightness(got) < 300 {
		t.Errorf("the wall ahead is %v", got)
	}
}

func TestOnlyACrowdOfThinBlocksBecomesACloud(t *testing.T) {
	r := openRenderer(t)
	for density, wantsCloud := range map[float64]bool{0.0005: false, 0.1: true, 0.9: false} {
		w := must(must(configs.Load("", configs.Overrides{Rule: "4555", Size: "64x64x64", Soup: &density})).
			NewWorld(world.Options{}))
		scene := sceneOf(w, func(*view.Scene) {})
		window := scene.Frame.Window
		window.Level = 2
		scene.Frame = new(world.Framer).Frame(w, window)
		must(r.Image(scene))
		if _, isCloud := r.last.technique.(*cloud); isCloud != wantsCloud {
			t.Errorf("a soup of density %v is drawn by %T", density, r.last.technique)
		}
	}
}

func TestEveryVariantDrawsAWorldWithNoCells(t *testing.T) {
	r := openRenderer(t)
	for _, style := range view.Styles() {
		scene := sceneOf(worldOf("4555", "infxinfxinf"), func(s *view.Scene) {
			s.Style = style
			s.Opacity = []float64{0.5}
			s.Photo.Samples = 1
			s.Photo.Floor = false
		})
		scene.Before = scene.Frame
		if got := must(r.Image(scene)).RGBAAt(160, 120); got != opaque(scene.Background.RGB()) {
			t.Errorf("%s: the middle is %v", style, got)
		}
	}
}
