package task

import (
	"context"
	"slices"
	"time"
)

// announceDelay is how long a task runs before the user is told of it. Most end sooner, and would only flicker.
const announceDelay = 300 * time.Millisecond

// A Kind describes a task to the user.
type Kind struct {
	// Label says what is going on, as in "Counting". A task without one is never announced.
	Label string
	// Prompt announces the task from its start.
	Prompt bool
	// Vital has the window wait for the task as it closes, however long that takes.
	Vital bool
}

// A Task is work that is under way, and can be stopped.
type Task struct {
	kind       Kind
	group      *Group
	announceAt time.Time
	ctx        context.Context
	stop       context.CancelFunc
}

// Context ends when the task is stopped. Any goroutine may call it.
func (t *Task) Context() context.Context { return t.ctx }

// Stop asks the task to end early. A nil task is allowed.
func (t *Task) Stop() {
	if t != nil {
		t.stop()
	}
}

// IsAnnounced reports whether the user is being told of the task.
func (t *Task) IsAnnounced() bool {
	return t.kind.Label != "" && t.ctx.Err() == nil && !time.Now().Before(t.announceAt)
}

// End takes the task out of its group. [Task.Go] calls it; work that runs elsewhere must do so itself.
func (t *Task) End() {
	t.stop()
	t.group.tasks = slices.DeleteFunc(t.group.tasks, func(other *Task) bool { return other == t })
}

// Go does the task's work on a goroutine of its own, and then calls done on the window's.
// With a lane, the work waits for all that was started in that lane before it.
func (t *Task) Go(lane *Lane, work func(context.Context) error, done func(error)) {
	reply := t.group.inbox.Expect()
	previous, finished := lane.join()
	go func() {
		defer close(finished)
		if previous != nil {
			<-previous
		}
		err := work(t.ctx)
		reply(func() {
			t.End()
			done(err)
		})
	}()
}

// A Lane runs tasks one at a time, in order. The zero Lane is ready for use.
type Lane struct {
	last chan struct{} // closed when the newest task has finished
}

func (l *Lane) join() (previous <-chan struct{}, finished chan struct{}) {
	finished = make(chan struct{})
	if l != nil {
		previous = l.last
		l.last = finished
	}
	return previous, finished
}

// A Group is the tasks of one window.
type Group struct {
	inbox *Inbox
	tasks []*Task
}

// NewGroup returns a group whose tasks reply through an inbox.
func NewGroup(inbox *Inbox) *Group { return &Group{inbox: inbox} }

// Begin adds a task.
func (g *Group) Begin(kind Kind) *Task {
	ctx, stop := context.WithCancel(context.Background())
	t := &Task{kind: kind, group: g, announceAt: time.Now(), ctx: ctx, stop: stop}
	if !kind.Prompt {
		t.announceAt = t.announceAt.Add(announceDelay)
	}
	g.tasks = append(g.tasks, t)
	return t
}

// Announced returns the labels of the tasks that the user is to be told of, each once.
func (g *Group) Announced() []string {
	var labels []string
	for _, t := range g.tasks {
		if t.IsAnnounced() && !slices.Contains(labels, t.kind.Label) {
			labels = append(labels, t.kind.Label)
		}
	}
	return labels
}

// Deadlines returns the times at which more tasks will be announced, unless they end first.
func (g *Group) Deadlines() []time.Time {
	var deadlines []time.Time
	for _, t := range g.tasks {
		if t.kind.Label != "" && time.Now().Before(t.announceAt) {
			deadlines = append(deadlines, t.announceAt)
		}
	}
	return deadlines
}

// StopAnnounced stops every task whose label is on show. The others are spared, so that a key that
// merely follows a quick command closely cannot undo it.
func (g *Group) StopAnnounced() {
	labels := g.Announced()
	for _, t := range g.tasks {
		if slices.Contains(labels, t.kind.Label) {
			t.Stop()
		}
	}
}

// Finish waits for every reply. A task that is not vital is stopped if it lasts long enough to be announced.
func (g *Group) Finish() {
	for _, t := range g.tasks {
		if !t.kind.Vital {
			time.AfterFunc(time.Until(t.announceAt), t.stop)
		}
	}
	g.inbox.Await(g.inbox.Deliver)
}
