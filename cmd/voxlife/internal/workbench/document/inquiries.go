package document

import (
	"context"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/catalog"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/edit"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/history"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/inspect"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/task"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// Explain keeps an explanation of one cell in the state, as the world goes on.
type Explain struct{ Cell space.Point }

func (c Explain) apply(d *Document) { d.explain = &c.Cell }

// StopExplaining undoes [Explain].
type StopExplaining struct{}

func (StopExplaining) apply(d *Document) {
	d.explain = nil
	d.state.Explanation = nil
}

// Identify names what the cells in a box do on their own. With an empty box it names the whole world.
type Identify struct{ Box space.Box }

func (c Identify) apply(d *Document) {
	inquire(d, "Identifying", c.Box, inspect.Identify, func(text string) { d.services.Board.Tell(text) })
}

// TakeCensus lists the world's separate objects.
type TakeCensus struct{}

func (TakeCensus) apply(d *Document) {
	inquire(d, "Taking a census", space.NoBox(), inspect.TakeCensus, func(census *inspect.Census) {
		d.state.Census = census
		d.services.Board.Tell(census.String())
	})
}

// inquire studies a copy of a box, or of the whole world, away from the runner. It stops the inquiry before it.
func inquire[T any](
	d *Document, label string, box space.Box,
	study func(context.Context, world.Setup, *catalog.Catalog) (T, error), use func(T),
) {
	d.inquiry.Stop()
	inquiry := d.services.Tasks.Begin(task.Kind{Label: label, Prompt: true})
	d.inquiry = inquiry
	subject := read(d, func(h *history.History) (world.Setup, error) { return isolate(inquiry.Context(), h, box) })
	catalogs, overrides := d.services.Catalogs, d.services.Overrides()
	var answer T
	inquiry.Go(nil, func(ctx context.Context) error {
		setup, err := subject.Wait(ctx)
		if err != nil {
			return err
		}
		// The user's catalogs are read each time, so that a change to them needs no restart.
		known, err := catalog.Load(ctx, catalogs, overrides)
		if err != nil {
			return err
		}
		answer, err = study(ctx, setup, known)
		return err
	}, func(err error) {
		if d.inquiry != inquiry || d.closed {
			return
		}
		d.report(err)
		if err == nil {
			use(answer)
		}
	})
}

// isolate copies the cells in a box into endless space. With an empty box it copies the world as it is.
func isolate(ctx context.Context, h *history.History, box space.Box) (world.Setup, error) {
	if box.Empty() {
		return h.Snapshot(ctx)
	}
	cells, err := edit.Copy(h.World(), box)
	if err != nil {
		return world.Setup{}, err
	}
	setup := h.World().Setup()
	setup.Topology = space.Infinite(cells.Dims())
	setup.Cells = cells
	return setup, nil
}
