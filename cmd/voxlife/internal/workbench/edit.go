package workbench

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// maxCopyBytes bounds what is copied, pasted or turned, so that none of those stalls the window.
const maxCopyBytes = 64 << 20

var errNoSelection = errors.New("select a box first, with the Select tool or Ctrl+A")

// Undo takes back the last edit, and goes back to the generation at which it was made.
func (b *Workbench) Undo() { b.travel(func(s *session) error { return s.travel(&s.undo, &s.redo) }) }

// Redo takes back the last [Workbench.Undo].
func (b *Workbench) Redo() { b.travel(func(s *session) error { return s.travel(&s.redo, &s.undo) }) }

func (b *Workbench) travel(work func(*session) error) {
	b.endStroke()
	b.Running = false
	b.ask()
	b.change(work)
}

func (b *Workbench) edit(change func(*world.World) error) {
	b.endStroke()
	b.change(func(s *session) error { return s.edit(change) })
}

func checkExpandable(w *world.World, box space.Box) error {
	if tree, ok := w.Compact().(*space.Tree); ok && box.Intersect(w.Bounds()).Volume() > 8*maxCopyBytes {
		return space.CheckMemory("the selection", tree.ExpandedBytes(), 8*maxCopyBytes)
	}
	return nil
}

func copyCells(w *world.World, box space.Box) (*space.Cells, error) {
	cells, err := space.NewCells(w.Topology().Dims()), checkExpandable(w, box)
	if err != nil {
		return nil, err
	}
	for chunk := range w.ChunksIn(box) {
		cells.Paste(chunk)
		if err := space.CheckMemory("the selection", float64(cells.Bytes()), maxCopyBytes); err != nil {
			return nil, err
		}
	}
	return cells, nil
}

func clearCells(w *world.World, box space.Box) error {
	if err := checkExpandable(w, box); err != nil {
		return err
	}
	for chunk := range w.ChunksIn(box) {
		if err := w.Write(space.NewGrid(chunk.Box())); err != nil {
			return err
		}
	}
	return nil
}

// stamp adds cells to the world, leaving the others as they are. They wrap round the edges that do.
func stamp(w *world.World, cells *space.Cells, corner space.Point) error {
	topology := w.Topology()
	placed := cells.Map(topology.Dims(), func(at space.Point, state uint8) (space.Point, uint8) {
		at, wall := topology.Resolve(at.Add(corner))
		if wall != space.NoWall {
			return at, 0
		}
		return at, state
	})
	for chunk := range placed.Chunks() {
		merged := w.Read(chunk.Box())
		for at, state := range chunk.All() {
			merged.Set(at, state)
		}
		if err := w.Write(merged); err != nil {
			return err
		}
	}
	return nil
}

// selected returns the selection, or tells the user that there is none.
func (b *Workbench) selected() (space.Box, bool) {
	box := b.Selection.Intersect(b.Status.Topology.Box())
	if box.Empty() {
		b.Fail(errNoSelection)
	}
	return box, !box.Empty()
}

// SelectAll selects the box around all the cells.
func (b *Workbench) SelectAll() { b.Selection = b.Status.Bounds }

// Clear kills the selected cells.
func (b *Workbench) Clear() {
	if box, ok := b.selected(); ok {
		b.edit(func(w *world.World) error { return clearCells(w, box) })
	}
}

// ClearAll kills every cell, and goes back to generation 0.
func (b *Workbench) ClearAll() { b.restart(b.Status.Topology, b.Status.Rule, nil) }

// Fill replaces the selection with random cells, at the soup's density.
func (b *Workbench) Fill() {
	box, ok := b.selected()
	if !ok {
		return
	}
	soup := space.Soup{Box: box, Density: b.Config.Soup.Density, Seed: rand.Int64()}
	b.edit(func(w *world.World) error {
		err := space.CheckMemory("the fill", 2*space.GridBytes(box, 2), w.Setup().MaxMemory)
		for chunk := range soup.Chunks() {
			if err != nil {
				break
			}
			err = w.Write(chunk)
		}
		return err
	})
}

