package census

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/voxlife/voxlife/rules"
)

// A Searcher runs the soups of one rule on several threads.
type Searcher struct {
	soups  Soups
	budget *Budget
	// idle has an identifier for each thread that is not at work.
	idle chan *Identifier
}

// NewSearcher is [Budget.NewSearcher] with so many threads, and the default memory limit.
func NewSearcher(rule rules.Rule, soups Soups, threads int) (*Searcher, error) {
	return NewBudget(max(threads, 1), 0).NewSearcher(rule, soups)
}

// NewSearcher returns a searcher that uses all of the budget, or says why these soups cannot be searched.
func (b *Budget) NewSearcher(rule rules.Rule, soups Soups) (*Searcher, error) {
	if err := checkSearchable(rule, soups); err != nil {
		return nil, err
	}
	s := &Searcher{soups: soups, budget: b, idle: make(chan *Identifier, b.threads)}
	first := NewIdentifier(rule, len(soups.Size))
	for range b.threads {
		id := *first // they share the rule's turns, and each has its own cache
		id.forget()
		s.idle <- &id
	}
	return s, nil
}

// Run returns the tally of the soups with these numbers. It does not depend on the number of threads.
func (s *Searcher) Run(ctx context.Context, numbers []int64) (Tally, error) {
	const batchSize = 16
	var counting sync.Mutex
	total := counter{}
	var growth []Growth
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(s.budget.threads)
	for batch := range slices.Chunk(numbers, batchSize) {
		if groupCtx.Err() != nil {
			break
		}
		group.Go(func() error {
			id := <-s.idle
			defer func() { s.idle <- id }()
			tally, err := s.budget.tally(groupCtx, id, s.soups, batch)
			counting.Lock()
			defer counting.Unlock()
			total.add(tally.Objects...)
			growth = append(growth, tally.Growth...)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return Tally{}, err
	}
	if err := ctx.Err(); err != nil {
		return Tally{}, err
	}
	return Tally{Soups: int64(len(numbers)), Objects: total.entries(), Growth: sumGrowth(growth)}, nil
}

// tally counts the objects of some soups, on one thread.
func (b *Budget) tally(ctx context.Context, id *Identifier, soups Soups, numbers []int64) (Tally, error) {
	all := counter{}
	var growth []Growth
	for _, number := range numbers {
		err := b.withSoup(ctx, id, soups, number, func(end ending) error {
			if !end.settled {
				g, err := id.growthOf(ctx, soups, soups.Soup(number), end)
				if err != nil {
					return err // nothing is counted yet, so the soup can be tried again with more memory
				}
				g.Soups = []int64{number}
				growth = append(growth, g)
				all.add(Entry{Object: unsettled(id.dims, 0), Count: 1, Soup: number})
				return nil
			}
			for _, f := range end.found {
				all.add(Entry{Object: f.Object, Count: 1, Soup: number})
			}
			return nil
		})
		if err != nil {
			return Tally{}, err
		}
	}
	return Tally{Soups: int64(len(numbers)), Objects: all.entries(), Growth: sumGrowth(growth)}, nil
}

// withSoup runs a soup to its end within the budget, and calls use while the memory is still held.
func (b *Budget) withSoup(
	ctx context.Context, id *Identifier, soups Soups, number int64, use func(ending) error,
) error {
	return b.Do(fmt.Sprint("soup ", number), func(maxMemory int64) error {
		if maxMemory > b.share() {
			defer id.forget() // the cache may outgrow one thread's share
		}
		end, err := id.settle(ctx, soups, soups.Soup(number), maxMemory)
		if err != nil {
			return err
		}
		defer end.world.Close()
		return use(end)
	})
}
