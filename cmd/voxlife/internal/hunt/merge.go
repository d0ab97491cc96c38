package hunt

import (
	"fmt"

	"github.com/voxlife/voxlife/patterns/census"
)

// Merge joins the finished shards of one plan, all of them, into a folder.
// Call [Ledger.Finish] on the result, and then [Ledger.Close].
//
// The shards need no lock, because a ledger is replaced whole and only a finished one is taken.
func Merge(dir string, shards []string, limits Limits) (*Ledger, error) {
	// The shards are read one at a time, so that only their sum has to fit in memory.
	sum := contents{Census: census.Tally{Objects: []census.Entry{}}}
	given := map[Shard]bool{}
	var notes []string
	for i, shardDir := range shards {
		shard, err := read(shardDir, limits)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			sum.Plan, sum.Shard = shard.Plan, shard.Shard
		}
		done, total := shard.Progress()
		switch {
		case shard.Plan.Kind != sum.Plan.Kind:
			return nil, fmt.Errorf("%s is a %s, and %s a %s", shards[0], sum.Plan.Kind, shardDir, shard.Plan.Kind)
		case shard.Plan.text() != sum.Plan.text() || shard.Shard.Count != sum.Shard.Count:
			return nil, fmt.Errorf("%s and %s are shards of different %s runs", shards[0], shardDir, sum.Plan.Kind)
		case given[shard.Shard]:
			return nil, fmt.Errorf("shard %d/%d is given twice", shard.Shard.Index, shard.Shard.Count)
		case done < total:
			return nil, fmt.Errorf("%s has done %d of its %d; run its command again to finish it",
				shardDir, done, total)
		}
		given[shard.Shard] = true
		notes = append(notes, shard.notes(shardDir)...)
		sum.Census.Add(shard.Census)
		sum.Rules = joinItems(sum.Rules, shard.Rules)
		sum.Runs = joinItems(sum.Runs, shard.Runs)
		if err := limits.checkLedger(sum.bytes()); err != nil {
			return nil, err
		}
	}
	if int64(len(given)) < sum.Shard.Count {
		return nil, fmt.Errorf("there are %d shards, and only %d are given", sum.Shard.Count, len(given))
	}
	merged, err := Open(dir, sum.Plan, Whole, limits)
	if err != nil {
		return nil, err
	}
	merged.Census = sum.Census
	merged.Rules = sum.Rules
	merged.Runs = sum.Runs
	merged.Notes = append(notes, merged.Notes...)
	return merged, nil
}
