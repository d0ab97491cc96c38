package hunt

// This file runs a sweep: one config, at each value of one or two numbers, with several seeds.

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/measure"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/stage"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world"
)

// A Sweep is the part of a plan that only a sweep has.
//
// Its runs are numbered with the first axis varying fastest and the seed slowest, so more seeds only add runs.
type Sweep struct {
	Axes      []Axis `json:"axes"`
	FirstSeed int64  `json:"first_seed"`
	// A run makes so many Generations, and its measures are the means of the last Average of them.
	Generations int64 `json:"generations"`
	Average     int64 `json:"average"`
	// Measures names the values of each run, and Plot is the one that is drawn.
	Measures []string `json:"measures"`
	Plot     string   `json:"plot"`
}

// An Axis is a number that is swept, with its values in rising order.
type Axis struct {
	// Name is [SoupAxis], [SizeAxis], or one that --set takes.
	Name   string    `json:"name"`
	Values []float64 `json:"values"`
}

// The axes that stand for the flags of those names.
const (
	SoupAxis = "soup"
	SizeAxis = "size"
)

// A Run is the measures of one world of a sweep.
type Run struct {
	Index  int       `json:"index"`
	Values []float64 `json:"values"`
}

// Points returns how many runs each seed has.
func (s *Sweep) Points() int {
	points := 1
	for _, axis := range s.Axes {
		points *= len(axis.Values)
	}
	return points
}

// valuesOf returns the value of each axis in a run.
func (s *Sweep) valuesOf(index int) (values []float64) {
	for _, axis := range s.Axes {
		values = append(values, axis.Values[index%len(axis.Values)])
		index /= len(axis.Values)
	}
	return values
}

func (s *Sweep) seedOf(index int) int64 { return s.FirstSeed + int64(index/s.Points()) }

// Describe gives the values of a run.
func (s *Sweep) Describe(index int) string {
	var parts []string
	for i, value := range s.valuesOf(index) {
		parts = append(parts, s.Axes[i].Name+"="+FormatNumber(value))
	}
	return strings.Join(parts, " and ")
}

