package stage

import (
	"math"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
)

// Mass returns how many full cells a world's cells would make, or nil if its rule is not continuous.
func Mass(w *world.World) *float64 {
	if !rules.IsContinuous(w.Rule()) {
		return nil
	}
	var sum int64
	for chunk := range w.Chunks() {
		sum += chunk.Sum()
	}
	return new(float64(sum) / math.MaxUint8)
}
