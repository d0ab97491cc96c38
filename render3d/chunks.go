//go:build cgo

package render3d

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/voxlife/voxlife/render3d/internal/coloring"
	"github.com/voxlife/voxlife/render3d/mesh"
	"github.com/voxlife/voxlife/world/space"
)

// middleChunk is the index of the chunk that a [mesh.Surroundings] is around.
const middleChunk = len(mesh.Surroundings{}) / 2

// uploads says what each part of a texture was made from, by the key of its chunk.
// A later frame shares its unchanged chunks, so what was made from equal inputs is still right.
type uploads map[space.Point]*uploadedChunk

type uploadedChunk struct {
	inputs chunkInputs
	// bounds is the box around what it has to draw. Whoever uploads it sets that.
	bounds space.Box
}

// chunkInputs are the chunks on which one's cells and tints depend, in the frame and in the frame before.
type chunkInputs struct{ now, before mesh.Surroundings }

// surroundings returns the chunks of a frame that a pass needs for the cells and the tints of one.
func (p *pass) surroundings(frame *space.Frame, key space.Point) mesh.Surroundings {
	switch {
	case frame == nil:
		return mesh.Surroundings{}
	case p.mode.Tint == coloring.Neighbors:
		return mesh.Around(frame, key)
	}
	return mesh.Surroundings{middleChunk: frame.Chunks[key]}
}

// renew gives a chunk its inputs, and reports whether they are new, so that it is to be uploaded.
func (u uploads) renew(key space.Point, inputs chunkInputs) bool {
	last := u[key]
	if last != nil && last.inputs == inputs {
		return false
	}
	u[key] = &uploadedChunk{inputs: inputs, bounds: space.NoBox()}
	return true
}

// bounds returns the box around all that there is to draw.
func (u uploads) bounds() space.Box {
	all := space.NoBox()
	for _, chunk := range u {
		all = all.Union(chunk.bounds)
	}
	return all
}

// inParallel does jobs 0 to n-1 on all cores.
func inParallel(n int, do func(job int)) {
	var taken atomic.Int64
	take := func() int { return int(taken.Add(1)) - 1 }
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for job := take(); job < n; job = take() {
				do(job)
			}
		})
	}
	workers.Wait()
}
