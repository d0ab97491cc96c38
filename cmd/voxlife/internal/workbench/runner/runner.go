// Package runner steps one world and makes its frames, on a goroutine of its own, so that drawing waits for neither.
//
//	window's goroutine                  runner's goroutine
//	Submit, Step, Seek ──── jobs ─────→ each runs whole, in order, and none is dropped
//	Want ───────────────── request ───→ between jobs: publish a report, and step for about a frame's time
//	inbox ←──── replies and reports, in the order in which they were made
//
// The methods are for the window's goroutine, and never block, except for [Runner.Wait].
package runner

import (
	"context"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/budget"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/history"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/task"
)

// A Job is work on the world. It runs on the runner's goroutine, and must not keep the history or its world.
type Job func(*history.History) error

// A Listener hears from a runner, on the window's goroutine.
type Listener struct {
	// Published takes each report.
	Published func(Report)
	// Failed takes the error that stopped a running world, or left it without a picture.
	Failed func(error)
	// Noted takes a remark on what the pictures leave out.
	Noted func(text string)
}

// A Runner is the window's handle on the goroutine.
type Runner struct {
	inbox    *task.Inbox
	account  *budget.Account
	queue    *queue
	worker   *worker
	finished chan struct{}
}

// Start gives a history to a new runner, which keeps it within an account.
func Start(h *history.History, account *budget.Account, inbox *task.Inbox, listener Listener) *Runner {
	r := &Runner{inbox: inbox, account: account, queue: newQueue(), finished: make(chan struct{})}
	r.worker = &worker{history: h, account: account, queue: r.queue, inbox: inbox, listener: listener}
	go func() {
		defer close(r.finished)
		r.worker.loop()
	}()
	return r
}

// Want says what is wanted from now on.
func (r *Runner) Want(request Request) { r.queue.want(request) }

// Submit queues a job, and cuts short the stepping of a running world so that the job starts at once.
// done then gets the job's error, on the window's goroutine.
func (r *Runner) Submit(job Job, done func(error)) {
	r.submit(func(w *worker) error { return job(w.history) }, done)
}

// Step is a job that makes n generations, unless ctx ends first.
func (r *Runner) Step(ctx context.Context, n int64, done func(error)) {
	r.submit(func(w *worker) error { return w.history.Step(ctx, w.stepper(), n) }, done)
}

// StepBack is a job that goes back one generation, unless ctx ends first.
func (r *Runner) StepBack(ctx context.Context, done func(error)) {
	r.submit(func(w *worker) error {
		return w.history.Seek(ctx, w.stepper(), w.history.World().Generation()-1)
	}, done)
}

// Seek is a job that goes to a generation, past or future, unless ctx ends first.
func (r *Runner) Seek(ctx context.Context, generation int64, done func(error)) {
	r.submit(func(w *worker) error { return w.seek(ctx, generation) }, done)
}

// Approach is a short job that goes toward a generation, and publishes a report of where it got to.
func (r *Runner) Approach(ctx context.Context, generation int64, done func(error)) {
	r.submit(func(w *worker) error {
		_, err := w.approach(ctx, generation)
		w.publish()
		return err
	}, done)
}

// Flush is a job that publishes a report, whether or not one is due.
func (r *Runner) Flush() {
	r.submit(func(w *worker) error {
		w.publish()
		return nil
	}, func(error) {})
}

func (r *Runner) submit(work func(*worker) error, done func(error)) {
	reply := r.inbox.Expect()
	accepted := r.queue.add(func(w *worker) {
		err := work(w)
		w.account.Use(w.history.Memory()) // before the reply, so that whatever follows it finds the budget true
		reply(func() { done(err) })
	})
	if !accepted {
		reply(func() { done(context.Canceled) })
	}
}

// Close has the goroutine end after the jobs that are queued, and gives the account back at once.
func (r *Runner) Close() {
	r.queue.close()
	r.account.Close()
}

// Wait returns the history, once the goroutine of a closed runner has ended. Any goroutine may call it.
func (r *Runner) Wait() *history.History {
	<-r.finished
	return r.worker.history
}
