package world_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// farSightedRule sums over a stencil that is worth folding, and keeps a patch of random cells changing.
func farSightedRule(r *rand.Rand, dims int) rules.Rule {
	radius := 3 + r.IntN([]int{1: 40, 6, 2, 1}[dims])
	keys := formulaKeys(256, "(total() + 3 * at(1)) % 256").Set("radius", settings.Int(radius))
	switch r.IntN(4) {
	case 0:
		keys.Set("neighborhood", settings.Text("rings")).Set("peaks", settings.Text("0.3,1"))
	case 1:
		keys.Set("neighborhood", settings.Text("sphere"))
	default:
		const form = "Lenia(R=%d,T=%d,b=[1,%d/12],m=0.1,s=0.07,kn=%d,gn=%d)"
		return parse(fmt.Sprintf(form, radius, 2+r.IntN(9), r.IntN(13), 1+r.IntN(4), 1+r.IntN(3)), dims)
	}
	return must(rules.New(keys, dims))
}

func TestLongSumsMatchTheReferenceOnAnyTopology(t *testing.T) {
	r := rand.New(rand.NewPCG(18, 1))
	worlds, alive := 40, 0
	if testing.Short() {
		worlds = 8
	}
	for range worlds {
		dims := pick(r, 1, 2, 2, 2, 3, 3)
		topology, rule := randomTopology(r, dims), farSightedRule(r, dims)
		tr := newTrial(t, world.Setup{Topology: topology, Rule: rule, Options: world.Options{Threads: 2}}, "bytes")
		tr.write(randomPatch(r, topology, rule.States()))
		tr.step(1)
		if dims < 3 {
			tr.step(2)
		}
		alive += tr.worlds[0].Population().Sign()
	}
	if alive < worlds/2 {
		t.Errorf("only %d of %d worlds had cells to compare", alive, worlds)
	}
}

func TestLongSumsMatchTheReferenceIn4D(t *testing.T) {
	r, topology := rand.New(rand.NewPCG(18, 2)), torus(9, 4, 5, 7)
	tr := newTrial(t, world.Setup{Topology: topology, Rule: parse("Lenia(R=3,m=0.1,s=0.05)", 4)}, "bytes")
	tr.write(randomPatch(r, topology, 256))
	tr.step(2)
	if tr.worlds[0].Population().Sign() == 0 {
		t.Error("no cells were left to compare")
	}
}

// The torus has other tiles, and the creature crosses its edges many times.
func TestACreatureSwimsForEverInLittleMemory(t *testing.T) {
	const generations, side = 2000, 100
	config := must(configs.Load("orbium", configs.Overrides{}))
	open := must(config.NewWorld(world.Options{MaxMemory: 300 << 10})) // nine tiles, of the twenty on its way
	config.Topology = torus(side, side)
	closed := must(config.NewWorld(world.Options{}))
	for _, w := range []*world.World{open, closed} {
		if err := w.Step(t.Context(), generations); err != nil {
			t.Fatal(err)
		}
	}
	wrapped := cellsOf(open).Map(2, func(at space.Point, state uint8) (space.Point, uint8) {
		at, _ = config.Topology.Resolve(at)
		return at, state
	})
	if !wrapped.Equal(cellsOf(closed)) || open.Bounds().Min[0] < 10*side {
		t.Errorf("it lies in %v, and on the torus in %v", open.Bounds(), closed.Bounds())
	}
}
