package rules

import (
	"errors"
	"fmt"
	"slices"

	"github.com/voxlife/voxlife/rules/graph"
	"github.com/voxlife/voxlife/rules/settings"
)

// A weighing says how a weighted rule adds up a square of cells.
type weighing struct {
	// weights has one for each cell of the square, row by row, the center too. They may be negative.
	weights []int
	radius  int
	// ofStates multiplies a cell's weight, by its state. If it is nil, only state 1 counts.
	ofStates []int
	// floors says that a negative sum counts as 0. Otherwise it gives neither birth nor survival.
	floors    bool
	hexagonal bool
}

// A weightedRule is like a [Count] rule in 2D, but its weights may be negative, and may depend on the state.
type weightedRule struct {
	graphRule
	weighing
	birth, survive Counts
	// around has the cells that have a weight, with its size. signs has 1 or -1 for each of them.
	around *Neighborhood
	signs  []int
}

// maxWeight bounds the size of a cell's weight and of a state's.
const maxWeight = 1 << 10

func (w *weighing) side() int { return 2*w.radius + 1 }

func (w *weighing) ofState(state uint8) int {
	switch {
	case w.ofStates != nil:
		return w.ofStates[state]
	case state == 1:
		return 1
	}
	return 0
}

// neighbors lists the cells whose weights have one of some signs, each with the size of its weight.
func (w *weighing) neighbors(signs ...int) []Neighbor {
	var neighbors []Neighbor
	for i, weight := range w.weights {
		if weight != 0 && slices.Contains(signs, weight/abs(weight)) {
			offset := Offset{i%w.side() - w.radius, i/w.side() - w.radius}
			neighbors = append(neighbors, Neighbor{offset, abs(weight)})
		}
	}
	return neighbors
}

// parseSums reads a list of sums. It may have some that the weights cannot make, as published rules do.
func parseSums(text string) (Counts, error) {
	return parseCounts(text, graph.MaxSum, fmt.Sprint("the limit of ", graph.MaxSum))
}

func newWeighted(w weighing, birth, survive Counts, states int) (Rule, error) {
	if w.ofStates != nil && len(w.ofStates) != states {
		return nil, fmt.Errorf("the rule has %d states, and weights for %d", states, len(w.ofStates))
	}
	neighbors := w.neighbors(1, -1)
	if len(neighbors) == 0 {
		return nil, errors.New("every weight is 0, so a cell has no neighbors")
	}
	around, err := NewCustomNeighborhood(2, neighbors)
	if err != nil {
		return nil, err
	}
	if w.ofStates != nil && around.total*slices.Max(w.ofStates) > graph.MaxSum {
		return nil, fmt.Errorf("the weights could add up to more than %d", graph.MaxSum)
	}
	around.hexagonal = w.hexagonal
	r := &weightedRule{weighing: w, birth: birth, survive: survive, around: around}
	for _, weight := range w.weights {
		if weight != 0 {
			r.signs = append(r.signs, weight/abs(weight))
		}
	}
	// The floor is kept only where it matters, since HROT has no way to spell it.
	r.floors = w.floors && slices.Contains(r.signs, -1) && (birth.Has(0) || survive.Has(0))
	r.graphRule = newGraphRule(r.lower(states))
	r.reach = around.radius
	return r, nil
}

func (r *weightedRule) lower(states int) *graph.Graph {
	b := graph.NewBuilder(states)
	term := b.Apply(graph.Equal, b.Neighbor(), b.Whole(1))
	if r.ofStates != nil {
		table := make([]int64, states)
		for state, weight := range r.ofStates {
			table[state] = int64(weight)
		}
		term = b.Lookup(table, b.Neighbor())
	}
	sumOf := func(sign int) *graph.Node {
		part, err := NewCustomNeighborhood(2, r.neighbors(sign))
		if err != nil { // no weight has that sign
			return b.Whole(0)
		}
		return b.Sum(part.stencil(), term)
	}
	sum := b.Apply(graph.Subtract, sumOf(1), sumOf(-1))
	floored := b.Apply(graph.Max, sum, b.Whole(0))
	among := func(sums Counts) *graph.Node {
		if r.floors {
			return sums.lower(b, floored)
		}
		return b.Apply(graph.And, sums.lower(b, floored), b.Not(b.Apply(graph.Less, sum, b.Whole(0))))
	}
	return &graph.Graph{Dims: 2, States: states, Next: lowerFading(b, states, among(r.birth), among(r.survive))}
}

