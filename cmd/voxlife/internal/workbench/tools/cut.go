package tools

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/camera"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/viewport"
	"github.com/voxlife/voxlife/render3d/view"
)

const (
	cutColor view.Color = 0xff9670
	// gripPixels is how near the rim of a cut the pointer must be to take hold of it.
	gripPixels = 7
)

// A cutDrag moves the plane of a cut along its axis.
type cutDrag struct {
	axis int
	// start is where the cut was. moved is how many cells the pointer has come since.
	start int64
	moved float64
}

// cutUnder returns the axis of the cut whose rim is under the pointer.
func cutUnder(at aim) (axis int, found bool) {
	nearest := float64(gripPixels)
	if at.lens.Span == 0 || !at.inside {
		return 0, false
	}
	for _, cut := range at.lens.CutAxes() {
		distance := distanceToRim(at, cut)
		if distance < nearest {
			nearest = distance
			axis = cut
			found = true
		}
	}
	return axis, found
}

// distanceToRim returns that in pixels from the pointer to the rim of a cut.
func distanceToRim(at aim, axis int) float64 {
	low, high := at.lens.CutFace(axis, at.viewport.Pane().Bounds())
	across := (slices.Index(at.lens.Shown(), axis) + 1) % 3
	corners := [4]mgl64.Vec3{low, low, high, high}
	corners[1][across] = high[across]
	corners[3][across] = low[across]
	distance := math.Inf(1)
	for i, corner := range corners {
		from, fromIsAhead := pixelOf(&at.lens, corner)
		to, toIsAhead := pixelOf(&at.lens, corners[(i+1)%4])
		if fromIsAhead && toIsAhead && from != to {
			edge, toPointer := to.Sub(from), mgl64.Vec2{at.x, at.y}.Sub(from)
			along := mgl64.Clamp(toPointer.Dot(edge)/edge.LenSqr(), 0, 1)
			distance = min(distance, toPointer.Sub(edge.Mul(along)).Len())
		}
	}
	return distance
}

func pixelOf(lens *view.Lens, position mgl64.Vec3) (pixel mgl64.Vec2, isAhead bool) {
	x, y, isAhead := lens.Pixel(position)
	return mgl64.Vec2{x, y}, isAhead
}

// pressWithCamera begins a drag of the camera tool: of a cut if the pointer is on its rim, and otherwise an orbit.
func pressWithCamera(at aim) drag {
	if axis, found := cutUnder(at); found {
		return &cutDrag{axis: axis, start: at.lens.SliceAt(axis)}
	}
	return cameraDrag((*viewport.Viewport).Orbit)
}

func (d *cutDrag) move(at aim, dx, dy float64) {
	// An axis that points nearly at the eye is dragged as if it were this long on the screen, or else up and down.
	const leastLength = 0.3
	i := slices.Index(at.lens.Shown(), d.axis)
	if i < 0 || at.lens.IsFlat() {
		return
	}
	turned := at.lens.Rotation().Col(i)
	onScreen := mgl64.Vec2{turned[0], -turned[1]}
	if onScreen.Len() < leastLength {
		onScreen = mgl64.Vec2{0, math.Copysign(leastLength, turned[2])}
	}
	d.moved += mgl64.Vec2{dx, dy}.Dot(onScreen) / onScreen.LenSqr() / at.lens.PixelsPerCell()

	limits := at.viewport.Pane().SliceRange()
	low, high := limits.Min[d.axis]-d.start, limits.Max[d.axis]-d.start
	by := int64(math.Round(mgl64.Clamp(d.moved, float64(low), float64(high))))
	at.viewport.Pane().Adjust(func(lens *view.Lens) {
		camera.SetSlice(lens, d.axis, view.Slice{Cut: true, At: d.start + by})
	})
}

func (*cutDrag) end() {}

// cutMarks picks out the cut that is being dragged, or that a drag would take hold of.
func cutMarks(at aim, current drag) []view.Mark {
	axis, found := cutUnder(at)
	dragged, isDragged := current.(*cutDrag)
	switch {
	case isDragged:
		axis = dragged.axis
	case !found || current != nil:
		return nil
	}
	mark := view.Mark{Box: at.lens.CutLayer(axis, at.viewport.Pane().Bounds()), Color: cutColor, Fill: 0.12, Edge: 1}
	mark.Heading[axis] = -1
	if at.lens.CutsFromAbove(axis) {
		mark.Heading[axis] = 1
	}
	return []view.Mark{mark}
}
