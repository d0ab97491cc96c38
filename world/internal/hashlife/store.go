package hashlife

import (
	"slices"

	"github.com/voxlife/voxlife/world/internal/engine"
)

// An id names a node within its level. 0 is the empty node of every level.
type id = uint32

const unknown = ^id(0)

// A store interns the nodes of one level. A key is the children's ids, or a leaf's packed cells.
type store struct {
	width   int
	records []uint32 // for each node, its key and then its result
	slots   []uint64 // open addressing: the high half of the hash, and the id
	count   int
	// resultsFor is the step that the results are of.
	resultsFor  step
	populations []uint64 // 0 until counted
}

func newStore(width int) *store {
	return &store{width: width, records: make([]uint32, width+1), slots: make([]uint64, 16), count: 1}
}

func (s *store) key(node id) []uint32 { return s.records[int(node)*(s.width+1):][:s.width] }

func (s *store) result(node id) *id { return &s.records[int(node)*(s.width+1)+s.width] }

func (s *store) bytes() int64 { return int64(4*cap(s.records) + 8*len(s.slots) + 8*cap(s.populations)) }

// intern returns the one node with this key.
func (s *store) intern(key []uint32) id {
	var hash uint64
	var all uint32
	for _, word := range key {
		hash, all = (hash+uint64(word))*0x9e3779b97f4a7c15, all|word
		hash ^= hash >> 29
	}
	if all == 0 {
		return 0
	}
	tag, mask := hash>>32, uint64(len(s.slots)-1)
	at := tag & mask
	for ; s.slots[at] != 0; at = (at + 1) & mask {
		if slot := s.slots[at]; slot>>32 == tag && slices.Equal(s.key(id(slot)), key) {
			return id(slot)
		}
	}
	node := id(s.count)
	s.slots[at], s.records = tag<<32|uint64(node), append(append(s.records, key...), unknown)
	if s.count++; 3*s.count > 2*len(s.slots) {
		s.grow()
	}
	return node
}

func (s *store) grow() {
	old := s.slots
	s.slots = engine.MakeLarge[uint64](2 * len(old))
	s.records = append(engine.MakeLarge[uint32]((2*len(s.slots)/3 + 2) * (s.width + 1))[:0], s.records...)
	mask := uint64(len(s.slots) - 1)
	for _, slot := range old {
		if slot == 0 {
			continue
		}
		at := slot >> 32 & mask
		for s.slots[at] != 0 {
			at = (at + 1) & mask
		}
		s.slots[at] = slot
	}
}

// prepare forgets results that are of another step.
func (s *store) prepare(wanted step) {
	if s.resultsFor != wanted {
		s.resultsFor = wanted
		for node := 1; node < s.count; node++ {
			*s.result(id(node)) = unknown
		}
	}
}
