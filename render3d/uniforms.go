//go:build cgo

package render3d

import (
	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/voxlife/voxlife/world/space"
)

// The texture units. A technique has those from ownUnit up.
const (
	paletteUnit = 1 + iota
	cellsUnit
	bricksUnit
	ownUnit

	// No shader reads both a volume and fields, so they share their units.
	fieldUnit       = cellsUnit
	fieldBeforeUnit = bricksUnit
)

const (
	// occlusionPerCell is the share of the sky that each cell beside a corner hides.
	occlusionPerCell = 0.25
	// The line between cells fades in as they grow from seamlessSamples to seamedSamples wide.
	seamDarkness    = 0.28
	seamlessSamples = 5
	seamedSamples   = 17
)

// setPaint sets the uniforms of paint.glsl.
func (p *pass) setPaint(shader *program) {
	shader.setInt("coloring", p.mode.Number())
	shader.setTexture("palette", paletteUnit, gl.TEXTURE_2D, p.palette)
	shader.set("tintRange", p.paint.Bias, p.paint.Scale)
	shader.setVector("middle", p.paint.Middle.Mul(1/p.unit))
	shader.setVector("halfSize", p.paint.Half.Mul(1/p.unit))
	shader.set("radius", p.paint.Radius/p.unit)
	shader.set("up", p.paint.Up)
	shader.set("exactColors", float64(len(p.paint.Exact)))
}

// setLight sets the uniforms of light.glsl.
func (p *pass) setLight(shader *program) {
	p.setPaint(shader)
	light := daylightOf(&p.Scene)
	shader.setVector("sun", p.Sun())
	shader.setVector("sunlight", light.sun)
	shader.setVector("skyAbove", light.above)
	shader.setVector("skyBelow", light.below)
}

// setGrid sets the uniforms of grid.glsl, for a texture that covers a box and has cells within bounds.
func (p *pass) setGrid(shader *program, box, bounds space.Box) {
	shader.setPoint("firstCell", bounds.Min.Sub(box.Min))
	shader.setPoint("lastCell", bounds.Max.Sub(box.Min))
	shader.setVector("corner", p.relative(box.Min))
}

// setSurface sets the uniforms of surface.glsl and shade.glsl.
func (p *pass) setSurface(shader *program) {
	p.setLight(shader)
	shader.setBool("shadows", p.Shadows)
	occlusion := 0.0
	if p.Occlusion {
		occlusion = occlusionPerCell
	}
	shader.set("occlusion", occlusion)
	samplesPerCell := p.PixelsPerCell() * p.unit * p.quality
	seamShare := (samplesPerCell - seamlessSamples) / (seamedSamples - seamlessSamples)
	shader.set("seam", seamDarkness*mgl64.Clamp(seamShare, 0, 1))
}

// setCamera sets the uniforms of camera.glsl.
func (p *pass) setCamera(shader *program) {
	forward := p.Rotation().Row(2).Mul(-1)
	// Rays that all go equally far forward are linear in the pixel.
	ray := func(x, y int) (origin, direction mgl64.Vec3) {
		origin, direction = p.Ray(float64(x), float64(y))
		return origin.Mul(1 / p.unit), direction.Mul(1 / max(direction.Dot(forward), 1e-6))
	}
	setLinear := func(name string, topLeft, topRight, bottomLeft mgl64.Vec3) {
		across := topRight.Sub(topLeft).Mul(1 / float64(p.Width))
		down := bottomLeft.Sub(topLeft).Mul(1 / float64(p.Height))
		matrix := mgl64.Mat3FromCols(across, down, topLeft)
		shader.set(name, matrix[:]...)
	}
	origin, direction := ray(0, 0)
	rightOrigin, rightDirection := ray(p.Width, 0)
	lowOrigin, lowDirection := ray(0, p.Height)
	setLinear("rayOrigin", origin, rightOrigin, lowOrigin)
	setLinear("rayDirection", direction, rightDirection, lowDirection)
	nearest := 0.0
	if p.Orthographic { // there is no eye for cells to be behind
		nearest = -1e30
	}
	shader.set("nearest", nearest)
	shader.setMatrix("matrix", p.matrix())
}
