// Command bench times a voxlife binary beside a C yardstick and Golly, and prints the table of docs/performance.md.
package main

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"html"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

//go:embed testdata/yardstick.c
var yardstickSource []byte

// rounds is how often both sides run, one straight after the other. The round with the median ratio counts, since shared machines swing widely.
const rounds = 9

// A contender returns its rate: cell updates, or whole runs, a second.
type contender func() float64

type workload struct {
	name, against  string
	ours, baseline contender
}

type lab struct{ binary, dir string }

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func (l lab) output(program string, args ...string) []byte {
	command := exec.Command(program, args...)
	command.Dir = l.dir
	out, err := command.Output()
	if err != nil {
		log.Fatalf("%s %v: %v", program, args, err)
	}
	return out
}

type result struct {
	Population     json.Number
	StepSeconds    float64 `json:"step_seconds"`
	CellsPerSecond float64 `json:"cells_per_second"`
}

func (l lab) result(program string, args ...string) (r result) {
	check(json.Unmarshal(l.output(program, args...), &r))
	return r
}

func (l lab) dense(rule string, dims, side, generations, threads int) contender {
	size := strings.Repeat(fmt.Sprint("x", side), dims)[1:]
	args := strings.Fields(fmt.Sprintf("run --json --soup 0.25 --rule %s --size %s -n %d --threads %d", rule, size, generations, threads))
	return func() float64 {
		return math.Pow(float64(side), float64(dims)) * float64(generations) / l.result(l.binary, args...).StepSeconds
	}
}

func (l lab) yardstick(args string) contender {
	return func() float64 {
		return l.result(filepath.Join(l.dir, "yardstick"), strings.Fields(args)...).CellsPerSecond
	}
}

// againstGolly times two whole processes on one file, which must end with the same population.
func (l lab) againstGolly(name, file, algorithm, generations string) workload {
	var population string
	timed := func(run func() string) contender {
		return func() float64 {
			began := time.Now()
			got := run()
			if population != "" && got != population {
				log.Fatalf("%s: the populations %s and %s differ", name, got, population)
			}
			population = got
			return 1 / time.Since(began).Seconds()
		}
	}
	return workload{name, "Golly", timed(func() string {
		return l.result(l.binary, "run", file, "-n", generations, "--threads", "1", "--json").Population.String()
	}), timed(func() string {
		words := strings.Fields(string(l.output("bgolly", "-a", algorithm, "-M", "4000", "-m", generations, "-i", generations, file)))
		return strings.ReplaceAll(words[len(words)-1], ",", "")
	})}
}

func (l lab) soup(file, rule, size string) string {
	l.output(l.binary, "run", "--rule", rule, "--soup", "0.4", "--soup-size", size, "-o", file)
	return file
}

func (l lab) workloads() []workload {
	const (
		scattered3 = "B1,3,6,7,10,12,14,15,18,20,21,22,23/S2,3,6,8,10,13,14,15,18,19,20,23,24"
		scattered4 = "B1,3,5-6,8-9,11-13,15,19,24,26-29,31-32,36,38,40,44,48-49,51-52,57-59/S1-2,6-7,14-16,18,21-22,27,30-36,43,45,47-49,51-52,54-55,59-60"
	)
	cube := l.yardstick("3 256 400")
	return []workload{
		{"3D, 256³", "C", l.dense("B4/S4", 3, 256, 400, 1), cube},
		{"3D, 1024³", "C", l.dense("B4/S4", 3, 1024, 8, 1), l.yardstick("3 1024 8")},
		{"2D, 4096²", "C", l.dense("B34/S34", 2, 4096, 600, 1), l.yardstick("2 4096 600")},
		{"3D, 200³", "C", l.dense("B4/S4", 3, 200, 600, 1), cube},
		{"3D, 64³", "C", l.dense("B4/S4", 3, 64, 15000, 1), cube},
		{"3D, a scattered rule", "C", l.dense(scattered3, 3, 256, 200, 1), cube},
		{"3D, five states", "C", l.dense("B2-6/S4/C5", 3, 256, 200, 1), cube},
		{"4D, 64⁴", "C", l.dense(scattered4, 4, 64, 60, 1), cube},
		{"3D, 512³, two threads", "one thread", l.dense("B4/S4", 3, 512, 60, 2), l.dense("B4/S4", 3, 512, 60, 1)},
		l.againstGolly("Life, a 2048² soup", l.soup("life.rle", "B3/S23", "2048x2048"), "QuickLife", "2000"),
		l.againstGolly("Generations", l.soup("wars.rle", "345/2/4", "768x768"), "Generations", "300"),
		l.againstGolly("Larger than Life", l.soup("bugs.rle", "R5,C0,M1,S34..58,B34..45,NM:T1024,1024", "1024x1024"), "Larger than Life", "300"),
		l.againstGolly("HashLife, metacatacryst", "/usr/share/golly/Patterns/HashLife/metacatacryst.mc", "HashLife", fmt.Sprint(1<<28)),
	}
}

