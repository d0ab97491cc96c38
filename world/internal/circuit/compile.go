package circuit

import (
	"math/bits"

	"github.com/voxlife/voxlife/rules"
)

const (
	// maxTotal bounds the count, whose binary digits index a truth table.
	maxTotal = 1023
	// MaxReach is about where running sums start to cost less than adding each neighbor.
	MaxReach = 10
)

// For returns the rule as a count rule, if a circuit can be made for it.
func For(rule rules.Rule) (*rules.Count, bool) {
	counting, ok := rule.(rules.Counting)
	if !ok {
		return nil, false
	}
	count := counting.AsCount()
	return count, count.Reach() <= MaxReach && count.Neighborhood().Total() <= maxTotal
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
	c := compiler{Layout: layout, rule: rule}
	c.program.ScratchWords = layout.Body
	last := newBuilder(layout.Body)
	if rule.Neighborhood().IsBox() {
		c.finish(last, c.boxCount(last), !rule.Neighborhood().IncludesSelf())
	} else {
		c.finish(last, c.listedCount(last), false)
	}
	return &c.program
}

type compiler struct {
	Layout
	rule    *rules.Count
	program Program
}

// neighbor returns the live cells dx along x from those at a word of the Center array.
func (c *compiler) neighbor(b *builder, dx, word int) Wire {
	center := b.load(Center, word)
	switch {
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

// boxCount adds a row of cells along x, a row of those sums along y, and so on,
// in a pass for each axis. The count includes the cell itself.
//
// To stay in the first-level cache, each pass writes over the sums that it reads, a little behind them.
func (c *compiler) boxCount(last *builder) []Wire {
	window, behind := 2*c.Reach+1, func(axis int) int { return RoundUp(c.Reach * c.Stride[axis]) }
	body := VectorWords // where the sums of the tile's first word are, in each digit's part of Scratch
	for axis := 1; axis < c.Dims; axis++ {
		body += behind(axis)
	}
	part, digits := body+c.Body+c.Lead(), []Wire(nil)
	for axis, most := 0, window; ; axis, most = axis+1, most*window {
		b, start := last, 0
		if axis < c.Dims-1 {
			b, start = newBuilder(c.Body+2*c.rim()), -c.rim()
		}
		var s sum
		for step := -c.Reach; step <= c.Reach; step++ {
			if axis == 0 {
				s.add(c.neighbor(b, step, c.Lead()+start), 1)
			}
			for digit := range digits {
				s.add(b.load(Scratch, digit*part+body+start+step*c.Stride[axis]), 1<<digit)
			}
		}
		if digits = b.total(s, most); b == last {
			return digits
		}
		body -= behind(axis)
		for digit, wire := range digits {
			b.store(Scratch, digit*part+body+start, wire)
		}
		c.program.ScratchWords = len(digits) * part
		c.program.Passes = append(c.program.Passes, b.finish())
	}
}

// finish adds the rule, the fading states and the stores to the last pass.
func (c *compiler) finish(b *builder, count []Wire, extraSelf bool) {
	self := b.load(Center, c.Lead()) // the same as the first plane of Old, and nearer to hand
	lives := minimize(b, append(count, self), func(index int) (value, matters bool) {
		n, counts := index&(1<<len(count)-1), c.rule.Birth()
		if index>>len(count) == 1 {
			if counts = c.rule.Survive(); extraSelf {
				n--
			}
		}
		return counts.Has(n), n >= 0 && n <= c.rule.Neighborhood().Total()
	})
	changed, occupied := zero, zero
	for plane, next := range c.fade(b, self, lives) {
		changed = b.gate(Or, changed, b.gate(Xor, next, b.load(New, plane*c.Body)))
		occupied = b.gate(Or, occupied, next)
		b.store(New, plane*c.Body, next)
	}
	b.store(Scratch, 0, changed)
	b.pass.Folds = []Wire{Changed: changed, Occupied: occupied}
	c.program.Passes = append(c.program.Passes, b.finish())
}

// fade returns the next value of every plane.
func (c *compiler) fade(b *builder, self, lives Wire) []Wire {
	planes, lastAge := make([]Wire, Planes(c.rule.States())), c.rule.States()-2
	fading, spent := zero, ones
	for digit := range planes[1:] {
		age := b.load(Old, (digit+1)*c.Body)
		if fading = b.gate(Or, fading, age); lastAge>>digit&1 == 1 {
			spent = b.gate(And, spent, age) // no age is higher, so its set digits identify it
		}
	}
	mask := b.load(Mask, 0)
	planes[0] = b.gate(And, b.gate(AndNot, lives, fading), mask)
	carry := b.gate(Or, fading, b.gate(And, b.gate(AndNot, self, lives), mask))
	for digit := range planes[1:] {
		age := b.load(Old, (digit+1)*c.Body)
		planes[digit+1], carry = b.gate(AndNot, b.gate(Xor, age, carry), spent), b.gate(And, age, carry)
	}
	return planes
}
