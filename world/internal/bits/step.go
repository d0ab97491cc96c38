package bits

import (
	"context"
	"slices"

	"github.com/voxlife/voxlife/world/internal/circuit"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/internal/kernel"
)

const (
	// runLength caps a run, so that a wide world still has tasks for every thread.
	runLength = 16
	// boilingSpell is how often a boiling world is looked at again.
	boilingSpell = 32
	// wordsPerThread is the least work that repays waking a thread.
	wordsPerThread = 1 << 15
)

// Step implements [engine.Engine].
func (e *Engine) Step(ctx context.Context, n int64) (int64, error) {
	cancelled := ctx.Done()
	for done := range n {
		if engine.Cancelled(cancelled) {
			return done, ctx.Err()
		}
		if e.period == longPeriod && e.cramped() {
			e.shorten()
		}
		if !e.boiling {
			if err := e.wake(); err != nil {
				return done, err
			}
			if len(e.active) == 0 {
				e.now = (e.now + int((n-done)%int64(e.period))) % e.period
				break
			}
			e.findRuns()
			e.watchForCycles()
		}
		e.stepActive()
		e.spec.Progress.Add(1)
	}
	return n, nil
}

// wake finds the tiles that must step, from those that last stepped or were
// edited, and frees the ones left empty. After a failure it can be called again.
func (e *Engine) wake() error {
	for _, t := range e.stirred {
		if t.changed == 0 {
			continue
		}
		for i, near := range t.around {
			if near != nil && near.round == e.round || e.directions[i].faces&^t.changed != 0 {
				continue
			}
			if err := e.wakeNeighbor(t, i); err != nil {
				return err
			}
		}
		if t.seams != nil {
			for _, key := range t.seams.sources {
				near, err := e.tileAt(key)
				if err != nil {
					return err
				}
				e.activate(near)
			}
		}
	}
	for _, t := range e.stirred {
		if t.stirred = false; t.round != e.round && t.empty() {
			e.free(t)
		}
	}
	clear(e.stirred)
	e.stirred = e.stirred[:0]
	return nil
}

func (e *Engine) wakeNeighbor(t *tile, direction int) (err error) {
	near := t.around[direction]
	if near == nil {
		key, ok := e.neighborKey(t.key, e.directions[direction].step)
		if !ok {
			return nil
		}
		if near, err = e.tileAt(key); err != nil {
			return err
		}
	}
	e.activate(near)
	return nil
}

func (e *Engine) activate(t *tile) {
	if t.round != e.round {
		t.round, e.active = e.round, append(e.active, t)
	}
}

// follows reports whether t is stepped straight after its west neighbor, whose columns it then reuses.
func (e *Engine) follows(t *tile) bool {
	west := t.around[len(t.around)/2-1]
	return t.key[0]%runLength != 0 && west != nil && west.round == e.round && t.seams == nil && west.seams == nil
}

func (e *Engine) findRuns() {
	e.runs = e.runs[:0]
	for _, t := range e.active {
		if t.stirred = true; !e.follows(t) {
			e.runs = append(e.runs, t)
		}
	}
	if len(e.active) > 3*len(e.runs) && len(e.runs) > 64 { // a dense world past the caches: keep neighbors close in time
		slices.SortFunc(e.runs, func(a, b *tile) int { return a.key.Compare(b.key) })
	}
}

func (e *Engine) stepActive() {
	threads := max(1, min(e.spec.Threads, len(e.active)*e.Body/wordsPerThread))
	for len(e.workers) < threads {
		e.workers = append(e.workers, e.newWorker())
	}
	e.clock++
	e.next = (e.now + 1) % e.period
	// Each task is several runs in a row, so that a thread finds its neighbors in its own cache.
	e.runsPerTask = len(e.runs)/(24*threads) + 1
	e.team.Run(threads, (len(e.runs)+e.runsPerTask-1)/e.runsPerTask)
	e.now = e.next
	quiet := 0
	for _, w := range e.workers {
		quiet, e.buffers, w.quiet, w.buffers = quiet+w.quiet, e.buffers+w.buffers, 0, 0
	}
	if e.boiling = len(e.active) == e.allTiles && 16*quiet <= len(e.active) && e.period == shortPeriod && e.clock%boilingSpell != 0 && e.probe.due == 0; !e.boiling {
		e.round++
		e.stirred, e.active = e.active, e.stirred
	}
}

func (e *Engine) stepTask(worker, task int) {
	for _, first := range e.runs[task*e.runsPerTask : min((task+1)*e.runsPerTask, len(e.runs))] {
		e.stepRun(e.workers[worker], first)
	}
}

// A worker is the memory that one thread steps tiles in.
type worker struct {
	calls   [2]*kernel.Call
	columns [3][]uint64
	spare   []uint64 // a buffer that no tile has
	buffers int      // taken by tiles, less those given up
	quiet   int      // tiles that did not change
}

func (e *Engine) newWorker() *worker {
	w := &worker{calls: [2]*kernel.Call{e.kernels[0].NewCall()}}
	if w.calls[1] = w.calls[0]; e.kernels[1] != e.kernels[0] {
		w.calls[1] = e.kernels[1].NewCall()
	}
	for i := range w.columns {
		w.columns[i] = kernel.Aligned(e.Column())
	}
	return w
}

