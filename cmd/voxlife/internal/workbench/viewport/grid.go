package viewport

import (
	"image"
	"math"
	"slices"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
)

const (
	// gap is the pixels between two viewports.
	gap = 2
	// leastSide is the pixels that a pane has, however small the window is.
	leastSide = 32
)

// A Grid is the window's list of viewports: those of any number of documents, side by side.
type Grid struct {
	area image.Rectangle
	// panes has one for each open document that has been asked about, and shown lists those on show.
	panes   map[*document.Document]*Pane
	shown   []*Pane
	focused *Pane
}

// NewGrid returns a grid that shows one document in an area of the window.
func NewGrid(area image.Rectangle, first *document.Document) *Grid {
	g := &Grid{area: area, panes: map[*document.Document]*Pane{}}
	g.Show(first)
	return g
}

// PaneOf returns a document's pane, whether or not it is on show.
func (g *Grid) PaneOf(d *document.Document) *Pane {
	if g.panes[d] == nil {
		g.panes[d] = newPane(d)
		g.panes[d].area = g.area
	}
	return g.panes[d]
}

// Show puts documents on show, and hides all others. The first has the focus. A hidden world does not run.
func (g *Grid) Show(first *document.Document, others ...*document.Document) {
	before := g.shown
	g.focused = g.PaneOf(first)
	g.shown = []*Pane{g.focused}
	for _, d := range others {
		if !g.IsShown(d) {
			g.shown = append(g.shown, g.PaneOf(d))
		}
	}
	for _, p := range before {
		if !slices.Contains(g.shown, p) {
			p.hide()
		}
	}
	g.Resize(g.area)
}

// Focus gives a document the focus. If it is hidden, it takes the place of the one that had that.
func (g *Grid) Focus(d *document.Document) {
	if !g.IsShown(d) {
		g.shown[slices.Index(g.shown, g.focused)] = g.PaneOf(d)
		g.focused.hide()
		g.Resize(g.area)
	}
	g.focused = g.PaneOf(d)
}

// Forget drops the pane of a document that has closed. That must not have the focus.
func (g *Grid) Forget(d *document.Document) {
	g.shown = slices.DeleteFunc(g.shown, func(p *Pane) bool { return p.document == d })
	delete(g.panes, d)
	g.Resize(g.area)
}

// IsShown reports whether a document is on show.
func (g *Grid) IsShown(d *document.Document) bool { return slices.Contains(g.shown, g.panes[d]) }

// Focused returns the pane that the keys and the panels are for. It is always on show.
func (g *Grid) Focused() *Pane { return g.focused }

// Resize says what part of the window shows worlds, and shares it out.
func (g *Grid) Resize(area image.Rectangle) {
	g.area = area
	columns := int(math.Ceil(math.Sqrt(float64(len(g.shown)))))
	rows := (len(g.shown) + columns - 1) / columns
	pitch := image.Pt((area.Dx()+gap)/columns, (area.Dy()+gap)/rows)
	size := image.Pt(max(pitch.X-gap, leastSide), max(pitch.Y-gap, leastSide))
	for i, p := range g.shown {
		corner := area.Min.Add(image.Pt(i%columns*pitch.X, i/columns*pitch.Y))
		p.area = image.Rectangle{Min: corner, Max: corner.Add(size)}
	}
}

// Viewports lists those on show.
func (g *Grid) Viewports() []*Viewport {
	var viewports []*Viewport
	for _, p := range g.shown {
		viewports = append(viewports, p.viewports()...)
	}
	return viewports
}

// At returns the viewport at a pixel of the window, or nil.
func (g *Grid) At(pixel image.Point) *Viewport {
	for _, v := range g.Viewports() {
		if pixel.In(v.Area()) {
			return v
		}
	}
	return nil
}

// Update asks each document on show for the pictures that it now needs. While they are held, no world runs.
func (g *Grid) Update(held bool) {
	for _, p := range g.shown {
		p.update(held)
	}
}

// Animate moves the cameras on by a time, and reports whether any moved.
func (g *Grid) Animate(elapsed time.Duration, maySpin bool) (moved bool) {
	for _, p := range g.shown {
		moved = p.animate(elapsed, maySpin) || moved
	}
	return moved
}
