package hashlife

import (
	"encoding/binary"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// squareLeaves are the [leaves] of a uniform 2D rule that has no small circuit, such as a large table.
//
// Such a rule is slow over each cell, but the patterns that suit HashLife are made of few arrangements. So cells go
// in squares of 2 by 2, and a cache remembers what the middle of four squares becomes:
//
//	a a b b
//	a A B b        A B
//	c C D d   ->   C D, a generation on
//	c c d d
//
// A leaf is only four squares, since small nodes recur more often. Its key is a node's, with squares for ids.
type squareLeaves struct {
	rule  rules.Rule
	block rules.Block
	// cache starts as all zeros, which is right, since empty space stays empty.
	cache [1 << cacheDigits]cachedStep
}

// A square has a byte for each cell: from the lowest, NW, NE, SW and SE.
type square = uint32

type cachedStep struct {
	four quad
	next square
}

const (
	squareLeafLevel = 2
	// gridSide is that of a node of [gridLevel] in 2D.
	gridSide = 16
	// cacheDigits is the log of how many steps the cache holds.
	cacheDigits = 16
)

func newSquareLeaves(rule rules.Rule) *squareLeaves {
	l := &squareLeaves{rule: rule}
	l.block.Resize([]int{2, 2}, 1)
	return l
}

func (l *squareLeaves) leafLevel() int { return squareLeafLevel }
func (l *squareLeaves) keyWords() int  { return quadWords }

// A patch is the cells of a node of [gridLevel], row by row.
type patch [gridSide * gridSide]uint8

// quarterAt returns where a quarter of a node lies among rows of some length, from the node's own corner.
func quarterAt(quarter, level, rowLength int) int {
	return (quarter/2*rowLength + quarter%2) << (level - 1)
}

func drawSquare(cells square, rows []uint8, rowLength int) {
	binary.LittleEndian.PutUint16(rows, uint16(cells))
	binary.LittleEndian.PutUint16(rows[rowLength:], uint16(cells>>16))
}

// drawPatch writes the cells of a node, or below the leaves of a square, into a patch from its corner on.
func drawPatch(s *stores, node id, level int, cells []uint8) {
	if level < squareLeafLevel {
		drawSquare(node, cells, gridSide)
		return
	}
	for i, child := range s[level].key(node) {
		drawPatch(s, child, level-1, cells[quarterAt(i, level, gridSide):])
	}
}

// internPatch is the inverse of drawPatch.
func internPatch(s *stores, level int, cells []uint8) id {
	if level < squareLeafLevel {
		return square(binary.LittleEndian.Uint16(cells)) | square(binary.LittleEndian.Uint16(cells[gridSide:]))<<16
	}
	var children [quadWords]id
	for i := range children {
		children[i] = internPatch(s, level-1, cells[quarterAt(i, level, gridSide):])
	}
	return s[level].intern(children[:])
}

func (l *squareLeaves) toGrid(s *stores, node id) *space.Grid {
	var cells patch
	drawPatch(s, node, gridLevel(2), cells[:])
	grid := space.NewGrid(space.Cube(space.Point{}, 2, gridLevel(2)))
	for y := range gridSide {
		grid.WriteRow(space.Point{0, int64(y)}, cells[y*gridSide:][:gridSide])
	}
	return grid
}

func (l *squareLeaves) fromGrid(s *stores, grid *space.Grid) id {
	var cells patch
	for y := range gridSide {
		grid.ReadRow(grid.Box().Min.Add(space.Point{0, int64(y)}), cells[y*gridSide:][:gridSide])
	}
	return internPatch(s, gridLevel(2), cells[:])
}

// advance is [universe.combinePlane] one level lower, where the cache stands for the results of nodes.
func (l *squareLeaves) advance(s *store, children []id, generations, _ int) id {
	a, b, c, d := s.quad(children[0]), s.quad(children[1]), s.quad(children[2]), s.quad(children[3])
	between := halvesBetween(a, b, c, d)
	middle := between[2]
	if generations > 0 {
		var halves [9]square
		for i, four := range [...]quad{a, between[0], b, between[1], between[2], between[3], c, between[4], d} {
			halves[i] = l.step(four)
		}
		var quarters [quadWords]square
		for i, four := range quartersOf(&halves) {
			if generations > 1 {
				quarters[i] = l.step(four)
			} else {
				quarters[i] = middleSquare(four)
			}
		}
		middle = quadOf(quarters[0], quarters[1], quarters[2], quarters[3])
	}
	return s.findQuad(middle, middle.tag())
}

// middleSquare returns the middle of four squares, as it is now.
func middleSquare(four quad) square {
	squares := four.children()
	// Each square gives the cell in its opposite corner.
	nw, ne, sw, se := uint8(squares[0]>>24), uint8(squares[1]>>16), uint8(squares[2]>>8), uint8(squares[3])
	return square(nw) | square(ne)<<8 | square(sw)<<16 | square(se)<<24
}

// step returns the middle of four squares, a generation on.
func (l *squareLeaves) step(four quad) square {
	known := &l.cache[mix(mix(0, four.upper), four.lower)>>(64-cacheDigits)]
	if known.four != four {
		*known = cachedStep{four, l.askRule(four)}
	}
	return known.next
}

func (l *squareLeaves) askRule(four quad) square {
	const rowLength = 1 << squareLeafLevel
	for i, cells := range four.children() {
		drawSquare(cells, l.block.In[quarterAt(i, squareLeafLevel, rowLength):], rowLength)
	}
	l.rule.Step(&l.block)
	return binary.LittleEndian.Uint32(l.block.Out)
}
