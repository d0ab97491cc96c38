package space

// A Window is the part of a world that a picture asks for.
type Window struct {
	// Box is one cell thick on the axes that are not shown.
	Box Box
	// Axes[:Shown] lists the world's axes that become the frame's x, y and z, in ascending order.
	Axes  [3]int
	Shown int
	// Level makes each cell of the frame stand for 2^Level along each shown axis.
	Level int
	// Heat asks for the layer of that name.
	Heat bool
	// NoTrails leaves the dead cells out of that layer, which makes it far cheaper.
	NoTrails bool
	// Omit says which of the cells in Box the frame leaves out.
	Omit Omission
}

// Project returns the frame's coordinates of a point of the world, at level 0.
func (w *Window) Project(p Point) Point {
	var shown Point
	for i, axis := range w.Axes[:w.Shown] {
		shown[i] = p[axis]
	}
	return shown
}

// Unproject returns the point of the world at the frame's coordinates, at level 0.
func (w *Window) Unproject(shown Point) Point {
	p := w.Box.Min
	for i, axis := range w.Axes[:w.Shown] {
		p[axis] = shown[i]
	}
	return p
}

// ProjectBox is [Window.Project] for both corners.
func (w *Window) ProjectBox(box Box) Box {
	if box.Empty() {
		return NoBox()
	}
	return Box{w.Project(box.Min), w.Project(box.Max)}
}

// MaxHeat is the heat of a cell that has just been born or has just died.
const MaxHeat = 63

// ChunkLattice returns the lattice of chunks for so many axes. A [Frame] is cut
// into these, and a world's cells are read in them. Past one axis, a row of a chunk is one word.
func ChunkLattice(dims int) Lattice { return NewLattice(Point{}, chunkSides[dims]...) }

var chunkSides = [MaxDims + 1][]int64{
	1: {4096}, 2: {64, 64}, 3: {64, 32, 32}, 4: {64, 8, 8, 8}, 5: {64, 4, 4, 4, 4}, 6: {64, 4, 4, 4, 2, 2},
}

// A Chunk is one box of a frame's lattice. It never changes. A later frame has the same *Chunk
// if nothing in it differs, unless it is of a large volume in which nearly all else does.
type Chunk struct {
	// Cells holds states at level 0. Above that, it holds how full each cell's block is, from 1 to 255.
	Cells *Grid
	// Heat falls by one a generation from [MaxHeat]. It gives live cells an age and dead ones a trail. It may be nil.
	Heat *Grid
}

// A Frame is an immutable answer to a [Window].
type Frame struct {
	Window  Window
	Lattice Lattice
	Chunks  map[Point]*Chunk
	States  int
}

// At returns what the frame holds at its own coordinates.
func (f *Frame) At(p Point) uint8 {
	if chunk := f.Chunks[f.Lattice.Key(p)]; chunk != nil {
		return chunk.Cells.At(p)
	}
	return 0
}

// Extent returns the box that the chunks cover.
func (f *Frame) Extent() Box {
	keys := NoBox()
	for key := range f.Chunks {
		keys = keys.Union(Box{key, key})
	}
	if keys.Empty() {
		return keys
	}
	return Box{f.Lattice.Box(keys.Min).Min, f.Lattice.Box(keys.Max).Max}
}
