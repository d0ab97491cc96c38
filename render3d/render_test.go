//go:build cgo

package render3d

import (
	"context"
	"image"
	"image/color"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/display"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openRenderer(tb testing.TB) *Renderer {
	runtime.LockOSThread()
	gl, err := display.Headless()
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(gl.Close)
	return must(New(gl.Lookup))
}

func worldOf(rule, size string, boxes ...space.Box) *world.World {
	config := must(configs.Load("", configs.Overrides{Rule: rule, Size: size}))
	cells := space.NewCells(config.Topology.Dims())
	for _, box := range boxes {
		for p := range box.Points() {
			cells.Set(p, 1)
		}
	}
	config.Cells = cells
	return must(config.NewWorld(world.Options{}))
}

func sceneOf(w *world.World, change func(*view.Scene)) *view.Scene {
	lens := view.Lens{View: view.Default(), Topology: w.Topology(), Width: 320, Height: 240}
	scene := &view.Scene{Lens: lens, Bounds: w.Bounds()}
	scene.Outline, scene.Antialias, scene.Grid = false, false, false
	change(scene)
	scene.Settle(scene.Bounds)
	scene.Frame = new(world.Framer).Frame(w, scene.Window(scene.Bounds))
	return scene
}

func brightness(c color.RGBA) int { return int(c.R) + int(c.G) + int(c.B) }

// at returns the pixel at which a place in the world is drawn.
func at(picture *image.RGBA, scene *view.Scene, x, y, z float64) color.RGBA {
	px, py, _ := scene.Pixel(scene.Relative(space.Point{}).Add(mgl64.Vec3{x, y, z}))
	return picture.RGBAAt(int(px), int(py))
}

// differing returns the share of pixels that differ clearly.
func differing(a, b *image.RGBA) float64 {
	n := 0
	for i := 0; i < len(a.Pix); i += 4 {
		d := 0
		for channel := i; channel < i+3; channel++ {
			d += int(a.Pix[channel]) - int(b.Pix[channel])
		}
		if max(d, -d) > 40 {
			n++
		}
	}
	return float64(n) / float64(len(a.Pix)/4)
}

func withEachRenderer(t *testing.T, test func(t *testing.T, r *Renderer, which view.Renderer)) {
	for _, which := range []view.Renderer{view.Faces, view.Rays} {
		t.Run(string(which), func(t *testing.T) { test(t, openRenderer(t), which) })
	}
}

var white = view.Palette{Own: []view.Color{0xffffff}}

func TestCornersAndShadowsAreDarker(t *testing.T) {
	floor, pillar := space.BoxOfSize(space.Point{-8, 0, -8}, 16, 1, 16), space.BoxOfSize(space.Point{0, -6, 0}, 2, 6, 2)
	withEachRenderer(t, func(t *testing.T, r *Renderer, which view.Renderer) {
		scene := sceneOf(worldOf("4555", "16x16x16", floor, pillar), func(s *view.Scene) {
			s.Renderer, s.Palette, s.Yaw, s.Pitch, s.Zoom = which, white, 0, 89, 1.7
		})
		picture := must(r.Image(scene))
		open := at(picture, scene, 5.5, 0, -5.5)
		corner := at(picture, scene, 0.5, 0, -0.25)
		shadow := at(picture, scene, -0.5, 0, 3.5)
		if brightness(corner) > brightness(open)-40 || brightness(shadow) > brightness(open)-120 {
			t.Errorf("open floor %v, corner %v, shadow %v", open, corner, shadow)
		}
		scene.Shadows, scene.Occlusion = false, false
		if unshaded := at(must(r.Image(scene)), scene, -0.5, 0, 3.5); unshaded != open {
			t.Errorf("with shadows off the floor is %v, not %v", unshaded, open)
		}
	})
}

func TestSliceHidesTheCellsBeforeItAndShowsTheCut(t *testing.T) {
	before := space.BoxOfSize(space.Point{-6, -2, -6}, 4, 4, 2)
	through := space.BoxOfSize(space.Point{2, -2, -4}, 4, 4, 8)
	withEachRenderer(t, func(t *testing.T, r *Renderer, which view.Renderer) {
		var faces []color.RGBA
		for _, cut := range []bool{false, true} {
			scene := sceneOf(worldOf("4555", "16x16x16", before, through), func(s *view.Scene) {
				s.Renderer, s.Palette, s.Yaw, s.Pitch, s.Orthographic, s.Transparent = which, white, 0, 0, true, true
				s.Slices[2].Cut = cut
				s.Shadows = false
			})
			picture := must(r.Image(scene))
			if hidden := at(picture, scene, -4.5, 0.5, 0).A == 0; hidden != cut {
				t.Errorf("cut %v: the block before the plane is hidden: %v", cut, hidden)
			}
			faces = append(faces, at(picture, scene, 4.5, 0.5, 0))
		}
		if !near(faces[0], faces[1], 1) || faces[1].A != 255 {
			t.Errorf("a cut face is %v, and the same face of the whole block %v", faces[1], faces[0])
		}
	})
}

func cloudsAt(size string, generation int64) *world.World {
	w := must(must(configs.Load("clouds", configs.Overrides{Size: size})).NewWorld(world.Options{}))
	return must(w, w.Step(context.Background(), generation))
}

