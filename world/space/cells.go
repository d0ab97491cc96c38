package space

import (
	"iter"
	"maps"
	"slices"
)

// A Run is Length cells of one state, along x from Start.
type Run struct {
	Start  Point
	Length int64
	State  uint8
}

// end returns the point just past the run.
func (r *Run) end() Point {
	end := r.Start
	end[0] += r.Length
	return end
}

// Cells is a sparse set of cells of any extent, kept as small grids on a lattice.
type Cells struct {
	dims    int
	lattice Lattice
	chunks  map[Point]*Grid
	recent  *Grid // writers mostly stay in one chunk
	bytes   int64
}

// sparseSides is the size of the grids of [Cells], which are smaller than chunks so that a lone cell costs little.
var sparseSides = [MaxDims + 1][]int64{
	1: {1024}, 2: {64, 64}, 3: {64, 16, 16}, 4: {64, 8, 8, 4}, 5: {64, 4, 4, 4, 4}, 6: {64, 4, 4, 4, 2, 2},
}

// keyBytes is a chunk's share of the map, and of the sorted list that visiting makes.
const keyBytes = 160

// NewCells returns an empty set with dims axes.
func NewCells(dims int) *Cells {
	return &Cells{dims: dims, lattice: NewLattice(Point{}, sparseSides[dims]...), chunks: map[Point]*Grid{}}
}

// Dims returns the number of axes.
func (c *Cells) Dims() int { return c.dims }

// Bytes returns the memory that the cells take.
func (c *Cells) Bytes() int64 { return c.bytes }

// BytesFor returns the most memory that filling box with so many states could add.
func (c *Cells) BytesFor(box Box, states int) float64 {
	chunkBytes := keyBytes + gridOverhead + planeOverhead + GridBytes(c.lattice.Box(Point{}), states)
	return c.lattice.Keys(box).Volume() * chunkBytes
}

// edit calls change on the chunk that holds p, making it if need be.
func (c *Cells) edit(p Point, change func(*Grid)) {
	if c.recent == nil || !c.recent.box.Contains(p) {
		key := c.lattice.Key(p)
		c.recent = c.chunks[key]
		if c.recent == nil {
			c.recent = NewGrid(c.lattice.Box(key))
			c.chunks[key] = c.recent
			c.bytes += keyBytes + c.recent.Bytes()
		}
	}
	c.bytes -= c.recent.Bytes()
	change(c.recent)
	c.bytes += c.recent.Bytes()
}

// Set gives the cell at p a state.
func (c *Cells) Set(p Point, state uint8) { c.SetRun(Run{p, 1, state}) }

// SetRun writes a run.
func (c *Cells) SetRun(run Run) {
	for run.Length > 0 {
		c.edit(run.Start, func(chunk *Grid) {
			n := min(run.Length, chunk.box.Max[0]-run.Start[0]+1)
			chunk.SetRun(Run{run.Start, n, run.State})
			run.Start[0] += n
			run.Length -= n
		})
	}
}

// WriteWord replaces the 64 cells along x from start, whose x must be a multiple of 64.
func (c *Cells) WriteWord(start Point, states *[64]uint8) {
	c.edit(start, func(chunk *Grid) { chunk.WriteRow(start, states[:]) })
}

// At returns the state at p.
func (c *Cells) At(p Point) uint8 {
	if chunk := c.chunks[c.lattice.Key(p)]; chunk != nil {
		return chunk.At(p)
	}
	return 0
}

// Paste replaces the cells that src covers, dead ones included.
func (c *Cells) Paste(src *Grid) {
	occupied := src.Occupied()
	for key := range c.lattice.Keys(src.box).Points() {
		overlap := c.lattice.Box(key).Intersect(src.box)
		if c.chunks[key] != nil || !occupied.Bounds(overlap).Empty() {
			c.edit(overlap.Min, func(chunk *Grid) { chunk.Paste(src) })
		}
	}
}

// Read fills dst with the cells in its box.
func (c *Cells) Read(dst *Grid) {
	dst.Clear()
	for _, chunk := range Within(c.lattice, c.chunks, dst.box) {
		dst.Paste(chunk)
	}
}

