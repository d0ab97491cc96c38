package hashlife

import (
	"math/bits"
	"slices"

	"github.com/voxlife/voxlife/world/internal/engine"
)

// An id names a node within its level. 0 is the empty node of every level.
type id = uint32

const unknown = ^id(0)

// A store interns the nodes of one level. A key is the children's ids, or a leaf's packed cells.
type store struct {
	width   int
	records []uint32 // for each node, its key and then the result of its level's longest step
	slots   []uint64 // open addressing: the high half of the hash, and the id
	count   int
	touched uint32 // keeps the compiler from dropping loads

	results     results
	populations []uint64 // 0 until counted
}

// stores has the store of each level.
type stores [levels]*store

func newStore(width int) *store {
	return &store{width: width, records: make([]uint32, width+1), slots: make([]uint64, 16), count: 1}
}

func (s *store) key(node id) []uint32 { return s.records[int(node)*(s.width+1):][:s.width] }

func (s *store) longestResult(node id) *id { return &s.records[int(node)*(s.width+1)+s.width] }

func (s *store) bytes() int64 {
	return int64(4*cap(s.records) + 8*len(s.slots) + 8*cap(s.populations) + s.results.bytes)
}

const multiplier = 0x9e3779b97f4a7c15

func pairAt(words []uint32) uint64 { return uint64(words[1])<<32 | uint64(words[0]) }

// tagOf returns the hash of a key, which is 0 only for the empty node's.
func tagOf(key []uint32) uint64 {
	hash := uint64(key[0]) * uint64(len(key)&1) * multiplier
	for i := len(key) & 1; i+1 < len(key); i += 2 {
		hash = mix(hash, pairAt(key[i:]))
	}
	if hash == 0 && !slices.ContainsFunc(key, func(word uint32) bool { return word != 0 }) {
		return 0
	}
	return finishTag(hash)
}

func mix(hash, pair uint64) uint64 { return (bits.RotateLeft64(hash, 23) + pair) * multiplier }

func finishTag(hash uint64) uint64 { return (hash^hash>>32)*multiplier>>32 | 1<<31 }

// intern returns the one node with this key.
func (s *store) intern(key []uint32) id { return s.find(key, tagOf(key)) }

// internAll interns keys that lie end to end. It first touches the slots and the
// records of them all, so that their cache misses, which are most of HashLife's time, overlap.
func (s *store) internAll(keys []uint32, nodes []id) {
	var tags [maxHalves]uint64
	mask := uint64(len(s.slots) - 1)
	for i := range nodes {
		tags[i] = tagOf(keys[i*s.width:][:s.width])
	}
	for i := range nodes {
		nodes[i] = id(s.slots[tags[i]&mask])
	}
	touched := uint32(0)
	for _, guess := range nodes {
		touched += s.records[int(guess)*(s.width+1)] + *s.longestResult(guess) // they may be in two cache lines
	}
	s.touched = touched
	for i := range nodes {
		nodes[i] = s.find(keys[i*s.width:][:s.width], tags[i])
	}
}

func (s *store) find(key []uint32, tag uint64) id {
	if tag == 0 {
		return 0
	}
	mask := uint64(len(s.slots) - 1)
	at := tag & mask
	for ; s.slots[at] != 0; at = (at + 1) & mask {
		if slot := s.slots[at]; slot>>32 == tag && slices.Equal(s.key(id(slot)), key) {
			return id(slot)
		}
	}
	return s.add(key, tag, at)
}

// add makes a node, in a slot that is free.
func (s *store) add(key []uint32, tag, at uint64) id {
	node := id(s.count)
	s.slots[at] = tag<<32 | uint64(node)
	s.records = append(append(s.records, key...), unknown)
	s.count++
	if 3*s.count > 2*len(s.slots) {
		s.grow()
	}
	return node
}

func (s *store) grow() {
	old := s.slots
	s.slots = engine.MakeLarge[uint64](2 * len(old))
	mostNodes := 2*len(s.slots)/3 + 2 // until it grows again, when two thirds of the slots are taken
	s.records = append(engine.MakeLarge[uint32](mostNodes * (s.width + 1))[:0], s.records...)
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
