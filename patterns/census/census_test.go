package census_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func ExampleIdentifier_Identify() {
	p, _ := patterns.DecodeCode("xq4_6frc")
	life, _, _ := rules.Parse("B3/S23", 2)
	w, _ := world.New(world.Setup{Topology: space.Infinite(2), Rule: life, Cells: p.Cells})
	object, _, _ := census.NewIdentifier(life, 2).Identify(context.Background(), w, 100)
	fmt.Println(object)
	// Output: lwss: spaceship of period 4, speed c/2 orthogonal, 9 to 12 cells
}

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

func worldOf(rule string, topology space.Topology, cells space.Source, generations int64) *world.World {
	w := must(world.New(world.Setup{Topology: topology, Rule: parse(rule, topology.Dims()), Cells: cells}))
	return must(w, w.Step(context.Background(), generations))
}

func identify(w *world.World) (census.Object, int64) {
	object, after, err := identifierFor(w).Identify(context.Background(), w, 200)
	return must(object, err), after
}

func TestCodeIgnoresPhasePlaceAndTurn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, entry := range patterns.Library() {
		if entry.Category != "spaceship" && entry.Category != "oscillator" {
			continue
		}
		infinite := space.Infinite(entry.Dims)
		want, _ := identify(worldOf(entry.Rule, infinite, entry.Cells, 0))
		order, signs := random.Perm(entry.Dims), random.IntN(8)
		cells := must(space.Collect(entry.Cells, entry.Dims, space.NoLimit))
		turned := cells.Map(entry.Dims, func(p space.Point, state uint8) (q space.Point, _ uint8) {
			for i, axis := range order {
				q[i] = p[axis]*int64(1-2*(signs>>i&1)) + 1<<40
			}
			return q, state
		})
		got, _ := identify(worldOf(entry.Rule, infinite, turned, random.Int64N(9)))
		again, _ := identify(worldOf(entry.Rule, infinite, must(patterns.DecodeCode(got.Code)).Cells, 0))
		if got.Code != want.Code || again.Code != want.Code {
			t.Errorf("%s is %s; turned, %s; from its code, %s", entry.Key, want.Code, got.Code, again.Code)
		}
	}
}

func TestHexagonalCodesIgnoreSixthTurns(t *testing.T) {
	var codes []string
	for _, rle := range []string{"2o!", "o$o!", "o$bo!"} {
		domino := must(patterns.Decode(strings.NewReader(rle), space.NoLimit))
		object, _ := identify(worldOf("B/S1H", space.Infinite(2), domino.Cells, 0))
		codes = append(codes, object.Code)
	}
	if want := []string{"xs2_3", "xs2_3", "xs2_3"}; !slices.Equal(codes, want) {
		t.Errorf("got %v, want %v", codes, want)
	}
}

func TestCensusSeparatesNeighborsAndJoinsParts(t *testing.T) {
	cells := space.NewCells(2)
	// A pulsar is in pieces, two blocks a cell apart are two objects, and a glider lies across the seam.
	for code, corner := range map[string]space.Point{
		"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": {-20, -20},
		"xs8_33033": {10, -20},
		"xp2_318c":  {0, 0},
		"xq4_153":   {31, 15},
	} {
		for p := range must(space.Collect(must(patterns.DecodeCode(code)).Cells, 2, space.NoLimit)).All() {
			p = p.Add(corner)
			cells.Set(space.Point{(p[0]+32)%64 - 32, p[1]}, 1)
		}
	}
	w := worldOf("Life", must(space.ParseGollyGrid("T64")), cells, 1)
	wantCensus(t, "on a torus", w, map[string]int64{"pulsar": 1, "block": 2, "beacon": 1, "glider": 1})
}

var (
	flatSoups = census.Soups{
		Size:           []int64{16, 16},
		Density:        0.5,
		Symmetry:       census.NoSymmetry,
		Seed:           1,
		MaxGenerations: 30000,
	}
	cubeSoups = census.Soups{
		Size:           []int64{8, 8, 8},
		Density:        0.3,
		Symmetry:       census.Mirror,
		Seed:           1,
		MaxGenerations: 2000,
	}
)

