package graph

import (
	"math"
	"math/bits"
	"slices"
)

// A range may be wider than the values that a node takes, but never narrower.
// It is exact if all the arguments are constants.

type number interface{ int64 | float64 }

// corners returns the least and the greatest of f over all pairs of two lists.
// That is its range if it is monotonic in each argument between the values listed.
func corners[N number](f func(a, b N) N, as, bs []N) (low, high N) {
	low = f(as[0], bs[0])
	high = low
	for _, a := range as {
		for _, b := range bs {
			low, high = min(low, f(a, b)), max(high, f(a, b))
		}
	}
	return low, high
}

// endsAnd lists the ends of a range, and those of some other values that lie in it.
func endsAnd[N number](low, high N, others ...N) []N {
	values := []N{low, high}
	for _, value := range others {
		if low < value && value < high {
			values = append(values, value)
		}
	}
	return values
}

func (n *Node) ends(others ...int64) []int64 { return endsAnd(n.Low, n.High, others...) }

func (n *Node) realEnds(others ...float64) []float64 {
	return endsAnd(n.realLow, n.realHigh, others...)
}

func allConstant(nodes []*Node) bool {
	return !slices.ContainsFunc(nodes, func(n *Node) bool { return !n.IsConstant() })
}

// wholeRange returns the range of a whole node that is no leaf.
func (n *Node) wholeRange() (low, high int64) {
	a := n.Args[0]
	switch n.Op {
	case Floor:
		return floor(a.realLow), floor(a.realHigh)
	case Bounded:
		return min(max(n.Low, a.Low), n.High), max(min(n.High, a.High), n.Low)
	case Lookup:
		reached := n.Table[n.index(a.Low) : n.index(a.High)+1]
		return slices.Min(reached), slices.Max(reached)
	case Select:
		yes, no := n.branches()
		return min(yes.Low, no.Low), max(yes.High, no.High)
	case Less, Equal:
		b := n.Args[1]
		if a.Real {
			return comparisonRange(n.Op, a.realLow, a.realHigh, b.realLow, b.realHigh)
		}
		return comparisonRange(n.Op, a.Low, a.High, b.Low, b.High)
	}
	return binaryRange(n.Op, a, n.Args[1])
}

// index returns the entry of a Lookup's table for a value.
func (n *Node) index(value int64) int64 { return min(max(value, 0), int64(len(n.Table)-1)) }

// branches returns the two values that a Select may have. They are the same if its condition is constant.
func (n *Node) branches() (yes, no *Node) {
	switch condition := n.Args[0]; {
	case condition.is(1):
		return n.Args[1], n.Args[1]
	case condition.is(0):
		return n.Args[2], n.Args[2]
	}
	return n.Args[1], n.Args[2]
}

func comparisonRange[N number](op Op, aLow, aHigh, bLow, bHigh N) (low, high int64) {
	if op == Less {
		return truth(aHigh < bLow), truth(aLow < bHigh)
	}
	return truth(aLow == bHigh && aHigh == bLow), truth(aLow <= bHigh && bLow <= aHigh)
}

func binaryRange(op Op, a, b *Node) (low, high int64) {
	f := wholeOps[op]
	switch {
	case a.IsConstant() && b.IsConstant():
	case op == Multiply && a == b:
		return corners(power, a.ends(0), []int64{2})
	case op == FloorDivide:
		return corners(f, a.ends(), b.ends(-1, 0, 1))
	case op == Power: // an even and an odd exponent give the two signs
		return corners(f, a.ends(-1, 0, 1), b.ends(b.Low+1, b.High-1))
	case op == Modulo:
		return moduloRange(a, b)
	case op == And, op == Or, op == Xor:
		return bitwiseRange(op, a, b)
	}
	return corners(f, a.ends(), b.ends())
}

func moduloRange(a, b *Node) (low, high int64) {
	low, high = min(b.Low+1, 0), max(b.High-1, 0)
	if a.Low >= 0 {
		high = min(high, a.High)
	}
	return low, high
}

func bitwiseRange(op Op, a, b *Node) (low, high int64) {
	switch {
	case op == And && a.Low >= 0 && b.Low >= 0:
		return 0, min(a.High, b.High)
	case op == And && a.Low >= 0:
		return 0, a.High
	case op == And && b.Low >= 0:
		return 0, b.High
	}
	digits := bits.Len64(uint64(max(a.High, b.High, ^a.Low, ^b.Low)))
	high = int64(uint64(1)<<digits - 1)
	switch {
	case a.Low < 0 || b.Low < 0:
		return max(^high, -limit), high
	case op == Or:
		return max(a.Low, b.Low), high
	}
	return 0, high
}

// realRange returns the range of a real node that is no leaf.
// Rounding is monotonic, so the basic operations need no margin for it.
func (n *Node) realRange() (low, high float64) {
	a, b := n.Args[0], n.Args[len(n.Args)-1]
	f := func(x, y float64) float64 { return finite(realOps[n.Op](x, y)) }
	switch {
	case n.Op == ToReal:
		return float64(a.Low), float64(a.High)
	case n.Op == Select:
		yes, no := n.branches()
		return min(yes.realLow, no.realLow), max(yes.realHigh, no.realHigh)
	case allConstant(n.Args):
	case n.Op == Modulo:
		return min(b.realLow, 0), max(b.realHigh, 0)
	case n.Op == Divide:
		const tiniest = math.SmallestNonzeroFloat64
		return corners(f, a.realEnds(), b.realEnds(-tiniest, 0, tiniest))
	case n.Op == Exp:
		return widened(corners(f, a.realEnds(), a.realEnds()))
	case n.Op == Power:
		return powerRange(f, a, b)
	}
	return corners(f, a.realEnds(), b.realEnds())
}

func powerRange(f func(a, b float64) float64, base, exponent *Node) (low, high float64) {
	fixedAndPositive := exponent.IsConstant() && exponent.realLow > 0
	if base.realLow > 0 && exponent.realLow >= 0 || fixedAndPositive {
		return widened(corners(f, base.realEnds(0), exponent.realEnds()))
	}
	return -math.MaxFloat64, math.MaxFloat64
}

// widened allows for a function whose rounding errors make it not quite monotonic.
func widened(low, high float64) (float64, float64) {
	const margin = 1e-9
	return finite(low - float64(margin*math.Abs(low))), finite(high + float64(margin*math.Abs(high)))
}
