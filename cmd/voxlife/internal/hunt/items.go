package hunt

import (
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
)

// An item is the result of one piece of work that is done on its own: a survey's rule, or a sweep's run.
// A ledger has them in the order of their indexes, with gaps where one is not yet done.
type item interface{ index() int }

func (r Result) index() int { return r.Index }
func (r Run) index() int    { return r.Index }

func byIndex[T item](a, b T) int { return a.index() - b.index() }

func joinItems[T item](a, b []T) []T {
	all := slices.Concat(a, b)
	slices.SortFunc(all, byIndex)
	return all
}

// workThrough does those of a shard's items that the ledger's list lacks, one on each thread.
// It calls progress after each.
func workThrough[T item](
	ctx context.Context, l *Ledger, list *[]T, work func(context.Context, int) (T, error), progress func(),
) error {
	_, total := l.Progress()
	isDone := map[int]bool{}
	for _, done := range *list {
		isDone[done.index()] = true
	}
	var recording sync.Mutex
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(l.budget.Threads())
	for n := range total {
		index := int(l.Shard.item(n))
		if isDone[index] || groupCtx.Err() != nil {
			continue
		}
		group.Go(func() error {
			result, err := work(groupCtx, index)
			if err != nil {
				return err
			}
			recording.Lock()
			defer recording.Unlock()
			place, _ := slices.BinarySearchFunc(*list, result, byIndex)
			*list = slices.Insert(*list, place, result)
			progress()
			return l.progressed()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}
