package view

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/world/space"
)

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
	if math.Abs(direction[i]) < 0.02 || distance < 0 && !l.Orthographic {
		return plane, false
	}
	p := l.CellAt(origin.Add(direction.Mul(distance)))
	p[axis] = plane[axis]
	return p, l.Topology.Box().Contains(p)
}

func (l *Lens) nearestHexagon(square space.Point, position mgl64.Vec3) space.Point {
	nearest, least := square, math.Inf(1)
	for p := range (space.Box{Min: square, Max: square}).Grow(2, 1).Points() {
		if d := l.shear().Mul2x1(l.Relative(p).Sub(position).Vec2().Add(mgl64.Vec2{0.5, 0.5})).Len(); d < least {
			nearest, least = p, d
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
	origin, direction := l.Ray(x, y)
	low, high := l.RelativeBox(space.Box{Min: frame.Window.Unproject(extent.Min), Max: frame.Window.Unproject(extent.Max)}.Grow(space.MaxDims, 1))
	enter, leave := 0.0, math.Inf(1)
	if l.Orthographic {
		enter = math.Inf(-1)
	}
	for i := range direction {
		if direction[i] == 0 {
			direction[i] = 1e-12
		}
		a, b := (low[i]-origin[i])/direction[i], (high[i]-origin[i])/direction[i]
		enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
	}
	hit = l.CellAt(origin.Add(direction.Mul(enter)))
	for before = hit; enter <= leave; {
		if frame.At(frame.Window.Project(hit)) != 0 {
			return hit, before, true
		}
		corner, first := l.Relative(hit), 0
		var exits mgl64.Vec3
		for i := range exits {
			if exits[i] = (corner[i] + max(0, math.Copysign(1, direction[i])) - origin[i]) / direction[i]; exits[i] < exits[first] {
				first = i
			}
		}
		before, enter = hit, exits[first]
		hit[frame.Window.Axes[first]] += int64(math.Copysign(1, direction[first]))
	}
	return hit, before, false
}
