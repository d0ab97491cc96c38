//go:build cgo

package render3d

import (
	"image"
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

const (
	// A halo reaches bloomShare of the picture's height, but at most maxBloomPixels, which bounds a tile's apron.
	bloomShare     = 0.09
	maxBloomPixels = 160
	// bloomTaps is about how many texels the halo reaches once the light has been shrunk.
	bloomTaps = 16
	// fullBloom is the share of the highlights that goes into the strongest halo.
	fullBloom = 0.6
)

// isGraded reports whether a scene's light may be brighter than a screen, so that it gets bloom and a film's curve.
func isGraded(scene *view.Scene) bool {
	glows := scene.Style == view.Cloud || scene.Glow != (space.StateSet{})
	return scene.IsPhoto() || glows && !scene.IsFlat()
}

func bloomPixels(scene *view.Scene) float64 {
	return min(math.Ceil(bloomShare*float64(scene.Height)), maxBloomPixels)
}

// apronOf returns how many pixels around a tile have a bearing on it.
func apronOf(scene *view.Scene) int {
	switch {
	case !isGraded(scene):
		return 0
	case scene.Photo.Bloom == 0:
		return denoiseReach
	}
	return max(int(bloomPixels(scene)), denoiseReach)
}

// A grader is the last pass over the light of a graded scene.
type grader struct {
	// halo is the highlights, shrunk and blurred. They are in spare between the two blurs.
	halo, spare target
}

// grade fills a canvas's picture from its light.
func (g *grader) grade(p *pass, c *canvas) {
	gl.Disable(gl.BLEND)
	exposure := math.Exp2(p.Photo.Exposure)
	shrink := g.drawHalo(p, &c.light, exposure)

	c.picture.bind()
	light := daylightOf(&p.Scene)
	shader := p.device.useVariant("grade.frag", features{})
	shader.setTexture("light", 0, gl.TEXTURE_2D, c.light.id)
	shader.setTexture("halo", ownUnit, gl.TEXTURE_2D, g.halo.id)
	shader.set("haloSize", float64(g.halo.size.X*shrink), float64(g.halo.size.Y*shrink))
	shader.set("exposure", exposure)
	shader.set("bloom", fullBloom*p.Photo.Bloom)
	shader.setBool("filmic", p.Photo.Filmic)
	shader.setBool("transparent", p.Transparent)
	shader.setVector("backdropTop", light.top)
	shader.setVector("backdropBottom", light.bottom)
	shader.set("height", float64(p.Height))
	p.cover(shader, regionOf(p.tile), 1)
	gl.Enable(gl.BLEND)
}

// drawHalo returns how many times smaller than the light it has made the halo.
func (g *grader) drawHalo(p *pass, light *target, exposure float64) int {
	reach := bloomPixels(&p.Scene) * p.quality
	shrink := int(math.Ceil(reach / bloomTaps))
	size := light.size.Add(image.Pt(shrink-1, shrink-1)).Div(shrink)
	g.spare.resize(colorHalves, size)
	g.halo.resize(colorHalves, size)
	gl.BindTexture(gl.TEXTURE_2D, g.halo.id)
	setFilter(gl.TEXTURE_2D, gl.LINEAR)

	shader := p.device.useVariant("highlights.frag", features{})
	shader.setTexture("light", 0, gl.TEXTURE_2D, light.id)
	shader.setInt("shrink", shrink)
	shader.set("exposure", exposure)
	p.cover(shader, regionOf(p.tile), 1)

	shader = p.device.useVariant("blur.frag", features{})
	shader.set("reach", reach/float64(shrink))
	blur := func(from, to *target, axis ...float64) {
		to.bind()
		shader.setTexture("source", 0, gl.TEXTURE_2D, from.id)
		shader.set("axis", axis...)
		p.cover(shader, regionOf(p.tile), 1)
	}
	blur(&g.halo, &g.spare, 1, 0)
	blur(&g.spare, &g.halo, 0, 1)
	return shrink
}
