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

func (s *seams) bytes() int64 { return int64(48*cap(s.sources) + 16*cap(s.stitches)) }

func (g *geometry) newSeams(box space.Box, shape *shape) *seams {
	s := new(seams)
	for start := range box.Grow(g.Dims, 1).Rows() {
		to := int32(g.Lead() + g.word(start.Sub(box.Min)))
		for side, part := range [3]struct{ bit, length int }{{shape.westWidth - 1, 1}, {0, shape.width}, {0, 1}} {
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
		next.source, next.reversed = liveWall, step < 0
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
			next.source, next.from, next.fromBit = int16(slices.Index(s.sources, key)), int32(g.word(within)), uint8(within[0])
		}
		if next.length = uint8(length); wall != space.DeadWall {
			s.stitches = append(s.stitches, next)
		}
		p[0], n, next.toBit = p[0]+length, n-length, next.toBit+uint8(length)
	}
}

func (e *Engine) stitch(s *seams, columns [3][]uint64) {
	source, words := int16(liveWall), []uint64(nil)
	for _, st := range s.stitches {
		if st.source != source {
			source, words = st.source, e.present(e.tiles[s.sources[st.source]])
		}
		value := ^uint64(0) >> (64 - st.length)
		if source != liveWall {
			value &= words[st.from] >> st.fromBit
		}
		if st.reversed {
			value = mathbits.Reverse64(value) >> (64 - st.length)
		}
		columns[st.side][st.to] |= value << st.toBit
	}
}
