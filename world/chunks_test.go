package world

import (
	"slices"
	"testing"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

func TestChunksAreTheSameInBatchesOfAnySize(t *testing.T) {
	for _, size := range [][]int64{{30000}, {400, 300}, {150, 70, 70}, {70, 20, 20, 9}, {9, 9, 9, 5, 5, 3}} {
		around, err := rules.NewNeighborhood(rules.Moore, len(size), 1, false)
		if err != nil {
			t.Fatal(err)
		}
		rule, err := rules.NewCount(around, rules.CountsOf(2), rules.CountsOf(2), 2)
		if err != nil {
			t.Fatal(err)
		}
		soup := space.Soup{Box: space.BoxOfSize(space.Point{-3}, size...), Density: 0.01, Seed: 1}
		w, err := New(Setup{Topology: space.Infinite(len(size)), Rule: rule, Cells: soup})
		if err != nil {
			t.Fatal(err)
		}
		want := slices.Collect(w.ChunksIn(w.Topology().Box()))
		for _, batch := range []int{1, 2, 7, len(want), keyBatch} {
			got := slices.Collect(w.chunksInBatches(space.Everywhere(), batch))
			same := func(a, b *space.Grid) bool { return a.Box() == b.Box() && a.Equal(b) }
			if len(want) < 8 || !slices.EqualFunc(got, want, same) {
				t.Errorf("size %v in batches of %d: %d chunks, want %d", size, batch, len(got), len(want))
			}
		}
	}
}
