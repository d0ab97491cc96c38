package bits

import (
	"context"
	"errors"

	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// Kind is the engine's entry in the list.
var Kind = engine.Kind{Name: "bits", Refusal: refusal, New: newBitTiles}

// A bitTiles implements [engine.Engine]. Its store answers all that only reads.
type bitTiles struct {
	*store
	scheduler *scheduler
	stepper   *stepper

	periodPolicy periodPolicy
	grainPolicy  grainPolicy
	sweepPolicy  sweepPolicy
}

func refusal(spec engine.Spec) error {
	r, err := newRecipe(spec)
	if err != nil {
		return err
	}
	if !holdsHalo(r, firstGrain(r)) {
		return errors.New(
			"with a radius above 1, it needs edges that wrap or are dead, and a size that leaves no thin tile")
	}
	return nil
}

func newBitTiles(spec engine.Spec) (engine.Engine, error) {
	r, err := newRecipe(spec)
	if err != nil {
		return nil, err
	}
	e := &bitTiles{grainPolicy: newGrainPolicy(r)}
	if err := e.use(newStore(newGeometry(r, firstGrain(r)), spec.Generation, spec.MaxMemory)); err != nil {
		return nil, err
	}
	if !spec.FillsEmptySpace() {
		return e, nil
	}
	if err := space.CheckMemory("the world", e.MemoryFor(e.World), spec.MaxMemory); err != nil {
		return nil, err
	}
	for key := range e.AllKeys.Points() {
		t, err := e.tileAt(key)
		if err != nil {
			return nil, err
		}
		e.scheduler.markEdited(t, allFaces)
	}
	return e, nil
}

// use starts afresh with an empty store. On failure it changes nothing.
func (e *bitTiles) use(s *store) error {
	stepper, err := newStepper(s)
	if err != nil {
		return err
	}
	e.store = s
	e.stepper = stepper
	e.scheduler = newScheduler(s)
	e.periodPolicy = newPeriodPolicy()
	e.sweepPolicy = sweepPolicy{}
	return nil
}

func (e *bitTiles) Step(ctx context.Context, n int64) (int64, error) {
	cancelled := ctx.Done()
	for done := range n {
		if engine.Cancelled(cancelled) {
			return done, ctx.Err()
		}
		e.periodPolicy.beforeWaking(e.scheduler)
		if !e.sweepPolicy.sweeping {
			if err := e.scheduler.wake(); err != nil {
				return done, err
			}
		}
		if len(e.scheduler.active) == 0 {
			e.advance(n - done)
			break
		}
		e.periodPolicy.beforeStepping(e.scheduler)
		if !e.stepActive(ctx) {
			return done, ctx.Err()
		}
		if better, ok := e.grainPolicy.review(e.store, e.lastStepped()); ok {
			e.regrain(*better)
		}
		e.recipe.Progress.Add(1)
	}
	return n, nil
}

// stepActive makes a generation, and reports whether it is whole. If not, the present is as it was.
func (e *bitTiles) stepActive(ctx context.Context) bool {
	quiet, whole := e.stepper.step(ctx, e.scheduler, &e.sweepPolicy)
	if !whole {
		e.sweepPolicy.sweeping = false
		e.scheduler.repeatRound()
		return false
	}
	e.advance(1)
	e.sweepPolicy.review(e.store, len(e.scheduler.active), quiet)
	if !e.sweepPolicy.sweeping {
		e.scheduler.endRound()
	}
	return true
}

// lastStepped returns the tiles that made the present generation.
func (e *bitTiles) lastStepped() []*tile {
	if e.sweepPolicy.sweeping {
		return e.scheduler.active
	}
	return e.scheduler.recent
}

// regrain moves the cells into tiles of another geometry, in which they are known to fit.
func (e *bitTiles) regrain(g geometry) {
	old := e.store
	if e.use(old.emptyWith(g)) != nil {
		return
	}
	e.takeCells(old)
	for _, t := range e.tiles {
		e.scheduler.markEdited(t, e.liveFaces(t))
	}
	e.grainPolicy.memoryAfterCut = e.Memory()
}

func (e *bitTiles) Write(src *space.Grid) error {
	// All the tiles are made first, so that a failure changes no cell.
	var targets []*tile
	occupied := src.Occupied()
	for key := range e.Keys(src.Box().Intersect(e.World)).Points() {
		staysEmpty := e.tiles[key] == nil && occupied.Bounds(e.Tile(key).Intersect(src.Box())).Empty()
		if staysEmpty {
			continue
		}
		t, err := e.tileAt(key)
		if err != nil {
			return err
		}
		e.scheduler.markEdited(t, e.liveFaces(t))
		targets = append(targets, t)
	}
	for _, t := range targets {
		e.paste(t, src)
		t.changed |= e.liveFaces(t)
	}
	return nil
}

func (e *bitTiles) Close() {
	e.store = e.emptyWith(e.geometry)
	e.scheduler, e.stepper = nil, nil
	e.periodPolicy = periodPolicy{}
}
