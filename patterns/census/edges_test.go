package census_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/world/space"
)

func bounded(size int64, boundaries ...space.Boundary) space.Topology {
	var axes []space.Axis
	for _, boundary := range boundaries {
		axes = append(axes, space.CenteredAxis(size, boundary))
	}
	return must(space.NewTopology(axes...))
}

// wantNamed checks that both ways of naming find a library object that is put at a corner.
func wantNamed(t *testing.T, topology space.Topology, key string, phase int64, corner space.Point) {
	t.Helper()
	cells := space.NewCells(topology.Dims())
	place(cells, topology, key, phase, corner)
	what := fmt.Sprintf("%s in phase %d at %v in %v", key, phase, corner, topology)
	rule := fromLibrary(key).Rule
	if object, after := identify(worldOf(rule, topology, cells, 0)); object.Name != key || after != 0 {
		t.Errorf("%s is %v, %s, after %d generations", what, object, object.Code, after)
	}
	wantCensus(t, what, worldOf(rule, topology, cells, 0), map[string]int64{key: 1})
}

func TestObjectsKeepTheirCodesAcrossEveryJoinedEdge(t *testing.T) {
	for _, grid := range []string{"T80", "T80+7,80", "T80,80-9", "K80*,80", "K80,80*", "K80*+1,80", "C80", "S80"} {
		topology := must(space.ParseGollyGrid(grid))
		for _, key := range []string{"block", "boat", "glider", "lwss", "pentadecathlon", "queen-bee-shuttle"} {
			for _, depth := range []int64{1, 3} {
				// The sphere and the cross-surface are not flat at their corners, which these keep clear of.
				corners := []space.Point{{40 - depth, -11}, {-40 - depth, 5}, {-20, 40 - depth}, {3, -40 - depth}}
				for _, corner := range corners {
					wantNamed(t, topology, key, 2*depth-1, corner)
				}
			}
		}
	}
}

func TestObjectsKeepTheirCodesAcrossSeveralEdgesAtOnce(t *testing.T) {
	for _, topology := range []space.Topology{
		bounded(20, space.Wrap, space.FlipX),
		bounded(21, space.FlipY, space.Wrap),
		must(space.ParseGollyGrid("T20+3,20")),
		must(space.ParseGollyGrid("K20*+1,20")),
	} {
		for corner := range space.BoxOfSize(space.Point{7, 7}, 4, 4).Points() {
			wantNamed(t, topology, "glider", 0, corner)
			wantNamed(t, topology, "loaf", 0, corner)
		}
	}
	for _, topology := range []space.Topology{
		bounded(20, space.Wrap, space.Wrap, space.FlipX),
		bounded(20, space.FlipZ, space.FlipZ, space.Wrap),
	} {
		for corner := range space.BoxOfSize(space.Point{8, 8, 8}, 2, 2, 2).Points() {
			wantNamed(t, topology, "4555-glider", 0, corner)
		}
	}
}

func TestObjectsBesideWallsKeepTheirCodes(t *testing.T) {
	wantNamed(t, bounded(20, space.Dead, space.Dead), "block", 0, space.Point{8, 8})
	wantNamed(t, bounded(20, space.Mirror, space.Mirror), "block", 0, space.Point{7, 7})
	wantNamed(t, bounded(20, space.FlipY, space.Dead), "boat", 0, space.Point{9, 7})
	wantNamed(t, bounded(20, space.Dead, space.Dead), "glider", 0, space.Point{5, 5})
}

func TestAShuttleThatNearlyGoesRoundItsWorldKeepsItsCode(t *testing.T) {
	torus := bounded(25, space.Wrap, space.Wrap)
	cells := space.NewCells(2)
	place(cells, torus, "queen-bee-shuttle", 0, space.Point{})
	if object, _ := identify(worldOf("Life", torus, cells, 0)); object.Name != "queen-bee-shuttle" {
		t.Errorf("got %v, %s", object, object.Code)
	}
}

func TestWhatNeedsAnEdgeHasNoCode(t *testing.T) {
	for _, test := range []struct {
		what, rule, rle string
		topology        space.Topology
		corner          space.Point
		period          int64
	}{
		{"half a block at a mirror", "Life", "2o!", bounded(20, space.Mirror, space.Mirror), space.Point{0, 9}, 1},
		{"a table on a wall", "Life", "o2bo$4o!", bounded(20, space.Dead, space.Dead), space.Point{0, 8}, 1},
		{"stripes round a torus", "Life", "4o2$4o!", bounded(4, space.Wrap, space.Wrap), space.Point{-2, -2}, 1},
		{"half a block at a pole", "Life", "o!", must(space.ParseGollyGrid("S20")), space.Point{-10, -10}, 1},
		{"a cell fed by a wall", "B/S3", "o!", bounded(20, space.Alive, space.Alive), space.Point{0, 9}, 1},
	} {
		pattern := must(patterns.Decode(strings.NewReader(test.rle), space.NoLimit))
		cells := space.Moved(pattern.Cells, test.corner.Sub(pattern.Cells.Bounds().Min))
		object, _ := identify(worldOf(test.rule, test.topology, cells, 0))
		if object.Period != test.period || object.Code != "" || !strings.Contains(object.String(), "edges") {
			t.Errorf("%s is %v, with the code %q", test.what, object, object.Code)
		}
		names, settled := namesIn(t, worldOf(test.rule, test.topology, cells, 0))
		if settled || len(names) != 1 || names[string(census.Unsettled)] == 0 {
			t.Errorf("the census of %s is %v", test.what, names)
		}
	}
}
