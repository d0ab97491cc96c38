package main

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// An opponent is a kind of baseline.
type opponent struct {
	name  string
	color string // of its bars in the chart
	// wholeRuns says that its rates, and ours against it, count runs and not cell updates.
	wholeRuns bool
}

var (
	plainC    = opponent{name: "C", color: "#8f9ab0"}
	oneThread = opponent{name: "one thread", color: "#d9a441"}
	builtIn   = opponent{name: "built in", color: "#d9a441"}
	numPy     = opponent{name: "NumPy", color: "#7a68b0"}
	golly     = opponent{name: "Golly", color: "#2f7f8f", wholeRuns: true}
)

type workload struct {
	name           string
	against        opponent
	ours, baseline contender
}

const (
	// The scattered rules have no long ranges of counts, which would make their circuits small.
	scattered3D = "B1,3,6,7,10,12,14,15,18,20,21,22,23/S2,3,6,8,10,13,14,15,18,19,20,23,24"
	scattered4D = "B1,3,5-6,8-9,11-13,15,19,24,26-29,31-32,36,38,40,44,48-49,51-52,57-59" +
		"/S1-2,6-7,14-16,18,21-22,27,30-36,43,45,47-49,51-52,54-55,59-60"
	bugs          = "R5,C0,M1,S34..58,B34..45,NM:T1024,1024"
	evoloop       = "/usr/share/golly/Patterns/Loops/Evoloop-finite.rle"
	gollyRules    = "/usr/share/golly/Rules/"
	metacatacryst = "/usr/share/golly/Patterns/HashLife/metacatacryst.mc"
)

// A torus is a dense world with equal sides, and how far it is run.
type torus struct{ dims, side, generations int }

func (s *setup) workloads() []workload {
	againstC := func(name, rule string, ours, theirs torus) workload {
		return workload{name, plainC, s.dense(rule, ours, 1), s.inC("yardstick", strconv.Itoa(theirs.dims), theirs)}
	}
	formula := func(name, rule string, generations int) workload {
		t := torus{3, 128, generations}
		return workload{name, plainC, s.configured(rule, t), s.inC("states", rule, t)}
	}
	withAVX2 := func(name, rule string, t torus) workload {
		ours := s.with("VOXLIFE_KERNEL=avx2-jit").dense(rule, t, 1)
		return workload{name, plainC, ours, s.inC(yardstickForAVX2, strconv.Itoa(t.dims), t)}
	}
	cube := torus{3, 256, 400}
	largeCube := torus{3, 1024, 8}
	square := torus{2, 4096, 600}
	threaded := torus{3, 512, 60}
	return []workload{
		againstC("3D, 256³", "B4/S4", cube, cube),
		againstC("3D, 1024³", "B4/S4", largeCube, largeCube),
		againstC("2D, 4096²", "B34/S34", square, square),
		withAVX2("3D, 256³, AVX2 on both sides", "B4/S4", cube),
		withAVX2("2D, 4096², AVX2 on both sides", "B34/S34", square),
		againstC("3D, 200³", "B4/S4", torus{3, 200, 600}, cube),
		againstC("3D, 64³", "B4/S4", torus{3, 64, 15000}, cube),
		againstC("3D, a scattered rule", scattered3D, torus{3, 256, 200}, cube),
		againstC("3D, five states", "B2-6/S4/C5", torus{3, 256, 200}, cube),
		againstC("4D, 64⁴", scattered4D, torus{4, 64, 60}, cube),
		{"3D, 512³, two threads", oneThread, s.dense("B4/S4", threaded, 2), s.dense("B4/S4", threaded, 1)},
		{"B4/S4 as a formula", builtIn, s.configured("life", cube), s.dense("B4/S4", cube, 1)},
		formula("3D Wireworld", "wireworld", 300),
		formula("3D cyclic rule, 14 states", "cyclic", 300),
		formula("3D forest fire", "fire", 300),
		formula("3D hodgepodge", "hodgepodge", 60),
		{"3D Lenia, radius 10", numPy, s.configured("lenia", torus{3, 96, 10}), s.inNumPy("lenia.py")},
		s.againstGolly("Life, a 2048² soup", s.soup("life.rle", "B3/S23", "2048x2048"), "QuickLife", 2000),
		s.againstGolly("Generations", s.soup("wars.rle", "345/2/4", "768x768"), "Generations", 300),
		s.againstGolly("Larger than Life", s.soup("bugs.rle", bugs, "1024x1024"), "Larger than Life", 300),
		s.againstGolly("HashLife, metacatacryst", existing(metacatacryst), "HashLife", 1<<28),
		s.againstGolly("A rule table, Evoloop-finite", existing(evoloop), "RuleLoader", 1<<14),
	}
}

