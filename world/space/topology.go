package space

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A Boundary says what lies beyond both ends of a bounded axis.
type Boundary uint8

// The boundaries. FlipX+axis wraps and reverses that other axis.
const (
	Wrap Boundary = iota
	Dead
	Alive
	Mirror
	FlipX
	FlipY
	FlipZ
	FlipW
	FlipV
	FlipU
)

// String returns the boundary's word in a config.
func (b Boundary) String() string {
	if b >= FlipX {
		return "flip-" + string(AxisNames[min(b, FlipU)-FlipX])
	}
	return [...]string{"wrap", "dead", "alive", "mirror"}[b]
}

// An Axis is infinite, as the zero Axis is, or runs from Min to Max.
type Axis struct {
	Bounded  bool
	Min, Max int64
	Boundary Boundary
}

// CenteredAxis returns the axis of size cells around the origin, as Golly places it.
func CenteredAxis(size int64, boundary Boundary) Axis {
	return Axis{true, -(size / 2), size - size/2 - 1, boundary}
}

// Size returns the number of cells on a bounded axis, and 0 on an infinite one.
func (a Axis) Size() int64 {
	if !a.Bounded {
		return 0
	}
	return a.Max - a.Min + 1
}

// Middle returns the coordinate that is 0 on a centered or infinite axis.
func (a Axis) Middle() int64 { return a.Min + a.Size()/2 }

// A Topology is a world's extent, and what its edges are joined to.
// Topologies can be compared with ==.
type Topology struct {
	dims   int
	axes   [MaxDims]Axis
	golly  bool     // made from one of Golly's grid strings
	shift  [2]int64 // crossing the other axis moves a point so far along this one
	sphere bool
}

// Infinite returns the topology of dims infinite axes.
func Infinite(dims int) Topology { return Topology{dims: dims} }

// NewTopology returns the topology with these axes, or says why there is none.
func NewTopology(axes ...Axis) (Topology, error) {
	if len(axes) < 1 || len(axes) > MaxDims {
		return Topology{}, fmt.Errorf("a world has 1 to %d axes, not %d", MaxDims, len(axes))
	}
	t := Topology{dims: len(axes)}
	for i, axis := range axes {
		if axis.Bounded {
			t.axes[i] = axis
		}
	}
	for i := range axes {
		if err := t.checkAxis(i); err != nil {
			return Topology{}, err
		}
	}
	return t, nil
}

func (t Topology) checkAxis(i int) error {
	axis, name := t.axes[i], AxisNames[i]
	flipped := int(axis.Boundary) - int(FlipX)
	switch {
	case axis.Min < -MaxCoordinate || axis.Max > MaxCoordinate:
		return fmt.Errorf("the size of axis %c is too large: coordinates end at ±%d", name, int64(MaxCoordinate))
	case axis.Min > axis.Max:
		return fmt.Errorf("axis %c has no cells: its min %d is above its max %d", name, axis.Min, axis.Max)
	case axis.Boundary == Alive && !t.Bounded():
		return errors.New("an alive boundary needs every axis bounded, or it would be an endless wall of live cells")
	case flipped == i:
		return fmt.Errorf("axis %c cannot have the boundary %s: a flip reverses another axis", name, axis.Boundary)
	case flipped >= t.dims || flipped >= 0 && !t.axes[flipped].Bounded:
		return fmt.Errorf("the boundary %s on axis %c must flip an axis that exists and is bounded",
			axis.Boundary, name)
	}
	return nil
}

// Dims returns the number of axes.
func (t Topology) Dims() int { return t.dims }

// Axis returns one axis.
func (t Topology) Axis(i int) Axis { return t.axes[i] }

// Axes returns a copy of all the axes.
func (t Topology) Axes() []Axis { return t.axes[:t.dims] }

// Bounded reports whether no axis is infinite.
func (t Topology) Bounded() bool {
	for _, axis := range t.axes[:t.dims] {
		if !axis.Bounded {
			return false
		}
	}
	return true
}

