package workbench

import (
	"cmp"
	"slices"

	"github.com/voxlife/voxlife/world"
)

const (
	// A history takes at most this part of its session's memory, and gives way as the world grows.
	historyShare    = 4
	maxHistoryBytes = 1 << 30
)

// A share is what a session may take of the window's one memory limit: all that the hidden session leaves.
// It is made on the window's goroutine, and used on the simulation's.
type share struct {
	limit  int64
	hidden *session // nil if only one world is open
}

// shareOfSlot returns the share of the document in a slot.
func (b *Workbench) shareOfSlot(slot int) share {
	s := share{limit: b.options.maxMemory()}
	if other := b.documents[1-slot]; other != nil {
		s.hidden = other.session
	}
	return s
}

// presentShare returns the share of the document on show.
func (b *Workbench) presentShare() share {
	if b.IsFlatWorld() {
		return b.shareOfSlot(0)
	}
	return b.shareOfSlot(1)
}

func (o *Options) maxMemory() int64 { return cmp.Or(o.World.MaxMemory, world.DefaultMaxMemory()) }

func (s share) bytes() int64 {
	if s.hidden == nil {
		return s.limit
	}
	return max(1, s.limit-s.hidden.world.Memory()-s.hidden.historyBytes())
}

// keepWithin gives the session its share, before any work on it.
func (s *session) keepWithin(share share) { s.world.SetMaxMemory(share.bytes()) }

// historyBudget returns the bytes that the history may take beside the world as it now is.
func (s *session) historyBudget() int64 {
	limit := s.world.Setup().MaxMemory
	return min(limit/historyShare, limit-s.world.Memory(), maxHistoryBytes)
}

// historyBytes counts each moment once, and leaves out the first, which the history cannot give up.
func (s *session) historyBytes() int64 {
	counted := map[*moment]bool{}
	total := int64(0)
	for _, m := range slices.Concat(s.timeline[1:], s.undo, s.redo) {
		if !counted[m] {
			counted[m] = true
			total += m.bytes
		}
	}
	return total
}
