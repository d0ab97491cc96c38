package bits

import (
	"slices"

	"github.com/voxlife/voxlife/world/space"
)

type tile struct {
	// These are the scheduler's.
	round     uint64  // the last that it was woken for
	changed   faceSet // where its last step differed from a period before
	unsettled uint8   // counts down a period from an edit: see invariant 4
	isRecent  bool    // whether it is among the scheduler's recent tiles, or will be after this step
	bands

	shape  *shape
	around []*tile // by direction; nil where there is none
	seams  *seams
	phases []phase  // by generation, modulo the period
	pair   [2]phase // the memory of phases while the period is 2
	key    space.Point
}

// A phase is a tile at one generation.
type phase struct {
	cells      []uint64
	occupied   uint64 // the OR of all the words; it may have more bits if the tile has bands, or was unwatched
	version    uint64
	population int32 // 0 until counted
}

func (t *tile) west() *tile { return t.around[len(t.around)/2-1] }
func (t *tile) east() *tile { return t.around[len(t.around)/2+1] }

// opposite returns the direction in which the tile in a given one has t.
func (t *tile) opposite(direction int) int { return len(t.around) - 1 - direction }

func (t *tile) empty() bool {
	return !slices.ContainsFunc(t.phases, func(p phase) bool { return p.occupied != 0 })
}

// A faceSet has bit 2a for the low face on axis a, and bit 2a+1 for the high one.
type faceSet uint16

const (
	topFace    faceSet = 1 << 2
	bottomFace faceSet = 1 << 3
	anyCell    faceSet = 1 << 15 // is set for a change anywhere in the tile
	allFaces           = ^faceSet(0)
)

// facesOf returns the faces at which some bit is set, in a plane of words whose OR is all.
func (g *geometry) facesOf(t *tile, all uint64, words []uint64) faceSet {
	faces := g.sideFaces(t, all)
	for face := 2; face < 2*g.Dims; face++ {
		if anyBits(words, t.shape.faces[face]) {
			faces |= 1 << face
		}
	}
	return faces
}

// sideFaces is facesOf for the two faces along x.
func (g *geometry) sideFaces(t *tile, all uint64) faceSet {
	west := min(all&g.edgeBits(), 1)
	east := min(all>>(t.shape.width-g.Reach), 1)
	return anyCell | faceSet(west|east<<1)
}

// edgeBits marks the cells of a word that its west neighbor sees.
func (g *geometry) edgeBits() uint64 { return 1<<g.Reach - 1 }

func anyBits(words []uint64, spans []span) bool {
	for _, s := range spans {
		end := s.to + s.count*s.step
		for i := s.to; i < end; i += s.step {
			if words[i] != 0 {
				return true
			}
		}
	}
	return false
}

func isSet(word uint64) bool { return word != 0 }
