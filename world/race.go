package world

import (
	"context"
	"errors"
	"math/bits"
	"time"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// longRun is the fewest generations for which HashLife is worth a try.
const longRun = 4096

// A race decides between HashLife and a tile engine by trying them. The engine in
// use runs for a lap, and each lap is twice as long as the one before. After a lap
// the other engine gets a third of that time on a copy, and takes over if it is
// faster. So a wrong choice never lasts, and the trials never cost much.
type race struct {
	lap         time.Duration
	spent       time.Duration // by the engine in use, in this lap
	generations int64
	tileRate    float64 // the tile engine's last known generations a second
	trial       *trial  // one that a deadline cut short
}

// A trial is the other engine's run on a copy. If a deadline cuts it short, it goes on in every
// second call, so that HashLife can warm up however short they are, and the world still moves.
type trial struct {
	rival         World
	from          int64 // the generation that was copied
	rateToBeat    float64
	spent, budget time.Duration
	sitsOut       bool // the next call
}

const (
	firstLap  = 6 * time.Millisecond
	longTrial = 200 * time.Millisecond
)

func (w *World) stepRacing(ctx context.Context, target int64) error {
	r := &w.race
	r.lap = max(r.lap, firstLap)
	if t := r.trial; t != nil && t.sitsOut {
		t.sitsOut = false
	} else if t != nil {
		w.runTrial(ctx, target)
	}
	for w.generation < target {
		before := w.generation
		spent, err := w.stepFor(ctx, target, r.lap-r.spent)
		r.spent, r.generations = r.spent+spent, r.generations+w.generation-before
		switch {
		case errors.Is(err, space.ErrTooLarge) && w.engineName != hashEngine:
			if w.start(hashEngine, w) != nil {
				return err
			}
			r.tileRate, r.trial = 0, nil
		case err != nil:
			return err
		case r.spent >= r.lap:
			w.challenge(ctx, target)
		}
	}
	return nil
}

// stepFor steps towards target for at most a time, and returns how long it took.
func (w *World) stepFor(ctx context.Context, target int64, limit time.Duration) (time.Duration, error) {
	start := time.Now()
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := w.step(timed, target-w.generation)
	if errors.Is(err, context.DeadlineExceeded) {
		err = ctx.Err()
	}
	return time.Since(start), err
}

// challenge ends a lap, and tries the other engine if that is worth it.
func (w *World) challenge(ctx context.Context, target int64) {
	r := &w.race
	rate, budget := float64(r.generations)/r.spent.Seconds(), r.spent/3
	r.lap, r.spent, r.generations = 2*r.spent, 0, 0
	if r.trial == nil {
		r.trial = w.newTrial(target, rate, budget)
	}
	if r.trial != nil {
		w.runTrial(ctx, target)
	}
}

// newTrial copies the world into the other engine, or returns nil if that could not pay.
func (w *World) newTrial(target int64, rate float64, budget time.Duration) *trial {
	r, other := &w.race, hashEngine
	if w.engineName != hashEngine {
		// HashLife starts slowly, so with far to go it is worth a longer trial.
		r.tileRate, budget = rate, max(budget, time.Duration(min(float64(target-w.generation)/rate/50, longTrial.Seconds())*float64(time.Second)))
	} else if other = tileEngine(engine.Spec{Topology: w.topology, Rules: [2]rules.Rule{w.rule}}); rate >= r.tileRate {
		return nil
	}
	const copiedPerSecond = 100e6
	nearlyDone := float64(target-w.generation) < rate*budget.Seconds()*3
	if nearlyDone || w.Memory() > w.options.MaxMemory/2 || w.copySize() > copiedPerSecond*budget.Seconds() {
		return nil
	}
	t := &trial{rival: *w, from: w.generation, rateToBeat: rate, budget: budget}
	if t.rival.start(other, w) != nil {
		return nil
	}
	return t
}

// runTrial steps the rival, which takes over if it is faster and not behind.
func (w *World) runTrial(ctx context.Context, target int64) {
	r, t := &w.race, w.race.trial
	if r.trial = nil; t.rival.generation > target {
		return
	}
	goal := target
	if t.spent > 0 { // each call has another target, and HashLife forgets its results when the size of its step changes
		goal = t.rival.generation + int64(1)<<bits.Len64(uint64(target-t.rival.generation)/2)
	}
	spent, err := t.rival.stepFor(ctx, min(goal, target), t.budget-t.spent)
	t.spent += spent
	rate := float64(t.rival.generation-t.from) / t.spent.Seconds()
	if t.rival.engineName != hashEngine {
		r.tileRate = rate
	}
	switch {
	case err != nil && ctx.Err() == nil: // it cannot run this world
	case rate > t.rateToBeat && t.rival.generation >= w.generation:
		w.engine, w.engineName, w.generation = t.rival.engine, t.rival.engineName, t.rival.generation
		r.spent, r.generations = 0, 0
	case t.spent < t.budget && t.rival.generation < target:
		r.trial, t.sitsOut = t, true
	}
	w.progress.Store(w.generation)
}

// copySize estimates the bytes that handing the cells to the other engine would move.
func (w *World) copySize() float64 {
	if tree, ok := w.Compact().(*space.Tree); ok {
		return tree.ExpandedBytes()
	}
	return float64(w.Memory()) / 2
}
