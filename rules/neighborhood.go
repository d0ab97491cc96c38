package rules

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/voxlife/voxlife/rules/graph"
)

// A Shape names a kind of neighborhood, as a config does.
type Shape string

// The shapes.
const (
	Moore      Shape = "moore"
	VonNeumann Shape = "von-neumann"
	Sphere     Shape = "sphere"
	Edge       Shape = "edge"
	Corner     Shape = "corner"
	Hex        Shape = "hex"
	Custom     Shape = "custom"
)

// roundShapes are those that a radius defines.
var roundShapes = func() []Shape {
	shapes := []Shape{Moore, VonNeumann, Sphere, Edge, Corner, Hex}
	for _, plane := range planeShapes {
		if plane.shape != Hex {
			shapes = append(shapes, plane.shape)
		}
	}
	return shapes
}()

func roundShapeNames() []string {
	names := make([]string, len(roundShapes))
	for i, shape := range roundShapes {
		names[i] = string(shape)
	}
	return names
}

// maxTotal bounds a neighborhood's weighted total, and so the tables indexed by a count.
const maxTotal = 1 << 22

// MaxRadius returns the greatest radius in dims dimensions: the one whose box holds about a million cells.
func MaxRadius(dims int) int { return [...]int{0, 500, 500, 50, 15, 7, 4}[dims] }

// A Neighbor is one cell that is counted, Weight times.
type Neighbor struct {
	Offset Offset
	Weight int
}

// A Neighborhood is the cells that a cell counts. It is immutable.
type Neighborhood struct {
	shape        Shape
	dims, radius int
	includeSelf  bool
	hexagonal    bool
	total        int
	strips       []strip
	rings        *rings // for that shape only

	listOnce  sync.Once
	neighbors []Neighbor

	stencilOnce sync.Once
	asStencil   *graph.Stencil

	countsOnce sync.Once
	forCounts  summation
}

// A strip is length neighbors in a row along x. Large neighborhoods are kept, and summed, as strips.
type strip struct {
	Neighbor
	length int
}

// NewNeighborhood returns a neighborhood of any shape but [Custom].
func NewNeighborhood(shape Shape, dims, radius int, includeSelf bool) (*Neighborhood, error) {
	if err := checkDims(dims); err != nil {
		return nil, err
	}
	if err := checkShape(shape, dims, radius); err != nil {
		return nil, err
	}
	n := &Neighborhood{shape: shape, dims: dims, radius: radius, includeSelf: includeSelf && shape != tent}
	n.hexagonal = slices.Contains(hexagonalShapes, shape)
	weightAt := n.weigher()
	for offset := range offsetsWithin(dims, radius) {
		weight := weightAt(offset)
		if weight > 0 {
			n.add(Neighbor{offset, weight})
		}
	}
	return n, nil
}

// offsetsWithin visits the box of a radius, x fastest.
func offsetsWithin(dims, radius int) iter.Seq[Offset] {
	return func(yield func(Offset) bool) {
		var offset Offset
		for axis := range dims {
			offset[axis] = -radius
		}
		for offset[dims-1] <= radius && yield(offset) {
			offset[0]++
			for axis := 0; axis < dims-1 && offset[axis] > radius; axis++ {
				offset[axis] = -radius
				offset[axis+1]++
			}
		}
	}
}

func checkShape(shape Shape, dims, radius int) error {
	switch {
	case radius < 1 || radius > MaxRadius(dims):
		return fmt.Errorf("the radius in %dD is 1 to %d, not %d", dims, MaxRadius(dims), radius)
	case !slices.Contains(roundShapes, shape):
		return fmt.Errorf("%q is not a shape with a radius", shape)
	case planeShapeOf(shape) != nil:
		return checkPlaneShape(shape, dims, radius)
	case (shape == Edge || shape == Corner) && (radius != 1 || dims < 2 || dims > 3):
		return fmt.Errorf("the %s neighborhood needs radius 1 and 2 or 3 dimensions", shape)
	}
	return nil
}

// weigher returns the function that gives the weight of the cell at an offset within the radius, which may be 0.
func (n *Neighborhood) weigher() func(Offset) int {
	plane := planeShapeOf(n.shape)
	return func(offset Offset) int {
		isUpToIncludeSelf := offset == Offset{} && n.shape != tent
		switch {
		case plane != nil && n.dims == 2 && !isUpToIncludeSelf:
			return plane.weightAt(offset[0], offset[1], n.radius)
		case n.holds(offset):
			return 1
		}
		return 0
	}
}

// holds is for the shapes that are not only for 2D.
func (n *Neighborhood) holds(offset Offset) bool {
	var steps, squares, sum int
	for _, c := range offset[:n.dims] {
		steps += abs(c)
		squares += c * c
		sum += c
	}
	if steps == 0 {
		return n.includeSelf
	}
	switch n.shape {
	case VonNeumann:
		return steps <= n.radius
	case Sphere:
		return squares <= n.radius*(n.radius+1)
	case Edge:
		return steps == 2
	case Corner:
		return steps == n.dims
	case Hex: // Golly's 2D and 3D hexagons lean opposite ways
		isOnMainDiagonal := sum != 0
		return steps == 1 || steps == 2 && isOnMainDiagonal == (n.dims == 2)
	}
	return true
}

func (n *Neighborhood) add(neighbor Neighbor) {
	n.total += neighbor.Weight
	if last := len(n.strips) - 1; last >= 0 {
		next := n.strips[last].Neighbor
		next.Offset[0] += n.strips[last].length
		if next == neighbor {
			n.strips[last].length++
			return
		}
	}
	n.strips = append(n.strips, strip{neighbor, 1})
}

