package circuit

import (
	"math/bits"
	"slices"

	"github.com/voxlife/voxlife/rules"
)

// maxConditions bounds the time spent minimizing a table.
const maxConditions = 200

// ForTable returns the rule as a table, if [CompileTable] can take it.
func ForTable(rule rules.Rule) (rules.Tabular, bool) {
	table, ok := rules.As[rules.Tabular](rule)
	if !ok {
		return nil, false
	}
	conditions := 0
	for _, row := range table.Transitions() {
		conditions += 1 + len(row.When)
	}
	return table, table.Reach() == 1 && table.Neighborhood().Total() <= MaxTotal && conditions <= maxConditions
}

// CompileTable returns a program that steps a board with no neighbors, whose rim goes wrong a cell a generation.
// It reads the binary digits of the states from the planes of Old, and writes them to New.
func CompileTable(table rules.Tabular, layout Layout) *Program {
	digits, around := bits.Len(uint(table.States()-1)), table.Neighborhood()
	first, b := newBuilder(layout.Body), newBuilder(layout.Body)
	within := func(b *builder, number []Wire, most int, set rules.Counts) Wire {
		return b.apply(minimize(len(number), func(n int) (value, matters bool) { return set.Has(n), n <= most }), number)
	}
	stateOf := func(b *builder) (state []Wire) {
		for digit := range digits {
			state = append(state, b.load(Old, digit*layout.Body))
		}
		return state
	}
	counts := map[uint8][]Wire{}
	count := func(state uint8) []Wire {
		if counts[state] == nil { // the first pass marks the cells in that state
			marks := len(counts)*layout.Column() + layout.Lead()
			first.store(Scratch, marks, within(first, stateOf(first), table.States()-1, rules.CountsOf(int(state))))
			var s sum
			for _, n := range around.Neighbors() {
				row := b.load(Scratch, marks+n.Offset[1]*layout.Stride[1]+n.Offset[2]*layout.Stride[2])
				s.add(b.shift(Right, b.shift(Left, row, max(-n.Offset[0], 0)), max(n.Offset[0], 0)), n.Weight)
			}
			counts[state] = b.total(s, around.Total())
		}
		return counts[state]
	}
	next := stateOf(b)
	for _, row := range slices.Backward(table.Transitions()) { // so that the first to match has the last word
		matches := within(b, stateOf(b), table.States()-1, row.From)
		for _, condition := range row.When {
			matches = b.gate(And, matches, within(b, count(condition.State), around.Total(), condition.Counts))
		}
		for digit := range next {
			next[digit] = b.gate([2]Op{AndNot, Or}[row.To>>digit&1], next[digit], matches)
		}
	}
	for digit, wire := range next {
		b.store(New, digit*layout.Body, wire)
	}
	return &Program{Passes: []Pass{first.finish(), b.finish()}, ScratchWords: len(counts) * layout.Column()}
}
