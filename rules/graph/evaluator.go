package graph

import "slices"

// An Evaluator computes nodes for many cells at once, a lane for each. It is for one goroutine at a time.
type Evaluator struct {
	steps  []*step
	byNode map[*Node]*step
}

// A step computes one node. Only one of its two kinds of lanes is made.
type step struct {
	node    *Node
	isInput bool
	args    []*step
	whole   []int64
	real    []float64
}

// NewEvaluator returns an evaluator of some outputs. Its inputs are those given, which must be whole, and
// any other leaves but constants. A [Sum] is an input that comes after all its [Node.CenterParts].
func NewEvaluator(lanes int, outputs, inputs []*Node) *Evaluator {
	e := &Evaluator{byNode: map[*Node]*step{}}
	var add func(*Node) *step
	add = func(n *Node) *step {
		if known := e.byNode[n]; known != nil {
			return known
		}
		given := slices.Contains(inputs, n)
		s := newStep(n, lanes)
		s.isInput = given || n.Op.IsLeaf()
		needs := n.Args
		switch {
		case given:
			needs = nil
		case n.Op == Sum:
			needs = n.CenterParts()
		}
		for _, arg := range needs {
			s.args = append(s.args, add(arg))
		}
		e.byNode[n] = s
		if n.Op != Constant {
			e.steps = append(e.steps, s)
		}
		return s
	}
	for _, n := range outputs {
		add(n)
	}
	return e
}

// newStep fills the lanes with the node's least value, which is all that a constant needs.
func newStep(n *Node, lanes int) *step {
	if n.Real {
		return &step{node: n, real: slices.Repeat([]float64{n.realLow}, lanes)}
	}
	return &step{node: n, whole: slices.Repeat([]int64{n.Low}, lanes)}
}

// Run computes the first so many lanes. It asks fill for those of each input, which may read the nodes before it.
func (e *Evaluator) Run(lanes int, fill func(input *Node, values []int64)) {
	for _, s := range e.steps {
		switch {
		case s.isInput:
			fill(s.node, s.whole[:lanes])
		case s.node.Real:
			s.computeReal(s.real[:lanes])
		case s.args[0].node.Real:
			s.computeFromReal(s.whole[:lanes])
		default:
			s.computeWhole(s.whole[:lanes])
		}
	}
}

// Whole returns the lanes of a whole node that the outputs depend on, as the last run left them.
func (e *Evaluator) Whole(n *Node) []int64 { return e.byNode[n].whole }

// Real is [Evaluator.Whole] for a real node.
func (e *Evaluator) Real(n *Node) []float64 { return e.byNode[n].real }

func choose[N number](out []N, condition []int64, yes, no []N) {
	for i, holds := range condition[:len(out)] {
		value, other := no[i], yes[i]
		if holds != 0 {
			value = other
		}
		out[i] = value
	}
}

func (s *step) computeReal(out []float64) {
	first, last := s.args[0], s.args[len(s.args)-1]
	switch s.node.Op {
	case ToReal:
		for i := range out {
			out[i] = float64(first.whole[i])
		}
	case Select:
		choose(out, first.whole, s.args[1].real, last.real)
	case Add:
		pairwise(out, first.real, last.real, func(x, y float64) float64 { return finite(x + y) })
	case Subtract:
		pairwise(out, first.real, last.real, func(x, y float64) float64 { return finite(x - y) })
	case Multiply:
		pairwise(out, first.real, last.real, func(x, y float64) float64 { return finite(x * y) })
	case Divide:
		pairwise(out, first.real, last.real, func(x, y float64) float64 { return finite(divide(x, y)) })
	case Min:
		pairwise(out, first.real, last.real, func(x, y float64) float64 { return min(x, y) })
	case Max:
		pairwise(out, first.real, last.real, func(x, y float64) float64 { return max(x, y) })
	case Exp:
		exponentials(out, first.real)
		for i, value := range out {
			out[i] = finite(value)
		}
	default:
		f := realOps[s.node.Op]
		pairwise(out, first.real, last.real, func(x, y float64) float64 { return finite(f(x, y)) })
	}
}

func (s *step) computeFromReal(out []int64) {
	a, b := s.args[0].real, s.args[len(s.args)-1].real
	for i := range out {
		switch s.node.Op {
		case Floor:
			out[i] = floor(a[i])
		case Less:
			out[i] = truth(a[i] < b[i])
		default:
			out[i] = truth(a[i] == b[i])
		}
	}
}

func (s *step) computeWhole(out []int64) {
	a, b := s.args[0].whole[:len(out)], s.args[len(s.args)-1].whole[:len(out)]
	// The commonest ops are named, so that each has a loop of its own with no call in it.
	switch s.node.Op {
	case Bounded:
		copy(out, a)
	case Select:
		choose(out, a, s.args[1].whole, b)
	case Lookup:
		lookUp(out, s.node.Table, a)
	case Add, Subtract, Multiply:
		s.computeArithmetic(out, a, b)
	case Min:
		pairwise(out, a, b, func(x, y int64) int64 { return min(x, y) })
	case Max:
		pairwise(out, a, b, func(x, y int64) int64 { return max(x, y) })
	case ShiftRight:
		pairwise(out, a, b, shiftRight)
	case Less:
		pairwise(out, a, b, func(x, y int64) int64 { return truth(x < y) })
	case Equal:
		pairwise(out, a, b, func(x, y int64) int64 { return truth(x == y) })
	default:
		pairwise(out, a, b, wholeOps[s.node.Op])
	}
}

// computeArithmetic looks out for the limits only if the node's range reaches one.
func (s *step) computeArithmetic(out, a, b []int64) {
	switch n := s.node; {
	case n.Low == -limit || n.High == limit:
		pairwise(out, a, b, wholeOps[n.Op])
	case n.Op == Add:
		pairwise(out, a, b, func(x, y int64) int64 { return x + y })
	case n.Op == Subtract:
		pairwise(out, a, b, func(x, y int64) int64 { return x - y })
	default:
		pairwise(out, a, b, func(x, y int64) int64 { return x * y })
	}
}

// lookUp takes two loops, since Go would branch, and often wrongly, on the way to an address.
func lookUp(out, table, indexes []int64) {
	last := int64(len(table) - 1)
	for i, index := range indexes[:len(out)] {
		out[i] = min(max(index, 0), last)
	}
	for i, index := range out {
		out[i] = table[index]
	}
}

func pairwise[N number](out, a, b []N, f func(x, y N) N) {
	a, b = a[:len(out)], b[:len(out)]
	for i := range out {
		out[i] = f(a[i], b[i])
	}
}

// FillField fills values with a [Coordinate] or the [Generation], for a row of cells along x from the first on.
func FillField(leaf *Node, first [MaxDims]int64, generation int64, values []int64) {
	value, stride := generation, int64(0)
	if leaf.Op == Coordinate {
		value, stride = first[leaf.Index], truth(leaf.Index == 0)
	}
	for i := range values {
		values[i] = value
		value += stride
	}
}
