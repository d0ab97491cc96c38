package camera

import (
	"math"
	"testing"
	"time"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

const frame = time.Second / 60

// newLens looks at a world of 16 cells along each axis.
func newLens(t *testing.T, dims int) *view.Lens {
	axes := make([]space.Axis, dims)
	for i := range axes {
		axes[i] = space.CenteredAxis(16, space.Wrap)
	}
	topology, err := space.NewTopology(axes...)
	if err != nil {
		t.Fatal(err)
	}
	lens := &view.Lens{View: view.Default(), Topology: topology, Width: 640, Height: 480}
	lens.Settle(topology.Box())
	return lens
}

// finish returns the frames that a motion takes to come to rest.
func finish(m *Motion, lens *view.Lens) (frames int) {
	for m.Advance(lens, frame) {
		frames++
	}
	return frames
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-6 }

func TestAZoomIsSmoothAndKeepsThePixelUnderThePointer(t *testing.T) {
	lens := newLens(t, 2)
	span := lens.Span
	cell, _ := lens.OnPlane(200, 100)
	var m Motion
	m.Zoom(2, 200, 100)
	m.Zoom(3, 200, 100)
	frames := finish(&m, lens)
	after, _ := lens.OnPlane(200, 100)
	if frames < 5 || after != cell || !near(span/lens.Span, math.Exp(5*zoomPerNotch)) {
		t.Errorf("in %d frames it zoomed by %v, and went from %v to %v", frames, span/lens.Span, cell, after)
	}
}

func TestQuickNudgesAddUpAndADragEndsThem(t *testing.T) {
	lens := newLens(t, 3)
	lens.Yaw = 0
	var m Motion
	m.Nudge(lens, 1, 0)
	m.Advance(lens, frame)
	m.Nudge(lens, 1, 0)
	finish(&m, lens)
	if !near(lens.Yaw, 2*nudgeDegrees) {
		t.Errorf("after two nudges the yaw is %v", lens.Yaw)
	}
	m.Nudge(lens, 1, 0)
	m.Orbit(lens, 0, 0)
	if frames := finish(&m, lens); frames > 0 {
		t.Errorf("it turned for %d frames after a drag", frames)
	}
}

func TestLookingAlongAnAxisStopsTheSpin(t *testing.T) {
	lens := newLens(t, 3)
	lens.Spin = true
	if !Spin(lens, frame) {
		t.Fatal("it does not spin")
	}
	var m Motion
	m.LookAlong(lens, 0)
	finish(&m, lens)
	if !near(lens.Yaw, 90) || !near(lens.Pitch, 0) || Spin(lens, frame) {
		t.Errorf("the camera is %+v", lens.Camera)
	}
}

func TestFollowingReachesAFarCellExactly(t *testing.T) {
	lens := newLens(t, 2)
	far := space.Point{1<<60 + 1, -7}
	for Follow(&lens.Camera, space.Box{Min: far, Max: far}, frame) {
	}
	if lens.Center != far {
		t.Errorf("the camera is at %v", lens.Center)
	}
}

func TestCutsToggleOnTheSlicePlaneAndStayInTheWorld(t *testing.T) {
	lens := newLens(t, 3)
	world := SliceRange(lens, space.NoBox())
	lens.Slices[0].At = 99
	ToggleCut(lens, 0, world)
	ToggleCut(lens, 1, world)
	if lens.Slices[0] != (view.Slice{Cut: true}) || !lens.Slices[1].Cut || lens.PlaneAxis() != 1 {
		t.Fatalf("the slices are %v, across %d", lens.Slices, lens.PlaneAxis())
	}
	ToggleCut(lens, 1, world)
	if lens.Slices[1].Cut || lens.PlaneAxis() != 0 {
		t.Errorf("the slices are %v, and the plane is not the cut that is left but %d", lens.Slices, lens.PlaneAxis())
	}
	ToggleCut(lens, 2, world)
	ToggleCut(lens, 0, world) // which is not the plane
	if lens.Slices[0].Cut {
		t.Error("the cut does not close")
	}
	ToggleCut(lens, 0, world)
	MoveSlice(lens, 100)
	MoveSlice(lens, -1)
	if lens.Slices[0] != (view.Slice{Cut: true, At: 6}) {
		t.Errorf("the slice is %v", lens.Slices[0])
	}
}

func TestAxesStaySortedAndDistinct(t *testing.T) {
	lens := newLens(t, 5)
	ShowAxis(lens, 0, 4)
	ShowAxis(lens, 0, 2)
	if lens.VolumeAxes() != [3]int{1, 2, 4} {
		t.Errorf("the axes are %v", lens.VolumeAxes())
	}
}

func TestLayoutsGoRound(t *testing.T) {
	for _, c := range []struct {
		dims       int
		from, want view.Layout
	}{
		{1, view.Natural, view.Natural},
		{2, view.SpaceTime, view.Natural},
		{2, view.Split, view.SpaceTime}, // which a plane shows as it does the natural one
		{4, view.Split, view.Flat},
	} {
		if got := NextLayout(c.dims, c.from); got != c.want {
			t.Errorf("in %dD, %s is followed by %s, want %s", c.dims, c.from, got, c.want)
		}
	}
}

func TestThePlaneOfAWholeVolumeFacesTheCameraAndACutOneStays(t *testing.T) {
	lens := newLens(t, 3)
	for want, angles := range [][2]float64{{100, 20}, {30, 70}, {170, -20}} {
		lens.Yaw, lens.Pitch = angles[0], angles[1]
		FacePlane(lens)
		if lens.PlaneAxis() != want {
			t.Errorf("from %v the plane is across %d", angles, lens.PlaneAxis())
		}
	}
	lens.Slices[2].Cut = true
	lens.Yaw = 90
	FacePlane(lens)
	if lens.PlaneAxis() != 2 {
		t.Errorf("the cut's plane turned to %d", lens.PlaneAxis())
	}
}
