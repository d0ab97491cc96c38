package bits

import (
	"iter"
	"maps"
	"slices"

	"github.com/voxlife/voxlife/world/internal/kernel"
	"github.com/voxlife/voxlife/world/space"
)

// A store holds the tiles of one geometry, links each to its neighbors, and counts their memory.
// It knows nothing of which ones must step.
type store struct {
	geometry
	tiles map[space.Point]*tile
	spare []*tile // freed, and kept for reuse

	generation int64
	period     int    // how many phases each tile has
	now        int    // the phase of the present generation
	clock      uint64 // ticks at each step and edit, and gives phases their versions

	// wasUnwatched says that some generation was, and may have left empty tiles marked as occupied.
	wasUnwatched bool

	buffers   int // that the tiles have
	seamBytes int64
	maxMemory int64

	zeros  []uint64 // stands for a column that is empty
	absent phase    // and this for a tile
}

func newStore(g geometry, generation, maxMemory int64) *store {
	zeros := kernel.Aligned(max(g.seen, 1) * g.Column())
	return &store{
		geometry:   g,
		tiles:      map[space.Point]*tile{},
		generation: generation,
		period:     shortPeriod,
		now:        int(generation & 1),
		maxMemory:  maxMemory,
		zeros:      zeros,
		absent:     phase{cells: zeros},
	}
}

// emptyWith returns a store with no tiles that goes on from this one's generation and versions.
func (s *store) emptyWith(g geometry) *store {
	successor := newStore(g, s.generation, s.maxMemory)
	successor.clock = s.clock
	return successor
}

// advance makes the phase so many generations on the present one.
func (s *store) advance(generations int64) {
	s.generation += generations
	s.now = (s.now + int(generations%int64(s.period))) % s.period
}

// phaseBytes is the memory of a [phase], but for its buffer.
const phaseBytes = 48

func (s *store) Memory() int64 {
	perTile := s.tileBytes + phaseBytes*int64(s.period-shortPeriod)
	return int64(len(s.tiles))*perTile + int64(s.buffers)*s.bufferBytes + s.seamBytes
}

func (s *store) MemoryFor(box space.Box) float64 {
	return s.Keys(box).Volume() * float64(s.newTileBytes())
}

func (s *store) SetMaxMemory(bytes int64) { s.maxMemory = bytes }

// tileAt returns the tile at key, making it if need be.
func (s *store) tileAt(key space.Point) (*tile, error) {
	if t := s.tiles[key]; t != nil {
		return t, nil
	}
	if err := s.CheckRange(key); err != nil {
		return nil, err
	}
	if err := space.CheckMemory("the world", float64(s.Memory()+s.newTileBytes()), s.maxMemory); err != nil {
		return nil, err
	}
	return s.add(key), nil
}

// add makes the tile at key, which must be absent.
func (s *store) add(key space.Point) *tile {
	t, box := s.blankTile(), s.Tile(key)
	t.key = key
	t.shape = s.shapeOf(key, box.Size())
	if !s.isPlain && !s.World.Covers(box.Grow(s.Dims, 1)) {
		t.seams = s.newSeams(box, t.shape)
		s.seamBytes += t.seams.bytes()
	}
	s.tiles[key] = t
	for i := range s.directions {
		nearKey, ok := s.neighborKey(key, s.directions[i].step)
		if near := s.tiles[nearKey]; ok && near != nil {
			t.around[i] = near
			near.around[t.opposite(i)] = t
		}
	}
	return t
}

func (s *store) blankTile() *tile {
	var t *tile
	if last := len(s.spare) - 1; last >= 0 {
		t = s.spare[last]
		s.spare = slices.Delete(s.spare, last, last+1)
	} else {
		t = &tile{around: make([]*tile, len(s.directions))}
		t.pair[0].cells = s.newBuffer()
		t.pair[1].cells = s.newBuffer()
	}
	s.buffers += len(t.pair)
	t.phases = t.pair[:]
	if s.period == longPeriod {
		t.lengthen()
	}
	return t
}

