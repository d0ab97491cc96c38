package census_test

import (
	"strings"
	"testing"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A slowed rule steps in every third generation only, and claims whatever traits it is given.
type slowed struct {
	rules.Rule
	traits rules.Traits
}

func (s slowed) Traits() rules.Traits { return s.traits }

func (s slowed) Step(b *rules.Block) {
	if b.Generation%3 == 0 {
		s.Rule.Step(b)
		return
	}
	for in, out := range b.Cells() {
		b.Out[out] = b.In[in]
	}
}

func slowedBlinker(t *testing.T, traits rules.Traits) *world.World {
	t.Helper()
	life, _, _ := rules.Parse("Life", 2)
	cells := space.NewCells(2)
	for x := range int64(3) {
		cells.Set(space.Point{x}, 1)
	}
	rule := slowed{life, traits}
	w, err := world.New(world.Setup{Topology: space.Infinite(2), Rule: rule, Cells: cells, Generation: 1})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestAnObjectRepeatsOnlyInTheSamePhaseOfItsRule(t *testing.T) {
	w := slowedBlinker(t, rules.Traits{TimePeriod: 3, SpacePeriod: 1, KeepsEmptySpace: true})
	id := census.NewIdentifier(w.Rule(), 2)
	object, _, err := id.Identify(t.Context(), w, 100)
	if err != nil || object.Kind != census.Oscillator || object.Period != 6 {
		t.Errorf("it is %v (%v), want an oscillator of period 6", object, err)
	}
	found, settled, err := id.Census(t.Context(), w)
	if err != nil || !settled || len(found) != 1 || found[0].Period != 6 {
		t.Errorf("the census is %v (%v)", found, err)
	}
}

func TestRulesUnderWhichNothingIsSureToRepeatAreRefused(t *testing.T) {
	for reason, traits := range map[string]rules.Traits{
		"throws dice":     {Dice: true, KeepsEmptySpace: true},
		"does not repeat": {SpacePeriod: 1, KeepsEmptySpace: true},
		"place to place":  {TimePeriod: 3, KeepsEmptySpace: true},
	} {
		w := slowedBlinker(t, traits)
		id := census.NewIdentifier(w.Rule(), 2)
		_, _, identifyErr := id.Identify(t.Context(), w, 100)
		_, _, censusErr := id.Census(t.Context(), w)
		soups := census.Soups{Size: []int64{8, 8}, Density: 0.5, Symmetry: census.NoSymmetry, MaxGenerations: 100}
		_, searchErr := census.NewSearcher(w.Rule(), soups, 1)
		for _, err := range []error{identifyErr, censusErr, searchErr} {
			if err == nil || !strings.Contains(err.Error(), reason) {
				t.Errorf("got %v, want an error that says %q", err, reason)
			}
		}
	}
}

// Under Single Rotation a lone cell circles, and where it does so depends on its place in its block.
func TestACensusUnderABlockRuleKeepsEachObjectsAlignment(t *testing.T) {
	rule, _, _ := rules.Parse("M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15", 2)
	id := census.NewIdentifier(rule, 2)
	soup := space.Soup{Box: space.Box{Min: space.Point{-31, -30}, Max: space.Point{30, 30}}, Density: 0.004, Seed: 3}
	w := must(world.New(world.Setup{Topology: space.Infinite(2), Rule: rule, Cells: soup, Generation: 1}))
	found, settled, err := id.Census(t.Context(), w)
	if err != nil || !settled || len(found) < 5 {
		t.Fatalf("the census is %v (%v)", found, err)
	}
	for _, object := range found {
		if object.Kind != census.Oscillator || object.Period != 4 {
			t.Errorf("%v is not a circling cell", object)
		}
		// The code is all that it takes to make the object again.
		pattern := must(patterns.DecodeCode(object.Code))
		again := must(world.New(world.Setup{Topology: space.Infinite(2), Rule: rule, Cells: pattern.Cells}))
		if same, _, err := id.Identify(t.Context(), again, 100); err != nil || same.Code != object.Code {
			t.Errorf("%s comes back as %v (%v)", object.Code, same, err)
		}
	}
}
