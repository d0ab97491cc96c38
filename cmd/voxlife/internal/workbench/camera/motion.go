// Package camera moves a camera and its slices as the user asks: at once for a drag, and smoothly for a key or a wheel.
// It works on a [view.Lens], and knows nothing of documents or windows.
package camera

import (
	"math"
	"time"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

const (
	// zoomPerNotch is the log of the magnification of one notch of the wheel.
	zoomPerNotch = 0.18
	// orbitPerHeight is the degrees that a drag across the picture's height turns the camera.
	orbitPerHeight = 240
	// lookPerHeight is the same for a camera that flies, whose whole picture turns.
	lookPerHeight = 100
	// A nudge turns by so many degrees, or pans by this part of the picture's height.
	nudgeDegrees = 15
	nudgePart    = 0.1
	// spinDegrees is for each second.
	spinDegrees = 12
	// easing is how quickly a smooth move closes in on its goal: by a factor of e, so many times a second.
	easing = 18
	// longestFrame keeps a stalled window from making a move jump to its end.
	longestFrame = 200 * time.Millisecond
	// A move that has less than this to go is finished at once.
	leastZoom = 0.01
	leastTurn = 0.3
)

// A Motion is what a camera has still to do. The zero Motion is at rest.
type Motion struct {
	// zoom is the log of the magnification, about a pixel.
	zoom, zoomX, zoomY float64
	// turning says that the camera is on its way to yaw and pitch.
	turning    bool
	yaw, pitch float64
}

// Zoom magnifies smoothly about a pixel, by so many notches of the wheel.
func (m *Motion) Zoom(notches, x, y float64) {
	m.zoom += zoomPerNotch * notches
	m.zoomX = x
	m.zoomY = y
}

// DrawBack shrinks the picture smoothly about its middle, by a factor.
func (m *Motion) DrawBack(lens *view.Lens, factor float64) {
	m.Zoom(-math.Log(factor)/zoomPerNotch, float64(lens.Width)/2, float64(lens.Height)/2)
}

// ToggleFlight puts the eye just outside what the camera was fitted to, ready to fly in, or goes back to orbiting.
func ToggleFlight(lens *view.Lens) {
	const spansBack = 1.4
	if lens.IsFlat() {
		return
	}
	back := spansBack * lens.Span
	if lens.Flies() {
		back = -back
	}
	lens.Fly = !lens.Flies()
	lens.Orthographic = false
	for i, axis := range lens.Shown() {
		lens.Move(axis, back*lens.Rotation().At(2, i))
	}
}

// StopZoom drops what is left of a zoom.
func (m *Motion) StopZoom() { m.zoom = 0 }

// Orbit turns the camera as a drag of so many pixels does.
func (m *Motion) Orbit(lens *view.Lens, dx, dy float64) {
	m.turning = false
	degrees := orbitPerHeight / float64(lens.Height)
	if lens.Flies() {
		degrees = lookPerHeight / float64(lens.Height)
	}
	lens.Orbit(dx*degrees, dy*degrees)
}

// Nudge orbits a volume, or pans a flat picture, by so many steps.
func (m *Motion) Nudge(lens *view.Lens, right, down float64) {
	if lens.IsFlat() && lens.Span > 0 {
		step := nudgePart * float64(lens.Height)
		lens.Pan(-right*step, -down*step)
		return
	}
	yaw, pitch := lens.Yaw, lens.Pitch
	if m.turning {
		yaw, pitch = m.yaw, m.pitch
	}
	m.turnTo(lens, yaw+nudgeDegrees*right, pitch+nudgeDegrees*down)
}

// LookAlong swings the camera to look along the volume's first (0), second (1) or third (2) axis.
func (m *Motion) LookAlong(lens *view.Lens, which int) {
	angles := [3]struct{ yaw, pitch float64 }{{yaw: 90}, {pitch: 90}, {}}
	m.turnTo(lens, angles[which].yaw, angles[which].pitch)
}

func (m *Motion) turnTo(lens *view.Lens, yaw, pitch float64) {
	m.turning = true
	m.yaw = yaw
	m.pitch = min(max(pitch, -90), 90)
	lens.Spin = false
}

// Advance moves the camera on by a time, and reports whether it moved.
func (m *Motion) Advance(lens *view.Lens, elapsed time.Duration) (moved bool) {
	isZooming := m.zoom != 0 && lens.Span > 0
	moved = isZooming || m.turning
	if isZooming {
		m.advanceZoom(lens, eased(elapsed))
	}
	if m.turning {
		m.advanceTurn(lens, eased(elapsed))
	}
	return moved
}

func (m *Motion) advanceZoom(lens *view.Lens, share float64) {
	part := m.zoom * share
	if math.Abs(m.zoom) < leastZoom {
		part = m.zoom
	}
	lens.ZoomAt(m.zoomX, m.zoomY, math.Exp(part))
	m.zoom -= part
}

func (m *Motion) advanceTurn(lens *view.Lens, share float64) {
	yaw := math.Remainder(m.yaw-lens.Yaw, 360)
	pitch := m.pitch - lens.Pitch
	m.turning = math.Hypot(yaw, pitch) > leastTurn
	if !m.turning {
		share = 1
	}
	lens.Orbit(yaw*share, pitch*share)
}

// eased returns the share of what is left that a smooth move covers in a time.
func eased(elapsed time.Duration) float64 {
	return 1 - math.Exp(-easing*min(elapsed, longestFrame).Seconds())
}

// Spin turns a volume on by a time, if its view says so, and reports whether it moved.
func Spin(lens *view.Lens, elapsed time.Duration) (moved bool) {
	if !lens.Spin || lens.IsFlat() {
		return false
	}
	lens.Orbit(spinDegrees*min(elapsed, longestFrame).Seconds(), 0)
	return true
}

const (
	// followLag is how many times as slowly as its other moves the camera follows, so that it does not jitter.
	followLag = 3
	// In spans, the camera jumps to what is further off than followJump, and ignores what is nearer than followSlack.
	followJump  = 2
	followSlack = 0.005
)

// Follow moves the camera on by a time towards the middle of a box, and reports whether it moved.
func Follow(c *view.Camera, box space.Box, elapsed time.Duration) (moved bool) {
	if box.Empty() {
		return false
	}
	var goal view.Camera
	goal.Aim(box)
	for axis := range goal.Center {
		gap := float64(goal.Center[axis]-c.Center[axis]) + goal.Fraction[axis] - c.Fraction[axis]
		switch {
		case math.Abs(gap) > followJump*c.Span:
			c.Center[axis] = goal.Center[axis]
			moved = true
		case math.Abs(gap) > followSlack*c.Span:
			c.Move(axis, gap*eased(elapsed)/followLag)
			moved = true
		}
	}
	return moved
}
