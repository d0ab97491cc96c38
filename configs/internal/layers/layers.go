// Package layers lays soups and patterns over each other, turned and moved, without copying them.
package layers

import (
	"cmp"
	"iter"
	"slices"

	"github.com/voxlife/voxlife/world/space"
)

// Cells can be read a box at a time. They are a [space.Soup] or *[space.Cells].
type Cells interface {
	space.Source
	Read(dst *space.Grid)
}

// A Layer is cells that are turned about the origin, and then moved. Its dead cells are transparent.
type Layer struct {
	Cells Cells
	// State, unless it is nil, replaces the state of every live cell. With 0 they erase what is under them.
	State *uint8
	Turn  Turn
	At    space.Point
}

// Erases reports whether the layer only takes cells away.
func (l *Layer) Erases() bool { return l.State != nil && *l.State == 0 }

// Bounds returns a box around the layer's cells, where they end up.
// Nothing overflows so long as the cells and At are valid points, though the box may then reach past those.
func (l *Layer) Bounds() space.Box { return l.place(l.Cells.Bounds()) }

func (l *Layer) place(box space.Box) space.Box { return l.Turn.box(box).Translate(l.At) }

// regions visits boxes that together hold the layer's cells.
func (l *Layer) regions(yield func(space.Box) bool) {
	if soup, ok := l.Cells.(space.Soup); ok {
		for region := range soup.Regions() {
			if !yield(l.place(region)) {
				return
			}
		}
		return
	}
	for chunk := range l.Cells.Chunks() {
		if !yield(l.place(chunk.Bounds())) {
			return
		}
	}
}

// read returns the layer's cells in box, with the states that they came with.
func (l *Layer) read(box space.Box) *space.Grid {
	back := space.Point{}.Sub(l.At)
	grid := space.NewGrid(l.Turn.inverse().box(box.Translate(back)))
	l.Cells.Read(grid)
	if l.Turn.Axes > 0 {
		grid = l.Turn.grid(grid)
	}
	return grid.Translate(l.At)
}

// layOver puts the layer's live cells in a grid. They all lie in part, which is within the grid's box.
func (l *Layer) layOver(under *space.Grid, part space.Box) {
	over := l.read(part)
	if part != under.Box() {
		over = over.Crop(under.Box())
	}
	live := over.Occupied().Words
	if l.State != nil {
		over = space.NewGrid(under.Box())
		for digit := 0; *l.State>>digit != 0; digit++ {
			if *l.State>>digit&1 == 1 {
				copy(over.Plane(digit).Words, live)
			}
		}
	}
	for digit := range max(under.Planes(), over.Planes()) {
		from, to := over.Plane(digit).Words, under.Plane(digit).Words
		for i := range to {
			to[i] = to[i]&^live[i] | from[i]
		}
	}
}

// A Stack is layers, each over those before it. It is a [space.Source].
type Stack struct {
	dims   int
	layers []Layer
	boxes  []space.Box // the bounds of each layer
	bounds space.Box
}

// NewStack returns the stack of these layers, in a world of dims axes.
func NewStack(dims int, layers ...Layer) *Stack {
	s := &Stack{dims: dims, bounds: space.NoBox()}
	for _, layer := range layers {
		if soup, ok := layer.Cells.(space.Soup); ok && soup.Density == 0 {
			continue
		}
		box := layer.Bounds()
		s.layers = append(s.layers, layer)
		s.boxes = append(s.boxes, box)
		if !layer.Erases() {
			s.bounds = s.bounds.Union(box)
		}
	}
	return s
}

// Bounds implements [space.Source].
func (s *Stack) Bounds() space.Box { return s.bounds }

// chunkSides are large enough that a record of the chunks is small beside their cells,
// and small enough that a lone cell costs little.
var chunkSides = [space.MaxDims + 1][]int64{
	1: {16384}, 2: {256, 128}, 3: {128, 32, 32}, 4: {64, 16, 8, 8}, 5: {64, 8, 8, 4, 4}, 6: {64, 4, 4, 4, 4, 4},
}

// Chunks implements [space.Source]. Each is newly made.
func (s *Stack) Chunks() iter.Seq[*space.Grid] {
	return func(yield func(*space.Grid) bool) {
		for box := range s.chunkBoxes {
			if chunk := s.read(box); !chunk.Empty() && !yield(chunk) {
				return
			}
		}
	}
}

// chunkBoxes visits, once each, the boxes of a lattice that some layer reaches.
func (s *Stack) chunkBoxes(yield func(space.Box) bool) {
	lattice := space.NewLattice(s.bounds.Min, chunkSides[s.dims]...)
	seen := map[space.Point]bool{}
	for _, layer := range s.layers {
		if layer.Erases() {
			continue
		}
		for region := range layer.regions {
			for key := range lattice.Keys(region).Points() {
				if seen[key] {
					continue
				}
				seen[key] = true
				if !yield(lattice.Box(key).Intersect(s.bounds)) {
					return
				}
			}
		}
	}
}

func (s *Stack) read(box space.Box) *space.Grid {
	grid := space.NewGrid(box)
	for i := range s.layers {
		if part := s.boxes[i].Intersect(box); !part.Empty() {
			s.layers[i].layOver(grid, part)
		}
	}
	return grid
}

// Cost is [space.Soup.Cost] for the whole stack. Of layers whose boxes overlap, only the costliest counts.
func (s *Stack) Cost(ofBox func(space.Box) float64) float64 {
	type priced struct {
		box  space.Box
		cost float64
	}
	var all []priced
	for i, layer := range s.layers {
		if !layer.Erases() && !s.boxes[i].Empty() {
			all = append(all, priced{s.boxes[i], layer.cost(ofBox)})
		}
	}
	if len(all) == 0 {
		return 0
	}
	slices.SortStableFunc(all, func(a, b priced) int { return cmp.Compare(b.cost, a.cost) })
	total := 0.0
	for i, layer := range all {
		overlaps := func(other priced) bool { return !other.box.Intersect(layer.box).Empty() }
		if !slices.ContainsFunc(all[:i], overlaps) {
			total += layer.cost
		}
	}
	return min(total, ofBox(s.bounds)) // small layers may share tiles
}

func (l *Layer) cost(ofBox func(space.Box) float64) float64 {
	switch cells := l.Cells.(type) {
	case space.Soup:
		return cells.Cost(func(box space.Box) float64 { return ofBox(l.place(box)) })
	case *space.Cells:
		box := l.Bounds()
		return float64(cells.Population()) * (ofBox(box) / box.Volume())
	}
	return 0
}
