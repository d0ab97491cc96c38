package world_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A patchwork rule steps some cells, and leaves others as they are, by their place and generation.
type patchwork struct {
	rules.Rule
	traits rules.Traits
}

func (p patchwork) Traits() rules.Traits { return p.traits }

// choice mixes as much of a cell's place and generation as the traits allow.
func (p patchwork) choice(at space.Point, generation int64) uint64 {
	inSpace := rules.Traits{TimePeriod: p.traits.SpacePeriod}
	hash := uint64(p.traits.Phase(generation))
	for _, c := range at {
		hash = (hash + uint64(inSpace.Phase(c)) + 1) * 0x9e3779b97f4a7c15
		hash ^= hash >> 29
	}
	return hash
}

func (p patchwork) Step(b *rules.Block) {
	p.Rule.Step(b)
	for in, out := range b.Cells() {
		if p.traits.KeepsEmptySpace && b.Out[out] == b.In[in] {
			continue
		}
		at, rest := space.Point(b.Origin), out
		for axis, n := range b.Size {
			at[axis] += int64(rest % n)
			rest /= n
		}
		switch choice := p.choice(at, b.Generation); {
		case choice%3 == 0:
			b.Out[out] = b.In[in]
		case choice%7 == 1 && !p.traits.KeepsEmptySpace:
			b.Out[out] = 1
		}
	}
}

// enginesFor lists the engines that accept a world, but for the reference.
func enginesFor(setup world.Setup) (names []string) {
	for _, name := range world.Engines() {
		setup.Engine = name
		if w, err := world.New(setup); err == nil && w.Fallback() == nil && name != "reference" {
			names = append(names, name)
		}
	}
	return names
}

func TestEveryEngineHonorsARulesTraits(t *testing.T) {
	for _, c := range []struct {
		traits   rules.Traits
		topology space.Topology
		engines  string
	}{
		{rules.Traits{TimePeriod: 4, SpacePeriod: 1, KeepsEmptySpace: true}, space.Infinite(2), "auto bytes hashlife"},
		{rules.Traits{TimePeriod: 2, SpacePeriod: 8, KeepsEmptySpace: true}, space.Infinite(2), "auto bytes hashlife"},
		{rules.Traits{TimePeriod: 4, SpacePeriod: 4, KeepsEmptySpace: true}, space.Infinite(3), "auto bytes hashlife"},
		{rules.Traits{TimePeriod: 8, SpacePeriod: 2, KeepsEmptySpace: true}, space.Infinite(3), "auto bytes"},
		{rules.Traits{TimePeriod: 5, SpacePeriod: 1, KeepsEmptySpace: true}, space.Infinite(2), "auto bytes"},
		{rules.Traits{TimePeriod: 1, KeepsEmptySpace: true}, space.Infinite(2), "auto bytes"},
		{rules.Traits{Dice: true, KeepsEmptySpace: true}, space.Infinite(2), "auto bytes"},
		{rules.Traits{Dice: true}, torus(150, 6), "auto bytes"},
		{rules.Traits{TimePeriod: 60, SpacePeriod: 5}, must(space.ParseGollyGrid("T150,6")), "auto bytes"},
	} {
		t.Run(fmt.Sprintf("%+v in %v", c.traits, c.topology), func(t *testing.T) {
			dims := c.topology.Dims()
			rule := patchwork{parse([]string{2: "B3/S23", "B6/S4-7"}[dims], dims), c.traits}
			setup := world.Setup{Topology: c.topology, Rule: rule, Generation: 7}
			engines := enginesFor(setup)
			if got := strings.Join(engines, " "); got != c.engines {
				t.Fatalf("it runs on %s, want %s", got, c.engines)
			}
			random, tr := rand.New(rand.NewPCG(1, 2)), newTrial(t, setup, engines...)
			tr.step(8)
			for _, n := range [][]int64{2: {1, 3, 8, 16}, {1, 8}}[dims] { // the reference is slow in 3D
				tr.write(randomPatch(random, c.topology, 2))
				tr.step(n)
			}
			if tr.worlds[0].Population().Sign() == 0 {
				t.Error("all the cells died, so little was compared")
			}
		})
	}
}

func TestARuleThatMayFillInfiniteSpaceIsRefused(t *testing.T) {
	rule := patchwork{parse("Life", 2), rules.Traits{Dice: true}}
	_, err := world.New(world.Setup{Topology: space.Infinite(2), Rule: rule})
	if err == nil || !strings.Contains(err.Error(), "needs a bounded world") {
		t.Errorf("got %v", err)
	}
}

// An immortal rule is the count rule that it embeds, but that no cell dies.
type immortal struct{ *rules.Count }

func (r immortal) Step(b *rules.Block) {
	r.Count.Step(b)
	for in, out := range b.Cells() {
		b.Out[out] |= b.In[in]
	}
}

// A renamed rule is the count rule that it embeds, in other words.
type renamed struct{ *rules.Count }

func (renamed) Describe() []string { return []string{"Another name for the same rule."} }

func TestARuleThatOverridesStepIsNotRunAsTheOneItEmbeds(t *testing.T) {
	life := parse("B3/S23", 2).(*rules.Count)
	want := infiniteWorld("B3/S012345678", 2, world.Options{}, glider)
	must(0, want.Step(t.Context(), 12))
	setup := world.Setup{Topology: space.Infinite(2), Rule: immortal{life}}
	for _, name := range append(enginesFor(setup), "reference") {
		setup.Engine = name
		w := must(world.New(setup))
		must(0, w.Write(gridOf(space.Point{}, glider)))
		must(0, w.Step(t.Context(), 12))
		if !cellsOf(w).Equal(cellsOf(want)) {
			t.Errorf("%s has %v cells, want %v", name, w.Population(), want.Population())
		}
	}
	if w := must(world.New(world.Setup{Topology: space.Infinite(2), Rule: renamed{life}})); w.Engine() != "bits" {
		t.Errorf("a rule that keeps its Step runs on %s", w.Engine())
	}
}
