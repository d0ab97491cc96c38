package census

import (
	"slices"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

// An object that lies across a joined edge is named in open space, where the world is repeated beyond each
// edge, flipped, shifted or turned as that edge says. unfold takes cells out into that space, and fold back:
//
//	   the world          unfolded across an edge that flips x
//	. o o . . . . .          . . . . . . . .
//	. . . . . . . .          . . . . . o o .
//	. . . . . o o .          - - - - - - - -
//	                         . . . . . o o .

// fold returns the cell of the world that a point of open space stands for. There is none behind a wall or a mirror.
func fold(topology *space.Topology, p space.Point) (at space.Point, inside bool) {
	at, wall := topology.Resolve(p)
	if at == p || wall != space.NoWall {
		return at, wall == space.NoWall
	}
	for i := range topology.Dims() {
		axis := topology.Axis(i)
		if axis.Boundary == space.Mirror && (p[i] < axis.Min || p[i] > axis.Max) {
			return at, false
		}
	}
	return at, true
}

// unfold moves cells across joined edges so that they lie close together. It keeps their order, and may change s.
func unfold(s shape, topology space.Topology) shape {
	if len(s) == 0 || topology == space.Infinite(topology.Dims()) {
		return s
	}
	if grid, _ := topology.GollyGrid(); strings.HasPrefix(grid, "S") {
		return unfoldSphere(s, topology.Axis(0))
	}
	var best shape
	for _, order := range cuttingOrders(&topology) {
		candidate := slices.Clone(s)
		for _, axis := range order {
			candidate.cut(&topology, axis)
		}
		if best == nil || candidate.extent() < best.extent() {
			best = candidate
		}
	}
	return best
}

// extent measures how far apart the cells lie.
func (s shape) extent() (sum float64) {
	for _, side := range s.bounds().Size() {
		sum += float64(side)
	}
	return sum
}

// cuttingOrders lists the orders in which the joined axes are worth cutting. An edge that moves cells along
// another axis must be cut before that axis. On a cross-surface each does so to the other, and both orders are tried.
func cuttingOrders(topology *space.Topology) [][]int {
	var joined []int
	for i, axis := range topology.Axes() {
		if axis.Bounded && (axis.Boundary == space.Wrap || axis.Boundary >= space.FlipX) {
			joined = append(joined, i)
		}
	}
	var extend func(order, rest []int) [][]int
	extend = func(order, rest []int) (orders [][]int) {
		if len(rest) == 0 {
			return [][]int{order}
		}
		choices := rest
		free := slices.IndexFunc(rest, func(axis int) bool {
			return !slices.ContainsFunc(rest, func(other int) bool { return moves(topology, other, axis) })
		})
		if free >= 0 {
			choices = rest[free : free+1]
		}
		for _, axis := range choices {
			others := slices.DeleteFunc(slices.Clone(rest), func(other int) bool { return other == axis })
			orders = append(orders, extend(append(slices.Clone(order), axis), others)...)
		}
		return orders
	}
	return extend(nil, joined)
}

// moves reports whether crossing the edge of one axis flips or shifts a cell along another.
func moves(topology *space.Topology, crossed, other int) bool {
	corner := topology.Box().Min
	beyond := corner
	beyond[crossed]--
	at, _ := topology.Resolve(beyond)
	return crossed != other && at[other] != corner[other]
}

// cut opens a joined axis at its widest gap: the cells below the gap go beyond the high edge.
func (s shape) cut(topology *space.Topology, axis int) {
	size := topology.Axis(axis).Size()
	places := make([]int64, len(s))
	for i := range s {
		places[i] = s[i].At[axis]
	}
	slices.Sort(places)
	above, widest := places[0], places[0]+size-places[len(places)-1]
	for i := 1; i < len(places); i++ {
		if gap := places[i] - places[i-1]; gap > widest {
			above, widest = places[i], gap
		}
	}
	for i := range s {
		if s[i].At[axis] < above {
			s[i].At = beyondEdge(topology, s[i].At, axis)
		}
	}
}

// beyondEdge returns the point past the high edge of an axis that stands for the same cell as p.
func beyondEdge(topology *space.Topology, p space.Point, crossed int) space.Point {
	// p may be past other edges already. Those laps are set aside, lest Resolve undo them.
	var laps space.Point
	for i := range topology.Dims() {
		if axis := topology.Axis(i); axis.Bounded && p[i] > axis.Max {
			laps[i] = axis.Size()
		}
	}
	// Crossing the low edge undoes the flip or the shift that crossing the high edge will make.
	size := topology.Axis(crossed).Size()
	p = p.Sub(laps)
	p[crossed] -= size
	p, _ = topology.Resolve(p)
	p[crossed] += size
	return p.Add(laps)
}

// unfoldSphere is unfold for Golly's sphere, whose top edge is joined to its left, and bottom to its right.
// An object across such a seam has cells on both sides of the diagonal, and those on one side are turned over to it.
func unfoldSphere(s shape, axis space.Axis) shape {
	best := s
	for _, mirror := range []int64{2*axis.Min - 1, 2*axis.Max + 1} {
		candidate := slices.Clone(s)
		for i := range candidate {
			x, y := s[i].At[0], s[i].At[1]
			isAboveDiagonal, isTopLeftSeam := x > y, mirror < axis.Min
			if isAboveDiagonal == isTopLeftSeam {
				candidate[i].At = space.Point{mirror - y, x}
			}
		}
		if candidate.extent() < best.extent() {
			best = candidate
		}
	}
	return best
}
