// Package graph is the form that every rule is lowered to, so that one compiler serves them all.
//
// A [Graph] gives a cell's next state as arithmetic on what the cell can see: states at offsets, sums over
// neighborhoods, its coordinates, the generation and dice. Each node knows the range of its values, which
// is how many binary digits a circuit needs for it, and its periods, which are the rule's traits.
//
// A value is a whole number or a real one. Whole numbers stop at ±(2^63-1), and never wrap round. Real ones are
// always finite, and have the same bits on every platform. What has no value, such as a division by 0, gives 0.
package graph

// MaxDims is the most axes that a world has.
const MaxDims = 6

// An Offset is the distance from a cell to another.
type Offset [MaxDims]int

// A Graph is a rule. It is immutable.
type Graph struct {
	Dims, States int
	// Seed picks the dice.
	Seed uint64
	// Next is a whole number from 0 to States-1.
	Next *Node
}

// An Op is what a node computes.
type Op uint8

// The ops. Those up to Input are leaves, whose values come from outside the graph.
const (
	Constant   Op = iota
	Cell          // the state at Offset
	Neighbor      // within the argument of a Sum, the state of the neighbor in hand
	Sum           // its argument added up over Stencil, times each weight
	Coordinate    // along the axis Index
	Generation    // the one that is being left
	Dice          // the throw numbered Index, which has DiceDigits binary digits
	Input         // stands, in a graph that a compiler has rewritten, for its own value numbered Index

	Add
	Subtract
	Multiply
	Divide      // is always real
	FloorDivide // of whole numbers
	Modulo      // has the sign of the divisor
	Power
	Min
	Max
	Less   // is 0 or 1
	Equal  // is 0 or 1
	Select // is the second argument if the first is 1, and the third if it is 0
	And    // this and the next four work on the bits of whole numbers, in two's complement
	Or
	Xor
	ShiftLeft
	ShiftRight
	Floor  // makes a real number whole
	ToReal // makes a whole number real
	Sqrt
	Exp
	Lookup  // is Table at its argument, or at the nearest index that there is
	Bounded // is its argument, which is known to lie in this node's range
)

// IsLeaf reports whether the op's value comes from outside the graph.
func (op Op) IsLeaf() bool { return op <= Input }

// Uses is a set of the things that a node depends on.
type Uses uint16

// The members of [Uses]. Each axis has one: see [UsesAxis].
const (
	UsesPosition Uses = 1<<MaxDims - 1
	UsesCells    Uses = 1 << (MaxDims - 1 + iota)
	UsesNeighbor      // one that no Sum within the node binds
	UsesGeneration
	UsesDice
	UsesInput
)

// UsesAxis is the part of [UsesPosition] for one axis.
func UsesAxis(axis int) Uses { return 1 << axis }

// A Node is one value that each cell has. Only a [Builder] makes nodes, and equal ones are the same node.
type Node struct {
	Op   Op
	Args []*Node
	// Real says that the value is a real number. Otherwise it is whole, and from Low to High.
	Real      bool
	Low, High int64
	Uses      Uses
	// The value is the same again after TimePeriod generations, and SpacePeriod cells along any axis, if
	// the cells around are the same. Each is 0 if it may never be.
	TimePeriod, SpacePeriod int

	Offset  Offset
	Index   int
	Stencil *Stencil
	Table   []int64

	realLow, realHigh float64
}

// IsConstant reports whether the node can have only one value.
func (n *Node) IsConstant() bool {
	if n.Real {
		return n.realLow == n.realHigh
	}
	return n.Low == n.High
}

// is reports whether the node is always this whole number.
func (n *Node) is(value int64) bool { return !n.Real && n.Low == value && n.High == value }

// Walk lists the nodes that some outputs depend on, each after its arguments.
// It lists those for which stop is true, but does not look within them. stop may be nil.
func Walk(stop func(*Node) bool, outputs ...*Node) []*Node {
	var order []*Node
	seen := map[*Node]bool{}
	var visit func(*Node)
	visit = func(n *Node) {
		if seen[n] {
			return
		}
		seen[n] = true
		if stop == nil || !stop(n) {
			for _, arg := range n.Args {
				visit(arg)
			}
		}
		order = append(order, n)
	}
	for _, n := range outputs {
		visit(n)
	}
	return order
}

// CenterParts returns the largest parts of a Sum's argument that are the same for every neighbor, but for constants.
// With none, what a neighbor adds follows from its own state alone.
func (n *Node) CenterParts() []*Node {
	ofCenter := func(part *Node) bool { return part.Uses&UsesNeighbor == 0 }
	var parts []*Node
	for _, part := range Walk(ofCenter, n.Args[0]) {
		if ofCenter(part) && part.Op != Constant {
			parts = append(parts, part)
		}
	}
	return parts
}

// Terms returns what a neighbor in each state adds to a Sum that has no [Node.CenterParts].
func (n *Node) Terms(states int) []int64 {
	evaluator := NewEvaluator(states, n.Args, nil)
	evaluator.Run(states, func(_ *Node, values []int64) {
		for state := range values {
			values[state] = int64(state)
		}
	})
	return evaluator.Whole(n.Args[0])
}

// CountedStates reports for each state whether a neighbor in it adds to some sum. Where that is
// not fixed, or where the rule reads a single cell, every state but the dead one counts.
func (g *Graph) CountedStates() []bool {
	counted := make([]bool, g.States)
	for _, n := range Walk(nil, g.Next) {
		var terms []int64
		switch {
		case n.Op == Sum && len(n.CenterParts()) == 0:
			terms = n.Terms(g.States)
		case n.Reach() == 0:
			continue
		}
		for state := 1; state < g.States; state++ {
			counted[state] = counted[state] || terms == nil || terms[state] != 0
		}
	}
	return counted
}

// Reach returns how far, along any one axis, the rule can see.
func (g *Graph) Reach() int {
	reach := 0
	for _, n := range Walk(nil, g.Next) {
		reach = max(reach, n.Reach())
	}
	return reach
}

// Reach returns how far the node itself looks, whatever its arguments do.
func (n *Node) Reach() int {
	if n.Op == Sum {
		return n.Stencil.Reach
	}
	return n.Offset.length()
}

// length returns the greatest distance along one axis.
func (o Offset) length() int {
	length := 0
	for _, c := range o {
		length = max(length, c, -c)
	}
	return length
}

// KeepsEmptySpace reports whether a dead cell among dead cells is certain to stay dead.
func (g *Graph) KeepsEmptySpace() bool {
	b := NewBuilder(g.States)
	inEmptySpace := b.Rewrite(g.Next, func(n *Node, _ func(*Node) *Node) *Node {
		if n.Op == Cell || n.Op == Neighbor {
			return b.Whole(0)
		}
		return nil
	})
	return inEmptySpace.is(0)
}
