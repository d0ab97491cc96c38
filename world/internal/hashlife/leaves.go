package hashlife

import (
	"math/bits"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/internal/circuit"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/internal/kernel"
	"github.com/voxlife/voxlife/world/space"
)

// leaves packs and steps the smallest nodes. A leaf's key has a plane for each
// binary digit of the state, and a plane is its rows end to end.
//
// To step, the 2^dims leaves of a node are laid side by side in a board, a row to a word.
// Errors creep in from the board's edge a cell a generation, and never reach its middle half.
type leaves struct {
	circuit.Layout
	level, side int
	digits      int
	rows        []int // the word on the board of each row of the lowest leaf
	planes      int
	boards      [2][]uint64
	key         []uint32

	// phases has a kernel for each generation of the rule's time period, from the engine's first.
	// It is empty for a rule that has no circuit, which steps block itself.
	phases   []compiledPhase
	encoding circuit.Encoding // of the planes that the kernels step
	spec     engine.Spec
	block    rules.Block
}

type compiledPhase struct {
	kernel *kernel.Kernel
	call   *kernel.Call
}

// leafLevel gives leaves a side of 32 in 1D, 16 in 2D and 8 in 3D.
func leafLevel(dims int) int { return 6 - dims }

func newLeaves(spec engine.Spec) (*leaves, error) {
	dims, states := spec.Topology.Dims(), spec.Rule.States()
	l := &leaves{
		Layout: circuit.Layout{Dims: dims, Reach: 1, Body: 1},
		level:  leafLevel(dims),
		side:   1 << leafLevel(dims),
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
	l.encoding = circuit.Encoding{States: states}
	if err := l.compile(); err != nil {
		return nil, err
	}
	l.planes = l.encoding.Planes()
	for i := range l.boards {
		l.boards[i] = l.newBoard(l.planes)
	}
	return l, nil
}

func (l *leaves) newBoard(planes int) []uint64 { return kernel.Aligned(l.Column() + planes*l.Body) }

// compile makes the kernels, if the rule has logic.
func (l *leaves) compile() error {
	var logics []*circuit.Logic
	for phase := range int64(l.spec.Traits.TimePeriod) {
		rule := l.spec.RuleAt(l.generationOf(phase))
		if logic, refusal := kernel.LogicFor(rule, l.Dims, l.spec.Brief); refusal == nil {
			logics = append(logics, logic)
		}
	}
	if len(logics) < l.spec.Traits.TimePeriod {
		return nil
	}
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
		call.Locate(l.originOf(2*l.side), l.generationOf(int64(phase)), circuit.NewFields(logic, l.Layout))
		l.phases = append(l.phases, compiledPhase{compiled, call})
	}
	return nil
}

// generationOf returns one that is in the same phase of the rule as that so many after the engine's first.
func (l *leaves) generationOf(elapsed int64) int64 {
	return l.spec.Traits.Phase(l.spec.Generation) + elapsed
}

func (l *leaves) keyWords() int { return l.digits * len(l.rows) * l.side / 32 }

// row returns the i-th row of a key, counting on through its planes.
func (l *leaves) row(key []uint32, i int) uint64 {
	at := uint(i << l.level)
	return uint64(key[at/32]>>(at%32)) & (1<<l.side - 1)
}

// toGrid returns a leaf's cells, with its corner at the origin.
func (l *leaves) toGrid(key []uint32) *space.Grid {
	grid := space.NewGrid(space.Cube(space.Point{}, l.Dims, l.level))
	for digit := range l.digits {
		words := grid.Plane(digit).Words
		for i := range words {
			words[i] = l.row(key, digit*len(l.rows)+i)
		}
	}
	return grid
}

// fromGrid interns a grid of a leaf's size.
func (l *leaves) fromGrid(s *store, grid *space.Grid) id {
	clear(l.key)
	for digit := range min(l.digits, grid.Planes()) {
		for i, word := range grid.Plane(digit).Words {
			at := (digit*len(l.rows) + i) << l.level
			l.key[at/32] |= uint32(word) << (at % 32)
		}
	}
	return s.intern(l.key)
}

// advance returns the middle of a node of leaves after some generations, at most half a leaf's side.
func (l *leaves) advance(s *store, children []id, generations, phase int) id {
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
	if generations > 0 && len(l.phases) > 0 {
		board = l.runCircuit(generations, phase)
	} else if generations > 0 {
		l.runRule(board, generations, phase)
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

func (l *leaves) runCircuit(generations, phase int) []uint64 {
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

// runRule has the rule itself step the part of the board that the middle depends on, a cell less all round each time.
func (l *leaves) runRule(board []uint64, generations, phase int) {
	side := l.side + 2*generations
	cells := l.block.Out[:0]
	l.eachRow(side, func(word, x int) {
		for bit := x; bit < x+side; bit++ {
			var state uint8
			for digit := range l.digits {
				state |= uint8(board[digit*l.Body+word]>>bit&1) << digit
			}
			cells = append(cells, state)
		}
	})
	for generation := range generations {
		side -= 2
		l.block.In, l.block.Out = cells, l.block.In
		l.block.Resize([]int{side, side, side}[:l.Dims], 1)
		l.block.Origin = l.originOf(side)
		l.block.Generation = l.generationOf(int64(phase + generation))
		l.spec.Rule.Step(&l.block)
		cells = l.block.Out
	}
	clear(board)
	l.eachRow(side, func(word, x int) {
		for i, state := range cells[:side] {
			for digit := range l.digits {
				board[digit*l.Body+word] |= uint64(state>>digit&1) << (x + i)
			}
		}
		cells = cells[side:]
	})
}

// originOf returns the corner of the cube of that side in the middle of the board, up to the rule's space period.
// Every board lies a multiple of that period from the one at the middle of the world.
func (l *leaves) originOf(side int) space.Point {
	origin := space.TreeCorner(l.Dims, l.level+1)
	for axis := range l.Dims {
		origin[axis] += int64(l.side - side/2)
	}
	return origin
}

// eachRow visits the rows of the cube of that side in the middle of the board.
func (l *leaves) eachRow(side int, visit func(word, x int)) {
	low := l.side - side/2
	n := int64(side)
	for row := range space.BoxOfSize(space.Point{}, []int64{n, n, n}[:l.Dims]...).Rows() {
		visit((low+int(row[1]))*l.Stride[1]+(low+int(row[2]))*l.Stride[2], low)
	}
}
