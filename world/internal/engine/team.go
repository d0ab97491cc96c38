package engine

import (
	"sync"
	"sync/atomic"
)

// A Team shares numbered tasks among goroutines, and allocates nothing once they exist.
type Team struct {
	// Do runs one task. No two calls at once have the same worker.
	Do func(worker, task int)

	tasks         int
	next, workers atomic.Int64
	finished      sync.WaitGroup
}

// idleHelpers is where the helper goroutines of every team wait.
var idleHelpers = make(chan *Team)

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
		select {
		case idleHelpers <- t:
		default:
			go help(t)
		}
	}
	t.work(0)
	t.finished.Wait()
}

func help(t *Team) {
	for ; ; t = <-idleHelpers {
		t.work(int(t.workers.Add(1)))
		t.finished.Done()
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
