package space

import "iter"

// A Soup is a box of random cells in state 1. Its cells depend on these three
// fields alone, and moving the box moves them with it.
type Soup struct {
	Box     Box
	Density float64
	Seed    int64
}

// Bounds returns the box.
func (s Soup) Bounds() Box { return s.Box }

// Chunks visits the soup as a series of small grids, each newly made.
func (s Soup) Chunks() iter.Seq[*Grid] {
	return func(yield func(*Grid) bool) {
		pieces := NewLattice(s.Box.Min, 1024, 256, 4)
		for key := range pieces.Keys(s.Box).Points() {
			if !yield(s.grid(pieces.Box(key).Intersect(s.Box))) {
				return
			}
		}
	}
}

// grid makes the part of the soup in box, which starts a whole number of words into it.
func (s Soup) grid(box Box) *Grid {
	grid, width := NewGrid(box), box.Size()[0]
	words, threshold := grid.Plane(0).Words[:0], uint64(s.Density*(1<<32))
	for start := range box.Rows() {
		within, row := start.Sub(s.Box.Min), mix(uint64(s.Seed))
		for _, c := range within[1:] {
			row = mix(row + uint64(c))
		}
		for x := int64(0); x < width; x += 64 {
			word := randomBits(mix(row+uint64(within[0]+x)), threshold)
			words = append(words, word&lowBits(int(min(64, width-x))))
		}
	}
	return grid
}

// randomBits compares 64 random 32-bit numbers with threshold at once, a binary
// digit at a time, and stops when all are decided.
func randomBits(state, threshold uint64) uint64 {
	if threshold >= 1<<32 {
		return ^uint64(0)
	}
	below, undecided := uint64(0), ^uint64(0)
	for rest := uint32(threshold); rest != 0 && undecided != 0; rest <<= 1 {
		state += golden
		digits := mix(state)
		if rest>>31 == 1 {
			below |= undecided &^ digits
			undecided &= digits
		} else {
			undecided &^= digits
		}
	}
	return below
}

const golden = 0x9e3779b97f4a7c15

// mix is the SplitMix64 output function.
func mix(z uint64) uint64 {
	z += golden
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
