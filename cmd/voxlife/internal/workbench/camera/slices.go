package camera

import (
	"slices"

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
	lens.Slices[axis] = slice
	if axes := lens.VolumeAxes(); slices.Contains(axes[:], axis) {
		lens.Plane = axis
	}
}

// ToggleCut cuts the volume open across its first (0), second (1) or third (2) axis. If that is
// the slice plane and is cut already, it closes it. A slice that lies outside its range goes to the middle.
func ToggleCut(lens *view.Lens, which int, sliceRange space.Box) {
	if lens.Topology.Dims() < 3 {
		return
	}
	axis := lens.VolumeAxes()[which]
	slice := lens.Slices[axis]
	slice.Cut = !slice.Cut || lens.PlaneAxis() != axis
	if slice.At < sliceRange.Min[axis] || slice.At > sliceRange.Max[axis] {
		slice.At = sliceRange.Min[axis] + sliceRange.Size()[axis]/2
	}
	SetSlice(lens, axis, slice)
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
