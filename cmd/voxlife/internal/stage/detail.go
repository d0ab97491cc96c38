package stage

import (
	"math/bits"

	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// chunkSides is the size of a frame's chunks, by the number of axes shown. A test holds it to [world.Framer]'s.
var chunkSides = [][]int64{1: {4096}, 2: {64, 64}, 3: {64, 32, 32}}

// sampleBytes is what a block costs while a reduced frame is built: a float32 to count its cells in.
const sampleBytes = 4

// fitDetail raises a window's level until its frames fit in room.
func (s *Stage) fitDetail(w *world.World, window space.Window, bounds space.Box, room int64) space.Window {
	for !framesFit(w, window, bounds, room) {
		window.Level++
		s.note(noteBlocks)
	}
	return window
}

// framesFit answers from the cheapest bound on the number of chunks that can say yes. It builds no frame.
func framesFit(w *world.World, window space.Window, bounds space.Box, room int64) bool {
	lattice := space.NewLattice(space.Point{}, chunkSides[window.Shown]...)
	// At a level high enough, any pattern lies in the chunks around the origin, so those are always allowed.
	most := max(float64(room)/chunkCost(w, window, lattice), float64(int(1)<<window.Shown))
	box := window.Box.Intersect(bounds)
	keysOf := func(cells space.Box) space.Box {
		blocks := window.ProjectBox(cells)
		for axis := range window.Shown {
			blocks.Min[axis] >>= window.Level
			blocks.Max[axis] >>= window.Level
		}
		return lattice.Keys(blocks)
	}
	if box.Empty() || keysOf(box).Volume() <= most {
		return true
	}
	if population, _ := w.Population().Float64(); population <= most {
		return true
	}
	if window.Level > 0 && w.Engine() == "hashlife" { // its cells may be far too many to visit
		return false
	}
	keys := map[space.Point]bool{}
	for cells := range w.ChunksIn(box) {
		for key := range keysOf(cells.Bounds()).Points() {
			keys[key] = true
		}
		if float64(len(keys)) > most {
			return false
		}
	}
	return true
}

// chunkCost returns the most bytes that a chunk of a frame takes, in all of its copies.
func chunkCost(w *world.World, window space.Window, lattice space.Lattice) float64 {
	cells := lattice.Box(space.Point{}).Volume()
	if window.Level > 0 {
		return cells * (frameCopies + sampleBytes)
	}
	planes := bits.Len(uint(w.Rule().States() - 1))
	if window.Heat {
		planes += bits.Len(space.MaxHeat)
	}
	return cells / 8 * float64(planes) * frameCopies
}
