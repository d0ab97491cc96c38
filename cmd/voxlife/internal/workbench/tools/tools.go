package tools

import (
	"math"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/viewport"
	"github.com/voxlife/voxlife/render3d/view"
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

// UsesBrush reports whether the tool has a shape and mirrors.
func (t Tool) UsesBrush() bool { return t == Draw || t == Erase }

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

// A tentative drag changes nothing until it ends, so it can be given up. Meanwhile it shows what it would do.
type tentative interface {
	drag
	marks() []view.Mark
}

// A cameraDrag passes the pixels on to a viewport.
type cameraDrag func(v *viewport.Viewport, dx, dy float64)

func (c cameraDrag) move(at aim, dx, dy float64) { c(at.viewport, dx, dy) }

func (cameraDrag) end() {}

// A choosing drag is a click on one of several worlds. If the pointer strays, it orbits another viewport instead.
type choosing struct {
	choose  func()
	orbited *viewport.Viewport
	// strayed is how far the pointer has gone, in pixels.
	strayed float64
}

const clickSlack = 5 // pixels

func (c *choosing) move(at aim, dx, dy float64) {
	c.strayed += math.Hypot(dx, dy)
	if c.strayed > clickSlack && !at.lens.IsFlat() {
		c.orbited.Orbit(dx, dy)
	}
}

func (c *choosing) end() {
	if c.strayed <= clickSlack {
		c.choose()
	}
}

func (*choosing) marks() []view.Mark { return nil }

func askWhy(_ *Hand, at aim) drag {
	if clicked, ok := at.target(reach{}); ok {
		at.document().Do(document.Explain{Cell: clicked.cell})
	}
	return nil
}
