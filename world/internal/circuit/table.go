package circuit

import (
	"slices"

	"github.com/voxlife/voxlife/rules/graph"
)

// A table has a value for each setting of some binary digits, indexed by them.
type table []entry

type entry struct {
	value int64
	// matters is false for a setting that cannot occur, which leaves the logic free to give anything.
	matters bool
}

// tabulate evaluates a node for every setting of a frontier's digits, the first node's lowest.
func (m *mapper) tabulate(n *graph.Node, over frontier) table {
	const mostLanes = 256
	t := make(table, 1<<over.digits)
	lanes := min(len(t), mostLanes)
	evaluator := graph.NewEvaluator(lanes, []*graph.Node{n}, over.nodes)
	parts := graph.Walk(func(part *graph.Node) bool { return slices.Contains(over.nodes, part) }, n)
	for start := 0; start < len(t); start += lanes {
		evaluator.Run(lanes, func(input *graph.Node, values []int64) { over.fill(input, start, values) })
		entries := t[start:][:lanes]
		for i, value := range evaluator.Whole(n) {
			entries[i] = entry{value, true}
		}
		m.ruleOut(entries, parts, evaluator)
	}
	m.effort -= len(t) * len(parts)
	return t
}

// fill gives one of a frontier's nodes its values, for the settings from start on.
func (f frontier) fill(input *graph.Node, start int, values []int64) {
	below := 0
	for _, n := range f.nodes[:slices.Index(f.nodes, input)] {
		below += widthOf(n.Low, n.High)
	}
	unused := 64 - widthOf(input.Low, input.High)
	for i := range values {
		atTop := uint64(start+i) >> below << unused
		if input.Low < 0 {
			values[i] = int64(atTop) >> unused
		} else {
			values[i] = int64(atTop >> unused)
		}
	}
}

// ruleOut marks the settings under which some part would be out of its range, or the exclusive nodes both set.
func (m *mapper) ruleOut(entries []entry, parts []*graph.Node, values *graph.Evaluator) {
	for _, part := range parts {
		if part.Real {
			continue
		}
		for i, value := range values.Whole(part) {
			if value < part.Low || value > part.High {
				entries[i].matters = false
			}
		}
	}
	if slices.Contains(parts, m.exclusive[0]) && slices.Contains(parts, m.exclusive[1]) {
		these, those := values.Whole(m.exclusive[0]), values.Whole(m.exclusive[1])
		for i := range entries {
			if these[i] != 0 && those[i] != 0 {
				entries[i].matters = false
			}
		}
	}
}

// anything is what decisionTree returns where no entry matters.
const anything Wire = -1

// decisionTree builds one digit of a table by choosing on each input in turn. Equal subtrees are one wire.
func (m *mapper) decisionTree(t table, digit int, inputs []Wire) Wire {
	if len(m.pass.Gates) > mostTried || len(t) == 1 && !t[0].matters {
		return anything
	}
	if len(t) == 1 {
		return Wire(t[0].value >> digit & 1)
	}
	top := len(inputs) - 1
	low := m.decisionTree(t[:len(t)/2], digit, inputs[:top])
	high := m.decisionTree(t[len(t)/2:], digit, inputs[:top])
	if low == anything || high == anything {
		return max(low, high)
	}
	return m.choose(inputs[top], high, low)
}
