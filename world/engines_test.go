package world_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/internal/kernel"
	"github.com/voxlife/voxlife/world/space"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(text string, dims int) rules.Rule {
	rule, _, err := rules.Parse(text, dims)
	return must(rule, err)
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func randomBoundary(r *rand.Rand, dims int) space.Boundary {
	flip := space.FlipX + space.Boundary(r.IntN(dims))
	return pick(r, space.Wrap, space.Wrap, space.Wrap, space.Dead, space.Dead, space.Alive, space.Mirror, flip)
}

// randomTopology is small, but for one axis that spans several tiles.
func randomTopology(r *rand.Rand, dims int) space.Topology {
	if dims == 2 && r.IntN(4) == 0 {
		grid := pick(r, "T70+3,9", "T9,70-2", "K66*+1,8", "K7,70*", "C65,7", "S20", "P0,9", "S66")
		return must(space.ParseGollyGrid(grid))
	}
	for {
		axes, long := make([]space.Axis, dims), r.IntN(dims)
		for i := range axes {
			size := 1 + r.Int64N([]int64{1: 9, 9, 4, 3, 2, 2}[dims])
			if i == long {
				size = pick(r, [][]int64{{63, 64, 65, 130}, {17, 33, 65}, {5, 9}}[min(i, 1)+dims/5]...)
			}
			boundary := randomBoundary(r, dims)
			if dims > 4 || r.IntN(5) > 0 {
				axes[i] = space.CenteredAxis(size, boundary)
			}
		}
		if topology, err := space.NewTopology(axes...); err == nil {
			return topology
		}
	}
}

func randomCounts(r *rand.Rand, least, most int) settings.Text {
	var counts []string
	for n := least; n <= most; n++ {
		if r.IntN(3) == 0 {
			counts = append(counts, fmt.Sprint(n))
		}
	}
	return settings.Text(strings.Join(counts, ","))
}

func randomRule(r *rand.Rand, dims, maxRadius int, tables bool) rules.Rule {
	if dims == 2 && r.IntN(5) == 0 {
		return parse(pick(r, "B2-a/S12", "B2ci3-cnqy5k/S1e23-a4iqtz/C3", "B01e/S2a", "W30"), 2)
	}
	shape := pick(r,
		rules.Moore, rules.Moore, rules.Moore, // the commonest
		rules.VonNeumann, rules.Sphere, rules.Edge, rules.Corner, rules.Hex)
	radius, self := 1+r.IntN(maxRadius), r.IntN(4) == 0
	around, err := rules.NewNeighborhood(shape, dims, radius, self)
	if err != nil || around.Total() > 800 || dims > 2 && radius > 1 && around.Total() > 130 {
		return randomRule(r, dims, maxRadius, tables)
	}
	states := pick(r, 2, 2, 2, 3, 4, 5, 9, 256)
	keys := new(settings.Table).Set("neighborhood", settings.Text(shape)).Set("radius", settings.Int(radius)).
		Set("include_self", settings.Bool(self)).Set("states", settings.Int(states))
	if tables && r.IntN(3) == 0 {
		var rows settings.List
		for from := range min(states, 5) {
			when := new(settings.Table).Set(fmt.Sprint(1+r.IntN(min(states, 5)-1)), randomCounts(r, 1, around.Total()))
			row := new(settings.Table).Set("from", settings.Int(from)).Set("to", settings.Int(r.IntN(states)))
			rows = append(rows, row.Set("when", when))
		}
		return must(rules.New(keys.Set("kind", settings.Text("table")).Set("transition", rows), dims))
	}
	least := 1
	if states == 2 && r.IntN(3) == 0 {
		least = 0
	}
	keys.Set("birth", randomCounts(r, least, around.Total()))
	keys.Set("survive", randomCounts(r, 0, around.Total()))
	return must(rules.New(keys, dims))
}

// randomPatch covers the bounded axes, and a few cells near a tile's edge on the infinite ones.
func randomPatch(r *rand.Rand, topology space.Topology, states int) *space.Grid {
	box := topology.Box()
	for i, axis := range topology.Axes() {
		if !axis.Bounded {
			box.Min[i] = pick[int64](r, -2, 4, 29)
			box.Max[i] = box.Min[i] + int64(7-topology.Dims())
		}
	}
	grid, density := space.NewGrid(box), pick(r, 0.05, 0.3, 0.6)
	for p := range box.Points() {
		if r.Float64() < density {
			grid.Set(p, uint8(pick(r, 1, 1, 1, 1+r.IntN(states-1), states-1)))
		}
	}
	return grid
}

// A trial holds one world on the reference engine and on others.
type trial struct {
	*testing.T
	worlds []*world.World
}

func newTrial(t *testing.T, setup world.Setup, engines ...string) *trial {
	tr := &trial{T: t}
	for _, setup.Engine = range append([]string{"reference"}, engines...) {
		tr.worlds = append(tr.worlds, must(world.New(setup)))
	}
	return tr
}

// trialOfOptions returns a trial in which the first of some ways to run a world stands for the reference.
func trialOfOptions(t *testing.T, setup world.Setup, ways ...world.Options) *trial {
	tr := &trial{T: t}
	for _, options := range ways {
		setup.Options = options
		tr.worlds = append(tr.worlds, must(world.New(setup)))
	}
	return tr
}

func (tr *trial) write(grid *space.Grid) {
	for _, w := range tr.worlds {
		if err := w.Write(grid); err != nil {
			tr.Fatal(err)
		}
	}
}

func cellsOf(w *world.World) *space.Cells {
	return must(space.Collect(w, w.Topology().Dims(), space.NoLimit))
}

func (tr *trial) step(n int64) {
	tr.Helper()
	var want *space.Cells
	for _, w := range tr.worlds {
		if err := w.Step(tr.Context(), n); err != nil {
			tr.Fatal(err)
		}
		got := cellsOf(w)
		if want == nil {
			want = got
		}
		hasOtherBounds := w.Bounds() != want.Bounds() && want.Population() > 0
		if !got.Equal(want) || w.Population().Int64() != want.Population() || hasOtherBounds {
			tr.Fatalf("%s differs from the reference at generation %d (population %v, want %d)\nworld %v, rule %s",
				w.Engine(), w.Generation(), w.Population(), want.Population(), w.Topology(), w.Rule().Settings().TOML())
		}
	}
}

func compareRandomWorlds(t *testing.T, engine string, worlds, maxRadius int, seed uint64) {
	r := rand.New(rand.NewPCG(seed, 1))
	if testing.Short() {
		worlds /= 4
	}
	for i := range worlds {
		dims := pick(r, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5, 6)
		topology := randomTopology(r, dims)
		if engine == "hashlife" {
			dims = 1 + dims%3
			topology = space.Infinite(dims)
		}
		if engine == "sparse" {
			dims = 2 + dims%2
			topology = space.Infinite(dims)
		}
		rule := randomRule(r, dims, maxRadius, engine != "bits")
		for engine == "sparse" && rules.BornFromNothing(rule, dims) {
			rule = randomRule(r, dims, maxRadius, true)
		}
		options := world.Options{Threads: 3, Engine: engine, Brief: i%4 == 0}
		setup := world.Setup{Topology: topology, Rule: rule, Generation: r.Int64N(2), Options: options}
		if _, err := world.New(setup); err != nil && engine == "bits" && rule.Reach() > 1 {
			if dims > 3 { // at this radius the engine refuses twisted edges and thin tiles
				continue
			}
			wrapOrDead := space.Boundary(r.IntN(2))
			plainAxes := []space.Axis{space.CenteredAxis(70, wrapOrDead), {}, space.CenteredAxis(5, space.Wrap)}
			topology = must(space.NewTopology(plainAxes[:dims]...))
			setup.Topology = topology
		}
		tr := newTrial(t, setup, engine)
		for range 2 {
			tr.write(randomPatch(r, topology, rule.States()))
			tr.step(1)
			if tr.worlds[0].Population().Int64()*int64(dims*dims*rule.Reach()) > 5000 {
				break
			}
			tr.step(1 + r.Int64N(int64(7-dims)))
		}
	}
}

func TestBitsMatchesReferenceOnEveryKernel(t *testing.T) {
	for i, backend := range kernel.Backends() {
		t.Run(backend.Name, func(t *testing.T) {
			t.Setenv("VOXLIFE_KERNEL", backend.Name)
			compareRandomWorlds(t, "bits", 50, 1, uint64(i))
			compareRandomWorlds(t, "bits", 40, 4, uint64(i))
		})
	}
}

func TestBytesMatchesReference(t *testing.T) { compareRandomWorlds(t, "bytes", 70, 3, 1) }

func TestSparseMatchesReference(t *testing.T) { compareRandomWorlds(t, "sparse", 40, 1, 1) }

func TestHashLifeMatchesReference(t *testing.T) { compareRandomWorlds(t, "hashlife", 60, 1, 1) }

func gridOf(corner space.Point, planes ...string) *space.Grid {
	grid := space.NewGrid(space.BoxOfSize(corner, 6, 6, int64(len(planes))))
	for z, plane := range planes {
		for y, row := range strings.Split(plane, "$") {
			for x, cell := range row {
				if cell == 'o' {
					grid.Set(corner.Add(space.Point{int64(x), int64(y), int64(z)}), 1)
				}
			}
		}
	}
	return grid
}

// Ships cross from tile to tile past still lifes and blinkers, so tiles sleep, wake, are born and are freed.
func TestTilesSleepWakeAndAreFreed(t *testing.T) {
	flat := []string{".o$..o$ooo", "oo$o.o$o", "ooo", "oo$oo", ""}
	for _, c := range []struct {
		rule     string
		topology space.Topology
		engines  []string
	}{
		{"B3/S23", space.Infinite(2), []string{"bits", "bytes", "hashlife"}},
		{"B3/S23/C3", space.Infinite(2), []string{"bits", "bytes", "hashlife"}},
		{"B0123478/S01234678", space.Infinite(2), []string{"bits", "bytes", "hashlife"}},
		{"B3/S23", must(space.ParseGollyGrid("T70,0")), []string{"bits", "bytes"}},
		{"B3/S23", must(space.ParseGollyGrid("K66*,66")), []string{"bits", "bytes"}},
		{"5766", space.Infinite(3), []string{"bits", "bytes", "hashlife"}},
	} {
		t.Run(c.rule+" "+c.topology.String(), func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewPCG(5, 5))
			dims := c.topology.Dims()
			tr := newTrial(t, world.Setup{Topology: c.topology, Rule: parse(c.rule, dims)}, c.engines...)
			for round := range 24 {
				shape := pick(r, flat...)
				corner := space.Point{pick[int64](r, -33, 14, 27, 30), pick[int64](r, -33, 4, 27, 30)}
				if round%2 == 0 && dims == 2 {
					tr.write(gridOf(corner, shape))
				} else if round%3 == 0 && dims == 3 {
					corner[2] = 6
					tr.write(gridOf(corner, shape, shape))
				}
				tr.step(1 + r.Int64N(14))
			}
		})
	}
}

