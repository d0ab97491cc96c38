package runner

import (
	"math/bits"
	"slices"

	"github.com/voxlife/voxlife/world"
)

const (
	maxSamples = 400
	// States are counted apart only where that gives a few lines, and takes far less than a frame's time.
	mostCountedStates = 8
	mostCountedCells  = 1 << 21
)

// A Sample is the population of one generation.
type Sample struct {
	Generation int64
	// Population counts a continuous cell by how full it is, and so is then the mass.
	Population float64
	// OfState is indexed by state. It is nil where states are not counted apart.
	OfState []int64
}

// A plot is the samples of the generations that were last reported.
type plot []Sample

// record adds the present, drops any samples that lie ahead of it, and returns a copy of them all.
func (p *plot) record(w *world.World, status Status) []Sample {
	sample := Sample{Generation: status.Generation}
	sample.Population, _ = status.Population.Float64()
	if status.Mass != nil {
		sample.Population = *status.Mass
	}
	states := status.Rule.States()
	if states > 2 && states <= mostCountedStates && status.Bounds.Volume() <= mostCountedCells {
		sample.OfState = countStates(w)
	}
	samples := slices.DeleteFunc(*p, func(old Sample) bool { return old.Generation >= sample.Generation })
	samples = append(samples, sample)
	*p = samples[max(0, len(samples)-maxSamples):]
	return slices.Clone(*p)
}

// countStates returns the population of each state but the dead one.
func countStates(w *world.World) []int64 {
	counts := make([]int64, w.Rule().States())
	for chunk := range w.Chunks() {
		planes := make([][]uint64, chunk.Planes())
		for digit := range planes {
			planes[digit] = chunk.Plane(digit).Words
		}
		for state := 1; state < min(len(counts), 1<<len(planes)); state++ {
			counts[state] += countState(planes, state)
		}
	}
	return counts
}

func countState(planes [][]uint64, state int) (count int64) {
	for i := range planes[0] {
		matches := ^uint64(0)
		for digit, plane := range planes {
			wanted := -uint64(state >> digit & 1)
			matches &^= plane[i] ^ wanted
		}
		count += int64(bits.OnesCount64(matches))
	}
	return count
}