func TestFacesAndRaysDrawAlike(t *testing.T) {
	r, w := openRenderer(t), cloudsAt("70x40x40", 30)
	empty := must(r.Image(sceneOf(worldOf("4555", "8x8x8"), func(*view.Scene) {})))
	for _, coloring := range view.Colorings() {
		scene := sceneOf(w, func(s *view.Scene) {
			s.Color, s.Renderer, s.Orthographic = coloring, view.Faces, coloring == view.ByHeight
		})
		faces := must(r.Image(scene))
		scene.Renderer = view.Rays
		share, drawn := differing(faces, must(r.Image(scene))), differing(faces, empty)
		if share > 0.05*drawn || drawn < 0.1 {
			t.Errorf("by %s, %.1f%% of the pixels differ, and %.1f%% are drawn", coloring, 100*share, 100*drawn)
		}
	}
}

func TestUpdatedPictureEqualsAFreshOne(t *testing.T) {
	withEachRenderer(t, func(t *testing.T, r *Renderer, which view.Renderer) {
		w, framer := cloudsAt("130x40x70", 200), new(world.Framer)
		scene := sceneOf(w, func(s *view.Scene) { s.Renderer = which })
		scene.Frame = framer.Frame(w, scene.Frame.Window)
		before := must(r.Image(scene))
		if err := w.Write(space.NewGrid(space.BoxOfSize(space.Point{-70, -32, -64}, 70, 32, 64))); err != nil {
			t.Fatal(err)
		}
		scene.Frame = framer.Frame(w, scene.Frame.Window)
		updated := must(r.Image(scene))
		scene.Frame = new(world.Framer).Frame(w, scene.Frame.Window)
		if differing(updated, must(r.Image(scene))) != 0 || differing(before, updated) < 0.01 {
			t.Error("the picture does not follow the edit exactly")
		}
	})
}

func TestPickFindsTheVoxelDrawnThere(t *testing.T) {
	r := openRenderer(t)
	scene := sceneOf(cloudsAt("40x40x40", 20), func(s *view.Scene) {
		s.Color, s.Shadows, s.Occlusion, s.Transparent = view.ByPosition, false, false, true
	})
	picture, paint, hits, wrong := must(r.Image(scene)), scene.Paint(), 0, 0
	for y := 0; y < scene.Height; y += 5 {
		for x := 0; x < scene.Width; x += 5 {
			cell, before, ok := scene.Pick(scene.Frame, float64(x)+0.5, float64(y)+0.5)
			drawn := picture.RGBAAt(x, y)
			if ok != (drawn.A != 0) {
				wrong++
			} else if isTop := ok && before[1] < cell[1]; isTop {
				// A top face is lit about fully, so its hue gives the voxel's place.
				hits++
				want := paint.At(0, scene.Relative(cell).Add(mgl64.Vec3{0.5, 0.5, 0.5}))
				if mgl64.Abs(float64(drawn.R)/float64(drawn.B)*float64(want[2]/want[0])-1.04) > 0.1 {
					wrong++
				}
			}
		}
	}
	if hits < 50 || wrong > hits/20 {
		t.Errorf("%d picks are wrong, with %d on top faces", wrong, hits)
	}
}

func TestFarPatternsAndTilesDrawTheSame(t *testing.T) {
	r := openRenderer(t)
	for _, size := range []string{"infxinf", "infxinfxinf"} {
		var pictures []*image.RGBA
		for _, far := range []int64{0, 1 << 40, 0} {
			corner := space.Point{far, -far}
			w := worldOf("B3/S2,3", size, space.BoxOfSize(corner, 5, 2), space.BoxOfSize(corner, 1, 7))
			if len(pictures) == 2 {
				r.device.maxSide = 200
			}
			pictures = append(pictures, must(r.Image(sceneOf(w, func(s *view.Scene) { s.Zoom = 1.37 }))))
		}
		r.device.maxSide = 4096
		far, tiled := differing(pictures[0], pictures[1]), differing(pictures[0], pictures[2])
		if far > 0 || tiled > 0.002 {
			t.Errorf("%s: %v of the pixels differ a trillion cells out, and %v in tiles", size, far, tiled)
		}
	}
}

func TestFlatPictureShadesByDensity(t *testing.T) {
	r, w := openRenderer(t), worldOf("Life", "infxinf", space.BoxOfSize(space.Point{-1024, 0}, 512, 512))
	for chunk := range (space.Soup{Box: space.BoxOfSize(space.Point{512, 0}, 512, 512), Density: 0.05}).Chunks() {
		must(0, w.Write(chunk))
	}
	scene := sceneOf(w, func(*view.Scene) {})
	picture := must(r.Image(scene))
	brightnessAt := func(x float64) int { return brightness(at(picture, scene, x, 256, 0)) }
	full, thin, empty := brightnessAt(-768), brightnessAt(768), brightnessAt(0)
	if scene.Frame.Window.Level == 0 || full < thin+100 || thin < empty+100 {
		t.Errorf("at level %d, full is %d, thin %d and empty %d", scene.Frame.Window.Level, full, thin, empty)
	}
}
