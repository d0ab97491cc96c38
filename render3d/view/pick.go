package view

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/world/space"
)

// leastSlope is the sine of the flattest angle, about a degree, at which a cell of a plane can be pointed at.
const leastSlope = 0.02

// OnPlane returns the cell of the slice plane that is drawn at a pixel, if the world has one there.
func (l *Lens) OnPlane(x, y float64) (space.Point, bool) {
	origin, direction := l.Ray(x, y)
	if l.IsFlat() {
		p := l.CellAt(origin)
		if l.Hex {
			p = l.nearestHexagon(p, origin)
		}
		return p, l.Topology.Box().Contains(p)
	}
	axis := l.PlaneAxis()
	var plane space.Point
	plane[axis] = l.SliceAt(axis)
	i := slices.Index(l.Shown(), axis)
	distance := (l.Relative(plane)[i] + 0.5 - origin[i]) / direction[i]
	isEdgeOn := math.Abs(direction[i]) < leastSlope
	isBehindEye := distance < 0 && !l.Orthographic
	if isEdgeOn || isBehindEye {
		return plane, false
	}
	p := l.CellAt(origin.Add(direction.Mul(distance)))
	p[axis] = plane[axis]
	return p, l.Topology.Box().Contains(p)
}

func (l *Lens) nearestHexagon(square space.Point, position mgl64.Vec3) space.Point {
	nearest, least := square, math.Inf(1)
	for p := range (space.Box{Min: square, Max: square}).Grow(2, 1).Points() {
		toCenter := l.Relative(p).Sub(position).Vec2().Add(mgl64.Vec2{0.5, 0.5})
		if distance := l.shear().Mul2x1(toCenter).Len(); distance < least {
			nearest, least = p, distance
		}
	}
	return nearest
}

// Pick returns the voxel of a volume that is drawn at a pixel, and the cell in front of the face that is seen.
func (l *Lens) Pick(frame *space.Frame, x, y float64) (hit, before space.Point, ok bool) {
	extent := frame.Extent()
	if frame.Window.Level > 0 || frame.Window.Shown != 3 || extent.Empty() {
		return hit, before, false
	}
	sight := newRay(l.Ray(x, y))
	box := space.Box{Min: frame.Window.Unproject(extent.Min), Max: frame.Window.Unproject(extent.Max)}
	// With a margin, the ray starts in an empty cell, so the first that it hits has one in front.
	distance, end := sight.through(l.RelativeBox(box.Grow(space.MaxDims, 1)))
	if !l.Orthographic { // what is behind the eye is not seen
		distance = max(distance, 0)
	}
	hit = l.CellAt(sight.origin.Add(sight.direction.Mul(distance)))
	before = hit
	for distance <= end {
		if frame.At(frame.Window.Project(hit)) != 0 {
			return hit, before, true
		}
		var axis int
		axis, distance = sight.leave(l.Relative(hit))
		before = hit
		hit[frame.Window.Axes[axis]] += int64(math.Copysign(1, sight.direction[axis]))
	}
	return hit, before, false
}

// A ray is a line of sight. No part of its direction is zero, so each can be divided by.
type ray struct{ origin, direction mgl64.Vec3 }

func newRay(origin, direction mgl64.Vec3) ray {
	const nearlyZero = 1e-12
	for i := range direction {
		if direction[i] == 0 {
			direction[i] = nearlyZero
		}
	}
	return ray{origin, direction}
}

// distanceTo returns how far along the ray its coordinate on an axis has some value.
func (r ray) distanceTo(axis int, coordinate float64) float64 {
	return (coordinate - r.origin[axis]) / r.direction[axis]
}

// through returns the distances at which the ray enters and leaves a box. If it misses, the first is the greater.
func (r ray) through(low, high mgl64.Vec3) (enter, leave float64) {
	enter, leave = math.Inf(-1), math.Inf(1)
	for axis := range r.direction {
		toLow, toHigh := r.distanceTo(axis, low[axis]), r.distanceTo(axis, high[axis])
		enter = max(enter, min(toLow, toHigh))
		leave = min(leave, max(toLow, toHigh))
	}
	return enter, leave
}

// leave returns the axis along which the ray leaves the cell with a lowest corner, and at what distance.
func (r ray) leave(corner mgl64.Vec3) (axis int, distance float64) {
	distance = math.Inf(1)
	for i, face := range corner {
		if r.direction[i] > 0 {
			face++
		}
		if toFace := r.distanceTo(i, face); toFace < distance {
			axis, distance = i, toFace
		}
	}
	return axis, distance
}
