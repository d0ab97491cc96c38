package view

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/world/space"
)

// A Lens is a view of one world in a picture of one size. It maps between
// pixels, with y down, and positions relative to the camera's center along the shown axes.
type Lens struct {
	View
	Topology space.Topology
	// Hex shears a flat picture so that each cell's six neighbors lie around it.
	Hex bool
	// IconSet, unless it is nil, has square pictures of the states from 1, one above another. The last goes for all
	// later states. An [image.Gray] is a mask for the cells' colors. The renderer knows a set by its address.
	IconSet       image.Image
	Width, Height int
}

// IsFlat reports whether the picture is of a plane.
func (l *Lens) IsFlat() bool { return l.Topology.Dims() < 3 || l.Layout == Flat }

// VolumeAxes returns the three axes of the volume.
func (l *Lens) VolumeAxes() [3]int {
	if l.Axes[2] >= l.Topology.Dims() {
		return [3]int{0, 1, 2}
	}
	return l.Axes
}

// PlaneAxis returns the axis of the volume across which its flat slice is taken.
func (l *Lens) PlaneAxis() int {
	axes := l.VolumeAxes()
	if l.Topology.Dims() < 3 || !slices.Contains(axes[:], l.Plane) {
		return axes[2]
	}
	return l.Plane
}

// Shown returns the axes of the picture: two or three.
func (l *Lens) Shown() []int {
	axes := l.VolumeAxes()
	if l.IsFlat() {
		plane := slices.Index(axes[:], l.PlaneAxis())
		return slices.Delete(axes[:], plane, plane+1)
	}
	return axes[:]
}

// SliceAt returns the slice's position on an axis, within the world.
func (l *Lens) SliceAt(axis int) int64 {
	world := l.Topology.Box()
	return min(max(l.Slices[axis].At, world.Min[axis]), world.Max[axis])
}

// Relative returns the position of a cell's lowest corner.
func (l *Lens) Relative(p space.Point) mgl64.Vec3 {
	var position mgl64.Vec3
	for i, axis := range l.Shown() {
		position[i] = float64(p[axis]-l.Center[axis]) - l.Fraction[axis]
	}
	return position
}

// RelativeBox returns the positions of a box's lowest and highest corners.
func (l *Lens) RelativeBox(box space.Box) (low, high mgl64.Vec3) {
	return l.Relative(box.Min), l.Relative(box.Max).Add(mgl64.Vec3{1, 1, 1})
}

// CellAt returns the cell that holds a position.
func (l *Lens) CellAt(position mgl64.Vec3) space.Point {
	camera, p := l.Camera, l.Visible().Min
	for i, axis := range l.Shown() {
		camera.Move(axis, position[i])
		p[axis] = camera.Center[axis]
	}
	return p
}

// PixelsPerCell returns the scale of the picture at its center.
func (l *Lens) PixelsPerCell() float64 { return float64(l.Height) / 2 / l.Span }

func (l *Lens) aspect() float64 { return float64(l.Width) / float64(l.Height) }

// shear maps positions in a flat picture to the screen's directions.
func (l *Lens) shear() mgl64.Mat2 {
	m := mgl64.Ident2()
	if l.Hex {
		m = mgl64.Mat2{1, 0, -0.5, math.Sqrt(3) / 2}
	}
	if l.YUp && l.Shown()[1] == l.VolumeAxes()[1] {
		return mgl64.Diag2(mgl64.Vec2{1, -1}).Mul2(m)
	}
	return m
}

// Ray returns the line of sight through a pixel. In a flat picture, origin is the position there.
func (l *Lens) Ray(x, y float64) (origin, direction mgl64.Vec3) {
	offset := mgl64.Vec2{x - float64(l.Width)/2, y - float64(l.Height)/2}.Mul(1 / l.PixelsPerCell())
	if l.IsFlat() {
		return l.shear().Inv().Mul2x1(offset).Vec3(0), mgl64.Vec3{0, 0, 1}
	}
	back := l.Rotation().Transpose()
	if l.Orthographic {
		return back.Mul3x1(mgl64.Vec3{offset[0], -offset[1], 0}), back.Mul3x1(mgl64.Vec3{0, 0, -1})
	}
	sight := mgl64.Vec3{offset[0], -offset[1], -l.focalLength()}
	return back.Mul3x1(mgl64.Vec3{0, 0, l.Distance()}), back.Mul3x1(sight.Normalize())
}

// Pixel returns where a position is drawn. It is not ok behind the eye.
func (l *Lens) Pixel(position mgl64.Vec3) (x, y float64, ok bool) {
	offset, scale := l.shear().Mul2x1(position.Vec2()), l.PixelsPerCell()
	if !l.IsFlat() {
		eye := l.Rotation().Mul3x1(position)
		offset = mgl64.Vec2{eye[0], -eye[1]}
		if !l.Orthographic {
			scale *= l.focalLength() / (l.Distance() - eye[2])
		}
	}
	isAhead := scale > 0 && !math.IsInf(scale, 0)
	return float64(l.Width)/2 + offset[0]*scale, float64(l.Height)/2 + offset[1]*scale, isAhead
}