func search(rule string, soups census.Soups, n int64, threads int) census.Tally {
	numbers := make([]int64, n)
	for i := range numbers {
		numbers[i] = int64(i)
	}
	searcher := must(census.NewSearcher(parse(rule, len(soups.Size)), soups, threads))
	return must(searcher.Run(context.Background(), numbers))
}

func TestLifeCensusIsTheKnownOneOnAnyNumberOfThreads(t *testing.T) {
	tally := search("Life", flatSoups, 150, 1)
	for i, want := range []string{"block", "blinker", "beehive", "glider"} {
		if tally.Objects[i].Name != want {
			t.Errorf("number %d is %v, want %s", i+1, tally.Objects[i], want)
		}
	}
	if diff := cmp.Diff(tally, search("Life", flatSoups, 150, 3)); diff != "" {
		t.Error(diff)
	}
}

func TestSearchFindsTheGlidersAndTheirSoupsMakeThem(t *testing.T) {
	for _, rule := range []string{"4555", "5766"} {
		objects := search(rule, cubeSoups, 500, 2).Objects
		i := slices.IndexFunc(objects, func(e census.Entry) bool { return e.Name == rule+"-glider" })
		if i < 0 {
			t.Fatalf("no %s glider among %v", rule, objects)
		}
		w := worldOf(rule, space.Infinite(3), cubeSoups.Soup(objects[i].Soup), 2000)
		found, _, _ := census.NewIdentifier(w.Rule(), 3).Census(t.Context(), w)
		if !slices.ContainsFunc(found, func(f census.Found) bool { return f.Code == objects[i].Code }) {
			t.Errorf("soup %d leaves %v", objects[i].Soup, found)
		}
	}
}

func TestSymmetricSoupsAreSymmetric(t *testing.T) {
	for symmetry, image := range map[census.Symmetry]func(x, y int64) space.Point{
		census.Mirror:  func(x, y int64) space.Point { return space.Point{-1 - x, y} },
		census.Mirror2: func(x, y int64) space.Point { return space.Point{x, -1 - y} },
		census.Rotate2: func(x, y int64) space.Point { return space.Point{-1 - x, -1 - y} },
		census.Rotate4: func(x, y int64) space.Point { return space.Point{-1 - y, x} },
	} {
		soups := flatSoups
		soups.Symmetry = symmetry
		soup := must(space.Collect(soups.Soup(3), 2, space.NoLimit))
		turned := soup.Map(2, func(p space.Point, state uint8) (space.Point, uint8) { return image(p[0], p[1]), state })
		if soup.Population() < 80 || !soup.Equal(turned) {
			t.Errorf("a %s soup of %d cells is not symmetric", symmetry, soup.Population())
		}
	}
}

func TestSoupsWithNoMeaningfulDensityAreRefused(t *testing.T) {
	for _, density := range []float64{-0.5, math.NaN()} {
		soups := flatSoups
		soups.Density = density
		_, err := census.NewSearcher(parse("Life", 2), soups, 1)
		if want := fmt.Sprint("the soups' density is from 0 to 1, not ", density); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRulesAreSortedByBehavior(t *testing.T) {
	for rule, want := range map[string]census.Behavior{
		"B8/S8":         census.RuleDies,
		"B/S0123":       census.RuleFreezes,
		"B3/S012345678": census.RuleGrows,
		"B2/S":          census.RuleBoils,
		"B3/S23":        census.RuleHasShips,
		"B345/S4567":    census.RuleOscillates,
	} {
		if got := must(census.ScoreRule(t.Context(), parse(rule, 2), flatSoups, 5, 20)); got.Behavior != want {
			t.Errorf("%s %s, want: %s", rule, got.Behavior, want)
		}
	}
}

func BenchmarkSoups(b *testing.B) {
	defer debug.SetGCPercent(debug.SetGCPercent(800)) // as the search command does
	for rule, soups := range map[string]census.Soups{"Life": flatSoups, "4555": cubeSoups} {
		b.Run(rule, func(b *testing.B) {
			for b.Loop() {
				began := time.Now()
				b.ReportMetric(float64(search(rule, soups, 5000, 1).Soups)/time.Since(began).Seconds(), "soups/s")
			}
		})
	}
}
