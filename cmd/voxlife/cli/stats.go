package cli

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/chart"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/measure"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/stage"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// statsFlags say what a run logs of each generation, and where.
type statsFlags struct {
	statsPath, plotPath    string
	births, deaths, states bool
}

func (f *statsFlags) addTo(flags *pflag.FlagSet) {
	flags.StringVar(&f.statsPath, "stats", "",
		"log each generation's population and bounds in this CSV `file`; - is standard output")
	flags.Func("stats-add",
		"add these `columns` to the log and its plot: a comma list of births, deaths and states", f.add)
	flags.StringVar(&f.plotPath, "stats-plot", "", "draw the log in this .png or .svg `file`")
}

func (f *statsFlags) add(list string) error {
	names := []string{"births", "deaths", "states"}
	switches := []*bool{&f.births, &f.deaths, &f.states}
	for word := range strings.SplitSeq(list, ",") {
		choice, err := settings.Choose(strings.TrimSpace(word), names)
		if err != nil {
			return err
		}
		*switches[choice] = true
	}
	return nil
}

func (f statsFlags) addsColumns() bool { return f.births || f.deaths || f.states }

func (f statsFlags) check() error {
	switch {
	case f.addsColumns() && f.statsPath == "" && f.plotPath == "":
		return errors.New("--stats-add needs a log or a plot to add to, such as --stats log.csv")
	case f.plotPath == "":
		return nil
	}
	if _, isShared := (output.Sequence{}).Reaches(f.plotPath, f.statsPath); isShared && f.statsPath != "" {
		return fmt.Errorf("%s is both the log and its plot; give each a file of its own", f.plotPath)
	}
	return chart.CheckName(f.plotPath)
}

// A statsLog takes the numbers of each generation to a CSV file, a plot, or both. A nil one logs nothing.
type statsLog struct {
	statsFlags
	counter measure.Counter
	// generation is that of the last row.
	generation int64
	// Either of table and plot may be nil.
	table *statsTable
	plot  *chart.Recording
}

// openStats starts a log with its header and the world's present generation.
func openStats(flags statsFlags, title string, w *world.World) (*statsLog, error) {
	l := &statsLog{statsFlags: flags, counter: measure.Counter{ByState: flags.states}, generation: w.Generation() - 1}
	added := l.addedColumns(w.Rule())
	if flags.plotPath != "" {
		labels := chart.Labels{Title: title, X: "generation", Y: "cells"}
		l.plot = chart.NewRecording(labels, append([]string{"population"}, added...))
	}
	if flags.statsPath != "" {
		header := []string{"generation", "population"}
		for _, end := range []string{"min", "max"} {
			for _, axis := range space.AxisNames[:w.Topology().Dims()] {
				header = append(header, fmt.Sprintf("%s_%c", end, axis))
			}
		}
		var err error
		l.table, err = openStatsTable(flags.statsPath, append(header, added...))
		if err != nil {
			return nil, err
		}
	}
	err := l.add(w)
	if err != nil && l.table != nil {
		l.table.file.Abort()
	}
	return l, err
}

// addedColumns names those that follow the bounds.
func (l *statsLog) addedColumns(rule rules.Rule) (columns []string) {
	if rules.IsContinuous(rule) {
		columns = append(columns, "mass")
	}
	if l.births {
		columns = append(columns, "births")
	}
	if l.deaths {
		columns = append(columns, "deaths")
	}
	if l.states {
		columns = append(columns, measure.StateColumns(rule)...)
	}
	return columns
}

// addedCounts returns the values of the columns that the flags add.
func (l *statsLog) addedCounts(w *world.World) (added []int64, err error) {
	if !l.addsColumns() {
		return nil, nil
	}
	counts, err := l.counter.Count(w)
	if l.births {
		added = append(added, counts.Births)
	}
	if l.deaths {
		added = append(added, counts.Deaths)
	}
	return append(added, counts.States...), err
}

// isOpen is false once nothing can take another row.
func (l *statsLog) isOpen() bool { return l != nil && (l.plot != nil || l.table.rows.Error() == nil) }

// add logs the world's generation, unless it has been logged. A failure to write waits for [statsLog.finish].
func (l *statsLog) add(w *world.World) error {
	if !l.isOpen() || w.Generation() == l.generation {
		return nil
	}
	l.generation = w.Generation()
	counts, err := l.addedCounts(w)
	if err != nil {
		return err
	}
	population := w.Population()
	roughly, _ := new(big.Float).SetInt(population).Float64()
	plotted := []float64{roughly}
	row := append([]string{fmt.Sprint(l.generation), population.String()}, corners(w)...)
	if mass := stage.Mass(w); mass != nil {
		plotted = append(plotted, *mass)
		row = append(row, fmt.Sprintf("%.3f", *mass))
	}
	for _, count := range counts {
		plotted = append(plotted, float64(count))
		row = append(row, strconv.FormatInt(count, 10))
	}
	if l.plot != nil {
		l.plot.Add(float64(l.generation), plotted)
	}
	if l.table != nil {
		l.table.add(row)
	}
	return nil
}

// corners spells the least and then the greatest coordinates of the cells, which are blank if there are none.
func corners(w *world.World) []string {
	dims := w.Topology().Dims()
	bounds := w.Bounds()
	if bounds.Empty() {
		return make([]string, 2*dims)
	}
	return strings.Split(bounds.Min.Join(dims, ",")+","+bounds.Max.Join(dims, ","), ",")
}

// finish puts the files in place, and says why any could not be written.
func (l *statsLog) finish() (failures []error) {
	if l != nil && l.table != nil {
		failures = append(failures, l.table.finish())
	}
	if l != nil && l.plot != nil {
		failures = append(failures, chart.Write(l.plotPath, l.plot.Lines()))
	}
	return slices.DeleteFunc(failures, func(err error) bool { return err == nil })
}
