package circuit

import "math/bits"

// An Encoding says how a tile's bit planes hold its states. State 0 is always 0 in every plane.
//
// Plainly, the planes are the binary digits. But many rules ask of a neighbor only whether it is in one state.
// That state is then marked in the first plane, which is all that neighbors need to see. The other planes hold
// a code: 0 for the marked state, and otherwise the state's number with the marked one left out of the count.
type Encoding struct {
	States int
	// Marked is that state, or 0 if the planes are binary.
	Marked int
	// Seen is how many of the planes, from the first, a cell's neighbors look at.
	Seen int
}

// Digits returns the number of binary digits in a state.
func (e Encoding) Digits() int { return bits.Len(uint(e.States - 1)) }

// Planes returns the number of planes.
func (e Encoding) Planes() int {
	if e.Marked == 0 {
		return e.Digits()
	}
	return 1 + bits.Len(uint(e.States-2))
}

// A strip is a few words of one plane: few enough that all the planes' stay in the first-level cache.
type strip [128]uint64

// eachStrip visits the same words of every plane, a strip at a time. Past the last plane it has one of zeros.
func (e Encoding) eachStrip(words []uint64, body int, part Span, visit func(planes [][]uint64)) {
	var spare strip
	var planes [10][]uint64
	count := e.Planes()
	for start := part.Start; start < part.End; start += len(spare) {
		n := min(len(spare), part.End-start)
		for plane := range count {
			planes[plane] = words[plane*body+start:][:n]
		}
		planes[count] = spare[:n]
		clear(planes[count])
		visit(planes[:count+1])
	}
}

// atLeast finds the cells whose number, in so many digits, is at least a constant that has no more.
func atLeast(result []uint64, digits [][]uint64, constant int) {
	for i := range result {
		result[i] = ^uint64(0)
	}
	for place, digit := range digits {
		isOne := -uint64(constant >> place & 1)
		for i, word := range digit[:len(result)] {
			result[i] = result[i]&word | (result[i]|word)&^isOne
		}
	}
}

// ToBinary rewrites the planes of a tile, each of body words, as the binary digits of its states.
func (e Encoding) ToBinary(words []uint64, body int) { e.PartToBinary(words, body, Span{0, body}) }

// PartToBinary is [Encoding.ToBinary] for some words of each plane.
func (e Encoding) PartToBinary(words []uint64, body int, part Span) {
	if e.Marked == 0 {
		return
	}
	var marks, carries strip
	e.eachStrip(words, body, part, func(planes [][]uint64) {
		marked, carry := marks[:copy(marks[:], planes[0])], carries[:len(planes[0])]
		atLeast(carry, planes[1:], e.Marked) // those codes are one less than their states
		for place, digit := range planes[:len(planes)-1] {
			isOne := -uint64(e.Marked >> place & 1)
			for i, code := range planes[place+1][:len(digit)] {
				digit[i] = code ^ carry[i] | marked[i]&isOne
				carry[i] &= code
			}
		}
	})
}

// FromBinary undoes [Encoding.ToBinary].
func (e Encoding) FromBinary(words []uint64, body int) { e.PartFromBinary(words, body, Span{0, body}) }

// PartFromBinary undoes [Encoding.PartToBinary].
func (e Encoding) PartFromBinary(words []uint64, body int, part Span) {
	if e.Marked == 0 {
		return
	}
	var marks, borrows, digits strip
	e.eachStrip(words, body, part, func(planes [][]uint64) {
		n := len(planes[0])
		marked, borrow, digit := marks[:n], borrows[:n], digits[:n]
		for _, plane := range planes[e.Digits():] { // it may hold anything
			clear(plane)
		}
		atLeast(marked, planes, e.Marked)
		atLeast(borrow, planes, e.Marked+1)
		copy(digit, planes[0])
		for i := range marked {
			marked[i] &^= borrow[i]
		}
		copy(planes[0], marked)
		for _, code := range planes[1 : len(planes)-1] {
			for i, nextDigit := range code[:n] {
				code[i] = (digit[i] ^ borrow[i]) &^ marked[i]
				borrow[i] &^= digit[i]
				digit[i] = nextDigit
			}
		}
	})
}
