package bits

import (
	"slices"

	"github.com/voxlife/voxlife/world/internal/circuit"
	"github.com/voxlife/voxlife/world/internal/kernel"
)

// cachedWords is the most that stay in the caches from one generation to the next.
const cachedWords = 1 << 13

// A worker is the memory that one thread steps tiles in.
type worker struct {
	calls   [2]*kernel.Call
	columns [3][]uint64
	sources [3 * 3 * 3 * 3 * 3]*phase // of the column being gathered, by row of directions
	spare   []uint64                  // a buffer that no tile has
	buffers int                       // taken by tiles, less those given up
	quiet   int                       // tiles that did not change, or did in few bands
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

// neededBits marks the cells of a word that t sees in its west (0), own (1) or east (2) tile.
func (e *Engine) neededBits(t *tile, side int) uint64 {
	return [3]uint64{e.edgeBits() << (t.shape.westWidth - e.Reach), ^uint64(0), e.edgeBits()}[side]
}

// follower returns the tile after t in its run, or nil.
func (e *Engine) follower(t *tile) *tile {
	if next := t.around[len(t.around)/2+1]; next != nil && next.round == e.round && e.follows(next) {
		return next
	}
	return nil
}

// stepRun steps tiles eastward. Each one's east column is the next one's center, so most columns are gathered once.
func (e *Engine) stepRun(w *worker, t *tile) {
	if e.banded && !e.boiling {
		for ; t != nil; t = e.follower(t) {
			changed, occupied := e.stepBands(w, t, e.target(w, t))
			e.record(w, t, changed, occupied)
		}
		return
	}
	west := e.gather(w, w.columns[0], t, 0, e.neededBits(t, 0), 0, e.Body)
	center := e.gather(w, w.columns[1], t, 1, ^uint64(0), 0, e.Body)
	for i := 2; t != nil; i++ {
		next, needed := e.follower(t), ^uint64(0)
		if next == nil {
			needed = e.edgeBits()
		}
		east := e.gather(w, w.columns[i%3], t, 2, needed, 0, e.Body)
		e.stepTile(w, t, &[3][]uint64{west, center, east})
		t, west, center = next, center, east
	}
}

// gather copies the live cells of t's west (0), own (1) or east (2) tile into column: the words
// from start up to end, and the halo. It skips the tiles that have none among the needed bits.
func (e *Engine) gather(w *worker, column []uint64, t *tile, side int, needed uint64, start, end int) []uint64 {
	sources, empty := w.sources[:len(t.around)/3], t.seams == nil
	for row := range sources {
		sources[row] = &e.absent
		if near := t.around[3*row+side]; near != nil && near.phases[e.now].occupied&needed != 0 {
			sources[row], empty = &near.phases[e.now], false
		}
	}
	if empty {
		return e.zeros
	}
	copy(column[e.lead+start:], sources[len(sources)/2].cells[start:end])
	for i := range t.shape.halo {
		s := &t.shape.halo[i]
		if s.count == 1 {
			column[s.to] = sources[s.row].cells[s.from]
			continue
		}
		from, to := sources[s.row].cells[s.from:], column[s.to:]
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

// target returns the buffer for a tile's next phase. With the long period, phases share buffers, so that is a copy.
func (e *Engine) target(w *worker, t *tile) []uint64 {
	if e.period == longPeriod {
		return e.draft(w, t.phases[e.next].cells)
	}
	return t.phases[e.next].cells
}

func (e *Engine) stepTile(w *worker, t *tile, columns *[3][]uint64) {
	if t.seams != nil {
		e.stitch(t.seams, *columns)
	}
	call, faces := w.calls[e.now&1], faceSet(0)
	call.Shorten(0)
	changed, occupied := e.runKernel(call, t, columns, e.target(w, t), 0)
	if changed != 0 && e.boiling {
		faces = allFaces
	} else if changed != 0 {
		faces = e.facesOf(t, changed, call.Scratch)
	}
	t.due, t.seenIn = 0, everywhere
	e.record(w, t, faces, occupied)
}

// runKernel steps a tile from one word on. The columns are already cut to start there.
func (e *Engine) runKernel(call *kernel.Call, t *tile, columns *[3][]uint64, target []uint64, start int) (changed, occupied uint64) {
	call.Set(circuit.West, columns[0])
	call.Set(circuit.Center, columns[1])
	call.Set(circuit.East, columns[2])
	call.Set(circuit.Old, t.phases[e.now].cells[start:])
	call.Set(circuit.New, target[start:])
	call.Set(circuit.Mask, t.shape.mask[start:])
	call.SetShifts(t.shape.westWidth-e.Reach, t.shape.width-e.Reach)
	if len(e.active)*e.Body > cachedWords {
		a, b, c := e.lookAhead(t)
		call.Prefetch(a[start:], b[start:], c[start:])
	}
	return e.kernels[e.now&1].Run(call)
}

// record takes the outcome of a tile's step.
func (e *Engine) record(w *worker, t *tile, changed faceSet, occupied uint64) {
	now, next := &t.phases[e.now], &t.phases[e.next]
	if e.redoing {
		changed, t.seenIn = allFaces, everywhere
	}
	if t.changed = changed; changed != 0 {
		if next.occupied, next.version, next.population = occupied, e.clock, 0; e.period == longPeriod {
			w.keep(t, next)
		}
	} else if w.quiet++; next.version != now.version && slices.Equal(next.cells, now.cells) {
		next.version = now.version
	}
	if t.edited > 0 {
		if t.edited--; t.edited > 0 {
			t.changed, t.seenIn[1] = t.changed|anyCell, allBands
		}
	}
}

// lookAhead returns, for the kernel to fetch while it computes, the memory that the tiles after t
// will be the first to touch: the next one's target, and what lies beyond it along y and along z.
func (e *Engine) lookAhead(t *tile) (a, b, c []uint64) {
	middle, own := len(t.around)/2, t.phases[e.now].cells
	east := t.around[middle+1]
	if east == nil || e.Dims == 1 {
		return own, own, own
	}
	beyond := func(direction int) []uint64 {
		if near := east.around[middle+direction]; near != nil {
			return near.phases[e.now].cells
		}
		return own
	}
	target := own
	if e.period == shortPeriod { // otherwise another thread may be replacing it
		target = east.phases[e.next].cells
	}
	switch {
	case e.Dims == 2:
		return target, beyond(1), own
	case e.planes > 1:
		return target, beyond(0), beyond(4)
	default:
		return target, beyond(4), beyond(4 + 9)
	}
}
