package graph

import "math/bits"

// longestPeriod is the longest that counts as one. The product of two numbers below it cannot overflow.
const longestPeriod = 1 << 30

// commonPeriod returns the least common multiple, where 0 stands for no period.
func commonPeriod(a, b int) int {
	if a == 0 || b == 0 {
		return 0
	}
	divisor, rest := a, b
	for rest != 0 {
		divisor, rest = rest, divisor%rest
	}
	if multiple := int64(a/divisor) * int64(b); multiple <= longestPeriod {
		return int(multiple)
	}
	return 0
}

// findDependence sets a node's Uses and its periods.
func (n *Node) findDependence() {
	n.TimePeriod, n.SpacePeriod = 1, 1
	for _, arg := range n.Args {
		n.Uses |= arg.Uses
		n.TimePeriod = commonPeriod(n.TimePeriod, arg.TimePeriod)
		n.SpacePeriod = commonPeriod(n.SpacePeriod, arg.SpacePeriod)
	}
	switch n.Op {
	case Cell:
		n.Uses = UsesCells
	case Neighbor:
		n.Uses = UsesNeighbor
	case Sum:
		n.Uses = n.Uses&^UsesNeighbor | UsesCells
	case Input:
		n.Uses = UsesInput
	case Coordinate:
		n.Uses, n.SpacePeriod = UsesAxis(n.Index), 0
	case Generation:
		n.Uses, n.TimePeriod = UsesGeneration, 0
	case Dice:
		n.Uses, n.TimePeriod, n.SpacePeriod = UsesDice, 0, 0
	case Modulo:
		n.findModuloPeriod()
	}
}

// findModuloPeriod gives a period to the remainder of a coordinate or of the generation. Nothing else makes one.
func (n *Node) findModuloPeriod() {
	period, ok := asPeriod(n.Args[1])
	switch {
	case !ok:
	case n.Args[0].Op == Coordinate:
		n.SpacePeriod = int(period)
	case n.Args[0].Op == Generation:
		n.TimePeriod = int(period)
	}
}

func asPeriod(n *Node) (int64, bool) {
	return n.Low, !n.Real && n.IsConstant() && n.Low > 0 && n.Low <= longestPeriod
}

// unbounded reports whether a whole number depends on the position or the generation, and has no period in it.
func (n *Node) unbounded() bool {
	inSpace := n.Uses&UsesPosition != 0 && n.SpacePeriod == 0
	inTime := n.Uses&UsesGeneration != 0 && n.TimePeriod == 0
	return !n.Real && (inSpace || inTime)
}

// remainder returns a modulo a period. It takes the remainders of the parts of sums, products and quotients first.
// So (x + generation) % 2 is seen to have periods, and is exact however large x and the generation are.
func (b *Builder) remainder(a *Node, period int64) *Node {
	divisor := b.Whole(period)
	key := [2]*Node{a, divisor}
	if known := b.remainders[key]; known != nil {
		return known
	}
	reduced := a
	switch {
	case !a.unbounded() || len(b.remainders) >= mostRemainders:
	case a.Op == Add, a.Op == Subtract, a.Op == Multiply:
		reduced = b.make(Node{Op: a.Op}, b.remainder(a.Args[0], period), b.remainder(a.Args[1], period))
	case a.Op == FloorDivide:
		if by, ok := asPeriod(a.Args[1]); ok && by*period <= longestPeriod {
			reduced = b.make(Node{Op: FloorDivide}, b.remainder(a.Args[0], by*period), a.Args[1])
		}
	}
	b.remainders[key] = b.make(Node{Op: Modulo}, reduced, divisor)
	return b.remainders[key]
}

// mostRemainders keeps a formula of nested remainders from growing without bound as it is rewritten.
const mostRemainders = 1 << 12

// masked returns the bits of a that a constant mask has, as a node with periods if they have any.
func (b *Builder) masked(a, mask *Node) *Node {
	if value, ok := asPeriod(mask); ok && value < longestPeriod && a.unbounded() {
		a = b.remainder(a, 1<<bits.Len64(uint64(value)))
	}
	return b.make(Node{Op: And}, a, mask)
}
