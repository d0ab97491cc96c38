// Package bits is the engine for count rules of small radius: a bit per cell in each
// plane, stepped by a circuit compiled from the rule.
//
// The world is a map of tiles, one word wide. A tile has a buffer for even
// generations and one for odd, and a step overwrites the generation before last.
// If nothing around a tile differs from two generations ago, that buffer is
// right already, so empty, still and period-2 tiles cost nothing. A world of
// oscillators goes over to twelve phases, in which those rest too: see period.go.
// The size of the tiles follows the activity: see grain.go.
package bits

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/voxlife/voxlife/world/internal/circuit"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/internal/kernel"
	"github.com/voxlife/voxlife/world/space"
)

// Engine implements [engine.Engine].
type Engine struct {
	spec engine.Spec
	tiled
	planes int
	// allowance is the memory that fine tiles may take: about what coarse ones need for the whole world.
	allowance int64
	clock     uint64 // ticks at each step and edit, and gives tiles their versions
	look      look
	team      engine.Team

	longStep int             // the constant, unless a test lowers it
	mayStop  context.Context // of the generation in hand, if it is long
	skipped  atomic.Bool     // a task of it was not done
}

// tiled is all that starts afresh when the world is cut into other tiles.
type tiled struct {
	geometry
	kernels [2]*kernel.Kernel // by parity
	zeros   []uint64          // stands for a column that is empty
	absent  phase             // and this for a tile

	tiles     map[space.Point]*tile
	spare     []*tile // freed, and kept for reuse
	buffers   int     // that the tiles have
	seamBytes int64

	period, now, next int // the present is phase now
	probe             probe
	round             uint64 // the step that tiles are being woken for
	stirred           []*tile
	active            []*tile
	runs              []*tile // the first tile of each run of active tiles along x
	runsPerTask       int
	// boiling says that nearly all of a bounded world's allTiles changed, so all are stepped again without asking which need it.
	boiling  bool
	allTiles int
	redoing  bool // the last generation was abandoned
	workers  []*worker
}

// Refusal says why the engine cannot run a world, or is nil.
func Refusal(spec engine.Spec) error {
	if _, ok := circuit.For(spec.Rules[0]); !ok {
		return fmt.Errorf("it runs only count rules of radius up to %d, whose total is at most 1023", circuit.MaxReach)
	}
	if !holdsHalo(spec, firstGrain(spec)) {
		return errors.New("with a radius above 1, it needs edges that wrap or are dead, and a size that leaves no thin tile")
	}
	return nil
}

// New returns an empty world, for a spec that has no [Refusal].
func New(spec engine.Spec) (*Engine, error) {
	e := &Engine{spec: spec, longStep: longStep, planes: circuit.Planes(spec.Rules[0].States()), look: look{due: firstLook, interval: lookInterval}}
	e.team.Do, e.allowance = e.stepTask, int64(min(max(0.27*float64(e.planes)*spec.Topology.Box().Volume(), 64<<20), 1<<60))
	if err := e.lay(newGeometry(spec, firstGrain(spec))); err != nil || !spec.Restless {
		return e, err
	}
	if err := space.CheckMemory("the world", e.MemoryFor(e.World), spec.MaxMemory); err != nil {
		return nil, err
	}
	for key := range e.AllKeys.Points() {
		t, err := e.tileAt(key)
		if err != nil {
			return nil, err
		}
		e.touch(t, allFaces)
	}
	return e, nil
}

// lay starts again with no tiles, at a generation of the same parity. On failure it changes nothing.
func (e *Engine) lay(g geometry) error {
	kernels, err := kernel.ForRules(e.spec.Rules, g.Layout)
	if err != nil {
		return err
	}
	zeros := kernel.Aligned(g.Column())
	e.tiled = tiled{
		geometry: g, kernels: kernels, zeros: zeros, absent: phase{cells: zeros}, tiles: map[space.Point]*tile{},
		round: 1, period: shortPeriod, now: e.now & 1, probe: probe{wait: firstProbe}, allTiles: int(min(g.AllKeys.Volume(), 1<<40)),
	}
	return nil
}

// Memory implements [engine.Engine].
func (e *Engine) Memory() int64 {
	return int64(len(e.tiles))*(e.tileBytes+48*int64(e.period-shortPeriod)) + int64(e.buffers)*e.bufferBytes + e.seamBytes
}

// MemoryFor implements [engine.Engine].
func (e *Engine) MemoryFor(box space.Box) float64 {
	return e.Keys(box).Volume() * float64(e.tileBytes+2*e.bufferBytes)
}

// SetMaxMemory implements [engine.Engine].
func (e *Engine) SetMaxMemory(bytes int64) { e.spec.MaxMemory = bytes }
