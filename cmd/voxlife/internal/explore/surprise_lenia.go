package explore

import (
	"context"
	"math"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A leniaKind is what a Lenia surprise of one dimension is to be. The numbers were set by looking at what passed.
type leniaKind struct {
	description string
	radius      int
	// side is that of the torus, and walks how many are made before the search gives up.
	side  int64
	walks int
	style view.Style
	soup  func(random dice, dims int, numbers rules.LeniaNumbers) configs.Soup
	judge func(context.Context, *world.World) verdict
}

// In 3D a lone creature that moves takes minutes to find, and is most often a ball. So that gets a whole reef.
var leniaKinds = map[int]leniaKind{
	2: {
		description: "A blob becomes a creature, which neither fades nor spreads.",
		radius:      13, side: 112, walks: 1000, style: view.Cloud, soup: blobSoup, judge: judgeCreature,
	},
	3: {
		description: "Noise gathers into smooth shapes, which keep moving.",
		radius:      9, side: 48, walks: 40, style: view.Smooth, soup: wholeSoup, judge: judgeReef,
	},
}

// SurpriseLenia is [Surprise] for Lenia.
func SurpriseLenia(ctx context.Context, dims int, seed uint64) (*configs.Config, error) {
	kind := leniaKinds[dims]
	found, err := firstPassing(ctx, kind.walks, 1, func(ctx context.Context, i int) (*configs.Config, bool) {
		return kind.walk(ctx, dims, newDice(seed, uint64(i)))
	})
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, errNothingLively
	}
	config := found[0]
	config.View = configs.Redressed(view.Default(), nil, config.Rule)
	config.View.Style = kind.style
	nameAndColor(config, kind.description, newDice(seed, math.MaxUint64))
	return config, nil
}

// walk starts from a random kernel and soup. Life lies on the border between the sigmas under which that dies and
// those under which it spreads and sets, so it closes in on that by halves.
func (k leniaKind) walk(ctx context.Context, dims int, random dice) (found *configs.Config, ok bool) {
	const halvings, mostRings, twelfths = 5, 3, 12
	numbers := rules.LeniaNumbers{Radius: k.radius, Mu: float64(random.between(100, 300)) / 1000, Steps: 10}
	for range random.between(1, mostRings) {
		numbers.Peaks = append(numbers.Peaks, float64(random.between(1, twelfths))/twelfths)
	}
	numbers.Peaks[random.IntN(len(numbers.Peaks))] = 1
	soup := k.soup(random, dims, numbers)
	barren, fertile := 0.05*numbers.Mu, 0.25*numbers.Mu
	for range halvings {
		numbers.Sigma = Rounded((barren + fertile) / 2)
		rule, err := rules.NewLenia(numbers, dims)
		if err != nil {
			break
		}
		candidate := newCandidate(rule, cubeOf(dims, k.side, space.Wrap), soup.Suited(rule))
		switch k.try(ctx, candidate) {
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

func (k leniaKind) try(ctx context.Context, config *configs.Config) verdict {
	w, err := startTrial(config)
	if err != nil {
		return unfit
	}
	defer w.Close()
	return k.judge(ctx, w)
}

// blobSoup returns a ball of noise, about as wide as a creature and full enough to start one.
func blobSoup(random dice, dims int, numbers rules.LeniaNumbers) configs.Soup {
	side := int64(random.between(numbers.Radius, 2*numbers.Radius))
	density := min(numbers.Mu*(2.5+3*random.Float64()), 1)
	soup := configs.Soup{Density: Rounded(density), Size: cube(side, dims), Seed: random.Int64N(soupNumbers)}
	soup.Ball = true
	return soup
}

// wholeSoup returns noise whose mean is a little under mu, where some of it grows and some fades.
func wholeSoup(random dice, _ int, numbers rules.LeniaNumbers) configs.Soup {
	const meanFullness, shareOfMu = 0.5, 0.88
	return configs.Soup{Density: Rounded(shareOfMu * numbers.Mu / meanFullness), Seed: random.Int64N(soupNumbers)}
}

// judgeCreature gives up as soon as a blob dies, comes to rest or spreads.
func judgeCreature(ctx context.Context, w *world.World) verdict {
	const laps, settlingLaps, leastMassChange, mostFill = 30, 4, 0.4, 0.06
	var before, after *space.Grid
	for i := range laps {
		if w.Step(ctx, lap) != nil {
			return unfit
		}
		switch fill := fillOf(w); {
		case fill == 0:
			return tooQuiet
		case fill > mostFill:
			return tooBusy
		}
		before, after = after, w.Read(w.Bounds())
		if i >= settlingLaps && massChangeBetween(before, after) < leastMassChange {
			return tooQuiet
		}
	}
	return worthWatching
}

// judgeReef wants shapes that are neither set nor froth.
func judgeReef(ctx context.Context, w *world.World) verdict {
	const laps, leastMassChange, leastClumping, leastFill = 8, 0.35, 14, 0.05
	whole := w.Topology().Box()
	var before, after *space.Grid
	for range laps {
		if w.Step(ctx, lap) != nil {
			return unfit
		}
		if fillOf(w) < leastFill {
			return tooQuiet
		}
		before, after = after, w.Read(whole)
	}
	if massChangeBetween(before, after) < leastMassChange || clumping(after, w.Topology().Dims()) < leastClumping {
		return tooBusy
	}
	return worthWatching
}

// massChangeBetween returns by how much two generations differ, as a share of the later one's mass.
func massChangeBetween(before, after *space.Grid) float64 {
	var shared int64
	for at, state := range after.All() {
		if before.Box().Contains(at) {
			shared += int64(min(state, before.At(at)))
		}
	}
	return float64(before.Sum()+after.Sum()-2*shared) / float64(after.Sum())
}
