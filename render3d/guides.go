//go:build cgo

package render3d

import (
	"cmp"
	"iter"
	"math"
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
	whole := region{right: float64(o.Width), bottom: float64(o.Height)}
	return o.cellsIn(whole).Intersect(o.Topology.Box())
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
		first := low + (step-low%step)%step
		for c := first; c <= high; c += step {
			if !yield(c) {
				return
			}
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
		half := math.Mod(math.Round(o.textScale()), 2) / 2 // a line of odd width runs through the pixels' centers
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
	const closest = 6 // pixels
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
		y = min(max(y+margin/2, 0), float64(o.Height)-o.lineHeight()-margin/2)
		o.solid(rectangle(x-margin/2, y, o.textWidth(text)+margin, o.lineHeight()), newInk(o.Background, 0.6))
		o.text(x, y, text, color)
	}
	for i, axis := range o.Shown() {
		other, cell := o.Shown()[1-i], seen.Min
		cell[other] = min(max(0, seen.Min[other]), seen.Max[other]+1)
		widest := o.textWidth(strconv.FormatInt(-max(seen.Max[axis], -seen.Min[axis]), 10)) + 8*margin
		room := int64(min(widest/o.PixelsPerCell(), space.MaxCoordinate))
		for c := range multiples(seen.Min[axis]+1, seen.Max[axis]-room, o.labelSpacing(widest)) {
			cell[axis] = c
			repeatsOrigin := i > 0 && c == 0 && cell[other] == 0 // the first axis has numbered it
			if !repeatsOrigin {
				label(cell, strconv.FormatInt(c, 10), o.neutral(0.6))
			}
		}
		cell[axis] = seen.Max[axis] + 1
		label(cell, o.axisName(axis), newInk(axisColors[axis], 1))
	}
}

// labelSpacing returns the cells between labels that are so many pixels wide: 10, 50, 100, 500 and so on.
func (o *overlay) labelSpacing(widest float64) int64 {
	const least = 10
	const roomToHalve = 1.5 // widths of a label
	step := max(o.spacing(widest), least)
	if step > least && float64(step/2)*o.PixelsPerCell() > roomToHalve*widest {
		return step / 2
	}
	return step
}

// fillBox colors the three sides of a box that face the eye, or in a flat picture the one.
func (o *overlay) fillBox(low, high mgl64.Vec3, color ink) {
	corners := boxCorners(low, high)
	for axis := range 3 {
		if o.IsFlat() && axis != 2 {
			continue
		}
		across, along := 1<<((axis+1)%3), 1<<((axis+2)%3)
		near := 0
		if o.Rotation().At(2, axis) > 0 {
			near = 1 << axis
		}
		side := [4]mgl64.Vec3{corners[near], corners[near+across], corners[near+along], corners[near+across+along]}
		o.fill(side, color)
	}
}

// edges draws every edge of a box.
func (o *overlay) edges(low, high mgl64.Vec3, color ink) {
	for _, edge := range o.edgesOf(low, high) {
		o.line(edge.from, edge.to, 1, color)
	}
}

// An edge of a box runs along one of the shown axes.
type edge struct {
	from, to mgl64.Vec3
	along    int
}

// edgesOf lists each edge of a box once, even if the box has no thickness.
func (o *overlay) edgesOf(low, high mgl64.Vec3) []edge {
	if o.IsFlat() {
		high[2] = low[2]
	}
	thinAxes := 0
	for axis := range 3 {
		if low[axis] == high[axis] {
			thinAxes |= 1 << axis
		}
	}
	var edges []edge
	corners := boxCorners(low, high)
	for axis := range 3 {
		for from := range corners {
			to := from | 1<<axis
			if to != from && to&thinAxes == 0 {
				edges = append(edges, edge{corners[from], corners[to], axis})
			}
		}
	}
	return edges
}

// outline draws the world's edges, and in a volume the planes that cut it.
func (o *overlay) outline() {
	box := o.outlineBox()
	if !o.Outline || box.Empty() {
		return
	}
	for _, edge := range o.edgesOf(o.RelativeBox(box)) {
		o.worldEdge(edge)
	}
	for _, axis := range o.CutAxes() {
		low, high := o.CutFace(axis, o.Bounds)
		o.edges(low, high, newInk(cutColor, 0.8))
	}
}

// worldEdge is solid where it borders a wall, and dashed where cells pass through to the other side.
func (o *overlay) worldEdge(e edge) {
	bordersWall := false
	for i, axis := range o.Shown() {
		ends := o.Topology.Axis(axis)
		if i == e.along {
			continue
		}
		if !ends.Bounded {
			return
		}
		isJoined := ends.Boundary == space.Wrap || ends.Boundary >= space.FlipX
		bordersWall = bordersWall || !isJoined
	}
	switch {
	case !bordersWall:
		o.dashes(e.from, e.to, o.neutral(0.45))
	case o.IsFlat():
		o.line(e.from, e.to, 2, o.neutral(0.6))
	default:
		o.line(e.from, e.to, 1, o.neutral(0.35))
	}
}

func (o *overlay) dashes(from, to mgl64.Vec3, color ink) {
	const pitch, mostDashes = 12, 400 // the pitch is in pixels
	pixels := to.Sub(from).Len() * o.PixelsPerCell()
	count := min(math.Ceil(pixels/pitch/o.textScale()), mostDashes)
	half := to.Sub(from).Mul(1 / (2*count - 1)) // so that there is a dash at each end
	for i := range int(count) {
		start := from.Add(half.Mul(2 * float64(i)))
		o.line(start, start.Add(half), 1, color)
	}
}

// annotations draws what lies over everything else.
func (o *overlay) annotations() {
	o.marks()
	if o.IsFlat() {
		o.axisLabels()
	} else if o.Marker {
		o.marker()
	}
	o.caption()
}

func (o *overlay) caption() {
	padding := 5 * o.textScale()
	for i, line := range o.Caption {
		top := 8*o.textScale() + float64(i)*o.lineHeight()
		o.solid(rectangle(padding, top, o.textWidth(line)+2*padding, o.lineHeight()), newInk(o.Background, 0.8))
		o.text(2*padding, top, line, o.neutral(0.95))
	}
}

// marker draws a small figure of the axes.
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
