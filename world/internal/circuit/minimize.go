package circuit

import (
	"math/rand/v2"
	"slices"
)

// A truth table has one bit for each setting of the inputs.
type truth []uint64

func (t truth) with(op Op, other truth) truth {
	result := make(truth, len(t))
	for i := range t {
		result[i] = op.Apply(t[i], other[i])
	}
	return result
}

// A search builds one candidate circuit. Its wires are zero, ones, the inputs, and then the logic.
type search struct {
	tables      []truth
	gates       []Gate
	order       []Wire // the inputs, in the order in which to split on them
	random      *rand.Rand
	work, limit int
}

// Effort is counted in operations on words, so that a rule compiles to the same circuit on every machine.
const (
	// allEffort is what the searches for one rule may take together: under a tenth of a second.
	allEffort = 24_000_000
	// A search takes trials until it has spent searchEffort, or its share of what is left, whichever is less.
	searchEffort, effortShare = 1_500_000, 6
	// leastEffort is too little for any search.
	leastEffort = 20_000
	// trialsPerEntry ends a search of a small table, which soon finds the best there is.
	trialsPerEntry, mostTrials = 6, 400
)

// minimize looks for a small circuit that gives the first so many binary digits of a table's values. It tries many
// decompositions, reusing gates and exploiting the settings that cannot occur, and keeps the best.
// It takes what it spends from effort, and gives up if even its first trial would need half of that.
func minimize(t table, width int, effort *int) (best function, found bool) {
	s := newSearch(t)
	s.limit = *effort / 2
	care := t.truth(func(e entry, _ int) bool { return e.matters })
	wanted := make([]truth, width)
	for digit := range wanted {
		wanted[digit] = t.truth(func(e entry, _ int) bool { return e.value>>digit&1 == 1 })
	}
	start, budget := len(s.gates), min(searchEffort, *effort/effortShare)
	for trial := 0; s.work < budget && trial < min(trialsPerEntry*len(t), mostTrials); trial++ {
		s.tables, s.gates = s.tables[:start], slices.Clip(s.gates[:start])
		outputs := eachDigit(width, func(digit int) Wire {
			s.reorder(trial)
			return s.build(wanted[digit], care, 0)
		})
		if s.work <= s.limit && (!found || len(s.gates) < len(best.gates)) {
			best, found = function{s.gates, outputs}, true
		}
	}
	*effort -= s.work
	return best, found
}

func newSearch(t table) *search {
	s := &search{
		random: rand.New(rand.NewPCG(1, 1)),
		gates:  []Gate{zero: {Op: Zero}, ones: {Op: Ones}},
		tables: []truth{
			zero: t.truth(func(entry, int) bool { return false }),
			ones: t.truth(func(entry, int) bool { return true }),
		},
	}
	for i := 0; 1<<i < len(t); i++ {
		s.order = append(s.order, Wire(len(s.gates)))
		s.gates = append(s.gates, Gate{Op: Load, Place: Place{Offset: i}})
		s.tables = append(s.tables, t.truth(func(_ entry, index int) bool { return index>>i&1 == 1 }))
	}
	return s
}

func (t table) truth(bit func(e entry, index int) bool) truth {
	result := make(truth, (len(t)+63)/64)
	for index, e := range t {
		if bit(e, index) {
			result[index/64] |= 1 << (index % 64)
		}
	}
	return result
}

// reorder picks the order in which to split. The first trial takes the highest digits first, as arithmetic does.
func (s *search) reorder(trial int) {
	if trial == 0 {
		slices.SortFunc(s.order, func(a, b Wire) int { return int(b - a) })
		return
	}
	s.random.Shuffle(len(s.order), func(i, j int) { s.order[i], s.order[j] = s.order[j], s.order[i] })
}

func (s *search) gate(op Op, x, y Wire) Wire {
	s.gates = append(s.gates, Gate{Op: op, In: [3]Wire{x, y}})
	s.tables = append(s.tables, s.tables[x].with(op, s.tables[y]))
	return Wire(len(s.tables) - 1)
}

// gives reports whether x op y is want wherever that matters.
// It counts as work every word up to the first that is wrong.
func (s *search) gives(op Op, x, y Wire, want, care truth) bool {
	a, b := s.tables[x], s.tables[y]
	for i, matters := range care {
		if matters != 0 && (op.Apply(a[i], b[i])^want[i])&matters != 0 {
			s.work += i + 1
			return false
		}
	}
	s.work += len(care)
	return true
}

func (s *search) is(x Wire, want, care truth) bool { return s.gives(Or, x, x, want, care) }

// pairedWires is how many of the first wires reuse tries as the second input of a gate.
const pairedWires = 48

// reuse looks for want among the wires so far, and then one gate away from them.
func (s *search) reuse(want, care truth) (Wire, bool) {
	count := Wire(len(s.tables))
	for x := range count {
		if s.is(x, want, care) {
			return x, true
		}
	}
	// Some word matters, or any wire would have done. Most pairs fail at the first such word, under every op.
	first := slices.IndexFunc(care, func(word uint64) bool { return word != 0 })
	workToFail := int(AndNot-And+1) * (first + 1)
	firstWords := make([]uint64, pairedWires)[:min(count, pairedWires)]
	for y := range firstWords {
		firstWords[y] = s.tables[y][first]
	}
	for x := ones; x < count; x++ {
		ofX := s.tables[x][first]
		for y := ones + 1; int(y) < len(firstWords); y++ {
			if noGateGives(ofX, firstWords[y], want[first], care[first]) {
				s.work += workToFail
				continue
			}
			for op := And; op <= AndNot; op++ {
				if s.gives(op, x, y, want, care) {
					return s.gate(op, x, y), true
				}
			}
		}
	}
	return 0, false
}

// noGateGives rules out nearly every pair of wires, by one word of their tables.
func noGateGives(a, b, want, care uint64) bool {
	return min((a&b^want)&care, ((a|b)^want)&care, (a^b^want)&care, (a&^b^want)&care) != 0
}

// build returns a wire that is want wherever that matters, splitting on inputs from order[depth] on.
func (s *search) build(want, care truth, depth int) Wire {
	if s.work > s.limit {
		return zero // the trial is thrown away
	}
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
