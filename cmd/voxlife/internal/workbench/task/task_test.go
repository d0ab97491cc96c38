package task

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func newGroup() *Group { return NewGroup(NewInbox(func() {})) }

func untilStopped(ctx context.Context) error {
	<-ctx.Done()
	return ctx.Err()
}

func TestALaneKeepsItsOrderAndHoldsUpNoOtherTask(t *testing.T) {
	g := newGroup()
	var lane Lane
	var ended []string
	start := func(name string, lane *Lane, work func(context.Context) error) *Task {
		task := g.Begin(Kind{Vital: true})
		task.Go(lane, work, func(error) { ended = append(ended, name) })
		return task
	}
	quick := func(context.Context) error { return nil }
	slow := start("slow", &lane, untilStopped)
	start("behind it", &lane, quick)
	start("beside it", nil, quick)
	g.inbox.Await(func() bool {
		g.inbox.Deliver()
		if len(ended) > 0 {
			slow.Stop()
		}
		return true
	})
	if want := []string{"beside it", "slow", "behind it"}; !slices.Equal(ended, want) {
		t.Errorf("they ended in the order %q, want %q", ended, want)
	}
}

func TestOnlyWhatIsAnnouncedIsStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newGroup()
		old := g.Begin(Kind{Label: "Stepping"})
		silent := g.Begin(Kind{})
		if len(g.Announced()) > 0 || len(g.Deadlines()) != 1 {
			t.Fatalf("at first %q are announced, with the deadlines %v", g.Announced(), g.Deadlines())
		}
		time.Sleep(announceDelay)
		queuedBehind := g.Begin(Kind{Label: "Stepping"})
		young := g.Begin(Kind{Label: "Saving"})
		prompt := g.Begin(Kind{Label: "Counting", Prompt: true})
		if want := []string{"Stepping", "Counting"}; !slices.Equal(g.Announced(), want) {
			t.Errorf("%q are announced, want %q", g.Announced(), want)
		}
		g.StopAnnounced()
		stopped := map[*Task]bool{old: true, queuedBehind: true, prompt: true, silent: false, young: false}
		for task, want := range stopped {
			if isStopped := task.Context().Err() != nil; isStopped != want {
				t.Errorf("%+v is stopped: %v", task.kind, isStopped)
			}
		}
	})
}

func TestFinishingStopsOnlyLongTasksThatAreNotVital(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newGroup()
		results := map[string]error{}
		start := func(kind Kind, takes time.Duration) {
			g.Begin(kind).Go(nil, func(ctx context.Context) error {
				time.Sleep(takes)
				return ctx.Err()
			}, func(err error) { results[kind.Label] = err })
		}
		start(Kind{Label: "short"}, announceDelay/2)
		start(Kind{Label: "long"}, time.Minute)
		start(Kind{Label: "vital", Vital: true}, time.Minute)
		g.Finish()
		if len(results) != 3 || results["short"] != nil || results["long"] == nil || results["vital"] != nil {
			t.Errorf("the results are %v", results)
		}
	})
}

func TestAbandonedWorkIsNotWaitedFor(t *testing.T) {
	ctx, stop := context.WithCancel(context.Background())
	release := make(chan struct{})
	defer close(release)
	_, err := Abandonable(ctx, func() (int, error) {
		stop()
		<-release
		return 1, nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}

func TestAGateThatIsShutAgainKeepsTheRestWaiting(t *testing.T) {
	var gate Gate
	calls := 0
	release := gate.Hold()
	gate.WhenOpen(func() {
		calls++
		release = gate.Hold()
	})
	gate.WhenOpen(func() { calls++ })
	for want := range 2 {
		if calls != want {
			t.Fatalf("%d calls were made, want %d", calls, want)
		}
		release()
	}
	if calls != 2 || !gate.IsOpen() {
		t.Errorf("%d calls were made, and the gate is open: %v", calls, gate.IsOpen())
	}
}
