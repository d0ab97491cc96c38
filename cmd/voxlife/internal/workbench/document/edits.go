package document

import (
	"errors"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/edit"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/history"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

var errNoSelection = errors.New("nothing is selected; drag out a box with the Select tool, or press Ctrl+A")

// inWorld returns the part of a box that lies in the world, or tells the user that there is none.
func inWorld(d *Document, box space.Box) (inside space.Box, ok bool) {
	inside = box.Intersect(d.state.Topology.Box())
	if inside.Empty() {
		d.report(errNoSelection)
		return inside, false
	}
	return inside, true
}

// editCells changes cells in place, as one step of undo.
func editCells(d *Document, change func(*world.World) error) {
	d.change(func(h *history.History) error { return h.Edit(change) }, ignore)
}

// Clear kills the cells in a box.
type Clear struct{ Box space.Box }

func (c Clear) apply(d *Document) {
	if box, ok := inWorld(d, c.Box); ok {
		editCells(d, func(w *world.World) error { return edit.Clear(w, box) })
	}
}

// ClearAll kills every cell, and goes back to generation 0.
type ClearAll struct{}

func (ClearAll) apply(d *Document) {
	d.change(asWork(func(h *history.History) error {
		return h.Restart(world.Setup{Topology: h.World().Topology(), Rule: h.World().Rule()})
	}), ignore)
}

// Fill replaces the cells in a soup's box with the soup.
type Fill struct{ Soup space.Soup }

func (c Fill) apply(d *Document) {
	if box, ok := inWorld(d, c.Soup.Box); ok {
		c.Soup.Box = box
		editCells(d, func(w *world.World) error { return edit.Fill(w, c.Soup) })
	}
}

// Stamp adds cells, which must never change, with their origin at a corner.
type Stamp struct {
	Cells  *space.Cells
	Corner space.Point
}

func (c Stamp) apply(d *Document) {
	editCells(d, func(w *world.World) error { return edit.Stamp(w, c.Cells, c.Corner) })
}

// Transform turns or mirrors the cells in a box about its middle, and selects the box in which they then lie.
type Transform struct {
	Box      space.Box
	Symmetry edit.Symmetry
}

func (c Transform) apply(d *Document) {
	box, ok := inWorld(d, c.Box)
	if !ok {
		return
	}
	image := c.Symmetry.Box(box)
	if !d.state.Topology.Box().Covers(image) {
		d.report(errors.New("turned, the selection would not fit in the world"))
		return
	}
	d.state.Selection = image
	editCells(d, func(w *world.World) error { return edit.Transform(w, box, c.Symmetry) })
}

// Move moves the cells in a box, as far as the world's edges allow, and selects the box in which they then lie.
type Move struct {
	Box space.Box
	By  space.Point
}

func (c Move) apply(d *Document) {
	box, ok := inWorld(d, c.Box)
	if !ok {
		return
	}
	by := edit.MoveWithin(d.state.Topology.Box(), box, c.By)
	d.state.Selection = box.Translate(by)
	if by != (space.Point{}) {
		editCells(d, func(w *world.World) error { return edit.Move(w, box, by) })
	}
}

// Draw gives a state to a figure, as one step of undo.
type Draw struct {
	Figure edit.Figure
	State  uint8
}

func (c Draw) apply(d *Document) {
	editCells(d, func(w *world.World) error { return edit.Draw(w, c.Figure, c.State) })
}

// Paint is [Draw] for a pen. A series of them is one stroke: it holds a running world still,
// and is one step of undo. [EndStroke] ends it, and so does any other work on the world.
type Paint struct {
	Figure edit.Figure
	State  uint8
	// SoftRadius, unless it is 0, is as for [edit.DrawSoftly].
	SoftRadius int64
}

func (c Paint) draw(w *world.World) error {
	if c.SoftRadius > 0 {
		return edit.DrawSoftly(w, c.Figure, c.SoftRadius, c.State)
	}
	return edit.Draw(w, c.Figure, c.State)
}

func (c Paint) apply(d *Document) {
	d.state.Drawing = true
	d.lastSeek = nil
	d.ask()
	d.runner.Submit(func(h *history.History) error { return h.Stroke(c.draw) }, d.report)
}

// EndStroke ends a series of [Paint] commands.
type EndStroke struct{}

func (EndStroke) apply(d *Document) { d.endStroke() }

func (d *Document) endStroke() {
	if !d.state.Drawing {
		return
	}
	d.state.Drawing = false
	d.change((*history.History).EndStroke, ignore)
	d.ask() // only now, so that no generation comes before that job
}
