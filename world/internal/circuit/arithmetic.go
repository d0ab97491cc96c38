package circuit

import (
	"math"
	"math/bits"
	"slices"

	"github.com/voxlife/voxlife/rules/graph"
)

// highestPower is the greatest exponent that is multiplied out.
const highestPower = 8

// hasArithmetic reports whether a node can be built from its arguments' digits, the way it is done on paper.
func hasArithmetic(n *graph.Node) bool {
	mayStopAtLimit := n.Low == -math.MaxInt64 || n.High == math.MaxInt64
	if mayStopAtLimit || slices.ContainsFunc(n.Args, func(arg *graph.Node) bool { return arg.Real }) {
		return false
	}
	x, y := n.Args[0], n.Args[len(n.Args)-1]
	switch n.Op {
	case graph.Lookup:
		return false
	case graph.Power:
		return y.IsConstant() && y.Low <= highestPower
	case graph.ShiftLeft, graph.ShiftRight:
		return y.IsConstant()
	case graph.FloorDivide, graph.Modulo:
		return hasLongDivision(x, y)
	}
	return true
}

func hasLongDivision(x, y *graph.Node) bool {
	const roomToRaise = math.MaxInt64 / 4
	canBeRaised := y.IsConstant() && x.Low > -roomToRaise && max(x.High, y.High) < roomToRaise
	return y.Low >= 0 && (x.Low >= 0 || canBeRaised)
}

var bitwiseGates = map[graph.Op]Op{graph.And: And, graph.Or: Or, graph.Xor: Xor}

// arithmetic returns the digits of a node that hasArithmetic.
func (m *mapper) arithmetic(n *graph.Node) []Wire {
	width := widthOf(n.Low, n.High)
	first, last := n.Args[0], n.Args[len(n.Args)-1]
	x, y := m.number(first), m.number(last)
	if m.hasFailed() { // the arguments may have used up the gates
		return make([]Wire, width)
	}
	switch n.Op {
	case graph.Add:
		return m.plus(x, y, width)
	case graph.Subtract:
		return m.minus(x, y, width)
	case graph.Multiply:
		return m.times(x, y, width)
	case graph.Power:
		return m.power(x, last.Low, width)
	case graph.FloorDivide, graph.Modulo:
		return m.division(n).window(0, width)
	case graph.ShiftLeft:
		return x.window(-shiftOf(last), width)
	case graph.ShiftRight:
		return x.window(shiftOf(last), width)
	case graph.And, graph.Or, graph.Xor:
		return eachDigit(width, func(i int) Wire { return m.gate(bitwiseGates[n.Op], x.digit(i), y.digit(i)) })
	case graph.Bounded:
		return x.window(0, width)
	}
	return m.decision(n, x, y, width)
}

func shiftOf(n *graph.Node) int { return int(min(max(n.Low, 0), 64)) }

// decision is arithmetic for the ops that compare or choose.
func (m *mapper) decision(n *graph.Node, x, y number, width int) []Wire {
	switch n.Op {
	case graph.Select:
		return m.either(x.digit(0), m.number(n.Args[1]), y, width)
	case graph.Min:
		return m.either(m.less(y, x), y, x, width)
	case graph.Max:
		return m.either(m.less(x, y), y, x, width)
	case graph.Equal:
		return []Wire{m.equal(x, y)}
	}
	if n.Args[0].Op == graph.Dice && !y.signed {
		return []Wire{m.lessFromTheTop(x, y)}
	}
	return []Wire{m.less(x, y)}
}

func (m *mapper) power(base number, exponent int64, width int) []Wire {
	product := constant(1)
	for range exponent {
		product = number{digits: m.times(product, base, width)}
	}
	return product.window(0, width)
}

// division returns the quotient or the remainder, whichever the node asks for.
func (m *mapper) division(n *graph.Node) number {
	dividend, divisor := n.Args[0], n.Args[1]
	x, y := m.number(dividend), m.number(divisor)
	var quotient, remainder number
	switch {
	case divisor.IsConstant() && bits.OnesCount64(uint64(divisor.Low)) == 1:
		shift := bits.TrailingZeros64(uint64(divisor.Low))
		quotient = number{x.window(shift, len(x.digits)), x.signed}
		remainder = number{digits: x.window(0, shift)}
	case dividend.Low < 0: // raise it by a multiple of the divisor, and lower the quotient again
		multiple := -dividend.Low/divisor.Low + 1
		raised := m.plus(x, constant(multiple*divisor.Low), widthOf(0, dividend.High+multiple*divisor.Low))
		quotient, remainder = m.divide(number{digits: raised}, y)
		quotient = number{m.minus(quotient, constant(multiple), len(x.digits)), true}
	default:
		quotient, remainder = m.divide(x, y)
	}
	result := quotient
	if n.Op == graph.Modulo {
		result = remainder
	}
	if divisor.Low == 0 {
		result.digits = m.either(m.equal(y, constant(0)), constant(0), result, len(result.digits))
	}
	return result
}
