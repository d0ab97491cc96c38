package circuit

import (
	"math/bits"
	"slices"
)

// A number is a whole number in each cell, as binary digits from the lowest. A signed one is in two's complement.
// Arithmetic is modulo 2 to the width that is asked for, which is exact if the result fits in that.
type number struct {
	digits []Wire
	signed bool
}

// widthOf returns the digits that the numbers from low to high need.
func widthOf(low, high int64) int {
	if low >= 0 {
		return bits.Len64(uint64(high))
	}
	return 1 + bits.Len64(uint64(max(high, ^low)))
}

func constant(value int64) number {
	n := number{digits: make([]Wire, widthOf(value, value)), signed: value < 0}
	for i := range n.digits {
		n.digits[i] = Wire(value >> i & 1)
	}
	return n
}

// digit returns any digit, those above the highest too.
func (n number) digit(i int) Wire {
	switch {
	case i < 0:
		return zero
	case i < len(n.digits):
		return n.digits[i]
	case n.signed:
		return n.digits[len(n.digits)-1]
	}
	return zero
}

// window returns so many digits, from one on. One that starts below 0 is the number shifted left.
func (n number) window(from, width int) []Wire {
	return eachDigit(width, func(i int) Wire { return n.digit(from + i) })
}

func eachDigit(width int, digit func(i int) Wire) []Wire {
	digits := make([]Wire, width)
	for i := range digits {
		digits[i] = digit(i)
	}
	return digits
}

// A sum is a number being added up: the wires of column i each weigh 2^i.
type sum [][]Wire

func (s *sum) add(wire Wire, weight int) {
	for column := 0; weight != 0; column, weight = column+1, weight>>1 {
		if weight&1 == 1 {
			s.addAt(column, wire)
		}
	}
}

func (s *sum) addAt(column int, wire Wire) {
	for len(*s) <= column {
		*s = append(*s, nil)
	}
	if wire != zero {
		(*s)[column] = append((*s)[column], wire)
	}
}

// addDigits adds a number that is not negative, so many times.
func (s *sum) addDigits(digits []Wire, times int) {
	for i, wire := range digits {
		s.add(wire, times<<i)
	}
}

// shorten adds up the first columns of a sum until none has more than so many wires.
func (b *builder) shorten(s *sum, columns, most int) {
	for i := 0; i < min(columns, len(*s)); i++ {
		column := (*s)[i]
		for len(column) > most {
			digit, carry := b.gate(Xor, column[0], column[1]), b.gate(And, column[0], column[1])
			column = column[2:]
			if len(column) > 0 {
				carry = b.gate(Or, carry, b.gate(And, digit, column[0]))
				digit = b.gate(Xor, digit, column[0])
				column = column[1:]
			}
			column = append(column, digit)
			s.addAt(i+1, carry)
		}
		(*s)[i] = column
	}
}

// total reduces a sum to so many binary digits.
func (b *builder) total(s sum, width int) []Wire {
	b.shorten(&s, width, 1)
	return eachDigit(width, func(i int) Wire {
		if i >= len(s) || len(s[i]) == 0 {
			return zero
		}
		return s[i][0]
	})
}

func (b *builder) plus(x, y number, width int) []Wire {
	var s sum
	for i := range width {
		s.addAt(i, x.digit(i))
		s.addAt(i, y.digit(i))
	}
	return b.total(s, width)
}

func (b *builder) minus(x, y number, width int) []Wire {
	borrow := zero
	return eachDigit(width, func(i int) Wire {
		differ := b.gate(Xor, x.digit(i), y.digit(i))
		digit := b.gate(Xor, differ, borrow)
		borrow = b.borrow(x.digit(i), y.digit(i), borrow)
		return digit
	})
}

// borrow returns whether one digit of x - y - borrow has to borrow from the next.
func (b *builder) borrow(x, y, borrow Wire) Wire {
	switch {
	case y == zero:
		return b.gate(AndNot, borrow, x)
	case y == ones:
		return b.not(b.gate(AndNot, x, borrow))
	case x == zero:
		return b.gate(Or, y, borrow)
	case x == ones:
		return b.gate(And, y, borrow)
	}
	return b.gate(Or, b.gate(AndNot, y, x), b.gate(AndNot, borrow, b.gate(Xor, x, y)))
}

func (b *builder) times(x, y number, width int) []Wire {
	var s sum
	for i := range width {
		for j := range width - i {
			s.addAt(i+j, b.gate(And, x.digit(i), y.digit(j)))
		}
		b.shorten(&s, width, 2)
	}
	return b.total(s, width)
}

// sharedWidth returns the digits in which both numbers, and their difference, fit as signed ones.
func sharedWidth(x, y number) int {
	width := max(len(x.digits), len(y.digits)) + 1
	if x.signed != y.signed {
		width++
	}
	return width
}

func (b *builder) less(x, y number) Wire {
	width := sharedWidth(x, y)
	return b.minus(x, y, width)[width-1]
}

// lessFromTheTop is less for numbers that are not signed, from the highest digit down.
// It takes more gates, but needs each digit only briefly, in the order in which dice give them.
func (b *builder) lessFromTheTop(x, y number) Wire {
	less, equal := zero, ones
	for i := max(len(x.digits), len(y.digits)) - 1; i >= 0; i-- {
		less = b.gate(Or, less, b.gate(And, equal, b.gate(AndNot, y.digit(i), x.digit(i))))
		equal = b.gate(AndNot, equal, b.gate(Xor, x.digit(i), y.digit(i)))
	}
	return less
}

func (b *builder) equal(x, y number) Wire {
	equal := ones
	for i := range sharedWidth(x, y) {
		equal = b.gate(AndNot, equal, b.gate(Xor, x.digit(i), y.digit(i)))
	}
	return equal
}

func (b *builder) either(condition Wire, yes, no number, width int) []Wire {
	return eachDigit(width, func(i int) Wire { return b.choose(condition, yes.digit(i), no.digit(i)) })
}

// divide is long division, for numbers that are not signed and a divisor that is not 0.
func (b *builder) divide(x, y number) (quotient, remainder number) {
	quotient.digits = make([]Wire, len(x.digits))
	for i, digit := range slices.Backward(x.digits) {
		brought := number{digits: append([]Wire{digit}, remainder.digits...)}
		width := sharedWidth(brought, y)
		difference := number{digits: b.minus(brought, y, width)}
		tooSmall := difference.digits[width-1]
		quotient.digits[i] = b.not(tooSmall)
		remainder.digits = b.either(tooSmall, brought, difference, min(len(brought.digits), len(y.digits)))
	}
	return quotient, remainder
}
