package bits

import (
	"slices"

	"github.com/voxlife/voxlife/world/internal/kernel"
	"github.com/voxlife/voxlife/world/space"
)

type tile struct {
	round   uint64  // the last step that it was woken for
	changed faceSet // where its last step differed from a period before
	// edited counts down a period from an edit, since only then does each of its phases follow from the one before again.
	edited  uint8
	stirred bool // whether it is in Engine.stirred
	bands
	shape  *shape
	around []*tile // by direction; nil where there is none
	seams  *seams
	phases []phase  // by generation, modulo the period
	pair   [2]phase // the memory of phases while the period is 2

	key space.Point
}

// A phase is a tile at one generation.
type phase struct {
	cells      []uint64
	occupied   uint64 // the OR of all the words; in a tile with bands, it may have more bits
	version    uint64
	population int32 // 0 until counted
}

func (t *tile) empty() bool {
	return !slices.ContainsFunc(t.phases, func(p phase) bool { return p.occupied != 0 })
}

// tileAt returns the tile at key, making it if need be.
func (e *Engine) tileAt(key space.Point) (*tile, error) {
	if t := e.tiles[key]; t != nil {
		return t, nil
	}
	if err := e.CheckRange(key); err != nil {
		return nil, err
	}
	if err := space.CheckMemory("the world", float64(e.Memory()+e.tileBytes+2*e.bufferBytes), e.spec.MaxMemory); err != nil {
		return nil, err
	}
	t, box := e.blankTile(), e.Tile(key)
	t.key, t.shape = key, e.shapeOf(key, box.Size())
	if !e.topology.Plain() && !e.World.Covers(box.Grow(e.Dims, 1)) {
		t.seams = e.newSeams(box, t.shape)
		e.seamBytes += t.seams.bytes()
	}
	e.tiles[key] = t
	for i := range e.directions {
		if near, ok := e.neighborKey(key, e.directions[i].step); ok {
			if t.around[i] = e.tiles[near]; t.around[i] != nil {
				t.around[i].around[len(t.around)-1-i] = t
			}
		}
	}
	return t, nil
}

func (e *Engine) blankTile() (t *tile) {
	if last := len(e.spare) - 1; last >= 0 {
		t, e.spare[last], e.spare = e.spare[last], nil, e.spare[:last]
	} else {
		t = &tile{around: make([]*tile, len(e.directions))}
		t.pair[0].cells, t.pair[1].cells = e.newBuffer(), e.newBuffer()
	}
	e.buffers += 2
	if t.phases = t.pair[:]; e.period == longPeriod {
		t.lengthen()
	}
	return t
}

// newBuffer writes to each page. Left to the kernel, which prefetches and reads first, a new page costs several faults.
func (e *Engine) newBuffer() []uint64 {
	const pageWords = 512
	buffer := kernel.Aligned(e.planes * e.Body)
	for i := 0; i < len(buffer)+pageWords; i += pageWords {
		buffer[min(i, len(buffer)-1)] = 0
	}
	return buffer
}

// free drops a tile that is empty in every phase, which is what an absent tile stands for.
func (e *Engine) free(t *tile) {
	for i, near := range t.around {
		if near != nil {
			near.around[len(t.around)-1-i] = nil
		}
	}
	delete(e.tiles, t.key)
	if t.seams != nil {
		e.seamBytes -= t.seams.bytes()
	}
	if e.buffers -= t.buffers(); len(e.spare) < 32+len(e.tiles)/16 && e.period == shortPeriod {
		clear(t.around)
		*t = tile{pair: [2]phase{{cells: t.pair[0].cells}, {cells: t.pair[1].cells}}, around: t.around}
		e.spare = append(e.spare, t)
	} else {
		*t = tile{} // a stale list may still point to it, and would keep its buffers and its freed neighbors'
	}
}

// liveFaces returns the faces of a tile at which there are cells now.
func (e *Engine) liveFaces(t *tile) faceSet {
	now := &t.phases[e.now]
	return e.facesOf(t, now.occupied, now.cells)
}

// facesOf returns the faces at which some bit is set, in a plane of words whose OR is all.
func (e *Engine) facesOf(t *tile, all uint64, words []uint64) faceSet {
	faces := e.sideFaces(t, all)
	for face := 2; face < 2*e.Dims; face++ {
		if anyBits(words, t.shape.faces[face]) {
			faces |= 1 << face
		}
	}
	return faces
}

// sideFaces is facesOf for the two faces along x.
func (e *Engine) sideFaces(t *tile, all uint64) faceSet {
	return anyCell | faceSet(min(all&e.edgeBits(), 1)|min(all>>(t.shape.width-e.Reach), 1)<<1)
}

// touch marks a tile as edited, in a way that its neighbors may see at some faces.
func (e *Engine) touch(t *tile, faces faceSet) {
	if !t.stirred {
		t.stirred, e.stirred = true, append(e.stirred, t)
	}
	e.clock++
	t.seenIn = everywhere
	t.changed, t.edited, t.phases[e.now].version, t.phases[e.now].population = t.changed|faces, uint8(e.period), e.clock, 0
}

func anyBits(words []uint64, spans []span) bool {
	for _, s := range spans {
		for i, end := s.to, s.to+s.count*s.step; i < end; i += s.step {
			if words[i] != 0 {
				return true
			}
		}
	}
	return false
}
