package space

import "math/bits"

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
	return readBits(m.Words, m.rowIndex(p)*64+int(p[0]-m.Origin[0]), n)
}

// setBits replaces n cells along x from p, at most 64.
func (m *Bitmap) setBits(p Point, n int, value uint64) {
	writeBits(m.Words, m.rowIndex(p)*64+int(p[0]-m.Origin[0]), n, value)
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
		visit(corner, m.rowIndex(corner)*64+int(corner[0]-m.Origin[0]))
	}
}

// Copy replaces the cells of box with those of src. A nil src clears them.
func (m *Bitmap) Copy(src *Bitmap, box Box) {
	size := box.Size()
	width, height := int(size[0]), int(size[1])
	m.sheets(box, func(corner Point, to int) {
		from, fromStep := 0, 0
		if src != nil {
			from, fromStep = src.rowIndex(corner)*64+int(corner[0]-src.Origin[0]), src.Stride[1]*64
		}
		for y := 0; y < height; y, to, from = y+1, to+m.Stride[1]*64, from+fromStep {
			for x := 0; x < width; x += 64 {
				n, value := min(64, width-x), uint64(0)
				if src != nil {
					value = readBits(src.Words, from+x, n)
				}
				writeBits(m.Words, to+x, n, value)
			}
		}
	})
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
				left, right = min(left, x+bits.TrailingZeros64(column)), x+bits.Len64(column)-1
			}
		}
		if right >= 0 {
			bounds = bounds.Union(Box{corner.Add(Point{int64(left), int64(top)}), corner.Add(Point{int64(right), int64(bottom)})})
		}
	})
	return bounds
}
