package coloring

import (
	"math"

	"github.com/voxlife/voxlife/world/space"
)

// A Tint is a whole number that each cell of a frame has, and that a color can go by.
// The blocks of a reduced frame have none.
type Tint int

// The tints.
const (
	NoTint    Tint = iota
	State          // the cell's state
	Heat           // see [space.Chunk.Heat]
	Neighbors      // how many of the cells that touch it are live
)

// crowded is the share of the 3x3 or 3x3x3 box around a cell that is full at the far end of the palette.
const crowded = 0.8

// Range returns what turns the tint of a frame's cell into a formula's tint, which is bias + scale*n.
// That runs from 0 to 1: over the live states, from newborn to old, or from lonely to crowded.
func (t Tint) Range(frame *space.Frame) (bias, scale float64) {
	switch {
	case t == Heat:
		return 1, -1.0 / space.MaxHeat
	case t == Neighbors:
		return 0, 1 / (crowded*boxCells(frame) - 1)
	case t.Max(frame) > 0:
		step := 1 / float64(frame.States-2)
		return -step, step
	}
	return 0, 0
}

// Max returns the highest tint that a frame's cell may have, or 0 if the tint tells no two live cells apart.
func (t Tint) Max(frame *space.Frame) int {
	switch {
	case t == Heat:
		return space.MaxHeat
	case t == Neighbors:
		return int(boxCells(frame)) - 1
	case t == State && frame.States > 2 && frame.Window.Level == 0:
		return frame.States - 1
	}
	return 0
}

// boxCells counts a cell and those that touch it.
func boxCells(frame *space.Frame) float64 { return math.Pow(3, float64(frame.Window.Shown)) }
