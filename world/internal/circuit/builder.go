package circuit

import "slices"

// A builder makes a pass, sharing equal gates and folding constants.
type builder struct {
	pass  Pass
	known map[Gate]Wire
}

const zero, ones Wire = 0, 1

func newBuilder(words int) *builder {
	return &builder{Pass{Words: words, Gates: []Gate{zero: {Op: Zero}, ones: {Op: Ones}}}, map[Gate]Wire{}}
}

func (b *builder) add(gate Gate) Wire {
	wire, ok := b.known[gate]
	if !ok {
		wire = Wire(len(b.pass.Gates))
		b.known[gate] = wire
		b.pass.Gates = append(b.pass.Gates, gate)
	}
	return wire
}

func (b *builder) load(array Array, offset int) Wire {
	return b.add(Gate{Op: Load, Place: Place{array, offset}})
}

func (b *builder) store(array Array, offset int, wire Wire) {
	b.pass.Stores = append(b.pass.Stores, Store{Place{array, offset}, wire})
}

// shift applies an op of one input, given its Shift.
func (b *builder) shift(op Op, x Wire, by int) Wire {
	if by == 0 && (op == Left || op == Right) {
		return x
	}
	return b.add(Gate{Op: op, In: [3]Wire{x}, Shift: uint8(by)})
}

// gate applies And, Or, Xor or AndNot.
func (b *builder) gate(op Op, x, y Wire) Wire {
	if op != AndNot && x < y {
		x, y = y, x // so that y is the constant, if either is
	}
	if wire, ok := fold(op, x, y); ok {
		return wire
	}
	if op == AndNot && x == ones {
		return b.not(y)
	}
	notX, xIsNegation := b.negated(x)
	notY, yIsNegation := b.negated(y)
	switch {
	case op == Xor && y == ones && xIsNegation:
		return notX
	case op == And && xIsNegation:
		return b.gate(AndNot, y, notX)
	case op == And && yIsNegation:
		return b.gate(AndNot, x, notY)
	case op == AndNot && yIsNegation:
		return b.gate(And, x, notY)
	}
	return b.add(Gate{Op: op, In: [3]Wire{x, y}})
}

// fold returns the wire that a gate would only repeat, if there is one.
func fold(op Op, x, y Wire) (Wire, bool) {
	if y != zero && y != ones && x != y && x != zero {
		return 0, false
	}
	// The gate depends on at most one of its inputs. See what it does with that one's two values.
	const varying = 0b10
	wire := max(x, y)
	values := [...]uint64{zero: 0b00, ones: 0b11, varying}
	switch op.Apply(values[min(x, ones+1)], values[min(y, ones+1)]) {
	case 0b00:
		return zero, true
	case 0b11:
		return ones, true
	case varying:
		return wire, true
	}
	return 0, false
}

// negated returns the wire that one is the negation of.
func (b *builder) negated(wire Wire) (Wire, bool) {
	gate := &b.pass.Gates[wire]
	return gate.In[0], gate.Op == Xor && gate.In[1] == ones
}

func (b *builder) not(x Wire) Wire { return b.gate(Xor, x, ones) }

// choose is yes where the condition holds, and no elsewhere.
func (b *builder) choose(condition, yes, no Wire) Wire {
	switch {
	case yes == no:
		return yes
	case yes == zero:
		return b.gate(AndNot, no, condition)
	case yes == ones:
		return b.gate(Or, no, condition)
	case no == ones:
		return b.not(b.gate(AndNot, condition, yes))
	}
	return b.gate(Xor, no, b.gate(And, b.gate(Xor, yes, no), condition))
}

func (b *builder) finish() Pass {
	b.pass.prune()
	return b.pass
}

// A function is logic that is not yet joined to its inputs. Each of its loads reads the input numbered by its offset.
type function struct {
	gates   []Gate
	outputs []Wire
}

// size counts the gates that compute something.
func (f function) size() int {
	size := 0
	for _, gate := range f.gates {
		size += min(gate.Op.Inputs(), 1)
	}
	return size
}

// extract returns the gates that some wires depend on.
func (b *builder) extract(outputs []Wire) function {
	pass := Pass{Gates: b.pass.Gates, Folds: slices.Clone(outputs)}
	pass.prune()
	return function{pass.Gates, pass.Folds}
}

// apply adds a function's gates, and returns its outputs.
// It asks for each input only when that is first needed, which keeps few wires live at a time.
func (b *builder) apply(f function, input func(number int) Wire) []Wire {
	const unresolved Wire = -1
	wires := slices.Repeat([]Wire{unresolved}, len(f.gates))
	resolve := func(wire Wire) Wire {
		if wires[wire] == unresolved {
			wires[wire] = input(f.gates[wire].Place.Offset)
		}
		return wires[wire]
	}
	for i, gate := range f.gates {
		switch gate.Op {
		case Load:
		case Zero:
			wires[i] = zero
		case Ones:
			wires[i] = ones
		default:
			wires[i] = b.gate(gate.Op, resolve(gate.In[0]), resolve(gate.In[1]))
		}
	}
	outputs := make([]Wire, len(f.outputs))
	for i, wire := range f.outputs {
		outputs[i] = resolve(wire)
	}
	return outputs
}

// cost counts the gates that some wires depend on.
func (b *builder) cost(wires []Wire) int {
	seen := make([]bool, len(b.pass.Gates))
	count := 0
	for pending := slices.Clone(wires); len(pending) > 0; {
		wire := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if inputs := b.pass.Gates[wire].Inputs(); !seen[wire] && len(inputs) > 0 {
			seen[wire] = true
			count++
			pending = append(pending, inputs...)
		}
	}
	return count
}
