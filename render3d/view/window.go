package view

import (
	"math"
	"slices"

	"github.com/voxlife/voxlife/render3d/internal/coloring"
	"github.com/voxlife/voxlife/world/space"
)

const (
	// fullDetail is the longest side at which a volume is drawn cell for cell.
	fullDetail = 1100
	// reducedSide is the most blocks that a larger one has along a side.
	reducedSide = 400
	// maxStyledCells is the most in the bounds of a volume that is drawn cell for cell, unless its view is plain.
	// With the chunks that stick out, that is at most about 560 MiB in the driver.
	maxStyledCells = 448 * 448 * 448
)

// Window returns what the picture needs of a world whose cells have these bounds.
// Small moves of the camera give the same window, so that they need no new frame.
func (l *Lens) Window(bounds space.Box) space.Window {
	shown := l.Shown()
	window := space.Window{Box: l.Visible(), Shown: len(shown), Heat: l.showsHeat()}
	copy(window.Axes[:], shown)
	window.Omit.States = l.Hide
	window.Omit.Notch, window.Omit.HasNotch = l.Notch()
	if l.IsFlat() {
		l.narrowPlane(&window)
	} else {
		l.narrowVolume(&window, bounds)
	}
	return window
}

// narrowPlane gives a window blocks that are at least a pixel wide, and cuts it down to those in sight.
func (l *Lens) narrowPlane(window *space.Window) {
	const rounding = 1e-9
	const spareCells = 2
	const stepLevels = 6 // the window's edges move in steps of 64 blocks
	window.Level = int(max(0, math.Ceil(-math.Log2(l.PixelsPerCell())-rounding)))
	unshear := l.shear().Inv()
	for i, axis := range l.Shown() {
		spans := l.aspect()*math.Abs(unshear.At(i, 0)) + math.Abs(unshear.At(i, 1))
		l.confine(&window.Box, axis, l.Span*spans+spareCells, window.Level+stepLevels)
	}
}

// narrowVolume cuts a window that is too large down to the camera's surroundings, and then if need be reduces it.
func (l *Lens) narrowVolume(window *space.Window, bounds space.Box) {
	longest := func() int64 {
		size := window.Box.Intersect(bounds).Size()
		return slices.Max(size[:])
	}
	isTooLarge := func() bool {
		return longest() > fullDetail || !l.IsPlain() && window.Box.Intersect(bounds).Volume() > maxStyledCells
	}
	if !isTooLarge() {
		return
	}
	const leastReach = 448 // cells
	const reachInSpans = 1.5
	const finerLevels = 3 // the window's edges move in steps of about an eighth of the reach
	// The reach is rounded up to a quarter of a doubling, so that a small zoom does not change it.
	wanted := max(leastReach, l.Span*max(l.aspect(), 1)*reachInSpans)
	quarters := int(math.Ceil(math.Log2(wanted) * 4))
	reach := math.Exp2(float64(quarters) / 4)
	for _, axis := range l.Shown() {
		l.confine(&window.Box, axis, reach, quarters/4-finerLevels)
	}
	if !isTooLarge() {
		return
	}
	for longest()>>window.Level > reducedSide {
		window.Level++
	}
}

func (l *Lens) showsHeat() bool {
	hasTrails := l.Trails && l.IsFlat()
	return hasTrails || l.Color.mode().Tint == coloring.Heat
}

// confine cuts a box down to within reach of the center on one axis, in whole steps of 2^step cells.
func (l *Lens) confine(box *space.Box, axis int, reach float64, step int) {
	const largestStep = 60 // a larger one could overflow a coordinate
	if reach >= space.MaxCoordinate || step > largestStep {
		return
	}
	rest := int64(1)<<step - 1
	box.Min[axis] = max(box.Min[axis], (l.Center[axis]-int64(reach))&^rest)
	box.Max[axis] = min(box.Max[axis], (l.Center[axis]+int64(reach))|rest)
}
