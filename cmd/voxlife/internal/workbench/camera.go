package workbench

import (
	"image"
	"math"
	"slices"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/stage"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// motion is what the camera has still to do.
type motion struct {
	zoom       float64 // the log of the magnification
	zoomPane   int
	zoomX      float64
	zoomY      float64
	turning    bool
	yaw, pitch float64
}

// Resize says what part of the window shows the world.
func (b *Workbench) Resize(area image.Rectangle) {
	b.area = image.Rectangle{area.Min, image.Pt(max(area.Max.X, area.Min.X+32), max(area.Max.Y, area.Min.Y+32))}
}

// Areas returns the part of the window of each pane: the main picture, and perhaps the slice beside it.
func (b *Workbench) Areas() []image.Rectangle {
	if b.View.Layout != view.Split || b.Status.Topology.Dims() < 3 {
		return []image.Rectangle{b.area}
	}
	left, right := b.area, b.area
	left.Max.X = b.area.Min.X + b.area.Dx()*3/5
	right.Min.X = left.Max.X + 2
	return []image.Rectangle{left, right}
}

func (b *Workbench) panes() []pane {
	var panes []pane
	for i, area := range b.Areas() {
		v := b.View
		if i == 1 {
			v.Camera, v.Layout, v.YUp, v.Zoom = b.beside, view.Flat, b.View.YUp, 1
		}
		panes = append(panes, pane{v, area.Dx(), area.Dy()})
	}
	return panes
}

func (b *Workbench) camera(pane int) *view.Camera {
	if pane == 1 && len(b.Areas()) > 1 {
		return &b.beside
	}
	return &b.View.Camera
}

func (b *Workbench) lens(i int) view.Lens {
	panes := b.panes()
	p := panes[min(i, len(panes)-1)]
	return stage.Lens(b.Status.Topology, b.Status.Rule, p.view, p.width, p.height)
}

// Lens returns the lens of the main picture.
func (b *Workbench) Lens() view.Lens { return b.lens(0) }

// flatLens returns a lens on the slice plane.
func (b *Workbench) flatLens() view.Lens {
	lens := view.Lens{View: b.View, Topology: b.Status.Topology}
	lens.Layout = view.Flat
	return lens
}

// Subject returns the box that the slice sliders range over.
func (b *Workbench) Subject() space.Box {
	lens := b.lens(0)
	box := lens.Subject(b.shownBounds())
	for i, axis := range lens.Topology.Axes() {
		if axis.Bounded {
			box.Min[i], box.Max[i] = axis.Min, axis.Max
		}
	}
	return box
}

func (b *Workbench) shownBounds() space.Box {
	if len(b.Status.scenes) == 0 {
		return b.Status.Bounds
	}
	return b.Status.scenes[0].Bounds
}

// Fit makes the world fill the picture.
func (b *Workbench) Fit() {
	b.motion.zoom = 0
	for i := range b.Areas() {
		lens := b.lens(i)
		lens.Fit(lens.Subject(b.shownBounds()))
		*b.camera(i) = lens.Camera
	}
}

// Scroll zooms smoothly by so many notches: at the pointer in a flat picture, and at the center in a volume.
func (b *Workbench) Scroll(notches float64) {
	m, lens := &b.motion, b.lens(b.pointer.pane)
	m.zoom, m.zoomPane = m.zoom+0.18*notches, b.pointer.pane
	if m.zoomX, m.zoomY = b.local(); !lens.IsFlat() || !b.pointer.inside {
		m.zoomX, m.zoomY = float64(lens.Width)/2, float64(lens.Height)/2
	}
}

// Nudge orbits a volume, or pans a flat picture, one step.
func (b *Workbench) Nudge(right, down float64) {
	if lens := b.lens(0); lens.IsFlat() && lens.Span > 0 {
		lens.Pan(-right*float64(lens.Height)/10, -down*float64(lens.Height)/10)
		b.View.Camera = lens.Camera
	} else if b.motion.turning {
		b.TurnTo(b.motion.yaw+15*right, b.motion.pitch+15*down)
	} else {
		b.TurnTo(b.View.Yaw+15*right, b.View.Pitch+15*down)
	}
}

// TurnTo swings the camera smoothly to an angle.
func (b *Workbench) TurnTo(yaw, pitch float64) {
	b.motion.turning, b.motion.yaw, b.motion.pitch, b.View.Spin = true, yaw, min(max(pitch, -90), 90), false
}

// Snap looks along the volume's first, second or third axis.
func (b *Workbench) Snap(which int) { b.TurnTo([]float64{90, 0, 0}[which], []float64{0, 90, 0}[which]) }

// Animate moves the camera on by a time, and reports whether it is still moving.
func (b *Workbench) Animate(elapsed time.Duration) (moving bool) {
	m, seconds := &b.motion, min(elapsed.Seconds(), 0.2)
	share := 1 - math.Exp(-18*seconds)
	if lens := b.lens(m.zoomPane); m.zoom != 0 && lens.Span > 0 {
		part := m.zoom * share
		if math.Abs(m.zoom) < 0.01 {
			part = m.zoom
		}
		lens.ZoomAt(m.zoomX, m.zoomY, math.Exp(part))
		*b.camera(m.zoomPane), m.zoom, moving = lens.Camera, m.zoom-part, true
	}
	if m.turning {
		yaw, pitch := math.Remainder(m.yaw-b.View.Yaw, 360), m.pitch-b.View.Pitch
		if m.turning, moving = math.Hypot(yaw, pitch) > 0.3, true; m.turning {
			yaw, pitch = yaw*share, pitch*share
		}
		b.View.Orbit(yaw, pitch)
	}
	if lens := b.lens(0); b.View.Spin && !lens.IsFlat() && b.pointer.grip == released {
		b.View.Orbit(12*seconds, 0)
		moving = true
	}
	return b.follow(share/3) || moving
}

func (b *Workbench) follow(share float64) (moving bool) {
	box := b.shownBounds()
	if followed, ok := b.followedBox(); ok {
		box = followed
	}
	if !b.Following || box.Empty() {
		return false
	}
	var goal view.Camera
	goal.Aim(box)
	for axis := range goal.Center {
		if gap := float64(goal.Center[axis]-b.View.Center[axis]) + goal.Fraction[axis] - b.View.Fraction[axis]; math.Abs(gap) > 2*b.View.Span {
			b.View.Center[axis], moving = goal.Center[axis], true
		} else if math.Abs(gap) > b.View.Span/200 {
			b.View.Move(axis, gap*share)
			moving = true
		}
	}
	return moving
}

// Dragging reports whether the camera is in the user's hand.
func (b *Workbench) Dragging() bool { return b.pointer.grip == Orbit || b.pointer.grip == Pan }

// SetSlice moves the slice of one axis, and makes that the slice plane if it is shown.
func (b *Workbench) SetSlice(axis int, slice view.Slice) {
	lens := b.lens(0)
	axes := lens.VolumeAxes()
	if b.View.Slices[axis] = slice; slices.Contains(axes[:], axis) {
		b.View.Plane = axis
	}
}

// ToggleCut cuts the volume open across its first, second or third axis, or closes it again.
func (b *Workbench) ToggleCut(which int) {
	lens := b.lens(0)
	if axis := lens.VolumeAxes()[which]; lens.Topology.Dims() >= 3 {
		slice := b.View.Slices[axis]
		if slice.Cut = !slice.Cut || lens.PlaneAxis() != axis; slice.At < b.Subject().Min[axis] || slice.At > b.Subject().Max[axis] {
			slice.At = b.Subject().Min[axis] + b.Subject().Size()[axis]/2
		}
		b.SetSlice(axis, slice)
	}
}

// MoveSlice moves the slice plane.
func (b *Workbench) MoveSlice(by int64) {
	if lens := b.lens(0); lens.Topology.Dims() >= 3 {
		axis := lens.PlaneAxis()
		lens.Slices[axis].At = lens.SliceAt(axis) + by
		b.SetSlice(axis, view.Slice{Cut: true, At: lens.SliceAt(axis)})
	}
}

// Layouts lists those that the world can be shown in.
func (b *Workbench) Layouts() []view.Layout {
	return [][]view.Layout{{view.Natural}, {view.Natural, view.SpaceTime}, {view.Natural, view.Split, view.Flat}}[min(b.Status.Topology.Dims(), 3)-1]
}

// SetLayout changes the kind of picture, and fits it.
func (b *Workbench) SetLayout(layout view.Layout) {
	b.View.Layout, b.View.Span, b.View.Aimed, b.beside, b.motion.zoom = layout, 0, false, view.Camera{}, 0
	if lens := b.lens(0); layout == view.Split {
		b.View.Slices[lens.PlaneAxis()].Cut = true
	}
}

func (b *Workbench) nextLayout() {
	layouts := b.Layouts()
	b.SetLayout(layouts[(max(slices.Index(layouts, b.View.Layout), 0)+1)%len(layouts)])
}

// ShowAxis puts a hidden axis of a world of four or more in place of the volume's first, second or third.
func (b *Workbench) ShowAxis(which, axis int) {
	lens := b.lens(0)
	if axes := lens.VolumeAxes(); !slices.Contains(axes[:], axis) {
		axes[which] = axis
		slices.Sort(axes[:])
		b.View.Axes = axes
	}
}
