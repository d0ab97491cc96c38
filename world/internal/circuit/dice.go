package circuit

import "github.com/voxlife/voxlife/rules/graph"

// wordGates is [graph.WordOps] for the last pass of a program.
type wordGates struct{ c *compiler }

func (w wordGates) Constant(value uint64) Wire { return w.c.constantWord(value) }
func (w wordGates) Xor(a, b Wire) Wire         { return w.c.last.gate(Xor, a, b) }

func (w wordGates) RotateLeft(a Wire, by int) Wire {
	b := w.c.last
	return b.gate(Or, b.shift(Left, a, by), b.shift(Right, a, 64-by))
}

func (w wordGates) MultiplyHalves(a, b Wire) Wire {
	return w.c.last.add(Gate{Op: MultiplyHalves, In: [3]Wire{a, b}})
}

// A throw makes the digits of one throw for one row, as they are asked for.
type throw struct {
	*builder
	// streams has that of the word of dice in which the row starts, and that of the next if it may reach into it.
	streams []graph.DiceStream[Wire, wordGates]
	made    []Wire // from the highest digit down
}

func (c *compiler) newThrow(index, word int) *throw {
	t := &throw{builder: c.last}
	plus := func(a, b Wire) Wire { return t.add(Gate{Op: Add, In: [3]Wire{a, b}}) }
	rowKey := t.load(Scratch, c.program.ScratchWords-c.Body+word)
	key := plus(rowKey, c.parameter(firstThrowKey+index))
	t.streams = append(t.streams, graph.NewDiceStream(wordGates{c}, key))
	if !c.Aligned {
		nextKey := plus(key, c.constantWord(graph.PlaceKey([graph.MaxDims]int64{64})))
		t.streams = append(t.streams, graph.NewDiceStream(wordGates{c}, nextKey))
	}
	return t
}

// digit counts from the lowest.
func (t *throw) digit(i int) Wire {
	for len(t.made) < graph.DiceDigits-i {
		digit := t.streams[0].Next()
		if len(t.streams) > 1 {
			rest := t.streams[1].Next()
			digit = t.gate(Or, t.shift(RightBy, digit, diceSkipped), t.shift(LeftBy, rest, diceTaken))
		}
		t.made = append(t.made, digit)
	}
	return t.made[graph.DiceDigits-1-i]
}

// SetDice gives set the parameters that throw the dice of a generation, for a tile whose first word starts at origin.
func (l *Logic) SetDice(origin [graph.MaxDims]int64, generation int64, set func(parameter int, value uint64)) {
	skipped := uint64(origin[0] & 63)
	set(diceSkipped, skipped)
	set(diceTaken, 64-skipped)
	for i, number := range l.throws {
		set(firstThrowKey+i, graph.ThrowKey(l.seed, number, generation)+graph.PlaceKey(origin))
	}
}
