package runner

import (
	"context"
	"errors"
	"math"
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
	speed := w.pacer.speedFor(w.request.View.Speed, w.history.World().CanLeap())
	n, rest := w.due(speed)
	if n > 0 {
		w.run(ctx, n, speed)
		return 0
	}
	if reportIsWaiting {
		return min(rest, frameTime/2)
	}
	return rest
}

// due is [pacer.due], held to the generation at which the world is to wait.
func (w *worker) due(speed float64) (n int64, rest time.Duration) {
	allowed := int64(math.MaxInt64)
	if w.request.Until > 0 {
		allowed = w.request.Until - w.history.World().Generation()
	}
	if allowed <= 0 {
		return 0, untilRoused
	}
	n, rest = w.pacer.due(speed, time.Now())
	return min(n, allowed), rest
}

// run makes one turn's generations. An error stops the world.
func (w *worker) run(ctx context.Context, n int64, speed float64) {
	var err error
	if speed < LeapSpeed {
		began := time.Now()
		err = w.history.Step(ctx, w.stepper(), n)
		w.pacer.recordTurn(n, time.Since(began), err == nil)
	} else {
		err = w.leap(ctx, n)
	}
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

// seek goes to any generation from the timeline's first on, and reports on the way to one that is far ahead.
func (w *worker) seek(ctx context.Context, generation int64) error {
	for {
		hasArrived, err := w.approach(ctx, generation)
		if hasArrived || err != nil {
			return err
		}
		w.account.Use(w.history.Memory())
		if request, isRead := w.queue.peek(); isRead {
			w.request = request
			w.publish()
		}
	}
}

// approach goes to a generation of the timeline, or makes one leap toward one that lies beyond it.
func (w *worker) approach(ctx context.Context, generation int64) (hasArrived bool, err error) {
	if err := w.history.Seek(ctx, w.stepper(), generation); err != nil {
		return false, err
	}
	if ahead := generation - w.history.World().Generation(); ahead > 0 {
		err = w.leap(ctx, ahead)
	}
	return w.history.World().Generation() >= generation, err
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
