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

	shares           []share
	workers, helping atomic.Int64
	finished         sync.WaitGroup
}

// A share is the tasks that one worker starts on. They are consecutive, so
// that it finds their neighbors, and its work of last time, in its own cache.
type share struct {
	next atomic.Int64
	end  int
	_    [48]byte // a cache line to itself
}

// The helper goroutines serve every team. Waking a sleeping thread can take as long as a
// generation does, so a goroutine that waits spins for a moment first.
var (
	calls       = make(chan *Team, 1<<16)
	idleHelpers atomic.Int64
)

const longestSpin = 150 * time.Microsecond

func spinUntil(ready func() bool) {
	for began := time.Now(); !ready() && time.Since(began) < longestSpin; {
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
	workers = max(1, min(workers, tasks))
	if cap(t.shares) < workers {
		t.shares = make([]share, workers)
	}
	t.shares = t.shares[:workers]
	for i := range t.shares {
		t.shares[i].next.Store(int64(tasks * i / workers))
		t.shares[i].end = tasks * (i + 1) / workers
	}
	t.workers.Store(0)
	for range workers - 1 {
		t.finished.Add(1)
		t.helping.Add(1)
		if idleHelpers.Add(-1) < 0 {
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

// work does a worker's own share, and then what is left of the others.
func (t *Team) work(worker int) {
	for i := range t.shares {
		s := &t.shares[(worker+i)%len(t.shares)]
		for task := int(s.next.Add(1)) - 1; task < s.end; task = int(s.next.Add(1)) - 1 {
			t.Do(worker, task)
		}
	}
}
