package kernel

import (
	"slices"
	"unsafe"

	"github.com/voxlife/voxlife/world/internal/circuit"
)

func inArray(place circuit.Place) operand {
	return operand{register: arrayRegisters[place.Array], memory: true, indexed: true, displacement: 8 * place.Offset}
}

const nobody circuit.Wire = -1

// An emitter gives wires registers as it goes. When none is free it evicts the wire that is needed last.
type emitter struct {
	*assembler
	gates  []circuit.Gate
	stores [][]circuit.Store // for each gate, those that follow it
	// readers has, for each wire, the gates that are still to read it or be followed by its store.
	// len(gates) stands for a fold.
	readers [][]int
	holder  []circuit.Wire           // for each register
	home    []operand                // for each wire, its copy in memory if it has one
	pinned  []circuit.Wire           // the inputs of the gate in hand
	carries map[circuit.Wire]operand // the values of the turn before, for circuit.Earlier
	spilled []circuit.Wire           // for each slot of the temporaries, the last to be put there
}

func newEmitter(a *assembler, pass circuit.Pass, registers int) *emitter {
	n := len(pass.Gates)
	e := &emitter{
		assembler: a,
		gates:     pass.Gates,
		stores:    make([][]circuit.Store, n),
		readers:   make([][]int, n),
		home:      make([]operand, n),
		holder:    slices.Repeat([]circuit.Wire{nobody}, registers),
		carries:   map[circuit.Wire]operand{},
	}
	for _, store := range pass.Stores {
		after := pass.Earliest(store)
		e.stores[after] = append(e.stores[after], store)
	}
	for i := range pass.Gates {
		for _, wire := range pass.Gates[i].Inputs() {
			e.readers[wire] = append(e.readers[wire], i)
		}
		for _, store := range e.stores[i] {
			e.readers[store.Wire] = append(e.readers[store.Wire], i)
		}
	}
	for _, wire := range pass.Folds {
		e.readers[wire] = append(e.readers[wire], n)
	}
	return e
}

func (e *emitter) emitAll() {
	for i := range e.gates {
		e.emit(circuit.Wire(i))
		for _, store := range e.stores[i] {
			e.store(store)
		}
	}
}

// store also asks for the same word of the tiles that come next.
func (e *emitter) store(store circuit.Store) {
	e.pinned = nil
	e.vector(opStore, e.inRegister(store.Wire), 0, inArray(store.Place))
	e.readers[store.Wire] = e.readers[store.Wire][1:]
	if store.Place.Array == circuit.New {
		for _, register := range aheadRegisters[:e.lookAhead] {
			e.prefetch(register, 8*store.Place.Offset)
		}
	}
}

func (e *emitter) dead(wire circuit.Wire) bool { return wire == nobody || len(e.readers[wire]) == 0 }

// claim returns a register for wire, leaving the pinned ones alone.
func (e *emitter) claim(wire circuit.Wire) int {
	victim := -1
	for register, held := range e.holder {
		if slices.Contains(e.pinned, held) {
			continue
		}
		if e.dead(held) {
			victim = register
			break
		}
		if victim < 0 || e.readers[held][0] > e.readers[e.holder[victim]][0] {
			victim = register
		}
	}
	if held := e.holder[victim]; !e.dead(held) && !e.home[held].memory {
		e.home[held] = e.slotFor(held)
		e.vector(opStore, victim, 0, e.home[held])
	}
	e.holder[victim] = wire
	return victim
}

// inTemporaries returns one of the vectors that the call has for parameters and spills.
func inTemporaries(index int) operand {
	return operand{register: r12, memory: true, displacement: 8 * circuit.VectorWords * index}
}

// slotFor returns a place to spill a wire to. It reuses those of dead wires, so as to stay in the cache.
func (e *emitter) slotFor(wire circuit.Wire) operand {
	slot := slices.IndexFunc(e.spilled, func(held circuit.Wire) bool {
		return e.dead(held) && !slices.Contains(e.pinned, held)
	})
	if slot < 0 {
		slot = len(e.spilled)
		e.spilled = append(e.spilled, nobody)
	}
	e.spilled[slot] = wire
	return inTemporaries(e.parameters + slot)
}

// find returns where a wire is now.
func (e *emitter) find(wire circuit.Wire) operand {
	if register := slices.Index(e.holder, wire); register >= 0 {
		return operand{register: register}
	}
	return e.home[wire]
}

func (e *emitter) inRegister(wire circuit.Wire) int {
	if e.find(wire).memory {
		e.vector(opLoad, e.claim(wire), 0, e.home[wire])
	}
	return e.find(wire).register
}

