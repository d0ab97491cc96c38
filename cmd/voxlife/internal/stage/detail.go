package stage

import (
	"math/bits"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// sampleBytes is what a block costs while a reduced frame is built: a float32 to count its cells in.
const sampleBytes = 4

// fitDetail returns a lens's window, with its level raised until its pictures of a subject fit in the subject's room.
func (s *Stage) fitDetail(shown subject, lens view.Lens) space.Window {
	window := windowOf(lens, shown.bounds)
	needsField := !lens.IsFlat() && !lens.IsPlain()
	for !framesFit(shown, window) || needsField && !fieldFits(shown, window) {
		window.Level++
		s.Note(noteBlocks)
	}
	return window
}

// windowOf is [view.Lens.Window], without the trails that no volume shows.
func windowOf(lens view.Lens, bounds space.Box) space.Window {
	window := lens.Window(bounds)
	window.NoTrails = !lens.IsFlat()
	return window
}

// fieldFits reports whether there is room for the texture from which any volume but one of plain cubes is drawn.
func fieldFits(shown subject, window space.Window) bool {
	// The texture has 4 bytes a cell and a margin, and the frames take their share beside it.
	const bytesPerCell = 8
	box := window.ProjectBox(window.Box.Intersect(shown.bounds))
	for axis := range window.Shown {
		box.Min[axis] >>= window.Level
		box.Max[axis] >>= window.Level
	}
	lattice := space.ChunkLattice(window.Shown)
	chunks := lattice.Keys(box).Volume()
	isLeast := chunks <= float64(chunksAroundOrigin(window))
	return isLeast || chunks*lattice.Box(space.Point{}).Volume()*bytesPerCell <= float64(shown.room)
}

// chunksAroundOrigin are always allowed, since at a level high enough any pattern lies in them.
func chunksAroundOrigin(window space.Window) int64 { return 1 << window.Shown }

func framesFit(shown subject, window space.Window) bool {
	maxChunks := max(shown.room/chunkCost(window, shown.states), chunksAroundOrigin(window))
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
