package space

import (
	"fmt"
	"math/bits"
	"slices"
)

// A Symmetry is a group of turns and reflections, about the center of its box, that leave a [Soup] as it is.
// It must be one of the constants.
type Symmetry uint8

// The symmetries.
const (
	NoSymmetry Symmetry = iota
	Mirror1             // across x
	Mirror2             // across x and y
	Rotate2             // a half turn in the x-y plane
	Rotate4             // a quarter turn in it
	Mirror3             // across x, y and z
	Square              // all 8 of the square in the x-y plane
	Cubic               // all 48 of the cube
)

var symmetries = [...]struct {
	name string
	// axes is how many it needs, and the first equalSides of them must be equally long.
	axes, equalSides int
}{
	NoSymmetry: {"none", 1, 1},
	Mirror1:    {"mirror", 1, 1},
	Mirror2:    {"mirror2", 2, 1},
	Rotate2:    {"rotate2", 2, 1},
	Rotate4:    {"rotate4", 2, 2},
	Mirror3:    {"mirror3", 3, 1},
	Square:     {"square", 2, 2},
	Cubic:      {"cubic", 3, 3},
}

// SymmetryNames lists the word for each [Symmetry], at the index that is its value.
func SymmetryNames() []string {
	var names []string
	for _, symmetry := range symmetries {
		names = append(names, symmetry.name)
	}
	return names
}

// String returns the symmetry's word in a config.
func (s Symmetry) String() string { return symmetries[s].name }

// Check says why a soup whose size has these entries cannot have the symmetry, or is nil.
func (s Symmetry) Check(size []int64) error {
	needs := symmetries[s]
	if len(size) < needs.axes {
		return fmt.Errorf("the symmetry %s needs %s axes", s, []string{"", "one or more", "two", "three"}[needs.axes])
	}
	for _, side := range size[:needs.equalSides] {
		if side != size[0] {
			as := []string{2: "high", 3: "high and as deep"}[needs.equalSides]
			return fmt.Errorf("the symmetry %s needs a soup as %s as it is wide", s, as)
		}
	}
	return nil
}

// Fit returns a size with its sides cut down, where the symmetry needs them to be equal.
func (s Symmetry) Fit(size Point) Point {
	sides := size[:symmetries[s].equalSides]
	shortest := slices.Min(sides)
	for axis := range sides {
		sides[axis] = shortest
	}
	return size
}

// fold returns the cell that decides (x, y, z): the least of its images, comparing x first.
// Coordinates run from 0 to those of last.
func (s Symmetry) fold(x, y, z int64, last *Point) (int64, int64, int64) {
	otherX, otherY := last[0]-x, last[1]-y
	switch s {
	case NoSymmetry:
	case Mirror1:
		x = min(x, otherX)
	case Mirror2:
		x, y = min(x, otherX), min(y, otherY)
	case Rotate2:
		x, y = lesserPair(x, y, otherX, otherY)
	case Rotate4:
		turnedX, turnedY := lesserPair(otherY, x, y, otherX)
		x, y = lesserPair(x, y, otherX, otherY)
		x, y = lesserPair(x, y, turnedX, turnedY)
	case Mirror3:
		x, y, z = min(x, otherX), min(y, otherY), min(z, last[2]-z)
	case Square:
		x, y = ordered(min(x, otherX), min(y, otherY))
	case Cubic:
		x, y = ordered(min(x, otherX), min(y, otherY))
		y, z = ordered(y, min(z, last[2]-z))
		x, y = ordered(x, y)
	}
	return x, y, z
}

func ordered(a, b int64) (low, high int64) { return min(a, b), max(a, b) }

func lesserPair(x1, y1, x2, y2 int64) (x, y int64) {
	if x1 < x2 || x1 == x2 && y1 < y2 {
		return x1, y1
	}
	return x2, y2
}

// foldSide is the side of a symmetric soup's regions. Such a cube folds onto about as many cells,
// whichever way it turns, and so each word of dice serves about 64 of them.
const foldSide = 64

// A foldCache holds the words that one region folds onto. A word's slot comes from the low bits of its place.
type foldCache struct {
	slots        []foldSlot
	yMask, zMask int64
}

type foldSlot struct {
	x, y, z int64 // x counts words from 1, so that the zero foldSlot is free
	word    soupWord
}

// reset empties the cache, for a soup of that size. A search makes many small soups, and they get small caches.
func (c *foldCache) reset(size Point) {
	if c.slots != nil {
		clear(c.slots)
		return
	}
	c.yMask = 1<<bits.Len64(uint64(min(size[1], foldSide)-1)) - 1
	c.zMask = 1<<bits.Len64(uint64(min(size[2], foldSide)-1)) - 1
	c.slots = make([]foldSlot, 2*(c.yMask+1)*(c.zMask+1))
}

func (c *foldCache) slot(x, y, z int64) *foldSlot {
	return &c.slots[((z&c.zMask)*(c.yMask+1)+y&c.yMask)*2+x&1]
}

// mirrorsRows reports whether each row is half of one of the soup with no symmetry, and then that half backwards,
// all in one word.
func (m *soupMaker) mirrorsRows() bool {
	isMirror := m.Symmetry == Mirror1 || m.Symmetry == Mirror2 || m.Symmetry == Mirror3
	return isMirror && m.States == "" && m.shape.outer.size[0] <= foldSide
}

// fillMirroredRun is a quicker fillFoldedRun, for a soup that mirrorsRows.
func (m *soupMaker) fillMirroredRun(grid *Grid, start Point, length int) {
	within, last := start.Sub(m.Box.Min), m.Box.Max.Sub(m.Box.Min)
	_, within[1], within[2] = m.Symmetry.fold(0, within[1], within[2], &last)
	half := m.word(m.rowKey(within), 0).live & lowBits(int(last[0]/2+1))
	row := half | bits.Reverse64(half)>>(63-last[0])
	grid.planes[0].setBits(start, length, row>>within[0])
}

// fillFoldedRun makes up to foldSide cells along x, each as the soup with no symmetry has the cell that it folds onto.
func (m *soupMaker) fillFoldedRun(grid *Grid, start Point, length int) {
	within := start.Sub(m.Box.Min)
	last := m.Box.Max.Sub(m.Box.Min)
	var states [foldSide]uint8
	var live uint64
	for i := range length {
		x, y, z := m.Symmetry.fold(within[0]+int64(i), within[1], within[2], &last)
		column, bit := x>>6+1, int(x&63)
		slot := m.folded.slot(column, y, z)
		if slot.x != column || slot.y != y || slot.z != z {
			row := within
			row[1], row[2] = y, z
			*slot = foldSlot{column, y, z, m.word(m.rowKey(row), x-int64(bit))}
		}
		isLive := slot.word.live >> bit & 1
		live |= isLive << i
		if m.States != "" {
			states[i] = uint8(isLive) * pick(m.States, slot.word.draw(bit/cellsPerDraw), bit%cellsPerDraw)
		}
	}
	if m.States == "" {
		grid.planes[0].setBits(start, length, live)
	} else {
		grid.WriteRow(start, states[:length])
	}
}
