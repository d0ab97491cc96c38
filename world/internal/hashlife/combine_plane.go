package hashlife

// This file is combine, written out for two dimensions. With no loops over children, it takes a quarter less time.

// A quad is the key of a node in a plane: its upper two children, and its lower two, each with the west one low.
type quad struct{ upper, lower uint64 }

func quadOf(nw, ne, sw, se id) quad {
	return quad{uint64(nw) | uint64(ne)<<32, uint64(sw) | uint64(se)<<32}
}

const (
	quadWords = 4
	// quadRecord is the length of a record in a store of quads.
	quadRecord = quadWords + 1
)

func (s *store) quad(node id) quad {
	record := (*[quadWords]uint32)(s.records[int(node)*quadRecord:])
	return quadOf(record[0], record[1], record[2], record[3])
}

// eastThenWest returns the two children on either side of the line between two nodes, from a row of each.
func eastThenWest(west, east uint64) uint64 { return west>>32 | east<<32 }

func (e *universe) combinePlane(node id, level int) id {
	below, children := e.stores[level-1], e.stores[level].key(node)
	nw, ne, sw, se := children[0], children[1], children[2], children[3]
	a, b, c, d := below.quad(nw), below.quad(ne), below.quad(sw), below.quad(se)
	keys := [...]quad{
		{eastThenWest(a.upper, b.upper), eastThenWest(a.lower, b.lower)},
		{a.lower, c.upper},
		{eastThenWest(a.lower, b.lower), eastThenWest(c.upper, d.upper)},
		{b.lower, d.upper},
		{eastThenWest(c.upper, d.upper), eastThenWest(c.lower, d.lower)},
	}
	var nodes [len(keys)]id
	below.internQuads(keys[:], &nodes)

	// These are the nine overlapping halves, row by row, and then their results.
	h := [...]id{nw, nodes[0], ne, nodes[1], nodes[2], nodes[3], sw, nodes[4], se}
	for i, half := range h {
		h[i] = below.recall(half)
		if h[i] == unknown {
			h[i] = e.result(half, level-1)
		}
	}
	keys[0] = quadOf(h[0], h[1], h[3], h[4])
	keys[1] = quadOf(h[1], h[2], h[4], h[5])
	keys[2] = quadOf(h[3], h[4], h[6], h[7])
	keys[3] = quadOf(h[4], h[5], h[7], h[8])
	below.internQuads(keys[:quadWords], &nodes)
	results := nodes[:quadWords]
	e.finishSteps(results, level)
	key := quadOf(results[0], results[1], results[2], results[3])
	return below.findQuad(key, key.tag())
}

// tag is [tagOf] for a quad.
func (q quad) tag() uint64 { return finishTag(mix(mix(0, q.upper), q.lower)) }

// internQuads is [store.internAll] for up to five quads.
func (s *store) internQuads(keys []quad, nodes *[5]id) {
	var tags [len(nodes)]uint64
	var touched uint32
	slots, mask := s.slots, uint64(len(s.slots)-1)
	for i, key := range keys {
		tags[i] = key.tag()
		touched += id(slots[tags[i]&mask])
	}
	for i := range keys {
		at := tags[i] & mask
		for slots[at] != 0 && slots[at]>>32 != tags[i] {
			at = (at + 1) & mask
		}
		nodes[i] = id(slots[at])
	}
	// A tag nearly always proves right. Loading all the records before any branch lets their misses overlap too.
	var guessed [len(nodes)]quad
	for i := range keys {
		guessed[i] = s.quad(nodes[i])
		touched += s.records[int(nodes[i])*quadRecord+quadWords]
	}
	s.touched = touched
	for i, key := range keys {
		if guessed[i] != key {
			nodes[i] = s.findQuad(key, tags[i])
		}
	}
}

// findQuad is [store.find] for a quad.
func (s *store) findQuad(key quad, tag uint64) id {
	if key == (quad{}) {
		return 0
	}
	mask := uint64(len(s.slots) - 1)
	at := tag & mask
	for ; s.slots[at] != 0; at = (at + 1) & mask {
		if slot := s.slots[at]; slot>>32 == tag && s.quad(id(slot)) == key {
			return id(slot)
		}
	}
	return s.add([]uint32{id(key.upper), id(key.upper >> 32), id(key.lower), id(key.lower >> 32)}, tag, at)
}
