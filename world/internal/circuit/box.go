package circuit

import "math/bits"

// A box is counted by adding a row of cells along x, a row of those sums along y, and so on. The count includes the cell itself.

// A spread says where in Scratch the sums over the first axes are.
type spread struct {
	first, part int // the word for the tile's first, and the distance from one digit to the next
}

// most returns the highest sum over so many axes.
func (c *compiler) most(axes int) int {
	most := 1
	for range axes {
		most *= 2*c.Reach + 1
	}
	return most
}

// sumAlong adds up a row of the sums over the earlier axes, around a word.
func (c *compiler) sumAlong(b *builder, axis int, earlier spread, word int) []Wire {
	var s sum
	for step := -c.Reach; step <= c.Reach; step++ {
		if axis == 0 {
			s.add(c.neighbor(b, step, c.Lead()+word), 1)
			continue
		}
		for digit := range bits.Len(uint(c.most(axis))) {
			s.add(b.load(Scratch, earlier.first+digit*earlier.part+word+step*c.Stride[axis]), 1<<digit)
		}
	}
	return b.total(s, c.most(axis+1))
}

// partialSums adds a pass for each of the first axes, leaving alone the words of Scratch before from.
// To stay in the first-level cache, each pass writes over the sums that it reads, a little behind them.
func (c *compiler) partialSums(axes, from int) spread {
	behind := func(axis int) int { return RoundUp(c.Reach * c.Stride[axis]) }
	lead := VectorWords
	for axis := 1; axis < c.Dims; axis++ {
		lead += behind(axis)
	}
	sums := spread{from + lead, lead + c.Body + c.Lead()}
	for axis := range axes {
		b := newBuilder(c.Body + 2*c.rim())
		digits := c.sumAlong(b, axis, sums, -c.rim())
		sums.first -= behind(axis)
		for digit, wire := range digits {
			b.store(Scratch, sums.first+digit*sums.part-c.rim(), wire)
		}
		c.program.ScratchWords = from + len(digits)*sums.part
		c.program.Passes = append(c.program.Passes, b.finish())
	}
	return sums
}

// maxRolledGates keeps a rolled pass within the processor's cache of decoded instructions.
const maxRolledGates = 1800

// rolls reports whether rollBox suits the layout.
func (c *compiler) rolls() bool {
	layer := c.Stride[c.Dims-1]
	if !c.Roll || c.Dims != 3 || c.Reach != 1 || layer%VectorWords != 0 {
		return false
	}
	gatesPerLayer := 12*bits.Len(uint(c.most(c.Dims))) + len(c.lives.gates) + 8*Planes(c.rule.States())
	return c.Body/layer*gatesPerLayer <= maxRolledGates
}

// rollBox makes the last pass cover one layer of the outermost axis, and go through all the layers at each word.
// The sums over the last two axes then stay in registers, and two layers share the sum of the pair.
func (c *compiler) rollBox() {
	b, layer := c.last, c.Stride[c.Dims-1]
	b.pass.Words = layer
	earlier := c.partialSums(c.Dims-2, c.Body)
	add := func(layers int, x, y []Wire) []Wire {
		var s sum
		for _, number := range [][]Wire{x, y} {
			for digit, wire := range number {
				s.add(wire, 1<<digit)
			}
		}
		return b.total(s, layers*c.most(c.Dims-1))
	}
	at := func(word int) []Wire { return c.sumAlong(b, c.Dims-2, earlier, word) } // asked again, it gives the same wires
	for word := 0; word < c.Body; word += 2 * layer {
		pair := add(2, at(word), at(word+layer))
		if c.finish(word, add(3, pair, at(word-layer))); word+layer < c.Body {
			c.finish(word+layer, add(3, pair, at(word+2*layer)))
		}
	}
}
