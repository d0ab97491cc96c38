package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/hunt"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/rules/settings"
)

// huntFlags are what search and survey share.
type huntFlags struct {
	*worldFlags
	soups, limit count
	symmetry     string
	dir          string
	shard        shardFlag
}

func addHuntFlags(command *cobra.Command, soups count, symmetry census.Symmetry) *huntFlags {
	f, flags := &huntFlags{soups: soups, shard: shardFlag(hunt.Whole)}, command.Flags()
	flags.Var(&f.soups, "soups", "the `number` of soups for a rule")
	flags.StringVar(&f.symmetry, "symmetry", string(symmetry), fmt.Sprintf("the soups' `symmetry`: %v", census.Symmetries()))
	flags.Var(&f.limit, "max-generations", "give a soup `N` generations to settle (default: 30000 in 2D, else 2000)")
	flags.StringVarP(&f.dir, "output", "o", "", "the `folder` for results, from which the same command resumes (default: one named after the command)")
	flags.Var(&f.shard, "shard", "do only part `I/N` of the work, counting from 1, for the merge command to join")
	f.worldFlags = addWorldFlags(command)
	flags.Lookup("soup").Usage = "the soups' `density` (default: 0.5 in 2D, else 0.3)"
	flags.Lookup("soup-size").Usage = "the soups' `box` (default: 16x16 in 2D, 8x8x8 in 3D)"
	return f
}

type shardFlag hunt.Shard

func (s *shardFlag) Set(text string) error {
	if _, err := fmt.Sscanf(text+"\n", "%d/%d\n", &s.Index, &s.Count); err != nil || s.Index < 1 || s.Index > s.Count || s.Count > 1<<30 {
		return errors.New("expected I/N with I from 1 to N, such as 2/8")
	}
	return nil
}

func (s *shardFlag) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }
func (s *shardFlag) Type() string   { return "shard" }

const maxSoups = 1 << 40

// series returns the soups that the flags ask for, in the config's dimension.
func (f *huntFlags) series(config *configs.Config) (census.Soups, error) {
	dims := config.Topology.Dims()
	soups := census.Soups{Size: slices.Repeat([]int64{[]int64{1: 32, 16, 8, 5, 4, 3}[dims]}, dims), Density: 0.3, Seed: f.seed, MaxGenerations: 2000}
	if dims <= 2 {
		soups.Density, soups.MaxGenerations = 0.5, 30_000
	}
	if f.set.Changed("soup") {
		soups.Density = f.soup
	}
	if f.set.Changed("soup-size") {
		soups.Size = config.Soup.Size[:dims]
	}
	if f.set.Changed("boundary") || f.set.Changed("pattern") || f.set.Changed("engine") || f.set.Changed("size") && config.Topology.Bounded() {
		note("soups run in infinite space on the fastest engine, so --size gives only the dimension, and --boundary, --pattern and --engine change nothing")
	}
	if f.soups < 1 || f.soups > maxSoups {
		return soups, fmt.Errorf("--soups is from 1 to %d", int64(maxSoups))
	}
	var names []string
	for _, symmetry := range census.Symmetries() {
		names = append(names, string(symmetry))
	}
	choice, err := settings.Choose(f.symmetry, names)
	if err != nil {
		return soups, fmt.Errorf("--symmetry: %w", err)
	}
	soups.Symmetry, soups.MaxGenerations = census.Symmetries()[choice], cmp.Or(int64(f.limit), soups.MaxGenerations)
	return soups, soups.Check()
}

// loadRule is load for a command to which --seed always matters.
func (f *huntFlags) loadRule(args []string) (*configs.Config, error) {
	f.set.Lookup("seed").Changed = false
	return f.load(args)
}

// execute does what is left of a plan, and reports it even if it is stopped.
func (f *huntFlags) execute(plan hunt.Plan, unit string, work func(*hunt.Ledger, context.Context, int, func()) error) error {
	ledger, err := hunt.Open(cmp.Or(f.dir, plan.DefaultDir(hunt.Shard(f.shard))), plan, hunt.Shard(f.shard))
	if err != nil {
		return err
	}
	debug.SetGCPercent(800) // the heap is small, and turns over fast
	var finished atomic.Int64
	record := func() {
		done, _ := ledger.Progress()
		finished.Store(done)
	}
	record()
	_, total := ledger.Progress()
	stop := showProgress(unit, total, finished.Load)
	workErr := work(ledger, interruptible(), cmp.Or(f.options.Threads, runtime.GOMAXPROCS(0)), record)
	if stop(); workErr != nil {
		workErr = fmt.Errorf("stopped after %d of %d %s: %w; the same command goes on from there", finished.Load(), total, unit, workErr)
	}
	return failed(cmp.Or(finishHunt(ledger, f.json), workErr))
}

func finishHunt(ledger *hunt.Ledger, asJSON bool) error {
	if err := ledger.Finish(); err != nil {
		return err
	}
	if ledger.Plan.Kind == "search" {
		return printSearch(ledger, asJSON)
	}
	return printSurvey(ledger, asJSON)
}

func newMergeCommand() *cobra.Command {
	var dir string
	var asJSON bool
	command := &cobra.Command{
		Use:     "merge SHARD... -o FOLDER",
		Short:   "Join the shards of a search or survey",
		Example: "  voxlife merge shard-1 shard-2 -o all",
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 || dir == "" {
				return errors.New("merge takes the shards' folders and one to write, as in `voxlife merge shard-* -o all`")
			}
			ledger, err := hunt.Merge(dir, args)
			if err != nil {
				return err
			}
			return failed(finishHunt(ledger, asJSON))
		},
	}
	command.Flags().StringVarP(&dir, "output", "o", "", "the `folder` for the whole")
	command.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return command
}
