package history

import (
	"context"
	"slices"

	"github.com/voxlife/voxlife/world"
)

// An undoStep is the world as it was on the other side of a change.
type undoStep struct {
	*moment
	work int64
}

// Edit changes the world in place, as one step of undo. If the change fails, the world is as it was.
func (h *History) Edit(change func(*world.World) error) error {
	before := h.present()
	if err := change(h.world); err != nil {
		_ = h.restore(before.Setup) // it fitted before
		return err
	}
	h.commitInPlace(before)
	return nil
}

// Stroke makes one of a series of changes that are to be a single step of undo.
// [History.EndStroke] must come before any other change or travel.
func (h *History) Stroke(change func(*world.World) error) error {
	if h.beforeStroke == nil {
		h.beforeStroke = h.present()
	}
	return change(h.world)
}

// EndStroke ends the open stroke. It returns [ErrNoChange] if there is none.
func (h *History) EndStroke() error {
	if h.beforeStroke == nil {
		return ErrNoChange
	}
	h.commitInPlace(h.beforeStroke)
	h.beforeStroke = nil
	return nil
}

// Replace changes to another world altogether, as one step of undo. It keeps the present options.
// The cells must never change.
func (h *History) Replace(setup world.Setup) error {
	setup.Options = h.world.Setup().Options
	before := h.present()
	if err := h.restore(setup); err != nil {
		return err
	}
	// A world holds two generations, so its cells alone take about half as much.
	h.commit(before, &moment{Setup: setup, bytes: h.world.Memory() / 2})
	return nil
}

// Restart is [History.Replace] for a world that begins a new run.
func (h *History) Restart(setup world.Setup) error {
	if err := h.Replace(setup); err != nil {
		return err
	}
	h.restarts++
	return nil
}

// MergeLastSteps makes one step of undo of the last two.
func (h *History) MergeLastSteps() {
	if len(h.undo) >= 2 {
		h.undo = slices.Delete(h.undo, len(h.undo)-1, len(h.undo))
	}
}

// Undo takes back the last edit, and goes to the generation at which it was made. It may return [ErrNoChange].
func (h *History) Undo() error { return h.swap(&h.undo, &h.redo) }

// Redo takes back the last [History.Undo]. It may return [ErrNoChange].
func (h *History) Redo() error { return h.swap(&h.redo, &h.undo) }

// swap goes to the top moment of one stack, and puts the present on the other.
func (h *History) swap(from, to *[]undoStep) error {
	top := len(*from) - 1
	if top < 0 {
		return ErrNoChange
	}
	present := h.present()
	target := (*from)[top]
	if err := h.restore(target.Setup); err != nil {
		return err
	}
	*from = slices.Delete(*from, top, top+1)
	*to = append(*to, undoStep{present, h.work})
	h.work = target.work
	h.editedSinceOrigin = h.editedSinceOrigin || h.lastWork > 0
	h.branch(target.moment)
	return nil
}

func (h *History) commitInPlace(before *moment) {
	after, _ := h.copyWorld(context.Background()) // only its context can make it fail
	h.editedSinceOrigin = true
	h.commit(before, after)
	h.CountAsWork()
}

func (h *History) commit(before, after *moment) {
	h.undo = append(h.undo, undoStep{before, h.work})
	h.redo = nil
	h.branch(after)
}

// branch makes m, which is the world as it now is, the end of the timeline. Any future is dropped.
func (h *History) branch(m *moment) {
	m.edited = true
	h.changes++
	h.latest = m.Generation
	if m.Generation <= h.origin.Generation {
		h.origin = m
		h.editedSinceOrigin = false
	}
	h.timeline = slices.DeleteFunc(h.timeline, func(old *moment) bool { return old.Generation >= m.Generation })
	h.keep(m)
}
