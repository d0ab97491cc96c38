//go:build cgo

package render3d

import (
	"cmp"
	"image"
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

var axisColors = [space.MaxDims]view.Color{0xe8736b, 0x6fbf73, 0x6c9fe8, 0xd9a441, 0xb07fd9, 0x4fbfc0}

const cutColor view.Color = 0xff9670

// neutral returns an ink that stands out from the background.
func (o *overlay) neutral(opacity float32) ink {
	if o.Background.Bright() {
		return newInk(0x202838, opacity)
	}
	return newInk(0xc8d4ea, opacity)
}

func (o *overlay) axisName(axis int) string {
	return cmp.Or(o.AxisNames, space.AxisNames)[axis : axis+1]
}

// onScreen returns the cells of a flat picture that are in sight and in the world.
func (o *overlay) onScreen() space.Box {
	seen := space.NoBox()
	for corner := range 4 {
		position, _ := o.Ray(float64(corner%2*o.Width), float64(corner/2*o.Height))
		cell := o.CellAt(position)
		seen = seen.Union(space.Box{Min: cell, Max: cell})
	}
	return seen.Intersect(o.Topology.Box())
}

// spacing returns the least power of ten that is at least so many pixels wide.
func (o *overlay) spacing(pixels float64) int64 {
	step := int64(1)
	for float64(step)*o.PixelsPerCell() < pixels && step < 1e18 {
		step *= 10
	}
	return step
}

// multiples visits the multiples of step from low to high.
func multiples(low, high, step int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for c := low + (step-low%step)%step; c <= high && yield(c); {
			c += step
		}
	}
}

// gridLine draws the line at c on the i-th shown axis, across seen, on whole pixels so that it is crisp.
func (o *overlay) gridLine(seen space.Box, i int, c int64, color ink) {
	ends := [2]space.Point{seen.Min, seen.Max.Add(space.Box{}.Size())}
	var spots [2]spot
	for end, cell := range ends {
		cell[o.Shown()[i]] = c
		x, y, _ := o.Pixel(o.Relative(cell))
		half := math.Mod(math.Round(o.textScale()), 2) / 2
		spots[end] = spot{math.Floor(x+0.5-half) + half, math.Floor(y+0.5-half) + half}
	}
	o.stroke(spots[0], spots[1], 1, color)
}

// grid draws the visible lines of a flat picture: every tenth heavier, and fewer by tens as it shrinks.
func (o *overlay) grid() {
	seen := o.onScreen()
	if !o.Grid || seen.Empty() {
		return
	}
	const closest = 6
	step := o.spacing(closest * o.textScale())
	strength := float32(min(float64(step)*o.PixelsPerCell()/o.textScale()/(3*closest), 1))
	for i, axis := range o.Shown() {
		for c := range multiples(seen.Min[axis], seen.Max[axis]+1, step) {
			switch {
			case c == 0:
				o.gridLine(seen, i, c, newInk(axisColors[o.Shown()[1-i]], 0.75))
			case c/step%10 == 0:
				o.gridLine(seen, i, c, o.neutral(0.18))
			case !o.Hex:
				o.gridLine(seen, i, c, o.neutral(0.07*strength))
			}
		}
	}
}

// axisLabels names and numbers the axes, along the edge of the picture when they themselves are out of sight.
func (o *overlay) axisLabels() {
	seen := o.onScreen()
	if !o.Grid || seen.Empty() {
		return
	}
	margin := 4 * o.textScale()
	label := func(cell space.Point, text string, color ink) {
		x, y, _ := o.Pixel(o.Relative(cell))
		x = min(max(x+margin, margin), float64(o.Width)-o.textWidth(text)-margin)
		o.text(x, min(max(y+margin/2, 0), float64(o.Height)-o.lineHeight()-margin/2), text, color)
	}
	for i, axis := range o.Shown() {
		other, cell := o.Shown()[1-i], seen.Min
		cell[other] = min(max(0, seen.Min[other]), seen.Max[other]+1)
		widest := o.textWidth(strconv.FormatInt(-max(seen.Max[axis], -seen.Min[axis]), 10)) + 8*margin
		room := int64(min(widest/o.PixelsPerCell(), space.MaxCoordinate))
		step := max(o.spacing(widest), 10)
		if step > 10 && float64(step/2)*o.PixelsPerCell() > 1.5*widest {
			step /= 2
		}
		for cell[axis] = range multiples(seen.Min[axis]+1, seen.Max[axis]-room, step) {
			if cell[axis] != 0 || i == 0 || cell[other] != 0 {
				label(cell, strconv.FormatInt(cell[axis], 10), o.neutral(0.6))
			}
		}
		cell[axis] = seen.Max[axis] + 1
		label(cell, o.axisName(axis), newInk(axisColors[axis], 1))
	}
}

