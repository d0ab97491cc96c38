package circuit

import "slices"

// Chain merges each pass that feeds the next into it, if that reads its sums only at words less than a vector
// apart. The sums then stay in registers, on processors that can shift words from one vector into the next.
func Chain(passes []Pass) []Pass {
	var chained []Pass
	for i := 0; i < len(passes); i++ {
		pass := passes[i]
		if pass.feeds != (Span{}) && len(pass.Stores) <= mostCarried {
			if merged, ok := merge(pass, passes[i+1]); ok {
				pass = merged
				i++
			}
		}
		chained = append(chained, pass)
	}
	return chained
}

// mostCarried is how many digits may be carried from turn to turn, each in up to two of the 32 registers.
const mostCarried = 10

func merge(first, second Pass) (Pass, bool) {
	// source returns the store that a load reads, and how many words further on the first pass made it.
	source := func(load Gate) (store Store, ahead int) {
		for _, s := range first.Stores {
			if s.Place.Offset <= load.Place.Offset+VectorWords {
				store = s
			}
		}
		return store, load.Place.Offset - store.Place.Offset
	}
	readsSums := func(gate Gate) bool {
		inSpan := gate.Place.Offset >= first.feeds.Start && gate.Place.Offset < first.feeds.End
		return gate.Op == Load && gate.Place.Array == Scratch && inSpan
	}
	var distances []int
	for _, gate := range second.Gates {
		if readsSums(gate) {
			_, ahead := source(gate)
			distances = append(distances, ahead)
		}
	}
	if len(distances) == 0 || slices.Max(distances)-slices.Min(distances) >= VectorWords {
		return Pass{}, false
	}
	furthest := RoundUp(slices.Max(distances)) // so that the loads stay aligned
	b := builder{second.clone(), map[Gate]Wire{}}
	b.pass.Gates = first.movedBy(furthest)
	wires := make([]Wire, len(second.Gates))
	for i, gate := range second.Gates {
		for j, wire := range gate.Inputs() {
			gate.In[j] = wires[wire]
		}
		if readsSums(gate) {
			store, ahead := source(gate)
			wires[i] = b.earlier(store.Wire, furthest-ahead)
		} else {
			wires[i] = b.add(gate)
		}
	}
	for _, wire := range b.pass.outputs() {
		*wire = wires[*wire]
	}
	return b.finish(), true
}

// earlier returns a wire as it was so many words before.
func (b *builder) earlier(wire Wire, words int) Wire {
	for ; words > 0; words -= VectorWords {
		wire = b.shift(Earlier, wire, min(words, VectorWords))
	}
	return wire
}

// movedBy returns the gates as they would be for a word so many further on.
func (p Pass) movedBy(words int) []Gate {
	gates := slices.Clone(p.Gates)
	for i := range gates {
		gates[i].Place.Offset += words
	}
	return gates
}

// Carried returns the wires that [Earlier] gates read.
func (p Pass) Carried() (wires []Wire) {
	for _, gate := range p.Gates {
		if gate.Op == Earlier && !slices.Contains(wires, gate.In[0]) {
			wires = append(wires, gate.In[0])
		}
	}
	return wires
}

// Openings returns the two turns that come before the pass's first.
// They compute only the carried wires, as their Folds.
func (p Pass) Openings() (turns [2]Pass) {
	for i := range turns {
		turns[i] = Pass{Gates: p.movedBy((i - len(turns)) * VectorWords), Folds: p.Carried()}
		turns[i].prune()
	}
	return turns
}
