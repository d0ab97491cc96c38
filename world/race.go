package world

import (
	"context"
	"errors"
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
}

const (
	firstLap  = 6 * time.Millisecond
	longTrial = 200 * time.Millisecond
)

func (w *World) stepRacing(ctx context.Context, target int64) error {
	r := &w.race
	r.lap = max(r.lap, firstLap)
	for w.generation < target {
		before := w.generation
		spent, err := w.stepFor(ctx, target, r.lap-r.spent)
		r.spent, r.generations = r.spent+spent, r.generations+w.generation-before
		switch {
		case errors.Is(err, space.ErrTooLarge) && w.engineName != hashEngine:
			if w.start(hashEngine, w) != nil {
				return err
			}
			r.tileRate = 0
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

func (w *World) challenge(ctx context.Context, target int64) {
	r := &w.race
	rate, budget := float64(r.generations)/r.spent.Seconds(), r.spent/3
	r.lap, r.spent, r.generations = 2*r.spent, 0, 0
	other := hashEngine
	if w.engineName != hashEngine {
		// HashLife starts slowly, so with far to go it is worth a longer trial.
		r.tileRate, budget = rate, max(budget, time.Duration(min(float64(target-w.generation)/rate/50, longTrial.Seconds())*float64(time.Second)))
	} else if other = tileEngine(engine.Spec{Topology: w.topology, Rules: [2]rules.Rule{w.rule}}); rate >= r.tileRate {
		return
	}
	const copiedPerSecond = 100e6
	nearlyDone := float64(target-w.generation) < rate*budget.Seconds()*3
	if nearlyDone || w.Memory() > w.options.MaxMemory/2 || w.copySize() > copiedPerSecond*budget.Seconds() {
		return
	}
	rival := *w
	if rival.start(other, w) != nil {
		return
	}
	spent, err := rival.stepFor(ctx, target, budget)
	rivalRate := float64(rival.generation-w.generation) / spent.Seconds()
	if other != hashEngine {
		r.tileRate = rivalRate
	}
	if ctx.Err() != nil { // the trial was cut short, so the next should come no later
		r.lap /= 2
	}
	if (err == nil || ctx.Err() != nil) && rivalRate > rate {
		w.engine, w.engineName, w.generation = rival.engine, rival.engineName, rival.generation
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
