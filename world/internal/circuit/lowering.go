package circuit

import (
	"slices"

	"github.com/voxlife/voxlife/rules/graph"
)

// A lowering rewrites a rule's graph in terms of what a kernel can load, and fills in a [Logic] as it goes.
//
// In the new graph a cell is the planes that its neighbors see: its state, or with a marked state only the mark.
// Its Inputs are the cell's own code, the sums over boxes, and the fields.
type lowering struct {
	*Logic
	dims      int
	forDevice bool
	graph     *graph.Builder
	gates     *builder

	self, code *graph.Node // code is nil with no marked state
	state      *graph.Node // the cell's own, decoded
	terms      []*graph.Node
	// firstDigits has the lowest digit of each Input, by its index. inputNumbers undoes Logic.inputs.
	firstDigits  []input
	inputNumbers map[input]int
}

func newLowering(g *graph.Graph, encoding Encoding) *lowering {
	l := &lowering{
		Logic:        &Logic{Encoding: encoding, seed: g.Seed},
		dims:         g.Dims,
		graph:        graph.NewBuilder(g.States),
		gates:        newBuilder(0),
		inputNumbers: map[input]int{},
	}
	if l.Marked != 0 {
		l.graph = graph.NewBuilder(2)
	}
	b := l.graph
	l.self = b.Cell(graph.Offset{})
	l.state = l.self
	if l.Marked != 0 {
		marked := b.Whole(int64(l.Marked))
		l.code = l.newInput(input{kind: cellInput, digit: 1}, 0, int64(l.States-2))
		unmarked := b.Apply(graph.Add, l.code, b.Not(b.Apply(graph.Less, l.code, marked)))
		l.state = b.Apply(graph.Select, l.self, marked, unmarked)
	}
	return l
}

func (l *lowering) newInput(first input, low, high int64) *graph.Node {
	l.firstDigits = append(l.firstDigits, first)
	return l.graph.Input(len(l.firstDigits)-1, low, high)
}

// encoded returns the number whose binary digits are the planes of a state.
func (l *lowering) encoded(state *graph.Node) *graph.Node {
	if l.Marked == 0 {
		return state
	}
	b := l.graph
	marked := b.Whole(int64(l.Marked))
	code := b.Apply(graph.Subtract, state, b.Apply(graph.Less, marked, state))
	inPlace := b.Apply(graph.ShiftLeft, b.Bounded(code, 0, int64(l.States-1)), b.Whole(1))
	planes := b.Apply(graph.Select, b.Apply(graph.Equal, state, marked), b.Whole(1), inPlace)
	return b.Bounded(planes, 0, 1<<l.Planes()-1)
}

// replace is for [graph.Builder.Rewrite].
func (l *lowering) replace(n *graph.Node, rewrite func(*graph.Node) *graph.Node) *graph.Node {
	const ofField = graph.UsesPosition | graph.UsesGeneration
	switch {
	case n.Uses != 0 && n.Uses&^ofField == 0 && !n.Real:
		l.fields = append(l.fields, n)
		return l.newInput(input{kind: fieldInput, index: len(l.fields) - 1}, n.Low, n.High)
	case n.Op == graph.Dice:
		l.throws = append(l.throws, n.Index)
	case n.Op == graph.Sum:
		return l.replaceSum(n, rewrite)
	case n.Op == graph.Lookup && l.forDevice: // a long sum has far more digits than an index into the table
		return l.graph.Lookup(n.Table, l.graph.Clamp(rewrite(n.Args[0]), 0, int64(len(n.Table)-1)))
	case l.Marked == 0:
	case n.Op == graph.Cell:
		return l.state
	case n.Op == graph.Equal && l.asksIfMarked(n):
		return l.self
	}
	return nil
}

func (l *lowering) asksIfMarked(equal *graph.Node) bool {
	state, value := equal.Args[0], equal.Args[1]
	return state.Op == graph.Cell && value.IsConstant() && value.Low == int64(l.Marked)
}

func (l *lowering) replaceSum(n *graph.Node, rewrite func(*graph.Node) *graph.Node) *graph.Node {
	b := l.graph
	if l.Marked != 0 { // every neighbor adds what a dead one does, and each marked one the difference
		terms := n.Terms(l.States)
		ifAllDead := b.Whole(terms[0] * int64(n.Stencil.Total))
		marks := l.sumOver(n.Stencil, b.Neighbor())
		return b.Apply(graph.Add, ifAllDead, b.Apply(graph.Multiply, marks, b.Whole(terms[l.Marked]-terms[0])))
	}
	if len(n.CenterParts()) > 0 {
		return b.Sum(n.Stencil, rewrite(n.Args[0]))
	}
	return l.sumOver(n.Stencil, rewrite(n.Args[0]))
}

