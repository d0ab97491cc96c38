package camera

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// SliceRange returns the box that the slices range over, given the bounds of the cells:
// all of a bounded axis, and what a fitted picture shows of an endless one.
func SliceRange(lens *view.Lens, bounds space.Box) space.Box {
	box := lens.Subject(bounds)
	for i, axis := range lens.Topology.Axes() {
		if axis.Bounded {
			box.Min[i] = axis.Min
			box.Max[i] = axis.Max
		}
	}
	return box
}

// SetSlice moves the slice of one axis, and makes that the slice plane if the volume shows the axis.
func SetSlice(lens *view.Lens, axis int, slice view.Slice) {
	for _, cut := range lens.CutAxes() { // a cutaway with no cuts of its own has all three
		lens.Slices[cut].Cut = true
	}
	lens.Slices[axis] = slice
	if !slices.ContainsFunc(lens.Slices[:], func(s view.Slice) bool { return s.Cut }) {
		lens.Cutaway = false
	}
	if axes := lens.VolumeAxes(); slices.Contains(axes[:], axis) {
		lens.Plane = axis
	}
}

// ToggleCut cuts the volume open across its first (0), second (1) or third (2) axis, or closes that cut.
// A flat picture turns to that slice. A slice that lies outside its range goes to the middle.
func ToggleCut(lens *view.Lens, which int, sliceRange space.Box) {
	if lens.Topology.Dims() < 3 {
		return
	}
	axis := lens.VolumeAxes()[which]
	isCut := slices.Contains(lens.CutAxes(), axis)
	SetSlice(lens, axis, view.Slice{Cut: !isCut, At: placeInRange(lens, axis, sliceRange)})
	for _, other := range lens.VolumeAxes() {
		if !lens.Slices[lens.PlaneAxis()].Cut && lens.Slices[other].Cut {
			lens.Plane = other
		}
	}
}

func placeInRange(lens *view.Lens, axis int, sliceRange space.Box) int64 {
	at := lens.Slices[axis].At
	if at >= sliceRange.Min[axis] && at <= sliceRange.Max[axis] {
		return at
	}
	return sliceRange.Min[axis] + sliceRange.Size()[axis]/2
}

// ToggleCutaway cuts a corner out of a volume, or makes that whole again.
func ToggleCutaway(lens *view.Lens, sliceRange space.Box) {
	if lens.IsFlat() {
		return
	}
	lens.Cutaway = !lens.Cutaway
	for _, axis := range lens.Shown() {
		lens.Slices[axis] = view.Slice{Cut: lens.Cutaway, At: placeInRange(lens, axis, sliceRange)}
	}
}

// FacePlane turns the slice plane of a whole volume to face the camera, as nearly as an axis can.
func FacePlane(lens *view.Lens) {
	if lens.IsFlat() || lens.Layout != view.Natural || len(lens.CutAxes()) > 0 {
		return
	}
	lens.Plane, _ = AxisToward(lens, mgl64.Vec3{0, 0, 1})
}

// AxisToward returns the shown axis that runs most nearly in a direction of the eye's, and which way along it that is.
// The eye has x to the right, y up, and z toward the viewer.
func AxisToward(lens *view.Lens, direction mgl64.Vec3) (axis int, way int64) {
	rotation := lens.Rotation()
	if lens.IsFlat() {
		rotation = lens.Upright()
	}
	best := 0.0
	for i, shown := range lens.Shown() {
		if along := rotation.Col(i).Dot(direction); math.Abs(along) > best {
			best = math.Abs(along)
			axis = shown
			way = int64(math.Copysign(1, along))
		}
	}
	return axis, way
}

// MoveSlice moves the slice plane within the world, and cuts the volume there.
func MoveSlice(lens *view.Lens, by int64) {
	if lens.Topology.Dims() < 3 {
		return
	}
	axis := lens.PlaneAxis()
	world := lens.Topology.Box()
	at := min(max(lens.SliceAt(axis)+by, world.Min[axis]), world.Max[axis])
	SetSlice(lens, axis, view.Slice{Cut: true, At: at})
}

// ShowAxis puts a hidden axis, of a world of four or more, in place of the volume's first (0), second (1) or third (2).
func ShowAxis(lens *view.Lens, which, axis int) {
	axes := lens.VolumeAxes()
	if slices.Contains(axes[:], axis) {
		return
	}
	axes[which] = axis
	slices.Sort(axes[:])
	lens.Axes = axes
}

// Layouts lists those in which a world of so many dimensions can be shown.
func Layouts(dims int) []view.Layout {
	switch dims {
	case 1:
		return []view.Layout{view.Natural}
	case 2:
		return []view.Layout{view.Natural, view.SpaceTime}
	}
	return []view.Layout{view.Natural, view.Split, view.Flat}
}

// NextLayout returns the layout after one in [Layouts], going round at the end.
func NextLayout(dims int, present view.Layout) view.Layout {
	layouts := Layouts(dims)
	index := max(slices.Index(layouts, present), 0)
	return layouts[(index+1)%len(layouts)]
}

// SetLayout changes the kind of picture, and leaves the camera open, to be fitted to it.
func SetLayout(lens *view.Lens, layout view.Layout) {
	lens.Layout = layout
	lens.Span = 0
	lens.Aimed = false
	if layout == view.Split {
		lens.Slices[lens.PlaneAxis()].Cut = true
	}
}
