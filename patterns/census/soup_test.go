package census

import (
	"testing"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
)

// Soups that leave a shuttle are too rare to search for, so the shuttle itself stands in for one.
func TestASoupThatLeavesAShuttleSettles(t *testing.T) {
	life, _, _ := rules.Parse("Life", 2)
	shuttle, err := patterns.DecodeCode("xp30_w33z8kqrqk8zzzw33")
	if err != nil {
		t.Fatal(err)
	}
	soups := Soups{Size: []int64{16, 16}, MaxGenerations: 2000}
	end, err := NewIdentifier(life, 2).settle(t.Context(), soups, shuttle.Cells, 0)
	if err != nil || !end.settled || len(end.found) != 1 || end.found[0].Name != "queen-bee-shuttle" {
		t.Errorf("settled %v, with %v: %v", end.settled, end.found, err)
	}
}
