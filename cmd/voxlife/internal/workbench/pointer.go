package workbench

import (
	"image"
	"math"
	"slices"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/stage"
	"github.com/voxlife/voxlife/world/space"
)

// A Tool is what the left button does.
type Tool int

// The tools.
const (
	Move Tool = iota
	Draw
	Erase
	Select
	Why
)

// A Grip is what a press is for.
type Grip int

// The grips. The last two reach the camera whatever the tool.
const (
	released Grip = iota
	UseTool
	Orbit
	Pan
)

type pointer struct {
	x, y   float64 // in the window
	inside bool
	pane   int
	grip   Grip
	anchor space.Point // where a selection began
	stroke *stroke
}

// A stroke is one drag of the brush, and one step of undo.
type stroke struct {
	last   space.Point
	state  uint8
	onFace bool
	before *moment // belongs to the simulation
}

// SetTool picks a tool.
func (b *Workbench) SetTool(tool Tool) {
	if b.Tool, b.floating = tool, nil; tool != Why {
		b.why = nil
	}
}

// PointerMoved says where the pointer is in the window, and whether it is over the world rather than a panel.
func (b *Workbench) PointerMoved(x, y float64, overWorld bool) {
	p := &b.pointer
	dx, dy := x-p.x, y-p.y
	p.x, p.y, p.inside = x, y, overWorld && image.Pt(int(x), int(y)).In(b.area)
	if p.grip == released || p.pane >= len(b.Areas()) {
		p.pane = max(0, slices.IndexFunc(b.Areas(), image.Pt(int(x), int(y)).In))
	}
	switch lens := b.lens(p.pane); {
	case lens.Span == 0:
	case p.grip == Orbit && !lens.IsFlat():
		b.motion.turning = false
		b.View.Orbit(dx*240/float64(lens.Height), dy*240/float64(lens.Height))
	case p.grip == Orbit, p.grip == Pan:
		lens.Pan(dx, dy)
		*b.camera(p.pane), b.Following = lens.Camera, false
	case p.stroke != nil && !p.stroke.onFace:
		if cell, ok := b.onPlane(); ok {
			b.paint(cell)
		}
	case p.grip == UseTool && b.Tool == Select:
		if cell, _ := b.onPlane(); dx != 0 || dy != 0 {
			b.selectTo(cell)
		}
	}
}

// Press begins a drag.
func (b *Workbench) Press(grip Grip) {
	p := &b.pointer
	if p.grip != released || !p.inside {
		return
	}
	switch p.grip = grip; {
	case grip != UseTool:
	case b.floating != nil:
		p.grip = released
		b.dropAtPointer()
	case b.Tool == Move:
		p.grip = Orbit
	case stage.IsHistory(b.Status.Topology, &b.View) && b.Status.Topology.Dims() > 1:
		b.Tell("A history cannot be edited. V goes back to the world itself.")
		p.grip = Orbit
	default:
		b.useTool()
	}
}

func (b *Workbench) useTool() {
	cell, onFace, ok := b.target()
	switch p := &b.pointer; {
	case !ok:
		p.grip = released
		if b.Tool == Select {
			b.Selection = space.NoBox()
		}
	case b.Tool == Why:
		b.why = &cell
	case b.Tool == Select:
		b.Selection = space.Box{Min: cell, Max: cell}
		p.anchor, _ = b.onPlane()
	default:
		s := &stroke{last: cell, onFace: onFace}
		if p.stroke = s; b.Tool == Draw {
			s.state = b.Brush
		}
		b.ask() // holds the world still until the stroke ends
		b.do(func(session *session) error { s.before = session.present(); return nil }, nil)
		b.paint(cell)
	}
}

// Release ends a drag, and drops a pattern that was being dragged.
func (b *Workbench) Release() {
	b.endStroke()
	if b.pointer.grip = released; b.floating != nil && b.floating.dragged {
		b.dropAtPointer()
		b.floating, b.Notice = nil, Notice{}
	}
}

func (b *Workbench) endStroke() {
	if s := b.pointer.stroke; s != nil {
		b.pointer.stroke, b.pointer.grip = nil, released
		b.change(func(session *session) error { session.commit(s.before); return nil })
	}
}

