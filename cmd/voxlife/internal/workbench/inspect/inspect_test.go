package inspect

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/catalog"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestACensusLocatesAShipAtALaterGeneration(t *testing.T) {
	w := must(must(configs.LoadEmbedded("glider")).NewWorld(world.Options{}))
	census := must(TakeCensus(context.Background(), w.Setup(), catalog.BuiltIn()))
	glider, found := census.Next("xq4_153", -1)
	if _, foundBlock := census.Next("xs4_33", -1); !found || foundBlock {
		t.Fatalf("the kinds are %v", census.Kinds(10))
	}
	must(0, w.Step(context.Background(), 40))
	if got := census.Locate(glider, w.Topology(), w.Generation()); got != w.Bounds() {
		t.Errorf("it is thought to be in %v, and is in %v", got, w.Bounds())
	}
}

func TestShipsAreMarkedAsKnownOrNotListed(t *testing.T) {
	for rule, want := range map[string]string{"B3/S23": "known", "B36/S23": "not listed"} {
		w := must(must(configs.Load("glider", configs.Overrides{Rule: rule})).NewWorld(world.Options{}))
		identity := must(Identify(t.Context(), w.Setup(), catalog.BuiltIn()))
		label := must(TakeCensus(t.Context(), w.Setup(), catalog.BuiltIn())).Kinds(1)[0].Label()
		if !strings.Contains(identity, "xq4_153\n"+want) || label != "glider ("+want+")" {
			t.Errorf("under %s it is %q, and in a census %q", rule, identity, label)
		}
	}
}

func TestAnExplanationLooksPastTheEdge(t *testing.T) {
	edge, across := space.Point{-4, 0}, space.Point{3, 0}
	for boundary, want := range map[string]struct {
		text     string
		neighbor Neighbor
	}{
		"wrap":  {"1 of its 8", Neighbor{At: across, State: 1}},
		"dead":  {"0 of its 8", Neighbor{At: space.Point{-5, 0}}},
		"alive": {"3 of its 8", Neighbor{At: space.Point{-5, 0}, State: 1}},
	} {
		config := must(configs.Load("", configs.Overrides{Rule: "Life", Size: "8x8", Boundary: boundary}))
		cells := space.NewCells(2)
		cells.Set(across, 1)
		config.Cells = cells
		got := Explain(must(config.NewWorld(world.Options{})), edge)
		if !strings.Contains(got.Text, want.text) || !slices.Contains(got.Neighbors, want.neighbor) {
			t.Errorf("%s: %s, from %v", boundary, got.Text, got.Neighbors)
		}
	}
}

// What an explanation foretells is what the world then does, at edges and in odd generations too.
func TestFormulasAndBlocksAreExplainedAsTheyStep(t *testing.T) {
	sizes := map[string]string{"ising": "4x4x4", "sand": "5x5x5", "billiards": "6x6", "critters": "6x6"}
	for preset, size := range sizes {
		density := 0.5
		config := must(configs.Load(preset, configs.Overrides{Size: size, Soup: &density}))
		w := must(config.NewWorld(world.Options{}))
		for range 3 {
			before := map[space.Point]string{}
			for cell := range w.Topology().Box().Points() {
				before[cell] = Explain(w, cell).Text
			}
			must(0, w.Step(t.Context(), 1))
			after := w.Read(w.Topology().Box())
			for cell, text := range before {
				state := after.At(cell)
				ending := fmt.Sprintf(`So it .* state %d \(|so it is %s\.`,
					state, []string{"dead", "alive"}[min(state, 1)])
				if !regexp.MustCompile(ending).MatchString(text) {
					t.Fatalf("%s: %v went to state %d after %s", preset, cell, state, text)
				}
			}
		}
	}
}

func TestAnExplanationKnowsWhichStatesCount(t *testing.T) {
	for preset, want := range map[string][]bool{
		"nebula":       {false, true, false},
		"forest-fire":  {false, false, true, false},
		"second-order": {false, true, false, true},
		"sand":         {false, true, true, true},
	} {
		w := must(must(configs.LoadEmbedded(preset)).NewWorld(world.Options{}))
		if got := Explain(w, space.Point{}).Counted[:len(want)]; !slices.Equal(got, want) {
			t.Errorf("%s counts %v, want %v", preset, got, want)
		}
	}
}

func TestAnExplanationMarksWhatTheRuleReads(t *testing.T) {
	for preset, want := range map[string]int{"ising": 6, "jewel": 26, "ant": 4, "gas": 7} {
		w := must(must(configs.LoadEmbedded(preset)).NewWorld(world.Options{}))
		if got := Explain(w, space.Point{}).Neighbors; len(got) != want {
			t.Errorf("%s marks %v, want %d cells", preset, got, want)
		}
	}
}
