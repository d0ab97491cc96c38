package tools

import (
	"math"
	"slices"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/edit"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// A Shape is what a drag draws or erases.
type Shape int

// The shapes. A pen follows the pointer, and so does the soft one, which is for a continuous rule.
// The others stretch from where the drag began, which is a ball's center.
const (
	Pen Shape = iota
	Line
	Box
	Ball
	Soft
)

// A Brush is how the Draw and Erase tools work.
type Brush struct {
	// State is the one that is drawn.
	State uint8
	Shape Shape
	// Mirrors says for each axis whether all is drawn again, across the middle of that.
	Mirrors [space.MaxDims]bool
	// Continuous says that this is the brush for such rules. SoftRadius is then where its soft shape fades out.
	Continuous bool
	SoftRadius int64
}

// firstBrushes returns the brush for ordinary rules and the one for continuous ones, by their field Continuous.
func firstBrushes() map[bool]Brush {
	return map[bool]Brush{
		false: {State: 1},
		true:  {State: 200, Shape: Soft, Continuous: true, SoftRadius: 8},
	}
}

// cursor returns the cells that a click on one would cover. Of the soft shape, those are the ones that it half fills.
func (b Brush) cursor(cell space.Point, at aim) edit.Figure {
	figure := edit.Figure{edit.CellBox(cell)}
	if b.Shape == Soft {
		figure = ballInSight(at, cell, cell.Add(space.Point{b.SoftRadius / 2}))
	}
	return b.mirrored(figure, at.document().State().Topology)
}

// ballInSight returns a ball along the axes of the picture, but for time.
func ballInSight(at aim, center, edge space.Point) edit.Figure {
	isTime := func(axis int) bool { return axis >= at.dims() }
	return edit.Ball(center, edge, slices.DeleteFunc(slices.Clone(at.lens.Shown()), isTime))
}

func (b Brush) mirrored(figure edit.Figure, topology space.Topology) edit.Figure {
	for axis, isOn := range b.Mirrors[:topology.Dims()] {
		if isOn {
			figure = figure.Mirrored(topology, axis)
		}
	}
	return figure
}

func beginDrawing(h *Hand, at aim) drag {
	return beginBrushing(at, reach{builds: true}, h.Brush(at.document().State().Rule))
}

func beginErasing(h *Hand, at aim) drag {
	eraser := h.Brush(at.document().State().Rule)
	eraser.State = 0
	return beginBrushing(at, reach{}, eraser)
}

func beginBrushing(at aim, r reach, brush Brush) drag {
	first, ok := at.target(r)
	if !ok {
		return nil
	}
	if brush.Shape != Pen && brush.Shape != Soft {
		s := &stretching{document: at.document(), brush: brush, anchor: first.cell}
		s.stretchTo(at, first.cell)
		return s
	}
	s := &stroke{document: at.document(), brush: brush, last: first}
	s.paintTo(first.cell)
	return s
}

// A stroke is one drag of the pen, and one step of undo.
type stroke struct {
	document *document.Document
	brush    Brush
	last     target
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
	figure := s.brush.mirrored(edit.Line(s.last.cell, cell), s.document.State().Topology)
	paint := document.Paint{Figure: figure, State: s.brush.State}
	if s.brush.Shape == Soft {
		paint.SoftRadius = s.brush.SoftRadius
	}
	s.document.Do(paint)
	s.last.cell = cell
}

func (s *stroke) end() { s.document.Do(document.EndStroke{}) }

// A stretching drag draws a line, a box or a ball when it ends.
type stretching struct {
	document     *document.Document
	brush        Brush
	anchor, last space.Point
	figure       edit.Figure
}

func (s *stretching) move(at aim, _, _ float64) {
	if cell, ok := at.onPlaneThrough(s.anchor); ok && cell != s.last {
		s.stretchTo(at, cell)
	}
}

func (s *stretching) stretchTo(at aim, cell space.Point) {
	s.last = cell
	switch s.brush.Shape {
	case Box:
		s.figure = edit.Figure{boxBetween(&at.lens, s.anchor, cell)}
	case Ball:
		s.figure = ballInSight(at, s.anchor, cell)
	default:
		s.figure = edit.Line(s.anchor, cell)
	}
	s.figure = s.brush.mirrored(s.figure, s.document.State().Topology)
}

// boxBetween returns the box with two corners in one plane. In a volume it is as deep as its shorter side.
func boxBetween(lens *view.Lens, a, b space.Point) space.Box {
	box := edit.CellBox(a).Union(edit.CellBox(b))
	if lens.IsFlat() {
		return box
	}
	away, depth := lens.PlaneAxis(), int64(math.MaxInt64)
	for _, axis := range lens.Shown() {
		if axis != away {
			depth = min(depth, box.Size()[axis])
		}
	}
	box.Min[away] -= depth / 2
	box.Max[away] = box.Min[away] + depth - 1
	return box
}

func (s *stretching) end() { s.document.Do(document.Draw{Figure: s.figure, State: s.brush.State}) }

func (s *stretching) marks() []view.Mark {
	color := ghostColor
	if s.brush.State == 0 {
		color = eraserColor
	}
	mark := view.Mark{Color: color, Fill: 0.3}
	if s.brush.Shape == Box {
		mark.Edge = 0.9
	}
	return figureMarks(s.figure, mark)
}