func main() {
	chart := flag.String("chart", "", "write the ratios as an SVG `file`")
	flag.Parse()
	binary, err := filepath.Abs(flag.Arg(0))
	check(err)
	dir, err := os.MkdirTemp("", "voxlife-bench")
	check(err)
	l := lab{binary, dir}
	check(os.WriteFile(filepath.Join(dir, "yardstick.c"), yardstickSource, 0o600))
	l.output("cc", "-O3", "-march=native", "-o", "yardstick", "yardstick.c")
	fmt.Println("| Workload | Voxlife | Baseline | Ratio |\n|---|---|---|---|")
	bars, workloads := "", l.workloads()
	for i, w := range workloads {
		ours, baseline := w.medianRound()
		fmt.Printf("| %s | %s | %s, %s | %.2f |\n", w.name, spell(ours), w.against, spell(baseline), ours/baseline)
		bars += bar(i, w, ours/baseline)
	}
	if *chart != "" {
		check(os.WriteFile(*chart, fmt.Appendf(nil, chartFrame, 60+24*len(workloads), bars), 0o644))
	}
	check(os.RemoveAll(dir))
}

func (w workload) medianRound() (ours, baseline float64) {
	var rates [rounds][2]float64
	for i := range rates {
		rates[i] = [2]float64{w.ours(), w.baseline()}
	}
	slices.SortFunc(rates[:], func(a, b [2]float64) int { return cmp.Compare(a[0]/a[1], b[0]/b[1]) })
	return rates[rounds/2][0], rates[rounds/2][1]
}

func spell(rate float64) string {
	if rate > 1e6 {
		return fmt.Sprintf("%.1f G/s", rate/1e9)
	}
	return fmt.Sprintf("%.2f s", 1/rate)
}

const chartFrame = `<svg xmlns="http://www.w3.org/2000/svg" width="760" height="%d" font-family="sans-serif" font-size="13" fill="#202838">
<rect width="100%%" height="100%%" fill="#f3f1ec"/>
<text x="16" y="24" font-weight="bold">Speed over the baseline (logarithmic; the line is equal speed)</text>
%s<rect x="310" y="36" width="1" height="86%%"/>
</svg>
`

// bar draws one ratio, from the line where it would be 1.
func bar(row int, w workload, ratio float64) string {
	y, length := 44+24*row, 140*math.Log10(ratio)
	color := map[string]string{"C": "#8f9ab0", "one thread": "#d9a441", "Golly": "#2f7f8f"}[w.against]
	return fmt.Sprintf(`<text x="16" y="%d">%s</text><rect x="%.0f" y="%d" width="%.0f" height="16" fill="%s"/><text x="%.0f" y="%d">%.2f× %s</text>`+"\n",
		y+13, html.EscapeString(w.name), 310+min(length, 0), y, math.Abs(length), color, 318+max(length, 0), y+13, ratio, w.against)
}
