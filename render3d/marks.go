//go:build cgo

package render3d

import (
	"iter"
	"math/bits"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// marksInSight visits the scene's marks, each cut down to the part of it that can be seen.
func (o *overlay) marksInSight() iter.Seq[view.Mark] {
	// A mark is cut off out of sight on the shown axes, and must cross the slice on the others.
	within, near := o.Visible(), o.outlineBox()
	for _, axis := range o.Shown() {
		within.Min[axis] = near.Min[axis] - 1
		within.Max[axis] = near.Max[axis] + 1
	}
	return func(yield func(view.Mark) bool) {
		for _, mark := range o.Marks {
			mark.Box = mark.Box.Intersect(within)
			if !mark.Box.Empty() && !yield(mark) {
				return
			}
		}
	}
}

func (o *overlay) marks() {
	for mark := range o.marksInSight() {
		low, high := o.RelativeBox(mark.Box)
		if mark.Fill > 0 {
			o.fillBox(low, high, newInk(mark.Color, mark.Fill))
		}
		if mark.Edge > 0 {
			o.edges(low, high, newInk(mark.Color, mark.Edge))
		}
		if mark.Heading != (space.Point{}) {
			o.arrow(low, high, mark.Heading, o.neutral(1))
		}
	}
}

// markGrids rules the middle of each layer that asks for it: at every cell, or every few where those are small.
func (o *overlay) markGrids() {
	const closest = 6 // pixels
	cells := min(closest*o.textScale()/o.PixelsPerCell(), space.MaxCoordinate)
	step := int64(1) << bits.Len64(uint64(cells))
	for mark := range o.marksInSight() {
		if mark.Grid > 0 && !o.IsFlat() {
			o.ruleLayer(mark.Box, step, newInk(mark.Color, mark.Grid))
		}
	}
}

func (o *overlay) ruleLayer(layer space.Box, step int64, color ink) {
	low, high := o.RelativeBox(layer)
	for i := range low {
		if isThin := layer.Size()[o.Shown()[i]] == 1; isThin {
			low[i] += 0.5
			high[i] = low[i]
		}
	}
	for i, axis := range o.Shown() {
		for c := range multiples(layer.Min[axis]+1, layer.Max[axis], step) {
			from, to := low, high
			from[i] += float64(c - layer.Min[axis])
			to[i] = from[i]
			o.line(from, to, 1, color)
		}
	}
}

// arrow points away from a box. Its head lies in the screen, so that it can be read from any side.
func (o *overlay) arrow(low, high mgl64.Vec3, heading space.Point, color ink) {
	const shaft, barb = 60, 13 // pixels
	var direction mgl64.Vec3
	for i, axis := range o.Shown() {
		direction[i] = float64(heading[axis])
	}
	if direction.Len() == 0 {
		return
	}
	middle := low.Add(high).Mul(0.5)
	length := high.Sub(middle).Len() + shaft*o.textScale()/o.PixelsPerCell()
	tip := middle.Add(direction.Normalize().Mul(length))
	tailX, tailY, tailIsAhead := o.Pixel(middle)
	tipX, tipY, tipIsAhead := o.Pixel(tip)
	tail, head := spot{tailX, tailY}, spot{tipX, tipY}
	if !tailIsAhead || !tipIsAhead || tail == head {
		return
	}
	back := tail.Sub(head).Normalize().Mul(barb * o.textScale())
	aside := spot{-back[1], back[0]}.Mul(0.6)
	base := head.Add(back)
	o.stroke(tail, base, 2, color)
	o.solid([4]spot{head, base.Add(aside), base.Sub(aside), base}, color)
}