// Box returns all the points of the world.
func (t Topology) Box() Box {
	box := Box{}.Grow(t.dims, MaxCoordinate)
	for i, axis := range t.axes[:t.dims] {
		if axis.Bounded {
			box.Min[i], box.Max[i] = axis.Min, axis.Max
		}
	}
	return box
}

// Centered returns the box of the given size around the middle of the world.
func (t Topology) Centered(size Point) Box {
	var corner Point
	for i, axis := range t.axes[:t.dims] {
		corner[i] = axis.Middle() - size[i]/2
	}
	return BoxOfSize(corner, size[:t.dims]...)
}

// Plain reports whether every edge is dead or wraps straight round.
func (t Topology) Plain() bool {
	for _, axis := range t.axes {
		if axis.Boundary > Dead {
			return false
		}
	}
	return !t.sphere && t.shift == [2]int64{}
}

// HasLiveWall reports whether any boundary is [Alive].
func (t Topology) HasLiveWall() bool {
	for _, axis := range t.axes {
		if axis.Boundary == Alive {
			return true
		}
	}
	return false
}

// String describes the topology briefly, as in "64x64xinf, wrap".
func (t Topology) String() string {
	if grid, _ := t.GollyGrid(); t.golly {
		return "Golly grid " + grid
	}
	var sizes, boundaries []string
	uniform := true
	for _, axis := range t.axes[:t.dims] {
		if !axis.Bounded {
			sizes = append(sizes, "inf")
			continue
		}
		sizes = append(sizes, strconv.FormatInt(axis.Size(), 10))
		boundaries = append(boundaries, axis.Boundary.String())
		uniform = uniform && boundaries[0] == axis.Boundary.String()
	}
	if len(boundaries) == 0 {
		return strings.Join(sizes, "x")
	}
	if uniform {
		boundaries = boundaries[:1]
	}
	return strings.Join(sizes, "x") + ", " + strings.Join(boundaries, "/")
}

// A Wall is the constant that stands for a point beyond a dead or alive edge.
type Wall uint8

// The walls.
const (
	NoWall Wall = iota
	DeadWall
	LiveWall
)

// Resolve returns the cell of the world that stands for p, or the wall that p is behind.
func (t *Topology) Resolve(p Point) (Point, Wall) {
	if t.sphere {
		return t.resolveSphere(p), NoWall
	}
	var laps Point
	var flipped [MaxDims]bool
	wall := NoWall
	for i, axis := range t.axes[:t.dims] {
		if !axis.Bounded || axis.Min <= p[i] && p[i] <= axis.Max {
			continue
		}
		laps[i], p[i] = floorDivide(p[i]-axis.Min, axis.Size())
		p[i] += axis.Min
		switch {
		case axis.Boundary == Dead:
			return p, DeadWall
		case axis.Boundary == Alive:
			wall = LiveWall
		case laps[i]%2 != 0 && axis.Boundary == Mirror:
			flipped[i] = !flipped[i]
		case laps[i]%2 != 0 && axis.Boundary >= FlipX:
			flipped[axis.Boundary-FlipX] = !flipped[axis.Boundary-FlipX]
		}
	}
	for i, axis := range t.axes[:t.dims] {
		if flipped[i] {
			p[i] = axis.Min + axis.Max - p[i]
		}
	}
	t.applyShift(&p, laps, flipped)
	return p, wall
}

// Trace resolves a row of up to n points along x from p. The first length of
// them are behind one wall, or stand for the cells from q on, a step of +1 or -1 apart in x.
func (t *Topology) Trace(p Point, n int64) (q Point, step, length int64, wall Wall) {
	q, wall = t.Resolve(p)
	x := t.axes[0]
	if !x.Bounded {
		return q, 1, n, wall
	}
	_, index := floorDivide(p[0]-x.Min, x.Size())
	length = min(n, x.Size()-index)
	if length == 1 || wall != NoWall {
		return q, 1, length, wall
	}
	p[0]++
	next, _ := t.Resolve(p)
	switch next.Sub(q) {
	case Point{1}:
		return q, 1, min(length, x.Max-q[0]+1), NoWall
	case Point{-1}:
		return q, -1, min(length, q[0]-x.Min+1), NoWall
	}
	return q, 1, 1, NoWall
}
