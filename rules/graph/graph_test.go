package graph

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// A sample is a random graph over three inputs, built as written.
type sample struct {
	*Builder
	random *rand.Rand
	inputs []*Node
}

func newSample(seed uint64) sample {
	s := sample{Builder: NewBuilder(2), random: rand.New(rand.NewPCG(seed, 1))}
	s.AsWritten = true
	ranges := [][2]int64{{0, 1}, {0, 26}, {-5, 7}, {-9, -2}, {3, 70}, {-limit, limit}, {0, 1 << 40}}
	for i := range 3 {
		bounds := ranges[s.random.IntN(len(ranges))]
		s.inputs = append(s.inputs, s.Input(i, bounds[0], bounds[1]))
	}
	return s
}

func (s sample) node(depth int) *Node {
	if depth == 0 {
		constants := []*Node{s.Whole(s.random.Int64N(9) - 3), s.Real(s.random.NormFloat64() * 3)}
		leaves := slices.Concat(s.inputs, constants)
		return leaves[s.random.IntN(len(leaves))]
	}
	below := func() *Node { return s.node(s.random.IntN(depth)) }
	switch op := Add + Op(s.random.IntN(int(Lookup-Add)+1)); op {
	case Select:
		return s.Apply(op, below(), below(), below())
	case Floor, ToReal, Sqrt, Exp:
		return s.Apply(op, below())
	case Lookup:
		return s.Lookup([]int64{4, -1, 0, 9}, below())
	default:
		return s.Apply(op, below(), below())
	}
}

const lanes = 64

// evaluate runs a graph on values from the inputs' ranges, which are the same for the same seed.
func evaluate(root *Node, seed uint64) *Evaluator {
	evaluator := NewEvaluator(lanes, []*Node{root}, nil)
	evaluator.Run(lanes, func(input *Node, values []int64) {
		random := rand.New(rand.NewPCG(seed, uint64(input.Index)))
		for i := range values {
			choices := []int64{input.Low, input.High, random.Int64N(40) - 12, random.Int64() >> random.IntN(63)}
			values[i] = min(max(choices[random.IntN(len(choices))], input.Low), input.High)
		}
	})
	return evaluator
}

func TestEveryValueLiesInItsNodesRange(t *testing.T) {
	for seed := range uint64(3000) {
		root := newSample(seed).node(4)
		values := evaluate(root, seed)
		for _, n := range Walk(nil, root) {
			if n.Real {
				low, high := slices.Min(values.Real(n)), slices.Max(values.Real(n))
				if !(low >= n.realLow && high <= n.realHigh) {
					t.Fatalf("seed %d: op %d gives %g to %g, outside %g to %g",
						seed, n.Op, low, high, n.realLow, n.realHigh)
				}
				continue
			}
			low, high := slices.Min(values.Whole(n)), slices.Max(values.Whole(n))
			if low < n.Low || high > n.High {
				t.Fatalf("seed %d: op %d gives %d to %d, outside %d to %d", seed, n.Op, low, high, n.Low, n.High)
			}
		}
	}
}

func TestSimplifyingChangesNoValue(t *testing.T) {
	shrank := 0
	for seed := range uint64(3000) {
		s := newSample(seed)
		written := s.Apply(Floor, s.node(4))
		simplified := NewBuilder(2).Rewrite(written, nil)
		if !slices.Equal(evaluate(written, seed).Whole(written), evaluate(simplified, seed).Whole(simplified)) {
			t.Fatalf("seed %d: the values differ", seed)
		}
		if len(Walk(nil, simplified)) < len(Walk(nil, written)) {
			shrank++
		}
	}
	if shrank < 1000 {
		t.Errorf("only %d graphs were made simpler", shrank)
	}
}

func TestARemainderOfCoordinatesHasPeriods(t *testing.T) {
	b := NewBuilder(2)
	x, y, generation := b.Coordinate(0), b.Coordinate(1), b.Generation()
	mod := func(n *Node, period int64) *Node { return b.Apply(Modulo, n, b.Whole(period)) }
	for name, c := range map[string]struct {
		node        *Node
		time, space int
	}{
		"x":                        {x, 1, 0},
		"generation < 5":           {b.Apply(Less, generation, b.Whole(5)), 0, 1},
		"(x + y + generation) % 2": {mod(b.Apply(Add, b.Apply(Add, x, y), generation), 2), 2, 2},
		"x % 4 + y % 6":            {b.Apply(Add, mod(x, 4), mod(y, 6)), 1, 12},
		"(x * x - self) % 3":       {mod(b.Apply(Subtract, b.Apply(Multiply, x, x), b.Cell(Offset{})), 3), 1, 3},
		"floor(x / 4) % 2":         {mod(b.Apply(Floor, b.Apply(Divide, x, b.Whole(4))), 2), 1, 8},
		"bitand(generation, 5)":    {b.Apply(And, generation, b.Whole(5)), 8, 1},
		"max(x, y) % 2":            {mod(b.Apply(Max, x, y), 2), 1, 0},
		"dice % 2":                 {mod(b.Dice(0), 2), 0, 0},
	} {
		if c.node.TimePeriod != c.time || c.node.SpacePeriod != c.space {
			t.Errorf("%s has the periods %d and %d, want %d and %d",
				name, c.node.TimePeriod, c.node.SpacePeriod, c.time, c.space)
		}
	}
}

func TestTheElementaryFunctionsAreAccurate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	near := func(name string, x, got, want, within float64) {
		if math.Abs(got-want) > within*math.Abs(want) {
			t.Fatalf("%s at %v is %v, want %v", name, x, got, want)
		}
	}
	for range 10000 {
		x := 100 * random.NormFloat64()
		near("exp", x, Exponential(x), math.Exp(x), 1e-15)
		near("log", x*x, log(x*x), math.Log(x*x), 1e-15)
		near("the power 1.7", x*x, realPower(x*x, 1.7), math.Pow(x*x, 1.7), 3e-14)
	}
	rootsAreWhole := realPower(8, 1.0/3) == 2 && realPower(49, 0.5) == 7
	if Exponential(0) != 1 || !rootsAreWhole || finite(Exponential(1e9)) != math.MaxFloat64 {
		t.Error("an exact case is off")
	}
}

// Saved worlds rely on these bits. The test runs on arm64 too, where Go would fuse a product with a sum.
func TestRealResultsHaveTheSameBitsEverywhere(t *testing.T) {
	var digest uint64
	for i := range 2000 {
		x := float64(i) / 37
		digest = scramble(digest+math.Float64bits(Exponential(x-20))) + math.Float64bits(realPower(x, 0.3+x/50))
	}
	if digest != 0x710bf3424bf016c3 {
		t.Errorf("the digest is %#x", digest)
	}
}
