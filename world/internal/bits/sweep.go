package bits

const (
	// quietShare: sweeping goes on while at most one tile in so many is quiet.
	quietShare = 16
	// After sweepsBeforeUnwatched sweeps in a row, only one in watchInterval finds out what has changed.
	// The others have a kernel of their own, which is compiled then.
	sweepsBeforeUnwatched, watchInterval = 4, 16
	// bandCheckInterval is after how many sweeps a world is stepped in bands, to see whether some could rest.
	bandCheckInterval = 8 * watchInterval
)

// A sweepPolicy steps every tile of a bounded world again without asking which need it.
// While nearly every tile changes, working out which ones may rest costs more than it saves.
//
// Invariant: while sweeping, the scheduler's round does not end, and all the world's tiles are active.
// So an edit needs to wake none, and none is freed.
type sweepPolicy struct {
	sweeping bool
	sweeps   int // in a row
}

// unwatched reports whether the next generation is to take every tile for changed and full, without looking.
func (p *sweepPolicy) unwatched() bool {
	return p.sweeping && p.sweeps >= sweepsBeforeUnwatched && p.sweeps%watchInterval != 0
}

// review decides on the next generation, from how many tiles made the last and how many of those were quiet.
func (p *sweepPolicy) review(s *store, stepped, quiet int) {
	if p.sweeping {
		p.sweeps++
	} else {
		p.sweeps = 0
	}
	allActive := stepped == s.allTiles
	fewQuiet := quiet*quietShare <= stepped
	bandsAreDue := s.banded && p.sweeps >= bandCheckInterval
	p.sweeping = allActive && fewQuiet && s.period == shortPeriod && !bandsAreDue
}
