package engine

import (
	"sync"
	"sync/atomic"
	"time"
)

// A Team shares numbered tasks among goroutines, and allocates nothing once they exist.
type Team struct {
	// Do runs one task. No two calls at once have the same worker.
	Do func(worker, task int)

	tasks                  int
	next, workers, helping atomic.Int64
	finished               sync.WaitGroup
}

// The helper goroutines serve every team. Waking a sleeping thread can take as long as a
// generation does, so a goroutine that waits spins for a moment first.
var (
	calls       = make(chan *Team, 1<<16)
	idleHelpers atomic.Int64
)

func spinUntil(ready func() bool) {
	for began := time.Now(); !ready() && time.Since(began) < 150*time.Microsecond; {
	}
}

// Run does the tasks from 0 to tasks-1 with that many workers, one of them the caller.
func (t *Team) Run(workers, tasks int) {
	if workers == 1 {
		for task := range tasks {
			t.Do(0, task)
		}
		return
	}
	t.tasks = tasks
	t.next.Store(0)
	t.workers.Store(0)
	for range min(workers, tasks) - 1 {
		t.finished.Add(1)
		if t.helping.Add(1); idleHelpers.Add(-1) < 0 {
			idleHelpers.Add(1)
			go help()
		}
		calls <- t
	}
	t.work(0)
	spinUntil(func() bool { return t.helping.Load() == 0 })
	t.finished.Wait()
}

func help() {
	for t := range calls {
		t.work(int(t.workers.Add(1)))
		idleHelpers.Add(1)
		t.finished.Done()
		t.helping.Add(-1)
		spinUntil(func() bool { return len(calls) > 0 })
	}
}

func (t *Team) work(worker int) {
	for {
		task := int(t.next.Add(1)) - 1
		if task >= t.tasks {
			return
		}
		t.Do(worker, task)
	}
}
