//go:build cgo

package render3d

import (
	"math"
	"math/bits"

	"github.com/go-gl/gl/v3.3-core/gl"
)

func init() { techniques["photo"] = newPhoto }

const (
	// maxSunAngle is from the center of the softest sun to its rim, in radians.
	maxSunAngle = math.Pi / 8
	// maxTilt is the tangent of the angle by which the rim of the widest lens turns a ray.
	maxTilt = 0.08
	// maxBatch is the most paths of a pixel that are spread evenly among themselves. See random.glsl.
	maxBatch = 64
	// denoisePasses each reach twice as far as the last, and denoiseReach in all.
	denoisePasses = 4
	denoiseReach  = 1<<denoisePasses - 1
	// workPerFilter is that of a sample in any pass after the tracing.
	workPerFilter = 16
)

// photo traces paths of light through fields. Its first step is the quick picture that shapes draws.
//
//	path.frag ──adds──> sums ──illumination.frag──> illumination ──relight.frag──> light
//	(once a sample)                                  ↑         │
//	                                                 denoise.frag
type photo struct {
	shapes
	sums sums
	// Each denoising pass reads one of these and writes the other.
	illumination [2]target
	schedule     schedule
	// planned is how many paths each pixel will have when the schedule is done.
	planned int64
}

func newPhoto() (technique, error) { return &photo{shapes: shapes{newFields()}}, nil }

func (ph *photo) bid(p *pass) bid {
	if !p.IsPhoto() {
		return bid{}
	}
	return bidWithFields(p, needed)
}

func (ph *photo) release() {
	ph.fields.release()
	ph.schedule = schedule{}
	ph.sums.release()
	for i := range ph.illumination {
		ph.illumination[i].release()
	}
}

func (ph *photo) draw(p *pass, step int) progress {
	made := progress{lit: regionOf(p.tile), unfinished: true}
	if step == 0 {
		ph.planned = 0
		ph.schedule = schedule{}
		if !p.isStill {
			ph.shapes.draw(p, step)
		}
		return made
	}
	gl.Disable(gl.DEPTH_TEST)
	shown := ph.schedule.run(p, ph.plan)
	made.unchanged = !shown
	made.unfinished = ph.planned < p.Photo.Samples || !ph.schedule.isDone()
	made.share = (float64(ph.planned) - ph.schedule.shareLeft(p)) / float64(p.Photo.Samples)
	return made
}

// plan returns the sweeps of the next sample, and those that show the picture if it is time for that.
func (ph *photo) plan(p *pass) []sweep {
	if ph.planned == p.Photo.Samples {
		return nil
	}
	if ph.planned == 0 {
		ph.sums.reset(p.samples())
		for i := range ph.illumination {
			ph.illumination[i].resize(colorHalves, p.samples())
		}
	}
	sweeps := []sweep{ph.tracing(p, ph.planned)}
	ph.planned++
	// Noise falls with the root of the samples, so a picture is worth showing each time that they double.
	hasDoubled := ph.planned > 1 && bits.OnesCount64(uint64(ph.planned)) == 1
	if ph.planned == p.Photo.Samples || hasDoubled && !p.isStill {
		sweeps = append(sweeps, ph.showing(p)...)
	}
	return sweeps
}

// tracing returns the sweep that adds one path to each pixel's sums.
func (ph *photo) tracing(p *pass, path int64) sweep {
	const raysPerBounce = 2 // onward, and to the sun
	begin := func() *program {
		ph.sums.bind()
		gl.Enable(gl.BLEND)
		gl.BlendFunc(gl.ONE, gl.ONE)
		shader := ph.useShader(p, "path.frag")
		shader.setInt("path", int(path))
		shader.setInt("batchSize", min(1<<bits.Len64(uint64(p.Photo.Samples-1)), maxBatch))
		shader.setInt("bounces", int(p.Photo.Bounces))
		shader.set("quality", p.quality)
		shader.set("sunSize", math.Tan(maxSunAngle*p.Photo.Softness))
		shader.set("gloss", p.Photo.Gloss)
		lens := p.Rotation().Transpose().Mul(maxTilt * p.Photo.Aperture)
		shader.set("lens", lens[:]...)
		shader.set("focus", focusDepth(p)/p.unit)
		return shader
	}
	work := float64(raysPerBounce*p.Photo.Bounces+1) * ph.workPerRay(p)
	return sweep{begin: begin, work: work, traces: true}
}

// focusDepth returns how far ahead of where its rays begin a picture is sharp, in the world's cells.
func focusDepth(p *pass) float64 {
	beforeCenter := p.Photo.Focus * p.Span
	switch {
	case p.Orthographic:
		return -beforeCenter
	case p.Flies(): // the eye is at the center, so the focus is measured away from it
		return math.Abs(beforeCenter)
	}
	return p.Distance() - beforeCenter
}

// showing returns the sweeps that turn the sums into the pass's light.
func (ph *photo) showing(p *pass) []sweep {
	from, to := &ph.illumination[0], &ph.illumination[1]
	sweeps := []sweep{ph.filtering(p, "illumination.frag", new(target), from, 0)} // it reads only the sums
	for i := 0; i < denoisePasses && p.Photo.Denoise; i++ {
		sweeps = append(sweeps, ph.filtering(p, "denoise.frag", from, to, 1<<i))
		from, to = to, from
	}
	last := ph.filtering(p, "relight.frag", from, p.light, 0)
	last.shows = true
	return append(sweeps, last)
}

// filtering returns a sweep of a shader that reads the sums and an illumination.
func (ph *photo) filtering(p *pass, name string, from, to *target, spacing int) sweep {
	begin := func() *program {
		to.bind()
		gl.Disable(gl.BLEND)
		shader := p.device.useVariant(name, features{})
		p.setCamera(shader)
		ph.sums.setSums(shader)
		shader.setTexture("illumination", 0, gl.TEXTURE_2D, from.id)
		shader.set("paths", float64(ph.planned))
		shader.setInt("spacing", spacing)
		shader.set("quality", p.quality)
		shader.set("footprint", 1/(p.PixelsPerCell()*p.unit*p.quality))
		return shader
	}
	return sweep{begin: begin, work: workPerFilter}
}
