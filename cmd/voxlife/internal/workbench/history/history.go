// Package history is a world with its past. Undo and rewind are one thing here: moments that are kept within a budget,
// with replay between them.
//
//	timeline   E────────·──────·───E─────·──·──·      E was edited, so replay must pass through it
//	         origin                ↑            latest
//	undo                      the world as it was just before that edit
//
// A History is for one goroutine at a time. The cells of a moment never change, so any goroutine may read those.
package history

import (
	"context"
	"errors"
	"time"

	"github.com/voxlife/voxlife/world"
)

// ErrNoChange says that there was nothing to undo or redo.
var ErrNoChange = errors.New("there is no change to take back")

// A History is one world, the generations that it has been through, and its edits.
type History struct {
	world    *world.World
	timeline timeline
	// latest is the furthest generation that the timeline leads to.
	latest int64
	// origin is where the run began, even once the timeline has forgotten it.
	origin     *moment
	undo, redo []undoStep
	// work is as in [Extent.Work], and lastWork the highest that it has been.
	work, lastWork int64
	// editedSinceOrigin says that the origin may lack some edit to the cells.
	editedSinceOrigin bool
	changes, restarts int64
	// beforeStroke is the world as it was when the open stroke began, or nil.
	beforeStroke *moment
	// stepping is the time spent stepping, in all.
	stepping time.Duration
	// copying is the time that the last copy of the world took.
	copying time.Duration
	gpu     gpuSwitch
}

// New makes a world, whose cells must never change, and starts its history.
func New(setup world.Setup) (*History, error) {
	w, err := world.New(setup)
	if err != nil {
		return nil, err
	}
	origin := &moment{Setup: setup, edited: true}
	h := &History{world: w, timeline: timeline{origin}, origin: origin, latest: setup.Generation}
	h.gpu.isOn = setup.Engine == gpuEngine
	return h, nil
}

// World returns the world as it now is, for reading. It is good until the history next changes.
func (h *History) World() *world.World { return h.world }

// Origin returns the world that the run began with.
func (h *History) Origin() world.Setup { return h.origin.Setup }

// CountAsWork gives the last change a new number of [Extent.Work], though it was no edit.
func (h *History) CountAsWork() {
	h.lastWork++
	h.work = h.lastWork
}

// An Extent says how far a history can be traveled, and what has gone into it.
type Extent struct {
	// First and Last are the ends of the timeline.
	First, Last      int64
	CanUndo, CanRedo bool
	// Changes rises whenever the world changes other than by stepping, and Restarts with each [History.Restart].
	Changes, Restarts int64
	// Work numbers what the user has made by hand, and would be sorry to lose. Each edit to the cells gives
	// a new number, and undo brings the old one back. Trying another rule, topology or soup changes nothing.
	Work int64
	// OriginHasEveryEdit says that no cells have been edited since the run began.
	OriginHasEveryEdit bool
	// Stepping is the time spent stepping, in all.
	Stepping time.Duration
}

// Extent returns how far the history can be traveled.
func (h *History) Extent() Extent {
	return Extent{
		First:              h.timeline[0].Generation,
		Last:               h.latest,
		CanUndo:            len(h.undo) > 0,
		CanRedo:            len(h.redo) > 0,
		Changes:            h.changes,
		Restarts:           h.restarts,
		Work:               h.work,
		OriginHasEveryEdit: !h.editedSinceOrigin,
		Stepping:           h.stepping,
	}
}

// Snapshot returns the world as it now is, with cells that later steps and edits do not change.
// It fails only if ctx ends.
func (h *History) Snapshot(ctx context.Context) (world.Setup, error) {
	m := h.timeline.at(h.world.Generation())
	if m == nil || !m.copied || h.beforeStroke != nil {
		var err error
		m, err = h.copyWorld(ctx)
		if err != nil {
			return world.Setup{}, err
		}
	}
	setup := h.world.Setup()
	setup.Cells = m.Cells
	return setup, nil
}

func (h *History) copyWorld(ctx context.Context) (*moment, error) {
	began := time.Now()
	cells, bytes, err := h.world.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	h.copying = time.Since(began)
	m := &moment{Setup: h.world.Setup(), bytes: bytes, copied: true}
	m.Cells = cells
	return m, nil
}

// present returns the world as it now is, from the timeline if it is there.
func (h *History) present() *moment {
	if m := h.timeline.at(h.world.Generation()); m != nil {
		return m
	}
	m, _ := h.copyWorld(context.Background()) // only its context can make it fail
	return m
}

// restore puts another world in place of the present one, which stays if that fails.
func (h *History) restore(setup world.Setup) error {
	if err := h.install(setup); err != nil {
		return err
	}
	h.changes++
	return nil
}

// install is restore for a world that may be no different. It keeps the present options.
func (h *History) install(setup world.Setup) error {
	setup.Options = h.world.Setup().Options
	w, err := h.gpu.newWorld(setup)
	if err != nil {
		return err
	}
	h.world.Close()
	h.world = w
	return nil
}
