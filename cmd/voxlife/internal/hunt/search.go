package hunt

import (
	"context"
	"time"
)

// Search runs the shard's remaining soups in rounds, each of which is counted whole or not at all.
// It calls progress after each.
func (l *Ledger) Search(ctx context.Context, progress func()) error {
	config, err := l.Config(0)
	if err != nil {
		return err
	}
	searcher, err := l.budget.NewSearcher(config.Rule, l.Plan.Series)
	if err != nil {
		return err
	}
	// A round grows until it takes a good part of the time between saves, so that threads seldom wait at its end.
	const firstSoupsPerThread = 16
	round := int64(firstSoupsPerThread * l.budget.Threads())
	for {
		done, total := l.Progress()
		if done >= total {
			return nil
		}
		numbers := make([]int64, min(round, total-done))
		for i := range numbers {
			numbers[i] = l.Shard.item(done + int64(i))
		}
		began := time.Now()
		tally, err := searcher.Run(ctx, numbers)
		if err != nil {
			return err
		}
		l.Census.Add(tally)
		if time.Since(began) < saveEvery/3 {
			round *= 2
		}
		progress()
		if err := l.progressed(); err != nil {
			return err
		}
	}
}