// newBuffer writes to each page. Left to the kernel, which prefetches and reads first, a new page costs several faults.
func (g *geometry) newBuffer() []uint64 {
	const pageWords = 512
	words := g.planes * g.Body
	buffer := kernel.Aligned(words + 2*g.margin)[g.margin:][:words]
	for i := 0; i < len(buffer)+pageWords; i += pageWords {
		buffer[min(i, len(buffer)-1)] = 0
	}
	return buffer
}

// A store keeps leastSpare freed tiles for reuse, and one more for every spareShare that it has.
const leastSpare, spareShare = 32, 16

// free drops a tile that is empty in every phase.
func (s *store) free(t *tile) {
	for i, near := range t.around {
		if near != nil {
			near.around[t.opposite(i)] = nil
		}
	}
	delete(s.tiles, t.key)
	if t.seams != nil {
		s.seamBytes -= t.seams.bytes()
	}
	s.buffers -= t.buffers()
	if s.period == longPeriod || len(s.spare) >= leastSpare+len(s.tiles)/spareShare {
		*t = tile{} // a stale list may still point to it, and would keep its buffers and its freed neighbors'
		return
	}
	clear(t.around)
	*t = tile{pair: [2]phase{{cells: t.pair[0].cells}, {cells: t.pair[1].cells}}, around: t.around}
	s.spare = append(s.spare, t)
}

// liveFaces returns the faces of a tile at which neighbors see cells now.
func (s *store) liveFaces(t *tile) faceSet { return s.seenFaces(t, &t.phases[s.now]) }

// seenFaces is liveFaces for any phase.
func (g *geometry) seenFaces(t *tile, p *phase) faceSet {
	faces := anyCell
	for plane := range g.seen {
		faces |= g.facesOf(t, p.occupied, p.cells[plane*g.Body:])
	}
	return faces
}

// liveRows visits the first cell and the word of each row of a tile that is not dead now.
func (s *store) liveRows(t *tile) iter.Seq2[space.Point, int] {
	return func(yield func(space.Point, int) bool) {
		corner, cells := s.Box(t.key).Min, t.phases[s.now].cells
		for word, all := range cells[:s.Body] {
			for at := word + s.Body; at < len(cells); at += s.Body {
				all |= cells[at]
			}
			if all != 0 && !yield(corner.Add(s.row(word)), word) {
				return
			}
		}
	}
}

// fitsIn reports whether the cells, in g's tiles, would keep within room and within the coordinates.
func (s *store) fitsIn(g *geometry, room int64) bool {
	keys := map[space.Point]bool{}
	recent := space.NoBox()
	for _, t := range s.tiles {
		for row := range s.liveRows(t) {
			if recent.Contains(row) {
				continue
			}
			key := g.Key(row)
			keys[key] = true
			recent = g.Box(key)
			if g.CheckRange(key) != nil || int64(len(keys))*g.newTileBytes() > room {
				return false
			}
		}
	}
	return true
}

// takeCells moves the present generation out of a store whose tiles are as wide, and that fitsIn this one.
// It lets go of each old tile as it is copied, so that the world is never in memory twice.
func (s *store) takeCells(old *store) {
	tiles := slices.SortedFunc(maps.Values(old.tiles), compareKeys)
	var into *tile
	box := space.NoBox()
	for _, t := range tiles {
		cells := t.phases[old.now].cells
		for row, from := range old.liveRows(t) {
			if !box.Contains(row) {
				into = s.tileOf(row)
				box = s.Box(into.key)
			}
			present, to := &into.phases[s.now], s.word(row.Sub(box.Min))
			for plane := range s.planes {
				word := cells[plane*old.Body+from]
				present.cells[plane*s.Body+to] = word
				present.occupied |= word
			}
		}
		*t = tile{}
	}
}

// tileOf returns the tile that holds a cell, making it with no check of the limits.
func (s *store) tileOf(cell space.Point) *tile {
	key := s.Key(cell)
	if t := s.tiles[key]; t != nil {
		return t
	}
	return s.add(key)
}

func compareKeys(a, b *tile) int { return a.key.Compare(b.key) }
