package field

import "math"

const (
	// blurTotal is the sum of the weights of a blur of 1, 2 and 1 along each axis.
	blurTotal = 4 * 4 * 4
	// A live cell whose blur is under exposed gains by the square of the shortfall, and a dead one loses likewise.
	// A flat wall, at 0.75 and 0.25, is left alone. A lone cell, at 0.125, comes to about 1.5, and makes a small ball.
	exposed  = 0.66
	keepGain = 4.8
)

// smoothAmounts returns what the smooth surface is drawn through: a blur of the cells that rounds off their
// steps, but does not lose a lone cell, a thin rod or a small hole.
func smoothAmounts(live, blurred []uint8) []uint8 {
	var table [2][blurTotal + 1]uint8
	for sum := range blurTotal + 1 {
		blur := float64(sum) / blurTotal
		shortfall, surplus := max(exposed-blur, 0), max(blur-(1-exposed), 0)
		table[0][sum] = toAmount(blur - keepGain*surplus*surplus)
		table[1][sum] = toAmount(blur + keepGain*shortfall*shortfall)
	}
	amounts := make([]uint8, len(live))
	for i := range amounts {
		amounts[i] = table[live[i]][blurred[i]]
	}
	return amounts
}

func toAmount(share float64) uint8 {
	return uint8(min(max(math.Round(share*fullAmount), 0), math.MaxUint8))
}
