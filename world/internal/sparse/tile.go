package sparse

import (
	"math/bits"

	"github.com/voxlife/voxlife/world/internal/kernel"
	"github.com/voxlife/voxlife/world/space"
)

// A span is the layers from start up to end. The zero span is empty.
type span struct{ start, end int }

func (s span) isEmpty() bool      { return s.start >= s.end }
func (s span) grown(by int) span  { return span{s.start - by, s.end + by} }
func (s span) moved(by int) span  { return span{s.start + by, s.end + by} }
func (s span) within(t span) span { return span{max(s.start, t.start), min(s.end, t.end)} }
func (s span) length() int        { return s.end - s.start }
func (s span) with(other span) span {
	switch {
	case s.isEmpty():
		return other
	case other.isEmpty():
		return s
	}
	return span{min(s.start, other.start), max(s.end, other.end)}
}

// An extent says roughly where some of a tile's cells are. It may take in more.
type extent struct {
	span
	columns uint64
	// edges has firstRows if they come within the margin of a layer's first row, and lastRows for its last.
	edges uint64
}

const firstRows, lastRows = 1, 2

func (e extent) with(other extent) extent {
	return extent{e.span.with(other.span), e.columns | other.columns, e.edges | other.edges}
}

// A waySet has a bit for each of a plan's ways.
type waySet uint32

func (s waySet) first() int { return bits.TrailingZeros32(uint32(s)) }

type tile struct {
	key    space.Point
	place  int       // in its world's list
	around [27]*tile // by way; nil where there is none
	// neighbors has the ways that lead to another tile.
	neighbors waySet
	// cells has each plane, with zeros outside the mask. work has a column for each.
	cells, work []uint64

	occupied, changed extent
	// seenBy has the ways to the tiles that see some of what is occupied.
	seenBy  waySet
	due     span
	version uint64
	// population is good if isCounted, and occupied is then as tight as it can be.
	population int
	isCounted  bool
}

// link gives a tile its neighbor one way off, which may be nil.
func (t *tile) link(way int, near *tile) {
	t.around[way] = near
	t.neighbors &^= 1 << way
	if near != nil {
		t.neighbors |= 1 << way
	}
}

func (p *plan) newTile(key space.Point) *tile {
	t, isSpare := p.tiles.Get().(*tile)
	if !isSpare {
		t = &tile{cells: kernel.Aligned(p.planes * p.layout.Body), work: kernel.Aligned(p.planes * p.layout.Spacing)}
	}
	t.key = key
	return t
}

func (p *plan) recycle(t *tile) {
	for plane := range p.planes {
		clear(p.wordsOf(t.cells, plane, t.occupied.span))
	}
	*t = tile{cells: t.cells, work: t.work}
	p.tiles.Put(t)
}

// wordsOf returns some layers of one of a tile's planes.
func (p *plan) wordsOf(cells []uint64, plane int, layers span) []uint64 {
	return cells[plane*p.layout.Body+layers.start*p.stride:][:layers.length()*p.stride]
}

// waysToSee returns those to the tiles that may have some of an extent's cells in their margins, or as their own.
// The margin along the layers is given.
func (p *plan) waysToSee(e extent, margin int) waySet {
	var reached uint64                                  // a bit for each face, in the order of way.faces
	reached |= min(e.columns<<((64-2*p.margin)&63), 1)  // west
	reached |= min(e.columns>>(p.width&63), 1) << 1     // east
	reached |= e.edges << 2                             // the first row and the last
	reached |= uint64(e.start-margin) >> 63 << 4        // the first layer; the sign saves a branch
	reached |= uint64(p.layers-e.end-margin) >> 63 << 5 // the last layer
	return p.waysByFaces[reached&63]
}

// extentOf returns that of the bits of some words, which start at a layer, and whose OR is known.
func (p *plan) extentOf(words []uint64, firstLayer int, columns uint64) extent {
	if columns == 0 {
		return extent{}
	}
	first, last := 0, len(words)-1
	for words[first] == 0 {
		first++
	}
	for words[last] == 0 {
		last--
	}
	if p.stride == 1 {
		return extent{span: span{first, last + 1}.moved(firstLayer), columns: columns}
	}
	layers := span{first / p.stride, last/p.stride + 1}
	var inFirst, inLast uint64
	for layer := layers.start; layer < layers.end; layer++ {
		rows := words[layer*p.stride+p.rowMargin:][:p.rows]
		for i := range p.rowMargin {
			inFirst |= rows[i]
			inLast |= rows[p.rows-1-i]
		}
	}
	return extent{layers.moved(firstLayer), columns, min(inFirst, 1)*firstRows | min(inLast, 1)*lastRows}
}

// count brings a tile's population up to date. It uses the tile's work, which is free between rounds.
func (p *plan) count(t *tile) {
	if t.isCounted {
		return
	}
	live := p.wordsOf(t.cells, 0, t.occupied.span)
	if p.planes > 1 {
		live = append(t.work[:0], live...)
		for plane := 1; plane < p.planes; plane++ {
			for i, word := range p.wordsOf(t.cells, plane, t.occupied.span) {
				live[i] |= word
			}
		}
	}
	population, columns := 0, uint64(0)
	for _, word := range live {
		population += bits.OnesCount64(word)
		columns |= word
	}
	t.population, t.isCounted = population, true
	p.setOccupied(t, p.extentOf(live, t.occupied.start, columns))
}

func (p *plan) setOccupied(t *tile, occupied extent) {
	t.occupied, t.seenBy = occupied, 0
	if !occupied.isEmpty() {
		t.seenBy = p.waysToSee(occupied, p.margin)
	}
}

// boxOf returns one around the cells of a tile that has some.
func (p *plan) boxOf(t *tile) space.Box {
	box, last := p.Box(t.key), p.layout.Dims-1
	box.Max[0] = box.Min[0] + int64(bits.Len64(t.occupied.columns)-1-p.margin)
	box.Min[0] += int64(bits.TrailingZeros64(t.occupied.columns) - p.margin)
	box.Max[last] = box.Min[last] + int64(t.occupied.end-1)
	box.Min[last] += int64(t.occupied.start)
	return box
}

// bitmap lays one plane of words over a tile.
func (p *plan) bitmap(t *tile, words []uint64, plane int) space.Bitmap {
	origin := p.Box(t.key).Min
	origin[0] -= int64(p.margin)
	return space.Bitmap{Words: words[plane*p.layout.Body+p.rowMargin:], Origin: origin, Stride: p.layout.Stride}
}
