//go:build cgo

package render3d

import (
	"cmp"

	"github.com/voxlife/voxlife/render3d/mesh"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// A volumeTechnique draws the cells of a volume that has been uploaded to it.
type volumeTechnique interface{ draw(p *pass) }

// prepareVolume uploads a volume to the technique that suits it and fits in memory, and empties the other.
func (r *Renderer) prepareVolume(p *pass) (volumeTechnique, error) {
	if r.counted != p.Frame {
		r.counted, r.faceCount = p.Frame, mesh.EstimateFaces(p.Frame)
	}
	limit := cmp.Or(r.MaxMemory, space.NoLimit)
	need := float64(r.faceCount) * bytesPerFace
	facesFit := need <= float64(limit)
	if r.rays.canHold(p) {
		raysFit := volumeBytes(p) <= float64(limit)
		if raysFit && (!facesFit || r.prefersRays(p.Scene)) {
			r.faces.release()
			r.rays.update(p)
			return r.rays, nil
		}
		need = min(need, volumeBytes(p))
	}
	if err := space.CheckMemory("the mesh", need, limit); err != nil {
		return nil, err
	}
	r.rays.release()
	r.faces.update(p)
	return r.faces, nil
}

// prefersRays weighs the cost of each face against that of each pixel. A software renderer pays far more for a face.
func (r *Renderer) prefersRays(scene *view.Scene) bool {
	if scene.Renderer != view.AutoRenderer && r.faceCount < maxFaces {
		return scene.Renderer == view.Rays
	}
	pixelsPerFace := 1
	if r.software {
		pixelsPerFace = 30
	}
	return r.faceCount > min(scene.Width*scene.Height/pixelsPerFace, maxFaces)
}
