//go:build cgo

package render3d

import (
	"iter"
	"runtime"
	"slices"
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
	if last == nil {
		last = new(uploadedChunk)
		u[key] = last
	} else if last.inputs == inputs {
		return false
	}
	*last = uploadedChunk{inputs: inputs, bounds: space.NoBox()}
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

// boxesAround visits boxes that hold all of some keys, so that those can be uploaded in a few large transfers.
// Each is at most of some size, and at least half of its keys are wanted. It reorders the keys.
func boxesAround(keys []space.Point, most space.Point) iter.Seq[space.Box] {
	return func(yield func(space.Box) bool) {
		for pending := [][]space.Point{keys}; len(pending) > 0 && len(keys) > 0; {
			some := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			box := boxAround(some)
			if axis, mustCut := axisToCut(box, len(some), most); mustCut {
				low, high := halve(some, box, axis)
				pending = append(pending, high, low)
			} else if !yield(box) {
				return
			}
		}
	}
}

func boxAround(keys []space.Point) space.Box {
	box := space.Box{Min: keys[0], Max: keys[0]}
	for i := range keys {
		for axis := range 3 {
			box.Min[axis] = min(box.Min[axis], keys[i][axis])
			box.Max[axis] = max(box.Max[axis], keys[i][axis])
		}
	}
	return box
}

func axisToCut(box space.Box, wanted int, most space.Point) (axis int, mustCut bool) {
	size := box.Size()
	for axis := range 3 {
		if size[axis] > most[axis] {
			return axis, true
		}
	}
	return slices.Index(size[:], slices.Max(size[:])), box.Volume() > 2*float64(wanted)
}

// halve cuts the keys of a box in two.
func halve(keys []space.Point, box space.Box, axis int) (low, high []space.Point) {
	middle, lows := box.Min[axis]+box.Size()[axis]/2, 0
	for i := range keys {
		if keys[i][axis] < middle {
			keys[lows], keys[i] = keys[i], keys[lows]
			lows++
		}
	}
	return keys[:lows], keys[lows:]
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
