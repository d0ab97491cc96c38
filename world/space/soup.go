package space

import (
	"iter"
	"math/bits"
)

// A Soup is a box of random cells. Its cells depend on its fields alone, and moving the box moves them with it.
// It takes no memory: cells are made when they are asked for.
type Soup struct {
	Box Box
	// Density is the chance that a cell is live, from 0 to 1.
	Density float64
	Seed    int64
	SoupStyle
}

// A SoupStyle is the shape, symmetry and states of a [Soup]. The zero SoupStyle fills the box with state 1.
type SoupStyle struct {
	// Ball keeps only the cells whose centers lie in the ellipsoid that fills the box.
	Ball bool
	// Thickness, if above 0, leaves out the same shape with a size smaller by twice this.
	// An axis on which the box has only one cell does not shrink, so a flat ball becomes a ring.
	Thickness int64
	// Symmetry must suit the box; see [Symmetry.Check].
	Symmetry Symmetry
	// States has a byte, other than 0, for each state from which a live cell draws evenly.
	// It does not change which cells are live. It is a string so that soups can be compared with ==.
	States string
}

// Bounds returns the box.
func (s Soup) Bounds() Box { return s.Box }

// Chunks visits the soup as a series of small grids, each newly made.
func (s Soup) Chunks() iter.Seq[*Grid] {
	return func(yield func(*Grid) bool) {
		maker := newSoupMaker(s)
		for region := range s.Regions() {
			grid := NewGrid(region)
			maker.fill(grid, region)
			if !yield(grid) {
				return
			}
		}
	}
}

// Read fills dst with the cells in its box.
func (s Soup) Read(dst *Grid) {
	dst.Clear()
	maker := newSoupMaker(s)
	wanted := dst.box.Intersect(s.Box)
	lattice := s.lattice()
	for key := range lattice.Keys(wanted).Points() {
		maker.fill(dst, lattice.Box(key).Intersect(wanted))
	}
}

// Regions visits the boxes of [Soup.Chunks] without making their cells.
// It takes no time over the space outside the soup's shape.
func (s Soup) Regions() iter.Seq[Box] {
	lattice := s.lattice()
	shape := s.shape()
	// visit halves a box of keys along its last long axis, so that regions come with x varying fastest.
	var visit func(keys Box, yield func(Box) bool) bool
	visit = func(keys Box, yield func(Box) bool) bool {
		box := Box{lattice.Box(keys.Min).Min, lattice.Box(keys.Max).Max}.Intersect(s.Box)
		if !shape.meets(box) {
			return true
		}
		if keys.Min == keys.Max {
			return yield(box)
		}
		axis := MaxDims - 1
		for keys.Min[axis] == keys.Max[axis] {
			axis--
		}
		lower, upper := keys, keys
		lower.Max[axis] = (keys.Min[axis] + keys.Max[axis]) / 2
		upper.Min[axis] = lower.Max[axis] + 1
		return visit(lower, yield) && visit(upper, yield)
	}
	return func(yield func(Box) bool) {
		if !s.Box.Empty() {
			visit(lattice.Keys(s.Box), yield)
		}
	}
}

func (s Soup) lattice() Lattice {
	if s.Symmetry != NoSymmetry {
		return NewLattice(s.Box.Min, foldSide, foldSide, foldSide)
	}
	return NewLattice(s.Box.Min, 1024, 256, 4)
}

// A soupWord is the dice of 64 cells along x, which start a whole number of words into the soup's box.
type soupWord struct {
	live uint64
	key  uint64 // from which their states are drawn
}

// A soupMaker makes the cells of a soup. What it makes for given fields is frozen, since configs rely on it.
type soupMaker struct {
	Soup
	shape     soupShape
	threshold uint64
	folded    foldCache
}

func newSoupMaker(s Soup) *soupMaker {
	return &soupMaker{Soup: s, shape: s.shape(), threshold: uint64(s.Density * (1 << 32))}
}

// fill makes the cells of box, which lies in one region, in a grid that is dead there.
func (m *soupMaker) fill(grid *Grid, box Box) {
	mirrorsRows := m.mirrorsRows()
	if m.Symmetry != NoSymmetry && !mirrorsRows {
		m.folded.reset(m.shape.outer.size)
	}
	for start := range box.Rows() {
		for _, span := range m.shape.spans(start) {
			start[0] = max(span.first, box.Min[0])
			length := min(span.last, box.Max[0]) - start[0] + 1
			switch {
			case length <= 0:
			case m.Symmetry == NoSymmetry:
				m.fillRun(grid, start, int(length))
			case mirrorsRows:
				m.fillMirroredRun(grid, start, int(length))
			default:
				m.fillFoldedRun(grid, start, int(length))
			}
		}
	}
}

// fillRun makes so many cells along x, a word at a time.
func (m *soupMaker) fillRun(grid *Grid, start Point, length int) {
	within := start.Sub(m.Box.Min)
	row := m.rowKey(within)
	words := grid.planes[0].Words
	rowStart := grid.planes[0].rowIndex(start) * 64
	for x := within[0]; length > 0; {
		skipped := int(x % 64)
		n := min(length, 64-skipped)
		word := m.word(row, x-int64(skipped))
		if m.States == "" {
			writeBits(words, rowStart+int(start[0]-grid.box.Min[0]), n, word.live>>skipped)
		} else {
			var states [64]uint8
			m.drawStates(word, &states)
			grid.WriteRow(start, states[skipped:skipped+n])
		}
		x += int64(n)
		start[0] += int64(n)
		length -= n
	}
}

// rowKey hashes the row of a point, which is measured from the corner of the box.
func (m *soupMaker) rowKey(within Point) uint64 {
	row := mix(uint64(m.Seed))
	for _, c := range within[1:] {
		row = mix(row + uint64(c))
	}
	return row
}

// word throws the dice of a row from x, which is a multiple of 64.
func (m *soupMaker) word(row uint64, x int64) soupWord {
	key := mix(row + uint64(x))
	return soupWord{live: randomBits(key, m.threshold), key: ^key}
}

// cellsPerDraw is how many cells take their states from one random number, each from its own 16 bits.
const cellsPerDraw = 4

// draw returns the random number of one group of a word's cells.
func (w soupWord) draw(group int) uint64 { return mix(w.key + uint64(group)*golden) }

// pick returns the one of states that a member of a group has, if it is live.
func pick(states string, draw uint64, member int) uint8 {
	choice, _ := bits.Mul64(bits.RotateLeft64(draw, 16*member), uint64(len(states)))
	return states[choice]
}

// drawStates fills in the states of a word's cells.
func (m *soupMaker) drawStates(word soupWord, states *[64]uint8) {
	for group, live := 0, word.live; live != 0; group, live = group+1, live>>cellsPerDraw {
		draw := word.draw(group)
		four := states[group*cellsPerDraw:][:cellsPerDraw]
		four[0] = pick(m.States, draw, 0) * uint8(live&1)
		four[1] = pick(m.States, draw, 1) * uint8(live>>1&1)
		four[2] = pick(m.States, draw, 2) * uint8(live>>2&1)
		four[3] = pick(m.States, draw, 3) * uint8(live>>3&1)
	}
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
