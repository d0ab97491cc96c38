package document

import (
	"cmp"
	"context"
	"slices"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/history"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/message"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/task"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// Run starts the world, or stops it. Steps that were asked for singly are still made.
type Run struct{ On bool }

func (c Run) apply(d *Document) {
	d.state.Running = c.On
	d.ask()
}

// Stop stops the world, and abandons every step and seek that has yet to end, even in the middle of a generation.
type Stop struct{}

func (Stop) apply(d *Document) {
	d.Do(Run{On: false})
	for _, step := range d.steps {
		step.Stop()
	}
}

const stepping = "Stepping"

// Step stops the world, and makes so many generations.
type Step struct{ Generations int64 }

func (c Step) apply(d *Document) {
	travel(d, stepping, func(ctx context.Context, done func(error)) { d.runner.Step(ctx, c.Generations, done) })
}

// StepBack stops the world, and goes back one generation.
type StepBack struct{}

func (StepBack) apply(d *Document) { travel(d, stepping, d.runner.StepBack) }

// GoTo stops the world, and goes to a generation: one in the future, or as far back as the timeline reaches.
// It takes the place of a GoTo that came just before it, but not of one that another command has come to depend on.
type GoTo struct{ Generation int64 }

func (c GoTo) apply(d *Document) {
	d.endStroke()
	d.lastSeek.Stop()
	label := "Going to generation " + message.Grouped(c.Generation)
	d.lastSeek = travel(d, label, func(ctx context.Context, done func(error)) {
		d.runner.Seek(ctx, c.Generation, done)
	})
	d.state.Goal = c.Generation
}

// KeepUp takes a world that is not running a short way toward a generation, and tells the user nothing.
// Done is called once the state shows where it got to.
type KeepUp struct {
	Generation int64
	Done       func(error)
}

func (c KeepUp) apply(d *Document) {
	travel(d, "", func(ctx context.Context, done func(error)) {
		d.runner.Approach(ctx, c.Generation, func(err error) {
			done(err)
			c.Done(err)
		})
	})
}

// RunUntil has the running world wait at a generation. 0 sets it free.
type RunUntil struct{ Generation int64 }

func (c RunUntil) apply(d *Document) { d.until = c.Generation }

// travel stops the world, and has start queue a job that can be stopped.
func travel(d *Document, label string, start func(ctx context.Context, done func(error))) *task.Task {
	d.Do(Run{On: false})
	d.endStroke()
	d.lastSeek = nil
	step := d.services.Tasks.Begin(task.Kind{Label: label})
	d.steps = append(d.steps, step)
	start(step.Context(), func(err error) {
		step.End()
		d.steps = slices.DeleteFunc(d.steps, func(other *task.Task) bool { return other == step })
		if len(d.steps) == 0 {
			d.state.Goal = 0
		}
		d.report(err)
	})
	return step
}

// Reset goes back to the cells that the run began with, keeping the present rule and topology.
type Reset struct{}

func (Reset) apply(d *Document) { d.submit(history.Reset, d.report) }

// StartFrom goes back to the seed of another world of the same dimension, keeping the present rule.
type StartFrom struct {
	Seed world.Setup
	// Topology is that of the world from then on. If it is zero, the present one stays.
	Topology space.Topology
}

func (c StartFrom) apply(d *Document) {
	d.submit(func(h *history.History) error {
		now := h.World().Setup()
		seed, err := history.Refit(c.Seed, cmp.Or(c.Topology, now.Topology), now.Rule, now.MaxMemory)
		if err != nil {
			return err
		}
		return h.Replace(seed)
	}, d.report)
}

// Undo stops the world, takes back the last edit, and goes to the generation at which that was made.
type Undo struct{}

func (Undo) apply(d *Document) {
	d.Do(Run{On: false})
	d.change((*history.History).Undo, ignore)
}

// Redo stops the world, and takes back the last [Undo].
type Redo struct{}

func (Redo) apply(d *Document) {
	d.Do(Run{On: false})
	d.change((*history.History).Redo, ignore)
}
