package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/inspect"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A report is what check finds in one config.
type report struct {
	Source   string   `json:"source"`
	OK       bool     `json:"ok"`
	Rule     string   `json:"rule,omitempty"`
	Words    []string `json:"words,omitempty"`
	Expects  []string `json:"expects,omitempty"`
	Why      string   `json:"why,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	Error    string   `json:"error,omitempty"`
}

func newCheckCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "check FILE.toml...",
		Short:   "Validate configs, say them in plain words, and run their [[expect]] lines",
		Example: "  voxlife check my.toml\n  voxlife check cube conway\n  voxlife check ising --cell 0,0,0 -n 10",
	}
	var c checker
	command.Flags().StringVar(&c.cell, "cell", "", "explain the next state of the cell at this `place`, such as 0,-1,0")
	command.Flags().VarP(&c.generations, "generations", "n", "with --cell, step `N` generations first")
	c.flags = addWorldFlags(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return errors.New("check takes one or more configs, as in `voxlife check my.toml`")
		}
		if c.generations != 0 && c.cell == "" {
			return errors.New("-n says when to explain a cell, so it needs --cell, as in --cell 0,0")
		}
		return c.checkAll(interruptible(), args)
	}
	return command
}

type checker struct {
	flags *worldFlags
	// cell is the one to explain, if any, after so many generations.
	cell        string
	generations count
}

// checkAll goes on past a bad config. It returns the gravest error, and prints the others.
func (c *checker) checkAll(ctx context.Context, sources []string) error {
	var reports []report
	var gravest error
	for _, source := range sources {
		r := report{Source: source}
		err := c.check(ctx, &r)
		r.OK = err == nil
		if err != nil {
			r.Error = err.Error()
		}
		reports = append(reports, r)
		c.print(r)
		// Bad input outranks a failed expectation in the exit status.
		if err != nil && (gravest == nil || errors.As(gravest, new(failure))) {
			gravest, err = err, gravest
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, "voxlife:", printable(err.Error()))
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	if c.flags.json {
		return cmp.Or(printJSON(map[string][]report{"configs": reports}), gravest)
	}
	return gravest
}

func (c *checker) print(r report) {
	if !c.flags.json && r.Rule != "" {
		lines := slices.Concat([]string{r.Source + ": " + r.Rule}, r.Words, r.Expects)
		if r.Why != "" {
			lines = append(lines, strings.Split(r.Why, "\n")...)
		}
		fmt.Println(printable(strings.Join(lines, "\n  ")))
	}
	for _, warning := range r.Warnings {
		fmt.Fprintf(os.Stderr, "warning: %s: %s\n", printable(r.Source), warning)
	}
}

func (c *checker) check(ctx context.Context, r *report) error {
	config, err := c.flags.load([]string{r.Source})
	if err != nil {
		return err
	}
	defer dropCells(config)
	r.Rule, r.Words = config.RuleName(), config.Describe()
	// Each of these starts from the seed, and so has a world of its own.
	inNewWorld := func(try func(*world.World) error) error {
		w, err := newWorld(config, c.flags.options)
		if err != nil {
			return fmt.Errorf("%s: %w", r.Source, err)
		}
		defer w.Close()
		return try(w)
	}
	if err := inNewWorld(func(w *world.World) error { return failed(r.trySeed(ctx, w)) }); err != nil {
		return err
	}
	if c.cell != "" {
		if err := inNewWorld(func(w *world.World) error { return c.explain(ctx, w, r) }); err != nil {
			return err
		}
	}
	switch {
	case len(config.Expect) == 0:
		return nil
	case c.flags.overrides.Set != nil:
		r.Expects = []string{"The [[expect]] lines are not run, since --set changes the rule."}
		return nil
	}
	return inNewWorld(func(w *world.World) error { return r.tryExpectations(ctx, w, config.Expect) })
}

func (c *checker) explain(ctx context.Context, w *world.World, r *report) error {
	cell, err := parseCell(c.cell, w.Topology())
	if err != nil {
		return fmt.Errorf("--cell: %w", err)
	}
	if err := w.Step(ctx, int64(c.generations)); err != nil {
		return failed(fmt.Errorf("%s: %w", r.Source, err))
	}
	r.Why = fmt.Sprintf("At generation %d, %s", w.Generation(), inspect.Explain(w, cell).Text)
	return nil
}

// parseCell reads coordinates such as 0,-1,0. Axes that are left out are 0.
func parseCell(text string, topology space.Topology) (space.Point, error) {
	var cell space.Point
	fields := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(", ()[]", r) })
	if len(fields) == 0 || len(fields) > topology.Dims() {
		return cell, fmt.Errorf("the world is %dD, and %.60q has %d coordinates", topology.Dims(), text, len(fields))
	}
	for axis, field := range fields {
		coordinate, err := strconv.ParseInt(field, 10, 64)
		if err != nil {
			return cell, fmt.Errorf("%.60q is not a whole number; write a place as 0,-1,0", field)
		}
		cell[axis] = coordinate
	}
	if !topology.Box().Contains(cell) {
		return cell, fmt.Errorf("(%s) is outside the world (%v)", cell.Join(topology.Dims(), ", "), topology)
	}
	return cell, nil
}

func (r *report) tryExpectations(ctx context.Context, w *world.World, expectations []configs.Expectation) error {
	byGeneration := func(a, b configs.Expectation) int { return cmp.Compare(a.Generation, b.Generation) }
	var unmet error
	for _, want := range slices.SortedFunc(slices.Values(expectations), byGeneration) {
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

const (
	// atOnce is how many generations count as "at once" in a warning.
	atOnce = 10
	// fullShare is the share of a world's cells from which it counts as full.
	fullShare = 0.98
)

// trySeed warns of a start that would show nothing.
func (r *report) trySeed(ctx context.Context, w *world.World) error {
	seeded := w.Population().Sign() > 0
	// Outside a count rule, a world that is full of many states may be lively.
	_, isCount := rules.As[rules.Counting](w.Rule())
	mayThriveWhenFull := !isCount && w.Rule().States() > 2
	for generation := 1; generation <= atOnce && r.Warnings == nil; generation++ {
		if err := w.Step(ctx, 1); err != nil {
			return fmt.Errorf("%s: %w", r.Source, err)
		}
		population, _ := w.Population().Float64()
		isFull := population >= fullShare*w.Topology().Box().Volume()
		switch {
		case population == 0 && !seeded:
			r.warn("the world is empty; give it a [seed], or a --soup")
		case population == 0:
			r.warn(fmt.Sprintf("the seed dies out at generation %d; try another density or size", generation))
		case isFull && !mayThriveWhenFull:
			r.warn(fmt.Sprintf("the seed fills the world by generation %d; try a smaller or thinner one", generation))
		}
	}
	return nil
}

func (r *report) warn(text string) { r.Warnings = append(r.Warnings, text) }