// result returns the register for a gate's output: that of a spent input if there is one.
func (e *emitter) result(wire circuit.Wire) int {
	for _, input := range e.pinned {
		if at := e.find(input); e.dead(input) && !at.memory {
			e.holder[at.register] = wire
			return at.register
		}
	}
	return e.claim(wire)
}

func (e *emitter) emit(wire circuit.Wire) {
	gate := e.gates[wire]
	e.pinned = gate.Inputs()
	for _, input := range e.pinned {
		if len(e.readers[input]) > 1 {
			e.inRegister(input) // loading once beats loading for each reader
		}
	}
	for _, input := range e.pinned {
		e.readers[input] = e.readers[input][1:]
	}
	switch gate.Op.Inputs() {
	case 0:
		e.home[wire] = inMemory(gate)
	case 1:
		e.shift(wire, gate)
	case 2:
		e.combine(wire, gate)
	default:
		e.ternary(wire, gate)
	}
}

// inMemory returns where the value of a gate with no inputs lies.
func inMemory(gate circuit.Gate) operand {
	var layout Call
	switch gate.Op {
	case circuit.Zero:
		return inCall(unsafe.Offsetof(layout.zero))
	case circuit.Ones:
		return inCall(unsafe.Offsetof(layout.ones))
	case circuit.Parameter:
		return inTemporaries(int(gate.Shift))
	}
	return inArray(gate.Place)
}

// The reg field of opShiftConst.
const shiftsLeft, shiftsRight = 6, 2

func (e *emitter) shift(wire circuit.Wire, gate circuit.Gate) {
	input := gate.In[0]
	if gate.Op == circuit.Earlier && gate.Shift == circuit.VectorWords {
		e.binary(opLoad, wire, 0, e.carries[input])
		return
	}
	source := e.inRegister(input)
	switch {
	case gate.Op == circuit.Earlier:
		e.binary(opAlign, wire, source, e.carries[input], circuit.VectorWords-gate.Shift)
	case gate.Op == circuit.LeftBy:
		e.binary(opShiftLeft, wire, source, inTemporaries(int(gate.Shift)))
	case gate.Op == circuit.RightBy:
		e.binary(opShiftRight, wire, source, inTemporaries(int(gate.Shift)))
	case gate.Op == circuit.Right:
		e.vector(opShiftConst, shiftsRight, e.result(wire), operand{register: source}, gate.Shift)
	case gate.Shift == 1:
		e.binary(opAdd, wire, source, operand{register: source}) // more units can add than can shift
	default:
		e.vector(opShiftConst, shiftsLeft, e.result(wire), operand{register: source}, gate.Shift)
	}
}

var commutingOps = map[circuit.Op]opcode{
	circuit.And: opAnd, circuit.Or: opOr, circuit.Xor: opXor, circuit.Add: opAdd, circuit.MultiplyHalves: opMultiply,
}

func (e *emitter) combine(wire circuit.Wire, gate circuit.Gate) {
	a, b := gate.In[0], gate.In[1]
	switch gate.Op {
	case circuit.Funnel:
		e.binary(opFunnel, wire, e.inRegister(a), e.find(b), gate.Shift)
	case circuit.AndNot:
		e.binary(opNotAnd, wire, e.inRegister(b), e.find(a))
	default:
		if e.find(a).memory {
			a, b = b, a
		}
		e.binary(commutingOps[gate.Op], wire, e.inRegister(a), e.find(b))
	}
}

func (e *emitter) binary(op opcode, wire circuit.Wire, first int, second operand, immediate ...byte) {
	e.vector(op, e.result(wire), first, second, immediate...)
}

// ternary orders the inputs so that the one that the instruction overwrites is
// spent, and the one that may stay in memory does.
func (e *emitter) ternary(wire circuit.Wire, gate circuit.Gate) {
	rank := func(i int) int {
		switch input := gate.In[i]; {
		case e.find(input).memory:
			return 2
		case e.dead(input):
			return 0
		}
		return 1
	}
	order := []int{0, 1, 2}
	slices.SortStableFunc(order, func(i, j int) int { return rank(i) - rank(j) })
	if rank(order[0]) == 1 && rank(order[1]) == 2 { // a load makes the copy that is needed anyway
		order[0], order[1] = order[1], order[0]
	}
	var table byte
	for row := range 8 {
		original := 0
		for position, i := range order {
			original |= row >> (2 - position) & 1 << (2 - i)
		}
		table |= gate.Table >> original & 1 << row
	}
	second := e.inRegister(gate.In[order[1]])
	first, third := e.find(gate.In[order[0]]), e.find(gate.In[order[2]])
	result := first.register
	if first.memory || !e.dead(gate.In[order[0]]) {
		result = e.claim(wire)
		e.vector(opLoad, result, 0, first)
	}
	e.holder[result] = wire
	e.vector(opTernary, result, second, third, table)
}
