//go:build cgo

package render3d

import "github.com/voxlife/voxlife/render3d/view"

func init() { techniques[view.Rays] = newRays }

// softwarePixelsPerFace is how many rays a software renderer marches in the time of one face. A GPU marches about one.
const softwarePixelsPerFace = 30

// rays marches a ray for each sample through a volume, so its cost goes with the picture's size and not the cells'.
type rays struct {
	*volume
	shader *program
}

func newRays() (technique, error) {
	shader, err := newProgram("screen.vert", "rays.frag")
	return &rays{volume: newVolume(), shader: shader}, err
}

func (r *rays) bid(p *pass) bid {
	if !p.IsPlain() || !r.canHold(p) {
		return bid{}
	}
	costInFaces := p.Width * p.Height
	if p.device.software {
		costInFaces /= softwarePixelsPerFace
	}
	offer := bid{fitness: lastResort, bytes: volumeBytes(p)}
	if p.Renderer == view.Rays {
		offer.fitness = requested
	} else if p.faceCount > min(costInFaces, maxFaces) {
		offer.fitness = quicker
	}
	return offer
}

func (r *rays) draw(p *pass, _ int) progress {
	const raysPerSample = 2 // from the eye, and to the sun
	r.shader.use()
	p.setCamera(r.shader)
	p.setSurface(r.shader)
	r.setVolume(p, r.shader)
	lit := p.reach(r.bounds)
	p.cover(r.shader, lit, raysPerSample*longestRay(r.bounds))
	return progress{lit: lit}
}
