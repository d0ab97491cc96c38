package circuit

import "math/rand/v2"

// A truth table has one bit for each setting of the inputs.
type truth []uint64

func (t truth) with(op Op, other truth) truth {
	result := make(truth, len(t))
	for i := range t {
		result[i] = op.Apply(t[i], other[i])
	}
	return result
}

// A search builds one candidate circuit. Wires index tables: zero, ones, the inputs, then gates.
type search struct {
	tables []truth
	gates  []Gate
	order  []Wire // the inputs, in the order in which to split on them
	random *rand.Rand
	work   int
}

// searchBudget is about how many word operations minimize may spend: a few milliseconds.
const searchBudget = 1_500_000

// A formula is a circuit that is not yet joined to its inputs. Its wires are numbered as a search's are.
type formula struct {
	gates  []Gate
	output Wire
}

func (b *builder) apply(f formula, inputs []Wire) Wire {
	wires := append([]Wire{zero, ones}, inputs...)
	for _, gate := range f.gates {
		wires = append(wires, b.gate(gate.Op, wires[gate.In[0]], wires[gate.In[1]]))
	}
	return wires[f.output]
}

// minimize finds a small circuit for a function of so many inputs. It tries many
// decompositions, reusing gates and exploiting the settings that cannot occur, and keeps the best.
func minimize(inputs int, function func(index int) (value, matters bool)) formula {
	tabulate := func(bit func(index int) bool) truth {
		table := make(truth, (1<<inputs+63)/64)
		for index := range 1 << inputs {
			if bit(index) {
				table[index/64] |= 1 << (index % 64)
			}
		}
		return table
	}
	want := tabulate(func(index int) bool { value, _ := function(index); return value })
	care := tabulate(func(index int) bool { _, matters := function(index); return matters })
	s := search{random: rand.New(rand.NewPCG(1, 1))}
	s.tables = []truth{zero: tabulate(func(int) bool { return false }), ones: tabulate(func(int) bool { return true })}
	for i := range inputs {
		s.order = append(s.order, Wire(len(s.tables)))
		s.tables = append(s.tables, tabulate(func(index int) bool { return index>>i&1 == 1 }))
	}
	var best formula
	for trial := 0; trial == 0 || s.work < searchBudget && trial < 400; trial++ {
		s.tables, s.gates = s.tables[:2+inputs], nil
		s.random.Shuffle(len(s.order), func(i, j int) { s.order[i], s.order[j] = s.order[j], s.order[i] })
		if wire := s.build(want, care, 0); trial == 0 || len(s.gates) < len(best.gates) {
			best = formula{s.gates, wire}
		}
	}
	return best
}

func (s *search) gate(op Op, x, y Wire) Wire {
	s.gates = append(s.gates, Gate{Op: op, In: [3]Wire{x, y}})
	s.tables = append(s.tables, s.tables[x].with(op, s.tables[y]))
	return Wire(len(s.tables) - 1)
}

// gives reports whether x op y is want wherever that matters.
func (s *search) gives(op Op, x, y Wire, want, care truth) bool {
	a, b := s.tables[x], s.tables[y]
	for i := range want {
		if s.work++; (op.Apply(a[i], b[i])^want[i])&care[i] != 0 {
			return false
		}
	}
	return true
}

func (s *search) is(x Wire, want, care truth) bool { return s.gives(Or, x, x, want, care) }

// reuse looks for want among the wires so far, and then one gate away from them.
func (s *search) reuse(want, care truth) (Wire, bool) {
	count := Wire(len(s.tables))
	for x := range count {
		if s.is(x, want, care) {
			return x, true
		}
	}
	for x := ones; x < count; x++ {
		for y := ones + 1; y < min(count, 48); y++ {
			for op := And; op <= AndNot; op++ {
				if s.gives(op, x, y, want, care) {
					return s.gate(op, x, y), true
				}
			}
		}
	}
	return 0, false
}

// build returns a wire that is want wherever that matters, splitting on inputs from order[depth] on.
func (s *search) build(want, care truth, depth int) Wire {
	if wire, ok := s.reuse(want, care); ok {
		return wire
	}
	x := s.order[depth]
	high, low := care.with(And, s.tables[x]), care.with(AndNot, s.tables[x])
	depth++
	switch {
	case s.is(zero, high, high) || s.is(zero, low, low):
		return s.build(want, care, depth)
	case s.is(zero, want, low):
		return s.gate(And, s.build(want, high, depth), x)
	case s.is(zero, want, high):
		return s.gate(AndNot, s.build(want, low, depth), x)
	case s.is(ones, want, high):
		return s.gate(Or, s.build(want, low, depth), x)
	}
	// Get one half right, then correct the other.
	first, second, confine := low, high, And
	if s.random.IntN(2) == 0 {
		first, second, confine = high, low, AndNot
	}
	base := s.build(want, first, depth)
	if s.is(base, want, second) {
		return base
	}
	wrong := want.with(Xor, s.tables[base])
	correction, ok := s.reuse(wrong, care)
	if !ok {
		correction = s.gate(confine, s.build(wrong, second, depth), x)
	}
	return s.gate(Xor, base, correction)
}
