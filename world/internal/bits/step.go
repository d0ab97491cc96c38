package bits

import (
	"context"
	"errors"

	"github.com/voxlife/voxlife/world/internal/engine"
)

const (
	// boilingSpell is how often a boiling world is stepped in bands, to see whether some could rest.
	boilingSpell = 64
	// wordsPerThread is the least work that repays waking a thread.
	wordsPerThread = 1 << 15
	// longStep is the words from which a generation takes long enough to be worth abandoning.
	longStep = 1 << 21
)

// Step implements [engine.Engine].
func (e *Engine) Step(ctx context.Context, n int64) (int64, error) {
	cancelled := ctx.Done()
	for done := range n {
		if engine.Cancelled(cancelled) {
			return done, ctx.Err()
		}
		if e.period == longPeriod && e.cramped() {
			e.shorten()
		}
		if !e.boiling {
			if err := e.wake(); err != nil {
				return done, err
			}
			if len(e.active) == 0 {
				e.now = (e.now + int((n-done)%int64(e.period))) % e.period
				break
			}
			e.findRuns()
		}
		e.watchForCycles()
		if !e.stepActive(ctx) {
			return done, ctx.Err()
		}
		e.reconsiderGrain()
		e.spec.Progress.Add(1)
	}
	return n, nil
}

// stepActive makes a generation, unless it is a long one and ctx is cancelled. A deadline does not stop it, or short ones would never let it end.
func (e *Engine) stepActive(ctx context.Context) (whole bool) {
	if e.mayStop = nil; len(e.active)*e.Body >= e.longStep {
		e.mayStop = ctx
	}
	threads := max(1, min(e.spec.Threads, len(e.active)*e.Body/wordsPerThread))
	for len(e.workers) < threads {
		e.workers = append(e.workers, e.newWorker())
	}
	e.clock++
	e.next = (e.now + 1) % e.period
	e.runsPerTask = len(e.runs)/(24*threads) + 1
	e.team.Run(threads, (len(e.runs)+e.runsPerTask-1)/e.runsPerTask)
	quiet := 0
	for _, w := range e.workers {
		quiet, e.buffers, w.quiet, w.buffers = quiet+w.quiet, e.buffers+w.buffers, 0, 0
	}
	if e.redoing = e.skipped.Swap(false); e.redoing {
		e.abandon()
		return false
	}
	e.now = e.next
	bandsAreDue := e.banded && e.clock%boilingSpell == 0
	if e.boiling = len(e.active) == e.allTiles && 16*quiet <= len(e.active) && e.period == shortPeriod && !bandsAreDue; !e.boiling {
		e.round++
		e.stirred, e.active = e.active, e.stirred
	}
	return true
}

// abandon leaves the tiles of a half-made generation active. The present is whole, but what
// their next phases held before is lost, so when they step again they are all taken to have changed.
func (e *Engine) abandon() {
	e.boiling = false
	for _, t := range e.active {
		t.stirred, t.edited, t.due = false, uint8(e.period), allBands
	}
}

func (e *Engine) stepTask(worker, task int) {
	if e.mayStop != nil && errors.Is(e.mayStop.Err(), context.Canceled) {
		e.skipped.Store(true)
		return
	}
	for _, first := range e.runs[task*e.runsPerTask : min((task+1)*e.runsPerTask, len(e.runs))] {
		e.stepRun(e.workers[worker], first)
	}
}
