package viewport

import (
	"image"
	"testing"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document/documenttest"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/edit"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

var area = image.Rect(10, 20, 910, 620)

func open(desk *documenttest.Desk, source string) *document.Document {
	return desk.Open(source, configs.Overrides{})
}

// settle asks for the pictures, fits the cameras to them, and asks again.
func settle(g *Grid, desk *documenttest.Desk) {
	for range 2 {
		g.Update(false)
		desk.Sync()
	}
	g.Update(false)
}

func TestAnyNumberOfViewportsShareTheAreaWithoutOverlap(t *testing.T) {
	desk := documenttest.NewDesk(t)
	first := open(desk, "cube")
	g := NewGrid(area, first)
	g.Focused().SetLayout(view.Split)
	var others []*document.Document
	for documents := 1; documents <= 5; documents++ {
		g.Show(first, others...)
		viewports := g.Viewports()
		if len(viewports) != documents+1 {
			t.Fatalf("%d documents have %d viewports", documents, len(viewports))
		}
		for i, v := range viewports {
			if !v.Area().In(area) || g.At(v.Area().Min) != v {
				t.Errorf("viewport %d of %d is at %v", i, len(viewports), v.Area())
			}
			for _, other := range viewports[:i] {
				if v.Area().Overlaps(other.Area()) {
					t.Errorf("%v overlaps %v", v.Area(), other.Area())
				}
			}
		}
		others = append(others, open(desk, "glider"))
	}
}

func TestEachViewportHasItsOwnCameraAndKeepsItWhileHidden(t *testing.T) {
	desk := documenttest.NewDesk(t)
	cube, glider := open(desk, "cube"), open(desk, "glider")
	g := NewGrid(area, cube)
	g.Focused().SetLayout(view.Split)
	settle(g, desk)
	main, slice := g.Viewports()[0], g.Viewports()[1]
	mainBefore, sliceBefore := main.Lens().Camera, slice.Lens().Camera
	slice.Pan(100, 0)
	panned := slice.Lens().Camera
	g.Focus(glider)
	settle(g, desk)
	g.Focus(cube)
	settle(g, desk)
	if main.Lens().Camera != mainBefore || panned == sliceBefore || slice.Lens().Camera != panned {
		t.Errorf("the main camera is %+v, and the slice's %+v", main.Lens().Camera, slice.Lens().Camera)
	}
	if scene := slice.Scene(); !scene.IsFlat() || scene.Camera != panned || main.Scene().IsFlat() {
		t.Errorf("the slice is drawn through %+v", scene.Camera)
	}
}

func TestACameraIsFittedToTheLiftedPatternAndNotToTheWorldBefore(t *testing.T) {
	desk := documenttest.NewDesk(t)
	flat, volume := open(desk, "glider"), open(desk, "4555-glider")
	far := space.Point{500, 500, 500}
	volume.Do(document.Paint{Figure: edit.Line(far, far), State: 1})
	g := NewGrid(area, volume)
	settle(g, desk)
	volume.Do(document.Lift{From: flat})
	desk.Inbox.Await(func() bool {
		g.Update(false)
		return desk.Inbox.Deliver()
	})
	settle(g, desk)
	if state := volume.State(); !state.Bounds.Contains(state.View.Center) || state.View.Span > 50 {
		t.Errorf("the cells are in %v, and the camera is %+v", state.Bounds, state.View.Camera)
	}
}

func TestMovingTheCameraLeavesTheRestOfASpaceTimeViewAlone(t *testing.T) {
	desk := documenttest.NewDesk(t)
	d := open(desk, "glider")
	g := NewGrid(area, d)
	g.Focused().Adjust(func(lens *view.Lens) { lens.Trails = true })
	g.Focused().SetLayout(view.SpaceTime)
	settle(g, desk)
	g.Focused().Main().Orbit(10, 0)
	if g.Focused().Main().Lens().Trails || !d.State().View.Trails {
		t.Errorf("trails are drawn: %v; kept: %v", g.Focused().Main().Lens().Trails, d.State().View.Trails)
	}
}

func TestASculptureIsFollowedAsAWhole(t *testing.T) {
	desk := documenttest.NewDesk(t)
	d := open(desk, "glider")
	g := NewGrid(area, d)
	d.Do(document.TakeCensus{})
	settle(g, desk)
	g.Focused().FollowObject("xq4_153")
	g.Focused().SetLayout(view.SpaceTime)
	settle(g, desk)
	d.Do(document.Step{Generations: 40})
	settle(g, desk)
	for g.Animate(time.Second, false) {
	}
	if scene := g.Focused().Main().Scene(); !scene.Bounds.Contains(scene.Center) {
		t.Errorf("the camera is at %v, and the sculpture in %v", scene.Center, scene.Bounds)
	}
}

func TestPanningEndsFollowingAndHidingStopsTheWorld(t *testing.T) {
	desk := documenttest.NewDesk(t)
	d := open(desk, "glider")
	g := NewGrid(area, d)
	settle(g, desk)
	pane := g.Focused()
	pane.Follow(true)
	pane.Main().Orbit(5, 5) // which pans a plane
	d.Do(document.Run{On: true})
	following := pane.IsFollowing()
	g.Show(open(desk, "cube"))
	if following || d.State().Running || g.IsShown(d) {
		t.Errorf("following is %v, and running %v", following, d.State().Running)
	}
}

func TestEveryBoundedPresetOpensWithItsCornersInSightAndKeepsThemOnAResize(t *testing.T) {
	for _, preset := range configs.Presets() {
		config, err := configs.LoadEmbedded(preset.Key)
		if err != nil {
			t.Fatal(err)
		}
		if config.Topology.Dims() == 3 && config.Topology.Bounded() {
			t.Run(preset.Key, func(t *testing.T) { expectCornersInSight(t, preset.Key) })
		}
	}
}

func expectCornersInSight(t *testing.T, preset string) {
	desk := documenttest.NewDesk(t)
	g := NewGrid(area, open(desk, preset))
	for _, size := range []image.Point{{900, 600}, {300, 600}} {
		g.Resize(image.Rectangle{Max: size})
		settle(g, desk)
		lens := g.Focused().Main().Lens()
		low, high := lens.RelativeBox(lens.Topology.Box())
		for corner := range space.BoxOfSize(space.Point{}, 2, 2, 2).Points() {
			position := low
			for axis := range position {
				position[axis] += float64(corner[axis]) * (high[axis] - low[axis])
			}
			if x, y, _ := lens.Pixel(position); !image.Pt(int(x), int(y)).In(image.Rectangle{Max: size}) {
				t.Errorf("a corner is at %.0f, %.0f of %v", x, y, size)
			}
		}
	}
}
