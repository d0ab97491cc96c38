package tools

import (
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/edit"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/inspect"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/viewport"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

const (
	selectionColor view.Color = 0x62b0ff
	ghostColor     view.Color = 0x7dffb0
	eraserColor    view.Color = 0xff7a7a
	whyColor       view.Color = 0xffd24d
	countedColor   view.Color = 0xff8a2a
	planeColor     view.Color = 0x8fa3c4
)

// maxMarks bounds the cells of one pattern or neighborhood that are marked, since each is drawn on its own.
const maxMarks = 3000

// Marks returns what is picked out in a viewport that is drawn through a lens.
func (h *Hand) Marks(v *viewport.Viewport, lens *view.Lens) []view.Mark {
	state := v.Document().State()
	if lens.Topology != state.Topology { // a space-time view, or a frame of a world that has since been replaced
		return nil
	}
	var marks []view.Mark
	if h.worksOnPlane() && !lens.IsFlat() && !isCut(lens) {
		marks = append(marks, planeMark(lens, state.Bounds))
	}
	if !state.Selection.Empty() {
		marks = append(marks, view.Mark{Box: state.Selection, Color: selectionColor, Fill: 0.15, Edge: 0.9})
	}
	if box, ok := v.Pane().FollowedObject(); ok {
		marks = append(marks, view.Mark{Box: box.Grow(lens.Topology.Dims(), 2), Color: whyColor, Edge: 0.7})
	}
	if state.Explanation != nil {
		marks = append(marks, explanationMarks(state.Explanation)...)
	}
	if h.aim().document() == v.Document() {
		marks = append(marks, h.pointerMarks()...)
	}
	return marks
}

func planeMark(lens *view.Lens, bounds space.Box) view.Mark {
	axis := lens.PlaneAxis()
	plane := lens.Subject(bounds)
	plane.Min[axis] = lens.SliceAt(axis)
	plane.Max[axis] = lens.SliceAt(axis)
	return view.Mark{Box: plane, Color: planeColor, Fill: 0.05, Edge: 0.35, Grid: 0.22}
}

func explanationMarks(explanation *inspect.Explanation) []view.Mark {
	cell := view.Mark{Box: edit.CellBox(explanation.Cell), Color: selectionColor, Fill: 0.45, Edge: 1}
	if len(explanation.Neighbors) > maxMarks { // they would bury the cells, so they get one box
		around := cell.Box
		for _, neighbor := range explanation.Neighbors {
			around = around.Union(edit.CellBox(neighbor.At))
		}
		return []view.Mark{{Box: around, Color: whyColor, Edge: 0.7}, cell}
	}
	var marks []view.Mark
	for _, neighbor := range explanation.Neighbors {
		box := edit.CellBox(neighbor.At)
		if explanation.Counted[neighbor.State] {
			marks = append(marks, view.Mark{Box: box, Color: countedColor, Fill: 0.6, Edge: 1})
		} else {
			marks = append(marks, view.Mark{Box: box, Color: whyColor, Fill: 0.04, Edge: 0.3})
		}
	}
	return append(marks, cell)
}

// pointerMarks shows what a click would do, or the end of a drag.
func (h *Hand) pointerMarks() []view.Mark {
	if h.IsFloating() {
		corner, ok := h.floatingCorner()
		if !ok {
			return nil
		}
		return h.floating.marksAt(corner)
	}
	if unfinished, ok := h.drag.(tentative); ok {
		return unfinished.marks()
	}
	if h.tool == Move {
		return cutMarks(h.aim(), h.drag)
	}
	if _, movesCamera := h.drag.(cameraDrag); movesCamera {
		return nil
	}
	at := h.aim()
	under, ok := at.target(h.reach())
	if !ok {
		return nil
	}
	cursor := edit.Figure{edit.CellBox(under.cell)}
	if h.tool.UsesBrush() {
		brush := h.Brush(at.document().State().Rule)
		cursor = brush.cursor(under.cell, at)
		if brush.Shape == Soft {
			return figureMarks(cursor, softCursor(toolbox[h.tool].cursor, at.lens.IsFlat()))
		}
	}
	return figureMarks(cursor, view.Mark{Color: toolbox[h.tool].cursor, Fill: 0.3, Edge: 0.9})
}

// softCursor is fainter in a volume, where many of its rows lie behind one another.
func softCursor(color view.Color, isFlat bool) view.Mark {
	if isFlat {
		return view.Mark{Color: color, Fill: 0.2}
	}
	return view.Mark{Color: color, Fill: 0.03}
}

// ghostCell marks a cell that is about to be put down.
var ghostCell = view.Mark{Color: ghostColor, Fill: 0.45, Edge: 0.5}

// figureMarks gives each box of a figure the look of one mark. Of very many, it picks some from all over.
func figureMarks(figure edit.Figure, look view.Mark) []view.Mark {
	var marks []view.Mark
	for i := 0; i < len(figure); i += 1 + len(figure)/(maxMarks+1) {
		look.Box = figure[i]
		marks = append(marks, look)
	}
	return marks
}

func (f *floating) marksAt(corner space.Point) []view.Mark {
	var cells edit.Figure
	for cell := range f.cells.All() {
		if len(cells) == maxMarks {
			break
		}
		cells = append(cells, edit.CellBox(cell.Add(corner)))
	}
	around := view.Mark{Box: space.BoxOfSize(corner, f.size[:]...), Color: ghostColor, Edge: 0.4, Heading: f.heading}
	return append([]view.Mark{around}, figureMarks(cells, ghostCell)...)
}
