package runner

import (
	"context"
	"slices"
	"sync"
	"time"
)

// A queue is all that the two goroutines share.
type queue struct {
	// roused has a value when the worker should look at the queue again.
	roused chan struct{}

	mutex   sync.Mutex
	jobs    []func(*worker)
	request Request
	// endTurn cuts short the stepping of a running world. It never touches a job.
	endTurn context.CancelFunc
	// halted says that stepping has failed. It holds until the window has stopped the world too.
	halted bool
	// stale says that the last report no longer shows the world, or no longer answers the request.
	stale bool
	// unread says that the window has yet to take the last report.
	unread bool
	closed bool
}

func newQueue() *queue {
	return &queue{roused: make(chan struct{}, 1), endTurn: func() {}, stale: true}
}

func (q *queue) rouse() {
	select {
	case q.roused <- struct{}{}:
	default:
	}
}

func (q *queue) add(job func(*worker)) (accepted bool) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.closed {
		return false
	}
	q.jobs = append(q.jobs, job)
	q.endTurn()
	q.rouse()
	return true
}

func (q *queue) want(request Request) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if !request.Running || request.View.Speed != q.request.View.Speed {
		q.endTurn()
	}
	if !request.Running {
		q.halted = false
	}
	if !request.needsSameReport(q.request) {
		q.stale = true
		q.rouse()
	}
	if request.Until != q.request.Until {
		q.rouse()
	}
	q.request = request
}

func (q *queue) close() {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.closed = true
	q.endTurn()
	q.rouse()
}

// next returns the request, and the next job. With no job there is a turn, which endTurn is to cut short.
// isOpen is false once the queue is closed and empty.
func (q *queue) next(endTurn context.CancelFunc) (request Request, job func(*worker), isOpen bool) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	request = q.request
	request.Running = request.Running && !q.halted
	if len(q.jobs) == 0 {
		q.endTurn = endTurn
		return request, nil, !q.closed
	}
	job = q.jobs[0]
	q.jobs = slices.Delete(q.jobs, 0, 1)
	return request, job, true
}

// claimReport says whether to publish now, or else whether a report is waiting.
// A running world's report waits until the last has been taken, and is a frame's time old.
func (q *queue) claimReport(request Request, sinceLast time.Duration) (due, waiting bool) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	mustWait := request.Running && (q.unread || sinceLast < frameTime)
	if !q.stale || mustWait {
		return false, q.stale
	}
	// The window may have asked for something else since this turn began, and then another report is due.
	request.Running = q.request.Running
	q.stale = !request.needsSameReport(q.request)
	return true, false
}

// peek returns the request, and whether the window has taken the last report.
func (q *queue) peek() (request Request, isRead bool) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	return q.request, !q.unread
}

func (q *queue) markStale() {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.stale = true
}

func (q *queue) setUnread(unread bool) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.unread = unread
}

func (q *queue) halt() {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.halted = q.request.Running
}

// rest sleeps for a time, or until there is news.
func (q *queue) rest(duration time.Duration) {
	if duration <= 0 {
		return
	}
	select {
	case <-q.roused:
	case <-time.After(duration):
	}
}
