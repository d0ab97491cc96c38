//go:build cgo

package render3d

import (
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/voxlife/voxlife/world/space"
)

// A driver resets the graphics card when one batch of commands runs too long: on Windows, for two seconds.
// So techniques say how much work each draw may be, and no batch is more than maxWork of it.
// The unit of work is one step of a ray, which is a few fetches from a texture.
//
// maxWork is an estimate: half a second for a slow integrated GPU, if every ray is as long as a ray can be.
const maxWork = 1 << 30

// spend is called before a draw. It ends the batch if the draw's work would not fit in it.
func (p *pass) spend(work float64) {
	if p.batched > 0 && p.batched+work > p.device.maxWork {
		gl.Flush()
		p.batched = 0
	}
	p.batched += work
}

// cover runs a shader that has screen.vert over a region, in as many draws as its work needs.
func (p *pass) cover(shader *program, area region, workPerSample float64) {
	if area.empty() {
		return
	}
	tile := regionOf(p.tile)
	shader.set("tile", tile.left, tile.top, tile.right, tile.bottom)
	gl.BindVertexArray(p.device.noVertices)
	workPerRow := workPerSample * area.width() * p.quality * p.quality
	// Strips are whole rows of pixels, so that cutting moves no sample.
	rows := max(1, math.Floor(p.device.maxWork/workPerRow))
	for top := area.top; top < area.bottom; top += rows {
		strip := area.intersect(region{area.left, top, area.right, top + rows})
		p.spend(workPerRow * strip.height())
		shader.set("region", strip.left, strip.top, strip.right, strip.bottom)
		gl.DrawArrays(gl.TRIANGLE_STRIP, 0, 4)
	}
}

// longestRay returns the most steps in which a ray crosses a box.
func longestRay(box space.Box) float64 {
	size := box.Size()
	return float64(size[0] + size[1] + size[2])
}
