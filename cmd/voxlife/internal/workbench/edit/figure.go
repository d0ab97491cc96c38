package edit

import (
	"errors"
	"math"
	"slices"

	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A Figure is the cells that a brush covers, as boxes, which may overlap.
type Figure []space.Box

const (
	// maxLineCells bounds a line, which may join two points of a stroke where a pixel is many cells.
	maxLineCells = 20_000
	// maxFigureCells bounds what is drawn at once, so that it does not stall the window.
	maxFigureCells = 1 << 24
)

var errHugeFigure = errors.New("that is too large to draw, at over 16 million cells; zoom in and draw it smaller")

// Line returns the cells from one to another. If those are very far apart, it has only the last.
func Line(from, to space.Point) Figure {
	delta := to.Sub(from)
	steps := max(slices.Max(delta[:]), -slices.Min(delta[:]))
	if steps == 0 || steps > maxLineCells {
		return Figure{CellBox(to)}
	}
	var line Figure
	for i := range steps + 1 {
		cell := from
		for axis, distance := range delta {
			cell[axis] += int64(math.Round(float64(distance*i) / float64(steps)))
		}
		line = append(line, CellBox(cell))
	}
	return line
}

// Ball returns the cells that are no further from a center than another cell is, along some axes.
// One that is too large to draw has no cells.
func Ball(center, edge space.Point, axes []int) Figure {
	squaredRadius := squaredDistance(center, edge)
	radius := int64(min(math.Sqrt(squaredRadius), maxFigureCells))
	around := CellBox(center)
	for _, axis := range axes {
		around.Min[axis] -= radius
		around.Max[axis] += radius
	}
	if around.Volume() > maxFigureCells {
		return nil
	}
	along, middles := axes[0], around
	middles.Min[along] = center[along]
	middles.Max[along] = center[along]
	var rows Figure
	for middle := range middles.Points() {
		// Half a cell more of radius keeps a lone cell from sticking out at each pole.
		if left := squaredRadius + float64(radius) - squaredDistance(center, middle); left >= 0 {
			row, half := CellBox(middle), min(int64(math.Sqrt(left)), radius)
			row.Min[along] -= half
			row.Max[along] += half
			rows = append(rows, row)
		}
	}
	return rows
}

func squaredDistance(a, b space.Point) (sum float64) {
	for _, distance := range a.Sub(b) {
		sum += float64(distance) * float64(distance)
	}
	return sum
}

// Mirrored returns the figure with its image across the middle of a topology's axis.
// On an infinite axis the mirror lies between -1 and 0.
func (f Figure) Mirrored(topology space.Topology, axis int) Figure {
	sum := int64(-1)
	if ends := topology.Axis(axis); ends.Bounded {
		sum = ends.Min + ends.Max
	}
	both := slices.Clone(f)
	for _, box := range f {
		box.Min[axis], box.Max[axis] = sum-box.Max[axis], sum-box.Min[axis]
		both = append(both, box)
	}
	return both
}

// Draw gives a state to those cells of a figure that lie in the world.
func Draw(w *world.World, figure Figure, state uint8) error {
	if len(figure) == 0 {
		return errHugeFigure
	}
	covered := space.NewCells(w.Topology().Dims())
	for _, box := range figure {
		box = box.Intersect(w.Topology().Box())
		if box.Volume() > maxFigureCells {
			return errHugeFigure
		}
		for start := range box.Rows() {
			covered.SetRun(space.Run{Start: start, Length: box.Size()[0], State: 1})
		}
	}
	for chunk := range covered.Chunks() {
		drawn := w.Read(chunk.Bounds())
		for at := range chunk.All() {
			drawn.Set(at, state)
		}
		if err := w.Write(drawn); err != nil {
			return err
		}
	}
	return nil
}
