package stage

import (
	"math"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
)

// HasMass reports whether a rule's states say how full a cell is.
func HasMass(rule rules.Rule) bool { return rules.LooksOf(rule).Continuous }

// Mass returns how many full cells those of such a world would make. For any other world it returns nil.
func Mass(w *world.World) *float64 {
	if !HasMass(w.Rule()) {
		return nil
	}
	var sum int64
	for chunk := range w.Chunks() {
		sum += chunk.Sum()
	}
	return new(float64(sum) / math.MaxUint8)
}
