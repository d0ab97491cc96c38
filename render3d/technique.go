//go:build cgo

package render3d

import (
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// A technique is one way to draw the cells of a scene.
type technique interface {
	// bid says how well the technique suits a pass. It must be cheap, and change nothing.
	bid(p *pass) bid
	// prepare brings what the technique keeps in the driver up to date. It may bind any framebuffer.
	prepare(p *pass)
	// draw makes one step of the picture in the bound target, with the depth test on and blending off.
	// A color is linear light, multiplied by its alpha: the share of the background that it hides.
	// The target is empty at step 0, and at each later step it holds the light and the depth of the step before.
	draw(p *pass, step int) progress
	// release gives back the memory that prepare took, and lets go of the frame.
	// It is called for every picture that another technique draws.
	release()
}

// techniques is the table of techniques, which each one's file enters it in.
// Those that [view.Renderers] lists can be asked for by name.
var techniques = map[view.Renderer]func() (technique, error){}

// progress is the outcome of a step.
type progress struct {
	// lit holds all that the steps so far have drawn.
	lit region
	// unfinished says that another step would improve the picture.
	unfinished bool
	// unchanged says that this step has left the light as it was.
	unchanged bool
	// share is how much of an unfinished picture's work is done, from 0 to 1.
	share float64
}

// A bid is what a technique offers for a pass. The zero bid says that it cannot draw it.
type bid struct {
	fitness fitness
	// bytes is the memory that it would take in the driver, beyond what grows only with the picture's size.
	bytes float64
}

// A fitness ranks the techniques for a pass.
type fitness int

const (
	unable     fitness = iota
	lastResort         // only if no other fits in memory
	usual
	quicker   // than the usual one, for this scene
	requested // by the view
	needed    // to show all that the scene has
)

// A repertoire is one of each technique, for one renderer.
type repertoire []technique

func newRepertoire() (repertoire, error) {
	var all repertoire
	for _, name := range slices.Sorted(maps.Keys(techniques)) {
		made, err := techniques[name]()
		if err != nil {
			return nil, err
		}
		all = append(all, made)
	}
	return all, nil
}

var errTooWide = errors.New("the cells are spread too wide for the graphics driver to draw in this style; " +
	"zoom in, cut the volume, or use plain cubes")

// choose returns the fittest technique that needs at most limit bytes, and has the others release their memory.
func (all repertoire) choose(p *pass, limit int64) (technique, error) {
	var chosen technique
	best := unable
	leastBytes := math.Inf(1)
	for _, candidate := range all {
		offer := candidate.bid(p)
		if offer.fitness == unable {
			continue
		}
		leastBytes = min(leastBytes, offer.bytes)
		if offer.fitness > best && offer.bytes <= float64(limit) {
			chosen = candidate
			best = offer.fitness
		}
	}
	for _, candidate := range all {
		if candidate != chosen {
			candidate.release()
		}
	}
	if math.IsInf(leastBytes, 1) {
		return nil, errTooWide
	}
	return chosen, space.CheckMemory("the mesh", leastBytes, limit)
}
