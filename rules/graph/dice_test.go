package graph

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

func digitsOf(key uint64) (digits [DiceDigits]uint64) {
	stream := NewDiceStream(plainWords{}, key)
	for i := range digits {
		digits[i] = stream.Next()
	}
	return digits
}

// A tally counts, for each bit of some words, how often it was set.
type tally struct {
	set   [64]int
	words int
}

func (t *tally) add(word uint64) {
	t.words++
	for ; word != 0; word &= word - 1 {
		t.set[bits.TrailingZeros64(word)]++
	}
}

// worst returns by how many standard deviations the most lopsided bit is off one half.
func (t *tally) worst() float64 {
	worst := 0.0
	for _, n := range t.set {
		worst = max(worst, math.Abs(float64(2*n-t.words))/math.Sqrt(float64(t.words)))
	}
	return worst
}

// Among the thousands of counts in one of these tests, chance alone reaches about 4.5.
const suspicious = 5.5

func TestEveryBitOfTheKeyReachesEveryCellsFirstDigits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for bit := range 64 {
		var flips [2]tally
		for range 4000 {
			key := random.Uint64()
			these, those := digitsOf(key), digitsOf(key^1<<bit)
			for digit := range flips {
				flips[digit].add(these[digit] ^ those[digit])
			}
		}
		if worst := max(flips[0].worst(), flips[1].worst()); worst > suspicious {
			t.Errorf("bit %d of the key flips some cell too seldom or too often, by %.1f deviations", bit, worst)
		}
	}
}

func TestNoTwoDigitsNearEachOtherAreRelated(t *testing.T) {
	const words = 20000
	for name, step := range map[string][MaxDims]int64{"one word": {}, "x": {64}, "y": {0, 1}, "z": {0, 0, 1}} {
		var differences [3][64]tally // by how much later the other digit is, and how far along the word
		for i := range int64(words) {
			key := ThrowKey(1, 0, 0) + PlaceKey([MaxDims]int64{i % 10 * 64, i / 10 % 50, i / 500})
			these, those := digitsOf(key), digitsOf(key+PlaceKey(step))
			for later := range differences {
				for along := 0; along < 64; along += 1 + along/18*6 {
					differences[later][along].add(these[0] ^ bits.RotateLeft64(those[later], -along))
				}
			}
		}
		for later := range differences {
			for along, d := range differences[later] {
				isItself := step == [MaxDims]int64{} && later == 0 && along == 0
				if d.words > 0 && !isItself && d.worst() > suspicious {
					t.Errorf("%s apart, %d digits later and %d cells along: %.1f deviations",
						name, later, along, d.worst())
				}
			}
		}
	}
}

func TestTheDiceAreFrozen(t *testing.T) {
	got := make([]int64, 3)
	Throws(ThrowKey(7, 1, 100), [MaxDims]int64{-65, 2, -3, 4, -5, 6}, got)
	if want := []int64{3856991357, 1465534260, 3266482792}; !slices.Equal(got, want) {
		t.Errorf("the throws are %#v, want %#v", got, want)
	}
}
