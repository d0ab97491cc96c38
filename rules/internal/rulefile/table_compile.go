package rulefile

import (
	"encoding/binary"
	"slices"
)

// The limits keep compiling within some tens of megabytes and a second or so. A table past them has no diagram.
const (
	mostTails = 1 << 18
	// mostKept bounds the numbers that are kept: the diagram's edges, and the lists that its nodes stand for.
	mostKept = 1 << 22
	// mostWork bounds the tails that are looked at, and the instances that are laid.
	mostWork = 1 << 26
	// layingWork is about what laying an instance costs, as a multiple of looking at a tail.
	layingWork = 64
)

// A tail is what is left of a row once the first cells have matched: a set of states for the next cell, and so on.
// Equal tails are one, so that rows which differ only in what has been matched are alike from then on.
type tail struct {
	// states is an index into tableCompiler.sets.
	states int32
	// rest is an index into tableCompiler.tails. After the last cell, it is the next state.
	rest int32
	// isLast says that it is for the last cell, and isCertain that it matches whatever the cells are.
	isLast, isCertain bool
}

// A tableCompiler makes a table's diagram. A node of that stands for the list of the tails that may still match.
type tableCompiler struct {
	*Table
	sets  numbering[stateSet]
	tails numbering[tail]
	// anything is the number of the set of all states.
	anything int32
	// roots has the rows, in every binding and order, from the first to be tried to the last.
	roots []int32

	diagram *diagramBuilder
	nodes   map[string]uint32
	// lastListed has, for each tail, the value that lists had when it was last put in one.
	lastListed []int
	lists      int
	kept, work int
}

// A numbering gives equal values the same number.
type numbering[T comparable] struct {
	values  []T
	numbers map[T]int32
}

func (n *numbering[T]) numberOf(value T) int32 {
	number, known := n.numbers[value]
	if !known {
		if n.numbers == nil {
			n.numbers = map[T]int32{}
		}
		number = int32(len(n.values))
		n.values = append(n.values, value)
		n.numbers[value] = number
	}
	return number
}

// Diagram implements [Transitions].
func (t *Table) Diagram() *Diagram {
	everyState := make([]uint8, t.states)
	for state := range everyState {
		everyState[state] = uint8(state)
	}
	all := setOf(everyState...)
	c := &tableCompiler{Table: t, diagram: newDiagramBuilder(t.states), nodes: map[string]uint32{}}
	c.anything = c.sets.numberOf(all)
	for i := range t.rows {
		for bound := range t.rows[i].instances(all) {
			c.layInEveryOrder(bound)
			if c.hasGivenUp() {
				return nil
			}
		}
	}
	for _, state := range everyState { // a cell that no row matches keeps its state
		sets := slices.Repeat([]int32{c.anything}, len(t.layout.compass))
		sets[0] = c.sets.numberOf(setOf(state))
		c.lay(sets, state)
	}
	c.lastListed = make([]int, len(c.tails.values))
	root := c.node(c.roots)
	if c.hasGivenUp() {
		return nil
	}
	return c.diagram.finish(t.layout.Offsets(), root)
}

func (c *tableCompiler) hasGivenUp() bool {
	return len(c.tails.values) > mostTails || c.kept > mostKept || c.work > mostWork
}

func (c *tableCompiler) layInEveryOrder(bound *instance) {
	sets := make([]int32, len(c.layout.compass))
	for i := range sets {
		sets[i] = c.sets.numberOf(bound.inputs[i])
	}
	if c.symmetry == permute {
		neighbors := sets[1:]
		slices.Sort(neighbors)
		for more := true; more && !c.hasGivenUp(); more = nextPermutation(neighbors) {
			c.lay(sets, bound.output)
		}
		return
	}
	ordered := make([]int32, len(sets))
	for _, o := range c.orders {
		for i := range ordered {
			ordered[i] = sets[o[i]]
		}
		c.lay(ordered, bound.output)
	}
}

// nextPermutation puts numbers in the next greater order, and reports whether there is one.
func nextPermutation(numbers []int32) bool {
	pivot := len(numbers) - 2
	for pivot >= 0 && numbers[pivot] >= numbers[pivot+1] {
		pivot--
	}
	if pivot < 0 {
		return false
	}
	greater := len(numbers) - 1
	for numbers[greater] <= numbers[pivot] {
		greater--
	}
	numbers[pivot], numbers[greater] = numbers[greater], numbers[pivot]
	slices.Reverse(numbers[pivot+1:])
	return true
}

// lay adds a root that matches a set of states at each cell.
func (c *tableCompiler) lay(sets []int32, output uint8) {
	rest, isCertain := int32(output), true
	for cell, states := range slices.Backward(sets) {
		isCertain = isCertain && states == c.anything
		rest = c.tails.numberOf(tail{states: states, rest: rest, isLast: cell == len(sets)-1, isCertain: isCertain})
	}
	c.roots = append(c.roots, rest)
	c.work += layingWork
}

// node returns the one that stands for a list of tails, of which one at least matches any cells.
func (c *tableCompiler) node(tails []int32) uint32 {
	key, _ := binary.Append(nil, binary.NativeEndian, tails) // it fails only for a type that has no fixed size
	node, known := c.nodes[string(key)]
	if known || c.hasGivenUp() {
		return node
	}
	c.kept += len(tails) + c.states
	edges := make([]uint32, c.states)
	for state := range edges {
		if c.tails.values[tails[0]].isLast {
			edges[state] = c.firstOutput(tails, uint8(state))
		} else {
			edges[state] = c.node(c.after(tails, uint8(state)))
		}
	}
	c.work += len(tails) * c.states
	node = c.diagram.node(edges)
	c.nodes[string(key)] = node
	return node
}

func (c *tableCompiler) matches(number int32, state uint8) bool {
	return c.sets.values[c.tails.values[number].states].has(state)
}

func (c *tableCompiler) firstOutput(tails []int32, state uint8) uint32 {
	first := slices.IndexFunc(tails, func(number int32) bool { return c.matches(number, state) })
	return uint32(c.tails.values[tails[first]].rest)
}

// after returns what is left of some tails when the next cell is in a state.
// It leaves out those that cannot win: a repeat, and any after one that is certain.
func (c *tableCompiler) after(tails []int32, state uint8) []int32 {
	c.lists++
	var rests []int32
	for _, number := range tails {
		rest := c.tails.values[number].rest
		if !c.matches(number, state) || c.lastListed[rest] == c.lists {
			continue
		}
		c.lastListed[rest] = c.lists
		rests = append(rests, rest)
		if c.tails.values[rest].isCertain {
			break
		}
	}
	return rests
}
