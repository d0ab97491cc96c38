package bits

import "slices"

const (
	// Probes start after firstProbe steps, and grow rarer up to one in rarestProbe.
	firstProbe, rarestProbe = 8, 1024
	// probeFrom is the fewest active tiles that are worth probing.
	probeFrom = 48
	// Of sampledTiles, enoughRepeats must repeat for the long period to pay.
	sampledTiles, enoughRepeats = 16, 14
	// mostBuffersPerTile is the average past which too few phases are equal for the long period to pay.
	mostBuffersPerTile = 5
)

// A periodPolicy picks the period after which tiles may rest. It starts at 2, which costs no memory beyond
// what stepping needs. Now and then a probe copies a sample of the active tiles, and compares them 12 generations
// later. If most repeat, as oscillators of period 3, 4 and 6 do, the period becomes 12.
//
// Invariant: the long period is given up before a step could take it past half of the memory limit.
type periodPolicy struct {
	wait     int // steps until the next probe
	interval int // steps between the last two
	left     int // steps until the probe in hand compares, or 0
	sample   []*tile
	copies   []uint64 // of the sample's cells, end to end
}

func newPeriodPolicy() periodPolicy { return periodPolicy{wait: firstProbe} }

// beforeWaking goes back to the short period if the long one costs too much.
func (p *periodPolicy) beforeWaking(s *scheduler) {
	if s.store.period == longPeriod && longPeriodCostsTooMuch(s) {
		p.shorten(s)
	}
}

// beforeStepping is called with the active tiles known, and takes a probe one step further.
func (p *periodPolicy) beforeStepping(s *scheduler) {
	switch {
	case s.store.period == longPeriod, s.store.recipe.restless:
	case p.left > 1:
		p.left--
	case p.left == 1:
		p.endProbe(s)
	case p.wait > 0:
		p.wait--
	case len(s.active) >= probeFrom:
		p.startProbe(s)
	}
}

func (p *periodPolicy) startProbe(s *scheduler) {
	p.left = longPeriod
	p.sample, p.copies = p.sample[:0], p.copies[:0]
	for i := range sampledTiles {
		t := s.active[i*len(s.active)/sampledTiles]
		p.sample = append(p.sample, t)
		p.copies = append(p.copies, t.phases[s.store.now].cells...)
	}
}

func (p *periodPolicy) endProbe(s *scheduler) {
	words := s.store.planes * s.store.Body
	repeated := 0
	for i, t := range p.sample {
		isActive := t.round == s.round // and so has not been freed
		if isActive && slices.Equal(t.phases[s.store.now].cells, p.copies[i*words:][:words]) {
			repeated++
		}
	}
	p.left = 0
	p.interval = min(p.interval+p.interval/4+1, rarestProbe)
	p.wait = p.interval
	if repeated >= enoughRepeats && !longPeriodCostsTooMuch(s) {
		p.lengthen(s)
	}
}

// longPeriodCostsTooMuch reports whether its buffers are too many, or may be after one more step.
func longPeriodCostsTooMuch(s *scheduler) bool {
	store := s.store
	mayGrowBy := int64(len(s.recent)+len(s.active)) * store.bufferBytes
	return store.buffers > mostBuffersPerTile*len(store.tiles) || store.Memory()+mayGrowBy > store.maxMemory/2
}

// lengthen needs the active tiles known. Each of those must step through all twelve phases.
func (p *periodPolicy) lengthen(s *scheduler) {
	s.store.lengthen()
	s.unsettleActive()
}

func (p *periodPolicy) shorten(s *scheduler) {
	s.store.shorten()
	for _, t := range s.store.tiles {
		s.markEdited(t, allFaces)
	}
	p.wait = rarestProbe
}
