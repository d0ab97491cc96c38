package bits

import (
	"slices"

	"github.com/voxlife/voxlife/world/internal/circuit"
	"github.com/voxlife/voxlife/world/internal/kernel"
)

// A worker steps tiles on one thread, in memory of its own.
type worker struct {
	*store
	*plan
	// call is the one of calls that is for the plan's kernel.
	call    *kernel.Call
	calls   []*kernel.Call
	columns columns
	// ringColumns are kept from the start of a ring to its end.
	ringColumns [2][]uint64
	// ahead is for the kernel to fetch while it computes.
	ahead   [3][]uint64
	sources [3 * 3 * 3 * 3 * 3]*phase // of the column being gathered, by row of directions

	spareBuffer  []uint64 // one that no tile has
	buffersTaken int      // by tiles, less those given up
	quiet        int      // tiles that did not change, or did in few bands
}

// The sides of a tile along x, which index its columns.
const (
	westSide = iota
	ownSide
	eastSide
	sides
)

type columns [sides][]uint64

const allBits = ^uint64(0)

func newWorker(st *stepper) *worker {
	w := &worker{store: st.store, plan: &st.plan}
	for side := range w.columns {
		w.columns[side] = kernel.Aligned(len(w.zeros))
	}
	for i := range w.ringColumns {
		w.ringColumns[i] = kernel.Aligned(len(w.zeros))
	}
	return w
}

func (w *worker) takeCall() {
	for _, w.call = range w.calls {
		if w.call.IsFor(w.kernel) {
			return
		}
	}
	w.call = w.kernel.NewCall()
	w.calls = append(w.calls, w.call)
}

// target returns the buffer for a tile's next phase. With the long period, phases share buffers, so that is a copy.
func (w *worker) target(t *tile) []uint64 {
	if w.period == longPeriod {
		return w.draft(t.phases[w.next].cells)
	}
	return t.phases[w.next].cells
}

func (w *worker) stepTile(t *tile, gathered *columns) {
	if t.seams != nil {
		w.stitch(t.seams, gathered)
	}
	w.lookAhead(t)
	call := w.call
	call.Shorten(0)
	if w.fields != nil {
		call.Locate(w.Box(t.key).Min.Add(w.firstRow), w.generation, w.fields)
	}
	changed, occupied := w.runKernel(call, t, gathered, w.target(t), 0)
	if w.unwatched {
		w.recordUnwatched(t)
		return
	}
	var faces faceSet
	switch {
	case changed == 0:
	case w.sweeping:
		faces = allFaces
	default:
		faces = w.facesOf(t, changed, call.Scratch)
	}
	t.due = 0
	t.seenIn = everywhere
	w.record(t, faces, occupied)
	if w.recipe.restless {
		w.keepAwake(t)
	}
}

// keepAwake has a tile of a restless rule, and those that see it, step again if it has any cells. So one that
// is not active is empty in both phases and sees nothing, which is all that such a rule is sure to leave alone.
func (w *worker) keepAwake(t *tile) {
	now, next := &t.phases[w.now], &t.phases[w.next]
	switch {
	case w.sweeping || w.recipe.FillsEmptySpace():
		t.changed = allFaces
	case next.occupied != 0:
		t.changed = w.seenFaces(t, next)
	case now.occupied != 0:
		t.changed = anyCell
	}
}

// runKernel steps a tile from one word on. The columns are already cut to start there.
func (w *worker) runKernel(call *kernel.Call, t *tile, from *columns, target []uint64, start int) (
	changed, occupied uint64,
) {
	call.Set(circuit.West, from[westSide])
	call.Set(circuit.Center, from[ownSide])
	call.Set(circuit.East, from[eastSide])
	call.Set(circuit.Old, t.phases[w.now].cells[start:])
	call.Set(circuit.New, target[start:])
	call.Set(circuit.Mask, t.shape.mask[start:])
	call.SetShifts(t.shape.westWidth-w.Reach, t.shape.width-w.Reach)
	if w.prefetch {
		call.Prefetch(w.ahead[0][start:], w.ahead[1][start:], w.ahead[2][start:])
	}
	return w.kernel.Run(call)
}

func (w *worker) recordUnwatched(t *tile) {
	t.due = 0
	t.seenIn = everywhere
	w.record(t, allFaces, allBits>>(64-t.shape.width))
}

// record takes the outcome of a tile's step.
func (w *worker) record(t *tile, changed faceSet, occupied uint64) {
	now, next := &t.phases[w.now], &t.phases[w.next]
	if w.redoing {
		changed = allFaces
		t.seenIn = everywhere
	}
	t.changed = changed
	next.occupied = occupied
	if changed == 0 {
		if !w.recipe.restless || occupied == 0 {
			w.quiet++
		}
		if next.version != now.version && slices.Equal(next.cells, now.cells) {
			next.version = now.version // so that a still tile keeps one version
		}
	} else {
		next.version = w.clock
		next.population = 0
		if w.period == longPeriod {
			w.keepDraft(t, next)
		}
	}
	if t.unsettled > 0 {
		t.unsettled--
	}
	if t.unsettled > 0 {
		t.changed |= anyCell
		t.seenIn[ownSide] = allBands
	}
}

// Distances in a tile's list of directions.
const alongX, alongY, alongZ = 1, 3, 9

func (w *worker) lookAhead(t *tile) {
	if w.prefetch {
		w.ahead[0], w.ahead[1], w.ahead[2] = w.neededAfter(t)
	}
}

// neededAfter returns the memory that the tiles after t will be the first to touch:
// the next one's target, and what lies beyond it along y and along z.
func (w *worker) neededAfter(t *tile) (a, b, c []uint64) {
	own, east := t.phases[w.now].cells, t.east()
	if east == nil || w.Dims == 1 {
		return own, own, own
	}
	beyond := func(direction int) []uint64 {
		if near := east.around[len(east.around)/2+direction]; near != nil {
			return near.phases[w.now].cells
		}
		return own
	}
	target := own
	if w.period == shortPeriod { // otherwise another thread may be replacing it
		target = east.phases[w.next].cells
	}
	switch {
	case w.Dims == 2:
		return target, beyond(alongX), own
	case w.planes > 1:
		return target, beyond(0), beyond(alongX + alongY)
	default:
		return target, beyond(alongX + alongY), beyond(alongX + alongY + alongZ)
	}
}
