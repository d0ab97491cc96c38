package circuit

import (
	"slices"

	"github.com/voxlife/voxlife/rules/graph"
)

// A compiler lays a rule's logic over the words of a tile.
//
// Scratch holds, in order: the partial sums of each box, over whose start the last pass leaves
// the changed bits; the planes of the fields; and the dice's key for each row.
type compiler struct {
	Layout
	logic   *Logic
	last    *builder // the pass that applies the rule
	program Program
}

// Compile returns the program that steps a tile.
// Unless the layout is unwatched, it leaves the changed bits of each word at the start of Scratch.
func Compile(logic *Logic, layout Layout) *Program {
	c := compiler{Layout: layout, logic: logic, last: newBuilder(layout.Body)}
	c.program = Program{
		Logic:        logic,
		ScratchWords: layout.Body,
		Parameters:   make([]uint64, firstThrowKey+len(logic.throws)),
	}
	if !layout.Alone {
		c.program.LookAhead = min(layout.Dims, 3)
	}
	if !layout.Unwatched {
		c.last.pass.Folds = []Wire{Changed: zero, Occupied: zero}
	}
	if c.rolls() {
		c.rollBox()
	} else {
		c.stepWords()
	}
	c.program.Passes = append(c.program.Passes, c.last.finish())
	return &c.program
}

// stepWords makes a last pass that steps one word at each turn.
func (c *compiler) stepWords() {
	partial := make([]spread, len(c.logic.boxes))
	from := 0
	for i := range partial {
		partial[i] = c.partialSums(&c.logic.boxes[i], c.Dims-1, from)
		from = c.program.ScratchWords
	}
	c.reserveFieldsAndKeys()
	sums := make([][]Wire, len(partial))
	c.finish(0, func(box int) []Wire {
		if sums[box] == nil {
			sums[box] = c.sumAlong(c.last, &c.logic.boxes[box], c.Dims-1, partial[box], 0)
		}
		return sums[box]
	})
}

func (c *compiler) reserveFieldsAndKeys() {
	p := &c.program
	p.FieldsAt = RoundUp(p.ScratchWords)
	p.ScratchWords = p.FieldsAt + c.logic.fieldDigits()*c.Body
	if c.logic.HasDice() {
		for word := range c.Body {
			p.RowKeys = append(p.RowKeys, graph.PlaceKey(c.Row(word)))
		}
		p.ScratchWords += c.Body
	}
}

// finish adds the rule and the stores, for the word that is at an offset from the last pass's.
func (c *compiler) finish(word int, boxSum func(box int) []Wire) {
	b := c.last
	throws := map[int]*throw{}
	next := b.apply(c.logic.next, func(number int) Wire {
		switch in := c.logic.inputs[number]; in.kind {
		case boxInput:
			return boxSum(in.index)[in.digit]
		case fieldInput:
			return b.load(Scratch, c.program.FieldsAt+(c.logic.firstPlaneOf(in.index)+in.digit)*c.Body+word)
		case diceInput:
			if throws[in.index] == nil {
				throws[in.index] = c.newThrow(in.index, word)
			}
			return throws[in.index].digit(in.digit)
		default:
			return c.cell(b, in.digit, in.offset, word)
		}
	})
	maskAt := word
	if c.EvenLayers { // word is a whole number of layers, and one load then serves them all
		maskAt = 0
	}
	for plane, wire := range next {
		if !c.Solid {
			next[plane] = b.gate(And, wire, b.load(Mask, maskAt))
		}
	}
	if !c.Unwatched {
		c.watch(word, next)
	}
	planeWords := c.Body
	if c.Alone && c.Unwatched {
		planeWords = c.Spacing
	}
	for plane, wire := range next {
		b.store(New, plane*planeWords+word, wire)
	}
}

// watch adds a word's next planes to the folds, and leaves its changed bits in Scratch.
func (c *compiler) watch(word int, next []Wire) {
	b, folds := c.last, c.last.pass.Folds
	changed := zero
	for plane, wire := range next {
		// This gate is never folded away, since a bare load would be read only after its word is overwritten.
		differs := b.add(Gate{Op: Xor, In: [3]Wire{b.load(New, plane*c.Body+word), wire}})
		changed = b.gate(Or, changed, differs)
		folds[Occupied] = b.gate(Or, folds[Occupied], wire)
	}
	folds[Changed] = b.gate(Or, folds[Changed], changed)
	b.store(Scratch, word, changed)
}

// cell returns one plane of the cells at an offset from those of a word.
func (c *compiler) cell(b *builder, plane int, offset graph.Offset, word int) Wire {
	if plane >= c.logic.Seen && !c.Alone {
		return b.load(Old, plane*c.Body+word)
	}
	at := plane*c.Spacing + c.Lead() + word + c.distance(offset)
	center := b.load(Center, at)
	dx := offset[0]
	switch {
	case dx < 0 && c.Alone:
		return b.shift(Left, center, -dx)
	case dx > 0 && c.Alone:
		return b.shift(Right, center, dx)
	case dx < 0 && c.Width > 0:
		return b.gate(Or, b.shift(Left, center, -dx), b.shift(Right, b.load(West, at), c.Width+dx))
	case dx > 0 && c.Width > 0:
		return b.gate(Or, b.shift(Right, center, dx), b.shift(Left, b.load(East, at), c.Width-dx))
	case dx < 0:
		seen := b.shift(RightBy, b.load(West, at), WestShift)
		return b.gate(Or, b.shift(Left, center, -dx), b.shift(Right, seen, c.Reach+dx))
	case dx > 0:
		seen := b.shift(LeftBy, b.load(East, at), EastShift)
		return b.gate(Or, b.shift(Right, center, dx), b.shift(Left, seen, c.Reach-dx))
	}
	return center
}

// parameter returns a word that is the same in every turn.
func (c *compiler) parameter(index int) Wire {
	return c.last.add(Gate{Op: Parameter, Shift: uint8(index)})
}

// constantWord returns a parameter that no call changes.
func (c *compiler) constantWord(value uint64) Wire {
	first := firstThrowKey + len(c.logic.throws)
	if !slices.Contains(c.program.Parameters[first:], value) {
		c.program.Parameters = append(c.program.Parameters, value)
	}
	return c.parameter(first + slices.Index(c.program.Parameters[first:], value))
}
