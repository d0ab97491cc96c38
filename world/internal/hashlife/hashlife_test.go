package hashlife

import (
	"math/rand/v2"
	"slices"
	"strings"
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

func specOf(text string, topology space.Topology) engine.Spec {
	rule, _, err := rules.Parse(text, topology.Dims())
	return must(engine.NewSpec(topology, must(rule, err)))
}

func start(spec engine.Spec) *universe { return must(Kind.Start(spec)).(*universe) }

// rPentomino has 116 cells from generation 1103 on, six gliders among them.
func rPentomino() *universe {
	e := start(specOf("Life", space.Infinite(2)))
	grid := space.NewGrid(space.BoxOfSize(space.Point{}, 3, 3))
	for _, p := range []space.Point{{1, 0}, {2, 0}, {0, 1}, {1, 1}, {1, 2}} {
		grid.Set(p, 1)
	}
	return must(e, e.Write(grid))
}

func cellsOf(e *universe) *space.Cells { return must(space.Collect(e.Tree(), e.dims, space.NoLimit)) }

func (e *universe) nodeCount() int {
	total := 0
	for _, s := range e.stores[e.leafLevel:] {
		total += s.count
	}
	return total
}

func TestEqualKeysAreOneNodeAsAStoreGrows(t *testing.T) {
	for _, width := range []int{1, 4, 8} {
		s, random := newStore(width), rand.New(rand.NewPCG(1, 1))
		known := map[[maxChildren]uint32]id{{}: 0}
		for range 5000 {
			var key [maxChildren]uint32
			key[random.IntN(width)] = random.Uint32N(900)
			node := s.intern(key[:width])
			before, seen := known[key]
			if seen && node != before || !slices.Equal(s.key(node), key[:width]) {
				t.Fatalf("the key %v is node %d, whose key is %v", key, node, s.key(node))
			}
			known[key] = node
		}
		if s.count != len(known) {
			t.Errorf("%d keys of width %d made %d nodes", len(known), width, s.count)
		}
	}
}

func TestALongRunCostsItsLogarithm(t *testing.T) {
	e := rPentomino()
	must(e.Step(t.Context(), 1<<20))
	settled := e.nodeCount()
	must(e.Step(t.Context(), 1<<50))
	if e.Population().Int64() != 116 || e.nodeCount() > 2*settled {
		t.Errorf("population %v in %d nodes; there were %d", e.Population(), e.nodeCount(), settled)
	}
}

func TestStepsOfAnyLengthsAddUp(t *testing.T) {
	whole, parts := rPentomino(), rPentomino()
	must(whole.Step(t.Context(), 1000))
	for _, n := range []int64{1, 2, 509, 64, 3, 421} {
		must(parts.Step(t.Context(), n))
	}
	if !cellsOf(parts).Equal(cellsOf(whole)) {
		t.Errorf("in parts it has %v cells, and in one step %v", parts.Population(), whole.Population())
	}
}

func TestCollectingKeepsTheCellsAndTheirFuture(t *testing.T) {
	for _, thorough := range []bool{false, true} {
		e, untouched := rPentomino(), rPentomino()
		must(e.Step(t.Context(), 512))
		before := e.nodeCount()
		e.collect(thorough)
		if e.nodeCount() >= before/2 {
			t.Errorf("collecting kept %d nodes of %d", e.nodeCount(), before)
		}
		must(e.Step(t.Context(), 512))
		must(untouched.Step(t.Context(), 1024))
		if !cellsOf(e).Equal(cellsOf(untouched)) {
			t.Errorf("after collecting it has %v cells, want %v", e.Population(), untouched.Population())
		}
	}
}

func TestATreeIsPlantedWithoutBeingExpanded(t *testing.T) {
	spec := specOf("B12345678/S012345678", space.Infinite(2))
	e, seed := start(spec), space.NewGrid(space.Box{})
	seed.Set(space.Point{}, 1)
	must(0, e.Write(seed))
	const generations = 1 << 25
	must(e.Step(t.Context(), generations))

	planted := start(spec)
	must(0, planted.Plant(e.Tree()))
	const side = 2*generations + 1
	if planted.Population().Int64() != side*side || planted.Bounds() != (space.Box{}).Grow(2, generations) {
		t.Errorf("it has %v cells in %v", planted.Population(), planted.Bounds())
	}
	total := 0.0
	for _, mass := range planted.Masses(spec.Topology.Box(), 23) {
		total += mass
	}
	if total != side*side || planted.Masses(spec.Topology.Box(), 1) != nil {
		t.Errorf("its masses add up to %v, or it gives masses smaller than a leaf", total)
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	withTraits := func(traits rules.Traits) engine.Spec {
		spec := specOf("Life", space.Infinite(2))
		spec.Traits = traits
		return spec
	}
	for cause, spec := range map[string]engine.Spec{
		"infinite":            specOf("Life", must(space.ParseGollyGrid("T64,0"))),
		"1 to 3 dimensions":   specOf("Life", space.Infinite(4)),
		"radius 1":            specOf("R2,C2,S6-9,B7-8", space.Infinite(2)),
		"dice":                withTraits(rules.Traits{Dice: true}),
		"every 8 generations": withTraits(rules.Traits{TimePeriod: 3, SpacePeriod: 1}),
		"every 8 cells":       withTraits(rules.Traits{TimePeriod: 1}),
	} {
		if _, err := Kind.Start(spec); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error that says %q", err, cause)
		}
	}
}
