package bits

import (
	"github.com/voxlife/voxlife/world/internal/kernel"
	"github.com/voxlife/voxlife/world/space"
)

type tile struct {
	round   uint64  // the last step that it was woken for
	changed faceSet // where its last step differed from two generations before
	// edited is set from an edit until the tile has stepped twice, since only
	// then do both of its buffers follow from their predecessors again.
	edited  uint8
	stirred bool // whether it is in Engine.stirred
	shape   *shape
	around  []*tile // by direction; nil where there is none
	seams   *seams
	// The rest is by parity.
	occupied   [2]uint64 // the OR of all its words
	cells      [2][]uint64
	version    [2]uint64
	population [2]int32 // 0 until counted

	key space.Point
}

// tileAt returns the tile at key, making it if need be.
func (e *Engine) tileAt(key space.Point) (*tile, error) {
	if t := e.tiles[key]; t != nil {
		return t, nil
	}
	if err := e.CheckRange(key); err != nil {
		return nil, err
	}
	if err := space.CheckMemory("the world", float64(e.Memory()+e.tileBytes), e.spec.MaxMemory); err != nil {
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

func (e *Engine) blankTile() *tile {
	if last := len(e.spare) - 1; last >= 0 {
		t := e.spare[last]
		e.spare[last], e.spare = nil, e.spare[:last]
		return t
	}
	n := e.planes * e.Body
	cells := kernel.Aligned(2 * n)
	return &tile{cells: [2][]uint64{cells[:n:n], cells[n:]}, around: make([]*tile, len(e.directions))}
}

// free drops a tile that is empty in both generations, which is what an absent tile stands for.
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
	if len(e.spare) < 32+len(e.tiles)/16 {
		clear(t.around)
		*t = tile{cells: t.cells, around: t.around}
		e.spare = append(e.spare, t)
	}
}

// touch marks a tile as edited.
func (e *Engine) touch(t *tile) {
	if !t.stirred {
		t.stirred, e.stirred = true, append(e.stirred, t)
	}
	e.clock++
	t.changed, t.edited, t.version[e.parity], t.population[e.parity] = allFaces, 2, e.clock, 0
}
