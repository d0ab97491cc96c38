package mesh

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Smoothing moves a vertex at most so many cells: one at a face's corner, on its edge, or at its middle.
// That lets steps become slopes, and leaves a lone cell as a ball and a row of them as a round rod.
const (
	cornerSlack = 0.5
	middleSlack = 0.36
	hubSlack    = 0.15
)

const (
	relaxations = 24
	// pull is the share of the way to the mean of its neighbors that a vertex goes each time.
	pull = 0.6
)

// relax smooths the solid.
func (w *welder) relax() {
	homes := slices.Clone(w.vertices)
	sums := make([]mgl64.Vec3, len(homes))
	counts := make([]uint8, len(homes))
	for range relaxations {
		clear(sums)
		clear(counts)
		for _, link := range w.links {
			for end, vertex := range link {
				sums[vertex] = sums[vertex].Add(w.vertices[link[1-end]])
				counts[vertex]++
			}
		}
		for i, vertex := range w.vertices {
			mean := sums[i].Mul(1 / float64(counts[i]))
			moved := vertex.Add(mean.Sub(vertex).Mul(pull)).Sub(homes[i])
			w.vertices[i] = homes[i].Add(moved.Mul(min(1, float64(w.slack[i])/moved.Len())))
		}
	}
}