// sumOver returns the sum of a term that follows from the neighbor alone. Over a box that is added up
// one axis at a time, center and all. The center's term is then taken away, which a table often absorbs.
func (l *lowering) sumOver(stencil *graph.Stencil, term *graph.Node) *graph.Node {
	b := l.graph
	listed := b.Sum(stencil, term)
	if l.forDevice && isLongSum(listed) {
		return l.longSum(listed)
	}
	if !stencil.IsBox || listed.IsConstant() {
		return listed
	}
	own := b.Rewrite(term, func(n *graph.Node, _ func(*graph.Node) *graph.Node) *graph.Node {
		if n.Op == graph.Neighbor {
			return l.self
		}
		return nil
	})
	whole := l.boxSum(stencil.Reach, own)
	if stencil.HasCenter {
		return whole
	}
	return b.Bounded(b.Apply(graph.Subtract, whole, own), listed.Low, listed.High)
}

func (l *lowering) longSum(sum *graph.Node) *graph.Node {
	seenStates := int(l.self.High) + 1
	l.longSums = append(l.longSums, LongSum{
		Stencil: sum.Stencil,
		Terms:   sum.Terms(seenStates),
		Digits:  widthOf(sum.Low, sum.High),
	})
	return l.newInput(input{kind: longSumInput, index: len(l.longSums) - 1}, sum.Low, sum.High)
}

func (l *lowering) boxSum(radius int, term *graph.Node) *graph.Node {
	shape := box{radius: radius, most: int(term.High)}
	index := 0
	for index < len(l.boxes) && (l.terms[index] != term || l.boxes[index].radius != radius) {
		index++
	}
	first, most := input{kind: boxInput, index: index}, int64(shape.mostOver(l.dims))
	if index < len(l.boxes) {
		return l.graph.Input(slices.Index(l.firstDigits, first), 0, most)
	}
	l.boxes = append(l.boxes, shape)
	l.terms = append(l.terms, term)
	return l.newInput(first, 0, most)
}

// withBoxesCapped gives each box the fewest digits that tell apart the sums that matter to the next planes.
// B4/S4 need not know by how much a sum is past 7, and so saves a sixth of its gates.
func (l *lowering) withBoxesCapped(planes *graph.Node) *graph.Node {
	for index := range l.boxes {
		x := &l.boxes[index]
		number := slices.Index(l.firstDigits, input{kind: boxInput, index: index})
		most := int64(x.mostOver(l.dims))
		isSum := func(n *graph.Node) bool { return n.Op == graph.Input && n.Index == number }
		withSumIn := func(low, high int64) *graph.Node {
			return l.graph.Rewrite(planes, func(n *graph.Node, _ func(*graph.Node) *graph.Node) *graph.Node {
				if isSum(n) {
					return l.graph.Input(number, low, high)
				}
				return nil
			})
		}
		for digits := widthOf(0, int64(x.most)) + 1; digits < widthOf(0, most); digits++ {
			// Ranges make a constant of whatever is the same for all these sums.
			if !slices.ContainsFunc(graph.Walk(nil, withSumIn(1<<(digits-1), most)), isSum) {
				x.mostDigits = digits
				planes = withSumIn(0, 1<<digits-1)
				break
			}
		}
	}
	return planes
}

// leaf returns the digits of a leaf of the new graph.
func (l *lowering) leaf(n *graph.Node) []Wire {
	first := input{kind: cellInput, offset: n.Offset}
	switch n.Op {
	case graph.Neighbor:
		first.kind = neighborInput
	case graph.Dice:
		first = input{kind: diceInput, index: slices.Index(l.throws, n.Index)}
	case graph.Input:
		first = l.firstDigits[n.Index]
	}
	return eachDigit(widthOf(n.Low, n.High), func(digit int) Wire {
		in := first
		in.digit += digit
		return l.load(in)
	})
}

func (l *lowering) load(in input) Wire {
	number, known := l.inputNumbers[in]
	if !known {
		number = len(l.inputs)
		l.inputNumbers[in] = number
		l.inputs = append(l.inputs, in)
	}
	return l.gates.load(Center, number)
}

// atNeighbor returns an input of a sum's term, for the neighbor at an offset.
func (l *lowering) atNeighbor(number int, offset graph.Offset) Wire {
	in := l.inputs[number]
	if in.kind == neighborInput {
		in.kind, in.offset = cellInput, offset
	}
	return l.load(in)
}
