//go:build cgo

package render3d

import (
	"math"
	"testing"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// continuousWorld has a box of cells in each state, the later over the earlier.
func continuousWorld(size string, states []uint8, boxes ...space.Box) *world.World {
	w := worldOf("Lenia()", size)
	for i, box := range boxes {
		grid := space.NewGrid(box)
		for cell := range box.Points() {
			grid.Set(cell, states[i])
		}
		must(0, w.Write(grid))
	}
	return w
}

func TestContinuousCellsBlendInAPlane(t *testing.T) {
	r := openRenderer(t)
	left, right := space.BoxOfSize(space.Point{-8, -8}, 8, 16), space.BoxOfSize(space.Point{0, -8}, 8, 16)
	scene := sceneOf(continuousWorld("32x32", []uint8{85, 255}, left, right), func(s *view.Scene) {
		s.Continuous = true
		s.Palette = view.Palette{Own: []view.Color{0xffffff, 0}}
		s.Grid = false
	})
	picture := must(r.Image(scene))
	for x, want := range map[float64]float64{-4: 85, -0.5: 85 + 170.0/8, 0: 170, 0.5: 255 - 170.0/8, 4: 255} {
		position := scene.Relative(space.Point{0, 3})
		position[0] += x
		across, down, _ := scene.Pixel(position)
		got := float64(picture.RGBAAt(int(across), int(down)).G)
		if math.Abs(got-want) > 128/scene.PixelsPerCell() { // the steepest slope, over a pixel's width
			t.Errorf("at x = %v the gray is %v, want %v", x, got, want)
		}
	}
}

func TestFaintCellsHardlyShowInAContinuousVolume(t *testing.T) {
	r := openRenderer(t)
	w := continuousWorld("32x32x32", []uint8{2, 255}, cubeAt(-10, -10, -10, 20), cubeAt(-4, -4, -4, 8))
	for style, most := range map[view.Style]float64{view.Smooth: 100, view.Cloud: 200} { // a cloud keeps a haze
		coveredIf := func(continuous bool) float64 {
			scene := sceneOf(w, func(s *view.Scene) {
				headOn(s)
				s.Style = style
				s.Outline = false
				s.Continuous = continuous
			})
			return covered(must(r.Image(scene)), scene)
		}
		if core, whole := coveredIf(true), coveredIf(false); core < 50 || core > most || whole < 300 {
			t.Errorf("as %s, the core of 64 cells covers %.0f, and the whole of 400 covers %.0f", style, core, whole)
		}
	}
}