func (c *Cells) sortedKeys() []Point {
	keys := slices.AppendSeq(make([]Point, 0, len(c.chunks)), maps.Keys(c.chunks)) // growing would double it
	slices.SortFunc(keys, Point.Compare)
	return keys
}

// Chunks visits grids that do not overlap and together hold every cell, in a
// fixed order. They belong to c and must not be changed.
func (c *Cells) Chunks() iter.Seq[*Grid] {
	return func(yield func(*Grid) bool) {
		for _, key := range c.sortedKeys() {
			if chunk := c.chunks[key]; !chunk.Empty() && !yield(chunk) {
				return
			}
		}
	}
}

// All visits the cells that are not dead, chunk by chunk.
func (c *Cells) All() iter.Seq2[Point, uint8] {
	return func(yield func(Point, uint8) bool) {
		for chunk := range c.Chunks() {
			for p, state := range chunk.All() {
				if !yield(p, state) {
					return
				}
			}
		}
	}
}

// Runs visits the longest runs of cells that are not dead, in the order of [Point.Compare].
func (c *Cells) Runs() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		var open Run
		row := make([]uint8, c.lattice.Side[0])
		finished := c.visitRows(slices.Collect(c.Chunks()), c.dims-1, Point{}, func(chunk *Grid, start Point) bool {
			chunk.ReadRow(start, row)
			if open.Length > 0 && open.end() != start {
				if !yield(open) {
					return false
				}
				open = Run{}
			}
			for x, state := range row {
				if state == open.State && open.Length > 0 {
					open.Length++
					continue
				}
				if open.Length > 0 && !yield(open) {
					return false
				}
				open.Length, open.State = 0, state
				if state != 0 {
					open.Start, open.Length = start, 1
					open.Start[0] += int64(x)
				}
			}
			return true
		})
		if finished && open.Length > 0 {
			yield(open)
		}
	}
}

// visitRows walks sorted chunks that agree on all axes above axis, whose coordinates at has.
func (c *Cells) visitRows(chunks []*Grid, axis int, at Point, visit func(*Grid, Point) bool) bool {
	for len(chunks) > 0 {
		box, n := chunks[0].box, 1
		for n < len(chunks) && chunks[n].box.Min[axis] == box.Min[axis] {
			n++
		}
		at[axis] = box.Min[axis]
		if axis == 0 && !visit(chunks[0], at) {
			return false
		}
		for ; axis > 0 && at[axis] <= box.Max[axis]; at[axis]++ {
			if !c.visitRows(chunks[:n], axis-1, at, visit) {
				return false
			}
		}
		chunks = chunks[n:]
	}
	return true
}

// Population counts the cells that are not dead.
func (c *Cells) Population() int64 {
	var total int64
	for _, chunk := range c.chunks {
		total += chunk.Population()
	}
	return total
}

// Bounds returns the smallest box around the cells that are not dead.
func (c *Cells) Bounds() Box {
	bounds := NoBox()
	for _, chunk := range c.chunks {
		if !bounds.Covers(chunk.box) {
			bounds = bounds.Union(chunk.Bounds())
		}
	}
	return bounds
}

// MaxState returns the highest state of any cell.
func (c *Cells) MaxState() uint8 {
	var highest uint8
	for _, chunk := range c.chunks {
		mayHaveHigher := int(highest) < 1<<chunk.Planes()-1
		if mayHaveHigher {
			highest = max(highest, chunk.MaxState())
		}
	}
	return highest
}

// Equal reports whether both sets have the same cells in the same places.
func (c *Cells) Equal(other *Cells) bool {
	if c.Population() != other.Population() {
		return false
	}
	for chunk := range c.Chunks() {
		theirs := NewGrid(chunk.box)
		other.Read(theirs)
		if !chunk.Equal(theirs) {
			return false
		}
	}
	return true
}

// Map returns a copy with dims axes in which each live cell is what change makes of it.
func (c *Cells) Map(dims int, change func(Point, uint8) (Point, uint8)) *Cells {
	mapped := NewCells(dims)
	for p, state := range c.All() {
		if newPlace, newState := change(p, state); newState != 0 {
			mapped.Set(newPlace, newState)
		}
	}
	return mapped
}
