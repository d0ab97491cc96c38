package rulerange

import (
	"testing"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func startOf(t *testing.T, source string, flags configs.Overrides) world.Setup {
	t.Helper()
	config, err := configs.Load(source, flags)
	if err != nil {
		t.Fatal(err)
	}
	return world.Setup{Topology: config.Topology, Rule: config.Rule, Cells: config.Cells}
}

func TestRangesThatCanBeWorkedOutOnPaper(t *testing.T) {
	for _, c := range []struct {
		source, rule string
		period       int64
		want         string
	}{
		{"block", "B3/S23", 1, "B/S3 B345678/S012345678"},
		{"blinker", "B3/S23", 2, "B3/S2 B345678/S02345678"},
		{"glider", "B3/S23", 4, "B3/S23 B3678/S0235678"},
		// The background flashes only while birth on 0 stays, and survival on 8 stays out.
		{"xs0_", "B0/S", 2, "B0/S B012345678/S01234567"},
	} {
		got, err := Find(t.Context(), startOf(t, c.source, configs.Overrides{Rule: c.rule}), c.period)
		if err != nil || got.Min.Notation()+" "+got.Max.Notation() != c.want {
			t.Errorf("%s: %s to %s, with the error %v", c.source, got.Min.Notation(), got.Max.Notation(), err)
		}
	}
}

// decidingCounts finds, cell by cell on the reference engine, the conditions that come up in a bounded world.
func decidingCounts(t *testing.T, start world.Setup, generations int) map[condition]bool {
	t.Helper()
	start.Engine = "reference"
	w, err := world.New(start)
	if err != nil {
		t.Fatal(err)
	}
	seen := map[condition]bool{}
	for range generations {
		cells := w.Read(start.Topology.Box())
		for at := range start.Topology.Box().Points() {
			count := 0
			for _, neighbor := range rules.NeighborhoodOf(start.Rule).Neighbors() {
				o := neighbor.Offset
				p, _ := start.Topology.Resolve(at.Add(space.Point{int64(o[0]), int64(o[1]), int64(o[2])}))
				if cells.At(p) == 1 {
					count++
				}
			}
			if state := cells.At(at); state < 2 {
				seen[condition{survival: state == 1, count: count}] = true
			}
		}
		if err := w.Step(t.Context(), 1); err != nil {
			t.Fatal(err)
		}
	}
	return seen
}

func TestARangeHoldsExactlyTheCountsThatComeUp(t *testing.T) {
	sizes := map[string]string{"4555": "5x5x5", "4/4/5/M": "6x5x4", "R2,C2,S6-9,B7-8": "9x9", "B03/S23": "4x4"}
	for rule, size := range sizes {
		for seed := range int64(3) {
			start := startOf(t, "", configs.Overrides{Rule: rule, Size: size, Soup: new(0.3), Seed: &seed})
			own, _ := rules.As[*rules.Count](start.Rule)
			seen := decidingCounts(t, start, 3)
			got, err := Find(t.Context(), start, 3)
			if err != nil {
				t.Fatal(err)
			}
			for count := range own.Neighborhood().Total() + 1 {
				for _, c := range []condition{{false, count}, {true, count}} {
					if c.isIn(got.Min) != (seen[c] && c.isIn(own)) || c.isIn(got.Max) != (!seen[c] || c.isIn(own)) {
						t.Errorf("%s, seed %d: %s to %s is wrong at %+v",
							rule, seed, got.Min.Notation(), got.Max.Notation(), c)
					}
				}
			}
		}
	}
}
