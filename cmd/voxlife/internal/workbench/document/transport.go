package document

import (
	"context"
	"slices"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/history"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/task"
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

// Step stops the world, and makes so many generations.
type Step struct{ Generations int64 }

func (c Step) apply(d *Document) {
	travel(d, func(ctx context.Context, done func(error)) { d.runner.Step(ctx, c.Generations, done) })
}

// StepBack stops the world, and goes back one generation.
type StepBack struct{}

func (StepBack) apply(d *Document) { travel(d, d.runner.StepBack) }

// GoTo stops the world, and goes to a generation of the timeline.
// It takes the place of a GoTo that came just before it, but not of one that another command has come to depend on.
type GoTo struct{ Generation int64 }

func (c GoTo) apply(d *Document) {
	d.endStroke()
	d.lastSeek.Stop()
	d.lastSeek = travel(d, func(ctx context.Context, done func(error)) { d.runner.Seek(ctx, c.Generation, done) })
}

// travel stops the world, and has start queue a job that can be stopped.
func travel(d *Document, start func(ctx context.Context, done func(error))) *task.Task {
	d.Do(Run{On: false})
	d.endStroke()
	d.lastSeek = nil
	step := d.services.Tasks.Begin(task.Kind{Label: "Stepping"})
	d.steps = append(d.steps, step)
	start(step.Context(), func(err error) {
		step.End()
		d.steps = slices.DeleteFunc(d.steps, func(other *task.Task) bool { return other == step })
		d.report(err)
	})
	return step
}

// Reset goes back to the cells that the run began with, keeping the present rule and topology.
type Reset struct{}

func (Reset) apply(d *Document) { d.submit((*history.History).Reset, d.report) }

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