// Copy puts the selection on the clipboard as RLE.
func (b *Workbench) Copy() { b.copyThen(func() {}) }

// Cut is [Workbench.Copy] and then [Workbench.Clear].
func (b *Workbench) Cut() { b.copyThen(b.Clear) }

func (b *Workbench) copyThen(then func()) {
	box, ok := b.selected()
	if !ok {
		return
	}
	var text strings.Builder
	b.do(func(s *session) error {
		cells, err := copyCells(s.world, box)
		if err == nil {
			config := configs.Config{Topology: space.Infinite(cells.Dims()), Rule: s.world.Rule(), Cells: cells}
			_, err = config.Write(&text, ".rle", space.NoLimit)
		}
		return err
	}, func() {
		_, rle, _ := strings.Cut(text.String(), "\n") // without the line that states its position
		b.options.Clipboard.SetClipboard(rle)
		b.Tell("Copied as RLE.")
		then()
	})
}

// A floating pattern follows the pointer until it is dropped. Its corner is the origin.
type floating struct {
	cells *space.Cells
	size  space.Point
	// dragged says that letting go of the button drops it.
	dragged bool
}

func newFloating(cells *space.Cells) *floating {
	corner := cells.Bounds().Min
	cells = cells.Map(cells.Dims(), func(at space.Point, state uint8) (space.Point, uint8) { return at.Sub(corner), state })
	return &floating{cells: cells, size: cells.Bounds().Size()}
}

// Floating reports whether a pattern is waiting to be dropped.
func (b *Workbench) Floating() bool { return b.floating != nil }

// prepare makes a pattern ready for this world. A flat one is laid on the slice plane.
func (b *Workbench) prepare(p *patterns.Pattern) (*floating, error) {
	dims, lens := b.Status.Topology.Dims(), b.flatLens()
	cells, err := space.Collect(p.Cells, p.Dims, maxCopyBytes)
	switch {
	case err != nil:
		return nil, err
	case p.Dims > dims:
		return nil, fmt.Errorf("that is a %dD pattern and this is a %dD world; Tab switches worlds", p.Dims, dims)
	case cells.Population() == 0:
		return nil, errors.New("the pattern has no cells")
	case int(cells.MaxState()) >= b.Status.Rule.States():
		return nil, fmt.Errorf("the pattern has state %d, and this rule has only %d states", cells.MaxState(), b.Status.Rule.States())
	}
	return newFloating(cells.Map(dims, func(at space.Point, state uint8) (space.Point, uint8) {
		if p.Dims > 2 || dims < 3 {
			return at, state
		}
		var laid space.Point
		laid[lens.Shown()[0]], laid[lens.Shown()[1]] = at[0], at[1]
		return laid, state
	})), nil
}

// Paste takes a pattern in any text format from the clipboard, and floats it.
func (b *Workbench) Paste() {
	p, err := patterns.Decode(strings.NewReader(b.options.Clipboard.Clipboard()), maxCopyBytes)
	if err != nil {
		b.Fail(fmt.Errorf("the clipboard holds no pattern: %w", err))
		return
	}
	b.Pick(p, false)
}

// SuitsRule reports whether a pattern was made for the present rule and dimension.
func (b *Workbench) SuitsRule(p *patterns.Pattern) bool {
	rule, _, _, err := configs.ParseRule(cmp.Or(p.Rule, "B3/S23"), p.Dims)
	return err == nil && p.Dims == b.Status.Topology.Dims() && rules.Equal(rule, b.Status.Rule)
}

// Pick floats a pattern, to be dropped by a click, or if it is dragged, by letting go.
func (b *Workbench) Pick(p *patterns.Pattern, dragged bool) {
	f, err := b.prepare(p)
	if b.Fail(err); err != nil {
		return
	}
	b.floating, f.dragged = f, dragged
	b.Tell("%s to place it. T turns it, H and J flip it, Esc cancels.", map[bool]string{true: "Let go", false: "Click"}[dragged])
	if p.Rule != "" && !b.SuitsRule(p) {
		b.Notice.Text += fmt.Sprintf("\nIt was made for the rule %s.", p.Rule)
	}
}

