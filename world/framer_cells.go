package world

import (
	"iter"

	"github.com/voxlife/voxlife/world/space"
)

// This file fills a frame cell for cell: from the regions of a world that have changed, or from all of a source.

// unchanged returns the last frame's cells for the chunks whose versions are the same, and nil for those that are new.
func (f *Framer) unchanged(w *World, versions map[space.Point]uint64) chunkCells {
	grids := make(chunkCells, len(versions))
	for key, version := range versions {
		before, known := f.versions[key]
		if !known || before != version || f.engine != w.engine {
			grids[key] = nil
		} else if chunk := f.last.Chunks[key]; chunk != nil {
			grids[key] = chunk.Cells
		}
	}
	return grids
}

// shownRegions visits the part of each of the engine's regions that a window shows, with a hash of it and its version.
func shownRegions(w *World, window *space.Window) iter.Seq2[space.Box, uint64] {
	const goldenRatio = 0x9e3779b97f4a7c15
	return func(yield func(space.Box, uint64) bool) {
		for region, version := range w.engine.Regions(window.Box) {
			region = region.Intersect(window.Box)
			hash := version * goldenRatio // or a region that moved back as its version went on would seem the same
			for axis := range region.Min {
				hash = (hash ^ hash>>31 + uint64(region.Min[axis])) * goldenRatio
				hash = (hash ^ hash>>31 + uint64(region.Max[axis])) * goldenRatio
			}
			if !region.Empty() && !yield(region, hash^hash>>29) {
				return
			}
		}
	}
}

// chunkVersions adds up, for each chunk, the hashes of the regions that meet it. Those come in any order.
func chunkVersions(w *World, frame *space.Frame) map[space.Point]uint64 {
	versions := map[space.Point]uint64{}
	for region, hash := range shownRegions(w, &frame.Window) {
		for key := range chunkKeys(&frame.Window, region).Points() {
			versions[key] += hash
		}
	}
	return versions
}

// readShownInto fills an empty grid in the frame's coordinates.
func readShownInto(shown *space.Grid, w *World, window *space.Window) {
	box := shown.Box()
	source := space.Box{Min: window.Unproject(box.Min), Max: window.Unproject(box.Max)}
	isNotched := window.Omit.HasNotch && !window.Omit.Notch.Intersect(source).Empty()
	isAllShown := window.Box.Covers(source.Intersect(w.topology.Box())) && window.Omit.States == space.StateSet{}
	if source == box && isAllShown && !isNotched {
		w.engine.Read(shown)
		return
	}
	pasteShown(shown, window.Omit.Apply(w.Read(source.Intersect(window.Box))), window)
}

// pasteShown copies cells that lie within a window to where a grid in the frame's coordinates shows them.
func pasteShown(shown, cells *space.Grid, window *space.Window) {
	overlap := window.ProjectBox(cells.Box()).Intersect(shown.Box())
	if window.Axes[0] != 0 { // the rows run across the picture's, so cells go one by one
		for p, state := range cells.All() {
			if at := window.Project(p); overlap.Contains(at) {
				shown.Set(at, state)
			}
		}
		return
	}
	for digit := range cells.Planes() {
		plane := cells.Plane(digit)
		projected := space.Bitmap{Words: plane.Words, Origin: window.Project(plane.Origin)}
		for i, axis := range window.Axes[:window.Shown] {
			projected.Stride[i] = plane.Stride[axis]
		}
		shown.Plane(digit).Copy(&projected, overlap)
	}
}

// gather sorts the cells in a frame's window into its chunks, in at most limit bytes.
func gather(cells space.Source, frame *space.Frame, limit int64) (chunkCells, error) {
	window := &frame.Window
	grids := chunkCells{}
	var held int64
	for piece := range gridsIn(cells, window.Box) {
		piece = window.Omit.Apply(piece)
		for key := range frame.Lattice.Keys(window.ProjectBox(piece.Bounds())).Points() {
			grid := grids[key]
			if grid == nil {
				grid = space.NewGrid(frame.Lattice.Box(key))
				grids[key] = grid
			} else {
				held -= grid.Bytes() // it may gain planes
			}
			pasteShown(grid, piece, window)
			held += grid.Bytes()
			if err := space.CheckMemory("a copy of the cells", float64(held), limit); err != nil {
				return nil, err
			}
		}
	}
	return grids, nil
}

// gridsIn visits grids that lie within a box, and together hold all of a source's cells there.
func gridsIn(cells space.Source, box space.Box) iter.Seq[*space.Grid] {
	switch cells := cells.(type) {
	case *World:
		return cells.chunksInBatches(box, keyBatch)
	case *space.Tree:
		return cropped(leavesIn(cells, box), box)
	}
	return cropped(cells.Chunks(), box)
}

func cropped(grids iter.Seq[*space.Grid], box space.Box) iter.Seq[*space.Grid] {
	return func(yield func(*space.Grid) bool) {
		for grid := range grids {
			overlap := grid.Box().Intersect(box)
			if overlap.Empty() {
				continue
			}
			if overlap != grid.Box() {
				grid = grid.Crop(overlap)
			}
			if !yield(grid) {
				return
			}
		}
	}
}

func leavesIn(tree *space.Tree, box space.Box) iter.Seq[*space.Grid] {
	return func(yield func(*space.Grid) bool) {
		for node, corner := range nodesIn(tree, box, 0) {
			if !yield(node.Leaf.Translate(corner)) {
				return
			}
		}
	}
}

// nodesIn visits the nodes of a level that meet a box, with their corners. It stops at leaves, if they are larger.
func nodesIn(tree *space.Tree, box space.Box, level int) iter.Seq2[*space.Node, space.Point] {
	return func(yield func(*space.Node, space.Point) bool) {
		var visit func(node *space.Node, corner space.Point) bool
		visit = func(node *space.Node, corner space.Point) bool {
			if node == nil || space.Cube(corner, tree.Dims, node.Level).Intersect(box).Empty() {
				return true
			}
			if node.Leaf != nil || node.Level <= level {
				return yield(node, corner)
			}
			for i, child := range node.Children {
				if !visit(child, space.ChildCorner(corner, node.Level, i)) {
					return false
				}
			}
			return true
		}
		if tree.Root != nil {
			visit(tree.Root, space.TreeCorner(tree.Dims, tree.Root.Level))
		}
	}
}
