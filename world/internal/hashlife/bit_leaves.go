package hashlife

import (
	"math/bits"

	"github.com/voxlife/voxlife/world/internal/circuit"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/internal/kernel"
	"github.com/voxlife/voxlife/world/space"
)

// bitLeaves are the [leaves] of a rule that has a circuit. A key has a plane for each
// binary digit of the state, and a plane is its rows end to end.
//
// To step, the 2^dims leaves of a node are laid side by side in a board, a row to a word.
// Errors creep in from the board's edge a cell a generation, and never reach its middle half.
type bitLeaves struct {
	circuit.Layout
	level, side int
	digits      int
	rows        []int // the word on the board of each row of the lowest leaf
	planes      int
	boards      [2][]uint64
	key         []uint32

	// phases has a kernel for each generation of the rule's time period, from the engine's first.
	phases   []compiledPhase
	encoding circuit.Encoding // of the planes that the kernels step
	spec     engine.Spec
}

type compiledPhase struct {
	kernel *kernel.Kernel
	call   *kernel.Call
}

func newBitLeaves(spec engine.Spec, logics []*circuit.Logic) (*bitLeaves, error) {
	dims, states := spec.Topology.Dims(), spec.Rule.States()
	l := &bitLeaves{
		Layout: circuit.Layout{Dims: dims, Reach: 1, Body: 1},
		level:  gridLevel(dims),
		side:   1 << gridLevel(dims),
		digits: bits.Len(uint(states - 1)),
		spec:   spec,
	}
	for axis := 1; axis < dims; axis++ {
		l.Stride[axis] = l.Body
		l.Body *= 2 * l.side
	}
	l.Body = circuit.RoundUp(l.Body)
	for row := range space.Cube(space.Point{}, dims, l.level).Rows() {
		l.rows = append(l.rows, int(row[1])*l.Stride[1]+int(row[2])*l.Stride[2])
	}
	l.key = make([]uint32, l.keyWords())
	// One plane's halo is the rim of the next. What it holds does not matter, since it never reaches the middle.
	l.Spacing = l.Body
	if err := l.compile(logics); err != nil {
		return nil, err
	}
	l.planes = l.encoding.Planes()
	for i := range l.boards {
		l.boards[i] = l.newBoard(l.planes)
	}
	return l, nil
}

func (l *bitLeaves) newBoard(planes int) []uint64 { return kernel.Aligned(l.Column() + planes*l.Body) }

// compile makes a kernel of the logic of each phase.
func (l *bitLeaves) compile(logics []*circuit.Logic) error {
	l.encoding = logics[0].Encoding
	zeros, ones := l.newBoard(l.encoding.Planes()), kernel.Aligned(l.Body)
	for i := range ones {
		ones[i] = ^uint64(0)
	}
	for phase, logic := range logics {
		compiled, err := kernel.For(logic, l.Layout)
		if err != nil {
			return err
		}
		call := compiled.NewCall()
		call.Set(circuit.West, zeros)
		call.Set(circuit.East, zeros)
		call.Set(circuit.Mask, ones)
		corner := space.TreeCorner(l.Dims, l.level+1)
		call.Locate(corner, generationOf(&l.spec, phase), circuit.NewFields(logic, l.Layout))
		l.phases = append(l.phases, compiledPhase{compiled, call})
	}
	return nil
}

func (l *bitLeaves) leafLevel() int { return l.level }

func (l *bitLeaves) keyWords() int { return l.digits * len(l.rows) * l.side / 32 }

// row returns the i-th row of a key, counting on through its planes.
func (l *bitLeaves) row(key []uint32, i int) uint64 {
	at := uint(i << l.level)
	return uint64(key[at/32]>>(at%32)) & (1<<l.side - 1)
}

func (l *bitLeaves) toGrid(s *stores, node id) *space.Grid {
	key := s[l.level].key(node)
	grid := space.NewGrid(space.Cube(space.Point{}, l.Dims, l.level))
	for digit := range l.digits {
		words := grid.Plane(digit).Words
		for i := range words {
			words[i] = l.row(key, digit*len(l.rows)+i)
		}
	}
	return grid
}

func (l *bitLeaves) fromGrid(s *stores, grid *space.Grid) id {
	clear(l.key)
	for digit := range min(l.digits, grid.Planes()) {
		for i, word := range grid.Plane(digit).Words {
			at := (digit*len(l.rows) + i) << l.level
			l.key[at/32] |= uint32(word) << (at % 32)
		}
	}
	return s[l.level].intern(l.key)
}

func (l *bitLeaves) advance(s *store, children []id, generations, phase int) id {
	board := l.boards[0][l.Lead():][:l.planes*l.Body]
	for i := 0; i < len(children); i += 2 {
		west, east := s.key(children[i]), s.key(children[i+1])
		corner := (i>>1&1*l.Stride[1] + i>>2*l.Stride[2]) * l.side
		for digit := range l.digits {
			plane, first := board[digit*l.Body+corner:], digit*len(l.rows)
			for row, word := range l.rows {
				plane[word] = l.row(west, first+row) | l.row(east, first+row)<<l.side
			}
		}
	}
	if generations > 0 {
		board = l.runCircuit(generations, phase)
	}
	clear(l.key)
	middle, at := (l.Stride[1]+l.Stride[2])*l.side/2, uint(0)
	for digit := range l.digits {
		plane := board[digit*l.Body+middle:]
		for _, word := range l.rows {
			l.key[at/32] |= uint32(plane[word]>>(l.side/2)&(1<<l.side-1)) << (at % 32)
			at += uint(l.side)
		}
	}
	return s.intern(l.key)
}

func (l *bitLeaves) runCircuit(generations, phase int) []uint64 {
	from, to, lead, n := l.boards[0], l.boards[1], l.Lead(), l.planes*l.Body
	l.encoding.FromBinary(from[lead:][:n], l.Body)
	for generation := range generations {
		compiled := &l.phases[(phase+generation)&(len(l.phases)-1)] // the period is a power of two
		call := compiled.call
		call.Set(circuit.Center, from)
		call.Set(circuit.Old, from[lead:])
		call.Set(circuit.New, to[lead:])
		compiled.kernel.Run(call)
		from, to = to, from
	}
	l.encoding.ToBinary(from[lead:][:n], l.Body)
	return from[lead:][:n]
}
