//go:build cgo

package render3d

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/render3d/internal/coloring"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// A pass is one tile of one scene being drawn.
//
// Positions are relative to the camera's center. Shaders measure them in the frame's
// cells, which in a reduced frame are blocks of the world's.
type pass struct {
	// Scene is a copy, since later steps are made after the caller has its own back.
	view.Scene
	device  *device
	tile    image.Rectangle
	quality float64
	// isStill says that only the finished picture will be seen.
	isStill bool
	// light is the target that the technique draws in.
	light *target
	// unit is the width of one of the frame's cells, in the world's.
	unit float64
	// extent is the box of the chunks of the frame, and of the one before.
	extent space.Box
	// faceCount is about how many exposed faces a volume has.
	faceCount int
	// clip maps positions in the world's cells to the tile.
	clip mgl64.Mat4

	paint   view.Paint
	mode    *coloring.Mode
	palette uint32

	// batched is the work that the driver has been given since it was last flushed.
	batched float64
}

func (r *Renderer) newPass(scene *view.Scene, tile image.Rectangle, quality float64) *pass {
	p := &pass{
		Scene:   *scene,
		device:  &r.device,
		tile:    tile,
		quality: quality,
		unit:    math.Exp2(float64(scene.Frame.Window.Level)),
		extent:  scene.Frame.Extent(),
		paint:   scene.Paint(),
		palette: r.palette.holding(&scene.View),
	}
	if p.Before != nil {
		p.extent = p.extent.Union(p.Before.Extent())
	}
	p.mode = coloring.Named(string(p.paint.Coloring))
	p.clip = p.crop().Mul4(p.Matrix(p.radius()))
	if !p.IsFlat() {
		p.faceCount = r.facesIn(p.Frame)
	}
	return p
}

// samples returns the size of the pass's canvas.
func (p *pass) samples() image.Point {
	along := func(pixels int) int { return max(1, int(float64(pixels)*p.quality)) }
	return image.Pt(along(p.tile.Dx()), along(p.tile.Dy()))
}

// crop maps the clip space of the whole picture to that of the tile.
func (p *pass) crop() mgl64.Mat4 {
	tile := regionOf(p.tile)
	width, height := float64(p.Width), float64(p.Height)
	scale := mgl64.Scale3D(width/tile.width(), height/tile.height(), 1)
	right := (width - tile.left - tile.right) / tile.width()
	up := (tile.top + tile.bottom - height) / tile.height()
	return mgl64.Translate3D(right, up, 0).Mul4(scale)
}

// radius returns a distance from the center, in the world's cells, within which all that is drawn lies.
func (p *pass) radius() float64 {
	const margin = 1.01
	farthest := func(low, high mgl64.Vec3) float64 { return margin * (low.Add(high).Len() + high.Sub(low).Len()) / 2 }
	radius := max(2*p.Span, farthest(p.RelativeBox(p.outlineBox())))
	if !p.extent.Empty() {
		low, high := p.relativeBox(p.extent)
		radius = max(radius, farthest(low.Mul(p.unit), high.Mul(p.unit)))
	}
	return radius
}

// outlineBox is the world, with each endless or distant side cut off somewhat out of sight.
func (p *pass) outlineBox() space.Box {
	const spansOutOfSight = 8
	aspect := float64(p.Width) / float64(p.Height)
	reach := int64(min(p.Span*spansOutOfSight*max(1, aspect)+2, space.MaxCoordinate))
	near := space.Box{Min: p.Center, Max: p.Center}.Grow(space.MaxDims, reach)
	box := p.Topology.Box()
	for _, axis := range p.Shown() {
		box.Min[axis] = max(box.Min[axis], near.Min[axis])
		box.Max[axis] = min(box.Max[axis], near.Max[axis])
	}
	return box
}

// relative returns the position of the corner of one of the frame's cells.
func (p *pass) relative(cell space.Point) mgl64.Vec3 {
	window := &p.Frame.Window
	var position mgl64.Vec3
	for i, axis := range window.Axes[:window.Shown] {
		centerBlock := p.Center[axis] >> window.Level
		withinBlock := float64(p.Center[axis]-centerBlock<<window.Level) + p.Fraction[axis]
		position[i] = float64(cell[i]-centerBlock) - withinBlock/p.unit
	}
	return position
}

func (p *pass) relativeBox(box space.Box) (low, high mgl64.Vec3) {
	return p.relative(box.Min), p.relative(box.Max).Add(mgl64.Vec3{1, 1, 1})
}

// matrix is clip for the frame's cells. Dividing through keeps its numbers small.
func (p *pass) matrix() mgl64.Mat4 {
	return p.clip.Mul4(mgl64.Scale3D(p.unit, p.unit, p.unit)).Mul(1 / max(1, p.clip.At(3, 3)))
}

// reach returns the pixels of the tile in which a box of the frame's cells may show, with a cell to spare.
func (p *pass) reach(box space.Box) region {
	if box.Empty() {
		return region{}
	}
	tile := regionOf(p.tile)
	low, high := p.relativeBox(box)
	spare := mgl64.Vec3{1, 1, 1}
	around := region{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}
	for _, corner := range boxCorners(low.Sub(spare).Mul(p.unit), high.Add(spare).Mul(p.unit)) {
		x, y, inFront := p.Pixel(corner)
		if !inFront {
			return tile
		}
		around = region{min(around.left, x), min(around.top, y), max(around.right, x), max(around.bottom, y)}
	}
	return around.toWholePixels().intersect(tile)
}

// cellsIn returns the box around the world's cells that a region of a flat picture shows.
func (p *pass) cellsIn(area region) space.Box {
	seen := space.NoBox()
	for _, x := range []float64{area.left, area.right} {
		for _, y := range []float64{area.top, area.bottom} {
			position, _ := p.Ray(x, y)
			cell := p.CellAt(position)
			seen = seen.Union(space.Box{Min: cell, Max: cell})
		}
	}
	return seen
}

func (p *pass) textScale() float64 { return cmp.Or(p.TextScale, 1) }

// boxCorners lists corners so that bit a of the index is set for the high side on axis a.
func boxCorners(low, high mgl64.Vec3) (corners [8]mgl64.Vec3) {
	for i := range corners {
		corners[i] = low
		for axis := range 3 {
			if i>>axis&1 != 0 {
				corners[i][axis] = high[axis]
			}
		}
	}
	return corners
}
