package explore

import (
	"math"
	"slices"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// A kind is a corner of the space of rules in which good ones are common enough to find in a second.
type kind struct {
	description string
	boundary    space.Boundary
	draw        func(random dice, dims int) (*rules.Count, configs.Soup)
	// steered says that a rule which fails is changed a little and tried again.
	steered bool
	// aims is by dimension.
	aims map[int]aim
}

// kinds has those of each dimension. One that is listed twice comes up twice as often.
var kinds = map[int][]kind{
	2: {growth, growth, sparks, sparks, blobs, blobs, waves},
	3: {growth, growth, growth, growth, sparks, blobs},
}

// worldSide is by dimension. It is odd, so that a symmetric seed has a middle cell and equal room on every side.
var worldSide = map[int]int64{2: 161, 3: 57}

// soupNumbers is how many soups there are to draw from. A short number is easier to copy.
const soupNumbers = 1000

var growth = kind{
	description: "A small seed grows, and keeps its symmetry.",
	boundary:    space.Dead,
	draw: func(random dice, dims int) (*rules.Count, configs.Soup) {
		side := pick(random, []int64{7, 9, 11, 13})
		soup := configs.Soup{Density: 0.35, Size: cube(side, dims), Seed: random.Int64N(soupNumbers)}
		soup.Symmetry = map[int]space.Symmetry{2: space.Square, 3: space.Cubic}[dims]
		return radiusOneRule(random, dims), soup
	},
	steered: true,
	aims: map[int]aim{
		2: {leastFill: 0.06, mostFill: 0.5, leastClumping: 9},
		3: {leastFill: 0.008, mostFill: 0.25, leastClumping: 12},
	},
}

var sparks = kind{
	description: "A soup thins out, and what is left keeps moving.",
	boundary:    space.Wrap,
	draw: func(random dice, dims int) (*rules.Count, configs.Soup) {
		density := map[int]float64{2: 0.3, 3: 0.06}[dims]
		return radiusOneRule(random, dims), configs.Soup{Density: density, Seed: random.Int64N(soupNumbers)}
	},
	steered: true,
	aims: map[int]aim{
		2: {leastFill: 0.04, mostFill: 0.45, leastClumping: 10},
		3: {leastFill: 0.008, mostFill: 0.15, leastClumping: 12},
	},
}

var blobs = kind{
	description: "Cells see far, and noise gathers into smooth shapes.",
	boundary:    space.Wrap,
	draw: func(random dice, dims int) (*rules.Count, configs.Soup) {
		radius, states := 2, 2
		if dims == 2 {
			radius, states = random.between(3, 5), pick(random, []int{2, 2, 2, 3, 4})
		}
		around, _ := rules.NewNeighborhood(rules.Moore, dims, radius, true)
		share := func(low, high float64) int {
			return int(float64(around.Total()) * (low + random.Float64()*(high-low)))
		}
		leastBirth := share(0.22, 0.31)
		leastSurvival := leastBirth + share(-0.08, 0)
		birth := countsFrom(leastBirth, leastBirth+share(0.06, 0.16))
		survive := countsFrom(leastSurvival, leastSurvival+share(0.1, map[int]float64{2: 0.25, 3: 0.16}[dims]))
		rule, _ := rules.NewCount(around, birth, survive, states)
		density := math.Round(100*float64(leastBirth)/float64(around.Total())) / 100
		return rule, configs.Soup{Density: density, Seed: random.Int64N(soupNumbers)}
	},
	aims: map[int]aim{
		2: {leastFill: 0.03, mostFill: 0.4, leastClumping: 16},
		3: {leastFill: 0.01, mostFill: 0.2, leastClumping: 16},
	},
}

var waves = kind{
	description: "Cells excite their neighbors and then rest, so that waves curl into spirals.",
	boundary:    space.Wrap,
	draw: func(random dice, dims int) (*rules.Count, configs.Soup) {
		radius := random.between(2, 3)
		around, _ := rules.NewNeighborhood(pick(random, []rules.Shape{rules.Moore, rules.Sphere}), dims, radius, false)
		threshold := random.between(radius+1, around.Total()/6)
		states := random.between(6, 14)
		rule, _ := rules.NewCount(around, countsFrom(threshold, around.Total()), rules.Counts{}, states)
		soup := configs.Soup{Density: 0.8, Seed: random.Int64N(soupNumbers)}
		for state := 1; state < states; state++ {
			soup.States += string([]byte{byte(state)})
		}
		return rule, soup
	},
	aims: map[int]aim{2: {leastFill: 0.1, mostFill: 0.8, leastClumping: 8}},
}

func countsFrom(low, high int) rules.Counts {
	var numbers []int
	for n := low; n <= high; n++ {
		numbers = append(numbers, n)
	}
	return rules.CountsOf(numbers...)
}

func cube(side int64, dims int) (size space.Point) {
	for axis := range dims {
		size[axis] = side
	}
	return size
}

// cubeOf returns a world that has one side and one boundary along every axis.
func cubeOf(dims int, side int64, boundary space.Boundary) space.Topology {
	topology, _ := space.NewTopology(slices.Repeat([]space.Axis{space.CenteredAxis(side, boundary)}, dims)...)
	return topology
}

func newCandidate(rule rules.Rule, topology space.Topology, soup configs.Soup) *configs.Config {
	return &configs.Config{Topology: topology, Rule: rule, Soup: soup, Cells: soup.In(topology), View: view.Default()}
}
