package bits

import (
	"unsafe"

	"github.com/voxlife/voxlife/world/space"
)

// In a plane, a tile's halo is only a few rows above it and below. So its buffers may have margins for those,
// and while the world is swept the kernel reads every tile where it lies:
//
//	| margin | the tile's rows | margin |
//
// Invariant: margins are right only from fillMargins to the end of that generation.

// marginShare: margins take a sixth more memory, so only a world within one part in so many of its limit has them.
const marginShare = 4

func (g *geometry) suitsMargins() bool {
	hasRoom := g.topology.Bounded() && space.GridBytes(g.World, 2)*shortPeriod*marginShare < float64(g.recipe.MaxMemory)
	return g.banded && g.planes == 1 && g.isPlain && g.EvenLayers && hasRoom
}

// withMargins returns a tile's present cells as a column.
func (s *store) withMargins(t *tile) []uint64 {
	cells := unsafe.Pointer(&t.phases[s.now].cells[0])
	return unsafe.Slice((*uint64)(unsafe.Add(cells, -8*s.margin)), s.Body+2*s.margin)
}

// fillMargins gives tiles their halos.
func (s *store) fillMargins(tiles []*tile) {
	cellsOf := func(t *tile) []uint64 {
		if t == nil {
			return s.zeros
		}
		return t.phases[s.now].cells
	}
	for _, t := range tiles {
		column := s.withMargins(t)
		above, below := cellsOf(t.around[ownSide]), cellsOf(t.around[2*alongY+ownSide])
		for row := range s.Reach {
			column[s.margin-1-row] = above[s.Body-1-row]
			column[s.margin+s.Body+row] = below[row]
		}
	}
}
