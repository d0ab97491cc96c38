//go:build cgo

package render3d

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/voxlife/voxlife/render3d/internal/field"
	"github.com/voxlife/voxlife/render3d/view"
)

func init() { techniques["shapes"] = newShapes }

const (
	// A flying camera's light has fallen by half at lampSpans of the picture's span, but no nearer than minLampRange.
	lampSpans    = 0.3
	minLampRange = 8
	// A ray takes about so many times as long over a cell of the smooth style.
	smoothWork = 8

	// The floor fades between these distances from its center, in radii of what stands on it.
	floorSolid, floorGone = 1.2, 9.0
	// floorLift is added to the floor's albedo, so that shadows show on a black one.
	floorLift      = 0.025
	maxFloorAlbedo = 0.8
)

// shapes marches rays through fields, for all that plain cubes cannot show: gaps, balls, the smooth surface,
// translucent and glowing states, cells that morph, and a camera among the cells.
type shapes struct{ *fields }

func newShapes() (technique, error) { return &shapes{newFields()}, nil }

func (s *shapes) bid(p *pass) bid {
	isPlainAndStill := p.IsPlain() && p.Before == nil
	if p.IsFlat() || isPlainAndStill || p.Style == view.Cloud || p.IsPhoto() {
		return bid{}
	}
	return bidWithFields(p, needed)
}

func (s *shapes) prepare(p *pass) {
	if p.Style == view.Smooth {
		s.hold(p, field.Smooth)
	} else {
		s.hold(p, field.Solids)
	}
}

func (s *shapes) draw(p *pass, _ int) progress {
	const raysPerSample = 2 // from the eye, and to the sun
	shader := s.useShader(p, "shapes.frag")
	lit := p.reach(s.bounds)
	if hasFloor(p) {
		lit = regionOf(p.tile)
	}
	p.cover(shader, lit, raysPerSample*s.workPerRay(p))
	return progress{lit: lit}
}

func (s *shapes) workPerRay(p *pass) float64 {
	if p.Style == view.Smooth {
		return smoothWork * longestRay(s.bounds)
	}
	return longestRay(s.bounds)
}

// useShader puts in use the variant of a shader that suits a pass, and sets the uniforms of shapes.glsl and floor.glsl.
func (s *shapes) useShader(p *pass, name string) *program {
	shader := p.device.useVariant(name, features{
		balls:       p.Style == view.Balls,
		smooth:      p.Style == view.Smooth,
		packed:      p.Gap == 0 && p.Before == nil && !p.Flies(),
		translucent: p.IsTranslucent(),
		morph:       p.Before != nil,
	})
	p.setCamera(shader)
	p.setSurface(shader)
	s.setFields(p, shader)
	shader.set("gap", p.Gap)
	shader.setBool("flying", p.Flies())
	shader.setVector("eye", s.inField(p, mgl64.Vec3{}))
	shader.set("lampRange", max(lampSpans*p.Span/p.unit, minLampRange))
	s.setFloor(p, shader)
	return shader
}

func hasFloor(p *pass) bool { return p.IsPhoto() && p.Photo.Floor }

func (s *shapes) setFloor(p *pass, shader *program) {
	shader.setBool("hasFloor", hasFloor(p))
	shader.setBool("showsFloor", !p.Transparent)
	standing := p.Bounds
	if p.InFilm || standing.Empty() {
		standing = p.Subject(p.Bounds)
	}
	low, high := p.RelativeBox(standing)
	center := low.Add(high).Mul(0.5)
	center[1] -= p.paint.Up * (high[1] - low[1]) / 2
	shader.setVector("floorCenter", s.inField(p, center))
	radius := max(high.Sub(low).Len()/2, p.Span) / p.unit
	shader.set("floorFade", floorSolid*radius, floorGone*radius)

	albedo := srgb(p.Background)
	lift := hueOf(albedo).Mul(floorLift / skyBrightness)
	for i, part := range albedo {
		albedo[i] = min(math.Pow(part, 2.2)+lift[i], maxFloorAlbedo)
	}
	shader.setVector("floorAlbedo", albedo)
}
