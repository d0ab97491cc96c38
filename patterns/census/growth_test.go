package census

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

func TestGrowthIsToldApart(t *testing.T) {
	const gosper = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
	for name, c := range map[string]struct {
		rule, rle    string
		kind         GrowthKind
		period, gain int64
	}{
		"Gosper's gun": {"B3/S23", gosper, Gun, 30, 5},
		// Corderman's block-laying switch engine leaves four blocks in 144 generations, and then their mirror image.
		"switch engine": {"B3/S23", "6bo$4bob2o$4bobo$4bo$2bo$obo!", Puffer, 144, 16},
		"replicator":    {"B36/S23", "2b3o$bo2bo$o3bo$o2bo$3o!", Restless, 0, 0},
		"seeds":         {"B2/S", "2o$2bo$o!", Explosion, 0, 0},
	} {
		rule, _, err := rules.Parse(c.rule, 2)
		if err != nil {
			t.Fatal(err)
		}
		pattern, _ := patterns.Decode(strings.NewReader(c.rle), space.NoLimit)
		id, soups := NewIdentifier(rule, 2), Soups{Size: []int64{16, 16}, MaxGenerations: 6000}
		end, err := id.settle(t.Context(), soups, pattern.Cells, 1<<30)
		if err != nil || end.settled {
			t.Fatalf("%s settles, or fails with %v", name, err)
		}
		got, err := id.growthOf(t.Context(), soups, pattern.Cells, end)
		if err != nil || got.Kind != c.kind || got.Period != c.period || got.Gain != c.gain {
			t.Errorf("%s is %v, with the error %v", name, got, err)
		}
	}
}

func TestGrowthAddsUpInAnyOrder(t *testing.T) {
	var all []Growth
	for number := range int64(40) {
		soups := []int64{number}
		all = append(all, Growth{Kind: Puffer, Period: 1 + number%2, Count: 1, Soups: soups, From: 7 + number})
	}
	want := []Growth{
		{Kind: Puffer, Period: 1, Count: 20, Soups: []int64{0, 2, 4, 6, 8, 10, 12, 14, 16, 18}, From: 7},
		{Kind: Puffer, Period: 2, Count: 20, Soups: []int64{1, 3, 5, 7, 9, 11, 13, 15, 17, 19}, From: 8},
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 20 {
		random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		var tally Tally
		for part := range slices.Chunk(all, 1+random.IntN(len(all))) {
			tally.Add(Tally{Growth: part})
		}
		if diff := cmp.Diff(want, tally.Growth); diff != "" {
			t.Fatal(diff)
		}
	}
}

func TestASpreadCoversItsRangesAndIsFrozen(t *testing.T) {
	soups := Soups{Size: []int64{6, 6, 6}, Density: 0.2, Symmetry: Mirror, Seed: 1}
	soups.MinSide, soups.MaxDensity, soups.OtherSymmetries = 4, 0.6, []Symmetry{"cubic"}
	boxes, sum := map[string]bool{}, crc32.NewIEEE()
	least, most := 1.0, 0.0
	for number := range int64(1000) {
		drawn := soups.drawn(number)
		if err := drawn.Symmetry.inSpace().Check(drawn.Size); err != nil {
			t.Fatal(err)
		}
		boxes[fmt.Sprint(drawn.Symmetry, drawn.Size)] = true
		least, most = min(least, drawn.Density), max(most, drawn.Density)
		_, _ = fmt.Fprint(sum, drawn.Symmetry, drawn.Size, drawn.Density)
	}
	if len(boxes) != 3*3*3+3 || least < 0.2 || least > 0.21 || most < 0.59 || most > 0.6 {
		t.Errorf("there are %d boxes, and densities from %v to %v", len(boxes), least, most)
	}
	if sum.Sum32() != 0xb9e99390 {
		t.Errorf("ledgers name soups by their numbers, and these have changed: %#x", sum.Sum32())
	}
}

// These soups make one rake, whose ships have 20, 24 or 28 cells by their phase.
func TestAGainDoesNotDependOnThePhaseOfItsSoup(t *testing.T) {
	rule, _, _ := rules.Parse("B5,8/S5,8", 3)
	soups := Soups{Size: []int64{9, 9, 9}, Density: 0.15, Symmetry: NoSymmetry, Seed: 1, MaxGenerations: 360}
	soups.MinSide, soups.MaxDensity, soups.OtherSymmetries = 3, 0.7, Symmetries()[1:]
	searcher, err := NewSearcher(rule, soups, 1)
	if err != nil {
		t.Fatal(err)
	}
	tally, err := searcher.Run(t.Context(), []int64{204881, 238134, 353174})
	if err != nil || fmt.Sprint(tally.Growth) != "[puffer: gains 48 cells in every 36 generations]" {
		t.Errorf("got %v, with the error %v", tally.Growth, err)
	}
}
