package field

import (
	"math"

	"github.com/voxlife/voxlife/world/space"
)

// A Census says how much there is in a frame.
type Census struct {
	// Count is how many of its cells or blocks are not empty. Mass is how many full ones they would make.
	Count, Mass float64
	// Bounds is the box around them.
	Bounds space.Box
}

// TakeCensus counts a frame. continuous says that a state is how full its cell is.
func TakeCensus(frame *space.Frame, continuous bool) Census {
	census := Census{Bounds: space.NoBox()}
	for _, chunk := range frame.Chunks {
		count := float64(chunk.Cells.Population())
		census.Count += count
		census.Bounds = census.Bounds.Union(chunk.Cells.Bounds())
		if frame.Window.Level == 0 && !continuous {
			census.Mass += count
		} else {
			census.Mass += float64(chunk.Cells.Sum()) / math.MaxUint8
		}
	}
	return census
}
