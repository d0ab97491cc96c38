package edit

import (
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A Symmetry turns or mirrors space about the origin.
type Symmetry func(space.Point) space.Point

// QuarterTurn returns the turn that takes one axis to another.
func QuarterTurn(from, to int) Symmetry {
	return func(p space.Point) space.Point {
		p[from], p[to] = -p[to], p[from]
		return p
	}
}

// Mirror returns the symmetry that reverses one axis.
func Mirror(axis int) Symmetry {
	return func(p space.Point) space.Point {
		p[axis] = -p[axis]
		return p
	}
}

// Cells returns the image of cells.
func (s Symmetry) Cells(cells *space.Cells) *space.Cells {
	return cells.Map(cells.Dims(), func(at space.Point, state uint8) (space.Point, uint8) {
		return s(at), state
	})
}

// Box returns where a box lies once it is turned about its own middle.
func (s Symmetry) Box(box space.Box) space.Box {
	image := s.aboutOrigin(box)
	var corner space.Point
	for axis := range corner {
		// Rounding towards 0 brings four turns back to the start.
		corner[axis] = box.Min[axis] + (box.Size()[axis]-image.Size()[axis])/2
	}
	return image.Translate(corner.Sub(image.Min))
}

func (s Symmetry) aboutOrigin(box space.Box) space.Box {
	return CellBox(s(box.Min)).Union(CellBox(s(box.Max)))
}

// Transform turns the cells in a box about its middle, so that they come to lie in [Symmetry.Box].
func Transform(w *world.World, box space.Box, s Symmetry) error {
	cells, err := Copy(w, box)
	if err != nil {
		return err
	}
	if err := Clear(w, box); err != nil {
		return err
	}
	return Stamp(w, s.Cells(cells), s.Box(box).Min.Sub(s.aboutOrigin(box).Min))
}
