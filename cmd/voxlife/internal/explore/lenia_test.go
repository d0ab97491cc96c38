package explore

import (
	"slices"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
)

func TestALeniaSurpriseLivesOn(t *testing.T) {
	for _, c := range []struct {
		dims     int
		seed     uint64
		mostFill float64
	}{{2, 1, 0.06}, {2, 2, 0.06}, {2, 3, 0.06}, {3, 1, 0.9}} {
		if c.dims == 3 && testing.Short() {
			continue
		}
		found, err := SurpriseLenia(t.Context(), c.dims, c.seed)
		if err != nil {
			t.Fatal(err)
		}
		again, err := configs.Load("-", configs.Overrides{Stdin: strings.NewReader(found.TOML())})
		if err != nil {
			t.Fatalf("its config does not load: %v", err)
		}
		if !rules.Equal(again.Rule, found.Rule) || !again.View.Continuous || again.Cells != found.Cells {
			t.Errorf("its config gives another world:\n%s", found.TOML())
		}
		w, err := found.NewWorld(world.Options{Threads: 1})
		if err != nil {
			t.Fatal(err)
		}
		if err := w.Step(t.Context(), 200); err != nil {
			t.Fatal(err)
		}
		if fill := fillOf(w); fill == 0 || fill > c.mostFill {
			t.Errorf("%s, in %dD, fills %.3f of its world", found.RuleName(), c.dims, fill)
		}
	}
}

func TestMutantsOfACreatureVaryItsNumbers(t *testing.T) {
	config, err := configs.LoadEmbedded("diguttome")
	if err != nil {
		t.Fatal(err)
	}
	var changes []string
	for _, v := range variations(config.Rule) {
		if _, err := withKey(config.Rule, 3, v.key, v.value); err == nil {
			changes = append(changes, v.change)
		}
	}
	for _, want := range []string{"mu 0.125", "sigma 0.009", "steps 20", "radius 11", "peak 2 at 0.917"} {
		if !slices.Contains(changes, want) {
			t.Errorf("%q is not among %q", want, changes)
		}
	}
}
