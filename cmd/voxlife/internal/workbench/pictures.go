package workbench

import (
	"fmt"
	"image"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/render3d/view"
)

// Resize says what part of the window shows worlds.
func (b *Workbench) Resize(area image.Rectangle) { b.grid.Resize(area) }

// Animate moves the cameras on by a time, and reports whether any is still moving.
func (b *Workbench) Animate(elapsed time.Duration) (moving bool) {
	return b.grid.Animate(elapsed, !b.hand.IsDragging())
}

// A Picture is what to draw in one viewport.
type Picture struct {
	Area image.Rectangle
	// Scene is nil until there is a frame for it.
	Scene *view.Scene
	// Running says that the next generation is on its way.
	Running bool
	// Focused is true of one picture: the main one of the document that has the focus.
	Focused bool
}

// Pictures returns one for each viewport: its newest frame, through the camera as it now is.
func (b *Workbench) Pictures() []Picture {
	var pictures []Picture
	for _, v := range b.grid.Viewports() {
		scene := v.Scene()
		if scene != nil {
			scene.Marker = v.Pane() == b.grid.Focused() && !b.explorer.mutants.IsOn()
			scene.Marks = b.hand.Marks(v, &scene.Lens)
		}
		pictures = append(pictures, Picture{
			Area:    v.Area(),
			Scene:   scene,
			Running: v.Document().State().Running,
			Focused: v == b.grid.Focused().Main(),
		})
	}
	return pictures
}

// NotePhoto says how much of the focused picture has been refined, from 0 to 1.
func (b *Workbench) NotePhoto(share float64) { b.photoShare = share }

// photoStatus says how far the focused photo has come. It is "" if the picture is not one.
func (b *Workbench) photoStatus(focused document.State) string {
	lens := b.grid.Focused().Main().Lens()
	switch {
	case lens.Photo.Samples > 0 && lens.Style == view.Cloud && !lens.IsFlat():
		return "Photo: a cloud needs no refining"
	case !lens.IsPhoto():
		return ""
	case focused.Running:
		return "Photo: stop to refine"
	case b.photoShare == 1:
		return "Photo done: P saves it"
	}
	return fmt.Sprintf("Photo: %d of %d samples", int64(b.photoShare*float64(lens.Photo.Samples)), lens.Photo.Samples)
}

// A Painter draws a scene, which it may change, into a new picture.
type Painter func(*view.Scene) (*image.RGBA, error)

// IsRecording reports whether a film wants pictures.
func (b *Workbench) IsRecording() bool { return b.recorder.IsRecording() }

// Capture takes the screenshots that have been asked for, and the film's next picture if that is due.
// They have no marks. A film follows the focus.
func (b *Workbench) Capture(screenshot, filmFrame Painter) {
	var waiting []*document.Document
	for _, d := range b.screenshots {
		if !d.IsClosed() && !b.takeScreenshot(d, screenshot) {
			waiting = append(waiting, d)
		}
	}
	b.screenshots = waiting
	if scene := b.grid.Focused().Main().Scene(); scene != nil {
		b.recorder.Record(func(size image.Point) (*image.RGBA, error) {
			scene.Width = size.X
			scene.Height = size.Y
			return filmFrame(scene)
		})
	}
}

// takeScreenshot returns false if the document has no frame yet.
func (b *Workbench) takeScreenshot(d *document.Document, paint Painter) bool {
	scene := b.grid.PaneOf(d).Main().Scene()
	if scene == nil {
		return false
	}
	picture, err := paint(scene)
	b.services.Board.Fail(err)
	if err == nil {
		b.documents.saver.SavePicture(d, picture)
	}
	return true
}
