package graph

// Rewrite makes another builder's node again in this one, with some of its parts replaced.
//
// replace is asked about each part, from the top down. It returns the node to stand in its place, or nil to keep
// it. It may use the function that it is given to rewrite other parts. With no replace, Rewrite only simplifies.
func (b *Builder) Rewrite(root *Node, replace func(n *Node, rewrite func(*Node) *Node) *Node) *Node {
	done := map[*Node]*Node{}
	var rewrite func(*Node) *Node
	rewrite = func(n *Node) *Node {
		result := done[n]
		if result == nil && replace != nil {
			result = replace(n, rewrite)
		}
		if result == nil {
			result = b.remake(n, rewrite)
		}
		done[n] = result
		return result
	}
	return rewrite(root)
}

// remake makes the same op of the rewritten arguments.
func (b *Builder) remake(n *Node, rewrite func(*Node) *Node) *Node {
	args := make([]*Node, len(n.Args))
	for i, arg := range n.Args {
		args[i] = rewrite(arg)
	}
	like := Node{Op: n.Op, Real: n.Real, Offset: n.Offset, Index: n.Index, Table: n.Table}
	switch {
	case n.Op == Sum:
		return b.Sum(n.Stencil, args[0])
	case n.Op.IsLeaf(), n.Op == Bounded:
		like.Low, like.High = n.Low, n.High
		like.realLow, like.realHigh = n.realLow, n.realHigh
	}
	return b.make(like, args...)
}

// simplified returns a simpler node with the same value, or the node itself.
func (b *Builder) simplified(n *Node) *Node {
	switch {
	case n.Op == Constant:
		return n
	case n.IsConstant() && n.Real:
		return b.Real(n.realLow)
	case n.IsConstant():
		return b.Whole(n.Low)
	case n.Op == Select:
		if yes, no := n.branches(); yes == no {
			return yes
		}
	case len(n.Args) == 2 && !n.Args[0].Real:
		if same := sameAsArgument(n.Op, n.Args[0], n.Args[1]); same != nil {
			return same
		}
	}
	return n
}

// sameAsArgument returns the one of two whole arguments that an op always gives, or nil.
func sameAsArgument(op Op, x, y *Node) *Node {
	commutes := op == Add || op == Multiply || op == Min || op == Max || op == Or || op == Xor
	switch {
	case leavesAlone(op, x, y):
		return x
	case commutes && leavesAlone(op, y, x):
		return y
	}
	return nil
}

// leavesAlone reports whether x op y is always x.
func leavesAlone(op Op, x, y *Node) bool {
	switch op {
	case Add, Subtract, Or, Xor, ShiftLeft, ShiftRight:
		return y.is(0)
	case Multiply, FloorDivide, Power:
		return y.is(1)
	case Min:
		return x.High <= y.Low
	case Max:
		return x.Low >= y.High
	case Modulo:
		return x.Low >= 0 && x.High < y.Low
	}
	return false
}
