package world

import (
	"context"
	"errors"
	"math/bits"
	"time"

	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

const (
	// HashLife starts slowly, so with far to go its trial gets a fiftieth of the time that is left, up to longTrial.
	longTrial      = 200 * time.Millisecond
	longTrialShare = 50
	// copiedPerSecond is a low guess at the bytes of cells that pass from one engine to another in a second.
	copiedPerSecond = 100e6
)

// A trial is the other engine's run on a copy of the world. The two share the world's memory limit.
//
// A trial that a deadline cuts short goes on in every second step, so that
// HashLife can warm up however short the deadlines are, and the world still moves.
type trial struct {
	rival         *World
	from          int64 // the generation that was copied
	rateToBeat    float64
	spent, budget time.Duration
	cutShort      bool // by a deadline, at any time
	skipsNextStep bool
}

// newTrial copies the world into the other engine, or returns nil if that could not pay.
func (w *World) newTrial(target int64, rate float64, budget time.Duration) *trial {
	secondsLeft := float64(w.generationsAhead(target)) / rate
	rivalKind := w.leaper
	if w.kind.Leaps {
		if rate >= w.race.tileRate {
			return nil
		}
		rivalKind = plainKind(w.spec)
	} else {
		warmUp := min(secondsLeft/longTrialShare, longTrial.Seconds())
		budget = max(budget, time.Duration(warmUp*float64(time.Second)))
	}
	nearlyDone := secondsLeft < 3*budget.Seconds()
	noRoom := w.Memory() > w.options.MaxMemory/2
	if nearlyDone || noRoom || w.copySize() > copiedPerSecond*budget.Seconds() {
		return nil
	}
	rival, err := w.copyInto(rivalKind, w.options.MaxMemory-w.Memory())
	if err != nil {
		return nil
	}
	return &trial{rival: rival, from: w.generation, rateToBeat: rate, budget: budget}
}

// copySize estimates the bytes that handing the cells to the other engine would move.
func (w *World) copySize() float64 {
	if tree, ok := w.Compact().(*space.Tree); ok {
		return tree.ExpandedBytes()
	}
	return float64(w.Memory()) / 2
}

// resumeTrial gives an undecided trial its turn at the start of a step.
func (w *World) resumeTrial(ctx context.Context, target int64) {
	switch t := w.race.trial; {
	case t == nil:
	case t.skipsNextStep:
		t.skipsNextStep = false
	default:
		w.runTrial(ctx, target)
	}
}

// runTrial steps the rival, which takes over if it is faster and not behind.
func (w *World) runTrial(ctx context.Context, target int64) {
	t := w.takeTrial()
	if t.rival.generation > target {
		t.rival.Close()
		return
	}
	t.rival.engine.SetMaxMemory(w.options.MaxMemory - w.Memory())
	spent, err := t.rival.stepFor(ctx, t.nextStop(target), t.budget-t.spent)
	t.spent += spent
	rate := float64(t.rival.generation-t.from) / t.spent.Seconds()
	if !t.rival.kind.Leaps {
		w.race.tileRate = rate
	}

	// The end of the coordinates would stop either engine, so it does not count against the one that gets there first.
	reachedEnd := errors.Is(err, engine.ErrOutOfRange)
	cutShort := ctx.Err() != nil
	failed := err != nil && !reachedEnd && !cutShort
	won := (reachedEnd || rate > t.rateToBeat) && t.rival.generation >= w.generation
	undecided := t.spent < t.budget && t.rival.generation < max(target, w.race.goal)
	switch {
	case won && !failed:
		w.takeOver(t.rival)
		w.race.since = t.from
	case undecided && !failed:
		t.cutShort = t.cutShort || cutShort
		t.skipsNextStep = cutShort
		w.keepTrial(t)
	default:
		t.rival.Close()
	}
	w.progress.Store(w.generation)
}

// nextStop returns the generation to which the rival steps on its way to target.
//
// Under deadlines each step has another length, which HashLife would make up from many
// short ones. The rival then keeps to powers of two, so that it shows its speed in the time.
func (t *trial) nextStop(target int64) int64 {
	left := target - t.rival.generation
	if !t.cutShort || left == 0 {
		return target
	}
	return t.rival.generation + int64(1)<<(bits.Len64(uint64(left))-1)
}

// keepTrial holds a trial for later steps, and takes its memory from that of the engine in use.
func (w *World) keepTrial(t *trial) {
	w.race.trial = t
	w.engine.SetMaxMemory(w.options.MaxMemory - t.rival.Memory())
}

// takeTrial undoes keepTrial.
func (w *World) takeTrial() *trial {
	t := w.race.trial
	w.race.trial = nil
	w.engine.SetMaxMemory(w.options.MaxMemory)
	return t
}

func (w *World) dropTrial() {
	if w.race.trial != nil {
		w.takeTrial().rival.Close()
	}
}
