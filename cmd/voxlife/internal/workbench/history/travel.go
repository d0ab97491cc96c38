package history

import (
	"context"
	"time"

	"github.com/voxlife/voxlife/world"
)

// stepsPerCopy is how many times as long the world must step as a copy takes, so that copies cost little of the run.
const stepsPerCopy = 12

// A Stepper advances a world on behalf of whatever watches it.
type Stepper interface {
	Step(ctx context.Context, w *world.World, n int64) error
	// Lead returns how many generations before the one on show it needs to have stepped through.
	Lead(w *world.World) int64
}

// Seek goes to a generation of the timeline, or to its nearer end.
func (h *History) Seek(ctx context.Context, stepper Stepper, generation int64) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	generation = min(max(generation, h.timeline[0].Generation), h.latest)
	start := h.timeline[h.timeline.indexUpTo(generation-stepper.Lead(h.world))]
	isBehind := generation < h.world.Generation()
	isShortcut := start.Generation > h.world.Generation()
	if isBehind || isShortcut {
		if err := h.restore(start.Setup); err != nil {
			return err
		}
	}
	return h.Step(ctx, stepper, generation-h.world.Generation())
}

// Step advances n generations, through any edits that lie ahead. If it ends early, the world is at a whole generation.
func (h *History) Step(ctx context.Context, stepper Stepper, n int64) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	began := time.Now()
	target := h.world.Generation() + n
	if err := h.replayEdits(ctx, stepper, target); err != nil {
		return err
	}
	err := stepper.Step(ctx, h.world, target-h.world.Generation())
	h.stepping += time.Since(began)
	if h.world.Generation() > h.latest {
		h.extend(ctx)
	}
	return err
}

// replayEdits goes to the last edit that lies between the present and a target, if there is one.
func (h *History) replayEdits(ctx context.Context, stepper Stepper, target int64) error {
	for _, m := range h.timeline[h.timeline.indexUpTo(h.world.Generation())+1:] {
		if !m.edited || m.Generation > target {
			continue
		}
		if err := stepper.Step(ctx, h.world, m.Generation-h.world.Generation()); err != nil {
			return err
		}
		if err := h.restore(m.Setup); err != nil {
			return err
		}
	}
	return nil
}

// extend makes the present the end of the timeline, and keeps it as a moment if replay would otherwise be slow.
func (h *History) extend(ctx context.Context) {
	h.latest = h.world.Generation()
	replay := h.stepping - h.timeline.newest().stepping
	if replay <= max(shortReplay, stepsPerCopy*h.copying) {
		return
	}
	if h.world.Memory() >= h.pastBudget() {
		h.trim()
		return
	}
	if m, err := h.copyWorld(ctx); err == nil {
		h.keep(m)
	}
}
