package world_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// randomTable has so many rows, which leave empty space empty. With few it runs as a circuit, and with many it cannot.
func randomTable(r *rand.Rand, states, rows int, symmetry string) rules.Rule {
	layout := pick(r, "vonNeumann", "Moore", "hexagonal")
	cells := map[string]int{"vonNeumann": 5, "Moore": 9, "hexagonal": 7}[layout]
	text := fmt.Sprintf("n_states:%d\nneighborhood:%s\nsymmetries:%s\n", states, layout, symmetry)
	for i := range cells {
		text += fmt.Sprintf("var v%d={0,1", i)
		for state := 2; state < states; state++ {
			text += pick(r, "", fmt.Sprint(",", state), fmt.Sprint(",", state))
		}
		text += "}\n"
	}
	for range rows {
		fields := make([]string, cells)
		for i := range fields {
			fields[i] = fmt.Sprint("v", pick(r, i, i, i, i, r.IntN(cells)))
		}
		fields[r.IntN(cells)] = fmt.Sprint(pick(r, 1, 1+r.IntN(states-1)))
		text += strings.Join(fields, ",") + "," + pick(r, fmt.Sprint(r.IntN(states)), fields[r.IntN(cells)]) + "\n"
	}
	rule, _, err := rules.File{Text: text}.Rule(2)
	return must(rule, err)
}

// compareInPlanes holds a 2D rule to the reference on every engine that runs it, in the plane and on another grid.
func compareInPlanes(t *testing.T, r *rand.Rand, rule rules.Rule) {
	t.Helper()
	grid := must(space.ParseGollyGrid(pick(r, "T70,10", "P130,6", "K66*,8", "C20,8", "S20")))
	for _, topology := range []space.Topology{space.Infinite(2), grid} {
		setup := world.Setup{Topology: topology, Rule: rule, Options: world.Options{Brief: true}}
		tr := newTrial(t, setup, enginesFor(setup)[1:]...)
		tr.write(randomPatch(r, topology, rule.States()))
		tr.step(1)
		tr.write(randomPatch(r, topology, rule.States()))
		tr.step(7)
	}
}

func TestRuleFilesAgreeOnEveryEngine(t *testing.T) {
	r := rand.New(rand.NewPCG(17, 1))
	type form struct{ isCircuit, isTabulated bool }
	met := map[form]bool{}
	for _, size := range []struct {
		states, rows int
		symmetry     string
	}{
		{2, 3, "none"}, {3, 4, "permute"}, {5, 9, "none"}, {7, 30, "none"}, {9, 200, "none"}, {12, 60, "none"},
		{200, 40, "permute"},
	} {
		for range 2 {
			rule := randomTable(r, size.states, size.rows, size.symmetry)
			met[form{rules.GraphOf(rule) != nil, rule.(interface{ IsTabulated() bool }).IsTabulated()}] = true
			compareInPlanes(t, r, rule)
		}
	}
	if len(met) != 3 {
		t.Errorf("of circuits, diagrams and tables that are only matched, the test met %+v", met)
	}
}

func TestGollysOtherFamiliesAgreeOnEveryEngine(t *testing.T) {
	r := rand.New(rand.NewPCG(17, 2))
	for _, text := range []string{
		"LifeHistory", "B2-a/S12Super", "B2o/S2m34HHistory", "R2,C2,S2-4,B3,5,N3History", "B2o/S2m34/C4H",
		"R3,C3,S3-6,B3,5,N#", "R3,C2,S3-9,B4-6,NH", "R2,C2,S20-34,B17-24,NG", "R2,C2,S2-4,B3,5,N@891891",
		"R1,C2,S0-3,B2,NW2912029A1", "R1,C4,S2-9,B3-5,NW109202121,0132",
		"Weighted Life NW-2,NN1,NE-1,WW2,ME0,EE1,SW1,SS-3,SE1,HI0,RS0,RS2,RB1,RB2",
		"M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15/4",
	} {
		compareInPlanes(t, r, parse(text, 2))
	}
}

// The marks must never change who lives, unless there is a wall.
func TestTheOddStatesOfAMarkedRuleFollowItsPlainRule(t *testing.T) {
	r := rand.New(rand.NewPCG(17, 3))
	for _, c := range []struct {
		text string
		dims int
	}{{"B36/S23", 2}, {"4555", 3}, {"W110", 1}, {"M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15", 2}} {
		topology := torus([]int64{20, 10, 6}[:c.dims]...)
		marked := must(world.New(world.Setup{Topology: topology, Rule: parse(c.text+"Super", c.dims)}))
		plain := must(world.New(world.Setup{Topology: topology, Rule: parse(c.text, c.dims)}))
		marks, live := space.NewGrid(topology.Box()), space.NewGrid(topology.Box())
		for p := range topology.Box().Points() {
			state := pick[uint8](r, 0, 0, 0, 0, 2, 4, 1, 3, 7+uint8(r.IntN(19)))
			marks.Set(p, state)
			live.Set(p, state&1)
		}
		must(0, errors.Join(marked.Write(marks), marked.Step(t.Context(), 3)))
		must(0, errors.Join(plain.Write(live), plain.Step(t.Context(), 3)))
		parity := func(p space.Point, state uint8) (space.Point, uint8) { return p, state & 1 }
		odd := cellsOf(marked).Map(c.dims, parity)
		if !odd.Equal(cellsOf(plain)) || odd.Population() == 0 {
			t.Errorf("%s has %d live cells, and with marks %d", c.text, plain.Population(), odd.Population())
		}
	}
}
