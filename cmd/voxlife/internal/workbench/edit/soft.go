package edit

import (
	"math"

	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// DrawSoftly is [Draw] for cells whose states say how full they are. Around each box of the figure, it fills them
// up to a state that fades to nothing at a radius, along every axis. For state 0 it empties them in the same way.
// Going over a place again changes nothing, so a stroke is the same however often the pointer was seen on its way.
func DrawSoftly(w *world.World, figure Figure, radius int64, state uint8) error {
	dims := w.Topology().Dims()
	dab := CellBox(space.Point{}).Grow(dims, radius-1)
	if dab.Volume()*float64(len(figure)) > maxFigureCells {
		return errHugeFigure
	}
	for _, box := range figure {
		cells := w.Read(dab.Translate(box.Min).Intersect(w.Topology().Box()))
		for at := range cells.Box().Points() {
			nearness := 1 - squaredDistance(at, box.Min)/float64(radius*radius)
			if nearness > 0 {
				cells.Set(at, softened(cells.At(at), state, nearness*nearness))
			}
		}
		if err := w.Write(cells); err != nil {
			return err
		}
	}
	return nil
}

// softened returns what a cell becomes under a share of a brush's strength.
func softened(cell, brush uint8, share float64) uint8 {
	if brush == 0 {
		const bite = 2 // so that the middle is wiped clean
		return min(cell, uint8(math.Round(math.MaxUint8*max(1-bite*share, 0))))
	}
	return max(cell, uint8(math.Round(float64(brush)*share)))
}
