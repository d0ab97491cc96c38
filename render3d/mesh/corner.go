package mesh

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
)

// A corner is the eight cells around a point of the lattice. Bit x + 2y + 4z is set if that cell is live.
//
// Twelve faces lie between those cells, and the exposed ones form fans around the point. Most corners have one fan.
// Where cells touch only at the point or along an edge there may be more, and a manifold needs a vertex for each:
//
//	 dead | live        dead  / live      Cells that share an edge are joined by a neck,
//	------+------  ->  ------'  ,------   since the faces around each dead cell make one fan,
//	 live | dead        live   / dead     whose vertex moves into that cell.
type corner uint8

// A cornerFace is the face between two of a corner's cells, which differ on one axis.
type cornerFace struct{ live, dead uint8 }

// separation is how far a vertex moves, towards the middle of its faces, to part from another at the same point.
const separation = 0.4

func (c corner) isLive(cell uint8) bool { return c>>cell&1 != 0 }

// center returns the middle of a face, from the corner's point.
func (f cornerFace) center() mgl64.Vec3 {
	var center mgl64.Vec3
	for axis := range center {
		center[axis] = float64(f.live>>axis&1+f.dead>>axis&1)/2 - 0.5
	}
	return center
}

func (c corner) exposedFaces() []cornerFace {
	var faces []cornerFace
	for cell := range uint8(8) {
		for axis := range 3 {
			other := cell ^ 1<<axis
			if c.isLive(cell) && !c.isLive(other) {
				faces = append(faces, cornerFace{live: cell, dead: other})
			}
		}
	}
	return faces
}

// adjoins reports whether the surface runs from one exposed face straight on to another.
func (c corner) adjoins(a, b cornerFace) bool {
	// The four cells around an edge are on the same side of the point along the edge's axis.
	sharedAxes := ^((a.live ^ a.dead) | (a.live ^ b.live) | (a.live ^ b.dead)) & 7
	if sharedAxes == 0 {
		return false // they have no edge in common
	}
	// Two faces of one live cell adjoin, unless the cell across their edge is live too.
	isAcrossNeck := a.live == b.live && c.isLive(a.live^a.dead^b.dead)
	isOtherSideOfNeck := a.live != b.live && a.dead != b.dead && bits.OnesCount8(a.live^b.live) == 2
	return !isAcrossNeck && !isOtherSideOfNeck
}

// fans says which vertex each exposed face of a corner uses.
type fans struct {
	// of has the number of each face's fan, by its live cell and its dead one.
	of [8][8]uint8
	// offsets has the place of each fan's vertex, from the corner's point.
	offsets []mgl64.Vec3
}

func (c corner) fans() fans {
	var found fans
	for left := c.exposedFaces(); len(left) > 0; {
		fan := []cornerFace{left[0]}
		left = left[1:]
		var middle mgl64.Vec3
		for i := 0; i < len(fan); i++ {
			found.of[fan[i].live][fan[i].dead] = uint8(len(found.offsets))
			middle = middle.Add(fan[i].center())
			left = slices.DeleteFunc(left, func(other cornerFace) bool {
				adjoins := c.adjoins(fan[i], other)
				if adjoins {
					fan = append(fan, other)
				}
				return adjoins
			})
		}
		found.offsets = append(found.offsets, middle.Mul(separation/float64(len(fan))))
	}
	if len(found.offsets) == 1 {
		found.offsets[0] = mgl64.Vec3{}
	}
	return found
}

// fansByCorner is worked out when the first solid is made.
var fansByCorner = sync.OnceValue(func() *[256]fans {
	var table [256]fans
	for c := range table {
		table[c] = corner(c).fans()
	}
	return &table
})