// The reference is too slow for worlds of many large tiles on several threads,
// so the two tile engines check each other.
func TestLargeWorldsAgreeAcrossEnginesAndThreads(t *testing.T) {
	for rule, size := range map[string][]int64{
		"B34/S34":             {1100, 2100},
		"B4/S4/C3":            {200, 70, 150},
		"B5-9/S4-20":          {70, 30, 20, 19},
		"R5,C2,S33-57,B34-45": {700, 600},
		"R2,C3,S20-40,B22-30": {130, 70, 40},
	} {
		var axes []space.Axis
		for i, n := range size {
			axes = append(axes, space.CenteredAxis(n, space.Boundary(i%2)))
		}
		topology := must(space.NewTopology(axes...))
		soup := space.Soup{Box: topology.Box(), Density: 0.2}
		tr := trialOfOptions(t, world.Setup{Topology: topology, Rule: parse(rule, len(size)), Cells: soup},
			world.Options{Engine: "bytes"},
			world.Options{Engine: "bits", Threads: 1},
			world.Options{Engine: "bits", Threads: 4})
		tr.step(4)
	}
}

// A field of oscillators makes the bits engine keep twelve phases, until a boiling edit makes that too costly.
func TestLongPeriodsRestAndWake(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	setup := world.Setup{Topology: torus(700, 700), Rule: parse("B3/S23", 2)}
	tr := trialOfOptions(t, setup,
		world.Options{Engine: "bytes"},
		world.Options{Engine: "bits", Threads: 2},
		world.Options{Engine: "bits", MaxMemory: 600 << 10})
	const mold = "...oo$..o..o$o..o.o$....o$o.oo$.o" // period 4
	for corner := range space.BoxOfSize(space.Point{}, 11, 11).Points() {
		tr.write(gridOf(space.Point{corner[0]*63 - 340, corner[1]*63 - 340}, mold))
	}
	before := tr.worlds[1].Memory()
	tr.step(201)
	if after := tr.worlds[1].Memory(); after < before*3/2 {
		t.Fatalf("the engine did not go over to more phases: it has %d bytes, and had %d", after, before)
	}
	for range 12 {
		tr.write(gridOf(space.Point{r.Int64N(600) - 300, r.Int64N(600) - 300}, pick(r, ".o$..o$ooo", ".oo$oo$.o", "")))
		tr.step(1 + r.Int64N(40))
	}
	for chunk := range (space.Soup{Box: setup.Topology.Box(), Density: 0.3}).Chunks() {
		tr.write(chunk)
	}
	tr.step(41)
	if tr.worlds[1].Memory() > before*3/2 {
		t.Fatal("the engine did not go back to two phases")
	}
}
