package bytes

import (
	"sync/atomic"
	"testing"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A watched rule is Life with any traits. It counts the blocks that it steps, and notes the last one's generation.
type watched struct {
	rules.Rule
	traits            rules.Traits
	steps, generation *atomic.Int64
}

func watchedLife(traits rules.Traits) watched {
	life, _, err := rules.Parse("Life", 2)
	return watched{must(life, err), traits, new(atomic.Int64), new(atomic.Int64)}
}

func (w watched) Traits() rules.Traits { return w.traits }

func (w watched) Step(b *rules.Block) {
	w.steps.Add(1)
	w.generation.Store(b.Generation)
	w.Rule.Step(b)
}

func start(topology space.Topology, rule rules.Rule) *byteTiles {
	return must(Kind.Start(must(engine.NewSpec(topology, rule)))).(*byteTiles)
}

// filled returns a box of live cells.
func filled(corner space.Point, size ...int64) *space.Grid {
	grid := space.NewGrid(space.BoxOfSize(corner, size...))
	for p := range grid.Box().Points() {
		grid.Set(p, 1)
	}
	return grid
}

func TestAStillTileRestsAfterOnePeriodOfItsRule(t *testing.T) {
	const generations = 200
	for period, want := range map[int]int64{1: 1, 2: 2, 7: 7, 0: generations, longestPeriod + 1: generations} {
		rule := watchedLife(rules.Traits{TimePeriod: period, SpacePeriod: 1, KeepsEmptySpace: true})
		walled := space.CenteredAxis(20, space.Dead)
		e := start(must(space.NewTopology(walled, walled)), rule)
		must(0, e.Write(filled(space.Point{}, 2, 2)))
		must(e.Step(t.Context(), generations))
		if got := rule.steps.Load(); got != want {
			t.Errorf("with a period of %d, the one tile was stepped %d times, want %d", period, got, want)
		}
	}
}

func TestGenerationsAreCountedWhileAllRests(t *testing.T) {
	rule := watchedLife(rules.Traits{TimePeriod: 3, SpacePeriod: 1, KeepsEmptySpace: true})
	e := start(space.Infinite(2), rule)
	must(e.Step(t.Context(), 1_000_000))
	must(0, e.Write(filled(space.Point{}, 3, 1)))
	must(e.Step(t.Context(), 1))
	if got := rule.generation.Load(); got != 1_000_000 {
		t.Errorf("the rule was told generation %d", got)
	}
}

func TestEmptySpaceRestsEvenUnderDice(t *testing.T) {
	e := start(space.Infinite(2), watchedLife(rules.Traits{Dice: true, KeepsEmptySpace: true}))
	must(0, e.Write(filled(space.Point{}, 1, 1)))
	must(e.Step(t.Context(), 5))
	if len(e.tiles) != 0 {
		t.Errorf("%d tiles are left after the only cell died", len(e.tiles))
	}
}

func TestTheHaloIsWhatTheTopologySays(t *testing.T) {
	walls := must(space.NewTopology(space.CenteredAxis(140, space.Mirror), space.CenteredAxis(5, space.Alive)))
	topologies := []space.Topology{walls}
	for _, grid := range []string{"T140,5", "T140+3,5", "K140*,5", "K140,5*", "C140,5", "P140,5"} {
		topologies = append(topologies, must(space.ParseGollyGrid(grid)))
	}
	for _, topology := range topologies {
		rule, _, err := rules.Parse("B3/S23/C256", 2)
		e := start(topology, must(rule, err))
		cells := space.NewGrid(topology.Box())
		for p := range cells.Box().Points() {
			cells.Set(p, uint8(7*p[0]+50*p[1]))
		}
		must(0, e.Write(cells))

		box := topology.Box().Grow(2, 3)
		got := make([]uint8, int(box.Volume()))
		e.gather(got, box)
		for p := range box.Points() {
			var want uint8
			switch inside, wall := topology.Resolve(p); wall {
			case space.NoWall:
				want = cells.At(inside)
			case space.LiveWall:
				want = 1
			}
			if state := got[index(&box, &p, 2)]; state != want {
				t.Fatalf("%v: the cell at %v is gathered as %d, want %d", topology, p, state, want)
			}
		}
	}
}
