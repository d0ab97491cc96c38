package world

import (
	"math/bits"

	"github.com/voxlife/voxlife/world/space"
)

// heat cools the last frame's heat by the generations since, and heats the cells
// that were born or died. It returns nil once all is cold. before may be nil.
func heat(cells *space.Grid, before *space.Chunk, elapsed int64) *space.Grid {
	layer := space.NewGrid(cells.Box())
	liveNow := cells.Occupied().Words
	liveBefore := make([]uint64, len(liveNow))
	if before != nil && elapsed >= 0 {
		liveBefore = before.Cells.Occupied().Words
		if before.Heat != nil && elapsed < space.MaxHeat {
			layer.Paste(before.Heat)
		}
	}
	planes := make([][]uint64, bits.Len(space.MaxHeat))
	for digit := range planes {
		planes[digit] = layer.Plane(digit).Words
	}
	for i := range liveNow {
		// This subtracts elapsed from 64 cells at once, a binary digit at a time.
		var borrow uint64
		for digit, plane := range planes {
			value, less := plane[i], -uint64(elapsed>>digit&1)
			plane[i] = value ^ less ^ borrow
			borrow = ^value&(less|borrow) | less&borrow
		}
		// The cells that still borrow have gone below 0. Every digit of MaxHeat is 1.
		changed := liveNow[i] ^ liveBefore[i]
		var erased uint64 // a cell that goes with no generation passing did not die, and leaves no trail
		if elapsed == 0 {
			erased = changed & liveBefore[i]
		}
		for _, plane := range planes {
			plane[i] = (plane[i]&^borrow | changed) &^ erased
		}
	}
	if layer.Empty() {
		return nil
	}
	return layer
}
