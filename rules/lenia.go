package rules

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/voxlife/voxlife/rules/graph"
	"github.com/voxlife/voxlife/rules/settings"
)

// A Lenia rule is Bert Chan's continuous Life. A cell in state s is s/255 full. It takes the mean of the cells
// around it, weighed by a kernel of rings, and fills or empties as far as a growth curve says for that mean.
type Lenia struct {
	graphRule
	around    *Neighborhood
	mu, sigma float64
	steps     int
	growth    *curve

	// The growth curve is kept as a table of whole changes of state. A sum, without its lowest digits, is a bin.
	// The table starts at firstBin, and its two ends go for all the bins beyond them.
	changes       []int64
	droppedDigits int
	firstBin      int64
}

const (
	fullState = maxStates - 1
	// leastSigma is far below any creature's, and some 30 times finer than the states.
	leastSigma = 0.0001
	// bumpSigmas is how far from mu any growth curve changes a state: 510·exp(-4²/2) is under a half.
	bumpSigmas = 4
	// mostBins keeps the table in the nearest caches. Neighboring bins then differ by under a third of a state.
	mostBins = 4096
)

// growthCurves go by the distance of the mean from mu, in sigmas.
var growthCurves = []*curve{
	{"polynomial", func(x float64) float64 { return fourthPower(max(0, 1-float64(x*x)/9)) }},
	{"exponential", func(x float64) float64 { return graph.Exponential(-float64(x*x) / 2) }},
	{"step", func(x float64) float64 { return oneIf(math.Abs(x) <= 1) }},
}

// LeniaNumbers are the keys of a [Lenia] rule.
type LeniaNumbers struct {
	Radius    int
	Peaks     []float64
	Mu, Sigma float64
	Steps     int
	// Core is one of [LeniaCores], and Growth one of [LeniaGrowths]. If empty, each is the first.
	Core, Growth string
}

// LeniaCores lists the ways in which a ring of the kernel may rise and fall.
func LeniaCores() []string { return curveNames(cores) }

// LeniaGrowths lists the shapes of the growth curve.
func LeniaGrowths() []string { return curveNames(growthCurves) }

// NewLenia returns the rule for a world of dims dimensions.
func NewLenia(n LeniaNumbers, dims int) (*Lenia, error) {
	if err := checkDims(dims); err != nil {
		return nil, err
	}
	keys := n.write(new(settings.Table))
	rule, _ := readLenia(keys, dims, nil).(*Lenia)
	return rule, keys.Err()
}

func (n LeniaNumbers) write(keys *settings.Table) *settings.Table {
	return keys.
		Set("radius", settings.Int(n.Radius)).
		Set("peaks", peaksValue(n.Peaks)).
		Set("mu", settings.Float(n.Mu)).
		Set("sigma", settings.Float(n.Sigma)).
		Set("steps", settings.Int(n.Steps)).
		Set("core", settings.Text(cmp.Or(n.Core, cores[0].name))).
		Set("growth", settings.Text(cmp.Or(n.Growth, growthCurves[0].name)))
}

// Numbers returns those that make the rule again.
func (l *Lenia) Numbers() LeniaNumbers {
	return LeniaNumbers{
		Radius: l.around.radius,
		Peaks:  slices.Clone(l.around.rings.peaks),
		Mu:     l.mu,
		Sigma:  l.sigma,
		Steps:  l.steps,
		Core:   l.around.rings.core.name,
		Growth: l.growth.name,
	}
}

func readLenia(keys *settings.Table, dims int, _ []string) Rule {
	l := &Lenia{
		around: readRings(keys, dims),
		mu:     keys.Float("mu", 0.15, 0, 1),
		sigma:  keys.Float("sigma", 0.015, leastSigma, 1),
		steps:  int(keys.Int("steps", 10, 1, fullState)),
		growth: readCurve(keys, "growth", growthCurves),
	}
	if keys.Failed() {
		return nil
	}
	l.tabulate()
	l.graphRule = newGraphRule(l.lower())
	l.traits.Literal = true
	return l
}

