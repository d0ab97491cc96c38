package circuit

import "github.com/voxlife/voxlife/rules/graph"

// longestInGates is the most neighbors that a device adds up in gates: a box of 11x11, 5x5x5 or 3x3x3x3.
// Each is a load of its own there, and a longer shader takes too long to compile.
const longestInGates = 125

// A LongSum is one that a device adds up a cell at a time, and then gives to the gates as planes.
type LongSum struct {
	Stencil *graph.Stencil
	// Terms has what a neighbor adds, for each value of the planes that neighbors see.
	Terms  []int64
	Digits int
}

func isLongSum(n *graph.Node) bool {
	if n.Op != graph.Sum || len(n.CenterParts()) > 0 {
		return false
	}
	return cellsIn(n.Stencil) > longestInGates || n.Reach() > maxReach || n.High > maxSum
}

// A Column is logic laid over some words that follow each other along the last axis, which share their partial sums.
// It is for a device, where each thread steps one column. Its words may be of any width.
type Column struct {
	// Gates are Zero, Ones, And, Or, Xor, AndNot, and loads of the Reads that their offsets number.
	Gates []Gate
	Reads []Read
	// Next has each plane of the first word, then each of the second, and so on.
	Next []Wire

	// A Read's Index is into one of these.
	Fields   []*graph.Node
	LongSums []LongSum
	Throws   []int
	Seed     uint64
}

// A Read is one digit of something, for the cells at an offset from those of a column's first word.
type Read struct {
	Of           Source
	Index, Digit int
	Offset       graph.Offset
}

// A Source is what a [Read] reads. Only cells are read at an offset along any axis but the last.
type Source uint8

// The sources.
const (
	OfCells Source = iota
	OfField
	OfLongSum
	OfDice
)

var sources = map[inputKind]Source{
	cellInput:    OfCells,
	fieldInput:   OfField,
	longSumInput: OfLongSum,
	diceInput:    OfDice,
}

type columnBuilder struct {
	*builder
	logic   *Logic
	reads   []Read
	numbers map[Read]int
}

// Column lays the logic over so many words of a world of dims dimensions.
func (l *Logic) Column(dims, length int) *Column {
	c := columnBuilder{builder: newBuilder(0), logic: l, numbers: map[Read]int{}}
	var next []Wire
	for word := range length {
		var at graph.Offset
		at[dims-1] = word
		next = append(next, c.step(dims, at)...)
	}
	whole := c.extract(next)
	return &Column{
		Gates:    whole.gates,
		Reads:    c.reads,
		Next:     whole.outputs,
		Fields:   l.fields,
		LongSums: l.longSums,
		Throws:   l.throws,
		Seed:     l.seed,
	}
}

// step returns the next planes of the word at an offset.
func (c *columnBuilder) step(dims int, at graph.Offset) []Wire {
	sums := map[int][]Wire{}
	return c.apply(c.logic.next, func(number int) Wire {
		in := c.logic.inputs[number]
		if in.kind == boxInput {
			if sums[in.index] == nil {
				sums[in.index] = c.boxSum(&c.logic.boxes[in.index], dims, at)
			}
			return sums[in.index][in.digit]
		}
		in.offset[dims-1] += at[dims-1]
		return c.read(Read{Of: sources[in.kind], Index: in.index, Digit: in.digit, Offset: in.offset})
	})
}

// boxSum adds up a box along its first axes, around an offset. Asked again, it gives the same wires.
func (c *columnBuilder) boxSum(x *box, axes int, at graph.Offset) []Wire {
	if axes == 0 {
		return c.apply(x.term, func(number int) Wire {
			return c.read(Read{Of: OfCells, Digit: c.logic.inputs[number].digit, Offset: at})
		})
	}
	var s sum
	for step := -x.radius; step <= x.radius; step++ {
		beside := at
		beside[axes-1] += step
		s.addDigits(c.boxSum(x, axes-1, beside), 1)
	}
	return c.boxTotal(x, s, x.mostOver(axes))
}

func (c *columnBuilder) read(read Read) Wire {
	number, known := c.numbers[read]
	if !known {
		number = len(c.reads)
		c.numbers[read] = number
		c.reads = append(c.reads, read)
	}
	return c.load(Center, number)
}
