package hunt

// This file sums up a sweep's runs, as a table and a plot.

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/gonum/stat"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/chart"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
)

// SweepName is that of a sweep's table and of its plots, but for their endings.
const SweepName = "sweep"

// A Point is the runs that differ only in their seeds.
type Point struct {
	// At has the value of each axis.
	At []float64 `json:"at"`
	// Samples has the plotted measure of each run, and Deviation is their standard one, or 0 if there is only one.
	Samples   []float64 `json:"samples"`
	Mean      float64   `json:"mean"`
	Deviation float64   `json:"deviation"`
}

// Points returns those of a sweep that have a run so far, with the first axis varying fastest.
func (l *Ledger) Points() []Point {
	sweep := l.Plan.Sweep
	plotted := slices.Index(sweep.Measures, sweep.Plot)
	samples := make([][]float64, sweep.Points())
	for _, run := range l.Runs {
		i := run.Index % len(samples)
		samples[i] = append(samples[i], run.Values[plotted])
	}
	points := []Point{}
	for i, ofPoint := range samples {
		if len(ofPoint) == 0 {
			continue
		}
		point := Point{At: sweep.valuesOf(i), Samples: ofPoint, Mean: withoutNoise(stat.Mean(ofPoint, nil))}
		if slices.Min(ofPoint) < slices.Max(ofPoint) {
			point.Deviation = withoutNoise(stat.StdDev(ofPoint, nil))
		}
		points = append(points, point)
	}
	return points
}

// HasEveryRun is false of a sweep that was stopped, and of a shard.
func (l *Ledger) HasEveryRun() bool { return int64(len(l.Runs)) == l.Plan.runs() }

func (l *Ledger) writeSweep() error {
	path := filepath.Join(l.dir, SweepName)
	if err := output.Write(path+".csv", l.writeRuns); err != nil {
		return err
	}
	plot, err := l.plot()
	if err != nil {
		return err
	}
	return cmp.Or(chart.Write(path+".png", plot), chart.Write(path+".svg", plot))
}

// writeRuns writes a row for each run.
func (l *Ledger) writeRuns(w io.Writer) error {
	sweep := l.Plan.Sweep
	header := append([]string{"seed"}, sweep.Measures...)
	for i, axis := range sweep.Axes {
		name := axis.Name
		if slices.Contains(header, name) {
			name = "param_" + name
		}
		header = slices.Insert(header, i, name)
	}
	table := csv.NewWriter(w)
	_ = table.Write(header) // Error reports any failure
	for _, run := range l.Runs {
		var row []string
		for _, value := range sweep.valuesOf(run.Index) {
			row = append(row, FormatNumber(value))
		}
		row = append(row, fmt.Sprint(sweep.seedOf(run.Index)))
		for _, value := range run.Values {
			row = append(row, FormatNumber(value))
		}
		_ = table.Write(row)
	}
	table.Flush()
	return table.Error()
}

// plot has a curve for each value of a second axis, or is a map if those are too many to tell apart.
func (l *Ledger) plot() (chart.Chart, error) {
	config, err := l.Config(0)
	if err != nil {
		return nil, err
	}
	sweep := l.Plan.Sweep
	title := fmt.Sprintf("%s after %s, with %s", cmp.Or(config.Name, config.RuleName()),
		english.Plural(int(sweep.Generations), "generation", ""), english.Plural(int(l.Plan.Seeds), "seed", ""))
	if !l.HasEveryRun() {
		title += fmt.Sprintf(" (%d of %d runs)", len(l.Runs), l.Plan.runs())
	}
	labels := chart.Labels{Title: title, X: sweep.Axes[0].label(), Y: sweep.Plot}
	if len(sweep.Axes) == 2 && len(sweep.Axes[1].Values) > chart.DistinctCurves {
		return sweep.mapOf(l.Points(), labels), nil
	}
	lines := chart.Lines{Labels: labels}
	for _, points := range Curves(l.Points()) {
		var curve chart.Curve
		if len(sweep.Axes) == 2 {
			curve.Name = sweep.Axes[1].Name + " " + FormatNumber(points[0].At[1])
		}
		for _, point := range points {
			curve.Line = append(curve.Line, chart.Point{X: point.At[0], Y: point.Mean})
			for _, sample := range point.Samples {
				curve.Dots = append(curve.Dots, chart.Point{X: point.At[0], Y: sample})
			}
		}
		lines.Curves = append(lines.Curves, curve)
	}
	return lines, nil
}

func (a Axis) label() string {
	if a.Name == SoupAxis {
		return "density of the soup"
	}
	return a.Name
}

// Curves cuts a sweep's points wherever the second axis changes.
func Curves(points []Point) (curves [][]Point) {
	for i, point := range points {
		if i == 0 || !slices.Equal(point.At[1:], points[i-1].At[1:]) {
			curves = append(curves, nil)
		}
		curves[len(curves)-1] = append(curves[len(curves)-1], point)
	}
	return curves
}

func (s *Sweep) mapOf(points []Point, labels chart.Labels) chart.Map {
	labels.Y = s.Axes[1].label()
	m := chart.Map{Labels: labels, Measure: s.Plot, Xs: s.Axes[0].Values, Ys: s.Axes[1].Values}
	for range m.Ys {
		m.Values = append(m.Values, slices.Repeat([]float64{math.NaN()}, len(m.Xs)))
	}
	for _, point := range points {
		m.Values[slices.Index(m.Ys, point.At[1])][slices.Index(m.Xs, point.At[0])] = point.Mean
	}
	return m
}