// dense times a soup that fills a torus.
func (s *setup) dense(rule string, t torus, threads int) contender {
	size := strings.Join(slices.Repeat([]string{strconv.Itoa(t.side)}, t.dims), "x")
	return s.stepping(t, threads, "--soup", "0.25", "--rule", rule, "--size", size)
}

// configured times one of the configs in testdata/rules, whose world is the torus.
func (s *setup) configured(rule string, t torus) contender {
	return s.stepping(t, 1, filepath.Join("rules", rule+".toml"))
}

// stepping times only the stepping of the world that the arguments describe.
func (s *setup) stepping(t torus, threads int, args ...string) contender {
	updates := math.Pow(float64(t.side), float64(t.dims)) * float64(t.generations)
	run := []string{"run", "--json", "-n", strconv.Itoa(t.generations), "--threads", strconv.Itoa(threads)}
	return func() (float64, error) {
		printed, err := s.summary(s.voxlife, slices.Concat(run, args)...)
		return updates / printed.StepSeconds, err
	}
}

// inC runs a baseline, whose first argument picks its rule.
func (s *setup) inC(program, rule string, t torus) contender {
	return func() (float64, error) {
		printed, err := s.summary(filepath.Join(s.dir, program), rule,
			strconv.Itoa(t.side), strconv.Itoa(t.generations))
		return printed.CellsPerSecond, err
	}
}

// inNumPy runs a baseline that prints only its rate. Debian's NumPy is for the system's Python, whatever PATH has.
func (s *setup) inNumPy(script string) contender {
	return func() (float64, error) {
		out, err := s.output("/usr/bin/python3", script)
		if err != nil {
			return 0, err
		}
		return strconv.ParseFloat(strings.TrimSpace(string(out)), 64)
	}
}

// An input returns the name of a pattern file, which it may have to make on its first call.
type input func() (string, error)

func existing(file string) input {
	return func() (string, error) { return file, nil }
}

func (s *setup) soup(file, rule, size string) input {
	return sync.OnceValues(func() (string, error) {
		_, err := s.output(s.voxlife, "run", "--rule", rule, "--soup", "0.4", "--soup-size", size, "-o", file)
		return file, err
	})
}

// againstGolly times two whole processes on one file.
func (s *setup) againstGolly(name string, pattern input, algorithm string, generations int) workload {
	n := strconv.Itoa(generations)
	ours := func(file string) (string, error) {
		printed, err := s.summary(s.voxlife, "run", file, "-n", n, "--threads", "1", "--json")
		return printed.Population.String(), err
	}
	theirs := func(file string) (string, error) {
		out, err := s.output("bgolly", "-a", algorithm, "-s", gollyRules, "-M", "4000", "-m", n, "-i", n, file)
		if err != nil {
			return "", err
		}
		words := strings.Fields(string(out))
		if len(words) == 0 {
			return "", errors.New("bgolly printed nothing")
		}
		return strings.ReplaceAll(words[len(words)-1], ",", ""), nil
	}
	r := &race{pattern: pattern}
	return workload{name, golly, r.timed(ours), r.timed(theirs)}
}

// A race times programs on one pattern, and holds that every run ends with the same population.
type race struct {
	pattern    input
	population string // "" before the first run
}

func (r *race) timed(run func(file string) (population string, err error)) contender {
	return func() (float64, error) {
		file, err := r.pattern()
		if err != nil {
			return 0, err
		}
		began := time.Now()
		population, err := run(file)
		seconds := time.Since(began).Seconds()
		if err != nil {
			return 0, err
		}
		if r.population != "" && population != r.population {
			return 0, fmt.Errorf("the populations %s and %s differ", population, r.population)
		}
		r.population = population
		return 1 / seconds, nil
	}
}
