package bits

import (
	mathbits "math/bits"
	"slices"

	"github.com/voxlife/voxlife/world/internal/circuit"
)

// A coarse 2D tile is tall, and so it rests in bands: only those near a change are stepped.
// Away from its ends it needs no halo, and the kernel reads it where it lies.
//
// Invariant: what holds of a tile that is not active holds of a band that is not due.
const (
	bandRows = 16
	maxBands = 64
	// shortStretch is the most rows that are gathered whole, rather than only at the tile's ends.
	shortStretch = 6 * bandRows
)

// A bandSet has a bit for each band of a tile, from the top.
type bandSet uint64

const allBands = ^bandSet(0)

var everywhere = [sides]bandSet{allBands, allBands, allBands}

func (b bandSet) count() int { return mathbits.OnesCount64(uint64(b)) }
func (b bandSet) first() int { return mathbits.TrailingZeros64(uint64(b)) }

// widened adds the bands next to these.
func (b bandSet) widened() bandSet { return b | b<<1 | b>>1 }

// withoutFirstStretch drops the first stretch of consecutive bands.
func (b bandSet) withoutFirstStretch() bandSet { return b & (b + b&-b) }

// ifAny is all the bands unless the word is 0. It has no branch, since this one cannot be predicted.
func ifAny(word uint64) bandSet { return bandSet(int64(word|-word) >> 63) }

// bands are a tile's part in that.
type bands struct {
	due bandSet // to be stepped in this round
	// seenIn holds the bands that see a change of the last step, in the tile on each side.
	seenIn [sides]bandSet
}

// passOnBands makes due the bands that see t's changes, in the tile that is one step away.
func (g *geometry) passOnBands(t, near *tile, direction int) {
	step := &g.directions[direction].step
	switch step[1] {
	case 0:
		near.due |= t.seenIn[ownSide+step[0]]
	case 1:
		near.due |= 1
	default:
		near.due |= allBands << ((near.shape.height - g.Reach) / bandRows)
	}
}

// A tally gathers what the stretches of a tile's step changed.
type tally struct {
	changed, occupied uint64
	faces             faceSet
	// seen has the changed bits that each band can see, from the band above the tile.
	seen [maxBands + 2]uint64
}

// stepBands steps the bands of a tile that are due.
func (w *worker) stepBands(t *tile) {
	every := allBands >> (maxBands - (t.shape.height+bandRows-1)/bandRows)
	due := t.due & every
	if t.seams != nil {
		due = every
	}
	idle := every &^ due.widened()
	due = every &^ idle.widened() // a gap of one or two bands costs less than a call

	var sum tally
	target := w.target(t)
	for left := due; left != 0; left = left.withoutFirstStretch() {
		first := left.first()
		end := first + (^(left >> first)).first()
		w.stepStretch(t, target, first*bandRows, min(end*bandRows, w.Body), &sum)
	}
	if due != every {
		sum.occupied |= t.phases[w.next].occupied // which may be too much: see noteIfEmpty
	}
	t.bands = bands{}
	if sum.changed == 0 {
		w.record(t, 0, sum.occupied)
		return
	}
	t.seenIn = w.bandsThatSee(t, &sum, due.widened()&every)
	if 2*t.seenIn[ownSide].count() < every.count() {
		w.quiet++
	}
	w.record(t, sum.faces|w.sideFaces(t, sum.changed), sum.occupied)
}

// bandsThatSee returns those of some bands that see a tile's changes, in the tile on each side.
func (g *geometry) bandsThatSee(t *tile, sum *tally, among bandSet) [sides]bandSet {
	westEdge := g.edgeBits()
	eastEdge := westEdge << (t.shape.width - g.Reach)
	var inWest, inOwn, inEast bandSet
	for left := among; left != 0; left &= left - 1 {
		band := left & -left
		seen := sum.seen[left.first()+1]
		inWest |= band & ifAny(seen&westEdge)
		inOwn |= band & ifAny(seen)
		inEast |= band & ifAny(seen&eastEdge)
	}
	return [sides]bandSet{inWest, inOwn, inEast}
}