// box draws the faces and edges of a box of cells: in a flat picture, of one side of it.
func (o *overlay) box(low, high mgl64.Vec3, fill, edge ink, drawn func(along int) bool) {
	corners, axes := boxCorners(low, high), len(o.Shown())
	for axis := range 3 {
		a, b := 1<<((axis+1)%3), 1<<((axis+2)%3)
		near := 0
		if o.Rotation().At(2, axis) > 0 {
			near = 1 << axis
		}
		if fill[3] > 0 && (axes == 3 || axis == 2) {
			o.fill([4]mgl64.Vec3{corners[near], corners[near+a], corners[near+b], corners[near+a+b]}, fill)
		}
		for _, from := range []int{0, a, b, a + b} {
			if edge[3] > 0 && from|1<<axis < 1<<axes && drawn(axis) {
				o.line(corners[from], corners[from|1<<axis], 1, edge)
			}
		}
	}
}

func everyEdge(int) bool { return true }

// outline draws the world's edges, and in a volume the planes that cut it.
func (o *overlay) outline() {
	shown, box := o.Shown(), o.outlineBox()
	if box.Empty() {
		return
	}
	bounded := func(i int) bool { return i >= len(shown) || o.Topology.Axis(shown[i]).Bounded }
	if low, high := o.RelativeBox(box); o.Outline {
		o.box(low, high, ink{}, o.neutral(0.3), func(along int) bool { return bounded((along+1)%3) && bounded((along+2)%3) })
	}
	for i, axis := range shown {
		if o.Slices[axis].Cut && o.Outline && !o.IsFlat() {
			plane := o.Subject(o.Bounds)
			plane.Min[axis], plane.Max[axis] = o.SliceAt(axis), o.SliceAt(axis)
			low, high := o.RelativeBox(plane)
			if o.CutsFromAbove(axis) {
				low[i] = high[i]
			}
			high[i] = low[i]
			o.box(low, high, ink{}, newInk(cutColor, 0.5), everyEdge)
		}
	}
}

// annotations draws what lies over everything else.
func (o *overlay) annotations() {
	visible, near := o.Visible(), o.outlineBox()
	for _, mark := range o.Marks {
		hidden := false
		for axis := range o.Topology.Dims() {
			if slices.Contains(o.Shown(), axis) {
				mark.Box.Min[axis], mark.Box.Max[axis] = max(mark.Box.Min[axis], near.Min[axis]-1), min(mark.Box.Max[axis], near.Max[axis]+1)
			} else {
				hidden = hidden || visible.Min[axis] < mark.Box.Min[axis] || visible.Min[axis] > mark.Box.Max[axis]
			}
		}
		if low, high := o.RelativeBox(mark.Box); !hidden && !mark.Box.Empty() {
			o.box(low, high, newInk(mark.Color, mark.Fill), newInk(mark.Color, mark.Edge), everyEdge)
		}
	}
	if o.IsFlat() {
		o.axisLabels()
	} else if o.Marker {
		o.marker()
	}
	for i, line := range o.Caption {
		x, y := 10*o.textScale(), 8*o.textScale()+float64(i)*o.lineHeight()
		right, bottom := x+o.textWidth(line)+x/2, y+o.lineHeight()
		o.quad([4]spot{{x / 2, y}, {right, y}, {x / 2, bottom}, {right, bottom}}, newInk(o.Background, 0.8), image.Point{}, 0)
		o.text(x, y, line, o.neutral(0.95))
	}
}

func (o *overlay) marker() {
	length := 26 * o.textScale()
	origin := spot{float64(o.Width) - 2*length, float64(o.Height) - 2*length}
	for i, axis := range o.Shown() {
		direction, color := o.Rotation().Col(i), newInk(axisColors[axis], 1)
		arm := spot{direction[0], -direction[1]}.Mul(length)
		o.stroke(origin, origin.Add(arm), 2, color)
		tip := origin.Add(arm.Mul(1.35))
		o.text(tip[0]-o.textWidth("x")/2, tip[1]-o.lineHeight()/2, o.axisName(axis), color)
	}
}
