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
	// spare is the other column of a tile's generations.
	spare               []uint64
	innerCall, lastCall *kernel.Call
}

func (p *plan) newStepper() *stepper {
	if s, isSpare := p.steppers.Get().(*stepper); isSpare {
		return s
	}
	s := &stepper{plan: p, lead: p.layout.Lead(), spare: kernel.Aligned(p.planes * p.layout.Spacing)}
	s.lastCall = p.last.NewCall()
	if p.inner != nil {
		s.innerCall = p.inner.NewCall()
	}
	return s
}

// gather fills a tile's work for a round of so many generations. It makes the due layers a whole number of vectors.
func (s *stepper) gather(t *tile, generations int) {
	layers := circuit.RoundUp(t.due.length()*s.stride) / s.stride
	t.due.start = min(t.due.start, s.layers-layers)
	t.due.end = t.due.start + layers

	needed := t.due.grown(generations)
	own := needed.within(span{0, s.layers})
	for plane := range s.planes {
		work := t.work[plane*s.layout.Spacing+s.lead-s.stride:][:needed.length()*s.stride]
		before := (own.start - needed.start) * s.stride
		clear(work[:before])
		clear(work[before+copy(work[before:], s.wordsOf(t.cells, plane, own)):])
	}
	for i, near := range t.around[:len(s.ways)] {
		if near != nil && i != len(s.ways)/2 {
			s.gatherFrom(t, near, &s.ways[i], needed)
		}
	}
}

func (s *stepper) gatherFrom(t, near *tile, w *way, needed span) {
	shift := w.layer * s.layers
	layers := near.occupied.moved(shift).within(needed)
	if layers.isEmpty() || !s.isSeen(&near.occupied, -w.x, -w.row) {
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
	from, to := t.work, s.spare
	skipped := (generations - 1) * s.stride
	words := t.due.length() * s.stride
	for later := generations - 1; later > 0; later-- {
		s.innerCall.Set(circuit.Center, from)
		s.innerCall.Set(circuit.New, to[s.lead:])
		s.innerCall.Shorten(s.layout.Body - circuit.RoundUp(skipped+words+later*s.stride))
		s.inner.RunUnwatched(s.innerCall)
		from, to = to, from
	}
	first := t.due.start * s.stride
	s.lastCall.Set(circuit.Center, from[skipped:])
	s.lastCall.Set(circuit.New, t.cells[first:])
	s.lastCall.Set(circuit.Mask, s.mask[first:])
	s.lastCall.Shorten(s.layout.Body - words)
	changed, _ := s.last.Run(s.lastCall)
	return s.extentOf(s.lastCall.Scratch[:words], t.due.start, changed)
}