// KernelAt returns the kernel's height, from 0 to 1, at a distance that is 1 at the radius.
func (l *Lenia) KernelAt(distance float64) float64 { return l.around.rings.at(distance) }

// GrowthAt returns how a cell grows, from -1 to 1, if the mean of those around it is so full.
func (l *Lenia) GrowthAt(mean float64) float64 {
	return float64(2*l.growth.at((mean-l.mu)/l.sigma)) - 1
}

// fullSum is the sum when every neighbor is full.
func (l *Lenia) fullSum() float64 { return float64(l.around.total) * fullState }

func (l *Lenia) tabulate() {
	bump := float64(bumpSigmas * l.sigma)
	low, high := int64(max(l.mu-bump, 0)*l.fullSum()), int64(min(l.mu+bump, 1)*l.fullSum())
	l.droppedDigits = bits.Len64(uint64(high-low) / mostBins)
	l.firstBin = low >> l.droppedDigits
	for bin := l.firstBin; bin <= high>>l.droppedDigits; bin++ {
		middle := bin<<l.droppedDigits + 1<<l.droppedDigits/2
		change := fullState * l.GrowthAt(float64(middle)/l.fullSum()) / float64(l.steps)
		l.changes = append(l.changes, int64(math.Floor(change+0.5)))
	}
}

func (l *Lenia) lower() *graph.Graph {
	b := graph.NewBuilder(maxStates)
	sum := b.Sum(l.around.stencil(), b.Neighbor())
	bin := b.Apply(graph.ShiftRight, sum, b.Whole(int64(l.droppedDigits)))
	change := b.Lookup(l.changes, b.Apply(graph.Subtract, bin, b.Whole(l.firstBin)))
	next := b.Clamp(b.Apply(graph.Add, b.Cell(graph.Offset{}), change), 0, fullState)
	return &graph.Graph{Dims: l.around.dims, States: maxStates, Next: next}
}

// Neighborhood implements [Cellwise].
func (l *Lenia) Neighborhood() *Neighborhood { return l.around }

func (l *Lenia) sum(seen []uint8) int64 {
	var sum int64
	for i, neighbor := range l.around.Neighbors() {
		sum += int64(neighbor.Weight) * int64(seen[i])
	}
	return sum
}

func (l *Lenia) change(sum int64) int64 {
	index := sum>>l.droppedDigits - l.firstBin
	return l.changes[min(max(index, 0), int64(len(l.changes)-1))]
}

// Next implements [Cellwise].
func (l *Lenia) Next(self uint8, seen []uint8) uint8 {
	return uint8(min(max(int64(self)+l.change(l.sum(seen)), 0), fullState))
}

// Explain implements [Cellwise].
func (l *Lenia) Explain(self uint8, seen []uint8) string {
	sum := l.sum(seen)
	mean := float64(sum) / l.fullSum()
	return fmt.Sprintf("A cell in state %d, whose neighbors have a mean of %.4f.\n"+
		"The growth there is %+.2f, which is %+d states a step.\n%s",
		self, mean, l.GrowthAt(mean), l.change(sum), outcomeWords(self, l.Next(self, seen), nil))
}

// Settings implements [Rule].
func (l *Lenia) Settings() *settings.Table { return l.Numbers().write(kindTable("lenia")) }

// SymmetricUnder implements [Symmetric].
func (l *Lenia) SymmetricUnder(func(Offset) Offset) bool { return true }

func (l *Lenia) ownLooks() Looks { return Looks{Continuous: true} }

func (*Lenia) relativeToBackground() (Rule, error) {
	return nil, errors.New("sigma is so wide beside mu that empty space would fill, which needs a bounded world")
}

// Describe implements [Describer].
func (l *Lenia) Describe() []string {
	sentences := []string{
		"This is Lenia: a cell's state says how full it is, from 0 to 255.",
		l.around.describe(),
		fmt.Sprintf("A cell fills where their mean is near %v, and empties elsewhere. That curve is %s, of width %v.",
			l.mu, l.growth.name, l.sigma),
		fmt.Sprintf("Filling or emptying a cell takes at least %s.", plural(l.steps, "generation")),
	}
	return slices.Concat(sentences, l.traits.describe())
}
