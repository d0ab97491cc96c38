package graph

import (
	"fmt"
	"math"
)

// A Builder makes the nodes of one graph.
type Builder struct {
	// AsWritten keeps every node that is asked for. Otherwise what is known beforehand is worked out at once.
	AsWritten bool

	states     int
	nodes      map[identity]*Node
	remainders map[[2]*Node]*Node
}

// An identity is equal for equal nodes.
type identity struct {
	op        Op
	args      [3]*Node
	real      bool
	low, high int64
	value     float64
	offset    Offset
	index     int
	stencil   *Stencil
	table     string
}

// NewBuilder returns a builder for a rule of so many states.
func NewBuilder(states int) *Builder {
	return &Builder{states: states, nodes: map[identity]*Node{}, remainders: map[[2]*Node]*Node{}}
}

// make returns the node that is like n, with these arguments. It works out all that follows from them.
func (b *Builder) make(n Node, args ...*Node) *Node {
	n.Args = args
	key := identity{
		op: n.Op, real: n.Real, low: n.Low, high: n.High, value: n.realLow,
		offset: n.Offset, index: n.Index, stencil: n.Stencil,
	}
	copy(key.args[:], args)
	if n.Table != nil {
		key.table = fmt.Sprint(n.Table)
	}
	if known := b.nodes[key]; known != nil {
		return known
	}
	switch {
	case n.Op.IsLeaf():
	case n.Real:
		n.realLow, n.realHigh = n.realRange()
	default:
		n.Low, n.High = n.wholeRange()
	}
	n.findDependence()
	made := &n
	if !b.AsWritten {
		made = b.simplified(made)
	}
	b.nodes[key] = made
	return made
}

// Whole returns a constant whole number.
func (b *Builder) Whole(value int64) *Node {
	value = max(value, -limit)
	return b.make(Node{Op: Constant, Low: value, High: value})
}

// Real returns a constant real number.
func (b *Builder) Real(value float64) *Node {
	value = finite(value)
	return b.make(Node{Op: Constant, Real: true, realLow: value, realHigh: value})
}

// Cell returns the state at an offset. At the zero offset that is the cell's own.
func (b *Builder) Cell(offset Offset) *Node {
	return b.make(Node{Op: Cell, Offset: offset, High: int64(b.states - 1)})
}

// Neighbor returns the state of the neighbor in hand, for the argument of [Builder.Sum].
func (b *Builder) Neighbor() *Node { return b.make(Node{Op: Neighbor, High: int64(b.states - 1)}) }

// MaxSum bounds the values of a [Sum], so that it can be added up in 32 bits.
const MaxSum = math.MaxInt32

// Sum adds up a whole term over a stencil. The term must not be negative, nor let the sum pass [MaxSum].
func (b *Builder) Sum(stencil *Stencil, term *Node) *Node {
	total := int64(stencil.Total)
	sum := Node{Op: Sum, Stencil: stencil, Low: multiply(term.Low, total), High: multiply(term.High, total)}
	if term.Real || sum.Low < 0 || sum.High > MaxSum {
		panic("graph: the term of a sum is real, negative or too large")
	}
	return b.make(sum, term)
}

// Coordinate returns the cell's place along an axis.
func (b *Builder) Coordinate(axis int) *Node {
	return b.make(Node{Op: Coordinate, Index: axis, Low: -limit, High: limit})
}

// Generation returns the number of the generation that is being left.
func (b *Builder) Generation() *Node { return b.make(Node{Op: Generation, Low: -limit, High: limit}) }

// Dice returns a throw. Each number gives another, for each cell and generation.
func (b *Builder) Dice(throw int) *Node {
	return b.make(Node{Op: Dice, Index: throw, High: 1<<DiceDigits - 1})
}

// Input returns a whole number that a compiler will supply.
func (b *Builder) Input(index int, low, high int64) *Node {
	return b.make(Node{Op: Input, Index: index, Low: low, High: high})
}

// Lookup returns the entry of a table, which must not be empty, or change afterwards.
func (b *Builder) Lookup(table []int64, index *Node) *Node {
	return b.make(Node{Op: Lookup, Table: table}, b.floor(index))
}

// Bounded returns a whole number, of which the caller knows that it is from low to high.
func (b *Builder) Bounded(n *Node, low, high int64) *Node {
	return b.make(Node{Op: Bounded, Low: low, High: high}, n)
}

// Apply returns any op from [Add] to [Exp]. It makes the arguments real or whole as the op needs:
// one real argument makes the others real, and an op on whole numbers rounds real ones down.
// The condition of a [Select] holds if it is not 0.
func (b *Builder) Apply(op Op, args ...*Node) *Node {
	x, y := args[0], args[len(args)-1]
	switch op {
	case Floor:
		return b.floor(x)
	case ToReal:
		return b.toReal(x)
	case Sqrt, Exp:
		return b.make(Node{Op: op, Real: true}, b.toReal(x))
	case Select:
		yes, no := b.alike(args[1], y)
		return b.make(Node{Op: Select, Real: yes.Real}, b.Truth(x), yes, no)
	case Less, Equal:
		x, y = b.alike(x, y)
		return b.make(Node{Op: op}, x, y)
	case And:
		return b.masked(b.floor(x), b.floor(y))
	case FloorDivide, Or, Xor, ShiftLeft, ShiftRight:
		return b.make(Node{Op: op}, b.floor(x), b.floor(y))
	}
	return b.arithmetic(op, x, y)
}

// arithmetic is Apply for the ops that work on both kinds of number.
func (b *Builder) arithmetic(op Op, x, y *Node) *Node {
	if period, ok := asPeriod(y); ok && op == Modulo && !x.Real {
		return b.remainder(x, period)
	}
	if op == Divide || op == Power && y.Low < 0 {
		x = b.toReal(x)
	}
	x, y = b.alike(x, y)
	return b.make(Node{Op: op, Real: x.Real}, x, y)
}

func (b *Builder) alike(x, y *Node) (*Node, *Node) {
	if x.Real || y.Real {
		return b.toReal(x), b.toReal(y)
	}
	return x, y
}

func (b *Builder) toReal(n *Node) *Node {
	if n.Real {
		return n
	}
	return b.make(Node{Op: ToReal, Real: true}, n)
}

// Not returns 1 where a value is 0, and otherwise 0.
func (b *Builder) Not(n *Node) *Node { return b.Apply(Equal, n, b.Whole(0)) }

// Truth returns 0 where a value is 0, and otherwise 1.
func (b *Builder) Truth(n *Node) *Node {
	if !n.Real && n.Low >= 0 && n.High <= 1 {
		return n
	}
	return b.Not(b.Not(n))
}

// Between returns whether a value is from low to high.
func (b *Builder) Between(n, low, high *Node) *Node {
	if low == high {
		return b.Apply(Equal, n, low)
	}
	return b.Not(b.Apply(Or, b.Apply(Less, n, low), b.Apply(Less, high, n)))
}

// Clamp rounds a value down, and then brings it within the range from low to high.
func (b *Builder) Clamp(n *Node, low, high int64) *Node {
	return b.Apply(Min, b.Apply(Max, b.floor(n), b.Whole(low)), b.Whole(high))
}
