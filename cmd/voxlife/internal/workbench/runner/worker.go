package runner

import (
	"context"
	"errors"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/stage"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/budget"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/history"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/task"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
)

// untilRoused is how long a stopped world sleeps.
const untilRoused = time.Hour

// A worker is the runner's goroutine, and all that only it touches.
type worker struct {
	history  *history.History
	account  *budget.Account
	queue    *queue
	inbox    *task.Inbox
	listener Listener

	request   Request
	stage     stage.Stage
	pacer     pacer
	meter     meter
	plot      plot
	published time.Time
	// toldNotes counts the stage's notes that have been passed on.
	toldNotes int
}

func (w *worker) loop() {
	for w.doNext() {
	}
}

// doNext does the next job, or else takes a turn. It returns false once the runner has closed.
func (w *worker) doNext() bool {
	ctx, endTurn := context.WithCancel(context.Background())
	defer endTurn()
	request, job, isOpen := w.queue.next(endTurn)
	if !isOpen {
		return false
	}
	w.request = request
	w.history.World().SetMaxMemory(w.account.Room())
	if job != nil {
		job(w)
		w.queue.markStale()
	} else {
		w.queue.rest(w.turn(ctx))
	}
	return true
}

// turn publishes the report and makes the steps that are due. It returns how long there is then nothing to do.
func (w *worker) turn(ctx context.Context) (rest time.Duration) {
	reportIsDue, reportIsWaiting := w.queue.claimReport(w.request, time.Since(w.published))
	if reportIsDue {
		w.publish()
	}
	if !w.request.Running {
		w.pacer.pause()
		w.meter = meter{}
		return untilRoused
	}
	n, rest := w.pacer.due(w.request.View.Speed, time.Now())
	if n > 0 {
		w.run(ctx, n)
		return 0
	}
	if reportIsWaiting {
		return min(rest, frameTime/2)
	}
	return rest
}

// run makes one turn's generations. An error stops the world.
func (w *worker) run(ctx context.Context, n int64) {
	began := time.Now()
	var err error
	if w.request.View.Speed < LeapSpeed {
		err = w.history.Step(ctx, w.stepper(), n)
	} else {
		err = w.leap(ctx, n)
	}
	w.pacer.recordTurn(n, time.Since(began), err == nil)
	w.account.Use(w.history.Memory())
	w.queue.markStale()
	if err != nil && !errors.Is(err, context.Canceled) {
		w.fail(err)
	}
}

// leap makes what it can of n generations in a while, since they may be far too many.
func (w *worker) leap(ctx context.Context, n int64) error {
	ctx, cancel := context.WithTimeout(ctx, w.pacer.leapTime())
	defer cancel()
	before := w.history.World().Generation()
	err := w.history.Step(ctx, w.stepper(), n)
	w.pacer.recordLeap(w.history.World().Generation() != before)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil
	}
	return err
}

func (w *worker) fail(err error) {
	w.queue.halt()
	w.inbox.Post(func() { w.listener.Failed(err) })
}

func (w *worker) stepper() history.Stepper {
	return stageStepper{stage: &w.stage, view: &w.request.View}
}

// A stageStepper steps through the stage, which keeps the generations that a space-time view shows.
type stageStepper struct {
	stage *stage.Stage
	view  *view.View
}

func (s stageStepper) Step(ctx context.Context, w *world.World, n int64) error {
	return s.stage.Step(ctx, w, s.view, n)
}

func (s stageStepper) Lead(w *world.World) int64 {
	if stage.IsHistory(w.Topology(), s.view) {
		return s.view.Depth
	}
	return 0
}
