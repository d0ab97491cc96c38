package tools

import (
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/edit"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/viewport"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// A Tool is what the left button does.
type Tool int

// The tools.
const (
	Move Tool = iota
	Draw
	Erase
	Select
	Why
)

// A toolEntry is all that sets one tool apart.
type toolEntry struct {
	// press acts on a click, and returns the drag that follows, or nil.
	press func(*Hand, aim) drag
	reach reach
	// cursor marks the cell that a click would act on.
	cursor view.Color
	// showsPlane marks the slice plane of a volume that is not cut, since the tool works there.
	showsPlane bool
}

var toolbox = map[Tool]toolEntry{
	Move:   {reach: reach{throughCuts: true}},
	Draw:   {press: beginDrawing, reach: reach{builds: true}, cursor: ghostColor, showsPlane: true},
	Erase:  {press: beginErasing, cursor: eraserColor},
	Select: {press: beginSelecting, cursor: selectionColor, showsPlane: true},
	Why:    {press: askWhy, cursor: whyColor},
}

// A drag is what the pointer does while a button is down.
type drag interface {
	move(at aim, dx, dy float64)
	end()
}

// A cameraDrag passes the pixels on to a viewport.
type cameraDrag func(v *viewport.Viewport, dx, dy float64)

func (c cameraDrag) move(at aim, dx, dy float64) { c(at.viewport, dx, dy) }

func (cameraDrag) end() {}

// A stroke is one drag of the brush, and one step of undo.
type stroke struct {
	document *document.Document
	last     target
	state    uint8
}

func beginDrawing(h *Hand, at aim) drag {
	return beginStroke(at, reach{builds: true}, h.Brush(at.document().State().Rule.States()))
}

func beginErasing(_ *Hand, at aim) drag { return beginStroke(at, reach{}, 0) }

func beginStroke(at aim, r reach, state uint8) drag {
	first, ok := at.target(r)
	if !ok {
		return nil
	}
	s := &stroke{document: at.document(), last: first, state: state}
	s.paintTo(first.cell)
	return s
}

// move does nothing on a face, where a drag would pile cells up towards the eye,
// or once another command has ended the stroke.
func (s *stroke) move(at aim, _, _ float64) {
	if s.last.onFace || !s.document.State().Drawing {
		return
	}
	if cell, ok := at.onPlane(); ok {
		s.paintTo(cell)
	}
}

func (s *stroke) paintTo(cell space.Point) {
	s.document.Do(document.Paint{From: s.last.cell, To: cell, State: s.state})
	s.last.cell = cell
}

func (s *stroke) end() { s.document.Do(document.EndStroke{}) }

// A selecting drag stretches the selection from the cell of the slice plane where it began.
type selecting struct{ anchor space.Point }

func beginSelecting(_ *Hand, at aim) drag {
	first, ok := at.target(reach{})
	if !ok {
		at.document().Do(document.Select{Box: space.NoBox()})
		return nil
	}
	at.document().Do(document.Select{Box: edit.CellBox(first.cell)})
	anchor, _ := at.onPlane()
	return selecting{anchor: anchor}
}

func (s selecting) move(at aim, _, _ float64) {
	state := at.document().State()
	cell, _ := at.onPlane()
	box := edit.CellBox(s.anchor).Union(edit.CellBox(cell))
	if goesRightThrough := !at.lens.IsFlat() && !isCut(&at.lens); goesRightThrough {
		axis := at.lens.PlaneAxis()
		subject := at.lens.Subject(state.Bounds)
		box.Min[axis] = subject.Min[axis]
		box.Max[axis] = subject.Max[axis]
	}
	at.document().Do(document.Select{Box: box.Intersect(state.Topology.Box())})
}

func (selecting) end() {}

func askWhy(_ *Hand, at aim) drag {
	if clicked, ok := at.target(reach{}); ok {
		at.document().Do(document.Explain{Cell: clicked.cell})
	}
	return nil
}
