package field

import (
	"math"
	"math/bits"

	"github.com/voxlife/voxlife/world/space"
)

// A Census says how much there is in a frame.
type Census struct {
	// Count is how many of its cells or blocks are not empty. Mass is how many full ones they would make.
	Count, Mass float64
	// Bounds is the box around them.
	Bounds space.Box
}

// TakeCensus counts a frame.
func TakeCensus(frame *space.Frame) Census {
	census := Census{Bounds: space.NoBox()}
	for _, chunk := range frame.Chunks {
		count := float64(chunk.Cells.Population())
		census.Count += count
		census.Bounds = census.Bounds.Union(chunk.Cells.Bounds())
		if frame.Window.Level == 0 {
			census.Mass += count
		} else {
			census.Mass += float64(sumOf(chunk.Cells)) / math.MaxUint8
		}
	}
	return census
}

func sumOf(grid *space.Grid) int {
	sum := 0
	for digit := range grid.Planes() {
		for _, word := range grid.Plane(digit).Words {
			sum += bits.OnesCount64(word) << digit
		}
	}
	return sum
}