// maxStrokeGap bounds the line that joins two points of a stroke, when a pixel is many cells.
const maxStrokeGap = 20_000

// paint draws a line of cells from the stroke's last.
func (b *Workbench) paint(to space.Point) {
	s := b.pointer.stroke
	from, delta := s.last, to.Sub(s.last)
	steps := max(slices.Max(delta[:]), -slices.Min(delta[:]), 1)
	if s.last = to; steps > maxStrokeGap {
		from, delta, steps = to, space.Point{}, 1
	}
	b.do(func(session *session) error {
		for i := range steps + 1 {
			cell := from
			for axis, d := range delta {
				cell[axis] += int64(math.Round(float64(d*i) / float64(steps)))
			}
			grid := space.NewGrid(space.Box{Min: cell, Max: cell})
			grid.Set(cell, s.state)
			if err := session.world.Write(grid); err != nil {
				return err
			}
		}
		return nil
	}, nil)
}

// selectTo stretches the selection. In a volume that is not cut, it goes right through.
func (b *Workbench) selectTo(cell space.Point) {
	lens, anchor := b.lens(b.pointer.pane), b.pointer.anchor
	box := space.Box{Min: anchor, Max: anchor}.Union(space.Box{Min: cell, Max: cell})
	if axis := lens.PlaneAxis(); !lens.IsFlat() && !lens.Slices[axis].Cut {
		subject := lens.Subject(b.Status.Bounds)
		box.Min[axis], box.Max[axis] = subject.Min[axis], subject.Max[axis]
	}
	b.Selection = box.Intersect(b.Status.Topology.Box())
}

// local returns the pointer's place in its pane.
func (b *Workbench) local() (x, y float64) {
	corner := b.Areas()[min(b.pointer.pane, len(b.Areas())-1)].Min
	return b.pointer.x - float64(corner.X), b.pointer.y - float64(corner.Y)
}

func (b *Workbench) onPlane() (space.Point, bool) {
	lens := b.lens(b.pointer.pane)
	cell, ok := lens.OnPlane(b.local())
	if b.Status.Topology.Dims() == 1 { // any row of the history stands for the present
		cell[1] = 0
		return cell, b.Status.Topology.Box().Contains(cell)
	}
	return cell, ok
}

// target returns the cell that a click would act on: in a volume that is not cut
// open, the voxel under the pointer or the place on its face; otherwise the cell of the slice plane.
func (b *Workbench) target() (cell space.Point, onFace, ok bool) {
	lens, scenes := b.lens(b.pointer.pane), b.Status.scenes
	if !b.pointer.inside || lens.Span == 0 || b.pointer.pane >= len(scenes) {
		return cell, false, false
	}
	if frame := scenes[b.pointer.pane].Frame; !lens.IsFlat() && fits(frame, &lens) && (!lens.Slices[lens.PlaneAxis()].Cut || b.Tool == Move) {
		x, y := b.local()
		if hit, before, ok := lens.Pick(frame, x, y); ok && (b.Tool == Draw || b.floating != nil) {
			return before, true, lens.Topology.Box().Contains(before)
		} else if ok {
			return hit, true, true
		}
	}
	cell, ok = b.onPlane()
	return cell, false, ok
}

func (b *Workbench) hovered() (cell space.Point, state uint8, ok bool) {
	if cell, _, ok = b.target(); ok {
		frame := b.Status.scenes[b.pointer.pane].Frame
		state, ok = frame.At(frame.Window.Project(cell)), frame.Window.Level == 0 && b.Status.Topology.Dims() > 1
	}
	return cell, state, ok
}

// floatingCorner returns where the floating pattern's corner is, with its middle under the pointer.
func (b *Workbench) floatingCorner() (space.Point, bool) {
	cell, _, ok := b.target()
	for axis, size := range b.floating.size {
		cell[axis] -= (size - 1) / 2
	}
	return cell, ok && (b.Status.Topology.Dims() == 1 || !stage.IsHistory(b.Status.Topology, &b.View))
}

func (b *Workbench) dropAtPointer() {
	if corner, ok := b.floatingCorner(); ok {
		b.Notice = Notice{}
		b.drop(corner)
	}
}

// PointerInWorld reports whether the pointer is over the world.
func (b *Workbench) PointerInWorld() bool { return b.pointer.inside }
