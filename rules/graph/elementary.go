package graph

import (
	"math"
	"slices"
)

// Package math's Exp, Log and Pow differ in their last bits from one processor to another, and a rule must not.
// These use only the basic operations. Each product is converted, which keeps Go from fusing it with a sum.

// ln2High has so few bits that its product with any exponent is exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

// Exponential returns e to the power x, as an [Exp] node has it.
func Exponential(x float64) float64 {
	var result [1]float64
	exponentials(result[:], []float64{x})
	return result[0]
}

// exponentials writes each x as n·ln(2) plus a small rest, whose series is short.
// It sums several series side by side, since each term must wait for a division.
func exponentials(out, xs []float64) {
	const terms, farPastRange, abreast = 14, 800, 8
	var ns, rests [abreast]float64
	for sums := range slices.Chunk(out, abreast) {
		for i := range sums {
			x := min(max(xs[i], -farPastRange), farPastRange)
			ns[i] = math.Round(x / math.Ln2)
			rests[i] = x - float64(ns[i]*ln2High) - float64(ns[i]*ln2Low)
			sums[i] = 1
		}
		for term := float64(terms); term > 0; term-- {
			for i, rest := range rests[:len(sums)] {
				sums[i] = 1 + float64(sums[i]*rest)/term
			}
		}
		for i := range sums {
			sums[i] = math.Ldexp(sums[i], int(ns[i]))
		}
		xs = xs[len(sums):]
	}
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
	result := Exponential(float64(exponent * log(base)))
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
