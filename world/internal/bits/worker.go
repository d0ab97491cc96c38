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
	kernels [2]*kernel.Kernel
	calls   [2]*kernel.Call
	columns columns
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
	w := &worker{store: st.store, plan: &st.plan, kernels: st.kernels}
	w.calls[0] = w.kernels[0].NewCall()
	w.calls[1] = w.calls[0]
	if w.kernels[1] != w.kernels[0] {
		w.calls[1] = w.kernels[1].NewCall()
	}
	for side := range w.columns {
		w.columns[side] = kernel.Aligned(len(w.zeros))
	}
	return w
}

// stepRun steps tiles eastward. Each one's east column is the next one's center, so most columns are gathered once.
func (w *worker) stepRun(t *tile) {
	if w.banded && !w.sweeping {
		for ; t != nil; t = t.nextInRun(w.round) {
			w.stepBands(t)
		}
		return
	}
	west := w.gather(w.columns[0], t, westSide, w.seenBits(t, westSide), 0, w.Body)
	center := w.gather(w.columns[1], t, ownSide, allBits, 0, w.Body)
	for i := 2; t != nil; i++ {
		next := t.nextInRun(w.round)
		needed := allBits
		if next == nil {
			needed = w.seenBits(t, eastSide)
		}
		east := w.gather(w.columns[i%sides], t, eastSide, needed, 0, w.Body)
		w.stepTile(t, &columns{west, center, east})
		t, west, center = next, center, east
	}
}

// seenBits marks the cells of a word that t sees in the tile on one side.
func (g *geometry) seenBits(t *tile, side int) uint64 {
	switch side {
	case westSide:
		return g.edgeBits() << (t.shape.westWidth - g.Reach)
	case eastSide:
		return g.edgeBits()
	}
	return allBits
}

// gather copies the seen planes of the tile on one side of t into column: the words
// from start up to end, and the halo. It skips the tiles that have none among the needed bits.
func (w *worker) gather(column []uint64, t *tile, side int, needed uint64, start, end int) []uint64 {
	sources := w.sources[:len(t.around)/sides]
	empty := t.seams == nil
	for row := range sources {
		sources[row] = &w.absent
		if near := t.around[sides*row+side]; near != nil && near.phases[w.now].occupied&needed != 0 {
			sources[row] = &near.phases[w.now]
			empty = false
		}
	}
	if empty {
		return w.zeros
	}
	own := sources[len(sources)/2]
	for plane := range w.seen {
		into, from := column[plane*w.Spacing:], plane*w.Body
		copy(into[w.lead+start:], own.cells[from+start:from+end])
		copyHalo(into, t.shape.halo, sources, from)
	}
	return column
}

// copyHalo fills the halo of one plane of a column, from the plane of each source that starts at a word.
func copyHalo(column []uint64, halo []span, sources []*phase, plane int) {
	for i := range halo {
		s := &halo[i]
		if s.count == 1 {
			column[s.to] = sources[s.row].cells[plane+s.from]
			continue
		}
		from, to := sources[s.row].cells[plane+s.from:], column[s.to:]
		if s.step == 1 && s.count > 2 {
			copy(to[:s.count], from)
			continue
		}
		// Equal lengths and an unsigned index let the compiler drop the bounds checks.
		from = from[:(s.count-1)*s.step+1]
		to = to[:len(from)]
		for j, step := uint(0), uint(s.step); j < uint(len(from)); j += step {
			to[j] = from[j]
		}
	}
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
	call := w.calls[w.now&1]
	call.Shorten(0)
	if w.fields != nil {
		call.Locate(w.Box(t.key).Min.Add(w.firstRow), w.generation, w.fields)
	}
	changed, occupied := w.runKernel(call, t, gathered, w.target(t), 0)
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
		a, b, c := w.lookAhead(t)
		call.Prefetch(a[start:], b[start:], c[start:])
	}
	return w.kernels[w.now&1].Run(call)
}

// record takes the outcome of a tile's step.
func (w *worker) record(t *tile, changed faceSet, occupied uint64) {
	now, next := &t.phases[w.now], &t.phases[w.next]
	if w.redoing {
		changed = allFaces
		t.seenIn = everywhere
	}
	t.changed = changed
	if changed == 0 {
		if !w.recipe.restless || occupied == 0 {
			w.quiet++
		}
		if next.version != now.version && slices.Equal(next.cells, now.cells) {
			next.version = now.version // so that a still tile keeps one version
		}
	} else {
		next.occupied = occupied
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

// lookAhead returns, for the kernel to fetch while it computes, the memory that the tiles after t
// will be the first to touch: the next one's target, and what lies beyond it along y and along z.
func (w *worker) lookAhead(t *tile) (a, b, c []uint64) {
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
