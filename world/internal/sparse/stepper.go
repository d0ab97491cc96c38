package sparse

import (
	"github.com/voxlife/voxlife/world/internal/circuit"
	"github.com/voxlife/voxlife/world/internal/kernel"
)

// A stepper makes the generations of a round, a tile at a time.
//
// A tile's work starts at the first layer that the round's first generation must get right. Each generation after
// it is good for a layer less at both ends, and the last is good for those that are due.
type stepper struct {
	*plan
	// lead is where that layer lies in a column.
	lead int
	// columns hold the generations in between. The first call goes from a tile's work to the first of them,
	// and each of onward from one to the other.
	columns     [2][]uint64
	first, last *kernel.Call
	onward      [2]*kernel.Call
}

func (p *plan) newStepper() *stepper {
	if s, isSpare := p.steppers.Get().(*stepper); isSpare {
		return s
	}
	s := &stepper{plan: p, lead: p.layout.Lead(), last: p.final.NewCall()}
	if p.inner == nil {
		return s
	}
	for i := range s.columns {
		s.columns[i] = kernel.Aligned(p.planes * p.layout.Spacing)
	}
	s.first = p.inner.NewCall()
	s.first.Set(circuit.New, s.columns[0][s.lead:])
	for i := range s.onward {
		s.onward[i] = p.inner.NewCall()
		s.onward[i].Set(circuit.Center, s.columns[i])
		s.onward[i].Set(circuit.New, s.columns[1-i][s.lead:])
	}
	return s
}

// gather fills a tile's work for a round of so many generations. It makes the due layers a whole number of vectors.
func (s *stepper) gather(t *tile, generations int) {
	layers := (t.due.length() + s.vectorLayers - 1) & -s.vectorLayers
	t.due.start = min(t.due.start, s.layers-layers)
	t.due.end = t.due.start + layers

	needed := t.due.grown(generations)
	own := needed.within(span{0, s.layers})
	for plane := range s.planes {
		work := t.work[plane*s.layout.Spacing+s.lead-s.stride:][:needed.length()*s.stride]
		before := (own.start - needed.start) * s.stride
		after := before + copy(work[before:], s.wordsOf(t.cells, plane, own))
		if own != needed {
			clear(work[:before])
			clear(work[after:])
		}
	}
	for ways := t.neighbors; ways != 0; ways &= ways - 1 {
		i := ways.first()
		if near := t.around[i]; near.seenBy>>(len(s.ways)-1-i)&1 != 0 {
			s.gatherFrom(t, near, &s.ways[i], needed)
		}
	}
}

func (s *stepper) gatherFrom(t, near *tile, w *way, needed span) {
	shift := w.layer * s.layers
	layers := near.occupied.moved(shift).within(needed)
	if layers.isEmpty() {
		return
	}
	left, right := uint(max(w.x, 0)*s.width), uint(max(-w.x, 0)*s.width)
	for plane := range s.planes {
		from := s.wordsOf(near.cells, plane, layers.moved(-shift))
		to := t.work[plane*s.layout.Spacing+s.lead+(layers.start-needed.start-1)*s.stride:][:len(from)]
		if w.row == 0 {
			for i, word := range from {
				to[i] |= word << (left & 63) >> (right & 63)
			}
			continue
		}
		firstRow := max(w.row, 0) * (s.rowMargin + s.rows)
		for layer := 0; layer < len(from); layer += s.stride {
			for i := layer + firstRow; i < layer+firstRow+s.rowMargin; i++ {
				to[i] |= from[i-w.row*s.rows] << left >> right
			}
		}
	}
}

// step takes a tile's work through a round, and returns what that changed in the tile.
func (s *stepper) step(t *tile, generations int) extent {
	from, call := t.work, s.first
	skipped := (generations - 1) * s.stride
	words := t.due.length() * s.stride
	for i := range generations - 1 {
		if i == 0 {
			call.Set(circuit.Center, from)
		}
		call.Shorten(s.layout.Body - circuit.RoundUp(words+2*skipped-i*s.stride))
		s.inner.RunUnwatched(call)
		from, call = s.columns[i&1], s.onward[i&1]
	}
	first := t.due.start * s.stride
	s.last.Set(circuit.Center, from[skipped:])
	s.last.Set(circuit.New, t.cells[first:])
	s.last.Set(circuit.Mask, s.mask[first:])
	s.last.Shorten(s.layout.Body - words)
	changed, _ := s.final.Run(s.last)
	return s.extentOf(s.last.Scratch[:words], t.due.start, changed)
}
