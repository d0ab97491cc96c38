package view_test

import (
	"fmt"
	"testing"

	"github.com/voxlife/voxlife/render3d/view"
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
		lens, bounds := view.Lens{View: view.Default(), Topology: space.Infinite(dims), Width: 800, Height: 600}, space.Box{}.Grow(dims, 1<<50)
		lens.Settle(bounds)
		window := lens.Window(bounds)
		if blocks := window.Box.Intersect(bounds).Size()[0] >> window.Level; !window.Box.Covers(bounds) || blocks < 100 || blocks > 800 {
			t.Errorf("in %dD the window is %d blocks wide", dims, blocks)
		}
	}
}
