package graph

import (
	"math"
	"math/bits"
)

// Whole numbers stop at ±limit. That keeps each op monotonic, so that its range follows from those of its arguments.
const limit = math.MaxInt64

func add(a, b int64) int64 {
	switch {
	case b > 0 && a > limit-b:
		return limit
	case b < 0 && a < -limit-b:
		return -limit
	}
	return a + b
}

func multiply(a, b int64) int64 {
	high, low := bits.Mul64(uint64(max(a, -a)), uint64(max(b, -b)))
	if high != 0 || low > limit {
		low = limit
	}
	if (a < 0) != (b < 0) {
		return -int64(low)
	}
	return int64(low)
}

func floorDivide(a, b int64) int64 {
	if b == 0 {
		return 0
	}
	quotient := a / b
	if a%b != 0 && (a < 0) != (b < 0) {
		quotient--
	}
	return quotient
}

func modulo(a, b int64) int64 {
	if b == 0 {
		return 0
	}
	remainder := a % b
	if remainder != 0 && (remainder < 0) != (b < 0) {
		remainder += b
	}
	return remainder
}

// power is for an exponent that is not negative.
func power(base, exponent int64) int64 {
	result := int64(1)
	for ; exponent > 0; exponent >>= 1 {
		if exponent&1 == 1 {
			result = multiply(result, base)
		}
		base = multiply(base, base)
	}
	return result
}

func shiftLeft(a, by int64) int64  { return multiply(a, power(2, by)) }
func shiftRight(a, by int64) int64 { return a >> max(by, 0) }

func truth(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

// wholeOps has the ops that make a whole number from two others. A shift by less than 0 is none.
var wholeOps = map[Op]func(a, b int64) int64{
	Add:         add,
	Subtract:    func(a, b int64) int64 { return add(a, -b) },
	Multiply:    multiply,
	FloorDivide: floorDivide,
	Modulo:      modulo,
	Power:       power,
	Min:         func(a, b int64) int64 { return min(a, b) },
	Max:         func(a, b int64) int64 { return max(a, b) },
	Less:        func(a, b int64) int64 { return truth(a < b) },
	Equal:       func(a, b int64) int64 { return truth(a == b) },
	And:         func(a, b int64) int64 { return max(a&b, -limit) },
	Or:          func(a, b int64) int64 { return a | b },
	Xor:         func(a, b int64) int64 { return max(a^b, -limit) },
	ShiftLeft:   shiftLeft,
	ShiftRight:  shiftRight,
}

// realOps has the ops that make a real number from one or two others. Their results are yet to be made finite.
var realOps = map[Op]func(a, b float64) float64{
	Add:      func(a, b float64) float64 { return a + b },
	Subtract: func(a, b float64) float64 { return a - b },
	Multiply: func(a, b float64) float64 { return a * b },
	Divide:   divide,
	Modulo:   realModulo,
	Power:    realPower,
	Min:      math.Min,
	Max:      math.Max,
	Sqrt:     func(a, _ float64) float64 { return math.Sqrt(a) },
	Exp:      func(a, _ float64) float64 { return Exponential(a) },
}

// finite turns what is no number into 0, and an infinity into the largest number.
func finite(x float64) float64 {
	switch {
	case math.Abs(x) <= math.MaxFloat64:
		return x
	case x > 0:
		return math.MaxFloat64
	case x < 0:
		return -math.MaxFloat64
	}
	return 0
}

func floor(x float64) int64 {
	switch {
	case x >= limit:
		return limit
	case x <= -limit:
		return -limit
	}
	return int64(math.Floor(x))
}

func divide(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

func realModulo(a, b float64) float64 {
	remainder := math.Mod(a, b)
	if remainder != 0 && (remainder < 0) != (b < 0) {
		remainder += b
	}
	return remainder
}
