package bits

import "slices"

// With the short period, each of a tile's two phases has a buffer of its own. With the long one, equal phases
// share a buffer, and so none is written in place: an edit first unshares it, and a step writes a draft.
const (
	shortPeriod = 2
	longPeriod  = 12
)

// lengthen goes over to the long period. A tile's two phases stand for all twelve, which is right if it is resting.
func (s *store) lengthen() {
	s.period = longPeriod
	for _, t := range s.tiles {
		still := t.pair[0].version == t.pair[1].version && slices.Equal(t.pair[0].cells, t.pair[1].cells)
		if still {
			t.pair[1] = t.pair[0]
			s.buffers--
		}
		t.lengthen()
	}
}

func (t *tile) lengthen() {
	t.phases = slices.Repeat(t.pair[:], longPeriod/shortPeriod)
	t.pair = [2]phase{}
}

// shorten goes back to the short period, keeping the present and the generation before it.
func (s *store) shorten() {
	now, before := s.now, s.before()
	for _, t := range s.tiles {
		s.unshare(t)
		t.pair[now&1] = t.phases[now]
		t.pair[before&1] = t.phases[before]
		t.phases = t.pair[:]
	}
	s.period = shortPeriod
	s.now = now & 1
	s.buffers = shortPeriod * len(s.tiles)
}

// before returns the phase of the generation before the present.
func (s *store) before() int { return (s.now + s.period - 1) % s.period }

func sameBuffer(a, b []uint64) bool { return &a[0] == &b[0] }

// sharers counts the phases that have this buffer.
func (t *tile) sharers(cells []uint64) int {
	n := 0
	for i := range t.phases {
		if sameBuffer(t.phases[i].cells, cells) {
			n++
		}
	}
	return n
}

// buffers counts the different buffers of the phases.
func (t *tile) buffers() int {
	n := 0
	for i := range t.phases {
		sharesIt := func(p phase) bool { return sameBuffer(p.cells, t.phases[i].cells) }
		if !slices.ContainsFunc(t.phases[:i], sharesIt) {
			n++
		}
	}
	return n
}

// unshare gives a tile's present phase a buffer of its own, so that it can be written.
func (s *store) unshare(t *tile) {
	present := &t.phases[s.now]
	if t.sharers(present.cells) > 1 {
		present.cells = append(s.newBuffer()[:0], present.cells...)
		s.buffers++
	}
}

// draft returns the worker's spare buffer, holding a copy of cells.
func (w *worker) draft(cells []uint64) []uint64 {
	if w.spareBuffer == nil {
		w.spareBuffer = w.newBuffer()
	}
	copy(w.spareBuffer, cells)
	return w.spareBuffer
}

// keepDraft makes the worker's draft the cells of a phase, or has it share another phase's buffer if that is equal.
func (w *worker) keepDraft(t *tile, next *phase) {
	draft, replaced := w.spareBuffer, next.cells
	if equal := t.phaseEqualTo(next, draft); equal != nil {
		*next = *equal
	} else {
		next.cells = draft
		w.spareBuffer = nil
		w.buffersTaken++
	}
	if t.sharers(replaced) == 0 {
		w.spareBuffer = replaced
		w.buffersTaken--
	}
}

// phaseEqualTo returns another phase that has the cells that p is about to have, or nil.
func (t *tile) phaseEqualTo(p *phase, cells []uint64) *phase {
	for i := range t.phases {
		other := &t.phases[i]
		if other != p && other.occupied == p.occupied && slices.Equal(other.cells, cells) {
			return other
		}
	}
	return nil
}
