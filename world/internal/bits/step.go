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
		if err := e.wake(); err != nil {
			return done, err
		}
		if len(e.active) == 0 {
			e.parity ^= int(n-done) & 1
			break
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
		if t.stirred = false; t.round != e.round && t.occupied == [2]uint64{} {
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

func (e *Engine) stepActive() {
	e.runs = e.runs[:0]
	for _, t := range e.active {
		if t.stirred = true; !e.follows(t) {
			e.runs = append(e.runs, t)
		}
	}
	threads := max(1, min(e.spec.Threads, len(e.active)*e.Body/wordsPerThread))
	if len(e.active) > 8*len(e.runs) && len(e.runs) > 64 { // a dense world past the caches: keep neighbors close in time
		slices.SortFunc(e.runs, func(a, b *tile) int { return a.key.Compare(b.key) })
	}
	for len(e.workers) < threads {
		e.workers = append(e.workers, e.newWorker())
	}
	e.clock++
	if threads > 1 {
		e.team.Run(threads, len(e.runs))
	} else {
		for run := range e.runs {
			e.stepRun(0, run)
		}
	}
	e.parity ^= 1
	e.round++
	e.stirred, e.active = e.active, e.stirred
}

// A worker is the memory that one thread steps tiles in.
type worker struct {
	calls   [2]*kernel.Call
	columns [3][]uint64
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

// stepRun steps tiles eastward. Each one's east column is the next one's center, so most columns are gathered once.
func (e *Engine) stepRun(worker, run int) {
	w, t := e.workers[worker], e.runs[run]
	west := e.gather(w.columns[0], t, 0, 1<<(t.shape.westWidth-1))
	center := e.gather(w.columns[1], t, 1, ^uint64(0))
	for i := 2; ; i++ {
		next := t.around[len(t.around)/2+1]
		if next == nil || next.round != e.round || !e.follows(next) {
			e.stepTile(w, t, west, center, e.gather(w.columns[i%3], t, 2, 1))
			return
		}
		east := e.gather(w.columns[i%3], t, 2, ^uint64(0))
		e.stepTile(w, t, west, center, east)
		t, west, center = next, center, east
	}
}

// gather copies the live cells of t's west (0), own (1) or east (2) tile into
// column, with their halo. If none is among the needed bits, it returns zeros instead.
func (e *Engine) gather(column []uint64, t *tile, side int, needed uint64) []uint64 {
	empty := t.seams == nil
	for i := side; empty && i < len(t.around); i += 3 {
		empty = t.around[i] == nil || t.around[i].occupied[e.parity]&needed == 0
	}
	if empty {
		return e.zeros
	}
	copy(column[e.Lead():], e.present(t.around[len(t.around)/2-1+side])[:e.Body])
	for i := range t.shape.halo {
		s := &t.shape.halo[i]
		from, to := e.present(t.around[3*s.row+side])[s.from:], column[s.to:]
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
	return t.cells[e.parity]
}

func (e *Engine) stepTile(w *worker, t *tile, west, center, east []uint64) {
	if t.seams != nil {
		e.stitch(t.seams, [3][]uint64{west, center, east})
	}
	now, next, call := e.parity, e.parity^1, w.calls[e.parity]
	call.Set(circuit.West, west)
	call.Set(circuit.Center, center)
	call.Set(circuit.East, east)
	call.Set(circuit.Old, t.cells[now])
	call.Set(circuit.New, t.cells[next])
	call.Set(circuit.Mask, t.shape.mask)
	call.SetWidths(t.shape.westWidth, t.shape.width)
	var changed uint64
	changed, t.occupied[next] = e.kernels[now].Run(call)
	if t.changed = 0; changed != 0 {
		t.changed = anyCell | faceSet(changed&1|changed>>(t.shape.width-1)<<1)
		for face := 2; face < 2*e.Dims; face++ {
			if anyBits(call.Scratch, t.shape.faces[face]) {
				t.changed |= 1 << face
			}
		}
		t.version[next], t.population[next] = e.clock, 0
	} else if t.version[next] != t.version[now] && t.occupied[0] == t.occupied[1] && slices.Equal(t.cells[0], t.cells[1]) {
		t.version[next] = t.version[now]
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
