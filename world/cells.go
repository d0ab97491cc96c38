package world

import (
	"context"
	"iter"
	"maps"
	"slices"

	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// Read returns the cells in box. Check [space.GridBytes] first if the box may be large.
func (w *World) Read(box space.Box) *space.Grid {
	grid := space.NewGrid(box)
	w.engine.Read(grid)
	return grid
}

// Write replaces the cells of a grid's box, dead ones included. What lies outside the world is ignored.
func (w *World) Write(grid *space.Grid) error {
	if w.closed {
		return errClosed
	}
	if err := w.checkState(grid.MaxState()); err != nil {
		return err
	}
	w.dropTrial() // its copy would miss the edit
	return w.engine.Write(grid)
}

// ChunksIn is [World.Chunks] for the cells within box. The visitor may write to the world.
func (w *World) ChunksIn(box space.Box) iter.Seq[*space.Grid] {
	return func(yield func(*space.Grid) bool) {
		box = box.Intersect(w.topology.Box())
		lattice := space.ChunkLattice(w.topology.Dims())
		keys := map[space.Point]bool{}
		for region := range w.engine.Regions(box) {
			for key := range lattice.Keys(region.Intersect(box)).Points() {
				keys[key] = true
			}
		}
		for _, key := range slices.SortedFunc(maps.Keys(keys), space.Point.Compare) {
			if grid := w.Read(lattice.Box(key).Intersect(box)); !grid.Empty() && !yield(grid) {
				return
			}
		}
	}
}

// Compact returns the cells in the form that is cheapest to read whole: a
// *[space.Tree] if HashLife holds them, since there may be far too many to visit,
// and otherwise the world itself.
func (w *World) Compact() space.Source {
	if holder, ok := w.engine.(engine.TreeHolder); ok {
		return holder.Tree()
	}
	return w
}

// Snapshot returns a copy of the cells that later steps and edits do not change, and about how many bytes it takes.
// It fails only if ctx ends.
func (w *World) Snapshot(ctx context.Context) (cells space.Source, bytes int64, err error) {
	if tree, ok := w.Compact().(*space.Tree); ok {
		return tree, tree.Bytes(), nil
	}
	kept := snapshot{bounds: w.Bounds()}
	for chunk := range w.Chunks() {
		if ctx.Err() != nil {
			return nil, 0, ctx.Err()
		}
		kept.chunks = append(kept.chunks, chunk)
		bytes += chunk.Bytes()
	}
	return kept, bytes, nil
}

type snapshot struct {
	bounds space.Box
	chunks []*space.Grid
}

func (s snapshot) Bounds() space.Box { return s.bounds }

func (s snapshot) Chunks() iter.Seq[*space.Grid] { return slices.Values(s.chunks) }
