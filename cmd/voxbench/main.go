// Voxbench times a voxlife program beside a C yardstick and Golly, and prints the table of docs/performance.md.
// It needs an amd64 processor with AVX2, cc, NumPy, bgolly and Golly's patterns.
//
//	voxbench [-chart FILE.svg] [-only TEXT] PROGRAM
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
)

// rounds is how often both sides run, one straight after the other.
// The round with the median ratio counts, since the speed of a shared machine swings widely.
const rounds = 9

// A contender runs once, and returns its rate: cell updates, or whole runs, a second.
type contender func() (float64, error)

// A result is one round of a workload.
type result struct {
	workload
	ourRate, baselineRate float64
}

func (r result) ratio() float64 { return r.ourRate / r.baselineRate }

func main() {
	chartFile := flag.String("chart", "", "write the ratios as an SVG `file`")
	only := flag.String("only", "", "run only the workloads whose names contain this `text`")
	flag.Parse()
	if err := run(flag.Args(), *only, *chartFile); err != nil {
		fmt.Fprintln(os.Stderr, "voxbench:", err)
		os.Exit(1)
	}
}

func run(args []string, only, chartFile string) error {
	if len(args) != 1 {
		return errors.New("name the program to time, as in `voxbench bin/voxlife`")
	}
	s, err := newSetup(args[0])
	if err != nil {
		return err
	}
	defer s.remove()
	chosen := slices.DeleteFunc(s.workloads(), func(w workload) bool { return !strings.Contains(w.name, only) })
	if len(chosen) == 0 {
		return fmt.Errorf("no workload's name contains %q", only)
	}
	fmt.Println(tableHead)
	var results []result
	for _, w := range chosen {
		median, err := medianRound(w)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		fmt.Println(tableRow(median))
		results = append(results, median)
	}
	if chartFile == "" {
		return nil
	}
	return os.WriteFile(chartFile, []byte(chart(results)), 0o644)
}

func medianRound(w workload) (result, error) {
	var results []result
	for range rounds {
		ourRate, err := w.ours()
		if err != nil {
			return result{}, err
		}
		baselineRate, err := w.baseline()
		if err != nil {
			return result{}, err
		}
		results = append(results, result{w, ourRate, baselineRate})
	}
	slices.SortFunc(results, func(a, b result) int { return cmp.Compare(a.ratio(), b.ratio()) })
	return results[rounds/2], nil
}
