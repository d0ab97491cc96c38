package field

import (
	"math/rand/v2"
	"testing"

	"github.com/voxlife/voxlife/render3d/internal/coloring"
	"github.com/voxlife/voxlife/world/space"
)

func randomFrame(density float64) *space.Frame {
	random := rand.New(rand.NewPCG(1, 2))
	frame := &space.Frame{Lattice: space.ChunkLattice(3), Chunks: map[space.Point]*space.Chunk{}, States: 4}
	for _, key := range []space.Point{{0, 0, 0}, {-1, 0, 0}, {0, -1, -1}} {
		grid := space.NewGrid(frame.Lattice.Box(key))
		for cell := range grid.Box().Points() {
			if random.Float64() < density {
				grid.Set(cell, uint8(1+random.IntN(3)))
			}
		}
		frame.Chunks[key] = &space.Chunk{Cells: grid}
	}
	return frame
}

// liveAround counts the live cells of the 27 around one.
func liveAround(frame *space.Frame, cell space.Point) (count uint8) {
	for other := range (space.Box{Min: cell, Max: cell}).Grow(3, 1).Points() {
		count += min(frame.At(other), 1)
	}
	return count
}

func encoded(frame *space.Frame, box space.Box, kind Kind) (map[space.Point]Texel, space.Box) {
	recipe := NewRecipe(kind, coloring.Neighbors, func(uint8) float64 { return 1 })
	texels, bounds := recipe.Encode(frame, box)
	byCell := map[space.Point]Texel{}
	for cell := range box.Points() {
		byCell[cell] = texels[len(byCell)]
	}
	return byCell, bounds
}

func TestSolidsAreTheCellsWithTheLongestSkips(t *testing.T) {
	frame := randomFrame(0.003)
	box := space.BoxOfSize(space.Point{}, 64, 16, 16)
	texels, bounds := encoded(frame, box, Solids)
	cells := frame.Chunks[space.Point{}].Cells
	if want := cells.Crop(box).Bounds(); bounds != want {
		t.Errorf("the bounds are %v, want %v", bounds, want)
	}
	for cell, got := range texels {
		state := frame.At(cell)
		want := Texel{State: state, Tint: liveAround(frame, cell) - min(state, 1), Amount: fullAmount * min(state, 1)}
		for side := int64(1); side <= maxSkip; side *= 2 {
			corner := space.Point{cell[0] &^ (side - 1), cell[1] &^ (side - 1), cell[2] &^ (side - 1)}
			if cells.Crop(space.BoxOfSize(corner, side, side, side)).Empty() {
				want.Skip = uint8(side)
			}
		}
		if got != want {
			t.Fatalf("the cell %v is %+v, want %+v", cell, got, want)
		}
	}
}

func TestASmoothFieldIsLookedAtOnlyWhereLiveAndDeadCellsMeet(t *testing.T) {
	for _, density := range []float64{0.02, 0.97} {
		frame := randomFrame(density)
		texels, _ := encoded(frame, space.BoxOfSize(space.Point{-8, -8, -8}, 16, 16, 16), Smooth)
		for cell, got := range texels {
			live := liveAround(frame, cell)
			isMixed := live > 0 && live < 27
			if isRight := (got.Skip == 0) == isMixed && (got.State > 0) == (live > 0); !isRight {
				t.Fatalf("the cell %v, with %d live around it, is %+v", cell, live, got)
			}
		}
	}
}
