package world

import (
	"math"
	"math/bits"

	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// A Framer makes a series of frames, each sharing the chunks that have not changed since the last.
// The zero Framer is ready for use.
type Framer struct {
	last       *space.Frame
	engine     engine.Engine
	generation int64
	versions   map[space.Point]uint64
}

// Frame returns what is in a window on the world now.
func (f *Framer) Frame(w *World, window space.Window) *space.Frame {
	window.Box = window.Box.Intersect(w.topology.Box())
	frame := &space.Frame{
		Window: window, Lattice: space.NewLattice(space.Point{}, [][]int64{1: {4096}, {64, 64}, {64, 32, 32}}[window.Shown]...),
		Chunks: map[space.Point]*space.Chunk{}, States: w.rule.States(),
	}
	if f.last == nil || f.last.Window.Axes != window.Axes || f.last.Lattice != frame.Lattice || f.last.Window.Level != window.Level {
		f.last = &space.Frame{}
	}
	if f.engine != w.engine {
		f.versions = nil
	}
	var grids map[space.Point]*space.Grid
	if window.Level > 0 {
		grids, f.versions = sample(w, frame), nil
	} else {
		grids = f.read(w, frame)
	}
	f.assemble(frame, grids, w.generation-f.generation)
	f.last, f.engine, f.generation = frame, w.engine, w.generation
	return frame
}

// read returns the cells of each chunk, reading only those in which the engine reports a change.
func (f *Framer) read(w *World, frame *space.Frame) map[space.Point]*space.Grid {
	window, versions := &frame.Window, map[space.Point]uint64{}
	for region, version := range w.engine.Regions(window.Box) {
		region = region.Intersect(window.Box)
		for _, c := range append(region.Min[:], region.Max[:]...) {
			version = (version ^ version>>31 + uint64(c)) * 0x9e3779b97f4a7c15
		}
		for key := range frame.Lattice.Keys(window.ProjectBox(region)).Points() {
			versions[key] += version ^ version>>29
		}
	}
	grids := map[space.Point]*space.Grid{}
	var stale []space.Point
	for key, version := range versions {
		if before, known := f.versions[key]; !known || before != version {
			stale = append(stale, key)
		} else if chunk := f.last.Chunks[key]; chunk != nil {
			grids[key] = chunk.Cells
		}
	}
	fresh := make([]*space.Grid, len(stale))
	team := engine.Team{Do: func(_, i int) { fresh[i] = readShown(w, window, frame.Lattice.Box(stale[i])) }}
	team.Run(w.options.Threads, len(stale))
	for i, key := range stale {
		grids[key] = fresh[i]
	}
	f.versions = versions
	return grids
}

// readShown reads one box of the frame's coordinates.
func readShown(w *World, window *space.Window, box space.Box) *space.Grid {
	source := space.Box{Min: window.Unproject(box.Min), Max: window.Unproject(box.Max)}
	cells := w.Read(source.Intersect(window.Box))
	if cells.Box() == box && source == box {
		return cells
	}
	grid := space.NewGrid(box)
	if window.Axes[0] != 0 { // rows run across the picture's, so cells go one by one
		for p, state := range cells.All() {
			grid.Set(window.Project(p), state)
		}
		return grid
	}
	for digit := range cells.Planes() {
		plane := *cells.Plane(digit)
		stride := plane.Stride
		plane.Origin = window.Project(plane.Origin)
		for i, axis := range window.Axes[:window.Shown] {
			plane.Stride[i] = stride[axis]
		}
		grid.Plane(digit).Copy(&plane, window.ProjectBox(cells.Box()))
	}
	return grid
}

// assemble fills the frame, with the last frame's chunks wherever they are equal.
func (f *Framer) assemble(frame *space.Frame, grids map[space.Point]*space.Grid, elapsed int64) {
	heated := frame.Window.Heat && frame.Window.Level == 0
	for key, chunk := range f.last.Chunks {
		if heated && grids[key] == nil && elapsed >= 0 && !frame.Window.ProjectBox(frame.Window.Box).Intersect(chunk.Cells.Box()).Empty() {
			grids[key] = space.NewGrid(chunk.Cells.Box()) // its trails may outlast its cells
		}
	}
	for key, cells := range grids {
		chunk, before := &space.Chunk{Cells: cells}, f.last.Chunks[key]
		if heated {
			chunk.Heat = heat(cells, before, elapsed)
		}
		if chunk.Heat == nil && cells.Empty() {
			continue
		}
		if before != nil && (before.Heat == nil) == (chunk.Heat == nil) && (chunk.Heat == nil || chunk.Heat.Equal(before.Heat)) &&
			(cells == before.Cells || cells.Equal(before.Cells)) {
			chunk = before
		}
		frame.Chunks[key] = chunk
	}
}

// heat cools the last frame's heat by the generations since, and heats the cells
// that were born or died. It returns nil once all is cold.
func heat(cells *space.Grid, before *space.Chunk, elapsed int64) *space.Grid {
	digits := bits.Len(space.MaxHeat)
	layer, was := space.NewGrid(cells.Box()), make([]uint64, len(cells.Plane(0).Words))
	if before != nil && elapsed >= 0 {
		if was = before.Cells.Occupied().Words; before.Heat != nil && elapsed < space.MaxHeat {
			layer.Paste(before.Heat)
		}
	}
	planes := make([][]uint64, digits)
	for digit := range planes {
		planes[digit] = layer.Plane(digit).Words
	}
	for i, is := range cells.Occupied().Words {
		var borrow uint64
		for digit, plane := range planes {
			value, less := plane[i], -uint64(elapsed>>digit&1)
			plane[i], borrow = value^less^borrow, ^value&(less|borrow)|less&borrow
		}
		for _, plane := range planes {
			plane[i] = plane[i]&^borrow | (is ^ was[i])
		}
	}
	if layer.Empty() {
		return nil
	}
	return layer
}

// sample returns chunks that say how full each block of 2^level cells a side is.
func sample(w *World, frame *space.Frame) map[space.Point]*space.Grid {
	window, level := &frame.Window, frame.Window.Level
	side, counts := frame.Lattice.Side, map[space.Point][]float32{}
	recentBox, recent := space.NoBox(), []float32(nil)
	add := func(p space.Point, population float64) {
		p = window.Project(p)
		if p = (space.Point{p[0] >> level, p[1] >> level, p[2] >> level}); !recentBox.Contains(p) {
			key := frame.Lattice.Key(p)
			if counts[key] == nil {
				counts[key] = make([]float32, side[0]*side[1]*side[2])
			}
			recentBox, recent = frame.Lattice.Box(key), counts[key]
		}
		recent[((p[2]-recentBox.Min[2])*side[1]+p[1]-recentBox.Min[1])*side[0]+p[0]-recentBox.Min[0]] += float32(population)
	}
	visitMasses(w, window, add)
	grids, row, scale := map[space.Point]*space.Grid{}, make([]uint8, side[0]), math.Ldexp(255, -level*window.Shown)
	for key, values := range counts {
		grid := space.NewGrid(frame.Lattice.Box(key))
		for start := range grid.Box().Rows() {
			for x := range row {
				row[x] = uint8(min(math.Ceil(float64(values[x])*scale), 255))
			}
			grid.WriteRow(start, row)
			values = values[len(row):]
		}
		grids[key] = grid
	}
	return grids
}

// visitMasses reports all of the window's population, in parts that each lie within one block of its level.
func visitMasses(w *World, window *space.Window, add func(space.Point, float64)) {
	if sampler, ok := w.engine.(engine.Sampler); ok {
		if masses := sampler.Masses(window.Box, window.Level); masses != nil {
			for p, population := range masses {
				add(p, population)
			}
			return
		}
	}
	block := int64(1) << min(window.Level, 6)
	for chunk := range w.ChunksIn(window.Box) {
		words, i := chunk.Occupied().Words, 0
		for p := range chunk.Box().Rows() {
			for left := p[0]; left <= chunk.Box().Max[0]; left, i = left+64, i+1 {
				for word := words[i]; word != 0; {
					first := bits.TrailingZeros64(word)
					p[0] = left + int64(first)
					part := word & (1<<(int64(first)+block-p[0]&(block-1)) - 1)
					add(p, float64(bits.OnesCount64(part)))
					word &^= part
				}
			}
		}
	}
}
