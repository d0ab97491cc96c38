package cli

// This file prints what a sweep has found.

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/hunt"
)

// A steepest is the step of a sweep's first axis over which the mean changes fastest.
type steepest struct {
	// From and To have the value of each axis.
	From []float64 `json:"from"`
	To   []float64 `json:"to"`
}

// steepestSteps has one for each curve that is not flat.
func steepestSteps(points []hunt.Point) []steepest {
	steps := []steepest{}
	for _, curve := range hunt.Curves(points) {
		var step steepest
		most := 0.0
		for i, to := range curve[1:] {
			from := curve[i]
			if slope := math.Abs((to.Mean - from.Mean) / (to.At[0] - from.At[0])); slope > most {
				step, most = steepest{from.At, to.At}, slope
			}
		}
		if most > 0 {
			steps = append(steps, step)
		}
	}
	return steps
}

func printSweep(ledger *hunt.Ledger, asJSON bool) error {
	const mostRows = 100
	plan, points := ledger.Plan.Sweep, ledger.Points()
	var names []string
	for _, axis := range plan.Axes {
		names = append(names, axis.Name)
	}
	steps, held := []steepest{}, "the runs so far, which are not all,"
	if ledger.HasEveryRun() {
		steps, held = steepestSteps(points), "every run,"
	}
	if asJSON {
		return printJSON(struct {
			Over     []string     `json:"over"`
			Measure  string       `json:"measure"`
			Runs     int          `json:"runs"`
			Complete bool         `json:"complete"`
			Points   []hunt.Point `json:"points"`
			Steepest []steepest   `json:"steepest"`
		}{names, plan.Plot, len(ledger.Runs), ledger.HasEveryRun(), points, steps})
	}
	var text strings.Builder
	if len(points) <= mostRows {
		fmt.Fprintf(&text, "%s\t%s\tdeviation\n", strings.Join(names, "\t"), plan.Plot)
		for _, point := range points {
			for _, value := range point.At {
				text.WriteString(hunt.FormatNumber(value) + "\t")
			}
			fmt.Fprintf(&text, "%.6g\t%.3g\n", point.Mean, point.Deviation)
		}
	}
	for _, step := range steps {
		if len(names) == 2 {
			fmt.Fprintf(&text, "With %s %s: ", names[1], hunt.FormatNumber(step.From[1]))
		}
		fmt.Fprintf(&text, "%s changes fastest between %s %s and %s\n",
			plan.Plot, names[0], hunt.FormatNumber(step.From[0]), hunt.FormatNumber(step.To[0]))
	}
	path := filepath.Join(ledger.Dir(), hunt.SweepName)
	fmt.Fprintf(&text, "%s.csv has %s and the plot is %[1]s.png and %[1]s.svg\n", path, held)
	return printTable(text.String())
}
