package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/world/space"
)

const (
	minSpan = 1.0
	maxSpan = 1 << 61
	// halfFOV is half of the vertical angle of a perspective picture.
	halfFOV = 15 * math.Pi / 180
	// flyingHalfFOV is wider, so that there is something to steer by.
	flyingHalfFOV = 36 * math.Pi / 180
)

// A Camera looks at Center+Fraction, which is exact however far out that is.
// The cell p fills the cube from p to p+1.
type Camera struct {
	Center   space.Point
	Fraction [space.MaxDims]float64
	// Aimed says that the center has been chosen. Until then, [Lens.Settle] chooses it.
	Aimed bool
	// Span is the distance in cells from the center to the top of the picture.
	// While it is 0, [Lens.Settle] fits the world and then magnifies by Zoom.
	Span, Zoom float64
	// Yaw and Pitch are in degrees.
	Yaw, Pitch        float64
	Orthographic, YUp bool
	// Fly puts the eye at the center, so that turning looks around, and zooming moves forward.
	Fly bool
}

// Flies reports whether the eye is at the center. An orthographic picture has no eye.
func (c *Camera) Flies() bool { return c.Fly && !c.Orthographic }

// Move shifts the center along one axis.
func (c *Camera) Move(axis int, cells float64) {
	moved := c.Fraction[axis] + min(max(cells, -maxSpan), maxSpan)
	whole := math.Floor(moved)
	c.Center[axis] = min(max(c.Center[axis]+int64(whole), -space.MaxCoordinate), space.MaxCoordinate)
	c.Fraction[axis] = moved - whole
}

// Orbit turns the camera by so many degrees.
func (c *Camera) Orbit(yaw, pitch float64) {
	c.Yaw = math.Remainder(c.Yaw+yaw, 360)
	c.Pitch = mgl64.Clamp(c.Pitch+pitch, -90, 90)
}

// Aim puts the middle of box in the center.
func (c *Camera) Aim(box space.Box) {
	for axis, size := range box.Size() {
		c.Center[axis] = box.Min[axis] + size/2
		c.Fraction[axis] = float64(size%2) / 2
	}
	c.Aimed = true
}

// Upright turns the shown axes so that y is up and z points at the default viewer, as OpenGL has them.
func (c *Camera) Upright() mgl64.Mat3 {
	if c.YUp {
		return mgl64.Ident3()
	}
	return mgl64.Diag3(mgl64.Vec3{1, -1, -1})
}

// Rotation turns the shown axes to the eye's: x right, y up, z towards the viewer.
func (c *Camera) Rotation() mgl64.Mat3 {
	return mgl64.Rotate3DX(mgl64.DegToRad(c.Pitch)).Mul3(mgl64.Rotate3DY(mgl64.DegToRad(c.Yaw))).Mul3(c.Upright())
}

// Distance returns how far the eye of a perspective picture is from the center.
func (c *Camera) Distance() float64 {
	if c.Flies() {
		return 0
	}
	return c.focalLength()
}

// focalLength returns how far from the eye a perspective picture is two spans high.
func (c *Camera) focalLength() float64 { return c.Span / math.Tan(c.halfAngle()) }

func (c *Camera) halfAngle() float64 {
	if c.Flies() {
		return flyingHalfFOV
	}
	return halfFOV
}
