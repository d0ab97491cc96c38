package kernel

import "github.com/voxlife/voxlife/world/internal/circuit"

// stripWords keeps the wires of a typical pass in the first-level cache.
const stripWords = 128

// A gateSet applies single gates to strips, whose length is dst's and a whole number of vectors.
type gateSet struct {
	and, or, xor, andNot  func(dst, a, b []uint64)
	shiftLeft, shiftRight func(dst, a []uint64, by uint64)
}

// A stripPass is a pass with a slot of the temporaries given to each wire that needs one.
type stripPass struct {
	circuit.Pass
	slots []int
}

func (g gateSet) load(program *circuit.Program) (*Kernel, error) {
	passes, most := make([]stripPass, len(program.Passes)), 0
	for i, pass := range program.Passes {
		var used int
		passes[i], used = assignSlots(pass)
		most = max(most, used)
	}
	return &Kernel{program: program, temporaries: most * stripWords, run: func(call *Call) {
		for i := range passes {
			g.runPass(&passes[i], call)
		}
	}}, nil
}

func assignSlots(pass circuit.Pass) (assigned stripPass, used int) {
	slots, uses := make([]int, len(pass.Gates)), pass.Uses()
	var free []int
	for i, gate := range pass.Gates {
		for _, wire := range gate.Inputs() {
			uses[wire]--
			if uses[wire] == 0 && pass.Gates[wire].Op != circuit.Load {
				free = append(free, slots[wire])
			}
		}
		switch last := len(free) - 1; {
		case gate.Op == circuit.Load:
		case last >= 0:
			slots[i] = free[last]
			free = free[:last]
		default:
			slots[i] = used
			used++
		}
	}
	return stripPass{pass, slots}, used
}

func (g *gateSet) runPass(pass *stripPass, call *Call) {
	call.folds = [circuit.Folds]vector{}
	slots := call.temporaries[len(call.program.Parameters)*circuit.VectorWords:]
	for start, end := 0, pass.Words-call.skipped/8; start < end; start += stripWords {
		n := min(stripWords, end-start)
		at := func(place circuit.Place) []uint64 { return call.arrays[place.Array][start+place.Offset:][:n] }
		strip := func(wire circuit.Wire) []uint64 {
			if gate := &pass.Gates[wire]; gate.Op == circuit.Load {
				return at(gate.Place)
			}
			return slots[pass.slots[wire]*stripWords:][:n]
		}
		for i := range pass.Gates {
			if gate := &pass.Gates[i]; gate.Op != circuit.Load {
				g.apply(gate, strip(circuit.Wire(i)), strip(gate.In[0]), strip(gate.In[1]), call)
			}
		}
		for i, wire := range pass.Folds {
			var folded uint64
			for _, word := range strip(wire) {
				folded |= word
			}
			call.folds[i][0] |= folded
		}
		for _, store := range pass.Stores {
			copy(at(store.Place), strip(store.Wire))
		}
	}
}

func (g *gateSet) apply(gate *circuit.Gate, dst, a, b []uint64, call *Call) {
	switch gate.Op {
	case circuit.Zero:
		clear(dst)
	case circuit.Ones:
		fill(dst, ^uint64(0))
	case circuit.Parameter:
		fill(dst, call.parameter(int(gate.Shift)))
	case circuit.Add:
		add(dst, a, b)
	case circuit.MultiplyHalves:
		multiplyHalves(dst, a, b)
	case circuit.Left:
		g.shiftLeft(dst, a, uint64(gate.Shift))
	case circuit.Right:
		g.shiftRight(dst, a, uint64(gate.Shift))
	case circuit.RightBy:
		g.shiftRight(dst, a, call.parameter(int(gate.Shift)))
	case circuit.LeftBy:
		g.shiftLeft(dst, a, call.parameter(int(gate.Shift)))
	case circuit.And:
		g.and(dst, a, b)
	case circuit.Or:
		g.or(dst, a, b)
	case circuit.Xor:
		g.xor(dst, a, b)
	default:
		g.andNot(dst, a, b)
	}
}
