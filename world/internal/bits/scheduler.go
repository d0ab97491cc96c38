package bits

import "slices"

// A scheduler finds the tiles that must step, from the changes that the last step and any edits made.
//
// A round is one generation's work. Between rounds, every tile with a change to pass on is recent.
// Waking empties that list into active, and the end of the round makes the active tiles the recent ones.
type scheduler struct {
	store  *store
	round  uint64
	recent []*tile
	active []*tile // those whose round is this one
	runs   []*tile // the first tile of each run of active tiles along x
}

func newScheduler(s *store) *scheduler { return &scheduler{store: s, round: 1} }

// markEdited notes that a tile's present is being changed from outside, which its neighbors may see at some faces.
func (s *scheduler) markEdited(t *tile, faces faceSet) {
	if !t.isRecent {
		t.isRecent = true
		s.recent = append(s.recent, t)
	}
	t.changed |= faces
	t.seenIn = everywhere
	t.unsettled = uint8(s.store.period)

	s.store.clock++
	present := &t.phases[s.store.now]
	present.version = s.store.clock
	present.population = 0
}

// unsettleActive keeps the active tiles so for a whole period, since their other phases cannot be trusted.
func (s *scheduler) unsettleActive() {
	for _, t := range s.active {
		t.unsettled = uint8(s.store.period)
		t.due = allBands
	}
}

// wake lists the active tiles and their runs, and frees the recent ones that are left empty.
// After a failure it can be called again.
func (s *scheduler) wake() error {
	for _, t := range s.recent {
		if t.changed == 0 {
			continue
		}
		if err := s.wakeNeighbors(t); err != nil {
			return err
		}
		if err := s.wakeAcrossSeams(t); err != nil {
			return err
		}
	}
	s.retireRecent()
	s.findRuns()
	return nil
}

// wakeNeighbors activates the tiles that can see a tile's changes, itself included.
func (s *scheduler) wakeNeighbors(t *tile) error {
	for _, direction := range s.store.waysToSee(t.changed) {
		if t.around[direction] == nil {
			if err := s.addNeighbor(t, direction); err != nil {
				return err
			}
		}
		near := t.around[direction]
		if near == nil {
			continue
		}
		s.activate(near)
		if s.store.banded {
			s.store.passOnBands(t, near, direction)
		}
	}
	return nil
}

// addNeighbor makes the tile one step from t, unless the world ends there.
func (s *scheduler) addNeighbor(t *tile, direction int) error {
	key, ok := s.store.neighborKey(t.key, s.store.directions[direction].step)
	if !ok {
		return nil
	}
	_, err := s.store.tileAt(key)
	return err
}

func (s *scheduler) wakeAcrossSeams(t *tile) error {
	if t.seams == nil {
		return nil
	}
	for _, key := range t.seams.sources {
		near, err := s.store.tileAt(key)
		if err != nil {
			return err
		}
		s.activate(near)
	}
	return nil
}

func (s *scheduler) activate(t *tile) {
	if t.round != s.round {
		t.round = s.round
		s.active = append(s.active, t)
	}
}

// retireRecent empties the list of recent tiles, and frees those that are neither active nor hold a cell.
func (s *scheduler) retireRecent() {
	for _, t := range s.recent {
		t.isRecent = false
		if t.round == s.round {
			continue
		}
		if s.store.banded || s.store.wasUnwatched {
			t.noteIfEmpty()
		}
		if t.empty() {
			s.store.free(t)
		}
	}
	clear(s.recent)
	s.recent = s.recent[:0]
}

const (
	// runLength caps a run, so that a wide world still has tasks for every thread.
	runLength = 16
	// A world with more than manyRuns runs, longer than longRun on average, is dense and past the caches.
	manyRuns, longRun = 64, 3
)

func (s *scheduler) findRuns() {
	s.runs = s.runs[:0]
	for _, t := range s.active {
		t.isRecent = true
		if !t.continuesRun(s.round) {
			s.runs = append(s.runs, t)
		}
	}
	if len(s.runs) > manyRuns && len(s.active) > longRun*len(s.runs) {
		slices.SortFunc(s.runs, compareKeys) // so that neighbors are stepped close in time
	}
}

// continuesRun reports whether an active tile is stepped straight after its west neighbor, whose columns it reuses.
func (t *tile) continuesRun(round uint64) bool {
	west := t.west()
	westIsActive := west != nil && west.round == round
	return t.key[0]%runLength != 0 && westIsActive && t.seams == nil && west.seams == nil
}

// nextInRun returns the tile after t in its run, or nil.
func (t *tile) nextInRun(round uint64) *tile {
	east := t.east()
	if east != nil && east.round == round && east.continuesRun(round) {
		return east
	}
	return nil
}

// endRound follows a whole generation.
func (s *scheduler) endRound() {
	s.round++
	s.recent, s.active = s.active, s.recent
}

// repeatRound follows a generation that was abandoned. Its tiles stay active, and may be edited before they step again.
func (s *scheduler) repeatRound() {
	for _, t := range s.active {
		t.isRecent = false
	}
	s.unsettleActive()
}
