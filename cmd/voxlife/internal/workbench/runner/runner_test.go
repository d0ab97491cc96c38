package runner

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/budget"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/history"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/task"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A rig is a runner of a chaotic soup, and what it has said.
type rig struct {
	*Runner
	budget   *budget.Budget
	reports  []Report
	failures []error
	woken    chan struct{}
}

func newRig(t *testing.T, size string, limit int64) *rig {
	density := 0.4
	config, err := configs.Load("", configs.Overrides{Rule: "B2/S", Size: size, Soup: &density})
	if err != nil {
		t.Fatal(err)
	}
	h, err := history.New(world.Setup{Topology: config.Topology, Rule: config.Rule, Cells: config.Cells})
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{budget: budget.New(limit), woken: make(chan struct{}, 1)}
	inbox := task.NewInbox(func() {
		select {
		case r.woken <- struct{}{}:
		default:
		}
	})
	r.Runner = Start(h, r.budget.Open(0), inbox, Listener{
		Published: func(report Report) { r.reports = append(r.reports, report) },
		Failed:    func(err error) { r.failures = append(r.failures, err) },
		Noted:     func(string) {},
	})
	t.Cleanup(func() {
		r.Close()
		r.Wait()
	})
	return r
}

func (r *rig) sync() Report {
	r.Flush()
	r.inbox.Await(r.inbox.Deliver)
	return r.reports[len(r.reports)-1]
}

func (r *rig) waitFor(isSo func() bool) {
	for !isSo() {
		<-r.woken
		r.inbox.Deliver()
	}
}

func flatOut() Request {
	v := view.Default()
	v.Speed = 0
	return Request{Running: true, View: v}
}

func TestJobsRunInOrderWhileTheWorldRuns(t *testing.T) {
	r := newRig(t, "64x64", 1<<30)
	r.Want(flatOut())
	var started, ended []int
	for i := range 50 {
		r.Submit(func(*history.History) error {
			started = append(started, i)
			return nil
		}, func(error) { ended = append(ended, i) })
	}
	r.sync()
	if len(started) != 50 || !slices.IsSorted(started) || !slices.Equal(started, ended) {
		t.Errorf("they started in the order %v, and ended in the order %v", started, ended)
	}
}

func TestAStepEndsWithItsContextAndLaterJobsStillRun(t *testing.T) {
	r := newRig(t, "96x96", 1<<30)
	ctx, stop := context.WithCancel(context.Background())
	var long, short error
	r.Step(ctx, 1<<60, func(err error) { long = err })
	r.Step(context.Background(), 1, func(err error) { short = err })
	time.AfterFunc(10*time.Millisecond, stop)
	status := r.sync().Status
	if !errors.Is(long, context.Canceled) || short != nil || status.Generation == 0 {
		t.Errorf("the errors are %v and %v, at generation %d", long, short, status.Generation)
	}
}

func TestARunningWorldPublishesNoFasterThanTheWindowTakes(t *testing.T) {
	r := newRig(t, "64x64", 1<<30)
	r.sync()
	r.Want(flatOut())
	for range 3 {
		before := len(r.reports)
		r.waitFor(func() bool { return len(r.reports) > before && r.reports[len(r.reports)-1].Status.Generation > 0 })
	}
	before := len(r.reports)
	time.Sleep(5 * frameTime)
	r.inbox.Deliver()
	if unread := len(r.reports) - before; unread > 1 {
		t.Errorf("%d reports were waiting", unread)
	}
}

func TestAWorldThatOutgrowsItsAccountStopsAndSaysSoOnce(t *testing.T) {
	const limit = 200 << 10
	r := newRig(t, "infxinf", limit)
	r.Want(flatOut())
	r.waitFor(func() bool { return len(r.failures) > 0 })
	r.Want(flatOut()) // the window may ask again before it hears
	stopped := r.sync().Status.Generation
	if r.sync().Status.Generation != stopped || len(r.failures) != 1 || !errors.Is(r.failures[0], space.ErrTooLarge) {
		t.Errorf("the failures are %v", r.failures)
	}
	if r.budget.Spare() == limit {
		t.Error("the budget has not heard what the world takes")
	}
}

func TestAClosedRunnerFinishesItsQueueAndRefusesMore(t *testing.T) {
	r := newRig(t, "64x64", 1<<30)
	var late error
	r.Step(context.Background(), 3, func(error) {})
	r.Close()
	r.Step(context.Background(), 1, func(err error) { late = err })
	r.inbox.Await(r.inbox.Deliver)
	if generation := r.Wait().World().Generation(); generation != 3 || !errors.Is(late, context.Canceled) {
		t.Errorf("it ended at generation %d, and the late job with %v", generation, late)
	}
}

func TestThePacerKeepsTheSpeed(t *testing.T) {
	const seconds = 10
	for _, speed := range []float64{0.5, 30, 4000, 1 << 30} {
		var p pacer
		start := time.Unix(1e9, 0)
		made := int64(0)
		for now := start; now.Sub(start) < seconds*time.Second; {
			n, rest := p.due(speed, now)
			made += n
			p.recordTurn(n, 0, n > 0)
			now = now.Add(rest)
		}
		if want := speed * seconds; float64(made) < 0.99*want-1 || float64(made) > want+1 {
			t.Errorf("at %v a second it made %d in %d seconds", speed, made, seconds)
		}
	}
}

func TestThePacerShortensSlowTurnsAndForgivesAPause(t *testing.T) {
	p := pacer{batch: 32}
	now := time.Unix(1e9, 0)
	p.due(0, now)
	p.recordTurn(32, 2*slowTurn, true)
	if n, _ := p.due(0, now.Add(time.Second)); n != 16 {
		t.Errorf("after a slow turn of 32 it makes %d", n)
	}
	p.pause()
	if n, _ := p.due(30, now.Add(time.Hour)); n != 1 {
		t.Errorf("after a pause it makes %d at once", n)
	}
}
