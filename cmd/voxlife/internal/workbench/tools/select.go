package tools

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/camera"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/edit"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/viewport"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// beginSelecting moves the selection if the press is inside that, and otherwise begins a new one.
func beginSelecting(_ *Hand, at aim) drag {
	first, ok := at.target(reach{})
	if !ok {
		at.document().Do(document.Select{Box: space.NoBox()})
		return nil
	}
	if selection := at.document().State().Selection; selection.Contains(first.cell) {
		return &moving{document: at.document(), box: selection, cells: cellsInSight(at, selection), anchor: first.cell}
	}
	at.document().Do(document.Select{Box: edit.CellBox(first.cell)})
	anchor, _ := at.onPlane()
	return selecting{anchor: anchor}
}

// A selecting drag stretches the selection from the cell of the slice plane where it began.
type selecting struct{ anchor space.Point }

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

// A moving drag takes the selection and its cells along the slice plane. One that goes nowhere selects a cell.
type moving struct {
	document *document.Document
	box      space.Box
	// cells are some of those in the box, to show where they will land.
	cells      edit.Figure
	anchor, by space.Point
	hasMoved   bool
}

// cellsInSight returns the live cells that a viewport shows in a box, unless that is too large to look through.
func cellsInSight(at aim, box space.Box) (cells edit.Figure) {
	const mostLookedAt = 1 << 18
	frame, fits := at.viewport.Frame()
	box = box.Intersect(at.lens.Visible())
	if !fits || frame.Window.Level > 0 || at.dims() == 1 || box.Volume() > mostLookedAt {
		return nil
	}
	for cell := range box.Points() {
		if frame.At(frame.Window.Project(cell)) != 0 && len(cells) < maxMarks {
			cells = append(cells, edit.CellBox(cell))
		}
	}
	return cells
}

func (m *moving) move(at aim, _, _ float64) {
	if cell, ok := at.onPlaneThrough(m.anchor); ok {
		m.hasMoved = m.hasMoved || cell != m.anchor
		m.by = edit.MoveWithin(m.document.State().Topology.Box(), m.box, cell.Sub(m.anchor))
	}
}

func (m *moving) end() {
	if m.hasMoved {
		m.document.Do(document.Move{Box: m.box, By: m.by})
	} else {
		m.document.Do(document.Select{Box: edit.CellBox(m.anchor)})
	}
}

func (m *moving) marks() []view.Mark {
	marks := append(figureMarks(m.cells, ghostCell), view.Mark{Box: m.box, Color: ghostColor, Edge: 0.9})
	for i := range marks {
		marks[i].Box = marks[i].Box.Translate(m.by)
	}
	return marks
}

// NudgeSelection moves a pane's selection by one cell, along the axis that runs most nearly that way on the screen.
func NudgeSelection(pane *viewport.Pane, right, down float64) {
	lens, state := pane.Main().Lens(), pane.Document().State()
	var by space.Point
	if axis, way := camera.AxisToward(&lens, mgl64.Vec3{right, -down, 0}); axis < state.Topology.Dims() {
		by[axis] = way
	}
	pane.Document().Do(document.Move{Box: state.Selection, By: by})
}
