package viewport

import (
	"image"
	"slices"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/stage"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/camera"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/inspect"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/runner"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// A Pane is one document's cell of the grid, and the viewports in it. It keeps their cameras while it is hidden.
type Pane struct {
	document    *document.Document
	area        image.Rectangle
	main, slice *Viewport
	following   following
}

// following is what the main camera keeps to: one object of a census, or if the view says to follow, all the cells.
type following struct {
	// census is nil unless an object is followed.
	census *inspect.Census
	object int
	// span is the most that the cells have needed to fit in the picture, since the camera began to follow them.
	span float64
}

func newPane(d *document.Document) *Pane {
	p := &Pane{document: d}
	p.main = &Viewport{pane: p}
	p.slice = &Viewport{pane: p, picture: 1, sliceCamera: new(view.Camera)}
	return p
}

// Document returns the document that the pane shows.
func (p *Pane) Document() *document.Document { return p.document }

// Area returns the pane's part of the window.
func (p *Pane) Area() image.Rectangle { return p.area }

// Main returns the viewport of the whole world.
func (p *Pane) Main() *Viewport { return p.main }

func (p *Pane) isSplit() bool {
	state := p.document.State()
	return state.View.Layout == view.Split && !state.IsFlat()
}

func (p *Pane) viewports() []*Viewport {
	if p.isSplit() {
		return []*Viewport{p.main, p.slice}
	}
	return []*Viewport{p.main}
}

// update fits the cameras that are open, and asks the document for the pictures that they need.
func (p *Pane) update(held bool) {
	if isOpen(p.document.State().View.Camera) { // the layout or the world is new, so the slice is fitted again too
		*p.slice.sliceCamera = view.Camera{}
	}
	var pictures []runner.Picture
	for _, v := range p.viewports() {
		v.settle()
		v.morph.observe(v)
		pictures = append(pictures, v.request())
	}
	p.document.Show(pictures, held)
}

// hide stops all that only a document on show does.
func (p *Pane) hide() {
	p.document.Hide()
	p.main.motion = camera.Motion{}
	p.slice.motion = camera.Motion{}
	p.main.morph = morph{}
	p.slice.morph = morph{}
	p.following = following{}
}

func (p *Pane) animate(elapsed time.Duration, maySpin bool) (moved bool) {
	for _, v := range p.viewports() {
		moved = v.advance(elapsed) || moved
		moved = v.morph.advance(elapsed) || moved
	}
	goal, hasObject := p.FollowedObject()
	showsTime := p.main.Lens().Topology != p.document.State().Topology // its axes are then not the object's
	if !hasObject || showsTime {
		goal = p.Bounds()
	}
	isFollowing := p.IsFollowing() && !p.document.State().Drawing // or the cells would slide under the pen
	p.main.adjust(func(lens *view.Lens) {
		spun := maySpin && camera.Spin(lens, elapsed)
		followed := isFollowing && !lens.Flies() && camera.Follow(&lens.Camera, goal, elapsed)
		moved = moved || spun || followed
	})
	if isFollowing && !hasObject {
		p.makeRoom(goal)
	}
	return moved
}

// makeRoom draws the camera back by as much as the cells have outgrown the picture. A zoom of the user's stands.
func (p *Pane) makeRoom(bounds space.Box) {
	lens := p.main.Lens()
	if bounds.Empty() || lens.Span == 0 || lens.Flies() {
		return
	}
	needed, before := stage.FitPattern(lens, bounds, 1).Span, p.following.span
	room := max(before, lens.Span)
	if before > 0 && needed > room {
		p.main.motion.DrawBack(&lens, needed/room)
	}
	p.following.span = max(before, needed)
}

// Bounds returns the box around the cells on show, which in a space-time view include the past.
func (p *Pane) Bounds() space.Box {
	if scene, _ := p.document.Scene(p.main.picture); scene != nil {
		return scene.Bounds
	}
	return p.document.State().Bounds
}

// SliceRange returns the box that the slices range over.
func (p *Pane) SliceRange() space.Box {
	lens := p.main.Lens()
	return camera.SliceRange(&lens, p.Bounds())
}

// Fit makes the world fill each viewport.
func (p *Pane) Fit() {
	for _, v := range p.viewports() {
		v.motion.StopZoom()
		lens := v.Lens()
		subject := lens.Subject(p.Bounds())
		v.adjust(func(lens *view.Lens) {
			lens.Fly = false
			lens.Fit(subject)
		})
		p.following.span = 0
		v.noteFit(subject)
	}
}

// Nudge orbits a volume, or pans a flat picture, by so many steps.
func (p *Pane) Nudge(right, down float64) {
	p.main.adjust(func(lens *view.Lens) { p.main.motion.Nudge(lens, right, down) })
}

// LookAlong swings the camera to look along the volume's first (0), second (1) or third (2) axis.
func (p *Pane) LookAlong(which int) {
	p.main.adjust(func(lens *view.Lens) { p.main.motion.LookAlong(lens, which) })
}

// Adjust changes the document's view through the main viewport's lens.
func (p *Pane) Adjust(change func(*view.Lens)) { p.main.adjust(change) }

// SetLayout changes the kind of picture, and fits it.
func (p *Pane) SetLayout(layout view.Layout) {
	p.main.motion.StopZoom()
	p.slice.motion.StopZoom()
	p.main.adjust(func(lens *view.Lens) { camera.SetLayout(lens, layout) })
}

// IsFollowing reports whether the camera keeps to the cells, or to one object.
func (p *Pane) IsFollowing() bool { return p.following.census != nil || p.document.State().View.Follow }

// Follow makes the camera keep to all the cells, or stop following.
func (p *Pane) Follow(on bool) {
	p.following = following{}
	p.main.adjust(func(lens *view.Lens) { lens.Follow = on })
}

// FollowObject makes the camera keep to an object of the census that has this code: each time, to the next one.
func (p *Pane) FollowObject(code string) {
	census := p.document.State().Census
	if census == nil {
		return
	}
	last := -1
	if p.following.census == census {
		last = p.following.object
	}
	object, found := census.Next(code, last)
	if !found {
		return
	}
	p.following = following{census: census, object: object}
	box, _ := p.FollowedObject()
	size := box.Size()
	const margin = 12
	closeUp := margin + 2*float64(slices.Max(size[:]))
	p.main.adjust(func(lens *view.Lens) { lens.Span = min(lens.Span, closeUp) })
}

// FollowedObject returns where the followed object is by now, if there is one and it has kept its course.
func (p *Pane) FollowedObject() (box space.Box, ok bool) {
	state := p.document.State()
	if state.Census == nil || p.following.census != state.Census {
		return space.NoBox(), false
	}
	return state.Census.Locate(p.following.object, state.Topology, state.Generation), true
}