// stepStretch steps the rows from start up to end. It gathers only those near the tile's top and bottom.
func (w *worker) stepStretch(t *tile, target []uint64, start, end int, sum *tally) {
	top := (w.lead + bandRows - 1) / bandRows * bandRows
	bottom := (t.shape.height - circuit.RoundUp(w.Reach)) / bandRows * bandRows
	from, to := max(start, top), min(end, bottom)
	nearAnEnd := from != start || to != end
	if t.seams != nil || nearAnEnd && to-from < shortStretch {
		from, to = end, end
	}
	if start < from {
		w.stepGathered(t, target, start, from, sum)
	}
	if from < to {
		w.stepInPlace(t, target, from, to, sum)
	}
	if to < end {
		w.stepGathered(t, target, to, end, sum)
	}
}

func (w *worker) stepGathered(t *tile, target []uint64, start, end int, sum *tally) {
	var gathered columns
	from, to := max(start-w.Reach, 0), min(end+w.Reach, w.Body)
	for side := range gathered {
		gathered[side] = w.gather(w.columns[side], t, side, w.seenBits(t, side), from, to)
	}
	if t.seams != nil {
		w.stitch(t.seams, &gathered)
	}
	for side := range gathered {
		gathered[side] = gathered[side][start:]
	}
	w.stepRows(t, &gathered, target, start, end, sum)
}

func (w *worker) stepInPlace(t *tile, target []uint64, start, end int, sum *tally) {
	inPlace := columns{w.zeros, w.zeros, w.zeros}
	for side := range inPlace {
		if near := t.around[alongY+side]; near != nil {
			inPlace[side] = near.phases[w.now].cells[start-w.lead:]
		}
	}
	w.stepRows(t, &inPlace, target, start, end, sum)
}

func (w *worker) stepRows(t *tile, from *columns, target []uint64, start, end int, sum *tally) {
	call := w.call
	call.Shorten(w.Body - (end - start))
	changed, occupied := w.runKernel(call, t, from, target, start)
	sum.changed |= changed
	sum.occupied |= occupied
	if changed != 0 {
		w.tallyChanges(sum, call.Scratch[:end-start], start, t.shape.height)
	}
}

// tallyChanges takes the changed bits of the rows from start on.
func (g *geometry) tallyChanges(sum *tally, rows []uint64, start, height int) {
	if start == 0 && slices.ContainsFunc(rows[:g.Reach], isSet) {
		sum.faces |= topFace
	}
	edgeStart, edgeEnd := max(height-start-g.Reach, 0), min(height-start, len(rows))
	if edgeStart < edgeEnd && slices.ContainsFunc(rows[edgeStart:edgeEnd], isSet) {
		sum.faces |= bottomFace
	}
	for band := start/bandRows + 1; len(rows) > 0; band++ {
		// The last band may be only half of one, which is then read twice.
		upper, lower := (*halfBand)(rows), (*halfBand)(rows[min(bandRows/2, len(rows)-bandRows/2):])
		all := upper.or() | lower.or()
		first, last := upper[0], lower[len(lower)-1]
		if g.Reach > 1 {
			first, last = all, all
		}
		sum.seen[band-1] |= first
		sum.seen[band] |= all
		sum.seen[band+1] |= last
		rows = rows[min(bandRows, len(rows)):]
	}
}

type halfBand [bandRows / 2]uint64

func (h *halfBand) or() uint64 { return h[0] | h[1] | h[2] | h[3] | (h[4] | h[5] | h[6] | h[7]) }

// noteIfEmpty corrects the phases that are said to be occupied, and are not.
func (t *tile) noteIfEmpty() {
	for i := range t.phases {
		if p := &t.phases[i]; p.occupied != 0 && !slices.ContainsFunc(p.cells, isSet) {
			p.occupied = 0
		}
	}
}