// FormatNumber spells a number in full, with no exponent.
func FormatNumber(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// Overrides returns some flags with those added that give a run its values, in a world of so many dimensions.
// With 0 dimensions, they leave its size alone.
func (s *Sweep) Overrides(flags configs.Overrides, index, dims int) configs.Overrides {
	for i, value := range s.valuesOf(index) {
		switch name := s.Axes[i].Name; name {
		case SoupAxis:
			flags.Soup = &value
		case SizeAxis:
			flags.Size = strings.Join(slices.Repeat([]string{FormatNumber(value)}, dims), "x")
		default:
			flags.Set = cmp.Or(flags.Set, new(settings.Table)).Clone().Set(name, settingOf(value))
		}
	}
	return flags
}

// SizeOf returns which of the plan's configs a run starts from. There is one for each size, since a config
// has lost what the size decided: where a pattern goes, and the boundaries of axes that were infinite.
func (s *Sweep) SizeOf(index int) int {
	for i, value := range s.valuesOf(index) {
		if s.Axes[i].Name == SizeAxis {
			return slices.Index(s.Axes[i].Values, value)
		}
	}
	return 0
}

// configOfRun returns the config that the flags --soup, --size, --set and --seed would make for a sweep's run.
func (p Plan) configOfRun(index int, maxMemory int64) (*configs.Config, error) {
	flags := p.Sweep.Overrides(configs.Overrides{MaxMemory: maxMemory}, index, 0)
	flags.Stdin = strings.NewReader(p.Configs[p.Sweep.SizeOf(index)])
	flags.Seed = new(p.Sweep.seedOf(index))
	flags.Marks = true // the plan's rule is already the one to run
	config, err := configs.Load("-", flags)
	if err != nil {
		return nil, fmt.Errorf("with %s: %w", p.Sweep.Describe(index), err)
	}
	return config, nil
}

func settingOf(value float64) settings.Value {
	const exactWholes = 1 << 53
	if value == math.Trunc(value) && math.Abs(value) < exactWholes {
		return settings.Int(value)
	}
	return settings.Float(value)
}

// MeasuresOf lists what a sweep measures of such a world.
func MeasuresOf(config *configs.Config) []string {
	isContinuous := rules.IsContinuous(config.Rule)
	measures := []string{"population"}
	if config.Topology.Bounded() {
		measures = append(measures, "density")
	}
	if config.Topology.Bounded() && !isContinuous {
		measures = append(measures, "order")
	}
	measures = append(measures, "births", "deaths")
	switch {
	case isContinuous:
		measures = append(measures, "mass")
	case config.Rule.States() > 2:
		measures = append(measures, measure.StateColumns(config.Rule)...)
	}
	return measures
}

// valuesNow returns every measure that w has, by name.
func valuesNow(w *world.World, counts measure.Counts, stateColumns []string) map[string]float64 {
	population, volume := float64(counts.Population), w.Topology().Box().Volume()
	values := map[string]float64{
		"population": population,
		"density":    population / volume,
		"births":     float64(counts.Births),
		"deaths":     float64(counts.Deaths),
	}
	if mass := stage.Mass(w); mass != nil {
		values["mass"] = *mass
		return values
	}
	// Potts's order parameter is 0 where the states are equally common, and 1 where one of them has every cell.
	dead := volume - population
	commonest := max(dead, float64(slices.Max(counts.States)))
	states := float64(w.Rule().States())
	values["order"] = (states*commonest/volume - 1) / (states - 1)
	for i, column := range stateColumns {
		values[column] = float64(counts.States[i])
	}
	return values
}

// Sweep makes the shard's remaining runs, one on each thread. It calls progress after each.
func (l *Ledger) Sweep(ctx context.Context, progress func()) error {
	return workThrough(ctx, l, &l.Runs, l.run, progress)
}

func (l *Ledger) run(ctx context.Context, index int) (Run, error) {
	run, sweep := Run{Index: index}, l.Plan.Sweep
	err := l.budget.Do("the run with "+sweep.Describe(index), func(maxMemory int64) error {
		config, err := l.Plan.configOfRun(index, maxMemory)
		if err != nil {
			return err
		}
		options := world.Options(l.limits)
		options.Threads, options.MaxMemory = 1, maxMemory
		w, err := config.NewWorld(options)
		if err != nil {
			return fmt.Errorf("with %s: %w", sweep.Describe(index), err)
		}
		defer w.Close()
		run.Values, err = sweep.measure(ctx, w)
		return err
	})
	return run, err
}

// measure steps a world to the end of its run, and returns the mean of each measure.
func (s *Sweep) measure(ctx context.Context, w *world.World) ([]float64, error) {
	if err := w.Step(ctx, s.Generations-s.Average); err != nil {
		return nil, err
	}
	counter := measure.Counter{ByState: !rules.IsContinuous(w.Rule())}
	if _, err := counter.Count(w); err != nil { // the first births and deaths are counted from this
		return nil, err
	}
	stateColumns := measure.StateColumns(w.Rule())
	means := make([]float64, len(s.Measures))
	for range s.Average {
		if err := w.Step(ctx, 1); err != nil {
			return nil, err
		}
		counts, err := counter.Count(w)
		if err != nil {
			return nil, err
		}
		values := valuesNow(w, counts, stateColumns)
		for i, name := range s.Measures {
			means[i] += values[name]
		}
	}
	for i := range means {
		means[i] = withoutNoise(means[i] / float64(s.Average))
	}
	return means, nil
}

// withoutNoise keeps twelve digits of a number, which drops the noise of binary fractions, as in 0.30000000000000004.
func withoutNoise(value float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 12, 64), 64)
	return rounded
}
