package space_test

import (
	"math/rand/v2"
	"testing"

	"github.com/voxlife/voxlife/world/space"
)

func TestAnOmissionLeavesOutJustItsStatesAndItsNotch(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	grid := space.NewGrid(space.BoxOfSize(space.Point{-3, 0, 0}, 70, 4, 4))
	for cell := range grid.Box().Points() {
		grid.Set(cell, uint8(random.IntN(200)))
	}
	omission := space.Omission{Notch: space.BoxOfSize(space.Point{5, 1, 1}, 60, 2, 9), HasNotch: true}
	for range 60 {
		omission.States.Set(uint8(random.IntN(256)), true)
	}
	before := grid.Crop(grid.Box())
	kept := omission.Apply(grid)
	for cell := range grid.Box().Points() {
		want := before.At(cell)
		if omission.States.Has(want) || omission.Notch.Contains(cell) {
			want = 0
		}
		if kept.At(cell) != want || grid.At(cell) != before.At(cell) {
			t.Fatalf("the cell %v is %d, want %d", cell, kept.At(cell), want)
		}
	}
}
