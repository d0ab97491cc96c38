package world_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/internal/kernel"
	"github.com/voxlife/voxlife/world/space"
)

func formulaKeys(states int, text string) *settings.Table {
	return new(settings.Table).Set("states", settings.Int(states)).Set("next", settings.Text(text))
}

func formula(dims, states int, text string) rules.Rule {
	return must(rules.New(formulaKeys(states, text), dims))
}

// An author writes random formulas. In its patterns, N stands for a number, T a truth, R a real number,
// S a state, K a small constant, A an axis, and H for a neighborhood's name, if there is to be one.
type author struct {
	*rand.Rand
	dims, states int
	leaves       []string
}

var (
	countingLeaves = []string{"self", "K", "neighbors(1H)", "neighbors(1H)"}
	plainLeaves    = []string{
		"self", "K", "neighbors(SH)", "neighbors(S..SH)", "neighbors([S, S]H)", "neighbors(self + 1H)", "total()",
		"at(O)", "at(O)",
	}
	periodicLeaves = []string{"(A % 2)", "((A + A + generation) % 4)", "bitand(A, 3)", "(floor(A / 2) % 2)"}
	wildLeaves     = []string{
		"chance(0.3)", "chance(self / 3)", "random(K + 1)", "random(self + 2)", "(generation % 3)",
		"(x * x + A < 40)", "(generation > 2)", "(A < generation)",
	}
	numberPatterns = []string{
		"(N + N)", "(N - N)", "(N * N)", "(N % K)", "(N % N)", "(-N)", "floor(N / K)", "floor(N / N)", "ceil(N / 3)",
		"min(N, N)", "max(N, N)", "abs(N)", "bitxor(N, N)", "bitand(N, N)", "bitor(N, N)", "bitshl(N, K)",
		"bitshr(N, self)", "(N ** 2)", "(2 ** (self % 5))", "(T ? N : N)", "(T ? N : N)", "T", "round(R)", "floor(R)",
	}
	truthPatterns = []string{
		"(N < N)", "(N == N)", "(N >= K)", "(N in K..5)", "(N not in [1, K])", "(T and T)", "(R > 1.5)",
	}
	realPatterns = []string{"(N / 2.5)", "sqrt(N)", "(3 * exp(N / -4))", "(N ** 0.7)", "(N % 1.5)", "(N / N + 0.25)"}
)

func (a author) expand(pattern string, depth int) string {
	var text strings.Builder
	for _, r := range pattern {
		text.WriteString(a.word(r, depth))
	}
	return text.String()
}

func (a author) word(r rune, depth int) string {
	switch r {
	case 'N':
		if depth <= 0 || a.IntN(5) == 0 {
			return a.expand(pick(a.Rand, a.leaves...), 0)
		}
		return a.expand(pick(a.Rand, numberPatterns...), depth-1)
	case 'T':
		return a.expand(pick(a.Rand, truthPatterns...), depth-1)
	case 'R':
		return a.expand(pick(a.Rand, realPatterns...), depth-1)
	case 'S':
		return fmt.Sprint(a.IntN(a.states))
	case 'K':
		return fmt.Sprint(a.IntN(6))
	case 'A':
		return string(space.AxisNames[a.IntN(a.dims)])
	case 'H':
		return pick(a.Rand, "", `, "von-neumann"`)
	case 'O':
		return strings.Repeat(fmt.Sprintf("%d, ", a.IntN(3)-1), a.IntN(a.dims)) + fmt.Sprint(a.IntN(3)-1)
	}
	return string(r)
}

// randomFormula returns one that keeps empty space empty if it must.
func randomFormula(r *rand.Rand, topology space.Topology) rules.Rule {
	a := author{Rand: r, dims: topology.Dims(), states: pick(r, 2, 3, 4, 6, 30, 256)}
	marking := strings.Split(strings.ReplaceAll(strings.Join(countingLeaves, ";"), "1", a.word('S', 0)), ";")
	a.leaves = slices.Concat(pick(r, marking, plainLeaves), pick(r, nil, periodicLeaves, wildLeaves))
	text := a.expand(pick(r, "N", "(N + N) % "+fmt.Sprint(a.states), "T ? N : self"), 3)
	rule := formula(a.dims, a.states, text)
	if !topology.Bounded() && rules.BornFromNothing(rule, a.dims) {
		return formula(a.dims, a.states, "self == 0 and neighbors(1) != 1 ? 0 : "+text)
	}
	return rule
}

func TestRandomFormulasAgreeOnEveryEngineAndKernel(t *testing.T) {
	worlds := 60
	if testing.Short() {
		worlds = 15
	}
	for i, backend := range kernel.Backends() {
		t.Run(backend.Name, func(t *testing.T) {
			t.Setenv("VOXLIFE_KERNEL", backend.Name)
			r := rand.New(rand.NewPCG(uint64(i), 14))
			used := map[string]int{}
			for range worlds {
				dims := pick(r, 1, 2, 2, 2, 3, 3, 4)
				topology := pick(r, randomTopology(r, dims), randomTopology(r, dims), space.Infinite(min(dims, 3)))
				setup := world.Setup{Topology: topology, Rule: randomFormula(r, topology), Generation: r.Int64N(5)}
				engines := enginesFor(setup)[1:]
				for _, name := range engines {
					used[name]++
				}
				tr := newTrial(t, setup, engines...)
				tr.write(randomPatch(r, topology, setup.Rule.States()))
				tr.step(1)
				tr.step(int64(5 - dims))
			}
			if used["bits"] < worlds*3/4 || used["hashlife"] == 0 {
				t.Errorf("of %d worlds, the engines ran %v", worlds, used)
			}
		})
	}
}

