package tools

import (
	"context"
	"errors"
	"fmt"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/camera"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/edit"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/inspect"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/message"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/task"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A floating pattern follows the pointer until it is dropped.
type floating struct {
	// document is the one that it was made ready for.
	document *document.Document
	// cells has its corner at the origin, and never changes.
	cells *space.Cells
	size  space.Point
	// dragged says that letting go of the button drops it.
	dragged bool
	// rule is the one that it will run under, and heading its displacement there if it is known to be a ship.
	rule    rules.Rule
	heading space.Point
}

func (f *floating) setCells(cells *space.Cells, tasks *task.Group) {
	corner := cells.Bounds().Min
	f.cells = cells.Map(cells.Dims(), func(at space.Point, state uint8) (space.Point, uint8) {
		return at.Sub(corner), state
	})
	f.size = f.cells.Bounds().Size()
	f.findHeading(tasks)
}

func (f *floating) findHeading(tasks *task.Group) {
	const largestShip = 2000 // cells
	f.heading = space.Point{}
	cells := f.cells
	if cells.Population() > largestShip {
		return
	}
	setup := world.Setup{Topology: space.Infinite(cells.Dims()), Rule: f.rule, Cells: cells}
	var heading space.Point
	tasks.Begin(task.Kind{}).Go(nil, func(ctx context.Context) (err error) {
		heading, err = inspect.Heading(ctx, setup)
		return err
	}, func(error) { // a pattern that cannot be followed has no arrow
		if f.cells == cells {
			f.heading = heading
		}
	})
}

// IsFloating reports whether a pattern is waiting to be placed, in a world that still has its dimension.
func (h *Hand) IsFloating() bool {
	return h.floating != nil && h.floating.cells.Dims() == h.floating.document.State().Topology.Dims()
}

// Pick floats a pattern over a document, to be dropped by a click or, if it is dragged, by letting go.
// One that is not dragged first offers to bring its own rule.
func (h *Hand) Pick(d *document.Document, p *patterns.Pattern, dragged bool) {
	if dragged {
		h.float(d, p, d.State().Rule, dragged)
		return
	}
	offerRule(h.board, d, p, func(rule rules.Rule) { h.float(d, p, rule, dragged) })
}

// Place puts a pattern's upper-left corner at that of a document's selection. With no selection it floats the pattern.
func (h *Hand) Place(d *document.Document, p *patterns.Pattern) {
	selection := d.State().Selection
	offerRule(h.board, d, p, func(rule rules.Rule) {
		if h.float(d, p, rule, false) && !selection.Empty() {
			h.dropAt(selection.Min)
		}
	})
}

// offerRule asks whether to change to a pattern's rule, where that is another and can run. then gets the rule in force.
func offerRule(board *message.Board, d *document.Document, p *patterns.Pattern, then func(rules.Rule)) {
	state := d.State()
	own, err := d.RuleSearch().RuleOf(p)
	if err != nil || p.Rule == "" || p.Dims != state.Topology.Dims() || rules.Equal(own, state.Rule) {
		then(state.Rule)
		return
	}
	bring := func() {
		d.Do(document.SetRule{Rule: own, Dims: p.Dims})
		then(own)
	}
	board.Ask(
		fmt.Sprintf("This pattern was made for the rule %s, and the world's rule is %s.", p.Rule, state.RuleName()),
		message.Choice{Label: "Use its rule", Do: bring},
		message.Choice{Label: "Keep the world's", Do: func() { then(state.Rule) }},
	)
}

// float reports whether the pattern fits a world that has, or is about to have, a rule.
func (h *Hand) float(d *document.Document, p *patterns.Pattern, rule rules.Rule, dragged bool) (ok bool) {
	h.grid.PaneOf(d).Adjust(camera.FacePlane)
	state := d.State()
	state.Rule = rule
	cells, err := cellsFor(state, p)
	if err != nil {
		h.board.Fail(err)
		return false
	}
	h.floating = &floating{document: d, dragged: dragged, rule: rule}
	h.floating.setCells(cells, h.tasks)
	h.board.Tell(placingAdvice(state, p, dragged)...)
	return true
}

// dropNothing gives up the floating pattern, and the advice on placing it.
func (h *Hand) dropNothing() {
	h.floating = nil
	h.board.Dismiss()
}

func (h *Hand) dropAt(corner space.Point) {
	dropped := h.floating
	h.dropNothing()
	dropped.document.Do(document.Stamp{Cells: dropped.cells, Corner: corner})
}

func (h *Hand) dropAtPointer() {
	if corner, ok := h.floatingCorner(); ok {
		h.dropAt(corner)
	}
}

// floatingCorner returns where the floating pattern's corner is, with its middle under the pointer.
func (h *Hand) floatingCorner() (corner space.Point, ok bool) {
	at := h.aim()
	middle, ok := at.target(h.reach())
	for axis, size := range h.floating.size {
		corner[axis] = middle.cell[axis] - (size-1)/2
	}
	return corner, ok && at.document() == h.floating.document && at.isEditable()
}

// cellsFor makes a pattern ready for a world. In a volume, a flat one is laid on the slice plane.
func cellsFor(state document.State, p *patterns.Pattern) (*space.Cells, error) {
	dims, states := state.Topology.Dims(), state.Rule.States()
	cells, err := space.Collect(p.Cells, p.Dims, edit.MaxCopyBytes)
	switch {
	case err != nil:
		return nil, err
	case p.Dims > dims:
		return nil, fmt.Errorf("that is a %dD pattern and this is a %dD world; Tab switches worlds", p.Dims, dims)
	case cells.Population() == 0:
		return nil, errors.New("the pattern has no cells")
	case int(cells.MaxState()) >= states:
		return nil, fmt.Errorf("the pattern has state %d, and this rule has only %d states", cells.MaxState(), states)
	}
	needsLaying := p.Dims < 3 && dims >= 3
	plane := slicePlane(state)
	return cells.Map(dims, func(at space.Point, state uint8) (space.Point, uint8) {
		if !needsLaying {
			return at, state
		}
		var laid space.Point
		laid[plane.across] = at[0]
		laid[plane.down] = at[1]
		return laid, state
	}), nil
}

func placingAdvice(state document.State, p *patterns.Pattern, dragged bool) []string {
	gesture := "Click"
	if dragged {
		gesture = "Let go"
	}
	lines := []string{gesture + " to place it. T turns it, H and J flip it, Esc cancels."}
	if p.CutShort {
		lines = append(lines, "It ends early, with no closing !, so some may be missing.")
	}
	lines = append(lines, p.Notes...)
	if p.Rule != "" && !suits(state, p) {
		lines = append(lines, fmt.Sprintf("It was made for the rule %s.", p.Rule))
	}
	return lines
}

// A plane is the axes of a slice as it is seen flat, and the one that runs away from the viewer.
type plane struct{ across, down, away int }

func slicePlane(state document.State) plane {
	lens := view.Lens{View: state.View, Topology: state.Topology}
	lens.Layout = view.Flat
	shown := lens.Shown()
	return plane{across: shown[0], down: shown[1], away: lens.PlaneAxis()}
}

// A Turn is a symmetry as it looks in the slice plane.
type Turn int

// The turns. The first two are a quarter turn: within the plane, and out of it.
const (
	Clockwise Turn = iota
	Tilt
	FlipAcross
	FlipDown
)

// symmetry returns nil if the world has too few dimensions for the turn.
func (t Turn) symmetry(state document.State) edit.Symmetry {
	plane, dims := slicePlane(state), state.Topology.Dims()
	switch {
	case t == Clockwise && dims >= 2:
		return edit.QuarterTurn(plane.across, plane.down)
	case t == Tilt && dims >= 3:
		return edit.QuarterTurn(plane.down, plane.away)
	case t == FlipAcross:
		return edit.Mirror(plane.across)
	case t == FlipDown:
		return edit.Mirror(plane.down)
	}
	return nil
}

// Turn turns the pattern that floats over a document, or else its selection.
func (h *Hand) Turn(d *document.Document, turn Turn) {
	state := d.State()
	symmetry := turn.symmetry(state)
	switch {
	case symmetry == nil:
	case h.IsFloating() && h.floating.document == d:
		h.floating.setCells(symmetry.Cells(h.floating.cells), h.tasks)
	default:
		d.Do(document.Transform{Box: state.Selection, Symmetry: symmetry})
	}
}
