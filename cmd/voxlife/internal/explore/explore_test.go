package explore

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestASurpriseDependsOnItsSeedAloneAndLivesOnWhenItIsReadBack(t *testing.T) {
	for dims, seeds := range map[int]uint64{2: 4, 3: 2} {
		seen := map[string]bool{}
		for seed := range seeds {
			text := must(Surprise(t.Context(), dims, seed)).TOML()
			if seen[text] {
				t.Errorf("seed %d gives the world of another seed:\n%s", seed, text)
			}
			// Seed 0 is not tried twice, since in 3D it makes a search of seconds.
			if seed > 0 && must(Surprise(t.Context(), dims, seed)).TOML() != text {
				t.Errorf("seed %d gives two worlds, of which one is:\n%s", seed, text)
			}
			seen[text] = true
			path := filepath.Join(t.TempDir(), "found.toml")
			must(0, os.WriteFile(path, []byte(text), 0o600))
			w := must(must(configs.Load(path, configs.Overrides{})).NewWorld(world.Options{Brief: true}))
			must(0, w.Step(t.Context(), lap*trialLaps))
			if fill := fillOf(w); w.Topology().Dims() != dims || fill < 0.005 || fill > 0.8 {
				t.Errorf("this fills %.3f of its world:\n%s", fill, text)
			}
		}
	}
}

func TestTheTrialTellsDeathStillnessAndFroth(t *testing.T) {
	for notation, want := range map[string]verdict{"B/S": tooQuiet, "B/S012345678": tooQuiet, "B2/S": tooBusy} {
		rule, _, err := rules.Parse(notation, 2)
		candidate := newCandidate(must(rule, err), cubeOf(2, worldSide[2], space.Wrap), configs.Soup{Density: 0.3})
		if got := judge(t.Context(), candidate, sparks.aims[2]); got != want {
			t.Errorf("%s gets the verdict %d, want %d", notation, got, want)
		}
	}
}

func TestASearchCanBeStopped(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := Surprise(stopped, 3, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}

func TestEveryPresetHasARuleThatIsOneStepAway(t *testing.T) {
	for _, preset := range Presets() {
		isOther := func(step variation) bool {
			rule, err := withKey(preset.Rule, preset.Dims, step.key, step.value)
			return err == nil && !rules.Equal(rule, preset.Rule)
		}
		if !slices.ContainsFunc(variations(preset.Rule), isOther) {
			t.Errorf("%s has none", preset.Source)
		}
	}
}

func TestMutantsAreDistinctAndPreferThoseThatLiveWithoutFillingUp(t *testing.T) {
	parent := must(configs.Load("", configs.Overrides{Rule: "Life", Size: "48x48", Soup: new(0.3)}))
	seen := map[string]bool{"B3/S23": true}
	for _, mutant := range must(Mutants(t.Context(), parent, 4, 1)) {
		course, _ := courseOf(t.Context(), WithRule(parent, mutant.Rule))
		spelling, last := rules.Notation(mutant.Rule), course[mutantLooks-1]
		if seen[spelling] || last == 0 || last > 48*48*3/10 {
			t.Errorf("%s (%s) is listed twice, or ends with %d cells", spelling, mutant.Change, last)
		}
		seen[spelling] = true
	}
	if len(seen) != 5 {
		t.Errorf("the rules are %v", seen)
	}
}

func TestACountRuleAsAFormulaRunsTheSame(t *testing.T) {
	for _, flags := range []configs.Overrides{
		{Rule: "B36/S23", Size: "24x24"},
		{Rule: "B2/S/C4", Size: "24x24"},
		{Rule: "B2/S34H", Size: "24x24"},
		{Rule: "R2,C0,M1,S7..12,B7..9,NM", Size: "24x24"},
		{Rule: "4/4/5/M", Size: "12x12x12"},
	} {
		flags.Soup = new(0.3)
		config := must(configs.Load("", flags))
		var grids []*space.Grid
		for _, rule := range []rules.Rule{config.Rule, must(AsFormula(config.Rule, config.Topology.Dims()))} {
			w := must(WithRule(config, rule).NewWorld(world.Options{}))
			must(0, w.Step(t.Context(), 4))
			grids = append(grids, w.Read(config.Topology.Box()))
		}
		if grids[0].Empty() || !maps.Equal(maps.Collect(grids[0].All()), maps.Collect(grids[1].All())) {
			t.Errorf("%s has %d cells, and its formula %d", flags.Rule, grids[0].Population(), grids[1].Population())
		}
	}
}

func TestAFaultHasItsPlace(t *testing.T) {
	rule := must(AsFormula(must(configs.LoadEmbedded("conway")).Rule, 2))
	_, err := WithFormula(rule, 2, "self +\n  nonsense")
	if fault := FaultOf(err); fault.Line != 2 || fault.Column != 3 || !strings.Contains(fault.Message, "nonsense") {
		t.Errorf("the fault is %+v", fault)
	}
}

func TestATrailForgetsNothingWhenItBranches(t *testing.T) {
	var trail Trail
	visit := func(rule string) { trail.Visit(must(configs.Load("", configs.Overrides{Rule: rule}))) }
	visit("B1/S")
	visit("B2/S")
	visit("B2/S")
	trail.Walk(-1)
	visit("B3/S")
	var back []string
	for places := 0; trail.Peek(places) != nil; places-- {
		back = append(back, trail.Peek(places).RuleName())
	}
	if got := strings.Join(back, " "); got != "B3/S B1/S B2/S B1/S" || trail.Peek(1) != nil {
		t.Errorf("going back gives %s", got)
	}
}