func randomBlockRule(r *rand.Rand, dims int) rules.Rule {
	table := make([]int, 1<<(1<<dims))
	full := len(table) - 1
	for i := range table {
		table[i] = r.IntN(len(table))
	}
	ends := pick(r, [2]int{0, table[full]}, [2]int{0, table[full]}, [2]int{full, 0}, [2]int{full, full})
	table[0], table[full] = ends[0], ends[1]
	keys := new(settings.Table).Set("kind", settings.Text("block")).Set("table", settings.Ints(table...))
	return must(rules.New(keys, dims))
}

func TestRandomBlockRulesAgreeOnEveryEngine(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 14))
	for round := range 18 {
		dims := 1 + round%3
		topology := pick(r, space.Infinite(dims), torus([]int64{70, 6, 4}[:dims]...))
		setup := world.Setup{Topology: topology, Rule: randomBlockRule(r, dims), Generation: r.Int64N(2)}
		engines := enginesFor(setup)[1:]
		if !slices.Contains(engines, "bits") || !topology.Bounded() && !slices.Contains(engines, "hashlife") {
			t.Fatalf("in %v it runs only on %v", topology, engines)
		}
		tr := newTrial(t, setup, engines...)
		tr.write(randomPatch(r, topology, 2))
		tr.step(1)
		tr.step(4)
	}
}

// wideRules have many planes, dice or fields. The benchmarks time them, and a test steps them in coarse tiles.
var wideRules = []struct {
	name   string
	states int
	text   string
}{
	{"life", 2, "neighbors(1) % 3 == 1"},
	{"wireworld", 4, "self == 1 ? 2 : self == 2 ? 3 : self == 3 and neighbors(1) in 1..2 ? 1 : self"},
	{"cyclic", 14, "let eater = (self + 1) % 14; neighbors(eater) >= 1 ? eater : self"},
	{"fire", 3, `self == 2 ? 0 : self == 1 ? 1 + (neighbors(2, "von-neumann") > 0 or chance(0.0001)) : chance(0.02)`},
	{"hodgepodge", 101, `let infected = neighbors(1..99); let ill = neighbors(100);
		if self == 0 { floor(infected / 4) + floor(ill / 4) } else if self == 100 { 0 }
		else { floor((total() + self) / (infected + ill + 1)) + 20 }`},
	{"ising", 2, `let spin = 2 * self - 1; let field = 2 * neighbors(1, "von-neumann") - 6;
		(x + y + z + generation) % 2 == 0 and chance(exp(-2 * spin * field / 4.5)) ? 1 - self : self`},
	{"ball", 2, "x*x + y*y + z*z <= 3000 and neighbors(1) in 2..4"},
}

// mixedWorld is filled with all of a rule's states.
func mixedWorld(rule rules.Rule, topology space.Topology, options world.Options) *world.World {
	random := rand.New(rand.NewPCG(1, 1))
	grid, row := space.NewGrid(topology.Box()), make([]uint8, topology.Box().Size()[0])
	for start := range grid.Box().Rows() {
		for x := range row {
			row[x] = uint8(random.IntN(rule.States()))
		}
		grid.WriteRow(start, row)
	}
	cells := space.NewCells(topology.Dims())
	cells.Paste(grid)
	return must(world.New(world.Setup{Topology: topology, Rule: rule, Cells: cells, Options: options}))
}

// The reference is too slow for worlds of many large tiles, so the two tile engines check each other.
func TestWideRulesAgreeInLargeWorlds(t *testing.T) {
	for _, c := range wideRules {
		for _, topology := range []space.Topology{torus(130, 100, 21), torus(600, 520)} {
			t.Run(c.name+" "+topology.String(), func(t *testing.T) {
				rule, tr := formula(topology.Dims(), c.states, c.text), &trial{T: t}
				for _, engine := range []string{"bytes", "bits"} {
					tr.worlds = append(tr.worlds, mixedWorld(rule, topology, world.Options{Engine: engine, Threads: 3}))
				}
				tr.step(3)
			})
		}
	}
}

func BenchmarkFormulas(b *testing.B) {
	topology := torus(128, 128, 128)
	for _, c := range wideRules {
		b.Run(c.name, func(b *testing.B) {
			w := mixedWorld(formula(3, c.states, c.text), topology, world.Options{Threads: 1})
			must(0, w.Step(b.Context(), 20))
			for b.Loop() {
				must(0, w.Step(b.Context(), 10))
			}
			b.ReportMetric(10*topology.Box().Volume()*float64(b.N)/b.Elapsed().Seconds()/1e9, "Gcells/s")
		})
	}
}

// BenchmarkCompiling times all that lies between an edited formula and its first generation, in a small world.
func BenchmarkCompiling(b *testing.B) {
	edits := 0
	for _, c := range wideRules {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				edits++ // so that no cache has the text
				rule := formula(3, c.states, fmt.Sprint(c.text, " // ", edits))
				must(0, soupWorldOf(rule, torus(64, 64, 64), 0.3).Step(b.Context(), 1))
			}
		})
	}
}

// The compiler gives up on a formula once it has tried a fixed number of gates, however deep the formula is.
func TestAVastCircuitIsGivenUpWithinBoundedMemory(t *testing.T) {
	rule := formula(3, 256, "let a = total();"+strings.Repeat("let a = floor(a*977/(self+3))%9973;", 280)+"a % 256")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := world.New(world.Setup{Topology: torus(8, 8, 8), Rule: rule, Options: world.Options{Engine: "bits"}})
	runtime.ReadMemStats(&after)
	allocated := (after.TotalAlloc - before.TotalAlloc) >> 20
	if err == nil || !strings.Contains(err.Error(), "gates") || allocated > 300 {
		t.Errorf("after allocating %d MiB in all: %v", allocated, err)
	}
}
