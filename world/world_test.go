package world_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"testing"
	"time"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func Example() {
	life, _, _ := rules.Parse("B3/S23", 2)
	glider := space.NewCells(2)
	for _, p := range []space.Point{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}} {
		glider.Set(p, 1)
	}
	w, _ := world.New(world.Setup{Topology: space.Infinite(2), Rule: life, Cells: glider})
	if err := w.Step(context.Background(), 4e12); err == nil {
		fmt.Println(w.Population(), w.Bounds().Min.Join(2, ","), w.Engine())
	}
	// Output: 5 1000000000000,1000000000000 hashlife
}

const glider = ".o$..o$ooo"

func infiniteWorld(rule string, dims int, options world.Options, planes ...string) *world.World {
	w := must(world.New(world.Setup{Topology: space.Infinite(dims), Rule: parse(rule, dims), Options: options}))
	return must(w, w.Write(gridOf(space.Point{}, planes...)))
}

// The figures are from the Life Lexicon, Advent of Code 2020 (day 17) and the OEIS (A151781, A151776).
func TestPublishedPopulations(t *testing.T) {
	for _, c := range []struct {
		rule, seed             string
		dims                   int
		generation, population int64
	}{
		{rule: "B3/S23", seed: ".oo$oo$.o", dims: 2, generation: 1103, population: 116},
		{rule: "B3/S2,3", seed: glider, dims: 3, generation: 6, population: 112},
		{rule: "B3/S2,3", seed: glider, dims: 4, generation: 6, population: 848},
		{rule: "B3/S2,3", seed: glider, dims: 5, generation: 6, population: 5760},
		{rule: "3D0..6/1F", seed: "o", dims: 3, generation: 31, population: 9331},
		{rule: "3D0..12/1E", seed: "o", dims: 3, generation: 11, population: 1645},
		{rule: "3D0..12/1H", seed: "o", dims: 3, generation: 11, population: 1645},
	} {
		engines := []string{"bits", "bytes"}
		if c.dims <= 3 {
			engines = append(engines, "hashlife")
		}
		for _, engine := range engines {
			w := infiniteWorld(c.rule, c.dims, world.Options{Engine: engine}, c.seed)
			if err := w.Step(t.Context(), c.generation); err != nil || w.Population().Int64() != c.population {
				t.Errorf("%s in %dD on %s: population %v, want %d (%v)",
					c.rule, c.dims, engine, w.Population(), c.population, err)
			}
		}
	}
}

func TestAGliderFreesTheSpaceThatItLeaves(t *testing.T) {
	for _, engine := range []string{"bits", "bytes"} {
		w := infiniteWorld("Life", 2, world.Options{Engine: engine}, glider)
		start := w.Memory()
		if must(0, w.Step(t.Context(), 3000)); w.Memory() > 9*start {
			t.Errorf("%s: memory grew from %d to %d", engine, start, w.Memory())
		}
	}
}

func TestWarmStepsAllocateNothing(t *testing.T) {
	w := soupWorld("B4/S4", torus(100, 100, 100), 0.25)
	must(0, w.Step(t.Context(), 100))
	if allocations := testing.AllocsPerRun(20, func() { must(0, w.Step(t.Context(), 1)) }); allocations > 0 {
		t.Errorf("%v allocations a step", allocations)
	}
}

func TestAStoppedStepLeavesAWholeGeneration(t *testing.T) {
	engines := enginesFor(world.Setup{Topology: space.Infinite(2), Rule: parse("B2/S", 2)})
	for _, engine := range append(engines, "reference") {
		for cause, limit := range map[error]int64{space.ErrTooLarge: 200 << 10, context.DeadlineExceeded: 0} {
			w := infiniteWorld("B2/S", 2, world.Options{Engine: engine, MaxMemory: limit}, "oo$.o$o..o")
			patience := 5 * time.Millisecond
			if limit > 0 {
				patience = time.Minute
			}
			ctx, cancel := context.WithTimeout(t.Context(), patience)
			err := w.Step(ctx, 1<<40)
			cancel()
			want := infiniteWorld("B2/S", 2, world.Options{Engine: "bits"}, "oo$.o$o..o")
			must(0, want.Step(t.Context(), w.Generation()))
			if !errors.Is(err, cause) || !cellsOf(w).Equal(cellsOf(want)) {
				t.Errorf("%s stopped at %d with %v, want %v and that generation's cells",
					engine, w.Generation(), err, cause)
			}
		}
	}
}

func TestHashLifeCollectsWithinItsLimit(t *testing.T) {
	w := infiniteWorld("Life", 2, world.Options{Engine: "hashlife", MaxMemory: 100 << 10}, ".oo$oo$.o")
	if err := w.Step(t.Context(), 100_003); err != nil || w.Population().Int64() != 116 || w.Memory() > 100<<10 {
		t.Errorf("population %v in %d bytes: %v", w.Population(), w.Memory(), err)
	}
}

func TestALimitOfZeroIsTheDefaultWheneverItIsSet(t *testing.T) {
	w := infiniteWorld("Life", 2, world.Options{Engine: "bits", MaxMemory: 1 << 20}, glider)
	w.SetMaxMemory(0)
	if err := w.Step(t.Context(), 400); err != nil || w.Setup().MaxMemory != world.DefaultMaxMemory() {
		t.Errorf("the limit is %d: %v", w.Setup().MaxMemory, err)
	}
}

