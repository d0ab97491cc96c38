package circuit

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

// evaluate returns what a pass stores at one word, in order. Each load of Old at offset i reads inputs[i].
func evaluate(p Pass, inputs []uint64) []uint64 {
	values := make([]uint64, len(p.Gates))
	for i, gate := range p.Gates {
		a, b, c := values[gate.In[0]], values[gate.In[1]], values[gate.In[2]]
		switch gate.Op {
		case Zero:
		case Ones:
			values[i] = ^uint64(0)
		case Load:
			values[i] = inputs[gate.Place.Offset]
		case Left:
			values[i] = a << gate.Shift
		case Right:
			values[i] = a >> gate.Shift
		case Funnel:
			values[i] = a<<gate.Shift | b>>(64-gate.Shift)
		case Function3:
			for lane := range 64 {
				row := a>>lane&1<<2 | b>>lane&1<<1 | c>>lane&1
				values[i] |= uint64(gate.Table) >> row & 1 << lane
			}
		default:
			values[i] = gate.Op.Apply(a, b)
		}
	}
	var stored []uint64
	for _, store := range p.Stores {
		stored = append(stored, values[store.Wire])
	}
	return stored
}

// withInputs returns a builder, and the wires of its first loads.
func withInputs(n int) (*builder, []Wire) {
	b := newBuilder(VectorWords)
	wires := make([]Wire, n)
	for i := range wires {
		wires[i] = b.load(Old, i)
	}
	return b, wires
}

// storing finishes a pass that stores some wires.
func storing(b *builder, wires ...Wire) Pass {
	for i, wire := range wires {
		b.store(New, i, wire)
	}
	return b.finish()
}

func randomWords(random *rand.Rand, n int) []uint64 {
	words := make([]uint64, n)
	for i := range words {
		words[i] = random.Uint64()
	}
	return words
}

// numberIn returns the number whose binary digits are one lane of some words.
func numberIn(words []uint64, lane int) int {
	number := 0
	for digit, word := range words {
		number |= int(word>>lane&1) << digit
	}
	return number
}

func TestFoldingConstantsKeepsEachGatesMeaning(t *testing.T) {
	values := []uint64{zero: 0, ones: ^uint64(0), 0b1100, 0b1010}
	for op := And; op <= AndNot; op++ {
		for x := range Wire(len(values)) {
			for y := range Wire(len(values)) {
				b, _ := withInputs(2)
				got := evaluate(storing(b, b.gate(op, x, y)), values[2:])[0]
				if want := op.Apply(values[x], values[y]); got != want {
					t.Errorf("op %d of wires %d and %d gives %x, want %x", op, x, y, got, want)
				}
			}
		}
	}
}

func TestAnAdderTreeAddsWeights(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, weights := range [][]int{{1}, {1, 1, 1}, slices.Repeat([]int{1}, 26), {5, 1, 128, 7, 7, 2}} {
		b, wires := withInputs(len(weights))
		var s sum
		most := 0
		for i, weight := range weights {
			s.add(wires[i], weight)
			most += weight
		}
		inputs := randomWords(random, len(weights))
		for i := range inputs {
			inputs[i] |= 1 // so that one lane has the greatest sum
		}
		digits := evaluate(storing(b, b.total(s, widthOf(0, int64(most)))...), inputs)
		for lane := range 64 {
			want := 0
			for i, weight := range weights {
				want += weight * int(inputs[i]>>lane&1)
			}
			if got := numberIn(digits, lane); got != want {
				t.Fatalf("weights %v: the sum is %d, want %d", weights, got, want)
			}
		}
	}
}

func minimized(t *testing.T, wanted table, width int) function {
	t.Helper()
	effort := allEffort
	small, found := minimize(wanted, width, &effort)
	if !found {
		t.Fatalf("no circuit was found for %d entries", len(wanted))
	}
	return small
}

func TestATablesCircuitIsRightWhereverThatMatters(t *testing.T) {
	const width = 2
	random := rand.New(rand.NewPCG(2, 2))
	for inputs := 1; inputs <= 8; inputs++ {
		wanted := make(table, 1<<inputs)
		for i := range wanted {
			wanted[i] = entry{random.Int64N(1 << width), i == 0 || random.IntN(4) > 0}
		}
		b, wires := withInputs(inputs)
		searched := b.apply(minimized(t, wanted, width), func(i int) Wire { return wires[i] })
		m := &mapper{builder: b}
		tree := eachDigit(width, func(digit int) Wire { return m.decisionTree(wanted, digit, wires) })
		pass := storing(b, append(searched, tree...)...)
		for index, want := range wanted {
			digits := make([]uint64, inputs)
			for digit := range digits {
				digits[digit] = uint64(index >> digit & 1)
			}
			got := evaluate(pass, digits)
			bySearch, byTree := int64(numberIn(got[:width], 0)), int64(numberIn(got[width:], 0))
			if want.matters && (bySearch != want.value || byTree != want.value) {
				t.Fatalf("setting %b of %d inputs gives %d and %d, want %d",
					index, inputs, bySearch, byTree, want.value)
			}
		}
	}
}

func TestMinimizingFindsParityInTheFewestGates(t *testing.T) {
	const inputs = 6
	parity := make(table, 1<<inputs)
	for i := range parity {
		parity[i] = entry{int64(bits.OnesCount(uint(i)) % 2), true}
	}
	if gates := minimized(t, parity, 1).size(); gates > inputs-1 {
		t.Errorf("it takes %d gates", gates)
	}
}

func TestFusingKeepsWhatAPassStoresInFewerGates(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 50 {
		const inputs, gates = 6, 80
		b, wires := withInputs(inputs)
		pick := func() Wire { return wires[random.IntN(len(wires))] }
		for range gates {
			shifted := b.gate(Or, b.shift(Left, pick(), 3), b.shift(Right, pick(), 61))
			wires = append(wires, b.gate(And+Op(random.IntN(4)), b.gate(Xor, pick(), shifted), pick()))
		}
		pass := storing(b, wires[len(wires)-4:]...)
		words := randomWords(random, inputs)
		for name, rewritten := range map[string]Pass{"Fuse": pass.Fuse(), "Funnels": pass.Funnels()} {
			if !slices.Equal(evaluate(rewritten, words), evaluate(pass, words)) {
				t.Fatalf("%s changed the outcome", name)
			}
			if len(rewritten.Gates) >= len(pass.Gates) {
				t.Fatalf("%s left %d gates of %d", name, len(rewritten.Gates), len(pass.Gates))
			}
		}
	}
}

func TestPlanesMarkOneStateAndHoldThemAll(t *testing.T) {
	for _, states := range []int{3, 4, 5, 9, 256} {
		for _, marked := range []int{1, 2, states / 2, states - 1} {
			encoding := Encoding{States: states, Marked: marked}
			words := make([]uint64, encoding.Planes()*states) // a word for each state, in each plane
			for state := range states {
				for digit := range encoding.Digits() {
					words[digit*states+state] = uint64(state >> digit & 1)
				}
			}
			binary := slices.Clone(words)
			encoding.FromBinary(words, states)
			for state, word := range words[:states] {
				if isMarked := word == 1; isMarked != (state == marked) {
					t.Errorf("%+v: the first plane has %d for state %d", encoding, word, state)
				}
			}
			encoding.ToBinary(words, states)
			if !slices.Equal(words, binary) {
				t.Errorf("%+v: the states do not come back from their planes", encoding)
			}
		}
	}
}
