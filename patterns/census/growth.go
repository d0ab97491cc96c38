package census

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A GrowthKind is a way of not settling.
type GrowthKind string

// The kinds of growth. The first two are steady: the population gains the same in every period.
const (
	Gun       GrowthKind = "gun"       // its source stays where it is
	Puffer    GrowthKind = "puffer"    // its source travels, as those of rakes and wick stretchers also do
	Restless  GrowthKind = "restless"  // it neither gains steadily nor explodes; a replicator is one
	Explosion GrowthKind = "explosion" // it passed the limit on cells, gaining ever faster
)

// growthKinds is in the order of a tally.
var growthKinds = []GrowthKind{Gun, Puffer, Restless, Explosion}

// A Growth is some soups that failed to settle in the same way.
type Growth struct {
	Kind GrowthKind `json:"kind"`
	// Gain is how many cells a whole soup adds in a Period. Both are 0 unless the growth is steady.
	// If what it adds pulsates, the gain depends on the phase in which it is counted, and this is the least.
	Period int64 `json:"period"`
	Gain   int64 `json:"gain"`
	Count  int64 `json:"count"`
	// Soups has the numbers of the first ten.
	Soups []int64 `json:"soups"`
	// From is the generation by which the first of them grows steadily.
	From int64 `json:"from"`
}

const keptSoups = 10

// String says the growth in one line.
func (g Growth) String() string {
	switch {
	case g.Kind == Restless:
		return "restless: it does not settle, gain steadily or explode"
	case g.Period == 0:
		return string(g.Kind)
	case g.Period == 1:
		return fmt.Sprintf("%s: gains %d cells in every generation", g.Kind, g.Gain)
	}
	return fmt.Sprintf("%s: gains %d cells in every %d generations", g.Kind, g.Gain, g.Period)
}

// sumGrowth joins those that are alike. The result does not depend on their order.
func sumGrowth(all []Growth) (sum []Growth) {
	compare := func(a, b Growth) int {
		byKind := slices.Index(growthKinds, a.Kind) - slices.Index(growthKinds, b.Kind)
		return cmp.Or(byKind, cmp.Compare(a.Period, b.Period), cmp.Compare(a.Gain, b.Gain))
	}
	slices.SortFunc(all, func(a, b Growth) int { return cmp.Or(compare(a, b), slices.Compare(a.Soups, b.Soups)) })
	for _, g := range all {
		if len(sum) == 0 || compare(sum[len(sum)-1], g) != 0 {
			sum = append(sum, g)
			continue
		}
		kept := &sum[len(sum)-1]
		kept.Count += g.Count
		soups := slices.Concat(kept.Soups, g.Soups)
		slices.Sort(soups)
		kept.Soups = soups[:min(len(soups), keptSoups)]
	}
	return sum
}

// growthOf says how a soup failed to settle. It may step the soup's world further.
func (id *Identifier) growthOf(ctx context.Context, soups Soups, soup space.Source, end ending) (Growth, error) {
	growth := Growth{Kind: Restless, Count: 1}
	w := end.world
	// A few fast puffers pass the limit before their period shows, so what may be steady gets more room.
	const furtherGrowth = 4
	populations := end.populations
	period, steadyTerms := steadyGain(populations)
	for period == 0 && mayBeLinear(populations) && w.Generation() < soups.MaxGenerations {
		if err := w.Step(ctx, stride); err != nil {
			return growth, err
		}
		population := w.Population().Int64()
		if population > furtherGrowth*soups.explosion() {
			break
		}
		populations = append(populations, population)
		period, steadyTerms = steadyGain(populations)
	}
	if period == 0 {
		if explodes(populations, soups.explosion()) {
			growth.Kind = Explosion
		}
		return growth, nil
	}
	growth.From = w.Generation() - stride*int64(steadyTerms-1)
	growth.Period = stride * int64(period)
	// The soup is run again, since it was far smaller when its growth began.
	maxMemory := w.Setup().MaxMemory
	w.Close()
	young, err := id.soupWorld(soup, maxMemory)
	if err != nil {
		return growth, err
	}
	defer young.Close()
	return id.examine(ctx, young, growth)
}

