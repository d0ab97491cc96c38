package layers

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/world/space"
)

// randomTurn returns a turn, and the same as a plain function.
func randomTurn(t *testing.T, random *rand.Rand, dims int) (Turn, func(space.Point) space.Point) {
	t.Helper()
	from := random.Perm(1 + random.IntN(dims))
	signs := make([]int64, len(from))
	words := make([]string, len(from))
	for i, axis := range from {
		choice := random.IntN(2)
		signs[i] = []int64{1, -1}[choice]
		words[i] = []string{"", "-"}[choice] + space.AxisNames[axis:axis+1]
	}
	text := strings.Join(words, ",")
	turn, err := ParseTurn(text)
	if err != nil || turn.String() != text {
		t.Fatalf("%q reads as %q: %v", text, turn, err)
	}
	return turn, func(p space.Point) space.Point {
		turned := p
		for i, axis := range from {
			turned[i] = signs[i] * p[axis]
		}
		return turned
	}
}

// randomLayer returns a layer near a point, and lays it over want a cell at a time.
func randomLayer(t *testing.T, random *rand.Rand, near space.Point, want *space.Cells) Layer {
	t.Helper()
	dims := want.Dims()
	longest := []int64{1: 40000, 300, 45, 12, 7, 5}[dims]
	layer := Layer{At: near}
	size := make([]int64, dims)
	for axis := range size {
		size[axis] = 1 + random.Int64N(longest)
		layer.At[axis] += random.Int64N(longest)
	}
	soup := space.Soup{Box: space.BoxOfSize(space.Point{-3}, size...), Seed: random.Int64()}
	soup.Density = []float64{0, 0.01, 0.5, 0.5}[random.IntN(4)]
	soup.States = []string{"", "\x01\x06\x80"}[random.IntN(2)]
	cells, _ := space.Collect(soup, dims, space.NoLimit)
	layer.Cells = []Cells{soup, cells}[random.IntN(2)]
	layer.State = []*uint8{nil, nil, new(uint8(0)), new(uint8(130))}[random.IntN(4)]
	var turn func(space.Point) space.Point
	layer.Turn, turn = randomTurn(t, random, dims)
	for p, state := range cells.All() {
		if layer.State != nil {
			state = *layer.State
		}
		want.Set(turn(p).Add(layer.At), state)
	}
	return layer
}

func TestAStackIsItsLayersLaidACellAtATime(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 60 {
		dims := 1 + round%space.MaxDims
		near := []space.Point{{}, {space.MaxCoordinate - 100_000}, {100_000 - space.MaxCoordinate}}[random.IntN(3)]
		want := space.NewCells(dims)
		var all []Layer
		for range 4 {
			all = append(all, randomLayer(t, random, near, want))
		}
		stack := NewStack(dims, all...)
		got := space.NewCells(dims)
		var population int64 // chunks that overlapped would count twice
		for chunk := range stack.Chunks() {
			got.Paste(chunk)
			population += chunk.Population()
		}
		if !got.Equal(want) || population != want.Population() || !stack.Bounds().Covers(want.Bounds()) {
			t.Fatalf("round %d: %d cells in %v, not %d in %v",
				round, population, stack.Bounds(), want.Population(), want.Bounds())
		}
	}
}

func TestCostCountsSharedSpaceOnce(t *testing.T) {
	soup := space.Soup{Box: space.BoxOfSize(space.Point{}, 100, 100), Density: 0.5}
	for at, want := range map[int64]float64{0: 10_000, 1 << 50: 20_000} {
		stack := NewStack(2, Layer{Cells: soup}, Layer{Cells: soup, At: space.Point{at}})
		if cost := stack.Cost(space.Box.Volume); cost != want {
			t.Errorf("two soups %d apart cost %v, not %v", at, cost, want)
		}
	}
}
