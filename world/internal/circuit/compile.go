package circuit

import (
	"math/bits"

	"github.com/voxlife/voxlife/rules"
)

const (
	// MaxTotal bounds the count, whose binary digits index a truth table.
	MaxTotal = 1023
	// MaxReach is about where running sums start to cost less than adding each neighbor.
	MaxReach = 10
)

// For returns the rule as a count rule, if a circuit can be made for it.
func For(rule rules.Rule) (*rules.Count, bool) {
	counting, ok := rules.As[rules.Counting](rule)
	if !ok {
		return nil, false
	}
	count := counting.AsCount()
	return count, count.Reach() <= MaxReach && count.Neighborhood().Total() <= MaxTotal
}

// Planes returns the number of bit planes in a tile. Plane 0 marks state 1,
// and the rest hold state-1 in binary for the fading states.
func Planes(states int) int { return 1 + bits.Len(uint(states-2)) }

// A Layout says where a tile's words lie.
type Layout struct {
	Dims int
	// Reach is the rule's, and so the depth of the halo.
	Reach int
	// Stride is the distance in words between neighbors along each axis but x.
	Stride [6]int
	// Body is the length of one plane of a tile.
	Body int
	// Width is the cells in a word, if that is the same in all tiles, and otherwise 0.
	Width int
	// Solid says that every bit of every tile is a cell, so that there is no Mask.
	Solid bool
	// Roll asks for fewer operations in longer code, where the rule allows: see rollBox.
	Roll bool
}

// RoundUp rounds words up to whole vectors.
func RoundUp(words int) int { return (words + VectorWords - 1) / VectorWords * VectorWords }

// rim is the halo before and after the body, on the outermost axis.
func (l *Layout) rim() int { return RoundUp(l.Reach * l.Stride[l.Dims-1]) }

// Lead is where the body starts in the West, Center and East arrays. Beyond the
// halo it leaves room for loads whose results are thrown away.
func (l *Layout) Lead() int { return 2*l.rim() + VectorWords }

// Column is the length of the West, Center and East arrays.
func (l *Layout) Column() int { return l.Body + 2*l.Lead() }

// Compile returns the program that steps a tile. It leaves the changed bits of each word at the start of Scratch.
func Compile(rule *rules.Count, layout Layout) *Program {
	around := rule.Neighborhood()
	c := compiler{Layout: layout, rule: rule, last: newBuilder(layout.Body), program: Program{ScratchWords: layout.Body, LookAhead: min(layout.Dims, 3)}}
	c.last.pass.Folds = []Wire{Changed: zero, Occupied: zero}
	c.lives = outcome(rule, around.IsBox() && !around.IncludesSelf())
	switch {
	case !around.IsBox():
		c.finish(0, c.listedCount(c.last))
	case c.rolls():
		c.rollBox()
	default:
		c.finish(0, c.sumAlong(c.last, c.Dims-1, c.partialSums(c.Dims-1, 0), 0))
	}
	c.program.Passes = append(c.program.Passes, c.last.finish())
	return &c.program
}

type compiler struct {
	Layout
	rule    *rules.Count
	lives   formula
	last    *builder // the pass that applies the rule
	program Program
}

// outcome says, from the digits of a count and then the cell, whether the cell is next in state 1 if it is not fading.
// extraSelf says that the count has the cell in it, though the neighborhood does not.
func outcome(rule *rules.Count, extraSelf bool) formula {
	total := rule.Neighborhood().Total()
	most := total
	if extraSelf {
		most++
	}
	digits := bits.Len(uint(most))
	return minimize(digits+1, func(index int) (value, matters bool) {
		n, counts := index&(1<<digits-1), rule.Birth()
		if index>>digits == 1 {
			if counts = rule.Survive(); extraSelf {
				n--
			}
		}
		return counts.Has(n), n >= 0 && n <= total
	})
}

// neighbor returns the live cells dx along x from those at a word of the Center array.
func (c *compiler) neighbor(b *builder, dx, word int) Wire {
	center := b.load(Center, word)
	switch {
	case dx < 0 && c.Width > 0 && dx == -c.Reach:
		return b.gate(Or, b.shift(Left, center, -dx), b.shift(Right, b.load(West, word), c.Width+dx))
	case dx > 0 && c.Width > 0 && dx == c.Reach:
		return b.gate(Or, b.shift(Right, center, dx), b.shift(Left, b.load(East, word), c.Width-dx))
	case dx < 0:
		return b.gate(Or, b.shift(Left, center, -dx), b.shift(Right, b.shift(FromWest, b.load(West, word), 0), c.Reach+dx))
	case dx > 0:
		return b.gate(Or, b.shift(Right, center, dx), b.shift(Left, b.shift(FromEast, b.load(East, word), 0), c.Reach-dx))
	}
	return center
}

// listedCount adds the neighbors one by one.
func (c *compiler) listedCount(b *builder) []Wire {
	var s sum
	for _, n := range c.rule.Neighborhood().Neighbors() {
		word := c.Lead()
		for axis := 1; axis < c.Dims; axis++ {
			word += n.Offset[axis] * c.Stride[axis]
		}
		s.add(c.neighbor(b, n.Offset[0], word), n.Weight)
	}
	return b.total(s, c.rule.Neighborhood().Total())
}

// finish adds the rule, the fading states and the stores for the word that is at an offset from the last pass's.
func (c *compiler) finish(word int, count []Wire) {
	b, folds := c.last, c.last.pass.Folds
	self := b.load(Center, c.Lead()+word) // the same as the first plane of Old, and nearer to hand
	changed := zero
	for plane, next := range c.fade(word, self, b.apply(c.lives, append(count, self))) {
		changed = b.gate(Or, changed, b.gate(Xor, next, b.load(New, plane*c.Body+word)))
		folds[Occupied] = b.gate(Or, folds[Occupied], next)
		b.store(New, plane*c.Body+word, next)
	}
	folds[Changed] = b.gate(Or, folds[Changed], changed)
	b.store(Scratch, word, changed)
}

// fade returns the next value of every plane.
func (c *compiler) fade(word int, self, lives Wire) []Wire {
	b := c.last
	planes, lastAge := make([]Wire, Planes(c.rule.States())), c.rule.States()-2
	fading, spent := zero, ones
	for digit := range planes[1:] {
		age := b.load(Old, (digit+1)*c.Body+word)
		if fading = b.gate(Or, fading, age); lastAge>>digit&1 == 1 {
			spent = b.gate(And, spent, age) // no age is higher, so its set digits identify it
		}
	}
	mask := ones
	if !c.Solid {
		mask = b.load(Mask, word)
	}
	planes[0] = b.gate(And, b.gate(AndNot, lives, fading), mask)
	carry := b.gate(Or, fading, b.gate(And, b.gate(AndNot, self, lives), mask))
	for digit := range planes[1:] {
		age := b.load(Old, (digit+1)*c.Body+word)
		planes[digit+1], carry = b.gate(AndNot, b.gate(Xor, age, carry), spent), b.gate(And, age, carry)
	}
	return planes
}
