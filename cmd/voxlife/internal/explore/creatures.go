package explore

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world/space"
)

// A habitat is where creatures of one dimension are looked for. The numbers were set by looking at what passed.
type habitat struct {
	radius, mostRings int
	// side is that of the torus, and walks how many are made before the search gives up.
	side  int64
	walks int
	// leastStir is the share of its mass by which a creature must differ from a lap before.
	leastStir float64
}

var habitats = map[int]habitat{
	2: {radius: 13, mostRings: 3, side: 112, walks: 3000, leastStir: 0.4},
	3: {radius: 9, mostRings: 4, side: 36, walks: 600, leastStir: 0.1},
}

// SurpriseCreature is [Surprise] for Lenia. It finds a rule under which a blob neither dies, spreads nor comes to rest.
func SurpriseCreature(ctx context.Context, dims int, seed uint64) (*configs.Config, error) {
	found, err := firstPassing(ctx, habitats[dims].walks, 1, func(ctx context.Context, i int) (*configs.Config, bool) {
		return walkToCreature(ctx, dims, newDice(seed, uint64(i)))
	})
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, errors.New("no creature turned up; try again")
	}
	creature := found[0]
	axes := slices.Repeat([]space.Axis{space.CenteredAxis(habitats[dims].side, space.Wrap)}, dims)
	creature.Topology, _ = space.NewTopology(axes...)
	creature.Cells = creature.Soup.In(creature.Topology)
	creature.View = configs.Redressed(view.Default(), nil, creature.Rule)
	dress(creature, "A blob becomes a creature, which neither fades nor spreads.", newDice(seed, math.MaxUint64))
	return creature, nil
}

// walkToCreature starts from a random kernel and blob. Creatures live on the border between the sigmas under which
// the blob dies and those under which it spreads, so it closes in on that by halves.
func walkToCreature(ctx context.Context, dims int, random dice) (found *configs.Config, ok bool) {
	const halvings, twelfths = 5, 12
	home := habitats[dims]
	numbers := rules.LeniaNumbers{Radius: home.radius, Mu: float64(random.between(100, 300)) / 1000, Steps: 10}
	for range random.between(1, home.mostRings) {
		numbers.Peaks = append(numbers.Peaks, float64(random.between(1, twelfths))/twelfths)
	}
	numbers.Peaks[random.IntN(len(numbers.Peaks))] = 1
	soup := randomBlob(random, dims, numbers)
	barren, fertile := 0.05*numbers.Mu, 0.25*numbers.Mu
	for range halvings {
		numbers.Sigma = Rounded((barren + fertile) / 2)
		rule, err := rules.NewLenia(numbers, dims)
		if err != nil {
			break
		}
		open := space.Infinite(dims)
		candidate := &configs.Config{Topology: open, Rule: rule, Soup: soup.Suited(rule), Cells: soup.Suited(rule).In(open)}
		switch judgeCreature(ctx, candidate, home) {
		case worthWatching:
			return candidate, true
		case tooQuiet:
			barren = numbers.Sigma
		case tooBusy:
			fertile = numbers.Sigma
		case unfit:
			return nil, false
		}
	}
	return nil, false
}

// randomBlob returns a ball of noise, about as wide as a creature and full enough to start one.
func randomBlob(random dice, dims int, numbers rules.LeniaNumbers) configs.Soup {
	side := int64(random.between(numbers.Radius, 2*numbers.Radius))
	density := min(numbers.Mu*(2.5+3*random.Float64()), 1)
	soup := configs.Soup{Density: Rounded(density), Size: cube(side, dims), Seed: random.Int64N(soupNumbers)}
	soup.Ball = true
	return soup
}

// judgeCreature runs a blob in infinite space, and gives up as soon as that dies or spreads.
func judgeCreature(ctx context.Context, config *configs.Config, home habitat) verdict {
	const laps, radiiAcross = 25, 3
	w, err := startTrial(config)
	if err != nil {
		return unfit
	}
	defer w.Close()
	var before, after *space.Grid
	for i := range laps {
		if w.Step(ctx, lap) != nil {
			return unfit
		}
		size := w.Bounds().Size()
		switch {
		case w.Bounds().Empty():
			return tooQuiet
		case slices.Max(size[:]) > int64(radiiAcross*home.radius):
			return tooBusy
		}
		before, after = after, w.Read(w.Bounds())
		const settlingLaps = 4
		if i >= settlingLaps && stirBetween(before, after) < home.leastStir {
			return tooQuiet
		}
	}
	return worthWatching
}

// stirBetween returns by how much two generations differ, as a share of the later one's mass.
func stirBetween(before, after *space.Grid) float64 {
	var shared int64
	for at, state := range after.All() {
		if before.Box().Contains(at) {
			shared += int64(min(state, before.At(at)))
		}
	}
	return float64(before.Sum()+after.Sum()-2*shared) / float64(after.Sum())
}

// growthFactors are what the numbers of a growth curve are multiplied by. A creature's niche is narrow.
var growthFactors = []struct {
	key     string
	factors []float64
}{
	{"mu", []float64{0.85, 0.92, 0.96, 1.04, 1.08, 1.15}},
	{"sigma", []float64{0.8, 0.9, 0.95, 1.07, 1.15, 1.3}},
	{"steps", []float64{0.5, 2}},
}

func varyGrowth(keys *settings.Table) (all []variation) {
	if !keys.Has("sigma") {
		return nil
	}
	for _, number := range growthFactors {
		for _, factor := range number.factors {
			value := Rounded(factor * keys.Float(number.key, 0, 0, math.MaxFloat64))
			all = append(all, variation{number.key + " " + Spell(value), number.key, settings.Float(value)})
		}
	}
	return all
}

// varyPeaks raises or lowers one ring of a kernel that has several, and makes the whole a little wider or narrower.
func varyPeaks(rule rules.Rule) (all []variation) {
	const step = 1.0 / 6
	lenia, isLenia := rules.As[*rules.Lenia](rule)
	if !isLenia {
		return nil
	}
	numbers := lenia.Numbers()
	for _, radius := range []int{numbers.Radius - 1, numbers.Radius + 1} {
		all = append(all, variation{fmt.Sprint("radius ", radius), "radius", settings.Int(radius)})
	}
	peaks := rule.Settings().List("peaks")
	for i := 0; i < len(peaks) && len(peaks) > 1; i++ {
		for _, peak := range []float64{Rounded(numbers.Peaks[i] - step), Rounded(numbers.Peaks[i] + step)} {
			changed := slices.Clone(peaks)
			changed[i] = settings.Float(peak)
			all = append(all, variation{fmt.Sprintf("peak %d at %s", i+1, Spell(peak)), "peaks", changed})
		}
	}
	return all
}
