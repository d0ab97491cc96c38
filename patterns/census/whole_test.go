package census_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func identifierFor(w *world.World) *census.Identifier {
	return census.NewIdentifier(w.Rule(), w.Topology().Dims())
}

// namesIn returns how many objects of each name a census of w finds. One with no name goes by its code or its kind.
func namesIn(t *testing.T, w *world.World) (names map[string]int64, settled bool) {
	t.Helper()
	return namesBy(t, identifierFor(w), w)
}

func namesBy(t *testing.T, id *census.Identifier, w *world.World) (names map[string]int64, settled bool) {
	t.Helper()
	found, settled, err := id.Census(t.Context(), w)
	if err != nil {
		t.Fatal(err)
	}
	names = map[string]int64{}
	for _, entry := range census.Count(found) {
		switch {
		case entry.Name != "":
			names[entry.Name] = entry.Count
		case entry.Code != "":
			names[entry.Code] = entry.Count
		default:
			names[string(entry.Kind)] = entry.Count
		}
	}
	return names, settled
}

func wantCensus(t *testing.T, what string, w *world.World, want map[string]int64) {
	t.Helper()
	wantCensusBy(t, identifierFor(w), what, w, want)
}

// wantCensusBy is wantCensus by an identifier that may have spelt the codes of these objects already.
func wantCensusBy(t *testing.T, id *census.Identifier, what string, w *world.World, want map[string]int64) {
	t.Helper()
	got, settled := namesBy(t, id, w)
	if diff := cmp.Diff(want, got); diff != "" || !settled {
		t.Errorf("%s: settled %v: %s", what, settled, diff)
	}
}

func fromLibrary(key string) patterns.Entry {
	for _, entry := range patterns.Library() {
		if entry.Key == key {
			return entry
		}
	}
	panic("no " + key + " in the library")
}

// place adds a library object, so many generations on, with the corner of its first phase at a point of open space.
func place(cells *space.Cells, topology space.Topology, key string, generations int64, corner space.Point) {
	entry := fromLibrary(key)
	w := worldOf(entry.Rule, space.Infinite(entry.Dims), entry.Cells, generations)
	for p, state := range must(space.Collect(w, entry.Dims, space.NoLimit)).All() {
		at, _ := topology.Resolve(p.Sub(entry.Cells.Bounds().Min).Add(corner))
		cells.Set(at, state)
	}
}

func TestEveryLibraryObjectIsWholeInEveryPhase(t *testing.T) {
	objects := map[int]int{}
	for _, entry := range patterns.Library() {
		if len(entry.ListedUnder()) == 0 {
			continue // it never repeats, or it was a census that found it
		}
		objects[entry.Dims]++
		open := space.Infinite(entry.Dims)
		object, _ := identify(worldOf(entry.Rule, open, entry.Cells, 0))
		id := census.NewIdentifier(parse(entry.Rule, entry.Dims), entry.Dims)
		for phase := range object.Period {
			what := fmt.Sprint(entry.Key, " in phase ", phase)
			wantCensusBy(t, id, what, worldOf(entry.Rule, open, entry.Cells, phase), map[string]int64{entry.Key: 1})
		}
	}
	if objects[2] < 20 || objects[3] < 10 {
		t.Errorf("the objects by dimension are only %v", objects)
	}
}

func TestObjectsOfSeveralPiecesStayApartFromTheirNeighbors(t *testing.T) {
	open := space.Infinite(2)
	for phase := range int64(30) {
		cells := space.NewCells(2)
		place(cells, open, "queen-bee-shuttle", phase, space.Point{0, 0})
		place(cells, open, "queen-bee-shuttle", phase+7, space.Point{3, 10})
		place(cells, open, "pentadecathlon", phase, space.Point{4, -12})
		// One block is a cell's width from the shuttle's own, and two more make a pseudo still life.
		place(cells, open, "block", 0, space.Point{-3, 3})
		place(cells, open, "block", 0, space.Point{30, 0})
		place(cells, open, "block", 0, space.Point{33, 0})
		place(cells, open, "glider", phase, space.Point{40, 30})
		want := map[string]int64{"queen-bee-shuttle": 2, "pentadecathlon": 1, "block": 3, "glider": 1}
		wantCensus(t, fmt.Sprint("phase ", phase), worldOf("Life", open, cells, 0), want)
	}
}

func TestAShuttleIsWholeInAWorldThatHasNotSettled(t *testing.T) {
	open := space.Infinite(2)
	cells := space.NewCells(2)
	place(cells, open, "queen-bee-shuttle", 0, space.Point{0, 0})
	place(cells, open, "r-pentomino", 0, space.Point{0, 60})
	got, settled := namesIn(t, worldOf("Life", open, cells, 0))
	if diff := cmp.Diff(map[string]int64{"queen-bee-shuttle": 1, "unsettled": 1}, got); diff != "" || settled {
		t.Errorf("settled %v: %s", settled, diff)
	}
}
