// Package tools turns the pointer into commands: drawing, selecting, moving the camera, and placing patterns.
//
// A drag belongs to the viewport in which it began, so its commands go to that document whatever is on show later.
package tools

import (
	"image"
	"slices"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/camera"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/message"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/task"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/viewport"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// A Grip is what a press is for.
type Grip int

// The grips. The last two reach the camera whatever the tool.
const (
	UseTool Grip = iota
	Orbit
	Pan
)

// A Hand is the pointer, the tool that it holds, and what it is doing with that.
type Hand struct {
	grid  *viewport.Grid
	board *message.Board
	tasks *task.Group

	tool    Tool
	brushes map[bool]Brush

	// x and y are the pointer's place in the window.
	x, y float64
	// overWorld is false while a panel or a dialog is in the way.
	overWorld bool
	// drag is nil unless a button is down, and dragged is then the viewport in which it was pressed.
	drag     drag
	dragged  *viewport.Viewport
	floating *floating
}

// NewHand returns a hand that holds [Move].
func NewHand(grid *viewport.Grid, services document.Services) *Hand {
	return &Hand{grid: grid, board: services.Board, tasks: services.Tasks, brushes: firstBrushes()}
}

// Update turns the focused volume's slice plane to the camera, if that is about to be worked on.
func (h *Hand) Update() {
	if h.worksOnPlane() && h.drag == nil {
		h.grid.Focused().Adjust(camera.FacePlane)
	}
}

func (h *Hand) worksOnPlane() bool { return toolbox[h.tool].showsPlane || h.IsFloating() }

// Tool returns the tool in hand.
func (h *Hand) Tool() Tool { return h.tool }

// SetTool picks a tool, and lets go of any floating pattern.
func (h *Hand) SetTool(tool Tool) {
	h.tool = tool
	h.floating = nil
	if tool == Why {
		return
	}
	for _, v := range h.grid.Viewports() {
		v.Document().Do(document.StopExplaining{})
	}
}

// Brush returns the brush as it is under a rule.
func (h *Hand) Brush(rule rules.Rule) Brush {
	brush := h.brushes[rules.IsContinuous(rule)]
	brush.State = uint8(min(int(brush.State), rule.States()-1))
	return brush
}

// SetBrush changes how the Draw and Erase tools work, under the kind of rule that the brush is for.
func (h *Hand) SetBrush(brush Brush) { h.brushes[brush.Continuous] = brush }

// MoveTo says where the pointer is in the window, and whether nothing is between it and the worlds.
func (h *Hand) MoveTo(x, y float64, overWorld bool) {
	dx, dy := x-h.x, y-h.y
	h.x = x
	h.y = y
	h.overWorld = overWorld
	if h.drag == nil || dx == 0 && dy == 0 {
		return
	}
	if at := h.aim(); at.lens.Span > 0 {
		h.drag.move(at, dx, dy)
	}
}

// Over returns the viewport under the pointer, or nil.
func (h *Hand) Over() *viewport.Viewport {
	if !h.overWorld {
		return nil
	}
	return h.grid.At(image.Pt(int(h.x), int(h.y)))
}

// aim returns the pointer as seen from the viewport that it is dragging in, or is over, or else from the focused one.
func (h *Hand) aim() aim {
	over := h.Over()
	from := over
	if h.drag != nil && slices.Contains(h.grid.Viewports(), h.dragged) {
		from = h.dragged
	}
	if from == nil {
		from = h.grid.Focused().Main()
	}
	corner := from.Area().Min
	return aim{
		viewport: from,
		lens:     from.Lens(),
		x:        h.x - float64(corner.X),
		y:        h.y - float64(corner.Y),
		inside:   over == from,
	}
}

// Press begins a drag, or drops the floating pattern.
func (h *Hand) Press(grip Grip) {
	if h.drag != nil || h.Over() == nil {
		return
	}
	at := h.aim()
	h.dragged = at.viewport
	switch {
	case grip == Pan:
		h.drag = cameraDrag((*viewport.Viewport).Pan)
	case grip == UseTool && h.IsFloating():
		h.dropAtPointer()
	case grip == Orbit:
		h.drag = cameraDrag((*viewport.Viewport).Orbit)
	case h.tool == Move:
		h.drag = pressWithCamera(at)
	case !at.isEditable():
		h.board.Tell("The spacetime layout cannot be edited. V goes back to the world itself.")
		h.drag = cameraDrag((*viewport.Viewport).Orbit)
	default:
		h.drag = toolbox[h.tool].press(h, at)
	}
}

// PressToChoose begins a click that calls choose. If it turns into a drag, that orbits the focused volume.
func (h *Hand) PressToChoose(choose func()) {
	h.dragged = h.Over()
	h.drag = &choosing{choose: choose, orbited: h.grid.Focused().Main()}
}

// Release ends a drag, and drops a pattern that was being dragged.
func (h *Hand) Release() {
	h.endDrag()
	if h.IsFloating() && h.floating.dragged {
		h.dropAtPointer()
		h.dropNothing()
	}
}

// LetGo ends a drag, and gives up any floating pattern, or any shape or move that the drag was to make.
// It reports whether it gave something up.
func (h *Hand) LetGo() (gaveUp bool) {
	_, isTentative := h.drag.(tentative)
	gaveUp = isTentative || h.IsFloating()
	if isTentative {
		h.drag = nil
	}
	h.endDrag()
	h.floating = nil
	return gaveUp
}

func (h *Hand) endDrag() {
	ended := h.drag
	h.drag = nil
	h.dragged = nil
	if ended != nil {
		ended.end()
	}
}

// IsDragging reports whether a button is down.
func (h *Hand) IsDragging() bool { return h.drag != nil }

// Scroll zooms by so many notches: at the pointer in a flat picture, and otherwise at the center.
func (h *Hand) Scroll(notches float64) {
	at := h.aim()
	if !at.inside {
		at.x, at.y = at.viewport.Middle()
	}
	at.viewport.Zoom(notches, at.x, at.y)
}

// Hovered returns the cell that a click would act on, and its state, where the picture shows single cells.
func (h *Hand) Hovered() (cell space.Point, state uint8, ok bool) {
	at := h.aim()
	target, ok := at.target(h.reach())
	if !ok || at.viewport.Pane() != h.grid.Focused() {
		return cell, 0, false
	}
	frame, _ := at.viewport.Frame()
	showsCells := frame.Window.Level == 0 && at.dims() > 1
	return target.cell, frame.At(frame.Window.Project(target.cell)), showsCells
}

func (h *Hand) reach() reach {
	if h.IsFloating() {
		return reach{builds: true, throughCuts: h.tool == Move}
	}
	return toolbox[h.tool].reach
}
