package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
)

// A report is what check finds in one config.
type report struct {
	Source   string   `json:"source"`
	OK       bool     `json:"ok"`
	Rule     string   `json:"rule,omitempty"`
	Words    []string `json:"words,omitempty"`
	Expects  []string `json:"expects,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	Error    string   `json:"error,omitempty"`
}

func newCheckCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "check FILE.toml...",
		Short:   "Validate configs, say them in plain words, and run their [[expect]] lines",
		Example: "  voxlife check my.toml\n  voxlife check cube conway",
	}
	flags := addWorldFlags(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return errors.New("check takes one or more configs, as in `voxlife check my.toml`")
		}
		return checkAll(interruptible(), flags, args)
	}
	return command
}

// checkAll goes on past a bad config. Bad input outranks a failed expectation in the exit status.
func checkAll(ctx context.Context, flags *worldFlags, sources []string) error {
	var reports []report
	var worst error
	for _, source := range sources {
		r := report{Source: source}
		err := r.check(ctx, flags)
		if r.OK = err == nil; !r.OK {
			r.Error = err.Error()
			if worst != nil && errors.As(worst, new(failure)) {
				worst, err = err, worst
			} else if worst == nil {
				worst, err = err, nil
			}
		}
		if reports = append(reports, r); !flags.json && r.Rule != "" {
			lines := slices.Concat([]string{source + ": " + r.Rule}, r.Words, r.Expects)
			fmt.Println(printable(strings.Join(lines, "\n  ")))
		}
		for _, warning := range r.Warnings {
			fmt.Fprintf(os.Stderr, "warning: %s: %s\n", printable(source), warning)
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, "voxlife:", printable(err.Error()))
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	if flags.json {
		return cmp.Or(printJSON(map[string][]report{"configs": reports}), worst)
	}
	return worst
}

// atOnce is how many generations count as "at once" in a warning.
const atOnce = 10

func (r *report) check(ctx context.Context, flags *worldFlags) error {
	config, err := flags.load([]string{r.Source})
	if err != nil {
		return err
	}
	defer dropCells(config)
	r.Rule, r.Words = config.RuleName(), config.Describe()
	w, err := newWorld(config, flags.options)
	if err != nil {
		return fmt.Errorf("%s: %w", r.Source, err)
	}
	if err := r.trySeed(ctx, w); err != nil || len(config.Expect) == 0 {
		return failed(err)
	}
	w, err = newWorld(config, flags.options)
	if err != nil {
		return err
	}
	var unmet error
	for _, want := range slices.SortedFunc(slices.Values(config.Expect), func(a, b configs.Expectation) int { return cmp.Compare(a.Generation, b.Generation) }) {
		if err := w.Step(ctx, want.Generation-w.Generation()); err != nil {
			return failed(fmt.Errorf("%s: %w", r.Source, err))
		}
		line := fmt.Sprintf("generation %d has population %v", want.Generation, w.Population())
		if w.Population().Cmp(big.NewInt(want.Population)) == 0 {
			r.Expects = append(r.Expects, "As expected, "+line+".")
			continue
		}
		r.Expects = append(r.Expects, fmt.Sprintf("FAILED: %s, not %d.", line, want.Population))
		unmet = cmp.Or(unmet, failed(fmt.Errorf("%s: %s, and its [[expect]] says %d", r.Source, line, want.Population)))
	}
	return unmet
}

// trySeed warns of a start that would show nothing.
func (r *report) trySeed(ctx context.Context, w *world.World) error {
	seeded := w.Population().Sign() > 0
	for generation := 1; generation <= atOnce && r.Warnings == nil; generation++ {
		if err := w.Step(ctx, 1); err != nil {
			return fmt.Errorf("%s: %w", r.Source, err)
		}
		switch population, _ := w.Population().Float64(); {
		case population == 0 && !seeded:
			r.Warnings = []string{"the world is empty; give it a [seed]"}
		case population == 0:
			r.Warnings = []string{fmt.Sprintf("the seed dies out at generation %d; try another density or size", generation)}
		case population >= 0.98*w.Topology().Box().Volume():
			r.Warnings = []string{fmt.Sprintf("the seed fills the world by generation %d; try a smaller or thinner one", generation)}
		}
	}
	return nil
}
