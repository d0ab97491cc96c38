package world

import (
	"context"
	"errors"
	"time"

	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

const (
	// longRun is the fewest generations for which HashLife is worth a try.
	longRun = 4096
	// firstLap is long enough to time, and too short to notice.
	firstLap = 6 * time.Millisecond
	// rescueMemory is what HashLife may take beyond the limit while it copies a world
	// that has outgrown its tiles. A regular pattern needs far less, and no other gains by the change.
	rescueMemory = 48 << 20
)

// A race decides between an engine that leaps, such as HashLife, and a tile engine by trying them. The
// engine in use runs for a lap, and each lap is twice as long as the one before. After a lap
// the other engine gets a third of that time on a copy, and takes over if it is
// faster. So a wrong choice never lasts, and the trials never cost much.
//
// Laps and trials carry on from one call of Step to the next.
type race struct {
	goal        int64 // the generation given to [World.Expect]
	lap         time.Duration
	spent       time.Duration // by the engine in use, in this lap
	generations int64         // made in that time
	since       int64         // the generation from which the engine in use took over
	tileRate    float64       // the tile engine's last known generations a second
	trial       *trial        // one that is not yet decided
}

// Expect says that the world is to be stepped to a generation, in several calls of [World.Step].
// The auto engine then treats them as one long run, however short each is. It changes no cells.
func (w *World) Expect(generation int64) { w.race.goal = generation }

// worthRacing reports whether a step to target is, or is part of, a run on which HashLife might pay.
func (w *World) worthRacing(target int64) bool {
	return w.options.Engine == auto && w.generationsAhead(target) >= longRun && w.CanLeap()
}

// generationsAhead returns how far the world has yet to go, in this step to target and those expected after it.
func (w *World) generationsAhead(target int64) int64 { return max(target, w.race.goal) - w.generation }

func (w *World) stepRacing(ctx context.Context, target int64) error {
	r := &w.race
	r.lap = max(r.lap, firstLap)
	w.resumeTrial(ctx, target)
	for w.generation < target {
		before := w.generation
		spent, err := w.stepFor(ctx, target, r.lap-r.spent)
		r.spent += spent
		r.generations += w.generation - before
		if errors.Is(err, space.ErrTooLarge) && w.makeRoom() {
			continue
		}
		if err != nil {
			return err
		}
		if r.spent >= r.lap {
			w.endLap(ctx, target)
		}
	}
	return nil
}

// stepFor steps towards target for at most a time, and returns how long it took.
func (w *World) stepFor(ctx context.Context, target int64, limit time.Duration) (time.Duration, error) {
	start := time.Now()
	if target-w.generation == 1 { // it cannot be split, and a timer would cost more than a small world's step
		err := w.step(ctx, 1)
		return time.Since(start), err
	}
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := w.step(timed, target-w.generation)
	if errors.Is(err, context.DeadlineExceeded) {
		err = ctx.Err()
	}
	return time.Since(start), err
}

// endLap starts a longer lap, and tries the other engine if that is worth it.
func (w *World) endLap(ctx context.Context, target int64) {
	r := &w.race
	made := r.generations
	if made == 0 && w.kind.Leaps {
		// It is in the middle of a leap, which is at most as long as all that it has made. To take it for
		// stalled would give the world to the tiles, however slow they are.
		made = min(w.generation-r.since, target-w.generation)
	}
	rate := float64(made) / r.spent.Seconds()
	budget := r.spent / 3
	r.lap = 2 * r.spent
	r.spent, r.generations = 0, 0
	if !w.kind.Leaps {
		r.tileRate = rate
	}
	if r.trial == nil {
		r.trial = w.newTrial(target, rate, budget)
	}
	if r.trial != nil {
		w.runTrial(ctx, target)
	}
}

// makeRoom reports whether it could free memory for a world that has run out: by
// giving up a trial's copy, or else by moving the cells from tiles into HashLife.
func (w *World) makeRoom() bool {
	if w.race.trial != nil {
		w.dropTrial()
		return true
	}
	if w.kind.Leaps {
		return false
	}
	limit := w.options.MaxMemory
	room := min(limit, max(limit-w.Memory(), rescueMemory))
	rescued, err := w.copyInto(w.leaper, room)
	if err != nil {
		return false
	}
	w.takeOver(rescued)
	w.race.tileRate = 0 // so that tiles are not tried again
	return true
}

// copyInto returns a copy of the world in another engine, which may take so many bytes.
func (w *World) copyInto(kind *engine.Kind, room int64) (*World, error) {
	other := *w
	other.race = race{}
	other.options.MaxMemory = room
	if err := other.start(kind, w); err != nil {
		return nil, err
	}
	return &other, nil
}

// takeOver goes on from a copy, in its engine.
func (w *World) takeOver(other *World) {
	w.engine.Close()
	w.engine, w.kind, w.generation = other.engine, other.kind, other.generation
	w.engine.SetMaxMemory(w.options.MaxMemory)
	w.race.spent, w.race.generations = 0, 0
}
