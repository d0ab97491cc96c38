package world

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// The tests in this file hold every entry of kinds to what [engine.Engine] promises.

func need[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ruleFor(text string, dims int) rules.Rule {
	rule, _, err := rules.Parse(text, dims)
	return need(rule, err)
}

var contractWorlds = []struct {
	rule     string
	topology space.Topology
}{
	{"B3/S23", space.Infinite(2)},
	{"B3/S23/C5", space.Infinite(2)},
	{"B3/S2-5", space.Infinite(3)},
	{"B3/S23", need(space.NewTopology(space.CenteredAxis(290, space.Wrap), space.CenteredAxis(30, space.Dead)))},
}

// A subject is an engine under test.
type subject struct {
	*testing.T
	engine.Engine
	spec engine.Spec
}

// forEachEngine runs a test on an empty engine of each kind, in each of the worlds that it does not refuse.
func forEachEngine(t *testing.T, test func(subject)) {
	for _, kind := range kinds {
		if kind.OnDevice && Card == nil {
			continue
		}
		ran := false
		for _, c := range contractWorlds {
			spec := need(engine.NewSpec(c.topology, ruleFor(c.rule, c.topology.Dims())))
			spec.Device, spec.Processor = Card, plainKinds{}
			if !kind.Runs(spec) {
				continue
			}
			ran = true
			t.Run(kind.Name+" "+c.rule+" "+c.topology.String(), func(t *testing.T) {
				e := need(kind.Start(spec))
				defer e.Close()
				test(subject{t, e, spec})
			})
		}
		if !ran {
			t.Errorf("%s runs none of the contract's worlds", kind.Name)
		}
	}
}

// noise returns a cube of random cells from corner on.
func (s subject) noise(corner space.Point, side int64) *space.Grid {
	size := []int64{side, side, side}[:s.spec.Topology.Dims()]
	grid := space.NewGrid(space.BoxOfSize(corner, size...))
	random := rand.New(rand.NewPCG(uint64(corner[0]), uint64(side)))
	for p := range grid.Box().Points() {
		grid.Set(p, uint8(random.IntN(s.spec.Rule.States())))
	}
	return grid
}

func (s subject) write(grid *space.Grid) {
	s.Helper()
	if err := s.Write(grid); err != nil {
		s.Fatal(err)
	}
}

func (s subject) read(box space.Box) *space.Grid {
	grid := space.NewGrid(box)
	s.Read(grid)
	return grid
}

// cells reads all that the regions hold.
func (s subject) cells() *space.Cells {
	cells := space.NewCells(s.spec.Topology.Dims())
	for box := range s.Regions(s.spec.Topology.Box()) {
		cells.Paste(s.read(box))
	}
	return cells
}

// expect checks the cells, and all that the engine says of them.
func (s subject) expect(want *space.Cells) {
	s.Helper()
	if got := s.cells(); !got.Equal(want) {
		s.Fatalf("it holds %d cells, which are not the %d expected", got.Population(), want.Population())
	}
	if got := s.Population().Int64(); got != want.Population() {
		s.Errorf("the population is %d, want %d", got, want.Population())
	}
	got := s.Bounds()
	bothEmpty := got.Empty() && want.Bounds().Empty()
	if got != want.Bounds() && !bothEmpty {
		s.Errorf("the bounds are %v, want %v", got, want.Bounds())
	}
}

func (s subject) nothing() *space.Cells { return space.NewCells(s.spec.Topology.Dims()) }

func TestAnEngineStartsEmptyAndStaysSo(t *testing.T) {
	forEachEngine(t, func(s subject) {
		if made, err := s.Step(s.Context(), 5); made != 5 || err != nil {
			s.Errorf("it made %d generations: %v", made, err)
		}
		s.expect(s.nothing())
	})
}

func TestAWriteReplacesItsWholeBox(t *testing.T) {
	forEachEngine(t, func(s subject) {
		want := s.nothing()
		hole := space.NewGrid(s.noise(space.Point{-3, -2}, 4).Box())
		for _, grid := range []*space.Grid{s.noise(space.Point{-9, -9}, 12), s.noise(space.Point{-2, 1}, 9), hole} {
			s.write(grid)
			want.Paste(grid)
			s.expect(want)
			if !s.read(grid.Box()).Equal(grid) {
				s.Errorf("the box %v does not read back", grid.Box())
			}
		}
	})
}

func TestCellsOutsideTheWorldAreIgnored(t *testing.T) {
	forEachEngine(t, func(s subject) {
		world, dims := s.spec.Topology.Box(), s.spec.Topology.Dims()
		inAFurtherAxis := s.noise(space.Point{}, 4).Crop(space.Box{}.Grow(dims+1, 3))
		var off space.Point
		off[dims] = 2
		inAFurtherAxis.Set(off, 1)
		grids := []*space.Grid{inAFurtherAxis, s.noise(space.Point{world.Max[0] + 1}, 4)}
		if s.spec.Topology.Bounded() {
			grids = append(grids, s.noise(world.Max.Sub(space.Point{2, 2}), 6))
		}
		want := s.nothing()
		for _, grid := range grids {
			s.write(grid)
			if inside := grid.Box().Intersect(world); !inside.Empty() {
				want.Paste(grid.Crop(inside))
			}
			s.expect(want)
		}
	})
}

func TestRegionsDoNotOverlapAndTheirVersionsNameTheirCells(t *testing.T) {
	type edition struct {
		box     space.Box
		version uint64
	}
	forEachEngine(t, func(s subject) {
		seen := map[edition]*space.Grid{}
		for round := range int64(8) {
			if round%4 == 0 {
				s.write(s.noise(space.Point{27 - round, -3}, 6))
			} else {
				need(s.Step(s.Context(), 1))
			}
			var population int64
			for box, version := range s.Regions(s.spec.Topology.Box()) {
				cells := s.read(box)
				population += cells.Population()
				if before := seen[edition{box, version}]; before != nil && !before.Equal(cells) {
					s.Fatalf("round %d: %v changed, and kept version %d", round, box, version)
				}
				seen[edition{box, version}] = cells
			}
			if population != s.Population().Int64() {
				s.Fatalf("round %d: the regions hold %d cells of %v", round, population, s.Population())
			}
		}
	})
}

func TestAStepCountsItsProgress(t *testing.T) {
	forEachEngine(t, func(s subject) {
		s.write(s.noise(space.Point{}, 8))
		if made, err := s.Step(s.Context(), 3); made != 3 || err != nil || s.spec.Progress.Load() != 3 {
			s.Errorf("it made %d generations, and reported %d: %v", made, s.spec.Progress.Load(), err)
		}
	})
}

func TestACancelledStepChangesNothing(t *testing.T) {
	forEachEngine(t, func(s subject) {
		s.write(s.noise(space.Point{}, 8))
		before := s.cells()
		ctx, cancel := context.WithCancel(s.Context())
		cancel()
		if made, err := s.Step(ctx, 3); made != 0 || !errors.Is(err, context.Canceled) {
			s.Errorf("it made %d generations: %v", made, err)
		}
		s.expect(before)
	})
}

func TestAWritePastTheMemoryLimitChangesNothing(t *testing.T) {
	forEachEngine(t, func(s subject) {
		s.write(s.noise(space.Point{-140, -10}, 3))
		before := s.cells()
		s.SetMaxMemory(1)
		overIt := space.NewGrid(space.Box{Min: space.Point{-141, -11}, Max: space.Point{140, 0}})
		overIt.Set(space.Point{140}, 1)
		if err := s.Write(overIt); !errors.Is(err, space.ErrTooLarge) {
			s.Fatalf("the write gave %v", err)
		}
		s.expect(before)
		s.SetMaxMemory(space.NoLimit)
		s.write(s.noise(space.Point{}, 3))
	})
}

func TestAClosedEngineHoldsNothing(t *testing.T) {
	forEachEngine(t, func(s subject) {
		empty := s.Memory()
		s.write(s.noise(space.Point{-10, -10}, 12))
		need(s.Step(s.Context(), 1))
		if s.Memory() <= empty {
			s.Errorf("cells take no memory: it has %d bytes, and had %d", s.Memory(), empty)
		}
		s.Close()
		if s.Memory() > empty {
			s.Errorf("it keeps %d bytes, and had %d when it was new", s.Memory(), empty)
		}
		s.expect(s.nothing())
	})
}

func TestAClosedWorldSaysSo(t *testing.T) {
	w := need(New(Setup{Topology: space.Infinite(2), Rule: ruleFor("Life", 2)}))
	w.Close()
	for _, err := range []error{w.Step(t.Context(), 1), w.Write(space.NewGrid(space.Box{}))} {
		if !errors.Is(err, errClosed) {
			t.Errorf("got %v", err)
		}
	}
}