// Matrix maps positions within radius of the center to clip space.
func (l *Lens) Matrix(radius float64) mgl64.Mat4 {
	aspect := l.aspect()
	if l.IsFlat() {
		return mgl64.Ortho(-l.Span*aspect, l.Span*aspect, l.Span, -l.Span, -1e30, 1e30).Mul4(l.shear().Mat4())
	}
	if l.Orthographic {
		return mgl64.Ortho(-l.Span*aspect, l.Span*aspect, -l.Span, l.Span, -radius, radius).Mul4(l.Rotation().Mat4())
	}
	far := l.Distance() + radius
	// For an eye among the cells, the near plane is close, but not so close that depths lose their precision.
	closest := min(l.focalLength()/8, far/2000)
	near := max(l.Distance()-radius, closest)
	toEye := mgl64.Translate3D(0, 0, -l.Distance()).Mul4(l.Rotation().Mat4())
	return mgl64.Perspective(2*l.halfAngle(), aspect, near, far).Mul4(toEye)
}

func (l *Lens) shift(by mgl64.Vec3) {
	for i, axis := range l.Shown() {
		l.Move(axis, by[i])
	}
}

// onCenterPlane returns the position at a pixel that is as far away as the center.
func (l *Lens) onCenterPlane(x, y float64) mgl64.Vec3 {
	parallel := *l
	parallel.Orthographic = true
	origin, _ := parallel.Ray(x, y)
	return origin
}

// Pan drags the picture by so many pixels.
func (l *Lens) Pan(dx, dy float64) { l.shift(l.onCenterPlane(0, 0).Sub(l.onCenterPlane(dx, dy))) }

// ZoomAt magnifies the picture, keeping what is at one pixel there. A camera that flies moves towards that.
func (l *Lens) ZoomAt(x, y, factor float64) {
	if l.Flies() && !l.IsFlat() {
		const spansPerDoubling = 0.25
		_, direction := l.Ray(x, y)
		l.shift(direction.Mul(math.Log2(factor) * spansPerDoubling * l.Span))
		return
	}
	before := l.onCenterPlane(x, y)
	l.Span = min(max(l.Span/factor, minSpan), maxSpan)
	l.shift(before.Sub(l.onCenterPlane(x, y)))
}

const (
	// A fitted picture shows at least so many cells along each axis.
	leastFlatSubject   = 32
	leastVolumeSubject = 16
	// speckRatio is how many times as long as its cells a world may be, and still be shown whole.
	speckRatio = 10
	// A fitted picture is larger than what it shows by these factors.
	flatFitMargin   = 1.1
	volumeFitMargin = 1.02
)

// Subject returns what a fitted picture shows, given the bounds of the cells:
// the whole world, unless that is endless or would make the cells specks.
func (l *Lens) Subject(bounds space.Box) space.Box {
	least := int64(leastVolumeSubject)
	if l.IsFlat() {
		least = leastFlatSubject
	}
	if bounds.Empty() {
		bounds = l.Topology.Centered(space.Box{}.Size())
	}
	size := bounds.Size()
	longest := max(slices.Max(size[:]), least)
	for i, axis := range l.Topology.Axes() {
		if axis.Bounded && axis.Size()/speckRatio <= longest {
			bounds.Min[i] = axis.Min
			bounds.Max[i] = axis.Max
			continue
		}
		margin := max(least-size[i], 0) / 2
		bounds.Min[i] -= margin
		bounds.Max[i] += margin
	}
	return bounds.Intersect(l.Topology.Box())
}

// Fit aims at box and makes it fill the picture. A volume then fits from every side.
func (l *Lens) Fit(box space.Box) {
	l.Aim(box)
	_, half := l.RelativeBox(box)
	if l.IsFlat() {
		// Of a sheared box, either of two corners may reach further to the side.
		corner := l.shear().Mul2x1(half.Vec2())
		otherCorner := l.shear().Mul2x1(mgl64.Vec2{half[0], -half[1]})
		halfWidth := max(math.Abs(corner[0]), math.Abs(otherCorner[0]))
		halfHeight := math.Abs(corner[1])
		l.Span = flatFitMargin * max(halfWidth/l.aspect(), halfHeight)
	} else {
		l.Span = volumeFitMargin * half.Len() / min(l.aspect(), 1)
	}
	l.Span = min(max(l.Span, minSpan), maxSpan)
}

// Settle chooses whichever of the center and the span the view has left open.
func (l *Lens) Settle(bounds space.Box) {
	fitted := *l
	fitted.Fit(l.Subject(bounds))
	if !l.Aimed {
		l.Center = fitted.Center
		l.Fraction = fitted.Fraction
		l.Aimed = true
	}
	if l.Span == 0 {
		l.Span = max(fitted.Span/l.Zoom, minSpan)
		l.Zoom = 1
	}
}
