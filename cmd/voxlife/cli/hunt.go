package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/hunt"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world/space"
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
	flags.Var(&f.limit, "max-generations", "give a soup `N` generations to settle (default: 30000 in 2D, else 2000)")
	flags.StringVarP(&f.dir, "output", "o", "",
		"the `folder` for results, from which the same command resumes (default: one named after the command)")
	flags.Var(&f.shard, "shard", "do only part `I/N` of the work, counting from 1, for the merge command to join")
	f.worldFlags = addWorldFlags(command)
	flags.Lookup("soup").Usage = "the soups' `density` (default: 0.5 in 2D, else 0.3)"
	flags.Lookup("soup-size").Usage = "the soups' `box` (default: 16x16 in 2D, 8x8x8 in 3D)"
	flags.Lookup("symmetry").DefValue = string(symmetry)
	f.overrides.Symmetry = string(symmetry)
	return f
}

type shardFlag hunt.Shard

func (s *shardFlag) Set(text string) error {
	_, err := fmt.Sscanf(text+"\n", "%d/%d\n", &s.Index, &s.Count)
	if err != nil || s.Index < 1 || s.Index > s.Count || s.Count > 1<<30 {
		return errors.New("expected I/N with I from 1 to N, such as 2/8")
	}
	return nil
}

func (s *shardFlag) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }
func (s *shardFlag) Type() string   { return "shard" }

const maxSoups = 1 << 40

// series returns the soups that the flags ask for, in the config's dimension.
func (f *huntFlags) series(config *configs.Config) (census.Soups, error) {
	if f.soups < 1 || f.soups > maxSoups {
		return census.Soups{}, fmt.Errorf("--soups is from 1 to %d", int64(maxSoups))
	}
	dims := config.Topology.Dims()
	side := []int64{1: 32, 16, 8, 5, 4, 3}[dims]
	soups := census.Soups{Size: slices.Repeat([]int64{side}, dims), Density: 0.3, Seed: f.seed, MaxGenerations: 2000}
	if dims <= 2 {
		soups.Density = 0.5
		soups.MaxGenerations = 30_000
	}
	if f.set.Changed("soup") {
		soups.Density = f.soup
	}
	if f.set.Changed("soup-size") {
		soups.Size = config.Soup.Size[:dims]
	}
	f.copyStyle(&soups, config.Soup.SoupStyle)
	soups.MaxGenerations = cmp.Or(int64(f.limit), soups.MaxGenerations)
	boundedSize := f.set.Changed("size") && config.Topology.Bounded()
	if boundedSize || slices.ContainsFunc([]string{"boundary", "pattern", "engine"}, f.set.Changed) {
		note("soups run in infinite space on the fastest engine, so --size gives only the dimension, " +
			"and --boundary, --pattern and --engine change nothing")
	}
	choice, err := settings.Choose(f.symmetry, space.SymmetryNames())
	if err != nil {
		return soups, fmt.Errorf("--symmetry: %w", err)
	}
	soups.Symmetry = census.Symmetries()[choice]
	return soups, soups.Check()
}

// copyStyle takes what the flags have said of the soups. A config's own soup has no say in a hunt.
func (f *huntFlags) copyStyle(soups *census.Soups, style space.SoupStyle) {
	soups.Ball = f.set.Changed("soup-shape") && style.Ball
	soups.Thickness = f.thickness
	if f.set.Changed("soup-states") {
		for _, state := range []byte(style.States) {
			soups.States = append(soups.States, int(state))
		}
	}
}

// loadRule is load for a command to which --seed always matters, and which checks --symmetry against its own soups.
func (f *huntFlags) loadRule(args []string) (*configs.Config, error) {
	f.set.Lookup("seed").Changed = false
	f.symmetry = f.overrides.Symmetry
	f.overrides.Symmetry = ""
	return f.load(args)
}

func (f *worldFlags) huntLimits() hunt.Limits {
	return hunt.Limits{Threads: f.options.Threads, MaxMemory: f.options.MaxMemory}
}

// huntWork is [hunt.Ledger.Search] or [hunt.Ledger.Survey].
type huntWork func(ledger *hunt.Ledger, ctx context.Context, progress func()) error

// execute does what is left of a plan, and reports it even if it is stopped.
func (f *huntFlags) execute(plan hunt.Plan, unit string, work huntWork) error {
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
	return failed(errors.Join(workErr, finishHunt(ledger, f.json)))
}

func finishHunt(ledger *hunt.Ledger, asJSON bool) error {
	if err := ledger.Finish(); err != nil {
		return err
	}
	if ledger.Plan.Kind == hunt.KindSearch {
		return printSearch(ledger, asJSON)
	}
	return printSurvey(ledger, asJSON)
}

func newMergeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "merge SHARD... -o FOLDER",
		Short:   "Join the shards of a search or survey",
		Example: "  voxlife merge shard-1 shard-2 -o all",
	}
	var dir string
	flags := &worldFlags{set: command.Flags()}
	flags.set.StringVarP(&dir, "output", "o", "", "the `folder` for the whole")
	flags.set.Var((*byteSize)(&flags.options.MaxMemory), "max-memory",
		"the most `memory` that the work may take, such as 4GiB (default: half of what there is)")
	flags.set.BoolVar(&flags.json, "json", false, "print one JSON object")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 || dir == "" {
			return errors.New("merge takes the shards' folders and one to write, as in `voxlife merge shard-* -o all`")
		}
		if err := flags.settle(); err != nil {
			return err
		}
		ledger, err := hunt.Merge(dir, args, flags.huntLimits())
		if err != nil {
			return err
		}
		defer ledger.Close()
		note(ledger.Notes...)
		return failed(finishHunt(ledger, flags.json))
	}
	return command
}
