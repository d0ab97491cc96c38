package workbench

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

func newUserOfSolid(t *testing.T) *user {
	u := newUser(t, "", soupOf("4555", "20x20x20", 1))
	u.Sync()
	return u
}

func (u *user) scene() *view.Scene { return u.Pictures()[0].Scene }

func TestACutawayRemovesOneCorner(t *testing.T) {
	u := newUserOfSolid(t)
	for _, want := range []int64{8000 - 1000, 8000} {
		u.keys("Q")
		shown := int64(0)
		for _, chunk := range u.scene().Frame.Chunks {
			shown += chunk.Cells.Population()
		}
		if shown != want {
			t.Errorf("%d cells are shown, want %d", shown, want)
		}
	}
}

func TestACutIsDraggedByItsRimAndTheCameraByAnythingElse(t *testing.T) {
	u := newUserOfSolid(t)
	u.keys("X")
	before := u.doc().View
	dragAlongX := func(y, z float64) {
		u.point(0, y, z)
		u.Press(tools.UseTool)
		u.point(5, y, z)
		u.Release()
	}
	dragAlongX(-10, 0)
	if now := u.doc().View; now.Slices[0] != (view.Slice{Cut: true, At: 5}) || now.Camera != before.Camera {
		t.Errorf("after a drag of the rim, the cut is %+v and the yaw %v", now.Slices[0], now.Yaw)
	}
	dragAlongX(0, 0)
	if now := u.doc().View; now.Slices[0].At != 5 || now.Yaw == before.Yaw {
		t.Errorf("after a drag elsewhere, the cut is %+v and the yaw %v", now.Slices[0], now.Yaw)
	}
}

func TestFlyingGoesForwardAndFitComesBack(t *testing.T) {
	u := newUserOfSolid(t)
	fitted := u.doc().View.Camera
	toMiddle := func() float64 {
		lens := u.State().Lens
		return lens.Relative(space.Point{}).Len()
	}
	u.keys("Shift+F")
	outside := toMiddle()
	u.keys("PageUp PageUp")
	for u.Animate(time.Second) {
		u.Sync()
	}
	if !u.doc().View.Fly || outside < fitted.Span || toMiddle() > outside-2 {
		t.Errorf("the eye went from %v to %v from the middle", outside, toMiddle())
	}
	u.keys("F")
	if got := u.doc().View.Camera; got != fitted {
		t.Errorf("the camera is %+v, want %+v", got, fitted)
	}
}

func TestAPhotoStopsTheWorldAndIsOnlyOfAVolume(t *testing.T) {
	u := newUserOfSolid(t)
	u.keys("Space Shift+P")
	u.NotePhoto(0.5)
	if status := u.State().StatusLine; u.doc().Running || !slices.Contains(status, "Photo: 16 of 32 samples") {
		t.Errorf("the status is %q", status)
	}
	u.keys("Tab Shift+P")
	if u.doc().View.Photo.Samples != 0 || !u.isTold("of a volume") {
		t.Errorf("a plane became a photo: %v", u.notice())
	}
}

func TestCellsMorphOnlyWhileTheyRunSlowly(t *testing.T) {
	u := newUser(t, "blinker", noFlags)
	u.tell(document.SetSpeed{Speed: 8})
	u.keys("Space")
	u.waitFor("a morph", func() bool { return u.scene().Before != nil })
	u.Animate(time.Second / 32)
	if scene := u.scene(); scene.Phase != 0.25 || maps.Equal(scene.Before.Chunks, scene.Frame.Chunks) {
		t.Errorf("the phase is %v", scene.Phase)
	}
	u.keys("Space N")
	if u.scene().Before != nil {
		t.Error("a stopped world morphs")
	}
}

func TestFollowingDrawsBackFromAGrowingPattern(t *testing.T) {
	u := newUser(t, "gosper-gun", noFlags)
	u.keys("K")
	u.Animate(0)
	u.tell(document.Step{Generations: 900})
	u.Sync()
	for u.Animate(time.Second) {
		u.Sync()
	}
	if lens := u.State().Lens; 2*lens.Span < float64(u.doc().Bounds.Size()[1]) {
		t.Errorf("a span of %v does not show %v", lens.Span, u.doc().Bounds)
	}
}

func TestASpaceTimeViewIsSavedAsItsSculpture(t *testing.T) {
	t.Chdir(t.TempDir())
	u := newUser(t, "blinker", noFlags)
	u.keys("V N N N")
	u.saveAs("tower.stl")
	u.Sync()
	if !u.isTold("3.0 x 3.0 x 4.0 mm") {
		t.Errorf("the notice is %v", u.notice())
	}
}
