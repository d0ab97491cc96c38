package bits

import (
	mathbits "math/bits"
	"slices"

	"github.com/voxlife/voxlife/world/internal/circuit"
)

// A coarse 2D tile is tall, and so it rests in bands: only those near a change are stepped.
// Away from its ends it needs no halo, and the kernel reads it where it lies.
const (
	bandRows = 16
	// shortStretch is the most rows that are gathered whole, rather than only at the tile's ends.
	shortStretch = 6 * bandRows
)

// A bandSet has a bit for each band of a tile, from the top.
type bandSet uint64

const allBands = ^bandSet(0)

var everywhere = [3]bandSet{allBands, allBands, allBands}

// bands are a tile's part in that.
type bands struct {
	due bandSet // to be stepped in this round
	// seenIn holds the bands that see a change of the last step: in the tile to the west, in this one, and in that to the east.
	seenIn [3]bandSet
}

// stirBands passes t's changes on to the tile that is one step away.
func (e *Engine) stirBands(t, near *tile, direction int) {
	switch step := &e.directions[direction].step; step[1] {
	case 0:
		near.due |= t.seenIn[step[0]+1]
	case 1:
		near.due |= 1
	default:
		near.due |= allBands << ((near.shape.height - e.Reach) / bandRows)
	}
}

// A tally gathers what the stretches of a tile's step changed.
type tally struct {
	changed, occupied uint64
	faces             faceSet
	// seen has the changed bits that each band can see, from the band above the tile.
	seen [64 + 2]uint64
}

// stepBands steps the bands that are due into target. What it says is occupied may be too much, unless all were due.
func (e *Engine) stepBands(w *worker, t *tile, target []uint64) (changed faceSet, occupied uint64) {
	every := allBands >> (64 - (t.shape.height+bandRows-1)/bandRows)
	due := t.due & every
	if t.seams != nil {
		due = every
	}
	idle := every &^ (due | due<<1 | due>>1)
	due = every &^ (idle | idle<<1 | idle>>1) // a gap of one or two bands costs less than a call
	top, bottom := (e.lead+bandRows-1)/bandRows*bandRows, (t.shape.height-circuit.RoundUp(e.Reach))/bandRows*bandRows
	var sum tally
	for left := due; left != 0; left &= left + left&-left {
		first := mathbits.TrailingZeros64(uint64(left))
		start, end := first*bandRows, min((first+mathbits.TrailingZeros64(^uint64(left>>first)))*bandRows, e.Body)
		from, to := max(start, top), min(end, bottom)
		if t.seams != nil || (from != start || to != end) && to-from < shortStretch {
			from, to = end, end
		}
		if start < from {
			e.stepStretch(w, t, target, start, from, true, &sum)
		}
		if from < to {
			e.stepStretch(w, t, target, from, to, false, &sum)
		}
		if to < end {
			e.stepStretch(w, t, target, to, end, true, &sum)
		}
	}
	if t.due, t.seenIn = 0, [3]bandSet{}; due != every {
		sum.occupied |= t.phases[e.next].occupied
	}
	if sum.changed == 0 {
		return 0, sum.occupied
	}
	west, east := e.edgeBits(), e.edgeBits()<<(t.shape.width-e.Reach)
	var inWest, inSelf, inEast bandSet
	for left := (due | due<<1 | due>>1) & every; left != 0; left &= left - 1 {
		seen, band := sum.seen[mathbits.TrailingZeros64(uint64(left))+1], left&-left
		inWest, inSelf, inEast = inWest|band&ifAny(seen&west), inSelf|band&ifAny(seen), inEast|band&ifAny(seen&east)
	}
	if t.seenIn = [3]bandSet{inWest, inSelf, inEast}; 2*mathbits.OnesCount64(uint64(inSelf)) < mathbits.OnesCount64(uint64(every)) {
		w.quiet++
	}
	return sum.faces | e.sideFaces(t, sum.changed), sum.occupied
}

// stepStretch steps the rows from start up to end.
func (e *Engine) stepStretch(w *worker, t *tile, target []uint64, start, end int, gathered bool, sum *tally) {
	columns := [3][]uint64{e.zeros, e.zeros, e.zeros}
	for side := range columns {
		if near := t.around[3+side]; gathered {
			columns[side] = e.gather(w, w.columns[side], t, side, e.neededBits(t, side), max(start-e.Reach, 0), min(end+e.Reach, e.Body))
		} else if near != nil {
			columns[side] = near.phases[e.now].cells[start-e.lead:]
		}
	}
	if t.seams != nil {
		e.stitch(t.seams, columns)
	}
	for side := 0; gathered && side < len(columns); side++ {
		columns[side] = columns[side][start:]
	}
	call := w.calls[e.now&1]
	call.Shorten(e.Body - (end - start))
	changed, occupied := e.runKernel(call, t, &columns, target, start)
	if sum.changed, sum.occupied = sum.changed|changed, sum.occupied|occupied; changed != 0 {
		e.tallyChanges(sum, call.Scratch[:end-start], start, t.shape.height)
	}
}

// tallyChanges takes the changed bits of the rows from start on.
func (e *Engine) tallyChanges(sum *tally, rows []uint64, start, height int) {
	isSet := func(word uint64) bool { return word != 0 }
	if start == 0 && slices.ContainsFunc(rows[:e.Reach], isSet) {
		sum.faces |= 1 << 2
	}
	if last := height - start; last-e.Reach < len(rows) && slices.ContainsFunc(rows[max(last-e.Reach, 0):min(last, len(rows))], isSet) {
		sum.faces |= 1 << 3
	}
	for band := start/bandRows + 1; len(rows) > 0; band++ {
		upper, lower := (*[8]uint64)(rows), (*[8]uint64)(rows[min(8, len(rows)-8):])
		all := orEight(upper) | orEight(lower)
		first, last := upper[0], lower[7]
		if e.Reach > 1 {
			first, last = all, all
		}
		sum.seen[band-1] |= first
		sum.seen[band] |= all
		sum.seen[band+1] |= last
		rows = rows[min(bandRows, len(rows)):]
	}
}

// ifAny is all the bands unless the word is 0. It has no branch, since this one cannot be predicted.
func ifAny(word uint64) bandSet { return bandSet(int64(word|-word) >> 63) }

func orEight(w *[8]uint64) uint64 { return w[0] | w[1] | w[2] | w[3] | (w[4] | w[5] | w[6] | w[7]) }

// noteIfEmpty corrects the phases that are said to be occupied, and are not.
func (t *tile) noteIfEmpty() {
	for i := range t.phases {
		if p := &t.phases[i]; p.occupied != 0 && !slices.ContainsFunc(p.cells, func(word uint64) bool { return word != 0 }) {
			p.occupied = 0
		}
	}
}
