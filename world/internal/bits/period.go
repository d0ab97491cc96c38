package bits

import "slices"

// A tile rests while all around it is as it was a period ago. The period starts
// at 2, which costs no memory beyond what stepping needs. When most of the active
// tiles turn out to repeat every 12 generations, as oscillators of period 3, 4 and
// 6 do, the engine keeps twelve phases. Equal phases share a buffer, so that costs little while it lasts.
const (
	shortPeriod = 2
	longPeriod  = 12

	firstProbe, rarestProbe = 8, 1024
	probeTiles              = 16
	// probeFrom is the fewest active tiles that are worth probing.
	probeFrom = 48
)

// A probe is a sample of the active tiles, to be compared with them a long period later.
type probe struct {
	wait, interval int // in steps: until the next, and between the last two
	left           int // steps until the comparison, or 0
	tiles          []*tile
	copies         []uint64
}

// watchForCycles is called with the active tiles known, just before they step.
func (e *Engine) watchForCycles() {
	p, words := &e.probe, e.planes*e.Body
	switch {
	case e.period == longPeriod:
	case p.left > 1:
		p.left--
	case p.left == 1:
		repeated := 0
		for i, t := range p.tiles {
			if t.round == e.round && slices.Equal(t.phases[e.now].cells, p.copies[i*words:][:words]) {
				repeated++
			}
		}
		p.interval = min(p.interval+p.interval/4+1, rarestProbe)
		if p.left, p.wait = 0, p.interval; 8*repeated >= 7*probeTiles && !e.cramped() {
			e.lengthen()
		}
	case p.wait > 0:
		p.wait--
	case len(e.active) >= probeFrom:
		p.left, p.tiles, p.copies = longPeriod, p.tiles[:0], p.copies[:0]
		for i := range probeTiles {
			t := e.active[i*len(e.active)/probeTiles]
			p.tiles, p.copies = append(p.tiles, t), append(p.copies, t.phases[e.now].cells...)
		}
	}
}

// lengthen goes over to the long period. A resting tile's two phases hold for all twelve; an active one must step through them.
func (e *Engine) lengthen() {
	e.period = longPeriod
	for _, t := range e.tiles {
		if still := t.pair[0].version == t.pair[1].version && slices.Equal(t.pair[0].cells, t.pair[1].cells); still {
			t.pair[1], e.buffers = t.pair[0], e.buffers-1
		}
		t.lengthen()
	}
	for _, t := range e.active {
		t.edited, t.due = longPeriod, allBands
	}
}

func (t *tile) lengthen() {
	t.phases = slices.Repeat(t.pair[:], longPeriod/shortPeriod)
	t.pair = [2]phase{}
}

// cramped reports whether the long period's buffers are too many, or may be after one more step.
func (e *Engine) cramped() bool {
	return e.buffers > 5*len(e.tiles) || e.Memory()+int64(len(e.stirred)+len(e.active))*e.bufferBytes > e.spec.MaxMemory/2
}

// shorten goes back to the short period, keeping the present and the generation before it.
func (e *Engine) shorten() {
	now, before := e.now, (e.now+longPeriod-1)%longPeriod
	e.period, e.now = shortPeriod, now&1
	for _, t := range e.tiles {
		e.unshare(t, now)
		t.pair[now&1], t.pair[before&1] = t.phases[now], t.phases[before]
		t.phases = t.pair[:]
		e.touch(t, allFaces)
	}
	e.buffers, e.probe.wait = 2*len(e.tiles), rarestProbe
}

func sameBuffer(a, b []uint64) bool { return &a[0] == &b[0] }

// sharers counts the phases that have this buffer.
func (t *tile) sharers(cells []uint64) (n int) {
	for i := range t.phases {
		if sameBuffer(t.phases[i].cells, cells) {
			n++
		}
	}
	return n
}

// buffers counts the different buffers of the phases.
func (t *tile) buffers() (n int) {
	for i := range t.phases {
		if !slices.ContainsFunc(t.phases[:i], func(p phase) bool { return sameBuffer(p.cells, t.phases[i].cells) }) {
			n++
		}
	}
	return n
}

// unshare gives one phase a buffer of its own, so that it can be written.
func (e *Engine) unshare(t *tile, index int) {
	if p := &t.phases[index]; t.sharers(p.cells) > 1 {
		p.cells, e.buffers = append(e.newBuffer()[:0], p.cells...), e.buffers+1
	}
}

// draft returns the worker's spare buffer, holding a copy of cells.
func (e *Engine) draft(w *worker, cells []uint64) []uint64 {
	if w.spare == nil {
		w.spare = e.newBuffer()
	}
	copy(w.spare, cells)
	return w.spare
}

// keep makes the worker's draft the cells of a phase, sharing another phase's buffer if that is equal.
func (w *worker) keep(t *tile, next *phase) {
	draft, replaced := w.spare, next.cells
	next.cells, w.spare = draft, nil
	w.buffers++
	for i := range t.phases {
		if other := &t.phases[i]; other != next && other.occupied == next.occupied && slices.Equal(other.cells, draft) {
			*next, w.spare = *other, draft
			w.buffers--
			break
		}
	}
	if t.sharers(replaced) == 0 {
		w.spare = replaced
		w.buffers--
	}
}