// steadyGain returns the shortest period in which the end of a series has lately made the same gain, or 0 if there
// is none, and for how many of its last terms that holds.
func steadyGain(series []int64) (period, terms int) {
	// A boiling soup may make the same gain a few times in a row by chance, but not so often.
	const leastPeriods, leastTerms = 4, 12
	last := len(series) - 1
	for period := 1; leastPeriods*period <= len(series); period++ {
		gain := series[last] - series[last-period]
		first := last - period
		for first > 0 && series[first-1+period]-series[first-1] == gain {
			first--
		}
		terms := len(series) - first
		if gain > 0 && terms >= max(leastPeriods*period, leastTerms) {
			return period, terms
		}
	}
	return 0, 0
}

// mayBeLinear reports whether a series gained about as much in its last third as in the one before.
// What fills an area gains 5/3 as much, and what fills a volume 19/7.
func mayBeLinear(series []int64) bool {
	last := len(series) - 1
	third := last / 3
	if third < 1 {
		return false
	}
	earlier := series[last-third] - series[last-2*third]
	later := series[last] - series[last-third]
	const mostRatio = 1.25 // which leaves a line room for noise, and is still well short of an area
	return later > 0 && float64(later) <= mostRatio*float64(earlier)
}

// explodes reports whether a series has passed a limit, and gains ever faster. That of a replicator may pass it too,
// but has fallen back by half on the way.
func explodes(series []int64, limit int64) bool {
	const noticeableShare = 8 // any soup may halve while it is small
	var peak int64
	for _, population := range series {
		peak = max(peak, population)
		if peak > limit/noticeableShare && population < peak/2 {
			return false
		}
	}
	return peak > limit && !mayBeLinear(series)
}

// examine finds the kind, the true period and the gain of a soup's steady growth, whose period so far is a
// whole number of strides. The soup's world is at its start.
func (id *Identifier) examine(ctx context.Context, w *world.World, growth Growth) (Growth, error) {
	if err := w.Step(ctx, growth.From); err != nil {
		return growth, err
	}
	longPeriod := growth.Period
	populations := make([]int64, 2*longPeriod+1)
	for i := range populations {
		populations[i] = w.Population().Int64()
		if err := w.Step(ctx, 1); err != nil {
			return growth, err
		}
	}
	growth.Period = shortestPeriod(populations, longPeriod)
	growth.Gain = math.MaxInt64
	for phase := range growth.Period {
		growth.Gain = min(growth.Gain, populations[phase+growth.Period]-populations[phase])
	}
	stays, err := id.sourcesStay(ctx, w, 2*longPeriod)
	growth.Kind = Puffer
	if stays {
		growth.Kind = Gun
	}
	return growth, err
}

// shortestPeriod returns the least divisor of a period in which each phase of a series always makes the same gain.
func shortestPeriod(series []int64, period int64) int64 {
	for divisor := int64(1); divisor < period; divisor++ {
		isSteady := period%divisor == 0
		for i := 2 * divisor; isSteady && i < int64(len(series)); i++ {
			isSteady = series[i]-series[i-divisor] == series[i-divisor]-series[i-2*divisor]
		}
		if isSteady {
			return divisor
		}
	}
	return period
}

// sourcesStay reports whether the parts of w that do not repeat on their own are the same, and in the same
// places, a period later. A gun is such a part, for it repeats only if the ships that leave it are overlooked.
func (id *Identifier) sourcesStay(ctx context.Context, w *world.World, period int64) (bool, error) {
	setup := w.Setup()
	setup.MaxMemory = max(setup.MaxMemory-w.Memory(), 1)
	copied, err := world.New(setup) // a census steps its world
	if err != nil {
		return false, err
	}
	found, _, err := id.census(ctx, copied, false)
	copied.Close()
	if err != nil {
		return false, err
	}
	var sources []*space.Grid
	room := allowanceOf(w)
	for _, f := range found {
		if f.Kind != Unsettled {
			continue
		}
		around := f.Box.Grow(id.dims, int64(id.rule.Reach()))
		room = room.plus(2 * int64(space.GridBytes(around, id.rule.States())))
		if err := room.check(w.Memory()); err != nil {
			return false, err
		}
		sources = append(sources, w.Read(around))
	}
	if err := w.Step(ctx, period); err != nil {
		return false, err
	}
	hasChanged := func(before *space.Grid) bool { return !before.Equal(w.Read(before.Box())) }
	return len(sources) > 0 && !slices.ContainsFunc(sources, hasChanged), nil
}
