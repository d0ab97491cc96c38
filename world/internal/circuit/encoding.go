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

// A column is one word of each plane: 64 cells, with a binary number for each.
type column [9]uint64

func (c *column) read(words []uint64, at, body int) {
	*c = column{}
	for plane := 0; at < len(words); plane, at = plane+1, at+body {
		c[plane] = words[at]
	}
}

func (c *column) write(words []uint64, at, body int) {
	for plane := 0; at < len(words); plane, at = plane+1, at+body {
		words[at] = c[plane]
	}
}

// compare returns the cells whose number, in so many digits, is less than a constant, and those where it is equal.
func compare(digits []uint64, constant int) (less, equal uint64) {
	equal = ^uint64(0)
	for i := len(digits) - 1; i >= 0; i-- {
		wanted := -uint64(constant >> i & 1)
		less |= equal & wanted &^ digits[i]
		equal &^= digits[i] ^ wanted
	}
	return less, equal
}

// ToBinary rewrites the planes of a tile, each of body words, as the binary digits of its states.
func (e Encoding) ToBinary(words []uint64, body int) {
	if e.Marked == 0 {
		return
	}
	var planes, digits column
	count := e.Planes()
	for at := range body {
		planes.read(words, at, body)
		marked, code := planes[0], planes[1:]
		below, _ := compare(code[:count-1], e.Marked)
		if e.Marked == e.States-1 {
			below = ^uint64(0) // every code is, and the marked state may have a digit more than they
		}
		carry := ^below
		for i := range e.Digits() {
			digits[i] = code[i] ^ carry | marked&-uint64(e.Marked>>i&1)
			carry &= code[i]
		}
		digits.write(words, at, body)
	}
}

// FromBinary undoes [Encoding.ToBinary].
func (e Encoding) FromBinary(words []uint64, body int) {
	if e.Marked == 0 {
		return
	}
	var planes, digits column
	count := e.Planes()
	for at := range body {
		digits.read(words, at, body)
		below, marked := compare(digits[:e.Digits()], e.Marked)
		planes[0] = marked
		borrow := ^below
		for i := range count - 1 {
			planes[i+1] = (digits[i] ^ borrow) &^ marked
			borrow &^= digits[i]
		}
		planes.write(words, at, body)
	}
}
