package world_test

import (
	"context"
	"errors"
	"math"
	"testing"
	"time"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

const rPentomino = ".oo$oo$.o"

// The chaos at first suits tiles. Their cost then grows with the gun's stream while HashLife's does not,
// so on any machine the race must be won in the end, and only a fault keeps it from that.
func TestAutoFindsHashLifeInShortSteps(t *testing.T) {
	const hopeless = 1 << 18
	gunAndChaos := func(engine string) *world.World {
		w := must(must(configs.LoadEmbedded("gosper-gun")).NewWorld(world.Options{Engine: engine}))
		return must(w, w.Write(gridOf(space.Point{-4000, 0}, rPentomino)))
	}
	for _, stride := range []int64{500, 1024, 4095} {
		w := gunAndChaos("auto")
		w.Expect(1 << 40)
		steps := int64(0)
		for w.Generation() < 1103 || w.Engine() != "hashlife" && w.Generation() < hopeless {
			must(0, w.Step(t.Context(), stride))
			steps++
		}
		want := gunAndChaos("hashlife")
		must(0, want.Step(t.Context(), steps*stride))
		same := w.Generation() == want.Generation() && cellsOf(w).Equal(cellsOf(want))
		if w.Engine() != "hashlife" || !same {
			t.Errorf("%d steps of %d: %s has %v cells at generation %d",
				steps, stride, w.Engine(), w.Population(), w.Generation())
		}
	}
}

func TestARunStopsAtTheEndOfTheCoordinates(t *testing.T) {
	const half = space.MaxCoordinate / 2
	for _, c := range []struct {
		engine, ship string
		start        space.Point
	}{
		{"auto", glider, space.Point{half, 0}},
		{"auto", glider, space.Point{0, half}},
		{"hashlife", "ooo$o$.o", space.Point{-half, 0}},
		{"hashlife", "ooo$o$.o", space.Point{0, -half}},
	} {
		w := infiniteWorld("Life", 2, world.Options{Engine: c.engine}, c.ship)
		must(0, w.Write(gridOf(c.start, c.ship)))
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Minute) // only a fault takes so long
		err := w.Step(ctx, math.MaxInt64)
		cancel()
		bounds := w.Bounds()
		farthest := max(bounds.Max[0], bounds.Max[1], -bounds.Min[0], -bounds.Min[1])
		if !errors.Is(err, engine.ErrOutOfRange) || w.Population().Int64() != 10 || farthest != space.MaxCoordinate {
			t.Errorf("%+v stopped with %v cells in %v: %v", c, w.Population(), bounds, err)
		}
	}
}

func TestCellsAtTheLastCoordinateCanBeOpened(t *testing.T) {
	for _, rule := range []string{"Life", "R2,C2,S6-9,B7-8"} {
		for _, x := range []int64{space.MaxCoordinate, -space.MaxCoordinate} {
			setup := infiniteWorld(rule, 2, world.Options{}, "o").Setup()
			cells := space.NewCells(2)
			cells.Set(space.Point{x, 0}, 1)
			setup.Cells = cells
			w, err := world.New(setup)
			if err != nil {
				t.Fatalf("%s, at %d: %v", rule, x, err)
			}
			if w.Bounds() != setup.Cells.Bounds() {
				t.Errorf("%s, at %d: the cells are in %v", rule, x, w.Bounds())
			}
		}
	}
}

// The tiles of a growing square soon fill the memory, but as a tree it stays small.
func TestAutoMovesToHashLifeWhenTilesRunOutOfMemory(t *testing.T) {
	const limit, generations = 2 << 20, 1 << 20
	w := infiniteWorld("B12345678/S012345678", 2, world.Options{MaxMemory: limit}, "o")
	err := w.Step(t.Context(), generations)
	const side = 2*generations + 1
	if err != nil || w.Population().Int64() != side*side || w.Memory() > limit {
		t.Errorf("%v cells in %d bytes: %v", w.Population(), w.Memory(), err)
	}
}