// NewCustomNeighborhood returns the neighborhood of exactly these cells.
func NewCustomNeighborhood(dims int, neighbors []Neighbor) (*Neighborhood, error) {
	if err := checkDims(dims); err != nil {
		return nil, err
	}
	if len(neighbors) == 0 {
		return nil, errors.New("a custom neighborhood needs at least one offset")
	}
	n := &Neighborhood{shape: Custom, dims: dims, radius: 1}
	limit := MaxRadius(dims)
	for _, neighbor := range neighbors {
		for axis, c := range neighbor.Offset {
			leavesWorld := axis >= dims && c != 0
			if c < -limit || c > limit || leavesWorld {
				return nil, fmt.Errorf("the offset %v reaches too far; the radius in %dD is at most %d",
					neighbor.Offset[:dims], dims, limit)
			}
			n.radius = max(n.radius, c, -c)
		}
		if neighbor.Weight < 1 || neighbor.Weight > maxTotal-n.total {
			return nil, fmt.Errorf("weights must be positive and add up to at most %d", maxTotal)
		}
		n.add(neighbor)
	}
	return n, nil
}

// Shape returns the neighborhood's shape.
func (n *Neighborhood) Shape() Shape { return n.shape }

// IsHexagonal reports whether the cells are meant to be seen on a hexagonal lattice.
func (n *Neighborhood) IsHexagonal() bool { return n.hexagonal }

// Radius returns the greatest distance to a neighbor along one axis.
func (n *Neighborhood) Radius() int { return n.radius }

// IncludesSelf reports whether include_self was asked for.
func (n *Neighborhood) IncludesSelf() bool { return n.includeSelf }

// Total returns the count when every neighbor is alive.
func (n *Neighborhood) Total() int { return n.total }

// IsBox reports whether the neighbors are the whole box of the radius, with or without its center.
func (n *Neighborhood) IsBox() bool {
	volume := 1
	for range n.dims {
		volume *= 2*n.radius + 1
	}
	if !n.includeSelf {
		volume--
	}
	return n.shape != Custom && n.shape != ringsShape && n.total == volume
}

// Neighbors lists the cells. The caller must not change the list.
func (n *Neighborhood) Neighbors() []Neighbor {
	n.listOnce.Do(func() {
		for _, s := range n.strips {
			for range s.length {
				n.neighbors = append(n.neighbors, s.Neighbor)
				s.Offset[0]++
			}
		}
	})
	return n.neighbors
}

// stencil returns the neighborhood as a graph has it.
func (n *Neighborhood) stencil() *graph.Stencil {
	n.stencilOnce.Do(func() {
		strips := make([]graph.Strip, len(n.strips))
		for i, s := range n.strips {
			strips[i] = graph.Strip{Offset: graph.Offset(s.Offset), Length: s.length, Weight: s.Weight}
		}
		n.asStencil = graph.NewStencil(n.dims, strips)
	})
	return n.asStencil
}

// counts returns the stencil, ready for adding up terms that are 0 or 1.
func (n *Neighborhood) counts() summation {
	n.countsOnce.Do(func() { n.forCounts = newSummation(n.stencil(), n.dims, 1) })
	return n.forCounts
}

// unweighted returns the stencil in which each neighbor counts once, and the cell itself does not.
func (n *Neighborhood) unweighted() *graph.Stencil {
	plain := Neighborhood{dims: n.dims}
	for _, neighbor := range n.Neighbors() {
		if neighbor.Offset != (Offset{}) {
			plain.add(Neighbor{neighbor.Offset, 1})
		}
	}
	return plain.stencil()
}

// count adds up the weights of the neighbors that are in state.
func (n *Neighborhood) count(seen []uint8, state uint8) int {
	total := 0
	for i, neighbor := range n.Neighbors() {
		if seen[i] == state {
			total += neighbor.Weight
		}
	}
	return total
}

// SymmetricUnder implements [Symmetric].
func (n *Neighborhood) SymmetricUnder(turn func(Offset) Offset) bool {
	if n.shape != Custom && !n.hexagonal {
		return true
	}
	return isSymmetric(n.Neighbors(), turn)
}

// isSymmetric reports whether a turn leaves the same weight at every offset.
func isSymmetric(neighbors []Neighbor, turn func(Offset) Offset) bool {
	balance := map[Offset]int{}
	for _, neighbor := range neighbors {
		balance[neighbor.Offset] += neighbor.Weight
		balance[turn(neighbor.Offset)] -= neighbor.Weight
	}
	for _, weight := range balance {
		if weight != 0 {
			return false
		}
	}
	return true
}

func (n *Neighborhood) weighted() bool {
	return slices.ContainsFunc(n.strips, func(s strip) bool { return s.Weight != 1 })
}

// describe says which cells count.
func (n *Neighborhood) describe() string {
	if n.rings != nil {
		return n.rings.describe(n.radius)
	}
	which := map[Shape]string{
		Moore:      fmt.Sprintf("every cell within %d along each axis (Moore)", n.radius),
		VonNeumann: fmt.Sprintf("the cells within %s (von Neumann)", plural(n.radius, "straight step")),
		Sphere:     fmt.Sprintf("the cells in a ball of radius %d", n.radius),
		Edge:       "the cells one step away along each of two axes",
		Corner:     "the cells that touch only its corners",
		Hex:        "the cells around it on a hexagonal lattice",
		Custom:     fmt.Sprintf("the cells at %d listed offsets", len(n.Neighbors())),
	}[n.shape]
	plane := planeShapeOf(n.shape)
	if plane != nil && (n.shape != Hex || n.radius > 1) {
		which = fmt.Sprintf("the cells within %d %s", n.radius, plane.words)
	}
	if n.includeSelf {
		which += ", and the cell itself"
	}
	if n.weighted() {
		which += ", each counted as often as its weight"
	}
	return "A cell's neighbors are " + which + "."
}
