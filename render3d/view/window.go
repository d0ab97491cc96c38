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
	// It allows 448 a side, which with the chunks that stick out is at most about 560 MiB in the driver.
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
	aspect := float64(l.Width) / float64(l.Height)
	if l.IsFlat() {
		window.Level = int(max(0, math.Ceil(-math.Log2(l.PixelsPerCell())-1e-9)))
		inverse := l.shear().Inv()
		for i, axis := range shown {
			l.confine(&window.Box, axis, l.Span*(aspect*math.Abs(inverse.At(i, 0))+math.Abs(inverse.At(i, 1)))+2, window.Level+6)
		}
		return window
	}
	longest := func() int64 {
		size := window.Box.Intersect(bounds).Size()
		return slices.Max(size[:])
	}
	isTooLarge := func() bool {
		return longest() > fullDetail || !l.IsPlain() && window.Box.Intersect(bounds).Volume() > maxStyledCells
	}
	if isTooLarge() {
		level := int(math.Ceil(math.Log2(max(448, l.Span*max(aspect, 1)*1.5)) * 4)) // in quarters of a doubling
		for _, axis := range shown {
			l.confine(&window.Box, axis, math.Exp2(float64(level)/4), level/4-3)
		}
	}
	if isTooLarge() {
		for longest()>>window.Level > reducedSide {
			window.Level++
		}
	}
	return window
}

func (l *Lens) showsHeat() bool {
	hasTrails := l.Trails && l.IsFlat()
	return hasTrails || l.Color.mode().Tint == coloring.Heat
}

// confine cuts a box down to within reach of the center on one axis, in whole steps of 2^step cells.
func (l *Lens) confine(box *space.Box, axis int, reach float64, step int) {
	if reach >= space.MaxCoordinate || step > 60 {
		return
	}
	rest := int64(1)<<step - 1
	box.Min[axis] = max(box.Min[axis], (l.Center[axis]-int64(reach))&^rest)
	box.Max[axis] = min(box.Max[axis], (l.Center[axis]+int64(reach))|rest)
}
