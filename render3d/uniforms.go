//go:build cgo

package render3d

import (
	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"
)

// The texture units. A technique has those from ownUnit up.
const (
	paletteUnit = 1 + iota
	cellsUnit
	bricksUnit
	ownUnit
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
	shader.set("up", p.paint.Up)
}

// sun is high, and to the right of the default viewer, so that the three faces in sight all differ.
func (p *pass) sun() mgl64.Vec3 { return p.Upright().Mul3x1(mgl64.Vec3{0.3, 0.76, 0.58}.Normalize()) }

// setSurface sets the uniforms of surface.glsl and shade.glsl.
func (p *pass) setSurface(shader *program) {
	p.setPaint(shader)
	plane, normal := p.cuts()
	shader.setVector("cutPlane", plane.Mul(1/p.unit))
	shader.setVector("cutNormal", normal)
	shader.setVector("sun", p.sun())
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

// cuts returns, for each shown axis, where it is cut and the way that the cut faces look. That is 0 with no cut.
func (p *pass) cuts() (plane, normal mgl64.Vec3) {
	low, high := p.RelativeBox(p.Frame.Window.Box)
	for i, axis := range p.Shown() {
		switch {
		case !p.Slices[axis].Cut || p.Slab != 0:
		case p.CutsFromAbove(axis):
			plane[i] = high[i]
			normal[i] = 1
		default:
			plane[i] = low[i]
			normal[i] = -1
		}
	}
	return plane, normal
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
