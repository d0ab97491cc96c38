package graph

// floor rounds down. It keeps to whole numbers where it can, which makes a quotient of whole numbers exact, and
// lets a circuit divide where it would otherwise look up a real result in a table of every case.
func (b *Builder) floor(n *Node) *Node {
	if !n.Real {
		return n
	}
	key := identity{op: Floor, args: [3]*Node{n}}
	if known := b.nodes[key]; known != nil {
		return known
	}
	var whole *Node
	switch {
	case n.Op == ToReal:
		whole = n.Args[0]
	case n.isMixedNumber():
		whole = b.floorOfMixed(n, false)
	case n.Op == Select:
		whole = b.make(Node{Op: Select}, n.Args[0], b.floor(n.Args[1]), b.floor(n.Args[2]))
	case n.Op == Min || n.Op == Max:
		whole = b.make(Node{Op: n.Op}, b.floor(n.Args[0]), b.floor(n.Args[1]))
	default:
		whole = b.make(Node{Op: Floor}, n)
	}
	b.nodes[key] = whole
	return whole
}

// holdsWhole reports whether a real node is plainly a whole number.
func (n *Node) holdsWhole() bool {
	return n.Op == ToReal || n.IsConstant() && float64(floor(n.realLow)) == n.realLow
}

// isMixedNumber reports whether a real node is one quotient of whole numbers, with whole numbers added or taken away.
func (n *Node) isMixedNumber() bool {
	switch n.Op {
	case Divide:
		return n.Args[0].holdsWhole() && n.Args[1].holdsWhole()
	case Add, Subtract:
		x, y := n.Args[0], n.Args[1]
		return x.holdsWhole() && y.isMixedNumber() || y.holdsWhole() && x.isMixedNumber()
	}
	return false
}

// floorOfMixed rounds down a mixed number or a whole one, or if negated, its negative.
func (b *Builder) floorOfMixed(n *Node, negated bool) *Node {
	signed := func(whole *Node) *Node {
		if negated {
			return b.Apply(Subtract, b.Whole(0), b.floor(whole))
		}
		return b.floor(whole)
	}
	switch {
	case !n.isMixedNumber():
		return signed(n)
	case n.Op == Divide:
		return b.make(Node{Op: FloorDivide}, signed(n.Args[0]), b.floor(n.Args[1]))
	}
	subtracts := n.Op == Subtract
	return b.Apply(Add, b.floorOfMixed(n.Args[0], negated), b.floorOfMixed(n.Args[1], negated != subtracts))
}
