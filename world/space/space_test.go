package space_test

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/voxlife/voxlife/world/space"
)

func ExampleTopology_Resolve() {
	klein, _ := space.NewTopology(space.CenteredAxis(10, space.Wrap), space.CenteredAxis(6, space.FlipX))
	p, _ := klein.Resolve(space.Point{-5, 3})
	fmt.Println(p.Join(2, ","))
	// Output: 4,-3
}

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func TestCellsBehaveAsAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dims := rapid.IntRange(1, 6).Draw(t, "dims")
		cells, want, bounds := space.NewCells(dims), map[space.Point]uint8{}, space.NoBox()
		for range rapid.IntRange(0, 20).Draw(t, "runs") {
			run := space.Run{Length: rapid.Int64Range(1, 140).Draw(t, "length"), State: rapid.Uint8().Draw(t, "state")}
			for axis := range dims {
				run.Start[axis] = rapid.Int64Range(-70, 70).Draw(t, "at")
			}
			cells.SetRun(run)
			for p := range space.BoxOfSize(run.Start, run.Length).Points() {
				want[p] = run.State
			}
		}
		maps.DeleteFunc(want, func(_ space.Point, state uint8) bool { return state == 0 })
		var ordered []space.Point
		for run := range cells.Runs() {
			for p := range space.BoxOfSize(run.Start, run.Length).Points() {
				ordered = append(ordered, p)
				bounds = bounds.Union(space.Box{Min: p, Max: p})
				if want[p] != run.State {
					t.Fatalf("the run at %v has state %d, want %d", p, run.State, want[p])
				}
			}
		}
		hasAllInOrder := len(ordered) == len(want) && slices.IsSortedFunc(ordered, space.Point.Compare)
		if !maps.Equal(maps.Collect(cells.All()), want) || !hasAllInOrder {
			t.Fatal("the cells, or the order of their runs, are wrong")
		}
		if cells.Bounds() != bounds || cells.MaxState() != slices.Max(append(slices.Collect(maps.Values(want)), 0)) {
			t.Fatalf("bounds %v, want %v; highest state %d", cells.Bounds(), bounds, cells.MaxState())
		}
	})
}

func TestRowsReadBackAsWritten(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		grid := space.NewGrid(space.BoxOfSize(space.Point{-3}, 300, 2))
		start := space.Point{rapid.Int64Range(-3, 90).Draw(t, "x"), 1}
		for range 2 {
			row := rapid.SliceOfN(rapid.Uint8Max(rapid.Uint8().Draw(t, "highest")), 1, 200).Draw(t, "row")
			got := make([]uint8, len(row))
			grid.WriteRow(start, row)
			if grid.ReadRow(start, got); !slices.Equal(got, row) || grid.At(start) != row[0] {
				t.Fatalf("got %v", got)
			}
		}
	})
}

// Seeds are published with results, so a soup must never change.
func TestSoupIsFixedAndMovesWithItsBox(t *testing.T) {
	box := space.BoxOfSize(space.Point{-700, 5, -3}, 1500, 300, 6)
	soup, _ := space.Collect(space.Soup{Box: box, Density: 0.3, Seed: 7}, 3, space.NoLimit)
	elsewhere := space.Soup{Box: box.Translate(space.Point{9, 9, 9}), Density: 0.3, Seed: 7}
	moved, _ := space.Collect(space.Moved(elsewhere, space.Point{-9, -9, -9}), 3, space.NoLimit)
	if soup.Population() != 811066 || !soup.Equal(moved) {
		t.Errorf("population %d; the same when moved: %v", soup.Population(), soup.Equal(moved))
	}
}

func TestGollyGridsSpellBackAndRefuseNonsense(t *testing.T) {
	for text, want := range map[string]string{
		"t10":       "T10,10",
		"P0,7":      "P0,7",
		"T17+3,14":  "T17+3,14",
		"T17,14-2":  "T17,14-2",
		"K8,6":      "K8,6*",
		"K18*+5,14": "K18*+1,14",
		"K7*+1,4":   "K7*,4",
		"C3,4":      "C3,4",
		"S9":        "S9",
		// These are refused.
		"K0,4":     "",
		"K8+1,6":   "",
		"K8*,6+1":  "",
		"T4+1,4+1": "",
		"S3,4":     "",
		"P4*,4":    "",
		"X3":       "",
	} {
		topology, err := space.ParseGollyGrid(text)
		if got, _ := topology.GollyGrid(); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q, %v; want %q", text, got, err, want)
		}
	}
}
