package workbench

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"strings"

	"github.com/voxlife/voxlife/configs"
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
