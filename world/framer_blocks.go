package world

import (
	"math"
	"math/bits"

	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// This file fills a reduced frame, in which each cell says how full a block of the world is.

// bytesPerBlock is what a block takes while a frame is made: a float32 to count its cells in, and the result.
const bytesPerBlock = 4 + 1

// A tally counts the cells in each block of a frame.
type tally struct {
	frame *space.Frame
	// counts has the blocks of each chunk, x fastest.
	counts map[space.Point][]float32
	// recent is the counts of the chunk last added to, which covers recentBox. Most cells come in runs.
	recent    []float32
	recentBox space.Box

	limit int64
	// err is set once the counts need more than limit bytes. Nothing more is counted then.
	err error
}

// reduce returns the chunks of a reduced frame, made in at most limit bytes.
func reduce(cells space.Source, frame *space.Frame, limit int64) (chunkCells, error) {
	t := &tally{frame: frame, counts: map[space.Point][]float32{}, recentBox: space.NoBox(), limit: limit}
	t.addSource(cells)
	if t.err != nil {
		return nil, t.err
	}
	return t.grids(), nil
}

// mayBeCountless reports whether cells are held as shared nodes, so that there may be far too many to visit.
// [tally.addSource] takes their nodes whole.
func mayBeCountless(cells space.Source) bool {
	if w, isWorld := cells.(*World); isWorld {
		_, samples := w.engine.(engine.Sampler)
		return samples
	}
	_, isTree := cells.(*space.Tree)
	return isTree
}

func (t *tally) addSource(cells space.Source) {
	switch cells := cells.(type) {
	case *space.Tree:
		t.addTree(cells)
		return
	case *World:
		if sampler, samples := cells.engine.(engine.Sampler); samples && t.addMasses(sampler) {
			return
		}
	}
	for grid := range gridsIn(cells, t.frame.Window.Box) {
		t.addGrid(grid)
		if t.err != nil {
			return
		}
	}
}

// addMasses reports whether the engine could count blocks of this size.
func (t *tally) addMasses(sampler engine.Sampler) bool {
	masses := sampler.Masses(t.frame.Window.Box, t.frame.Window.Level)
	if masses == nil {
		return false
	}
	for middle, population := range masses {
		t.addMass(middle, population)
		if t.err != nil {
			break
		}
	}
	return true
}

// addTree counts each node that is no larger than a block as if its cells were at its middle.
func (t *tally) addTree(tree *space.Tree) {
	window := &t.frame.Window
	known := populations{nil: 0}
	lastChild := 1<<tree.Dims - 1
	for node, corner := range nodesIn(tree, window.Box, window.Level) {
		if node.Level <= window.Level {
			t.addMass(space.ChildCorner(corner, node.Level, lastChild), known.of(node))
		} else {
			leaf := node.Leaf.Translate(corner)
			t.addGrid(leaf.Crop(leaf.Box().Intersect(window.Box)))
		}
		if t.err != nil {
			return
		}
	}
}

// populations remembers those of a tree's nodes.
type populations map[*space.Node]float64

func (known populations) of(node *space.Node) float64 {
	total, counted := known[node]
	if counted {
		return total
	}
	if node.Leaf != nil {
		total = float64(node.Leaf.Population())
	}
	for _, child := range node.Children {
		total += known.of(child)
	}
	known[node] = total
	return total
}

// addGrid counts a grid's cells a word at a time, or as much of a word as lies in one block.
func (t *tally) addGrid(grid *space.Grid) {
	const wordLevel = 6
	blockWidth := int64(1) << min(t.frame.Window.Level, wordLevel)
	words := t.frame.Window.Omit.Apply(grid).Occupied().Words
	box := grid.Box()
	for p := range box.Rows() {
		for left := box.Min[0]; left <= box.Max[0]; left += 1 << wordLevel {
			for word := words[0]; word != 0; {
				first := int64(bits.TrailingZeros64(word))
				p[0] = left + first
				restOfBlock := blockWidth - p[0]&(blockWidth-1)
				part := word & (1<<(first+restOfBlock) - 1)
				t.add(p, float64(bits.OnesCount64(part)))
				word &^= part
			}
			words = words[1:]
		}
	}
}

// addMass counts a node's cells as if they were all at its middle. Their states are not known, so none is omitted.
func (t *tally) addMass(middle space.Point, population float64) {
	omit := &t.frame.Window.Omit
	isInNotch := omit.HasNotch && omit.Notch.Contains(middle)
	if !isInNotch {
		t.add(middle, population)
	}
}

// add counts cells in the block that holds a point of the world.
func (t *tally) add(p space.Point, population float64) {
	block := blockOf(&t.frame.Window, p)
	if !t.recentBox.Contains(block) && !t.turnTo(t.frame.Lattice.Key(block)) {
		return
	}
	side, corner := &t.frame.Lattice.Side, &t.recentBox.Min
	x, y, z := block[0]-corner[0], block[1]-corner[1], block[2]-corner[2]
	t.recent[(z*side[1]+y)*side[0]+x] += float32(population)
}

// turnTo makes a chunk the recent one, and reports whether there is room for it.
func (t *tally) turnTo(key space.Point) bool {
	box := t.frame.Lattice.Box(key)
	if t.counts[key] == nil {
		need := float64(len(t.counts)+1) * box.Volume() * bytesPerBlock
		t.err = space.CheckMemory("a reduced copy of the cells", need, t.limit)
		if t.err != nil {
			return false
		}
		t.counts[key] = make([]float32, int(box.Volume()))
	}
	t.recent = t.counts[key]
	t.recentBox = box
	return true
}

// grids turns counts into how full each block is, from 1 for any cell at all to 255.
func (t *tally) grids() chunkCells {
	window := &t.frame.Window
	perCell := math.Ldexp(math.MaxUint8, -window.Level*window.Shown)
	grids := chunkCells{}
	row := make([]uint8, t.frame.Lattice.Side[0])
	for key, counts := range t.counts {
		grid := space.NewGrid(t.frame.Lattice.Box(key))
		for start := range grid.Box().Rows() {
			for x := range row {
				row[x] = uint8(min(math.Ceil(float64(counts[x])*perCell), math.MaxUint8))
			}
			grid.WriteRow(start, row)
			counts = counts[len(row):]
		}
		grids[key] = grid
	}
	return grids
}
