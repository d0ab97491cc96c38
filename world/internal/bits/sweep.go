package bits

const (
	// quietShare: sweeping goes on while at most one tile in so many is quiet.
	quietShare = 16
	// bandCheckInterval is how often a swept world is stepped in bands, to see whether some could rest.
	bandCheckInterval = 64
)

// A sweepPolicy steps every tile of a bounded world again without asking which need it.
// While nearly every tile changes, working out which ones may rest costs more than it saves.
//
// Invariant: while sweeping, the scheduler's round does not end, and all the world's tiles are active.
// So an edit needs to wake none, and none is freed.
type sweepPolicy struct{ sweeping bool }

// review decides on the next generation, from how many tiles made the last and how many of those were quiet.
func (p *sweepPolicy) review(s *store, stepped, quiet int) {
	allActive := stepped == s.allTiles
	fewQuiet := quiet*quietShare <= stepped
	bandsAreDue := s.banded && s.clock%bandCheckInterval == 0
	p.sweeping = allActive && fewQuiet && s.period == shortPeriod && !bandsAreDue
}
