//go:build cgo

package render3d

import (
	"image"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// A pass is one tile of one scene being drawn. Shaders measure in the frame's own cells, each unit cells of the world wide.
type pass struct {
	*view.Scene
	tile    image.Rectangle
	quality float64
	unit    float64
	paint   view.Paint
	palette uint32
	extent  space.Box
	// clip maps positions in the world's cells to the tile.
	clip mgl64.Mat4
}

func newPass(scene *view.Scene, tile image.Rectangle, quality float64, palette uint32) *pass {
	p := &pass{
		Scene: scene, tile: tile, quality: quality, unit: math.Exp2(float64(scene.Frame.Window.Level)),
		paint: scene.Paint(), palette: palette, extent: scene.Frame.Extent(),
	}
	radius := 2 * scene.Span
	reach := func(low, high mgl64.Vec3) {
		radius = max(radius, 1.01*(low.Add(high).Len()+high.Sub(low).Len())/2)
	}
	if !p.extent.Empty() {
		low, high := p.relativeBox(p.extent)
		reach(low.Mul(p.unit), high.Mul(p.unit))
	}
	low, high := scene.RelativeBox(p.outlineBox())
	reach(low, high)
	width, height := float64(tile.Dx()), float64(tile.Dy())
	crop := mgl64.Translate3D(float64(scene.Width-tile.Min.X-tile.Max.X)/width, float64(tile.Min.Y+tile.Max.Y-scene.Height)/height, 0).
		Mul4(mgl64.Scale3D(float64(scene.Width)/width, float64(scene.Height)/height, 1))
	p.clip = crop.Mul4(scene.Matrix(radius))
	return p
}

// outlineBox is the world, with each endless or distant side cut off somewhat out of sight.
func (p *pass) outlineBox() space.Box {
	reach := int64(min(p.Span*8*max(1, float64(p.Width)/float64(p.Height))+2, space.MaxCoordinate))
	near := space.Box{Min: p.Center, Max: p.Center}.Grow(space.MaxDims, reach)
	box := p.Topology.Box()
	for _, axis := range p.Shown() {
		box.Min[axis], box.Max[axis] = max(box.Min[axis], near.Min[axis]), min(box.Max[axis], near.Max[axis])
	}
	return box
}

// relative returns the position of the corner of one of the frame's cells.
func (p *pass) relative(cell space.Point) mgl64.Vec3 {
	window, position := &p.Frame.Window, mgl64.Vec3{}
	for i, axis := range window.Axes[:window.Shown] {
		within := float64(p.Center[axis]&(1<<window.Level-1)) + p.Fraction[axis]
		position[i] = float64(cell[i]-p.Center[axis]>>window.Level) - within/p.unit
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

// sun is high, and to the right of the default viewer, so that the three faces in sight all differ.
func (p *pass) sun() mgl64.Vec3 { return p.Upright().Mul3x1(mgl64.Vec3{0.3, 0.76, 0.58}.Normalize()) }

func (p *pass) setPaint(shader *program) {
	shader.setInt("coloring", map[view.Coloring]int{view.ByAge: 1, view.ByDistance: 2, view.ByHeight: 3, view.ByPosition: 4}[p.paint.Coloring])
	shader.setTexture("palette", 1, gl.TEXTURE_2D, p.palette)
	shader.set("tintRange", p.paint.Bias, p.paint.Scale)
	shader.setVector("middle", p.paint.Middle.Mul(1/p.unit))
	shader.setVector("halfSize", p.paint.Half.Mul(1/p.unit))
	shader.set("up", p.paint.Up)
}

func (p *pass) setLight(shader *program) {
	p.setPaint(shader)
	var plane, normal mgl64.Vec3
	low, high := p.RelativeBox(p.Frame.Window.Box)
	for i, axis := range p.Shown() {
		if p.Slices[axis].Cut && p.Slab == 0 {
			if plane[i], normal[i] = low[i], -1; p.CutsFromAbove(axis) {
				plane[i], normal[i] = high[i], 1
			}
		}
	}
	shader.setVector("cutPlane", plane.Mul(1/p.unit))
	shader.setVector("cutNormal", normal)
	shader.setVector("sun", p.sun())
	shader.setBool("shadows", p.Shadows)
	occlusion := 0.0
	if p.Occlusion {
		occlusion = 0.25
	}
	shader.set("occlusion", occlusion)
	shader.set("seam", 0.28*min(max((p.PixelsPerCell()*p.unit*p.quality-5)/12, 0), 1))
	shader.setMatrix("matrix", p.matrix())
}

// setRays gives a screen shader the ray of each pixel, as matrices to multiply (x, y, 1) by.
func (p *pass) setRays(shader *program) {
	var origins, directions [3]mgl64.Vec3
	forward := p.Rotation().Row(2).Mul(-1)
	for i, pixel := range [3][2]float64{{float64(p.Width), 0}, {0, float64(p.Height)}, {0, 0}} {
		origin, direction := p.Ray(pixel[0], pixel[1])
		origins[i], directions[i] = origin.Mul(1/p.unit), direction.Mul(1/max(direction.Dot(forward), 1e-6))
	}
	for name, v := range map[string][3]mgl64.Vec3{"rayOrigin": origins, "rayDirection": directions} {
		m := mgl64.Mat3FromCols(v[0].Sub(v[2]).Mul(1/float64(p.Width)), v[1].Sub(v[2]).Mul(1/float64(p.Height)), v[2])
		shader.set(name, m[:]...)
	}
}

// reach returns the part of the tile in which a box of the frame's cells may show, with a cell to spare.
func (p *pass) reach(box space.Box) (left, top, right, bottom float64) {
	x0, y0, x1, y1 := float64(p.tile.Min.X), float64(p.tile.Min.Y), float64(p.tile.Max.X), float64(p.tile.Max.Y)
	low, high := p.relativeBox(box)
	spare := mgl64.Vec3{1, 1, 1}
	left, top, right, bottom = x1, y1, x0, y0
	for _, corner := range boxCorners(low.Sub(spare).Mul(p.unit), high.Add(spare).Mul(p.unit)) {
		x, y, inFront := p.Pixel(corner)
		if !inFront {
			return x0, y0, x1, y1
		}
		left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
	}
	return max(left, x0), max(top, y0), min(right, x1), min(bottom, y1)
}

// misses reports whether a box of the frame's cells is certain not to show in the tile.
func (p *pass) misses(box space.Box) bool {
	left, top, right, bottom := p.reach(box)
	return left >= right || top >= bottom
}

// cover runs a screen shader over the pixels that a box of the frame's cells may reach.
func (p *pass) cover(shader *program, box space.Box) {
	left, top, right, bottom := p.reach(box)
	shader.set("tile", float64(p.tile.Min.X), float64(p.tile.Min.Y), float64(p.tile.Max.X), float64(p.tile.Max.Y))
	shader.set("region", left, top, right, bottom)
	gl.DrawArrays(gl.TRIANGLE_STRIP, 0, 4)
}

// boxCorners lists corners so that bit a of the index is set for the high side on axis a.
func boxCorners(low, high mgl64.Vec3) (corners [8]mgl64.Vec3) {
	for i := range corners {
		for axis := range 3 {
			corners[i][axis] = [2]mgl64.Vec3{low, high}[i>>axis&1][axis]
		}
	}
	return corners
}

// inParallel does jobs 0 to n-1 on all cores.
func inParallel(n int, do func(job int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for job := int(next.Add(1)) - 1; job < n; job = int(next.Add(1)) - 1 {
				do(job)
			}
		})
	}
	workers.Wait()
}
