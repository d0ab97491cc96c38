package engine

import (
	"errors"
	"testing"

	"github.com/voxlife/voxlife/world/space"
)

func TestTilesStartAtAWallAndSurroundTheOrigin(t *testing.T) {
	topology, err := space.NewTopology(space.CenteredAxis(25, space.Dead), space.Axis{})
	if err != nil {
		t.Fatal(err)
	}
	tiling := NewTiling(topology, []int64{10, 8})
	for cell, want := range map[space.Point]space.Box{
		{-12, 0}: {Min: space.Point{-12, -4}, Max: space.Point{-3, 3}},
		{12, 4}:  {Min: space.Point{8, 4}, Max: space.Point{12, 11}},
	} {
		if got := tiling.Tile(tiling.Key(cell)); got != want {
			t.Errorf("%v is in the tile %v, want %v", cell, got, want)
		}
	}
	if err := tiling.CheckRange(tiling.Key(space.Point{12, 1 << 60})); err != nil {
		t.Errorf("a tile at a wall is refused: %v", err)
	}
	if err := tiling.CheckRange(tiling.Key(space.Point{0, space.MaxCoordinate})); !errors.Is(err, ErrOutOfRange) {
		t.Errorf("the last tile of an infinite axis gives %v", err)
	}
}

func TestEvenSidesMakeTheFewestTiles(t *testing.T) {
	for size, want := range map[int64]int64{1: 1, 64: 64, 65: 33, 128: 64, 200: 50} {
		if got := EvenSide(space.CenteredAxis(size, space.Wrap), 64); got != want {
			t.Errorf("an axis of %d is cut at %d, want %d", size, got, want)
		}
	}
}
