package circuit

import "math/bits"

// A builder makes a pass, sharing equal gates and folding constants.
type builder struct {
	pass  Pass
	known map[Gate]Wire
}

const zero, ones Wire = 0, 1

func newBuilder(words int) *builder {
	return &builder{Pass{Words: words, Gates: []Gate{zero: {Op: Zero}, ones: {Op: Ones}}}, map[Gate]Wire{}}
}

func (b *builder) add(gate Gate) Wire {
	wire, ok := b.known[gate]
	if !ok {
		wire = Wire(len(b.pass.Gates))
		b.known[gate], b.pass.Gates = wire, append(b.pass.Gates, gate)
	}
	return wire
}

func (b *builder) load(array Array, offset int) Wire {
	return b.add(Gate{Op: Load, Place: Place{array, offset}})
}

func (b *builder) store(array Array, offset int, wire Wire) {
	b.pass.Stores = append(b.pass.Stores, Store{Place{array, offset}, wire})
}

func (b *builder) shift(op Op, x Wire, by int) Wire {
	if by == 0 && op <= Right {
		return x
	}
	return b.add(Gate{Op: op, In: [3]Wire{x}, Shift: uint8(by)})
}

func (b *builder) gate(op Op, x, y Wire) Wire {
	if op != AndNot && x < y {
		x, y = y, x
	}
	switch {
	case y == zero && op != And, y == ones && op == And, x == y && op <= Or:
		return x
	case y == ones && op == Or:
		return ones
	case y == zero, y == ones && op == AndNot, x == zero, x == y:
		return zero
	}
	return b.add(Gate{Op: op, In: [3]Wire{x, y}})
}

func (b *builder) finish() Pass {
	b.pass.prune()
	return b.pass
}

// A sum is a number being added up: the wires of column i each weigh 2^i.
type sum [][]Wire

func (s *sum) add(wire Wire, weight int) {
	for column := 0; weight != 0; column, weight = column+1, weight>>1 {
		if len(*s) == column {
			*s = append(*s, nil)
		}
		if weight&1 == 1 {
			(*s)[column] = append((*s)[column], wire)
		}
	}
}

// total reduces a sum that never passes most to its binary digits, lowest first.
func (b *builder) total(s sum, most int) []Wire {
	digits := make([]Wire, bits.Len(uint(most)))
	for i := range digits {
		if i == len(s) {
			break
		}
		column := s[i]
		for len(column) > 1 {
			x, y := column[0], column[1]
			digit, carry := b.gate(Xor, x, y), b.gate(And, x, y)
			if column = column[2:]; len(column) > 0 {
				z := column[0]
				digit, carry, column = b.gate(Xor, digit, z), b.gate(Or, carry, b.gate(And, digit, z)), column[1:]
			}
			column = append(column, digit)
			s.add(carry, 2<<i)
		}
		if len(column) == 1 {
			digits[i] = column[0]
		}
	}
	return digits
}
