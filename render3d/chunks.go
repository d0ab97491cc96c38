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

// inputsOf returns the chunks on which the cells and the tints of one chunk depend.
// A later frame shares its unchanged chunks, so what was made from equal inputs is still right.
func (p *pass) inputsOf(key space.Point) mesh.Surroundings {
	if p.mode.Tint == coloring.Neighbors {
		return mesh.Around(p.Frame, key)
	}
	return mesh.Surroundings{middleChunk: p.Frame.Chunks[key]}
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
