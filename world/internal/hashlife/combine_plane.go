package hashlife

// This file is combine, written out for two dimensions. It spares the loops over children and the words of keys.

// A quad is the key of a node in a plane: its upper two children, and its lower two, each with the west one low.
type quad struct{ upper, lower uint64 }

func quadOf(nw, ne, sw, se id) quad {
	return quad{uint64(nw) | uint64(ne)<<32, uint64(sw) | uint64(se)<<32}
}

func (q quad) children() [quadWords]id {
	return [...]id{id(q.upper), id(q.upper >> 32), id(q.lower), id(q.lower >> 32)}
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

// halvesBetween returns the five nodes that overlap four children of one: to the north, the west,
// the middle, the east and the south.
func halvesBetween(nw, ne, sw, se quad) [5]quad {
	return [...]quad{
		{eastThenWest(nw.upper, ne.upper), eastThenWest(nw.lower, ne.lower)},
		{nw.lower, sw.upper},
		{eastThenWest(nw.lower, ne.lower), eastThenWest(sw.upper, se.upper)},
		{ne.lower, se.upper},
		{eastThenWest(sw.upper, se.upper), eastThenWest(sw.lower, se.lower)},
	}
}

// quartersOf returns the four overlapping nodes that are made of three rows of three.
func quartersOf(nine *[9]id) [quadWords]quad {
	return [...]quad{
		quadOf(nine[0], nine[1], nine[3], nine[4]),
		quadOf(nine[1], nine[2], nine[4], nine[5]),
		quadOf(nine[3], nine[4], nine[6], nine[7]),
		quadOf(nine[4], nine[5], nine[7], nine[8]),
	}
}

func (e *universe) combinePlane(node id, level int) id {
	below, children := e.stores[level-1], e.stores[level].key(node)
	nw, ne, sw, se := children[0], children[1], children[2], children[3]
	between := halvesBetween(below.quad(nw), below.quad(ne), below.quad(sw), below.quad(se))
	var nodes [len(between)]id
	below.internQuads(between[:], &nodes)

	// The nine overlapping halves, row by row, give way to their results.
	halves := [...]id{nw, nodes[0], ne, nodes[1], nodes[2], nodes[3], sw, nodes[4], se}
	for i, half := range halves {
		halves[i] = below.recall(half)
		if halves[i] == unknown {
			halves[i] = e.result(half, level-1)
		}
	}
	quarters := quartersOf(&halves)
	below.internQuads(quarters[:], &nodes)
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
		slot := s.slots[at]
		if slot>>32 == tag && s.quad(id(slot)) == key {
			return id(slot)
		}
	}
	children := key.children()
	return s.add(children[:], tag, at)
}
