package census_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// rulesOf returns those that list an entry, and its own if that is spelt otherwise.
func rulesOf(entry patterns.Entry) []string {
	if slices.Contains(entry.ListedUnder(), entry.Rule) {
		return entry.ListedUnder()
	}
	return append(entry.ListedUnder(), entry.Rule)
}

func TestLibraryDoesWhatItClaims(t *testing.T) {
	flat := 0
	for _, entry := range patterns.Library() {
		flat += 3 - entry.Dims
		for _, rule := range rulesOf(entry) {
			var got string
			switch entry.Category {
			case "gun", "puffer":
				got = growthClaim(t, entry)
			case "methuselah":
				got = settlingClaim(t, entry)
			default:
				got = cycleClaim(t, entry, rule)
			}
			if got != entry.Claim || entry.Author == "" {
				t.Errorf("%s claims %q, and under %s does %q", entry.Key, entry.Claim, rule, got)
			}
		}
	}
	if flat < 30 {
		t.Errorf("the library has %d flat patterns", flat)
	}
}

// growthClaim says what a gun or a puffer does, if it gains the same in several periods.
// A gun must be found again where it was, and the front of a puffer must have gone on.
func growthClaim(t *testing.T, entry patterns.Entry) string {
	t.Helper()
	var period int64
	must(fmt.Sscanf(entry.Claim, "period %d", &period))
	// The largest would take the reference engine many seconds.
	w := worldOf(entry.Rule, space.Infinite(entry.Dims), entry.Cells, 2*period)
	start, home := w.Read(entry.Cells.Bounds()), w.Bounds()
	var gains [3]int64
	for i := range gains {
		before := w.Population().Int64()
		must(0, w.Step(t.Context(), period))
		gains[i] = w.Population().Int64() - before
	}
	isInPlace := entry.Category == "puffer" || start.Equal(w.Read(start.Box()))
	if !isInPlace || home.Covers(w.Bounds()) || gains != [3]int64{gains[0], gains[0], gains[0]} {
		return fmt.Sprint("gains of ", gains)
	}
	return fmt.Sprintf("period %d, adds %d cells", period, gains[0])
}

func settlingClaim(t *testing.T, entry patterns.Entry) string {
	t.Helper()
	var generation, cells int64
	must(fmt.Sscanf(entry.Claim, "settles at %d with %d cells", &generation, &cells))
	before := worldOf(entry.Rule, space.Infinite(entry.Dims), entry.Cells, generation-1)
	after := must(world.New(before.Setup()))
	must(0, after.Step(t.Context(), 1))
	population := after.Population() // a census steps its world
	isSettled := func(w *world.World) bool {
		_, settled, err := census.NewIdentifier(w.Rule(), 2).Census(t.Context(), w)
		return must(settled, err)
	}
	if !isSettled(after) || isSettled(before) {
		return ""
	}
	return fmt.Sprintf("settles at %d with %v cells", generation, population)
}

func cycleClaim(t *testing.T, entry patterns.Entry, rule string) string {
	t.Helper()
	setup := world.Setup{Topology: space.Infinite(entry.Dims), Rule: parse(rule, entry.Dims), Cells: entry.Cells}
	setup.Engine = "reference"
	object, after := identify(must(world.New(setup)))
	category := strings.ReplaceAll(string(object.Kind), "-", " ")
	if after != 0 || object.Name != entry.Key || object.Code != entry.Code || category != entry.Category {
		t.Errorf("%s is, after %d generations, %v with the code %s", entry.Key, after, object, object.Code)
	}
	claim := fmt.Sprint("period ", object.Period)
	if object.Kind == census.Spaceship {
		claim += ", moves " + strings.ReplaceAll(strings.Trim(fmt.Sprint(object.Displacement), "[]"), " ", ",")
	}
	return claim
}

func TestTheLibraryListsThePublishedShips(t *testing.T) {
	ships, rules := 0, map[string]bool{}
	for _, entry := range patterns.Library() {
		if entry.Dims != 3 || entry.Category != "spaceship" {
			continue
		}
		for _, rule := range entry.ListedUnder() {
			ships++
			rules[rule] = true
		}
	}
	if ships != 67 || len(rules) != 19 {
		t.Errorf("it lists %d ships in %d rules, and xlockmore has 67 in 19", ships, len(rules))
	}
}

func TestOnlyAShipKeepsItsNameUnderAnotherRule(t *testing.T) {
	for code, want := range map[string]string{"xq4_153": "glider", "xs4_33": ""} {
		object, _ := identify(worldOf("B36/S23", space.Infinite(2), must(patterns.DecodeCode(code)).Cells, 0))
		if object.Code != code || object.Name != want {
			t.Errorf("%s is %s, named %q", code, object.Code, object.Name)
		}
	}
}
