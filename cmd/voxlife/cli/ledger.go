package cli

// This file has what the commands that keep a ledger share: search, survey, sweep and merge.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/catalog"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/hunt"
	"github.com/voxlife/voxlife/world/space"
)

// ledgerFlags say where a plan is worked on, and which part of it.
type ledgerFlags struct {
	*worldFlags
	dir   string
	shard shardFlag
}

func addLedgerFlags(command *cobra.Command) *ledgerFlags {
	f := &ledgerFlags{shard: shardFlag(hunt.Whole)}
	command.Flags().StringVarP(&f.dir, "output", "o", "",
		"the `folder` for results, from which the same command resumes (default: one named after the command)")
	command.Flags().Var(&f.shard, "shard",
		"do only part `I/N` of the work, counting from 1, for the merge command to join")
	f.worldFlags = addWorldFlags(command)
	return f
}

const maxShards = 1 << 30

type shardFlag hunt.Shard

func (s *shardFlag) Set(text string) error {
	_, err := fmt.Sscanf(text+"\n", "%d/%d\n", &s.Index, &s.Count)
	if err != nil || s.Index < 1 || s.Index > s.Count || s.Count > maxShards {
		return errors.New("expected I/N with I from 1 to N, such as 2/8")
	}
	return nil
}

func (s *shardFlag) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }
func (s *shardFlag) Type() string   { return "shard" }

func (f *worldFlags) huntLimits() hunt.Limits { return hunt.Limits(f.options) }

// huntWork does what is left of a ledger's plan, as [hunt.Ledger.Search] does.
type huntWork func(ledger *hunt.Ledger, ctx context.Context, progress func()) error

// execute does what is left of a plan, and reports it even if it is stopped.
func (f *ledgerFlags) execute(plan hunt.Plan, unit string, work huntWork) error {
	known, err := f.loadCatalog()
	if err != nil {
		return err
	}
	shard := hunt.Shard(f.shard)
	ledger, err := hunt.Open(cmp.Or(f.dir, plan.DefaultDir(shard)), plan, shard, f.huntLimits())
	if err != nil {
		return err
	}
	defer ledger.Close()
	note(ledger.Notes...)
	debug.SetGCPercent(800) // the heap is small, and turns over fast
	var finished atomic.Int64
	record := func() {
		done, _ := ledger.Progress()
		finished.Store(done)
	}
	record()
	_, total := ledger.Progress()
	stopProgress := showProgress(unit, total, finished.Load)
	workErr := work(ledger, interruptible(), record)
	stopProgress()
	if workErr != nil {
		advice := "the same command goes on from there"
		if errors.Is(workErr, space.ErrTooLarge) {
			advice = "with a higher --max-memory, " + advice
		}
		workErr = fmt.Errorf("stopped after %d of %d %s: %w; %s", finished.Load(), total, unit, workErr, advice)
	}
	return failed(errors.Join(workErr, finishHunt(ledger, known, f.json)))
}

func finishHunt(ledger *hunt.Ledger, known *catalog.Catalog, asJSON bool) error {
	if err := ledger.Finish(known); err != nil {
		return err
	}
	switch ledger.Plan.Kind {
	case hunt.KindSearch:
		return printSearch(ledger, known, asJSON)
	case hunt.KindSweep:
		return printSweep(ledger, asJSON)
	}
	return printSurvey(ledger, asJSON)
}

func newMergeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "merge SHARD... -o FOLDER",
		Short:   "Join the shards of a search, survey or sweep",
		Example: "  voxlife merge shard-1 shard-2 -o all",
	}
	var dir string
	flags := &worldFlags{set: command.Flags()}
	flags.set.StringVarP(&dir, "output", "o", "", "the `folder` for the whole")
	flags.addCatalogFlag()
	flags.addMemoryFlag()
	addJSONFlag(flags.set, &flags.json)
	command.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 || dir == "" {
			return errors.New("merge takes the shards' folders and one to write, as in `voxlife merge shard-* -o all`")
		}
		if err := flags.settle(); err != nil {
			return err
		}
		known, err := flags.loadCatalog()
		if err != nil {
			return err
		}
		ledger, err := hunt.Merge(dir, args, flags.huntLimits())
		if err != nil {
			return err
		}
		defer ledger.Close()
		note(ledger.Notes...)
		return failed(finishHunt(ledger, known, flags.json))
	}
	return command
}
