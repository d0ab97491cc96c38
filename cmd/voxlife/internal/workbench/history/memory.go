package history

import "slices"

const (
	// The past takes at most one part in pastShare of the world's memory limit, and gives way as the world grows.
	pastShare    = 4
	maxPastBytes = 1 << 30
	maxMoments   = 300
)

// Memory returns the bytes that the world and its past take.
func (h *History) Memory() int64 { return h.world.Memory() + h.pastBytes() }

// pastBytes counts each moment once, and leaves out the first, which the history cannot give up.
func (h *History) pastBytes() int64 {
	counted := map[*moment]bool{}
	total := int64(0)
	moments := slices.Clone(h.timeline[1:])
	for _, step := range slices.Concat(h.undo, h.redo) {
		moments = append(moments, step.moment)
	}
	for _, m := range moments {
		if !counted[m] {
			counted[m] = true
			total += m.bytes
		}
	}
	return total
}

// pastBudget returns the bytes that the past may take beside the world as it now is.
func (h *History) pastBudget() int64 {
	limit := h.world.Setup().MaxMemory
	return min(limit/pastShare, limit-h.world.Memory(), maxPastBytes)
}

// keep adds a moment to the end of the timeline.
func (h *History) keep(m *moment) {
	m.stepping = h.stepping
	h.timeline = h.timeline.with(m)
	h.trim()
}

// trim keeps the past within its budget: first by thinning what replay can make again,
// and then by forgetting the oldest edits. The last edit can always be undone.
func (h *History) trim() {
	for h.pastBytes() > h.pastBudget() || len(h.timeline) > maxMoments || len(h.undo) > maxMoments {
		spare, hasSpare := h.timeline.leastMissed()
		switch {
		case hasSpare && len(h.undo) <= maxMoments:
			h.timeline = slices.Delete(h.timeline, spare, spare+1)
		case len(h.undo) > 1 && len(h.undo) >= len(h.timeline):
			h.undo = slices.Delete(h.undo, 0, 1)
		case len(h.timeline) > 2:
			h.timeline = slices.Delete(h.timeline, 0, 1)
		default:
			return
		}
	}
}
