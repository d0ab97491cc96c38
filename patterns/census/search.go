package census

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/voxlife/voxlife/rules"
)

// A Tally is the census of some soups. Tallies add up to the same in any order.
type Tally struct {
	Soups int64 `json:"soups"`
	// Objects has the commonest first. Soups that exploded or did not settle count as one [Unsettled] object each.
	Objects []Entry `json:"objects"`
}

// An Entry is one kind of object in a tally.
type Entry struct {
	Object
	Count int64 `json:"count"`
	// Soup is the number of the first soup that has it.
	Soup int64 `json:"soup"`
}

// Add counts another tally into t.
func (t *Tally) Add(other Tally) {
	t.Soups += other.Soups
	all := slices.Concat(t.Objects, other.Objects)
	slices.SortStableFunc(all, func(a, b Entry) int { return cmp.Or(cmp.Compare(a.Code, b.Code), cmp.Compare(a.Soup, b.Soup)) })
	t.Objects = []Entry{}
	for _, entry := range all {
		if last := len(t.Objects) - 1; last >= 0 && t.Objects[last].Code == entry.Code {
			t.Objects[last].Count += entry.Count
		} else {
			t.Objects = append(t.Objects, entry)
		}
	}
	slices.SortStableFunc(t.Objects, func(a, b Entry) int { return cmp.Compare(b.Count, a.Count) })
}

// Count tallies the objects of one census.
func Count(found []Found) []Entry {
	var one, tally Tally
	for _, f := range found {
		one.Objects = append(one.Objects, Entry{Object: f.Object, Count: 1})
	}
	tally.Add(one)
	return tally.Objects
}

// A Searcher runs the soups of one rule on several threads.
type Searcher struct {
	soups Soups
	idle  chan *Identifier
}

// NewSearcher returns a searcher, or says why these soups cannot be searched.
func NewSearcher(rule rules.Rule, soups Soups, threads int) (*Searcher, error) {
	if err := checkSearchable(rule, soups); err != nil {
		return nil, err
	}
	s := &Searcher{soups, make(chan *Identifier, max(threads, 1))}
	for range cap(s.idle) {
		s.idle <- NewIdentifier(rule, len(soups.Size))
	}
	return s, nil
}

// Run returns the tally of the soups with these numbers. It does not depend on the number of threads.
func (s *Searcher) Run(ctx context.Context, numbers []int64) (Tally, error) {
	const batch = 16
	tallies := make([]Tally, (len(numbers)+batch-1)/batch)
	group, ctx := errgroup.WithContext(ctx)
	for i := range tallies {
		id := <-s.idle
		group.Go(func() (err error) {
			defer func() { s.idle <- id }()
			tallies[i], err = id.tally(ctx, s.soups, numbers[i*batch:min(len(numbers), (i+1)*batch)])
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return Tally{}, err
	}
	var all, total Tally
	for _, t := range tallies {
		all.Soups, all.Objects = all.Soups+t.Soups, append(all.Objects, t.Objects...)
	}
	total.Add(all)
	return total, nil
}

func (id *Identifier) tally(ctx context.Context, soups Soups, numbers []int64) (Tally, error) {
	var all, tally Tally
	for _, number := range numbers {
		_, found, settled, err := id.settle(ctx, soups, number)
		if err != nil {
			return tally, err
		}
		if all.Soups++; !settled {
			found = []Found{{Object: Object{Kind: Unsettled, Displacement: make([]int64, id.dims)}}}
		}
		for _, f := range found {
			all.Objects = append(all.Objects, Entry{f.Object, 1, number})
		}
	}
	tally.Add(all)
	return tally, nil
}
