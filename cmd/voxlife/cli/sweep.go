package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/hunt"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/rules/settings"
)

const (
	maxSweepValues = 1000
	maxSweepRuns   = 100_000
)

type sweep struct {
	*ledgerFlags
	axes                        []hunt.Axis
	generations, average, seeds count
	plot                        string

	source string
	// input has what has been read of standard input, since the source is loaded many times.
	input bytes.Buffer
}

func newSweepCommand() *cobra.Command {
	s := &sweep{generations: 100, average: 1, seeds: 5}
	command := &cobra.Command{
		Use:   "sweep [SOURCE] --over NAME=FROM:TO:STEP -n N",
		Short: "Run a world over a range of one or two numbers, and plot the outcome",
		Example: `  voxlife sweep clouds --over soup=0.4:0.6:0.01 -n 200 -o clouds
  voxlife sweep ising --size 64x64 --soup 1 --over temperature=1.5:3:0.05 -n 10000 --average 2000 --plot order
  voxlife sweep --rule 4555 --over soup=0.1:0.5:0.05 --over size=16,32,64`,
		Args: atMostOneSource,
		RunE: func(_ *cobra.Command, args []string) error { return s.execute(args) },
	}
	flags := command.Flags()
	flags.Func("over",
		"sweep soup, size or a number that --set takes, as `name=from:to:step` or name=a,b,c; up to twice", s.addAxis)
	flags.VarP(&s.generations, "generations", "n", "step each run `N` generations")
	flags.Var(&s.average, "average", "take each measure's mean over the last `N` generations")
	flags.Var(&s.seeds, "seeds", "make each run with this `number` of seeds, counting from --seed")
	flags.StringVar(&s.plot, "plot", "",
		"the `measure` to draw, such as population, order or births (default: density, if the world is bounded)")
	s.ledgerFlags = addLedgerFlags(command)
	return command
}

func (s *sweep) checkFlags() error {
	switch {
	case len(s.axes) == 0:
		return errors.New("sweep needs a number to sweep, as in `voxlife sweep clouds --over soup=0.4:0.6:0.01`")
	case s.generations < 1 || s.average < 1 || s.average > s.generations:
		return errors.New("-n is from 1 up, and --average from 1 to -n")
	case s.seeds < 1:
		return errors.New("--seeds is from 1 up")
	}
	points := int64((&hunt.Sweep{Axes: s.axes}).Points())
	if int64(s.seeds) > maxSweepRuns/points {
		return fmt.Errorf("a sweep has at most %d runs, and %d seeds at each of its points (%d) make more",
			maxSweepRuns, s.seeds, points)
	}
	return nil
}

func (s *sweep) execute(args []string) error {
	if err := s.checkFlags(); err != nil {
		return err
	}
	if err := s.settle(); err != nil {
		return err
	}
	s.source = strings.Join(args, "")
	plan, err := s.plan()
	if err != nil {
		return err
	}
	return s.ledgerFlags.execute(plan, "runs", (*hunt.Ledger).Sweep)
}

// loadWith loads the source, as often as it is asked to.
func (s *sweep) loadWith(flags configs.Overrides) (*configs.Config, error) {
	defer exitOnInterrupt()() // reading a pipe or a terminal may wait for ever
	readBefore := bytes.NewReader(slices.Clone(s.input.Bytes()))
	flags.Stdin = io.MultiReader(readBefore, io.TeeReader(os.Stdin, &s.input))
	return configs.Load(s.source, flags)
}

func (s *sweep) plan() (hunt.Plan, error) {
	plan := hunt.Plan{Kind: hunt.KindSweep, Seeds: int64(s.seeds)}
	plan.Sweep = &hunt.Sweep{
		Axes:        s.axes,
		FirstSeed:   s.seed,
		Generations: int64(s.generations),
		Average:     int64(s.average),
	}
	unswept, err := s.loadWith(s.overrides)
	if err != nil {
		return plan, err
	}
	if err := s.nameAxes(unswept); err != nil {
		return plan, err
	}
	last, err := s.tryValues(&plan, unswept.Topology.Dims())
	if err != nil {
		return plan, err
	}
	note(last.Notes...)
	if last.Cells == nil {
		note("the world starts empty; --soup 0.5 would fill it")
	}
	// The last run has the largest world, and the most states.
	w, err := last.NewWorld(s.options)
	if err != nil {
		return plan, err
	}
	w.Close()
	plan.Sweep.Measures = hunt.MeasuresOf(last)
	measures := plan.Sweep.Measures
	plan.Sweep.Plot = measures[max(0, slices.Index(measures, "density"))]
	if s.plot != "" {
		choice, err := settings.Choose(s.plot, measures)
		if err != nil {
			return plan, fmt.Errorf("--plot: %w", err)
		}
		plan.Sweep.Plot = measures[choice]
	}
	return plan, nil
}

// nameAxes gives each axis its usual name. Density is the soup's, unless the rule has a param of that name.
func (s *sweep) nameAxes(config *configs.Config) error {
	params, _ := config.Rule.Settings().Get("params").(*settings.Table)
	for i, axis := range s.axes {
		isParam := params != nil && params.Has(axis.Name)
		switch word := settings.Fold(axis.Name); {
		case word == hunt.SoupAxis, word == "density" && !isParam:
			s.axes[i].Name = hunt.SoupAxis
		case word == hunt.SizeAxis:
			s.axes[i].Name = hunt.SizeAxis
		}
		isSoupGiven := s.axes[i].Name == hunt.SoupAxis && s.overrides.Soup != nil
		if isSoupGiven || s.overrides.Set != nil && s.overrides.Set.Has(axis.Name) {
			return fmt.Errorf("%s is swept, and another flag gives it one value; leave out one of them", axis.Name)
		}
	}
	if len(s.axes) == 2 && settings.Fold(s.axes[0].Name) == settings.Fold(s.axes[1].Name) {
		return fmt.Errorf("--over has %s twice", s.axes[0].Name)
	}
	return nil
}

// tryValues loads the source with each value of each axis, so that a wrong one is found before any work is done.
// It gives the plan its configs, and returns that of the last run.
func (s *sweep) tryValues(plan *hunt.Plan, dims int) (config *configs.Config, err error) {
	var indexes []int
	stride := 1
	for _, axis := range s.axes {
		for i := range axis.Values {
			indexes = append(indexes, i*stride)
		}
		stride *= len(axis.Values)
	}
	for _, index := range append(indexes, plan.Sweep.Points()-1) {
		config, err = s.loadWith(plan.Sweep.Overrides(s.overrides, index, dims))
		if err != nil {
			return nil, fmt.Errorf("with %s: %w", plan.Sweep.Describe(index), err)
		}
		isNewSize := plan.Sweep.SizeOf(index) == len(plan.Configs)
		if !isNewSize {
			continue
		}
		var text strings.Builder
		if _, err := config.Write(&text, "the sweep's config.toml", s.options.MaxMemory); err != nil {
			return nil, err
		}
		plan.Configs = append(plan.Configs, text.String())
		if err := s.huntLimits().CheckRules(len(plan.Configs), text.String()); err != nil {
			return nil, err
		}
	}
	return config, nil
}
