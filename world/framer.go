package world

import (
	"cmp"
	"maps"
	"slices"

	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// A Framer makes a series of frames, each sharing the chunks that have not changed since the last.
// The zero Framer is ready for use.
type Framer struct {
	last       *space.Frame
	generation int64 // of last
	// versions says what engine held in each of last's chunks, as a hash. It is nil if that is not known.
	versions map[space.Point]uint64
	// regions is nil unless the frame was of a large volume.
	regions regionHashes
	engine  engine.Engine
}

// FrameOptions say what [Framer.FrameCells] cannot tell from cells alone.
type FrameOptions struct {
	// States is how many the cells' rule has. The default is 2.
	States int
	// Generation tells how far the heat of the last frame has fallen.
	Generation int64
	// MaxMemory bounds the bytes of the frame's cells. The default is no limit.
	MaxMemory int64
}

// chunkCells has the cells of a frame that is being made, by the keys of their chunks. Nil ones are yet to be read.
type chunkCells map[space.Point]*space.Grid

// Frame returns what is in a window on the world now.
func (f *Framer) Frame(w *World, window space.Window) *space.Frame {
	window.Box = window.Box.Intersect(w.topology.Box())
	frame := f.begin(window, w.rule.States())
	if window.Level > 0 {
		blocks, _ := reduce(w, frame, space.NoLimit) // it fails only at its limit
		return f.finish(frame, blocks, w.generation, nil)
	}
	var versions map[space.Point]uint64
	keys, regions, inSheets := f.keysForSheets(w, frame)
	if inSheets {
		f.fillInSheets(w, frame, keys)
	} else {
		versions = chunkVersions(w, frame)
		f.finish(frame, f.unchanged(w, versions), w.generation, w)
	}
	*f = Framer{last: frame, generation: w.generation, versions: versions, regions: regions, engine: w.engine}
	return frame
}

// FrameCells returns what is in a window on some cells, which need be in no world.
// If the frame would need too much memory, the error wraps [space.ErrTooLarge].
func (f *Framer) FrameCells(cells space.Source, window space.Window, options FrameOptions) (*space.Frame, error) {
	frame := f.begin(window, cmp.Or(options.States, 2))
	fill := gather
	if window.Level > 0 {
		fill = reduce
	}
	grids, err := fill(cells, frame, cmp.Or(options.MaxMemory, space.NoLimit))
	if err != nil {
		return nil, err
	}
	return f.finish(frame, grids, options.Generation, nil), nil
}

// FrameFits reports whether a frame of some cells, which may be a world, is sure to have at most so many chunks.
// It builds none, and answers from the cheapest bound that can say yes. So the smaller the window's box, the better.
func FrameFits(cells space.Source, window space.Window, maxChunks int64) bool {
	if chunkKeys(&window, window.Box).Volume() <= float64(maxChunks) {
		return true
	}
	if w, isWorld := cells.(*World); isWorld {
		if population := w.Population(); population.IsInt64() && population.Int64() <= maxChunks {
			return true
		}
	}
	if window.Level > 0 && mayBeCountless(cells) {
		return false
	}
	keys := map[space.Point]bool{}
	for grid := range gridsIn(cells, window.Box) {
		for key := range chunkKeys(&window, grid.Bounds()).Points() {
			keys[key] = true
		}
		if int64(len(keys)) > maxChunks {
			return false
		}
	}
	return true
}

// chunkKeys returns the keys of the chunks in which a window shows a box of the world.
func chunkKeys(window *space.Window, box space.Box) space.Box {
	if box.Empty() {
		return space.NoBox()
	}
	blocks := space.Box{Min: blockOf(window, box.Min), Max: blockOf(window, box.Max)}
	return space.ChunkLattice(window.Shown).Keys(blocks)
}

// blockOf returns the frame's coordinates of a point of the world, at the window's level.
func blockOf(window *space.Window, p space.Point) space.Point {
	p = window.Project(p)
	return space.Point{p[0] >> window.Level, p[1] >> window.Level, p[2] >> window.Level}
}

// begin returns an empty frame, and forgets the last if its chunks mean something else.
func (f *Framer) begin(window space.Window, states int) *space.Frame {
	meaning := func(w space.Window) space.Window { return space.Window{Axes: w.Axes, Shown: w.Shown, Level: w.Level} }
	if f.last == nil || meaning(f.last.Window) != meaning(window) {
		*f = Framer{last: &space.Frame{}}
	}
	if f.last.Window.Omit != window.Omit {
		f.versions = nil
	}
	return &space.Frame{
		Window:  window,
		Lattice: space.ChunkLattice(window.Shown),
		Chunks:  make(map[space.Point]*space.Chunk, len(f.last.Chunks)),
		States:  states,
	}
}

// finish fills a frame, with the last frame's chunks wherever they are equal, and makes it the last.
// If there is a world, it reads the cells that grids lacks, on that world's threads.
func (f *Framer) finish(frame *space.Frame, grids chunkCells, generation int64, w *World) *space.Frame {
	elapsed := generation - f.generation
	if hasHeat(&frame.Window) && !frame.Window.NoTrails && elapsed >= 0 {
		f.keepTrails(frame, grids)
	}
	keys := slices.SortedFunc(maps.Keys(grids), space.Point.Compare) // so that a tile's chunks are read together
	chunks := make([]*space.Chunk, len(keys))
	team := engine.Team{Do: func(_, i int) {
		cells := grids[keys[i]]
		if cells == nil {
			cells = space.NewGrid(frame.Lattice.Box(keys[i]))
			readShownInto(cells, w, &frame.Window)
		}
		chunks[i] = nextChunk(f.last.Chunks[keys[i]], cells, &frame.Window, elapsed)
	}}
	threads := 1
	if w != nil {
		threads = w.options.Threads
	}
	team.Run(threads, len(keys))
	for i, chunk := range chunks {
		if chunk != nil {
			frame.Chunks[keys[i]] = chunk
		}
	}
	*f = Framer{last: frame, generation: generation}
	return frame
}

func hasHeat(window *space.Window) bool { return window.Heat && window.Level == 0 }

// nextChunk returns the chunk of some cells, which is the one before if that is equal, and nil if it shows nothing.
func nextChunk(before *space.Chunk, cells *space.Grid, window *space.Window, elapsed int64) *space.Chunk {
	chunk := &space.Chunk{Cells: cells}
	if hasHeat(window) {
		chunk.Heat = heat(cells, before, elapsed, window, nil)
	}
	switch {
	case chunk.Heat == nil && cells.Empty():
		return nil
	case before != nil && sameGrid(chunk.Heat, before.Heat) && sameGrid(cells, before.Cells):
		return before
	}
	return chunk
}

// keepTrails adds an empty grid for each chunk in sight that has lost its cells, since their heat outlasts them.
func (f *Framer) keepTrails(frame *space.Frame, grids chunkCells) {
	inSight := chunkKeys(&frame.Window, frame.Window.Box)
	for key := range f.last.Chunks {
		if _, isThere := grids[key]; !isThere && inSight.Contains(key) {
			grids[key] = space.NewGrid(frame.Lattice.Box(key))
		}
	}
}

func sameGrid(a, b *space.Grid) bool { return a == b || a != nil && b != nil && a.Equal(b) }
