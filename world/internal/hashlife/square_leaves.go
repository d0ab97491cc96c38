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
// A key is a leaf's 4 by 4 squares, row by row.
type squareLeaves struct {
	rule  rules.Rule
	block rules.Block
	// cache starts as all zeros, which is right, since empty space stays empty.
	cache [1 << cacheDigits]cachedStep
}

// A square has a byte for each cell: from the lowest, NW, NE, SW and SE.
type square = uint32

// A column is two squares, the upper one in its low half.
type column = uint64

type cachedStep struct {
	west, east column
	next       square
}

const (
	squareLeafLevel = 3
	// leafSquares and nodeSquares are how many lie along the side of a leaf, and of a node of leaves.
	leafSquares = 1 << squareLeafLevel / 2
	nodeSquares = 2 * leafSquares
	cacheDigits = 16
)

func newSquareLeaves(rule rules.Rule) *squareLeaves {
	l := &squareLeaves{rule: rule}
	l.block.Resize([]int{2, 2}, 1)
	return l
}

func (l *squareLeaves) leafLevel() int { return squareLeafLevel }
func (l *squareLeaves) keyWords() int  { return leafSquares * leafSquares }

// A leafRow is a row of cells. It is the upper or the lower half of each in a row of squares.
type leafRow [2 * leafSquares]uint8

const halfSquareBits = 16

func (l *squareLeaves) toGrid(key []uint32) *space.Grid {
	grid := space.NewGrid(space.Cube(space.Point{}, 2, squareLeafLevel))
	var row leafRow
	for y := range len(row) {
		for x, cells := range key[y/2*leafSquares:][:leafSquares] {
			binary.LittleEndian.PutUint16(row[2*x:], uint16(cells>>(y%2*halfSquareBits)))
		}
		grid.WriteRow(space.Point{0, int64(y)}, row[:])
	}
	return grid
}

func (l *squareLeaves) fromGrid(s *store, grid *space.Grid) id {
	var key [leafSquares * leafSquares]square
	var row leafRow
	for y := range len(row) {
		grid.ReadRow(grid.Box().Min.Add(space.Point{0, int64(y)}), row[:])
		for x := range leafSquares {
			key[y/2*leafSquares+x] |= square(binary.LittleEndian.Uint16(row[2*x:])) << (y % 2 * halfSquareBits)
		}
	}
	return s.intern(key[:])
}

// A board is the squares of a node of leaves. Each generation leaves a row and a column fewer, a cell further in.
type board [nodeSquares]boardRow

type boardRow [nodeSquares]square

func (l *squareLeaves) advance(s *store, children []id, generations, _ int) id {
	var b board
	for i, child := range children {
		key := s.key(child)
		for y := range leafSquares {
			*(*[leafSquares]square)(b[i/2*leafSquares+y][i%2*leafSquares:]) = [leafSquares]square(key[y*leafSquares:])
		}
	}
	side := nodeSquares
	for range generations {
		side--
		l.step(&b, side)
	}
	if side%2 == 1 { // the squares are a cell out of line with a leaf's
		side--
		b.moveIn(side)
	}
	var key [leafSquares * leafSquares]square
	margin := (side - leafSquares) / 2
	for y := range leafSquares {
		*(*[leafSquares]square)(key[y*leafSquares:]) = [leafSquares]square(b[margin+y][margin:])
	}
	return s.intern(key[:])
}

// step makes the next generation's squares, which are so many to a side.
func (l *squareLeaves) step(b *board, side int) {
	for y := range side {
		upper, lower := &b[y], &b[y+1]
		for x := l.stepKnown(upper, lower, 0, side); x < side; x = l.stepKnown(upper, lower, x, side) {
			l.learn(columnAt(upper, lower, x), columnAt(upper, lower, x+1))
		}
	}
}

// stepKnown steps a row of squares from one on, and returns the first that is not in the cache, or else the side.
// It calls nothing, so that its loop stays in registers.
func (l *squareLeaves) stepKnown(upper, lower *boardRow, x, side int) int {
	west := columnAt(upper, lower, x)
	for ; x < side; x++ {
		east := columnAt(upper, lower, x+1)
		known := l.entryFor(west, east)
		if known.west != west || known.east != east {
			break
		}
		upper[x&(nodeSquares-1)] = known.next
		west = east
	}
	return x
}

// columnAt masks its index, which is in range anyway, to spare the check.
func columnAt(upper, lower *boardRow, x int) column {
	x &= nodeSquares - 1
	return column(upper[x]) | column(lower[x])<<32
}

func (l *squareLeaves) entryFor(west, east column) *cachedStep {
	return &l.cache[mix(west*multiplier, east)>>(64-cacheDigits)]
}

// learn has the rule step the middle of four squares, and puts that in the cache.
func (l *squareLeaves) learn(west, east column) {
	const side = 4
	for i, cells := range [...]uint64{west, east, west >> 32, east >> 32} {
		corner := l.block.In[i/2*2*side+i%2*2:]
		binary.LittleEndian.PutUint16(corner, uint16(cells))
		binary.LittleEndian.PutUint16(corner[side:], uint16(cells>>halfSquareBits))
	}
	l.rule.Step(&l.block)
	*l.entryFor(west, east) = cachedStep{west, east, binary.LittleEndian.Uint32(l.block.Out)}
}

// moveIn is like a step in which no cell changes.
func (b *board) moveIn(side int) {
	for y := range side {
		for x := range side {
			nw, ne, sw, se := b[y][x], b[y][x+1], b[y+1][x], b[y+1][x+1]
			b[y][x] = nw>>24 | ne>>16&0xff<<8 | sw>>8&0xff<<16 | se<<24
		}
	}
}
