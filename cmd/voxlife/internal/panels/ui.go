//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
)

// A ui is what a panel draws with: this frame's state, the way to send commands, and the widgets.
// Sizes that are given to a widget are for a screen of ordinary density; those given to the library are times scale.
type ui struct {
	bench Bench
	// state is as the frame began. It does not show the commands that have been sent since.
	state workbench.State

	scale float32
	size  imgui.Vec2
	// places has where each control was last drawn, by its label.
	places     map[string]image.Rectangle
	thumbnails *thumbnails
	tips       tips
	facts      ruleFacts
	mono       *imgui.Font
	// isEditing says that a field of several lines has the keys. The library forgets to ask for them
	// in a frame in which such a field changes its width, as when a scroll bar comes or goes.
	isEditing bool
	// world is the part of the window that was last left to the worlds, and floating a part of that under a panel.
	world, floating image.Rectangle
}

// id names the document that the frame shows.
func (u *ui) id() document.ID { return u.state.Document.ID }

func (u *ui) send(command workbench.Command) { u.bench.Send(command) }

// tell sends a command to the document that the frame shows.
func (u *ui) tell(command document.Command) { u.send(workbench.To(u.id(), command)) }

// act does an action with the document that the frame shows.
func (u *ui) act(action workbench.ActionID) { u.send(workbench.Act(u.id(), action)) }

// vec scales a size.
func (u *ui) vec(x, y float32) imgui.Vec2 { return imgui.Vec2{X: x * u.scale, Y: y * u.scale} }

// remember notes the place of the control that was just drawn.
func (u *ui) remember(label string) {
	u.places[label] = rectangleOf(imgui.ItemRectMin(), imgui.ItemRectMax())
	u.tips.control = label
}

func rectangleOf(low, high imgui.Vec2) image.Rectangle {
	return image.Rect(int(low.X), int(low.Y), int(high.X), int(high.Y))
}

func vecOf(point image.Point) imgui.Vec2 { return imgui.Vec2{X: float32(point.X), Y: float32(point.Y)} }

const fixedWindow = imgui.WindowFlagsNoDecoration | imgui.WindowFlagsNoMove |
	imgui.WindowFlagsNoSavedSettings | imgui.WindowFlagsNoFocusOnAppearing

// beginFixed begins a window that the user cannot move.
func beginFixed(name string, corner, size imgui.Vec2) {
	imgui.SetNextWindowPos(corner)
	imgui.SetNextWindowSize(size)
	imgui.BeginV(name, nil, fixedWindow|imgui.WindowFlagsNoScrollWithMouse)
}
