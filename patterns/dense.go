package patterns

import (
	"fmt"

	"github.com/voxlife/voxlife/world/space"
)

// maxDenseCells bounds the formats that spell out every dead cell.
const maxDenseCells = 1 << 34

// denseBox returns the box that such a format covers: the whole of a bounded
// world, so that all its frames have one shape, or else the box around the cells.
func denseBox(p *Pattern, wholeWorld bool) (space.Box, error) {
	box := p.Cells.Bounds()
	if t := p.Topology; wholeWorld && t.Dims() > 0 && t.Bounded() && t.Box().Volume() <= 1<<31 {
		box = t.Box()
	}
	if box.Empty() {
		return space.Box{}, nil
	}
	if box.Volume() > maxDenseCells {
		return box, fmt.Errorf("the cells span %s, past this format's limit of 2^34 cells; use .rle, .mc or .voxlife",
			box.Size().Join(p.Dims, "x"))
	}
	return box, nil
}

// encodeDense writes a head, a byte for each cell of a box with x fastest, and a tail.
func encodeDense(w *output, p *Pattern, limit int64, tail string, head func(space.Box)) error {
	box, err := denseBox(p, true)
	if err != nil {
		return err
	}
	cells, err := space.Collect(p.Cells, p.Dims, limit)
	if err != nil {
		return err
	}
	head(box)
	size := box.Size()
	var written int64
	for run := range cells.Runs() {
		var index int64
		for axis := space.MaxDims - 1; axis >= 0; axis-- {
			index = index*size[axis] + run.Start[axis] - box.Min[axis]
		}
		w.repeat(0, index-written)
		w.repeat(run.State, run.Length)
		written = index + run.Length
	}
	w.repeat(0, int64(box.Volume())-written)
	w.write([]byte(tail))
	return nil
}
