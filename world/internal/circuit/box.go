package circuit

import (
	"cmp"
	"math/bits"

	"github.com/voxlife/voxlife/rules/graph"
)

// A box is summed by adding a row of terms along x, a row of those sums along y, and so on.

// A spread says where in Scratch the sums over the first axes are.
type spread struct {
	first, part int // the word for the tile's first, and the distance from one digit to the next
}

// mostOver returns the highest sum over so many axes.
func (x *box) mostOver(axes int) int {
	most := x.most
	for range axes {
		most *= 2*x.radius + 1
	}
	return most
}

func (x *box) digitsOver(axes int) int { return x.digitsUpTo(x.mostOver(axes)) }

func (x *box) digitsUpTo(most int) int {
	return min(bits.Len(uint(most)), cmp.Or(x.mostDigits, bits.UintSize))
}

// boxTotal adds up a part of a box that can come to so much.
func (b *builder) boxTotal(x *box, s sum, most int) []Wire {
	digits := x.digitsUpTo(most)
	if digits != x.mostDigits {
		return b.total(s, digits)
	}
	b.shorten(&s, digits-1, 1)
	top := zero
	for _, column := range s[min(digits-1, len(s)):] {
		for _, wire := range column {
			top = b.gate(Or, top, wire)
		}
	}
	return append(b.total(s, digits-1), top)
}

// sumAlong adds up a row of the sums over the earlier axes, around a word.
func (c *compiler) sumAlong(b *builder, x *box, axis int, earlier spread, word int) []Wire {
	var s sum
	for step := -x.radius; step <= x.radius; step++ {
		if axis == 0 {
			s.addDigits(b.apply(x.term, func(number int) Wire {
				return c.cell(b, c.logic.inputs[number].digit, graph.Offset{step}, word)
			}), 1)
			continue
		}
		for digit := range x.digitsOver(axis) {
			s.addAt(digit, b.load(Scratch, earlier.first+digit*earlier.part+word+step*c.Stride[axis]))
		}
	}
	return b.boxTotal(x, s, x.mostOver(axis+1))
}

// partialSums adds a pass for each of the first axes, leaving alone the words of Scratch before from.
// To stay in the first-level cache, each pass writes over the sums that it reads, a little behind them.
func (c *compiler) partialSums(x *box, axes, from int) spread {
	behind := func(axis int) int { return RoundUp(c.Reach * c.Stride[axis]) }
	lead := VectorWords
	for axis := 1; axis < c.Dims; axis++ {
		lead += behind(axis)
	}
	sums := spread{first: from + lead, part: lead + c.Body + c.Lead()}
	for axis := range axes {
		b := newBuilder(c.Body + 2*c.rim())
		digits := c.sumAlong(b, x, axis, sums, -c.rim())
		sums.first -= behind(axis)
		for digit, wire := range digits {
			b.store(Scratch, sums.first+digit*sums.part-c.rim(), wire)
		}
		c.program.ScratchWords = max(c.program.ScratchWords, from+len(digits)*sums.part)
		if axis == 0 {
			b.pass.feeds = Span{from, from + len(digits)*sums.part}
		}
		c.program.Passes = append(c.program.Passes, b.finish())
	}
	return sums
}

const (
	// maxRolledGates keeps a rolled pass within the processor's cache of decoded instructions.
	maxRolledGates = 1800
	// A layer takes about so many gates for each digit of the sum, and for each plane that it stores.
	gatesPerDigit, gatesPerPlane = 12, 4
)

// rolls reports whether rollBox suits the rule and the layout.
func (c *compiler) rolls() bool {
	layer := c.Stride[c.Dims-1]
	if !c.Roll || c.Dims != 3 || c.Reach != 1 || layer%VectorWords != 0 || len(c.logic.boxes) != 1 {
		return false
	}
	sumGates := gatesPerDigit * c.logic.boxes[0].digitsOver(c.Dims)
	gatesPerLayer := sumGates + c.logic.next.size() + gatesPerPlane*c.logic.Planes()
	return !c.logic.HasDice() && c.Body/layer*gatesPerLayer <= maxRolledGates
}

// rollBox makes the last pass cover one layer of the outermost axis, and go through all the layers at each word.
// The sums over the last two axes then stay in registers, and two layers share the sum of the pair.
func (c *compiler) rollBox() {
	b, x, layer := c.last, &c.logic.boxes[0], c.Stride[c.Dims-1]
	b.pass.Words = layer
	earlier := c.partialSums(x, c.Dims-2, c.Body)
	c.reserveFieldsAndKeys()
	add := func(layers int, these, those []Wire) []Wire {
		var s sum
		s.addDigits(these, 1)
		s.addDigits(those, 1)
		return b.boxTotal(x, s, layers*x.mostOver(c.Dims-1))
	}
	// Asked again, this gives the same wires.
	at := func(word int) []Wire { return c.sumAlong(b, x, c.Dims-2, earlier, word) }
	finish := func(word int, total []Wire) { c.finish(word, func(int) []Wire { return total }) }
	for word := 0; word < c.Body; word += 2 * layer {
		pair := add(2, at(word), at(word+layer))
		finish(word, add(3, pair, at(word-layer)))
		if word+layer < c.Body {
			finish(word+layer, add(3, pair, at(word+2*layer)))
		}
	}
}
