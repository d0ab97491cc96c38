package graph

import "math/bits"

// The dice are frozen: a saved world goes on with the same throws in every release.
//
// They are thrown for a word of 64 cells at once, in a row along x from a multiple of 64. The word's key is a hash
// of the seed, the throw and the generation, plus a multiple of each coordinate, so that a kernel finds the keys of
// a tile's rows by adding. The key seeds a small generator, whose turns give the binary digits of all 64 throws,
// the highest digit first. It multiplies only in 32 bits, as every vector unit and shading language can.
const (
	// DiceDigits is the number of binary digits in a throw.
	DiceDigits = 32

	diceMultiplier = 0x9e3779b1_85ebca77 // one for each half of a word
	diceOffset     = 0x6a09e667f3bcc909
	diceRotation   = 17
	// idleTurns are made before the first digit. After them every bit of the key has reached every cell.
	idleTurns = 8
)

// diceStrides has what each axis adds to the key: for x by the word, and for the others by the cell.
var diceStrides = [MaxDims]uint64{
	0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
	0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b,
}

// scramble is the finalizer of SplitMix64.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// ThrowKey returns the key, for one throw in one generation, of the word at the origin.
func ThrowKey(seed uint64, throw int, generation int64) uint64 {
	key := scramble(seed + diceOffset)
	key = scramble(key + uint64(throw))
	return scramble(key + uint64(generation))
}

// PlaceKey returns what to add to a [ThrowKey] for the word that holds a cell.
func PlaceKey(cell [MaxDims]int64) uint64 {
	cell[0] >>= 6
	var key uint64
	for axis, c := range cell {
		key += uint64(c) * diceStrides[axis]
	}
	return key
}

// WordOps are what the generator is made of. A compiler supplies ones that build code, where [Throws] computes.
type WordOps[Word any] interface {
	Constant(value uint64) Word
	Xor(a, b Word) Word
	RotateLeft(a Word, by int) Word
	// MultiplyHalves multiplies the low 32 bits of each, and the high 32, and keeps 32 bits of each product.
	MultiplyHalves(a, b Word) Word
}

// A DiceStream gives the digits of a word's throws.
type DiceStream[Word any, Ops WordOps[Word]] struct {
	ops            Ops
	shown, carried Word
}

// NewDiceStream returns the stream for a word's key.
func NewDiceStream[Word any, Ops WordOps[Word]](ops Ops, key Word) DiceStream[Word, Ops] {
	s := DiceStream[Word, Ops]{ops: ops, shown: ops.Constant(diceOffset), carried: key}
	for range idleTurns {
		s.Next()
	}
	return s
}

// Next returns the next digit of each throw. Bit i is that of the word's cell i.
func (s *DiceStream[Word, Ops]) Next() Word {
	mixed := s.ops.Xor(s.shown, s.carried)
	s.shown = s.ops.MultiplyHalves(s.carried, s.ops.Constant(diceMultiplier))
	s.carried = s.ops.RotateLeft(mixed, diceRotation)
	return s.shown
}

type plainWords struct{}

func (plainWords) Constant(value uint64) uint64       { return value }
func (plainWords) Xor(a, b uint64) uint64             { return a ^ b }
func (plainWords) RotateLeft(a uint64, by int) uint64 { return bits.RotateLeft64(a, by) }

func (plainWords) MultiplyHalves(a, b uint64) uint64 {
	return (a>>32)*(b>>32)<<32 | uint64(uint32(a)*uint32(b))
}

// Throws fills values with the throws of a row of cells along x, from the first on, given their [ThrowKey].
func Throws(throwKey uint64, first [MaxDims]int64, values []int64) {
	for len(values) > 0 {
		stream := NewDiceStream(plainWords{}, throwKey+PlaceKey(first))
		lane := int(first[0] & 63)
		inWord := values[:min(len(values), 64-lane)]
		clear(inWord)
		for range DiceDigits {
			digits := stream.Next() >> lane
			for i := range inWord {
				inWord[i] = inWord[i]<<1 | int64(digits&1)
				digits >>= 1
			}
		}
		values = values[len(inWord):]
		first[0] += int64(len(inWord))
	}
}
