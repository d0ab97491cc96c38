package stage

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func TestColorsFitWhatIsNotHiddenWhereverItIsCut(t *testing.T) {
	w := must(must(configs.Load("", configs.Overrides{Rule: "4/4/5/M", Size: "64x64x64", Soup: new(0.0)})).
		NewWorld(world.Options{}))
	cells := space.NewGrid(w.Topology().Box())
	cells.Set(space.Point{-30, -30, -30}, 2)
	for _, cell := range []space.Point{{-5, 0, 0}, {5, 0, 0}, {0, 3, 0}, {0, -3, 0}} {
		cells.Set(cell, 1)
	}
	must(0, w.Write(cells))
	v := view.Default()
	v.Color = view.ByDistance
	v.Hide.Set(2, true)
	want := space.Box{Min: space.Point{-5, -3, 0}, Max: space.Point{5, 3, 0}}
	for _, v.Slices[0].Cut = range []bool{false, true} {
		scene := must(new(Stage).Scene(w, lensOn(w, v), 0))
		if scene.Bounds != want || scene.Radius != 5 {
			t.Errorf("cut %v: the bounds are %v and the radius %v", v.Slices[0].Cut, scene.Bounds, scene.Radius)
		}
	}
}

func TestAStyleTakesBlocksWhereItsFieldWouldNotFit(t *testing.T) {
	w := soup("4555", "256x256x256", 16<<20)
	for style, wantsBlocks := range map[view.Style]bool{view.Cubes: false, view.Balls: true} {
		v := view.Default()
		v.Style = style
		if level := must(new(Stage).Scene(w, lensOn(w, v), 0)).Frame.Window.Level; (level > 0) != wantsBlocks {
			t.Errorf("%s are at level %d", style, level)
		}
	}
}

func TestAFollowingCameraKeepsUpWithAnyPattern(t *testing.T) {
	for _, speed := range []int64{1, 40, 1 << 30} {
		lens := view.Lens{View: view.Default(), Topology: space.Infinite(2), Width: 300, Height: 200}
		lens.Camera = FitPattern(lens, space.Box{}, 1)
		for frame := range int64(20) {
			bounds := space.BoxOfSize(space.Point{0, -speed * frame}, 3, 3+5*frame)
			Follow(&lens, bounds, 1, time.Second/60)
			low, high := lens.RelativeBox(bounds)
			if max(-low[1], high[1]) > lens.Span {
				t.Fatalf("at speed %d, it runs from %v to %v in a span of %v", speed, low, high, lens.Span)
			}
		}
	}
}

func TestTheRadiusIsThatOfTheFarthestCell(t *testing.T) {
	w := soup("4555", "150x70x70", 1<<30)
	must(0, w.Step(t.Context(), 30))
	scene := must(new(Stage).Scene(w, lensOn(w, view.Default()), 0))
	low, high := scene.RelativeBox(scene.Bounds)
	middle, want := low.Add(high).Mul(0.5), 0.0
	for cell := range w.Read(w.Bounds()).All() {
		want = max(want, scene.Relative(cell).Add(mgl64.Vec3{0.5, 0.5, 0.5}).Sub(middle).Len())
	}
	if want == 0 || math.Abs(scene.Radius-want) > 1e-9 {
		t.Errorf("the radius is %v, want %v", scene.Radius, want)
	}
}
