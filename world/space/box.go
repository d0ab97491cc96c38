// Package space has the points, boxes and topologies of a world of one to six
// dimensions, and the bulk forms in which cells cross package borders: a dense
// [Grid], sparse [Cells], and a [Tree] of shared nodes.
//
// Axes are x, y, z, w, v, u. x runs right, y down and z away from the viewer.
// A point always has six coordinates, and those that a world lacks are 0, so
// most code never needs to know the dimension.
package space

import (
	"iter"
	"strconv"
	"strings"
)

const (
	// MaxDims is the greatest number of axes.
	MaxDims = 6
	// AxisNames holds one letter for each axis.
	AxisNames = "xyzwvu"
	// MaxCoordinate bounds every coordinate in both directions. It leaves room
	// to subtract any two without overflow.
	MaxCoordinate = 1<<61 - 1
)

// A Point is the position of a cell, or the distance between two.
type Point [MaxDims]int64

// Add returns p+q.
func (p Point) Add(q Point) Point {
	for axis := range p {
		p[axis] += q[axis]
	}
	return p
}

// Sub returns p-q.
func (p Point) Sub(q Point) Point {
	for axis := range p {
		p[axis] -= q[axis]
	}
	return p
}

// Compare orders points as they are written in files: x varies fastest.
func (p Point) Compare(q Point) int {
	for axis := MaxDims - 1; axis >= 0; axis-- {
		switch {
		case p[axis] < q[axis]:
			return -1
		case p[axis] > q[axis]:
			return 1
		}
	}
	return 0
}

// Join spells the first dims coordinates with sep between them.
func (p Point) Join(dims int, sep string) string {
	parts := make([]string, dims)
	for axis := range parts {
		parts[axis] = strconv.FormatInt(p[axis], 10)
	}
	return strings.Join(parts, sep)
}

// A Box is all the points from Min to Max, both included.
// The zero Box holds the origin alone; see [NoBox].
type Box struct{ Min, Max Point }

// NoBox returns a box that holds nothing.
func NoBox() Box { return Box{Max: Point{-1}} }

// Everywhere returns the box of all valid points.
func Everywhere() Box { return Box{}.Grow(MaxDims, MaxCoordinate) }

// BoxOfSize returns the box at corner with these extents, and 1 on further axes.
func BoxOfSize(corner Point, size ...int64) Box {
	box := Box{corner, corner}
	for axis, n := range size {
		box.Max[axis] += n - 1
	}
	return box
}

// Empty reports whether the box holds no point.
func (b Box) Empty() bool {
	for axis := range b.Min {
		if b.Max[axis] < b.Min[axis] {
			return true
		}
	}
	return false
}

// Size returns the extent along every axis.
func (b Box) Size() Point {
	if b.Empty() {
		return Point{}
	}
	return b.Max.Sub(b.Min).Add(Point{1, 1, 1, 1, 1, 1})
}

// Volume counts the points. It is a float because extents multiply past any integer.
func (b Box) Volume() float64 {
	volume := 1.0
	for _, n := range b.Size() {
		volume *= float64(n)
	}
	return volume
}

// Contains reports whether p is in the box.
func (b Box) Contains(p Point) bool {
	for axis, c := range p {
		if c < b.Min[axis] || c > b.Max[axis] {
			return false
		}
	}
	return true
}

// Covers reports whether all of inner is in the box.
func (b Box) Covers(inner Box) bool {
	return inner.Empty() || b.Contains(inner.Min) && b.Contains(inner.Max)
}

// Intersect returns the points that are in both boxes.
func (b Box) Intersect(other Box) Box {
	for axis := range b.Min {
		b.Min[axis] = max(b.Min[axis], other.Min[axis])
		b.Max[axis] = min(b.Max[axis], other.Max[axis])
	}
	return b
}

// Union returns the smallest box that covers both.
func (b Box) Union(other Box) Box {
	if other.Empty() {
		return b
	}
	if b.Empty() {
		return other
	}
	for axis := range b.Min {
		b.Min[axis] = min(b.Min[axis], other.Min[axis])
		b.Max[axis] = max(b.Max[axis], other.Max[axis])
	}
	return b
}

// Translate returns the box moved by the given distance.
func (b Box) Translate(by Point) Box { return Box{b.Min.Add(by), b.Max.Add(by)} }

// Grow returns the box with a margin on both sides of its first dims axes.
func (b Box) Grow(dims int, margin int64) Box {
	if b.Empty() {
		return b
	}
	for axis := range dims {
		b.Min[axis] -= margin
		b.Max[axis] += margin
	}
	return b
}

// Points visits every point, x fastest.
func (b Box) Points() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		if b.Empty() {
			return
		}
		for p := b.Min; yield(p); {
			axis := 0
			for ; axis < MaxDims && p[axis] == b.Max[axis]; axis++ {
				p[axis] = b.Min[axis]
			}
			if axis == MaxDims {
				return
			}
			p[axis]++
		}
	}
}

// Rows visits the first point of every row along x.
func (b Box) Rows() iter.Seq[Point] {
	b.Max[0] = min(b.Max[0], b.Min[0])
	return b.Points()
}

// A Lattice cuts space into equal boxes, each named by a key. Key 0 is the box at Origin.
type Lattice struct{ Origin, Side Point }

// NewLattice returns the lattice with these sides, and 1 on further axes.
func NewLattice(origin Point, sides ...int64) Lattice {
	return Lattice{origin, BoxOfSize(Point{}, sides...).Size()}
}

// Key names the box that holds p.
func (l Lattice) Key(p Point) Point {
	for axis, side := range l.Side {
		p[axis], _ = floorDivide(p[axis]-l.Origin[axis], side)
	}
	return p
}

// Keys returns the keys of the boxes that meet box.
func (l Lattice) Keys(box Box) Box {
	if box.Empty() {
		return box
	}
	return Box{l.Key(box.Min), l.Key(box.Max)}
}

// Box returns the box that key names.
func (l Lattice) Box(key Point) Box {
	var box Box
	for axis, side := range l.Side {
		box.Min[axis] = l.Origin[axis] + key[axis]*side
		box.Max[axis] = box.Min[axis] + side - 1
	}
	return box
}

// Within visits the entries of a map on lattice l that meet box, by whichever
// is fewer: the keys of the box or those of the map.
func Within[T any](l Lattice, entries map[Point]T, box Box) iter.Seq2[Point, T] {
	return func(yield func(Point, T) bool) {
		keys := l.Keys(box)
		if keys.Volume() > float64(len(entries)) {
			for key, entry := range entries {
				if keys.Contains(key) && !yield(key, entry) {
					return
				}
			}
			return
		}
		for key := range keys.Points() {
			if entry, ok := entries[key]; ok && !yield(key, entry) {
				return
			}
		}
	}
}

// floorDivide rounds down, so the remainder is never negative.
func floorDivide(a, n int64) (quotient, remainder int64) {
	if n == 1 {
		return a, 0
	}
	quotient, remainder = a/n, a%n
	if remainder < 0 {
		return quotient - 1, remainder + n
	}
	return quotient, remainder
}
