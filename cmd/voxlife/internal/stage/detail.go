package stage

import (
	"math/bits"

	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// sampleBytes is what a block costs while a reduced frame is built: a float32 to count its cells in.
const sampleBytes = 4

// fitDetail raises a window's level until its frames of a subject fit in the subject's room.
func (s *Stage) fitDetail(shown subject, window space.Window) space.Window {
	for !framesFit(shown, window) {
		window.Level++
		s.note(noteBlocks)
	}
	return window
}

func framesFit(shown subject, window space.Window) bool {
	// At a level high enough, any pattern lies in the chunks around the origin, so those are always allowed.
	aroundOrigin := int64(1) << window.Shown
	maxChunks := max(shown.room/chunkCost(window, shown.states), aroundOrigin)
	window.Box = window.Box.Intersect(shown.bounds)
	return world.FrameFits(shown.cells, window, maxChunks)
}

// chunkCost returns the most bytes that a chunk of a frame takes, in all of its copies.
func chunkCost(window space.Window, states int) int64 {
	cells := int64(space.ChunkLattice(window.Shown).Box(space.Point{}).Volume())
	if window.Level > 0 {
		return cells * (frameCopies + sampleBytes)
	}
	planes := bits.Len(uint(states - 1))
	if window.Heat {
		planes += bits.Len(space.MaxHeat)
	}
	return cells / 8 * int64(planes) * frameCopies
}
