package gpu

import (
	"maps"
	"slices"

	"github.com/voxlife/voxlife/rules/graph"
	"github.com/voxlife/voxlife/world/compute"
	"github.com/voxlife/voxlife/world/internal/circuit"
)

const (
	// abreast is how many cells a thread of taps.comp sums, and how many weights a tap has.
	abreast = 4
	// tapWords is the size of a Tap there.
	tapWords = 8
	// tapsPerPass keeps a thread short, and its loop within the 65,535 turns that Mesa allows.
	tapsPerPass = 4096
)

// longSums add up those of one phase of a rule. Each has three passes, through buffers that they share:
//
//	cells ─terms.comp─▶ a number for each cell, with margins ─taps.comp─▶ totals ─digits.comp─▶ planes
type longSums struct {
	machine *machine
	sums    []*longSum
	// margin and withMargins are of the terms, in cells.
	margin, withMargins   extent
	terms, totals, planes compute.Buffer
}

type longSum struct {
	circuit.LongSum
	firstPlane    int
	byState, taps compute.Buffer
	tapCount      int
}

// firstPlaneOf returns where a sum's planes start among those of them all.
func firstPlaneOf(sums []circuit.LongSum, index int) int {
	plane := 0
	for _, earlier := range sums[:index] {
		plane += earlier.Digits
	}
	return plane
}

func newLongSums(m *machine, sums []circuit.LongSum) *longSums {
	l := &longSums{machine: m, withMargins: m.shape.size}
	m.pool.order(&l.planes, float64(firstPlaneOf(sums, len(sums)))*volumeOf(m.shape.size))
	if len(sums) == 0 {
		return l
	}
	l.withMargins[0] = wordCells*m.shape.size[0] + abreast // the last thread's last tap reads four more
	for axis := range m.dims {
		l.margin[axis] = m.shape.reach
		if axis == 0 {
			l.margin[axis] = (m.shape.reach + abreast - 1) / abreast * abreast
		}
		l.withMargins[axis] += 2 * l.margin[axis]
	}
	m.pool.order(&l.terms, volumeOf(l.withMargins))
	m.pool.order(&l.totals, wordCells*volumeOf(m.shape.size))
	for i, sum := range sums {
		l.add(&longSum{LongSum: sum, firstPlane: firstPlaneOf(sums, i)})
	}
	return l
}

func (l *longSums) add(sum *longSum) {
	l.sums = append(l.sums, sum)
	l.machine.pool.orderTable(&sum.byState, func() (terms []uint32) {
		for _, term := range sum.Terms {
			terms = append(terms, uint32(term))
		}
		return terms
	})
	l.machine.pool.orderTable(&sum.taps, func() []uint32 {
		taps := l.tapsOf(sum.Stencil)
		sum.tapCount = len(taps) / tapWords
		return taps
	})
}

// strides returns those of the terms, in fours.
func (l *longSums) strides() extent {
	fours := l.withMargins
	fours[0] /= abreast
	return fours.strides()
}

// tapsOf returns a stencil as the Taps of taps.comp, in the order of memory.
func (l *longSums) tapsOf(stencil *graph.Stencil) []uint32 {
	strides := l.withMargins.strides()
	weights := map[int][abreast]uint32{}
	for offset, weight := range stencil.Cells() {
		term := 0
		for axis, stride := range strides {
			term += (offset[axis] + l.margin[axis]) * stride
		}
		four := weights[term/abreast]
		four[term%abreast] += uint32(weight)
		weights[term/abreast] = four
	}
	var taps []uint32
	for _, distance := range slices.Sorted(maps.Keys(weights)) {
		w := weights[distance]
		taps = append(taps, w[0], w[1], w[2], w[3], uint32(distance), 0, 0, 0)
	}
	return taps
}

// passes returns those that fill the planes from the present cells.
func (l *longSums) passes() (passes []pass) {
	const workPerTerm, workPerTap, workPerDigit = 120, 24, 100
	m := l.machine
	for _, sum := range l.sums {
		passes = append(passes, pass{
			shader:  m.terms,
			buffers: []compute.Buffer{m.tables(), m.now, sum.byState, l.terms},
			numbers: slices.Concat(l.withMargins.numbers(), l.margin.numbers(), []uint32{uint32(m.Seen)}),
			threads: l.withMargins.volume(),
			work:    workPerTerm,
		})
		for first := 0; first < sum.tapCount; first += tapsPerPass {
			end := min(first+tapsPerPass, sum.tapCount)
			passes = append(passes, pass{
				shader:  m.taps,
				buffers: []compute.Buffer{m.tables(), l.terms, sum.taps, l.totals},
				numbers: append(l.strides().numbers(), uint32(first), uint32(end)),
				threads: m.shape.words() * wordCells / abreast,
				work:    workPerTap * (end - first),
			})
		}
		passes = append(passes, pass{
			shader:  m.digits,
			buffers: []compute.Buffer{m.tables(), l.totals, l.planes},
			numbers: []uint32{uint32(sum.firstPlane), uint32(sum.Digits)},
			threads: m.shape.words(),
			work:    workPerDigit * sum.Digits,
		})
	}
	return passes
}