// Place puts a pattern's upper-left corner at the selection's. With no selection it floats the pattern.
func (b *Workbench) Place(p *patterns.Pattern) {
	if b.Pick(p, false); b.floating != nil && !b.Selection.Empty() {
		b.Notice = Notice{}
		b.drop(b.Selection.Min)
	}
}

func (b *Workbench) drop(corner space.Point) {
	cells := b.floating.cells
	b.floating = nil
	b.edit(func(w *world.World) error { return stamp(w, cells, corner) })
}

// Turn rotates the floating pattern, or else the selection, a quarter turn clockwise in the slice plane.
func (b *Workbench) Turn() {
	lens := b.flatLens()
	if b.Status.Topology.Dims() > 1 {
		across, down := lens.Shown()[0], lens.Shown()[1]
		b.transform(func(p space.Point) space.Point {
			p[across], p[down] = -p[down], p[across]
			return p
		})
	}
}

// Tilt rotates a quarter turn out of the slice plane.
func (b *Workbench) Tilt() {
	lens := b.flatLens()
	if b.Status.Topology.Dims() > 2 {
		down, away := lens.Shown()[1], lens.PlaneAxis()
		b.transform(func(p space.Point) space.Point {
			p[down], p[away] = -p[away], p[down]
			return p
		})
	}
}

// Flip mirrors the floating pattern, or else the selection, along the first (0) or second (1) axis of the slice plane.
func (b *Workbench) Flip(which int) {
	lens := b.flatLens()
	axis := lens.Shown()[which]
	b.transform(func(p space.Point) space.Point {
		p[axis] = -p[axis]
		return p
	})
}

func (b *Workbench) transform(turn func(space.Point) space.Point) {
	turned := func(cells *space.Cells, about space.Point) *space.Cells {
		return cells.Map(cells.Dims(), func(at space.Point, state uint8) (space.Point, uint8) { return turn(at.Sub(about)), state })
	}
	if f := b.floating; f != nil {
		b.floating = newFloating(turned(f.cells, space.Point{}))
		b.floating.dragged = f.dragged
		return
	}
	box, ok := b.selected()
	if !ok {
		return
	}
	far := turn(box.Max.Sub(box.Min))
	image := space.Box{}.Union(space.Box{Min: far, Max: far})
	corner := box.Min.Sub(image.Min)
	for axis := range corner { // about the middle; rounding towards 0 brings four turns back to the start
		corner[axis] += (box.Size()[axis] - image.Size()[axis]) / 2
	}
	if !b.Status.Topology.Box().Covers(image.Translate(corner)) {
		b.Fail(errors.New("turned, the selection would not fit in the world"))
		return
	}
	b.Selection = image.Translate(corner)
	b.edit(func(w *world.World) error {
		cells, err := copyCells(w, box)
		if err != nil {
			return err
		}
		return cmp.Or(clearCells(w, box), stamp(w, turned(cells, box.Min), corner))
	})
}

// Cancel drops whatever is in hand: a question, a dialog, the help, a floating pattern, or the selection.
func (b *Workbench) Cancel() {
	switch {
	case b.Question != nil:
		b.Question = nil
	case b.Browser != nil:
		b.Browser = nil
	case b.ShowHelp:
		b.ShowHelp = false
	case b.floating != nil:
		b.floating, b.Notice = nil, Notice{}
	default:
		b.Selection, b.why, b.Notice = space.NoBox(), nil, Notice{}
	}
}

// Palette returns the library's entries that match a search, those for the present rule first.
func (b *Workbench) Palette(search string) (suited, others []patterns.Entry) {
	for _, entry := range patterns.Library() {
		text := strings.ToLower(strings.Join([]string{entry.Key, entry.Name, entry.Category, entry.Rule, entry.Author}, " "))
		switch {
		case slices.ContainsFunc(strings.Fields(strings.ToLower(search)), func(word string) bool { return !strings.Contains(text, word) }):
		case b.SuitsRule(entry.Pattern):
			suited = append(suited, entry)
		default:
			others = append(others, entry)
		}
	}
	return suited, others
}
