package rulefile

import (
	"encoding/binary"

	"github.com/voxlife/voxlife/rules/graph"
)

// memoDigits is the log of how many cases a memo holds.
const memoDigits = 16

// A Memo steps by a table that has no diagram. Matching is slow, but a pattern has few cases, so it remembers them.
// It is for one goroutine at a time.
type Memo struct {
	transitions Transitions
	offsets     []graph.Offset
	// seen has the states of the layout's cells, for the cell in hand.
	seen  [maxCells]uint8
	cases [1 << memoDigits]memoCase
}

type memoCase struct {
	seen    [maxCells]uint8
	next    uint8
	isKnown bool
}

// NewMemo returns a memo that knows no cases yet.
func NewMemo(transitions Transitions) *Memo {
	return &Memo{transitions: transitions, offsets: transitions.Layout().Offsets()}
}

// Step is as [Diagram.Step].
func (m *Memo) Step(s *Sheet) {
	distances := s.distances(make([]int, 0, maxCells), m.offsets)
	for next, start := range s.rows(distances) {
		for x := range next {
			for i, distance := range distances {
				m.seen[i] = s.In[start+x+distance]
			}
			next[x] = m.next()
		}
	}
}

// next decides the cell that has been seen.
func (m *Memo) next() uint8 {
	const multiplier = 0x9e3779b97f4a7c15
	neighbors := binary.LittleEndian.Uint64(m.seen[1:])
	hash := (neighbors ^ neighbors>>29 + uint64(m.seen[0])<<40) * multiplier
	known := &m.cases[hash>>(64-memoDigits)]
	if !known.isKnown || known.seen != m.seen {
		*known = memoCase{seen: m.seen, next: m.transitions.Next(m.seen[:len(m.offsets)]), isKnown: true}
	}
	return known.next
}
