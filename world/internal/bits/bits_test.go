package bits

import (
	"context"
	"math/rand/v2"
	"sync/atomic"
	"testing"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/internal/bytes"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/internal/kernel"
	"github.com/voxlife/voxlife/world/internal/reference"
	"github.com/voxlife/voxlife/world/space"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func specOf(text string, topology space.Topology) engine.Spec {
	rule, _, err := rules.Parse(text, topology.Dims())
	spec := must(engine.NewSpec(topology, must(rule, err)))
	spec.Threads = 2
	return spec
}

func start(spec engine.Spec) *bitTiles { return must(Kind.Start(spec)).(*bitTiles) }

func cellsOf(e engine.Engine, dims int) *space.Cells {
	cells := space.NewCells(dims)
	for box := range e.Regions(space.Everywhere()) {
		grid := space.NewGrid(box)
		e.Read(grid)
		cells.Paste(grid)
	}
	return cells
}

// patch is a few random cells, or dead ones, across a corner of a coarse tile or the edge of one of its bands.
func patch(r *rand.Rand, g *geometry, states int) *space.Grid {
	box := g.Tile(g.Key(space.Point{}))
	var at space.Point
	for axis := range g.Dims {
		at[axis] = []int64{box.Min[axis], box.Max[axis]}[r.IntN(2)] + r.Int64N(7) - 3
	}
	if g.banded && r.IntN(3) > 0 {
		at[1] = box.Min[1] + (r.Int64N(12)*bandRows+r.Int64N(5))%box.Size()[1]
	}
	near := space.Box{Min: at, Max: at}.Grow(g.Dims, int64(4-g.Dims+g.Reach))
	grid := space.NewGrid(near.Intersect(g.World))
	density := r.Float64() * 0.6
	for p := range grid.Box().Points() {
		if r.Float64() < density {
			grid.Set(p, uint8(max(1, r.IntN(2)*r.IntN(states))))
		}
	}
	return grid
}

// Whatever the engine would have chosen, this changes its grain and its period at random,
// and abandons generations, between edits and steps.
func TestEveryKernelGrainAndPeriodMatchesTheReference(t *testing.T) {
	grid := func(text string) space.Topology { return must(space.ParseGollyGrid(text)) }
	cube := must(space.NewTopology(
		space.CenteredAxis(70, space.Wrap),
		space.CenteredAxis(100, space.Dead),
		space.CenteredAxis(21, space.Wrap),
	))
	cases := []struct {
		rule     string
		topology space.Topology
	}{
		{"B3/S23", space.Infinite(2)},
		{"B3/S23", grid("T128,256")},
		{"B36/S23", grid("T70,1101")},
		{"B3/S23", grid("K66*,230")},
		{"B34/S23/C4", grid("P130,203")},
		{"B0123478/S01234678", space.Infinite(2)},
		{"B2-a/S12", grid("T64,0")},
		{"R2,C3,S5-9,B7-8", grid("T100,300")},
		{"5766", space.Infinite(3)},
		{"B5/S45/C3", cube},
	}
	for i, backend := range kernel.Backends() {
		t.Setenv("VOXLIFE_KERNEL", backend.Name)
		for j, c := range cases {
			if !testing.Short() || (i+j)%3 == 0 {
				t.Run(backend.Name+" "+c.rule+" "+c.topology.String(), func(t *testing.T) {
					compare(t, specOf(c.rule, c.topology), rand.New(rand.NewPCG(uint64(i), uint64(j))))
				})
			}
		}
	}
}

// A countdown is cancelled once it has been asked so many times, which is in the middle of a generation.
type countdown struct {
	context.Context
	left atomic.Int64
}

func cancelledAfter(t *testing.T, n int64) context.Context {
	c := &countdown{Context: t.Context()}
	c.left.Store(n)
	return c
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func compare(t *testing.T, spec engine.Spec, r *rand.Rand) {
	got, dims := start(spec), spec.Topology.Dims()
	want := must(reference.Kind.Start(spec))
	// The reference steps all of a bounded axis, so the engine that is tested against it stands in.
	if spec.Topology != space.Infinite(dims) {
		want = must(bytes.Kind.Start(spec))
	}
	shared := got.recipe
	grains := []geometry{newGeometry(shared, fine), newGeometry(shared, coarse), newGeometry(shared, coarse)}
	got.regrain(grains[coarse])
	defer func(usual int) { longGeneration = usual }(longGeneration)
	longGeneration = 0
	for round := range 90 / (dims - 1) {
		if r.IntN(4) == 0 {
			made, _ := got.Step(cancelledAfter(t, r.Int64N(6)), 2)
			must(want.Step(t.Context(), made))
		}
		switch r.IntN(12) {
		case 0:
			got.regrain(grains[r.IntN(len(grains))])
		case 1:
			if got.period == shortPeriod {
				must(0, got.scheduler.wake())
				got.periodPolicy.lengthen(got.scheduler)
			} else {
				got.periodPolicy.shorten(got.scheduler)
			}
		case 2, 3, 4, 5:
			edit := patch(r, &grains[coarse], spec.Rule.States())
			must(0, got.Write(edit))
			must(0, want.Write(edit))
		}
		n := 1 + r.Int64N(4)
		must(got.Step(t.Context(), n))
		must(want.Step(t.Context(), n))
		cells := cellsOf(want, dims)
		if !cellsOf(got, dims).Equal(cells) || got.Population().Int64() != cells.Population() {
			t.Fatalf("round %d, grain %d, period %d: population %v, want %d",
				round, got.grain, got.period, got.Population(), cells.Population())
		}
	}
}

func TestTheGrainFollowsTheActivity(t *testing.T) {
	axis := space.CenteredAxis(200, space.Wrap)
	spec := specOf("4555", must(space.NewTopology(axis, axis, axis)))
	e := start(spec)
	for chunk := range (space.Soup{Box: spec.Topology.Box(), Density: 0.25}).Chunks() {
		must(0, e.Write(chunk))
	}
	must(e.Step(t.Context(), 10))
	if e.grain != coarse {
		t.Fatal("a boiling world kept its fine tiles")
	}
	boiling := e.Memory()
	must(e.Step(t.Context(), 200))
	if e.grain != fine || e.Memory() > boiling {
		t.Fatalf("a settled world has grain %d and takes %d bytes, against %d when it boiled",
			e.grain, e.Memory(), boiling)
	}
}

func TestAShipLeavesNoTallTilesBehind(t *testing.T) {
	spec := specOf("B3/S23", space.Infinite(2))
	e, glider := start(spec), space.NewGrid(space.BoxOfSize(space.Point{}, 3, 3))
	e.regrain(newGeometry(e.recipe, coarse))
	for _, p := range []space.Point{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}} {
		glider.Set(p, 1)
	}
	must(0, e.Write(glider))
	must(e.Step(t.Context(), 4000))
	if len(e.tiles) != 1 || e.Bounds() != glider.Box().Translate(space.Point{1000, 1000}) {
		t.Errorf("%d tiles hold a glider at %v", len(e.tiles), e.Bounds())
	}
}

func TestAWorldIsSweptOnlyWhileMostBandsChange(t *testing.T) {
	spec := specOf("B3/S23", must(space.ParseGollyGrid("T128,1024")))
	e, want := start(spec), must(bytes.Kind.Start(spec))
	e.regrain(newGeometry(e.recipe, coarse))
	for _, stage := range []struct {
		rows     int64
		sweeping bool
	}{{1024, true}, {40, false}} {
		cells := space.NewGrid(e.World)
		for chunk := range (space.Soup{Box: space.BoxOfSize(e.World.Min, 128, stage.rows), Density: 0.3}).Chunks() {
			for p := range chunk.All() {
				cells.Set(p, 1)
			}
		}
		for _, each := range []engine.Engine{e, want} {
			must(0, each.Write(cells))
			must(each.Step(t.Context(), bandCheckInterval+10))
		}
		if e.sweepPolicy.sweeping != stage.sweeping || !cellsOf(e, 2).Equal(cellsOf(want, 2)) {
			t.Errorf("with %d rows of soup, sweeping is %v and the population %v, want %v",
				stage.rows, e.sweepPolicy.sweeping, e.Population(), want.Population())
		}
	}
}

// A sweep has kernels that tell nothing, gathers a ring's columns once, and in a plane reads tiles in place.
func TestSweepsMatchBytesOnEveryKernel(t *testing.T) {
	grid := func(text string) space.Topology { return must(space.ParseGollyGrid(text)) }
	box := func(x, y, z int64, boundary space.Boundary) space.Topology {
		return must(space.NewTopology(
			space.CenteredAxis(x, space.Wrap), space.CenteredAxis(y, boundary), space.CenteredAxis(z, boundary)))
	}
	cases := []struct {
		rule       string
		topology   space.Topology
		hasMargins bool
	}{
		{"B34/S34", grid("T130,2048"), true},
		{"B34/S34", grid("P128,64"), true},
		{"B34/S34", grid("T1100,33"), false},
		{"R2,C0,S5-11,B7-9", grid("T64,40"), true},
		{"B2/S345/C4", grid("K130*,40"), false},
		{"B4/S4", box(64, 20, 32, space.Wrap), false},
		{"B2-6/S4/C5", box(140, 9, 19, space.Dead), false},
	}
	for i, backend := range kernel.Backends() {
		t.Setenv("VOXLIFE_KERNEL", backend.Name)
		for j, c := range cases {
			if testing.Short() && (i+j)%3 != 0 {
				continue
			}
			spec := specOf(c.rule, c.topology)
			e, want := start(spec), must(bytes.Kind.Start(spec))
			e.regrain(newGeometry(e.recipe, coarse))
			for seed := range int64(2) {
				for _, each := range []engine.Engine{e, want} {
					for chunk := range (space.Soup{Box: e.World, Density: 0.25, Seed: seed}).Chunks() {
						must(0, each.Write(chunk))
					}
					must(each.Step(t.Context(), watchInterval+5))
				}
			}
			dims := c.topology.Dims()
			if !e.wasUnwatched || e.margin > 0 != c.hasMargins || !cellsOf(e, dims).Equal(cellsOf(want, dims)) {
				t.Errorf("%s, %s in %v: unwatched %v, margin %d, population %v, want %v",
					backend.Name, c.rule, c.topology, e.wasUnwatched, e.margin, e.Population(), want.Population())
			}
		}
	}
}

func TestAWorldThatDiesUnwatchedFreesItsTiles(t *testing.T) {
	axis := space.CenteredAxis(100, space.Wrap)
	e := start(specOf("B4/S4", must(space.NewTopology(axis, axis, axis))))
	e.regrain(newGeometry(e.recipe, coarse))
	for chunk := range (space.Soup{Box: e.World, Density: 0.25}).Chunks() {
		must(0, e.Write(chunk))
	}
	must(e.Step(t.Context(), sweepsBeforeUnwatched+3))
	must(0, e.Write(space.NewGrid(e.World)))
	must(e.Step(t.Context(), 2*watchInterval))
	if !e.wasUnwatched || len(e.tiles) > 0 {
		t.Errorf("unwatched is %v, and %d tiles are left", e.wasUnwatched, len(e.tiles))
	}
}