func readWeighted(keys *settings.Table, dims int, _ []string) Rule {
	requirePlane(keys, dims)
	w := weighing{floors: keys.Bool("floor", false), hexagonal: keys.Bool("hexagonal", false)}
	rows := keys.List("weights")
	w.radius = len(rows) / 2
	for _, row := range rows {
		w.weights = append(w.weights, readWeights(keys, "weights", row, w.side(), -maxWeight)...)
	}
	if len(rows) != w.side() {
		keys.Fail("weights", "must be a square with an odd side, such as [[1, 2, 1], [2, 0, 2], [1, -2, 1]]")
	}
	states := readStates(keys)
	if keys.Has("state_weights") {
		w.ofStates = readWeights(keys, "state_weights", keys.Get("state_weights"), states, 0)
	}
	birth, survive := readCounts(keys, "birth", parseSums), readCounts(keys, "survive", parseSums)
	if keys.Failed() {
		return nil
	}
	rule, err := newWeighted(w, birth, survive, states)
	if err != nil {
		keys.Fail("weights", "%v", err)
	}
	return rule
}

// readWeights reads a list of so many, which is the value of a key or a part of it.
func readWeights(keys *settings.Table, key string, list settings.Value, length int, least int64) []int {
	numbers, whole := settings.AsInts(list)
	if !whole || len(numbers) != length || slices.Min(numbers) < least || slices.Max(numbers) > maxWeight {
		keys.Fail(key, "%s is not %d whole numbers from %d to %d", settings.Brief(list), length, least, maxWeight)
		return nil
	}
	weights := make([]int, length)
	for i, number := range numbers {
		weights[i] = int(number)
	}
	return weights
}

func (r *weightedRule) Settings() *settings.Table {
	var rows settings.List
	for row := range slices.Chunk(r.weights, r.side()) {
		rows = append(rows, settings.Ints(row...))
	}
	keys := kindTable("weighted").
		Set("birth", settings.Text(r.birth.String())).
		Set("survive", settings.Text(r.survive.String())).
		Set("states", settings.Int(r.States())).
		Set("weights", rows)
	if r.ofStates != nil {
		keys.Set("state_weights", settings.Ints(r.ofStates...))
	}
	if r.floors {
		keys.Set("floor", settings.Bool(true))
	}
	if r.hexagonal {
		keys.Set("hexagonal", settings.Bool(true))
	}
	return keys
}

func (r *weightedRule) Neighborhood() *Neighborhood { return r.around }

func (r *weightedRule) sum(seen []uint8) int {
	sum := 0
	for i, neighbor := range r.around.Neighbors() {
		sum += r.signs[i] * neighbor.Weight * r.ofState(seen[i])
	}
	if r.floors {
		return max(sum, 0)
	}
	return sum
}

// fates returns a count rule that decides as this one does, once it is given the sum.
func (r *weightedRule) fates() *Count {
	return &Count{birth: r.birth, survive: r.survive, states: r.States()}
}

func (r *weightedRule) Next(self uint8, seen []uint8) uint8 {
	return r.fates().decide(self, r.sum(seen))
}

func (r *weightedRule) Explain(self uint8, seen []uint8) string {
	sum := r.sum(seen)
	return r.fates().explain(self, sum, fmt.Sprint("whose neighbors weigh ", sum), r.birth.String(), r.survive.String())
}

func (r *weightedRule) SymmetricUnder(turn func(Offset) Offset) bool {
	return isSymmetric(r.neighbors(1), turn) && isSymmetric(r.neighbors(-1), turn)
}

func (r *weightedRule) Describe() []string {
	sentences := r.fates().describeFates(func(sums string) string { return "whose neighbors weigh " + sums })
	counted := "Each live cell adds its weight."
	if r.ofStates != nil {
		counted = fmt.Sprintf("Each cell adds its weight, times that of its state: %v from state 0.", r.ofStates)
	}
	sentences = append(sentences,
		fmt.Sprintf("In the square of side %d around a cell, %d cells have a weight.", r.side(), len(r.signs)), counted)
	if r.floors {
		sentences = append(sentences, "A negative sum counts as 0.")
	}
	return sentences
}
