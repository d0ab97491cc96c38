package hashlife

import "github.com/voxlife/voxlife/world/space"

// mostMemory keeps the nodes of a level few enough for their ids.
const mostMemory = 32 << 30

// full reports whether it is time to collect. Growing a store and collecting both need room of their own.
func (e *universe) full() bool { return e.Memory() > min(e.spec.MaxMemory/2, mostMemory) }

// collect copies what the root still needs into new stores. It keeps the results of
// those nodes' longest steps too, unless told to be thorough or they take most of the room.
func (e *universe) collect(thorough bool) {
	old := e.stores
	e.stores = e.newStores()
	e.collections++
	var moved [levels][]id
	for level := e.leafLevel; level < levels; level++ {
		moved[level] = make([]id, old[level].count)
	}
	var keep func(node id, level int) id
	keep = func(node id, level int) id {
		if node == 0 || moved[level][node] != 0 {
			return moved[level][node]
		}
		key := old[level].key(node)
		if level > e.leafLevel {
			for i, child := range key {
				key[i] = keep(child, level-1)
			}
		}
		kept := e.stores[level].intern(key)
		if result := *old[level].longestResult(node); result != unknown && !thorough {
			result = keep(result, level-1)
			*e.stores[level].longestResult(kept) = result
		}
		moved[level][node] = kept
		return kept
	}
	e.root = keep(e.root, e.level)
	if !thorough && e.Memory() > e.spec.MaxMemory/4 {
		e.collect(true)
	}
}

func (e *universe) Memory() int64 {
	var total int64
	for _, s := range e.stores[e.leafLevel:] {
		total += s.bytes()
	}
	return total
}

// MemoryFor allows a byte for each bit of the leaves, since a soup's nodes are all different, and need room to grow.
func (e *universe) MemoryFor(box space.Box) float64 {
	const wordBits = 32
	leafCells := 1 << (e.leafLevel * e.dims)
	bitsPerCell := wordBits * e.leaves.keyWords() / leafCells
	return box.Volume() * float64(bitsPerCell)
}

func (e *universe) SetMaxMemory(bytes int64) { e.spec.MaxMemory = bytes }
