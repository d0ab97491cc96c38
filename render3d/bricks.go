//go:build cgo

package render3d

import (
	"math/bits"

	"github.com/voxlife/voxlife/world/space"
)

// Bricks let a ray skip empty space. A brick is a byte, with a bit for each of its octants that has cells.
const (
	brickSide  = 8
	octantSide = brickSide / 2
	brickCells = brickSide * brickSide * brickSide

	// The bricks of a chunk are bricksAcross words along y and along z.
	bricksAcross = chunkSide / brickSide
	brickWords   = bricksAcross * bricksAcross
)

// bricksOf sets the bricks of a chunk, from its rows. Eight bricks along x make a word, and those go y fastest.
// It returns a box around the cells, from the chunk's corner. Both may take in some empty space.
func bricksOf(bricks, rows []uint64) space.Box {
	if isCrowded(rows) {
		for i := range brickWords {
			bricks[i] = ^uint64(0)
		}
		return space.BoxOfSize(space.Point{}, wordCells, chunkSide, chunkSide)
	}
	var alongX, alongY, alongZ uint64 // a bit for each octant that the cells reach, but along x for each cell
	for z := range chunkSide / octantSide {
		layers := (*[octantSide * chunkSide]uint64)(rows[z*octantSide*chunkSide:])
		for y := range chunkSide / octantSide {
			var merged uint64
			for at := y * octantSide; at < len(layers); at += chunkSide {
				merged |= layers[at] | layers[at+1] | layers[at+2] | layers[at+3]
			}
			if merged == 0 {
				continue
			}
			bricks[z/2*bricksAcross+y/2] |= octantPairs(merged) << (y%2*2 + z%2*4)
			alongX |= merged
			alongY |= 1 << y
			alongZ |= 1 << z
		}
	}
	if alongX == 0 {
		return space.NoBox()
	}
	first := func(set uint64) int64 { return int64(bits.TrailingZeros64(set)) }
	end := func(set uint64) int64 { return int64(bits.Len64(set)) }
	return space.Box{
		Min: space.Point{first(alongX), first(alongY) * octantSide, first(alongZ) * octantSide},
		Max: space.Point{end(alongX) - 1, end(alongY)*octantSide - 1, end(alongZ)*octantSide - 1},
	}
}

// isCrowded guesses whether a chunk has no empty space worth skipping, from a few rows along each of its four edges.
// That spares a dense soup the reading of all the rest.
func isCrowded(rows []uint64) bool {
	const lastRows, lastLayer = chunkSide - brickSide, (chunkSide - 1) * chunkSide
	for _, first := range [...]int{0, lastRows, lastLayer, lastLayer + lastRows} {
		var merged uint64
		for _, row := range rows[first:][:brickSide] {
			merged |= row
		}
		if pairs := octantPairs(merged); (pairs|pairs>>1)&everyByte != everyByte {
			return false
		}
	}
	return true
}

const everyByte = 0x0101010101010101

// octantPairs sets bit 0 of each byte whose low half has any bit set, and bit 1 for its high half.
func octantPairs(row uint64) uint64 {
	row |= row >> 1
	row |= row >> 2
	row &= 0x1111111111111111
	return (row | row>>3) & 0x0303030303030303
}
