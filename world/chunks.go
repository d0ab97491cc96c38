package world

import (
	"iter"
	"slices"

	"github.com/voxlife/voxlife/world/space"
)

// keyBatch is how many chunks' keys are listed at once, in at most 12 MiB.
// A list of them all can take half as much memory as the world itself.
const keyBatch = 1 << 17

// Chunks visits the cells as new grids, in a fixed order. With [World.Bounds] it makes a world a [space.Source].
// To write to the world meanwhile, use [World.ChunksIn].
func (w *World) Chunks() iter.Seq[*space.Grid] { return w.chunksInBatches(w.topology.Box(), keyBatch) }

func (w *World) chunksInBatches(box space.Box, batch int) iter.Seq[*space.Grid] {
	box = box.Intersect(w.topology.Box())
	return func(yield func(*space.Grid) bool) {
		lattice := space.ChunkLattice(w.topology.Dims())
		for next := (leastKeys{size: batch}); ; next.advance() {
			for region := range w.engine.Regions(box) {
				next.add(lattice.Keys(region.Intersect(box)))
			}
			next.trim()
			for _, key := range next.keys {
				grid := w.Read(lattice.Box(key).Intersect(box))
				if !grid.Empty() && !yield(grid) {
					return
				}
			}
			if next.ceiling == nil {
				return
			}
		}
	}
}

// leastKeys finds the least keys above a floor, in the order of [space.Point.Compare].
type leastKeys struct {
	size int
	keys []space.Point
	// floor is the last key of the batch before, and ceiling the greatest that may still be in this one.
	// Each is nil until there is one.
	floor, ceiling *space.Point
}

// spans reports whether any key from low to high could be in the batch.
func (l *leastKeys) spans(low, high space.Point) bool {
	return (l.floor == nil || high.Compare(*l.floor) > 0) && (l.ceiling == nil || low.Compare(*l.ceiling) <= 0)
}

func (l *leastKeys) add(keys space.Box) {
	if !l.spans(keys.Min, keys.Max) {
		return
	}
	for key := range keys.Points() {
		if l.spans(key, key) {
			l.keys = append(l.keys, key)
		}
		if len(l.keys) == 2*l.size {
			l.trim()
		}
	}
}

// trim sorts the keys, and drops repeats and all past the batch's size.
func (l *leastKeys) trim() {
	slices.SortFunc(l.keys, space.Point.Compare)
	l.keys = slices.Compact(l.keys)
	if len(l.keys) > l.size {
		l.keys = l.keys[:l.size]
		l.ceiling = new(l.keys[l.size-1])
	}
}

// advance starts the batch that follows a full one.
func (l *leastKeys) advance() { *l = leastKeys{size: l.size, keys: l.keys[:0], floor: l.ceiling} }
