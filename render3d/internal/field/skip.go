package field

import (
	"math/bits"

	"github.com/voxlife/voxlife/world/space"
)

// A row has a bit for each cell along x that is not empty. No box that is encoded is wider than a chunk.
type row = uint64

// setSkips gives each empty texel of a box its skip, and returns the bounds of the others.
func setSkips(texels []Texel, box space.Box) space.Box {
	size := box.Size()
	width, height := int(size[0]), int(size[1])
	rows := make([]row, len(texels)/width)
	bounds := space.NoBox()
	for i := range rows {
		for x, texel := range texels[i*width:][:width] {
			rows[i] |= row(min(texel.State, 1)) << x
		}
		if rows[i] != 0 {
			first := space.Point{int64(bits.TrailingZeros64(rows[i])), int64(i % height), int64(i / height)}
			length := int64(bits.Len64(rows[i])) - first[0]
			bounds = bounds.Union(space.BoxOfSize(box.Min.Add(first), length))
		}
	}

	twos := widen(rows, height, 1)
	fours := widen(twos, height, 2)
	eights := widen(fours, height, 4)
	for i := range rows {
		for empty := ^rows[i] & (1<<width - 1); empty != 0; empty &= empty - 1 {
			x := bits.TrailingZeros64(empty)
			// Each of the cubes of side 8, 4 and 2 that has a cell halves the skip.
			cubesWithCells := twos[i]>>x&1 + fours[i]>>x&1 + eights[i]>>x&1
			texels[i*width+x].Skip = maxSkip >> cubesWithCells
		}
	}
	return bounds
}

// lowHalves has, for each side, the bits of the lower half of every aligned run of twice that many.
var lowHalves = map[int]row{1: 0x5555555555555555, 2: 0x3333333333333333, 4: 0x0f0f0f0f0f0f0f0f}

// widen takes rows in which aligned cubes of a side are all set or all clear, and returns those for twice the side.
func widen(rows []row, height, side int) []row {
	low := lowHalves[side]
	wider := make([]row, len(rows))
	for i := range rows {
		y, z := i%height, i/height
		otherY, otherZ := y^side, z^side
		merged := rows[i] | rows[z*height+otherY] | rows[otherZ*height+y] | rows[otherZ*height+otherY]
		wider[i] = merged | merged&low<<side | merged>>side&low
	}
	return wider
}
