package world

import (
	"cmp"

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
	engine   engine.Engine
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

// chunkCells has the cells of a frame that is being made, by the keys of their chunks.
type chunkCells map[space.Point]*space.Grid

// Frame returns what is in a window on the world now.
func (f *Framer) Frame(w *World, window space.Window) *space.Frame {
	window.Box = window.Box.Intersect(w.topology.Box())
	frame := f.begin(window, w.rule.States())
	if window.Level > 0 {
		blocks, _ := reduce(w, frame, space.NoLimit) // it fails only at its limit
		return f.finish(frame, blocks, w.generation)
	}
	cells, versions := f.readChanged(w, frame)
	f.finish(frame, cells, w.generation)
	f.versions = versions
	f.engine = w.engine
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
	return f.finish(frame, grids, options.Generation), nil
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
		Chunks:  map[space.Point]*space.Chunk{},
		States:  states,
	}
}

// finish fills a frame, with the last frame's chunks wherever they are equal, and makes it the last.
func (f *Framer) finish(frame *space.Frame, grids chunkCells, generation int64) *space.Frame {
	elapsed := generation - f.generation
	heated := frame.Window.Heat && frame.Window.Level == 0
	if heated && elapsed >= 0 {
		f.keepTrails(frame, grids)
	}
	for key, cells := range grids {
		before := f.last.Chunks[key]
		chunk := &space.Chunk{Cells: cells}
		if heated {
			chunk.Heat = heat(cells, before, elapsed)
		}
		switch {
		case chunk.Heat == nil && cells.Empty():
		case before != nil && sameGrid(chunk.Heat, before.Heat) && sameGrid(cells, before.Cells):
			frame.Chunks[key] = before
		default:
			frame.Chunks[key] = chunk
		}
	}
	*f = Framer{last: frame, generation: generation}
	return frame
}

// keepTrails adds an empty grid for each chunk in sight that has lost its cells, since their heat outlasts them.
func (f *Framer) keepTrails(frame *space.Frame, grids chunkCells) {
	inSight := chunkKeys(&frame.Window, frame.Window.Box)
	for key := range f.last.Chunks {
		if grids[key] == nil && inSight.Contains(key) {
			grids[key] = space.NewGrid(frame.Lattice.Box(key))
		}
	}
}

func sameGrid(a, b *space.Grid) bool { return a == b || a != nil && b != nil && a.Equal(b) }
