package space

import (
	"math/bits"
)

// A Bitmap lays one bit per cell over words. Bit 0 of word 0 is the cell at
// Origin, x runs on through the bits and then the words, and a step along any
// other axis moves Stride[axis] words. It does not know its own extent.
type Bitmap struct {
	Words  []uint64
	Origin Point
	Stride [MaxDims]int
}

// rowIndex returns the index of the word in which p's row starts.
func (m *Bitmap) rowIndex(p Point) int {
	index := 0
	for axis := 1; axis < MaxDims; axis++ {
		index += int(p[axis]-m.Origin[axis]) * m.Stride[axis]
	}
	return index
}

// Bits returns n cells along x from p, at most 64, with the first in bit 0.
func (m *Bitmap) Bits(p Point, n int) uint64 {
	return readBits(m.Words, m.bitIndex(p), n)
}

// setBits replaces n cells along x from p, at most 64.
func (m *Bitmap) setBits(p Point, n int, value uint64) {
	writeBits(m.Words, m.bitIndex(p), n, value)
}

func lowBits(n int) uint64 { return ^uint64(0) >> (64 - n) }

func readBits(words []uint64, at, n int) uint64 {
	index, shift := at>>6, at&63
	value := words[index] >> shift
	if shift+n > 64 {
		value |= words[index+1] << (64 - shift)
	}
	return value & lowBits(n)
}

func writeBits(words []uint64, at, n int, value uint64) {
	index, shift, mask := at>>6, at&63, lowBits(n)
	value &= mask
	words[index] = words[index]&^(mask<<shift) | value<<shift
	if shift+n > 64 {
		words[index+1] = words[index+1]&^(mask>>(64-shift)) | value>>(64-shift)
	}
}

// sheets calls visit for each x-y sheet of box, with the bit at which it starts in m.
func (m *Bitmap) sheets(box Box, visit func(corner Point, at int)) {
	box.Max[1] = min(box.Max[1], box.Min[1])
	for corner := range box.Rows() {
		visit(corner, m.bitIndex(corner))
	}
}

// Copy replaces the cells of box with those of src. A nil src clears them.
func (m *Bitmap) Copy(src *Bitmap, box Box) {
	size := box.Size()
	if size[0] == 0 {
		return
	}
	var from rowsOf
	if src != nil {
		from = src.rowsOf()
	}
	to := m.rowsOf()
	width, height, depth := int(size[0]), int(size[1]), int(size[2])
	box.Max[1], box.Max[2] = box.Min[1], box.Min[2]
	for corner := range box.Rows() {
		to.at = m.bitIndex(corner)
		if src != nil {
			from.at = src.bitIndex(corner)
		}
		copyRows(to, from, width, height, depth)
	}
}

func (m *Bitmap) bitIndex(p Point) int { return m.rowIndex(p)*64 + int(p[0]-m.Origin[0]) }

// rowsOf are those of a bitmap along y and z, from one bit on. The steps are in words. With no words they are zeros.
type rowsOf struct {
	words            []uint64
	at, stepY, stepZ int
}

func (m *Bitmap) rowsOf() rowsOf {
	return rowsOf{words: m.Words, stepY: m.Stride[1], stepZ: m.Stride[2]}
}

func copyRows(to, from rowsOf, width, height, depth int) {
	isWholeWord := width == 64 && to.at%64 == 0 && from.at%64 == 0 && from.words != nil
	isRun := isWholeWord && to.stepY == 1 && from.stepY == 1
	isWithinWords := to.at%64+width <= 64 && from.at%64+width <= 64 && from.words != nil
	for range depth {
		switch {
		case isRun:
			copy(to.words[to.at/64:][:height], from.words[from.at/64:])
		case isWholeWord:
			for y := range height {
				to.words[to.at/64+y*to.stepY] = from.words[from.at/64+y*from.stepY]
			}
		case isWithinWords:
			copyShortRows(&to, &from, width, height)
		default:
			copySheet(&to, &from, width, height)
		}
		to.at += 64 * to.stepZ
		from.at += 64 * from.stepZ
	}
}

func copyShortRows(to, from *rowsOf, width, height int) {
	mask, turn := lowBits(width)<<(to.at%64), to.at-from.at
	toWord, fromWord := to.at/64, from.at/64
	for range height {
		to.words[toWord] = to.words[toWord]&^mask | bits.RotateLeft64(from.words[fromWord], turn)&mask
		toWord += to.stepY
		fromWord += from.stepY
	}
}

func copySheet(to, from *rowsOf, width, height int) {
	for y := range height {
		toRow, fromRow := to.at+64*y*to.stepY, from.at+64*y*from.stepY
		for x := 0; x < width; x += 64 {
			n, value := min(64, width-x), uint64(0)
			if from.words != nil {
				value = readBits(from.words, fromRow+x, n)
			}
			writeBits(to.words, toRow+x, n, value)
		}
	}
}

// Bounds returns the smallest box around the set bits within box.
func (m *Bitmap) Bounds(box Box) Box {
	bounds, size := NoBox(), box.Size()
	width, height := int(size[0]), int(size[1])
	m.sheets(box, func(corner Point, at int) {
		left, right, top, bottom := width, -1, height, -1
		for x := 0; x < width; x += 64 {
			n, column := min(64, width-x), uint64(0)
			for y := range height {
				if word := readBits(m.Words, at+y*m.Stride[1]*64+x, n); word != 0 {
					column |= word
					top, bottom = min(top, y), max(bottom, y)
				}
			}
			if column != 0 {
				left = min(left, x+bits.TrailingZeros64(column))
				right = x + bits.Len64(column) - 1
			}
		}
		if right >= 0 {
			inSheet := Box{Min: Point{int64(left), int64(top)}, Max: Point{int64(right), int64(bottom)}}
			bounds = bounds.Union(inSheet.Translate(corner))
		}
	})
	return bounds
}