// edgeBits marks the cells of a word that its west neighbor sees.
func (e *Engine) edgeBits() uint64 { return 1<<e.Reach - 1 }

// stepRun steps tiles eastward. Each one's east column is the next one's center, so most columns are gathered once.
func (e *Engine) stepRun(w *worker, t *tile) {
	west := e.gather(w.columns[0], t, 0, e.edgeBits()<<(t.shape.westWidth-e.Reach))
	center := e.gather(w.columns[1], t, 1, ^uint64(0))
	for i := 2; ; i++ {
		next := t.around[len(t.around)/2+1]
		if next == nil || next.round != e.round || !e.follows(next) {
			e.stepTile(w, t, west, center, e.gather(w.columns[i%3], t, 2, e.edgeBits()))
			return
		}
		east := e.gather(w.columns[i%3], t, 2, ^uint64(0))
		e.stepTile(w, t, west, center, east)
		t, west, center = next, center, east
	}
}

// gather copies the live cells of t's west (0), own (1) or east (2) tile into
// column, with their halo. It skips the tiles that have none among the needed bits.
func (e *Engine) gather(column []uint64, t *tile, side int, needed uint64) []uint64 {
	source := func(row int) *phase {
		if near := t.around[3*row+side]; near != nil && near.phases[e.now].occupied&needed != 0 {
			return &near.phases[e.now]
		}
		return &e.absent
	}
	empty, rows := t.seams == nil, len(t.around)/3
	for row := 0; empty && row < rows; row++ {
		empty = source(row) == &e.absent
	}
	if empty {
		return e.zeros
	}
	copy(column[e.lead:], source(rows / 2).cells[:e.Body])
	for i := range t.shape.halo {
		s := &t.shape.halo[i]
		from, to := source(s.row).cells[s.from:], column[s.to:]
		if s.step == 1 && s.count > 2 {
			copy(to[:s.count], from)
			continue
		}
		from = from[:(s.count-1)*s.step+1]
		to = to[:len(from)]
		for j, step := uint(0), uint(s.step); j < uint(len(from)); j += step {
			to[j] = from[j]
		}
	}
	return column
}

func (e *Engine) present(t *tile) []uint64 {
	if t == nil {
		return e.zeros
	}
	return t.phases[e.now].cells
}

func (e *Engine) stepTile(w *worker, t *tile, west, center, east []uint64) {
	if t.seams != nil {
		e.stitch(t.seams, [3][]uint64{west, center, east})
	}
	now, next, call := &t.phases[e.now], &t.phases[e.next], w.calls[e.now&1]
	target := next.cells
	if e.period == longPeriod { // phases share buffers, so the step is made on a copy
		target = e.draft(w, target)
	}
	call.Set(circuit.West, west)
	call.Set(circuit.Center, center)
	call.Set(circuit.East, east)
	call.Set(circuit.Old, now.cells)
	call.Set(circuit.New, target)
	call.Set(circuit.Mask, t.shape.mask)
	call.SetShifts(t.shape.westWidth-e.Reach, t.shape.width-e.Reach)
	e.lookAhead(call, t)
	changed, occupied := e.kernels[e.now&1].Run(call)
	if t.changed = 0; changed != 0 {
		t.changed = anyCell | faceSet(min(changed&e.edgeBits(), 1)|min(changed>>(t.shape.width-e.Reach), 1)<<1)
		for face := 2; face < 2*e.Dims; face++ {
			if anyBits(call.Scratch, t.shape.faces[face]) {
				t.changed |= 1 << face
			}
		}
		if next.occupied, next.version, next.population = occupied, e.clock, 0; e.period == longPeriod {
			w.keep(t, next)
		}
	} else if w.quiet++; next.version != now.version && next.occupied == now.occupied && slices.Equal(next.cells, now.cells) {
		next.version = now.version
	}
	if t.edited > 0 {
		if t.edited--; t.edited > 0 {
			t.changed |= anyCell
		}
	}
}

func anyBits(words []uint64, spans []span) bool {
	for _, s := range spans {
		for i, end := s.to, s.to+s.count*s.step; i < end; i += s.step {
			if words[i] != 0 {
				return true
			}
		}
	}
	return false
}

// lookAhead has the kernel fetch, while it computes, the memory that the tiles after t will be
// the first to touch: the next one's target, and what lies beyond it along y and along z.
func (e *Engine) lookAhead(call *kernel.Call, t *tile) {
	middle, own := len(t.around)/2, t.phases[e.now].cells
	east := t.around[middle+1]
	if east == nil || e.Dims == 1 {
		call.Prefetch(own, own, own)
		return
	}
	beyond := func(direction int) []uint64 {
		if near := east.around[middle+direction]; near != nil {
			return near.phases[e.now].cells
		}
		return own
	}
	switch target := east.phases[e.next].cells; {
	case e.planes > 1:
		call.Prefetch(target, beyond(0), beyond(4))
	case e.Dims == 2:
		call.Prefetch(target, beyond(1), own)
	default:
		call.Prefetch(target, beyond(4), beyond(4+9))
	}
}
