package bits

import (
	mathbits "math/bits"
	"slices"

	"github.com/voxlife/voxlife/world/space"
)

// seams say how to fill the part of a tile's halo that is outside the world, when
// the edges do more than wrap or end. They come from the topology alone, so the
// kernel never knows of mirrors, flips, shifts or live walls.
type seams struct {
	// sources has the keys of the tiles across the edge. They see this tile as it sees them.
	sources  []space.Point
	stitches []stitch // ordered by source
}

// A stitch copies some bits of one word.
type stitch struct {
	from, to               int32
	source                 int16 // an index into sources, or liveWall
	side                   uint8 // west, center or east column
	fromBit, toBit, length uint8
	reversed               bool
}

const liveWall = -1

func (s *seams) bytes() int64 {
	const keyBytes, stitchBytes = 48, 16
	return int64(keyBytes*cap(s.sources) + stitchBytes*cap(s.stitches))
}

func (g *geometry) newSeams(box space.Box, shape *shape) *seams {
	s := new(seams)
	parts := [sides]struct{ bit, length int }{
		westSide: {shape.westWidth - 1, 1},
		ownSide:  {0, shape.width},
		eastSide: {0, 1},
	}
	for start := range box.Grow(g.Dims, 1).Rows() {
		to := int32(g.Lead() + g.word(start.Sub(box.Min)))
		for side, part := range parts {
			if !g.World.Contains(start) {
				g.trace(s, start, int64(part.length), stitch{to: to, side: uint8(side), toBit: uint8(part.bit)})
			}
			start[0] += int64(part.length)
		}
	}
	slices.SortStableFunc(s.stitches, func(a, b stitch) int { return int(a.source - b.source) })
	return s
}

// trace adds the stitches for n cells from p, outside the world, whose destination next has.
func (g *geometry) trace(s *seams, p space.Point, n int64, next stitch) {
	for n > 0 {
		q, step, length, wall := g.topology.Trace(p, n)
		next.source = liveWall
		next.reversed = step < 0
		if wall == space.NoWall {
			key := g.Key(q)
			within := q.Sub(g.Box(key).Min)
			if next.reversed {
				length = min(length, within[0]+1)
				within[0] -= length - 1
			}
			length = min(length, g.Side[0]-within[0])
			if !slices.Contains(s.sources, key) {
				s.sources = append(s.sources, key)
			}
			next.source = int16(slices.Index(s.sources, key))
			next.from = int32(g.word(within))
			next.fromBit = uint8(within[0])
		}
		next.length = uint8(length)
		if wall != space.DeadWall {
			s.stitches = append(s.stitches, next)
		}
		p[0] += length
		n -= length
		next.toBit += uint8(length)
	}
}

// stitch adds the cells beyond the world's edges to a tile's gathered columns.
func (w *worker) stitch(s *seams, gathered *columns) {
	for plane := range w.seen {
		var wall uint64 // state 1, in this plane
		if plane == 0 && w.recipe.Marked <= 1 {
			wall = allBits
		}
		source := int16(liveWall)
		var words []uint64
		for _, st := range s.stitches {
			if st.source != source {
				source = st.source
				words = w.presentAt(s.sources[source])[plane*w.Body:]
			}
			value := wall
			if source != liveWall {
				value = words[st.from] >> st.fromBit
			}
			value &= allBits >> (64 - st.length)
			if st.reversed {
				value = mathbits.Reverse64(value) >> (64 - st.length)
			}
			gathered[st.side][plane*w.Spacing+int(st.to)] |= value << st.toBit
		}
	}
}

// presentAt returns the present cells of the tile at key, which may be absent.
func (s *store) presentAt(key space.Point) []uint64 {
	if t := s.tiles[key]; t != nil {
		return t.phases[s.now].cells
	}
	return s.zeros
}
