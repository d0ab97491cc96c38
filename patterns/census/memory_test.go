package census_test

import (
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sync/errgroup"

	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func lifeWithin(maxMemory int64, cells space.Source) *world.World {
	return must(world.New(world.Setup{
		Topology: space.Infinite(2), Rule: parse("Life", 2), Cells: cells, Options: world.Options{MaxMemory: maxMemory},
	}))
}

func TestALimitRefusesOrChangesNothing(t *testing.T) {
	open := space.Infinite(2)
	cells := space.NewCells(2)
	place(cells, open, "queen-bee-shuttle", 0, space.Point{0, -20})
	for p := range space.BoxOfSize(space.Point{}, 10, 10).Points() {
		place(cells, open, "block", 0, space.Point{5 * p[0], 5 * p[1]})
	}
	for name, work := range map[string]func(*census.Identifier, *world.World) ([]census.Found, error){
		"census": func(id *census.Identifier, w *world.World) ([]census.Found, error) {
			found, _, err := id.Census(t.Context(), w)
			return found, err
		},
		"identify": func(id *census.Identifier, w *world.World) ([]census.Found, error) {
			object, _, err := id.Identify(t.Context(), w, 100)
			return []census.Found{{Object: object}}, err
		},
	} {
		want := must(work(census.NewIdentifier(parse("Life", 2), 2), lifeWithin(0, cells)))
		refused, done := 0, 0
		for limit := int64(32 << 10); limit < 2<<20; limit += limit / 2 {
			got, err := work(census.NewIdentifier(parse("Life", 2), 2), lifeWithin(limit, cells))
			if errors.Is(err, space.ErrTooLarge) {
				refused++
				continue
			}
			done++
			if diff := cmp.Diff(want, got); diff != "" || err != nil {
				t.Errorf("%s in %d bytes: %v %s", name, limit, err, diff)
			}
		}
		if refused == 0 || done == 0 {
			t.Errorf("%s was refused %d times, and done %d times", name, refused, done)
		}
	}
}

func TestACodeTooLongForMemoryIsRefused(t *testing.T) {
	cells := space.NewCells(2)
	place(cells, space.Infinite(2), "block", 0, space.Point{})
	place(cells, space.Infinite(2), "block", 0, space.Point{0, 1 << 40})
	w := lifeWithin(64<<20, cells)
	if _, _, err := census.NewIdentifier(w.Rule(), 2).Identify(t.Context(), w, 10); !errors.Is(err, space.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestABudgetGivesLargeWorkAllTheMemoryAlone(t *testing.T) {
	const limit = 128 << 20
	budget := census.NewBudget(1000, limit)
	if budget.Threads() < 2 || budget.Threads() > 16 {
		t.Fatalf("%d threads share 128 MiB", budget.Threads())
	}
	var held, done atomic.Int64
	var group errgroup.Group
	group.SetLimit(budget.Threads())
	for i := range int64(200) {
		group.Go(func() error {
			return budget.Do("work", func(maxMemory int64) error {
				defer held.Add(-maxMemory)
				if now := held.Add(maxMemory); now > limit {
					t.Errorf("%d bytes are given out at once", now)
				}
				err := space.CheckMemory("it", float64(i*limit/400), maxMemory)
				if err == nil {
					done.Add(1)
				}
				return err
			})
		})
	}
	if err := group.Wait(); err != nil || done.Load() != 200 {
		t.Errorf("%d were done: %v", done.Load(), err)
	}
}

func TestASoupThatDoesNotFitStopsTheSearch(t *testing.T) {
	soups := cubeSoups
	soups.Size = slices.Repeat([]int64{3}, 6)
	for _, threads := range []int{1, 8} {
		searcher := must(census.NewBudget(threads, 32<<20).NewSearcher(parse("B3/S2,3", 6), soups))
		_, err := searcher.Run(t.Context(), []int64{0})
		if !errors.Is(err, space.ErrTooLarge) || !strings.Contains(err.Error(), "limit of 32 MiB") {
			t.Errorf("on %d threads: %v", threads, err)
		}
	}
}

func TestASearchIsTheSameUnderASmallLimit(t *testing.T) {
	numbers := []int64{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
	searcher := must(census.NewBudget(4, 2<<20).NewSearcher(parse("Life", 2), flatSoups))
	if diff := cmp.Diff(search("Life", flatSoups, 10, 2), must(searcher.Run(t.Context(), numbers))); diff != "" {
		t.Error(diff)
	}
}