func TestAWorldOfAnImpossibleDimensionIsRefused(t *testing.T) {
	for _, dims := range []int{-1, space.MaxDims + 1} {
		_, err := world.New(world.Setup{Topology: space.Infinite(dims), Rule: parse("Life", 2)})
		if want := fmt.Sprint("a world has 1 to 6 axes, not ", dims); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestNothingOverflowsInSilence(t *testing.T) {
	// From one cell, this rule fills a cube of side 2n+1.
	w := infiniteWorld("B1-26/S0-26", 3, world.Options{Engine: "hashlife"}, "o")
	must(0, w.Step(t.Context(), 1<<40))
	if want := new(big.Int).Exp(big.NewInt(1<<41+1), big.NewInt(3), nil); w.Population().Cmp(want) != 0 {
		t.Errorf("population %v, want %v", w.Population(), want)
	}
	pastGenerations := w.Step(t.Context(), math.MaxInt64)
	pastCoordinates := w.Step(t.Context(), 1<<62)
	if pastGenerations == nil || pastCoordinates == nil || !space.Everywhere().Covers(w.Bounds()) {
		t.Errorf("stepping past the last generation or coordinate did not fail; the bounds are %v", w.Bounds())
	}
}

func TestFramesShowEachSliceAndShareWhatIsUnchanged(t *testing.T) {
	w, framer := soupWorld("B/S0-80", torus(70, 9, 40, 5), 0.2), new(world.Framer)
	for _, window := range []space.Window{
		{Axes: [3]int{0, 1, 2}, Shown: 3},
		{Axes: [3]int{0, 2, 3}, Shown: 3},
		{Axes: [3]int{1, 2}, Shown: 2},
	} {
		window.Box = space.Box{Min: space.Point{2, 2, 2, 2}, Max: space.Point{2, 2, 2, 2}}
		for _, axis := range window.Axes[:window.Shown] {
			window.Box.Min[axis], window.Box.Max[axis] = -30, 33
		}
		frame, want, shown := framer.Frame(w, window), w.Read(window.Box), int64(0)
		for _, chunk := range frame.Chunks {
			for p := range chunk.Cells.All() {
				shown += int64(want.At(window.Unproject(p)))*2 - 1
			}
		}
		if shown != want.Population() {
			t.Errorf("axes %v show %d of %d cells", window.Axes, shown, want.Population())
		}
		must(0, w.Step(t.Context(), 1))
		if !maps.Equal(frame.Chunks, framer.Frame(w, window).Chunks) {
			t.Errorf("on axes %v, a still world gave new chunks", window.Axes)
		}
	}
}

func TestHeatGivesAgesAndTrails(t *testing.T) {
	w, framer := infiniteWorld("Life", 2, world.Options{}, "oo$oo$$$....o"), new(world.Framer)
	window := space.Window{Box: space.Everywhere(), Axes: [3]int{0, 1}, Shown: 2, Heat: true}
	for _, n := range []int64{1, 10} {
		framer.Frame(w, window)
		must(0, w.Step(t.Context(), n))
	}
	heat := framer.Frame(w, window).Chunks[space.Point{}].Heat
	block, trail := heat.At(space.Point{}), heat.At(space.Point{4, 4})
	if block != space.MaxHeat-11 || trail != space.MaxHeat-10 {
		t.Errorf("the block has heat %d, and the trail %d", block, trail)
	}
}

func TestAnErasedCellLeavesNoTrail(t *testing.T) {
	w, framer := infiniteWorld("Life", 2, world.Options{}, "oo$oo"), new(world.Framer)
	window := space.Window{Box: space.Everywhere(), Axes: [3]int{0, 1}, Shown: 2, Heat: true}
	framer.Frame(w, window)
	must(0, w.Write(space.NewGrid(space.Box{})))
	heat := framer.Frame(w, window).Chunks[space.Point{}].Heat
	if erased, kept := heat.At(space.Point{}), heat.At(space.Point{1, 1}); erased != 0 || kept == 0 {
		t.Errorf("the erased cell has heat %d, and the other %d", erased, kept)
	}
}

// The window steps under deadlines shorter than HashLife needs to warm up, and edits in between.
// Each trial is longer than the last, so a slow machine gets there too, and only a fault never does.
func TestAutoFindsHashLifeUnderShortDeadlines(t *testing.T) {
	const edits, hopeless = 30, 1 << 26
	w := infiniteWorld("Life", 2, world.Options{}, ".oo$oo$.o")
	must(0, w.Step(t.Context(), 1103))
	for call := int64(0); call < edits || w.Engine() != "hashlife" && w.Generation() < hopeless; call++ {
		ctx, cancel := context.WithTimeout(t.Context(), 500*time.Microsecond)
		_ = w.Step(ctx, 1<<40) // the deadline is expected
		if cancel(); call < edits {
			must(0, w.Write(gridOf(space.Point{1000 + 4*call}, "oo$oo")))
		}
	}
	if w.Engine() != "hashlife" || w.Population().Int64() != 116+4*edits {
		t.Errorf("the engine is %s, and the population %v", w.Engine(), w.Population())
	}
}
