package circuit

import (
	"cmp"
	"slices"
)

// A cut is up to three wires from which a gate's value follows.
type cut struct {
	wires []Wire
	cost  float64
}

// Fuse returns the pass with its logic covered by as few three-input functions
// as it can find, for processors that have such an instruction.
func (p Pass) Fuse() Pass {
	uses := p.Uses()
	cuts := make([][]cut, len(p.Gates)) // the best first, then the wire alone
	costs := make([]float64, len(p.Gates))
	fused := p.clone()
	for i, gate := range p.Gates {
		if gate.Op <= Ones {
			cuts[i] = []cut{{}}
			continue
		}
		if gate.Op >= And {
			cuts[i] = joinCuts(cuts[gate.In[0]], cuts[gate.In[1]], costs)
			best := cuts[i][0]
			costs[i] = best.cost / float64(uses[i])
			if len(best.wires) > 0 && !slices.Equal(best.wires, slices.Sorted(slices.Values(gate.Inputs()))) {
				in := [3]Wire{best.wires[0], best.wires[len(best.wires)/2], best.wires[len(best.wires)-1]}
				fused.Gates[i] = Gate{Op: Function3, In: in, Table: uint8(p.table(Wire(i), in))}
			}
		}
		cuts[i] = append(cuts[i], cut{wires: []Wire{Wire(i)}})
	}
	fused.prune()
	return fused
}

// Funnels returns the pass with one gate wherever bits are shifted from one word into another.
func (p Pass) Funnels() Pass {
	joined := p.clone()
	for i, gate := range p.Gates {
		high, low := p.Gates[gate.In[0]], p.Gates[gate.In[1]]
		if high.Op == Right {
			high, low = low, high
		}
		if gate.Op == Or && high.Op == Left && low.Op == Right && high.Shift+low.Shift == 64 {
			joined.Gates[i] = Gate{Op: Funnel, In: [3]Wire{high.In[0], low.In[0]}, Shift: high.Shift}
		}
	}
	joined.prune()
	return joined
}

// keptCuts is how many of a gate's cheapest cuts are offered to the gates that read it.
const keptCuts = 8

// joinCuts pairs the cuts of a gate's inputs. A cut costs one instruction plus its wires' shares of theirs.
func joinCuts(left, right []cut, costs []float64) []cut {
	joined := make([]cut, 0, 2*keptCuts)
	var scratch [6]Wire // most pairs are thrown away, so they get no memory of their own
	for _, a := range left {
		for _, b := range right {
			wires := append(append(scratch[:0], a.wires...), b.wires...)
			slices.Sort(wires)
			wires = slices.Compact(wires)
			isSame := func(other cut) bool { return slices.Equal(wires, other.wires) }
			if len(wires) > 3 || slices.ContainsFunc(joined, isSame) {
				continue
			}
			c := cut{wires: slices.Clone(wires), cost: 1}
			for _, wire := range c.wires {
				c.cost += costs[wire]
			}
			joined = append(joined, c)
		}
	}
	slices.SortStableFunc(joined, func(a, b cut) int { return cmp.Compare(a.cost, b.cost) })
	return joined[:min(len(joined), keptCuts)]
}

// inputTables are the truth tables of the inputs A, B and C of a [Function3] themselves.
var inputTables = [3]uint64{0b11110000, 0b11001100, 0b10101010}

// table returns the truth table of a wire over three wires that it follows from.
func (p Pass) table(wire Wire, in [3]Wire) uint64 {
	if i := slices.Index(in[:], wire); i >= 0 {
		return inputTables[i]
	}
	switch gate := p.Gates[wire]; gate.Op {
	case Zero:
		return 0
	case Ones:
		return 0xff
	default:
		return gate.Op.Apply(p.table(gate.In[0], in), p.table(gate.In[1], in))
	}
}
