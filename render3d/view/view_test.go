package view_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func ExampleLens() {
	lens := view.Lens{View: view.Default(), Topology: space.Infinite(2), Width: 800, Height: 600}
	lens.Span = 30 // ten pixels to a cell
	cell, _ := lens.OnPlane(425, 285)
	fmt.Println(cell.Join(2, ","))
	// Output: 2,-2
}

func TestZoomAndPanKeepTheCellUnderThePointer(t *testing.T) {
	for _, hex := range []bool{false, true} {
		lens := view.Lens{View: view.Default(), Topology: space.Infinite(2), Width: 800, Height: 600, Hex: hex}
		lens.Center, lens.Span = space.Point{1 << 60, -1 << 60}, 20
		want, _ := lens.OnPlane(113, 517)
		lens.ZoomAt(113, 517, 3.7)
		lens.Pan(200, -100)
		if got, _ := lens.OnPlane(313, 417); got != want {
			t.Errorf("hex %v: got %v, want %v", hex, got, want)
		}
	}
}

func TestAHugePatternAsksForFewBlocks(t *testing.T) {
	for dims := 2; dims <= 3; dims++ {
		lens := view.Lens{View: view.Default(), Topology: space.Infinite(dims), Width: 800, Height: 600}
		bounds := space.Box{}.Grow(dims, 1<<50)
		lens.Settle(bounds)
		window := lens.Window(bounds)
		blocks := window.Box.Intersect(bounds).Size()[0] >> window.Level
		if !window.Box.Covers(bounds) || blocks < 100 || blocks > 800 {
			t.Errorf("in %dD the window is %d blocks wide", dims, blocks)
		}
	}
}

func TestPickFindsTheNearestCellAndTheOneBeforeItsFace(t *testing.T) {
	cells := space.NewCells(3)
	for x := range int64(3) {
		cells.Set(space.Point{x, 0, 0}, 1)
	}
	window := space.Window{Box: cells.Bounds(), Axes: [3]int{0, 1, 2}, Shown: 3}
	frame, err := new(world.Framer).FrameCells(cells, window, world.FrameOptions{States: 2})
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		yaw, pitch  float64
		hit, before space.Point
	}{
		{hit: space.Point{1, 0, 0}, before: space.Point{1, 0, -1}},
		{yaw: 180, hit: space.Point{1, 0, 0}, before: space.Point{1, 0, 1}},
		{pitch: 80, hit: space.Point{1, 0, 0}, before: space.Point{1, -1, 0}},
		{yaw: 90, hit: space.Point{0, 0, 0}, before: space.Point{-1, 0, 0}},
		{yaw: -90, hit: space.Point{2, 0, 0}, before: space.Point{3, 0, 0}},
	} {
		for _, orthographic := range []bool{false, true} {
			lens := view.Lens{View: view.Default(), Topology: space.Infinite(3), Width: 800, Height: 600}
			lens.Camera = view.Camera{Yaw: test.yaw, Pitch: test.pitch, Orthographic: orthographic}
			lens.Fit(cells.Bounds())
			x, y, _ := lens.Pixel(mgl64.Vec3{})
			hit, before, ok := lens.Pick(frame, x, y)
			if !ok || hit != test.hit || before != test.before {
				t.Errorf("%+v: got %v before %v, want %v before %v", lens.Camera, before, hit, test.before, test.hit)
			}
			if _, _, ok := lens.Pick(frame, 0, 0); ok {
				t.Errorf("%+v: there is a cell in the picture's corner", lens.Camera)
			}
		}
	}
}
