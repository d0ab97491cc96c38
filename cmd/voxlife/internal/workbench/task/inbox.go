// Package task runs slow work away from the window's goroutine, and brings the results back to it.
//
// Unless a comment says otherwise, everything here is called on the window's goroutine.
package task

import "sync"

// An Inbox carries calls from any goroutine to the window's, which makes them in the order in which they were posted.
type Inbox struct {
	wake    func()
	arrived chan struct{}
	// expected counts the replies that are still to be delivered. Only the window's goroutine touches it.
	expected int

	mutex sync.Mutex
	calls []func()
}

// NewInbox returns an inbox that calls wake, on any goroutine, when it has something to deliver.
func NewInbox(wake func()) *Inbox {
	return &Inbox{wake: wake, arrived: make(chan struct{}, 1)}
}

// Post has the window's goroutine make a call. Any goroutine may use it.
func (in *Inbox) Post(call func()) {
	in.mutex.Lock()
	in.calls = append(in.calls, call)
	in.mutex.Unlock()
	select {
	case in.arrived <- struct{}{}:
	default:
	}
	in.wake()
}

// Expect announces a reply that [Inbox.Await] is to wait for. Some goroutine must then call reply, exactly once.
func (in *Inbox) Expect() (reply func(call func())) {
	in.expected++
	return func(call func()) {
		in.Post(func() {
			in.expected--
			call()
		})
	}
}

// Deliver makes the calls that have been posted, and reports whether there were any.
func (in *Inbox) Deliver() bool {
	in.mutex.Lock()
	calls := in.calls
	in.calls = nil
	in.mutex.Unlock()
	for _, call := range calls {
		call()
	}
	return len(calls) > 0
}

// Await returns once no reply is expected. Meanwhile it calls update, which must deliver, whenever something arrives.
func (in *Inbox) Await(update func() bool) {
	for in.expected > 0 {
		<-in.arrived
		update()
	}
}
