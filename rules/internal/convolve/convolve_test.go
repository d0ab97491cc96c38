package convolve

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/voxlife/voxlife/rules/graph"
)

// points lists those of a box that starts at the origin, x fastest.
func points(size []int) []graph.Offset {
	list := []graph.Offset{{}}
	for axis, n := range size {
		var longer []graph.Offset
		for along := range n {
			for _, p := range list {
				p[axis] = along
				longer = append(longer, p)
			}
		}
		list = longer
	}
	return list
}

// stencilOf gives a weight, which may be 0, to each cell within a reach.
func stencilOf(dims, reach int, weigh func(squares int) int) *graph.Stencil {
	var strips []graph.Strip
	for _, offset := range points(slices.Repeat([]int{2*reach + 1}, dims)) {
		squares := 0
		for axis := range dims {
			offset[axis] -= reach
			squares += offset[axis] * offset[axis]
		}
		weight := weigh(squares)
		if weight > 0 {
			strips = append(strips, graph.Strip{Offset: offset, Length: 1, Weight: weight})
		}
	}
	return graph.NewStencil(dims, strips)
}

func sumsCellByCell(stencil *graph.Stencil, cells Cells, terms *[256]int32) []int32 {
	var sums []int32
	for _, p := range points(cells.Size) {
		var sum int32
		for offset, weight := range stencil.Cells() {
			index := 0
			for axis, n := range slices.Backward(cells.Size) {
				index = index*(n+2*cells.Margin) + p[axis] + offset[axis] + cells.Margin
			}
			sum += int32(weight) * terms[cells.States[index]]
		}
		sums = append(sums, sum)
	}
	return sums
}

func randomCells(dice *rand.Rand, dims, margin int) Cells {
	cells := Cells{Size: []int{1 + dice.IntN(150)}, Margin: margin}
	for range dims - 1 {
		cells.Size = append(cells.Size, 1+dice.IntN(3))
	}
	volume := 1
	for _, n := range cells.Size {
		volume *= n + 2*margin
	}
	cells.States = make([]uint8, volume)
	switch dice.IntN(4) {
	case 0: // a group could overflow
		cells.States = slices.Repeat([]uint8{255}, volume)
	case 1: // most of the space is left out
		for range dice.IntN(4) {
			cells.States[dice.IntN(volume)] = 255
		}
	default:
		for i := range cells.States {
			cells.States[i] = uint8(dice.IntN(256))
		}
	}
	return cells
}

func TestEveryKernelGivesTheExactSums(t *testing.T) {
	for _, k := range available() {
		t.Run(k.name, func(t *testing.T) {
			dice := rand.New(rand.NewPCG(1, 2))
			summer := Summer{kernels: &k} // one for all, so that it meets what earlier sums left in its memory
			for trial := range 240 {
				dims := 1 + trial%5
				reach := 1 + dice.IntN([]int{1: 70, 12, 4, 2, 1}[dims])
				weighers := []func(int) int{
					func(int) int { return 1 },
					func(squares int) int { return max(0, reach*reach+1-squares) },
					func(squares int) int { return 1 + squares*7919%MaxWeight },
					func(squares int) int { return 1 - min(squares, 1) + dice.IntN(3)*dice.IntN(9) },
				}
				stencil := stencilOf(dims, reach, weighers[dice.IntN(len(weighers))])
				mostTerm := min([]int{1, 255, 5000, math.MaxInt16}[dice.IntN(4)], graph.MaxSum/stencil.Total)
				terms := [256]int32{255: int32(mostTerm)}
				for state := range 255 {
					terms[state] = dice.Int32N(int32(mostTerm) + 1)
				}
				terms[0] *= dice.Int32N(2)
				cells := randomCells(dice, dims, stencil.Reach+dice.IntN(2))
				got := summer.Sums(NewPlan(stencil, dims, mostTerm), cells, &terms)
				if !slices.Equal(got, sumsCellByCell(stencil, cells, &terms)) {
					t.Fatalf("trial %d: the sums differ, for size %v and reach %d", trial, cells.Size, reach)
				}
			}
		})
	}
}

// These are the figures that the package's comment gives.
func TestABallFoldsByItsSymmetries(t *testing.T) {
	ball := stencilOf(3, 10, func(squares int) int { return min(squares, 1) * max(0, 100-squares) })
	plan := NewPlan(ball, 3, 255)
	rows, products := 0, 0
	for _, g := range plan.rows() {
		rows += len(g.members)
	}
	for _, c := range plan.columns {
		products += countWeights(c.weights)
	}
	got := []int{len(ball.Strips), len(plan.groups[2]), rows, len(plan.rows()), len(plan.columns), products}
	want := []int{4138, 10, 162, 44, 10, 324}
	if !slices.Equal(got, want) {
		t.Errorf("cells, planes, rows, their groups, columns and products: got %v, want %v", got, want)
	}
}

func TestWhatPasses16BitsHasNoPlan(t *testing.T) {
	half := graph.Strip{Length: 1, Weight: MaxWeight/2 + 1}
	if NewPlan(graph.NewStencil(1, []graph.Strip{half, half}), 1, 1) != nil {
		t.Error("a cell that is listed twice may pass the greatest weight")
	}
	if NewPlan(graph.NewStencil(1, []graph.Strip{half}), 1, math.MaxInt16+1) != nil {
		t.Error("a term may pass 16 bits")
	}
}
