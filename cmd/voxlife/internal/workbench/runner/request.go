package runner

import (
	"slices"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// A Request is what the window wants of a runner.
type Request struct {
	Running bool
	// Until, if above 0, is the generation at which a running world waits.
	Until int64
	// View gives the speed, and says how much of the past the pictures show.
	View     view.View
	Pictures []Picture
	// Explain is the cell to explain, or nil.
	Explain *space.Point
}

// A Picture asks for the scene of one viewport.
type Picture struct {
	View          view.View
	Width, Height int
	// Window is what the camera now needs of the world, or zero while that is not known.
	// A new frame is made when it changes, and not for every move of the camera.
	Window space.Window
}

// needsSameReport reports whether an answer to one request will do for another.
func (r Request) needsSameReport(other Request) bool {
	sameRun := r.Running == other.Running && r.View.Speed == other.View.Speed
	samePast := r.View.Layout == other.View.Layout && r.View.Depth == other.View.Depth
	sameWindows := slices.EqualFunc(r.Pictures, other.Pictures, func(a, b Picture) bool { return a.Window == b.Window })
	// These say what the stage measures, and how much memory it leaves for drawing.
	sameKind := r.View.Color == other.View.Color && r.View.IsPlain() == other.View.IsPlain()
	return sameRun && samePast && sameWindows && sameKind && r.Explain == other.Explain
}
