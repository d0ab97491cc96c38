package graph

import "math"

// Package math's Exp, Log and Pow differ in their last bits from one processor to another, and a rule must not.
// These use only the basic operations. Each product is converted, which keeps Go from fusing it with a sum.

// ln2High has so few bits that its product with any exponent is exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

// Exponential returns e to the power x, as an [Exp] node has it.
func Exponential(x float64) float64 { return exp(x) }

// exp writes x as n·ln(2) plus a small rest, whose series is short.
func exp(x float64) float64 {
	const terms, farPastRange = 14, 800
	x = min(max(x, -farPastRange), farPastRange)
	n := math.Round(x / math.Ln2)
	rest := x - float64(n*ln2High) - float64(n*ln2Low)
	sum := 1.0
	for term := float64(terms); term > 0; term-- {
		sum = 1 + float64(sum*rest)/term
	}
	return math.Ldexp(sum, int(n))
}

// log writes a positive x as a power of 2 times a number near 1, and sums the series of the inverse tanh.
func log(x float64) float64 {
	const lastTerm = 23
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = float64(2*fraction), exponent-1
	}
	ratio := (fraction - 1) / (fraction + 1)
	square := float64(ratio * ratio)
	sum := 0.0
	for term := float64(lastTerm); term > 0; term -= 2 {
		sum = 1/term + float64(sum*square)
	}
	n := float64(exponent)
	return float64(n*ln2High) + (float64(2*ratio*sum) + float64(n*ln2Low))
}

// nearlyWhole is the relative error within which a power is taken to be a whole number, as 8 ** (1/3) is.
const nearlyWhole = 1e-14

func realPower(base, exponent float64) float64 {
	if exponent == math.Trunc(exponent) {
		return repeatedProduct(base, floor(exponent))
	}
	if base <= 0 {
		return 0
	}
	result := exp(float64(exponent * log(base)))
	if whole := math.Round(result); math.Abs(result-whole) < float64(nearlyWhole*result) {
		return whole
	}
	return result
}

func repeatedProduct(base float64, times int64) float64 {
	if times < 0 {
		return divide(1, repeatedProduct(base, -times))
	}
	result := 1.0
	for ; times > 0; times >>= 1 {
		if times&1 == 1 {
			result *= base
		}
		base *= base
	}
	return result
}
