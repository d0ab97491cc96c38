// Package edit copies and changes the cells of a world. It knows nothing of documents, undo or the pointer.
package edit

import (
	"errors"
	"strings"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

const (
	// MaxCopyBytes bounds what is copied, pasted or turned, so that none of those stalls the window.
	MaxCopyBytes = 64 << 20
	// maxVisitedBytes bounds the expanded size of a tree whose cells are visited. That estimate errs on the high side.
	maxVisitedBytes = 8 * MaxCopyBytes
)

// CellBox returns the box of one cell.
func CellBox(cell space.Point) space.Box { return space.Box{Min: cell, Max: cell} }

// checkVisitable refuses a box of a world that is held as a tree, if it may have far too many cells to visit.
func checkVisitable(w *world.World, box space.Box) error {
	if box.Intersect(w.Bounds()).Volume() <= maxVisitedBytes {
		return nil
	}
	if tree, ok := w.Compact().(*space.Tree); ok {
		return space.CheckMemory("the selection", tree.ExpandedBytes(), maxVisitedBytes)
	}
	return nil
}

// Copy returns the cells in a box.
func Copy(w *world.World, box space.Box) (*space.Cells, error) {
	if err := checkVisitable(w, box); err != nil {
		return nil, err
	}
	cells := space.NewCells(w.Topology().Dims())
	for chunk := range w.ChunksIn(box) {
		cells.Paste(chunk)
		if err := space.CheckMemory("the selection", float64(cells.Bytes()), MaxCopyBytes); err != nil {
			return nil, err
		}
	}
	return cells, nil
}

// CopyRLE returns the cells in a box as RLE, without their position.
func CopyRLE(w *world.World, box space.Box) (string, error) {
	cells, err := Copy(w, box)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	config := configs.Config{Topology: space.Infinite(cells.Dims()), Rule: w.Rule(), Cells: cells}
	if _, err := config.Write(&text, ".rle", space.NoLimit); err != nil {
		return "", err
	}
	_, afterPosition, _ := strings.Cut(text.String(), "\n")
	return afterPosition, nil
}

// Clear kills the cells in a box.
func Clear(w *world.World, box space.Box) error {
	if err := checkVisitable(w, box); err != nil {
		return err
	}
	for chunk := range w.ChunksIn(box) {
		if err := w.Write(space.NewGrid(chunk.Box())); err != nil {
			return err
		}
	}
	return nil
}

// Fill replaces the cells in a soup's box with the soup.
func Fill(w *world.World, soup space.Soup) error {
	const generationsHeld, states = 2, 2
	need := generationsHeld * space.GridBytes(soup.Box, states)
	if err := space.CheckMemory("the fill", need, w.Setup().MaxMemory); err != nil {
		return err
	}
	for chunk := range soup.Chunks() {
		if err := w.Write(chunk); err != nil {
			return err
		}
	}
	return nil
}

// Stamp adds cells, moved by corner, and leaves the others as they are. They wrap round the edges that do.
func Stamp(w *world.World, cells *space.Cells, corner space.Point) error {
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

// MoveWithin returns as much of a move as keeps a box within limits.
func MoveWithin(limits, box space.Box, by space.Point) space.Point {
	for axis, distance := range by {
		by[axis] = min(max(distance, limits.Min[axis]-box.Min[axis]), limits.Max[axis]-box.Max[axis])
	}
	return by
}

// Move moves the cells in a box. They are added to those that they land on.
func Move(w *world.World, box space.Box, by space.Point) error {
	cells, err := Copy(w, box)
	if err != nil {
		return err
	}
	if err := Clear(w, box); err != nil {
		return err
	}
	return Stamp(w, cells, by)
}

// ErrNotPlanar says that [Lift] was asked of a world that is not 2D.
var ErrNotPlanar = errors.New("only a 2D pattern can be lifted into 3D")

// Lift returns the live cells of a 2D world as two layers around the origin of a 3D one.
func Lift(w *world.World) (*space.Cells, error) {
	if w.Topology().Dims() != 2 {
		return nil, ErrNotPlanar
	}
	flat, err := Copy(w, space.Everywhere())
	if err != nil {
		return nil, err
	}
	size := flat.Bounds().Size()
	middle := flat.Bounds().Min.Add(space.Point{size[0] / 2, size[1] / 2})
	layers := space.NewCells(3)
	for at, state := range flat.All() {
		if state == 1 {
			layers.Set(at.Sub(middle), 1)
			layers.Set(at.Sub(middle).Add(space.Point{2: -1}), 1)
		}
	}
	return layers, nil
}
