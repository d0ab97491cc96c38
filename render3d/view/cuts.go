package view

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/world/space"
)

// CutsFromAbove reports whether a cut on axis hides the higher coordinates. It hides those nearer the default viewer.
func (l *Lens) CutsFromAbove(axis int) bool { return l.YUp && axis != l.VolumeAxes()[0] }

// CutAxes lists the axes across which a volume is cut open.
func (l *Lens) CutAxes() []int {
	if l.IsFlat() {
		return nil
	}
	cut := slices.DeleteFunc(l.Shown(), func(axis int) bool { return !l.Slices[axis].Cut })
	if l.Cutaway && len(cut) == 0 {
		return l.Shown()
	}
	return cut
}

// Visible returns the box around the part of the world that the slices leave.
func (l *Lens) Visible() space.Box {
	box := l.uncut()
	if _, hasNotch := l.Notch(); hasNotch {
		return box
	}
	layers := cmp.Or(l.Slab, 2*space.MaxCoordinate+1)
	for _, axis := range l.CutAxes() {
		at := l.SliceAt(axis)
		if l.CutsFromAbove(axis) {
			box.Min[axis] = max(box.Min[axis], at-layers+1)
			box.Max[axis] = at
		} else {
			box.Min[axis] = at
			box.Max[axis] = min(box.Max[axis], at+layers-1)
		}
	}
	return box
}

// uncut returns the world, but for only the slice on each axis that is not shown.
func (l *Lens) uncut() space.Box {
	box, shown := l.Topology.Box(), l.Shown()
	for axis := range l.Topology.Dims() {
		if !slices.Contains(shown, axis) {
			box.Min[axis] = l.SliceAt(axis)
			box.Max[axis] = l.SliceAt(axis)
		}
	}
	return box
}

// Notch returns the corner that a cutaway removes, and whether there is one. It takes two cuts to make a corner.
func (l *Lens) Notch() (space.Box, bool) {
	axes := l.CutAxes()
	if !l.Cutaway || len(axes) < 2 {
		return space.Box{}, false
	}
	notch := l.uncut()
	for _, axis := range axes {
		if l.CutsFromAbove(axis) {
			notch.Min[axis] = l.SliceAt(axis) + 1
		} else {
			notch.Max[axis] = l.SliceAt(axis) - 1
		}
	}
	return notch, true
}

// CutLayer returns the layer of cells that the cut across an axis lays bare, given the bounds of all the cells.
func (l *Lens) CutLayer(axis int, bounds space.Box) space.Box {
	layer := l.Subject(bounds)
	if notch, hasNotch := l.Notch(); hasNotch {
		for _, other := range l.CutAxes() {
			layer.Min[other] = max(layer.Min[other], notch.Min[other])
			layer.Max[other] = min(layer.Max[other], notch.Max[other])
		}
	}
	layer.Min[axis] = l.SliceAt(axis)
	layer.Max[axis] = l.SliceAt(axis)
	return layer
}

// CutFace returns the corners of the open side of [Lens.CutLayer].
func (l *Lens) CutFace(axis int, bounds space.Box) (low, high mgl64.Vec3) {
	low, high = l.RelativeBox(l.CutLayer(axis, bounds))
	i := slices.Index(l.Shown(), axis)
	if l.CutsFromAbove(axis) {
		low[i] = high[i]
	} else {
		high[i] = low[i]
	}
	return low, high
}
