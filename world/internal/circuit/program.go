// Package circuit compiles a rule's graph to straight-line Boolean code that steps
// 64 cells a word. It is data: package kernel runs it.
//
//	graph ─lowering─▶ graph of what a kernel can load ─mapper─▶ Logic ─Compile, for a Layout─▶ Program
//
// A tile is one word wide, so that neighbors along every other axis are words at
// fixed distances, and a vector of consecutive words steps that many rows at once.
package circuit

import "slices"

// VectorWords is the widest vector. Every pass covers a multiple of it.
const VectorWords = 8

// An Array is one of the places that a program reads and writes.
type Array uint8

// The arrays. The first three hold the planes that neighbors see, of a tile and of the tiles
// beside it along x, each with a halo on the other axes.
const (
	West Array = iota
	Center
	East
	Scratch
	Old  // the tile's planes now
	New  // the tile's planes one generation ago, to be replaced
	Mask // which bits of a tile are cells of the world
	Arrays
)

// A Place is a word of an array, relative to the word that a pass is at.
type Place struct {
	Array  Array
	Offset int
}

// An Op is what a gate does.
type Op uint8

// The ops. A, B and C are the gate's inputs.
const (
	Zero Op = iota
	Ones
	Parameter // the one numbered Shift
	Load
	Left           // A << Shift
	Right          // A >> Shift
	Earlier        // A as it was Shift words before, at most a vector; only Chain makes these
	LeftBy         // A << the parameter numbered Shift, which may be 64
	RightBy        // A >> the same
	Funnel         // A << Shift | B >> (64 - Shift); only Funnels makes these
	Add            // A + B
	MultiplyHalves // A * B, in each half of the word apart
	And            // A & B
	Or             // A | B
	Xor            // A ^ B
	AndNot         // A &^ B
	Function3      // bit 4A+2B+C of Table; only Fuse makes these
)

// The parameters that a caller sets. After the throws' keys come a program's constants.
const (
	WestShift   = iota // the width of the west tile, less the reach
	EastShift          // the width of this tile, less the reach
	diceSkipped        // how many cells of a word of dice lie before the tile
	diceTaken          // and how many within it
	firstThrowKey
)

// Inputs returns how many inputs the op takes.
func (op Op) Inputs() int {
	switch {
	case op <= Load:
		return 0
	case op <= RightBy:
		return 1
	case op <= AndNot:
		return 2
	}
	return 3
}

// Apply computes And, Or, Xor or AndNot.
func (op Op) Apply(a, b uint64) uint64 {
	switch op {
	case And:
		return a & b
	case Or:
		return a | b
	case Xor:
		return a ^ b
	}
	return a &^ b
}

// A Wire is the output of a gate: its index in the pass.
type Wire int

// A Gate is one operation on earlier wires.
type Gate struct {
	Op           Op
	In           [3]Wire
	Table, Shift uint8
	Place        Place
}

// Inputs returns the wires that the gate reads.
func (g *Gate) Inputs() []Wire { return g.In[:g.Op.Inputs()] }

// A Store writes a wire to memory, after all the gates that read what was there.
// No output may be a plain load of that.
type Store struct {
	Place Place
	Wire  Wire
}

// The folds of a program's last pass.
const (
	Changed  = iota // the bits that differ from what New held
	Occupied        // the bits of cells that are not dead
	Folds
)

// A Pass runs its gates at each of Words words. Each of Folds is ORed over them all.
type Pass struct {
	Words  int
	Gates  []Gate
	Stores []Store
	Folds  []Wire
	// feeds is the part of Scratch that it writes for the next pass alone, if it is one that [Chain] may merge.
	feeds Span
}

// A Span is the words from Start up to End.
type Span struct{ Start, End int }

// A Program steps one tile by running its passes in order.
type Program struct {
	*Logic
	Passes       []Pass
	ScratchWords int
	// FieldsAt is where in Scratch the caller puts the planes of the [Fields].
	FieldsAt int
	// RowKeys must lie at the end of Scratch.
	RowKeys []uint64
	// Parameters has the first value of each.
	Parameters []uint64
	// LookAhead is how many other tiles are worth fetching meanwhile, at most 3.
	LookAhead int
}

func (p *Pass) clone() Pass {
	copied := *p
	copied.Gates = slices.Clone(p.Gates)
	copied.Stores = slices.Clone(p.Stores)
	copied.Folds = slices.Clone(p.Folds)
	return copied
}

// outputs returns pointers to the wires that leave the pass.
func (p *Pass) outputs() []*Wire {
	var wires []*Wire
	for i := range p.Stores {
		wires = append(wires, &p.Stores[i].Wire)
	}
	for i := range p.Folds {
		wires = append(wires, &p.Folds[i])
	}
	return wires
}

// Uses counts, for each wire, the gates and outputs that read it.
func (p *Pass) Uses() []int {
	uses := make([]int, len(p.Gates))
	for _, wire := range p.outputs() {
		uses[*wire]++
	}
	for i := len(p.Gates) - 1; i >= 0; i-- {
		if uses[i] > 0 {
			for _, wire := range p.Gates[i].Inputs() {
				uses[wire]++
			}
		}
	}
	return uses
}

// Earliest returns the gate after which a store can be made:
// when its wire is known, and no gate is still to read what it overwrites.
func (p *Pass) Earliest(store Store) Wire {
	overwritten := func(wire Wire) bool {
		gate := &p.Gates[wire]
		apart := gate.Place.Offset - store.Place.Offset
		return gate.Op == Load && gate.Place.Array == store.Place.Array && max(apart, -apart) < VectorWords
	}
	earliest := store.Wire
	for i := range p.Gates {
		if slices.ContainsFunc(p.Gates[i].Inputs(), overwritten) {
			earliest = max(earliest, Wire(i))
		}
	}
	return earliest
}

// prune drops the gates that nothing reads.
func (p *Pass) prune() {
	moved := make([]Wire, len(p.Gates))
	var kept []Gate
	for i, uses := range p.Uses() {
		if uses == 0 {
			continue
		}
		gate := p.Gates[i]
		for j, wire := range gate.Inputs() {
			gate.In[j] = moved[wire]
		}
		moved[i] = Wire(len(kept))
		kept = append(kept, gate)
	}
	p.Gates = kept
	for _, wire := range p.outputs() {
		*wire = moved[*wire]
	}
}
