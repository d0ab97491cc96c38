// Package viewport places pictures of documents in the window, each with a camera of its own.
//
// A document that is on show has a cell of a grid. Its main viewport fills that, or in the split layout
// shares it with a second, which shows the flat slice:
//
//	┌────────────┬───────┬────────────────────┐
//	│ a: main    │ slice │ b: main            │
//	├────────────┴───────┼────────────────────┘
//	│ c: main            │
//	└────────────────────┘
//
// The main viewport's camera is the one in the document's view, and is saved with it.
package viewport

import (
	"image"
	"slices"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/stage"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/camera"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/runner"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// A Viewport is one picture of one document.
type Viewport struct {
	pane *Pane
	// picture is its place among those that the document is asked for.
	picture int
	// sliceCamera is nil in the main viewport.
	sliceCamera *view.Camera
	motion      camera.Motion
	fitted      fit
	morph       morph
}

// A fit is what the camera was last fitted to. While its span stays, it is fitted again as the viewport changes size.
type fit struct {
	subject space.Box
	size    image.Point
	span    float64
}

// Pane returns the part of the window that the viewport belongs to.
func (v *Viewport) Pane() *Pane { return v.pane }

// Document returns the document that the viewport shows.
func (v *Viewport) Document() *document.Document { return v.pane.document }

// Area returns the viewport's part of the window.
func (v *Viewport) Area() image.Rectangle {
	area := v.pane.area
	if !v.pane.isSplit() {
		return area
	}
	divide := area.Min.X + area.Dx()*3/5
	if v.sliceCamera == nil {
		area.Max.X = divide
	} else {
		area.Min.X = divide + gap
	}
	return area
}

func (v *Viewport) view() view.View {
	shown := v.Document().State().View
	if v.sliceCamera != nil {
		yUp := shown.YUp
		shown.Camera = *v.sliceCamera
		shown.YUp = yUp
		shown.Zoom = 1
		shown.Layout = view.Flat
	}
	return shown
}

// Lens returns the viewport's lens, as it now is.
func (v *Viewport) Lens() view.Lens {
	state := v.Document().State()
	size := v.Area().Size()
	return stage.Lens(state.Topology, state.Rule, v.view(), size.X, size.Y)
}

// adjust changes the view through a lens. The slice's viewport keeps only the changes to its camera.
func (v *Viewport) adjust(change func(*view.Lens)) {
	lens := v.Lens()
	lens.View = v.view() // without what the stage overrides for drawing
	change(&lens)
	if v.sliceCamera != nil {
		*v.sliceCamera = lens.Camera
	} else {
		v.Document().Do(document.SetView{View: lens.View})
	}
}

// Frame returns the newest frame, if it is of the axes that the viewport now shows.
func (v *Viewport) Frame() (frame *space.Frame, ok bool) {
	scene, _ := v.Document().Scene(v.picture)
	if scene == nil {
		return nil, false
	}
	lens := v.Lens()
	window := scene.Frame.Window
	return scene.Frame, slices.Equal(window.Axes[:window.Shown], lens.Shown())
}

// Scene returns what to draw: the newest frame, through the camera as it now is. It is nil until there is a frame.
func (v *Viewport) Scene() *view.Scene {
	published, _ := v.Document().Scene(v.picture)
	if published == nil {
		return nil
	}
	scene := *published
	lens := v.Lens()
	if _, fits := v.Frame(); fits && lens.Topology == scene.Topology && lens.Span > 0 {
		scene.Lens = lens
	}
	scene.Width = lens.Width
	scene.Height = lens.Height
	scene.InFilm = v.Document().State().Running
	stage.Morph(&scene, v.morph.before, v.morph.phase)
	return &scene
}

// Zoom magnifies smoothly by so many notches: a flat picture about a pixel, and a volume about its center.
func (v *Viewport) Zoom(notches, x, y float64) {
	if lens := v.Lens(); !lens.IsFlat() {
		x, y = v.Middle()
	}
	v.motion.Zoom(notches, x, y)
}

// Middle returns the pixel in the middle of the viewport.
func (v *Viewport) Middle() (x, y float64) {
	size := v.Area().Size()
	return float64(size.X) / 2, float64(size.Y) / 2
}

// Orbit turns a volume as a drag of so many pixels does, and pans a flat picture.
func (v *Viewport) Orbit(dx, dy float64) {
	if lens := v.Lens(); lens.IsFlat() {
		v.Pan(dx, dy)
		return
	}
	v.adjust(func(lens *view.Lens) { v.motion.Orbit(lens, dx, dy) })
}

// Pan drags the picture by so many pixels. That ends any following.
func (v *Viewport) Pan(dx, dy float64) {
	v.pane.Follow(false)
	v.adjust(func(lens *view.Lens) { lens.Pan(dx, dy) })
}

func (v *Viewport) advance(elapsed time.Duration) (moved bool) {
	v.adjust(func(lens *view.Lens) { moved = v.motion.Advance(lens, elapsed) })
	return moved
}

// settle fits a camera that is open, once there is a scene of the world as it now is.
func (v *Viewport) settle() {
	scene, isCurrent := v.Document().Scene(v.picture)
	lens := v.Lens()
	if !isOpen(lens.Camera) {
		v.refit()
		return
	}
	if !isCurrent || scene.Topology != lens.Topology {
		return
	}
	v.adjust(func(lens *view.Lens) { lens.Settle(scene.Bounds) })
	if lens.Span == 0 {
		v.noteFit(lens.Subject(scene.Bounds))
	}
}

func (v *Viewport) noteFit(subject space.Box) {
	v.fitted = fit{subject: subject, size: v.Area().Size(), span: v.view().Span}
}

// refit keeps all in sight that was, if the viewport has changed its size and the user has not zoomed since.
func (v *Viewport) refit() {
	if v.fitted.size == v.Area().Size() || v.fitted.span != v.view().Span {
		return
	}
	before, after := v.Lens(), v.Lens()
	before.Width = v.fitted.size.X
	before.Height = v.fitted.size.Y
	before.Fit(v.fitted.subject)
	after.Fit(v.fitted.subject)
	v.adjust(func(lens *view.Lens) { lens.Span *= after.Span / before.Span })
	v.noteFit(v.fitted.subject)
}

func isOpen(c view.Camera) bool { return c.Span == 0 || !c.Aimed }

// request returns what to ask the document for.
func (v *Viewport) request() runner.Picture {
	lens := v.Lens()
	picture := runner.Picture{View: v.view(), Width: lens.Width, Height: lens.Height}
	if scene, _ := v.Document().Scene(v.picture); scene != nil && lens.Span > 0 {
		picture.Window = lens.Window(scene.Bounds)
	}
	return picture
}
