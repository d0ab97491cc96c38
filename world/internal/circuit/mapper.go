package circuit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/voxlife/voxlife/rules/graph"
)

// A mapper turns the nodes of a graph into gates. A node can be built by arithmetic on its arguments' digits,
// or from a table over a frontier, for which a search finds small logic. The mapper tries what it can, and keeps
// the way with the fewest gates.
type mapper struct {
	*builder
	frontiers
	numbers map[*graph.Node]number
	// leaf returns the digits of any leaf but a constant or a sum, and atNeighbor says what
	// an input of a sum's term is for the neighbor at an offset.
	leaf       func(*graph.Node) []Wire
	atNeighbor func(input int, offset graph.Offset) Wire
	// exclusive are two nodes that are never both other than 0, or nil.
	exclusive [2]*graph.Node
	effort    int // what is left for searches: see minimize
	err       error
}

const (
	// A table over smallTable digits or fewer is always as good as arithmetic. One over more than searchedTable
	// is too large to search, and is made only if there is no other way.
	smallTable, searchedTable = 6, 11
	// mostGates is about where a circuit takes too long to compile for editing to feel live.
	mostGates = 30_000
	// mostTried bounds the gates of all the ways that are tried.
	mostTried = 8 * mostGates
)

var (
	errTooManyGates = fmt.Errorf("the rule needs more than %d gates", mostGates)
	errTableTooWide = errors.New("a part of the rule depends on too many numbers to be made into a table; " +
		"whole numbers need none, so write (9*a + b) / 10 for 0.9*a + 0.1*b")
)

// hasFailed reports whether there has been a fault, of which having tried too many gates is one.
func (m *mapper) hasFailed() bool {
	if m.err == nil && len(m.pass.Gates) > mostTried {
		m.err = errTooManyGates
	}
	return m.err != nil
}

// number returns a whole node's value. After a fault it returns zeros.
func (m *mapper) number(n *graph.Node) number {
	result, known := m.numbers[n]
	if known {
		return result
	}
	result = constant(0)
	switch {
	case m.hasFailed():
	case n.Op == graph.Constant:
		result = constant(n.Low)
	case n.Op == graph.Sum:
		result.digits = m.sum(n)
	case n.Op.IsLeaf():
		result = number{m.leaf(n), n.Low < 0}
	default:
		result = number{m.cheapest(n), n.Low < 0}
	}
	m.numbers[n] = result
	return result
}

// cheapest builds a node that is no leaf.
func (m *mapper) cheapest(n *graph.Node) []Wire {
	deepest, narrowest := m.deepest(n), m.narrowest(n)
	onPaper := hasArithmetic(n)
	maySearch := m.effort > leastEffort
	if maySearch && deepest.digits <= smallTable {
		return m.tabulated(n, deepest)
	}
	var ways [][]Wire
	// A node that does not narrow is searched as a part of the one above it.
	if maySearch && (!onPaper || m.narrows(n) || len(m.numbers) == 0) {
		ways = m.searched(n, deepest, narrowest)
	}
	if onPaper {
		ways = append(ways, m.arithmetic(n))
	}
	if len(ways) > 0 {
		return slices.MinFunc(ways, func(a, b []Wire) int { return m.cost(a) - m.cost(b) })
	}
	if deepest.digits <= narrowest.digits {
		return m.tabulated(n, deepest)
	}
	return m.tabulated(n, narrowest)
}

// searched returns the ways to build a node from those of two frontiers that are small enough to search.
func (m *mapper) searched(n *graph.Node, deepest, narrowest frontier) [][]Wire {
	var ways [][]Wire
	if deepest.digits <= searchedTable {
		ways = append(ways, m.tabulated(n, deepest))
	}
	if narrowest.digits <= searchedTable && !narrowest.covers(deepest) {
		ways = append(ways, m.tabulated(n, narrowest))
	}
	return ways
}

// tabulated builds a node from a table of its value for every setting of a frontier's digits.
func (m *mapper) tabulated(n *graph.Node, over frontier) []Wire {
	width := widthOf(n.Low, n.High)
	if over.digits > widestTable {
		m.err = errTableTooWide
		return make([]Wire, width)
	}
	table := m.tabulate(n, over)
	var small function
	found := false
	if over.digits <= searchedTable && m.effort > leastEffort {
		small, found = minimize(table, width, &m.effort)
	}
	var inputs []Wire
	for _, input := range over.nodes {
		inputs = append(inputs, m.number(input).window(0, widthOf(input.Low, input.High))...)
	}
	if m.hasFailed() {
		return make([]Wire, width)
	}
	if found {
		return m.apply(small, func(i int) Wire { return inputs[i] })
	}
	return eachDigit(width, func(digit int) Wire { return max(m.decisionTree(table, digit, inputs), zero) })
}

// sum adds the neighbors one by one.
func (m *mapper) sum(n *graph.Node) []Wire {
	term, width := m.extract(m.number(n.Args[0]).digits), widthOf(n.Low, n.High)
	var s sum
	for offset, weight := range n.Stencil.Cells() {
		if m.hasFailed() {
			break
		}
		s.addDigits(m.apply(term, func(input int) Wire { return m.atNeighbor(input, offset) }), weight)
		m.shorten(&s, width, 2) // so that few wires are live at a time
	}
	return m.total(s, width)
}
