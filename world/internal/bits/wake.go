package bits

import "slices"

// runLength caps a run, so that a wide world still has tasks for every thread.
const runLength = 16

// wake finds the tiles that must step, from those that last stepped or were
// edited, and frees the ones left empty. After a failure it can be called again.
func (e *Engine) wake() error {
	for _, t := range e.stirred {
		if t.changed == 0 {
			continue
		}
		for _, i := range e.waysToSee(t.changed) {
			if near := t.around[i]; near != nil {
				e.activate(near)
			} else if err := e.wakeAbsent(t, i); err != nil {
				return err
			}
			if near := t.around[i]; e.banded && near != nil {
				e.stirBands(t, near, i)
			}
		}
		if t.seams != nil {
			for _, key := range t.seams.sources {
				near, err := e.tileAt(key)
				if err != nil {
					return err
				}
				e.activate(near)
			}
		}
	}
	for _, t := range e.stirred {
		if t.stirred = false; t.round == e.round {
			continue
		}
		if e.banded {
			t.noteIfEmpty()
		}
		if t.empty() {
			e.free(t)
		}
	}
	clear(e.stirred)
	e.stirred = e.stirred[:0]
	return nil
}

// wakeAbsent makes and activates the tile one step from t, unless the world ends there.
func (e *Engine) wakeAbsent(t *tile, direction int) error {
	key, ok := e.neighborKey(t.key, e.directions[direction].step)
	if !ok {
		return nil
	}
	near, err := e.tileAt(key)
	if err == nil {
		e.activate(near)
	}
	return err
}

func (e *Engine) activate(t *tile) {
	if t.round != e.round {
		t.round, e.active = e.round, append(e.active, t)
	}
}

// follows reports whether t is stepped straight after its west neighbor, whose columns it then reuses.
func (e *Engine) follows(t *tile) bool {
	west := t.around[len(t.around)/2-1]
	return t.key[0]%runLength != 0 && west != nil && west.round == e.round && t.seams == nil && west.seams == nil
}

func (e *Engine) findRuns() {
	e.runs = e.runs[:0]
	for _, t := range e.active {
		if t.stirred = true; !e.follows(t) {
			e.runs = append(e.runs, t)
		}
	}
	if len(e.active) > 3*len(e.runs) && len(e.runs) > 64 { // a dense world past the caches: keep neighbors close in time
		slices.SortFunc(e.runs, func(a, b *tile) int { return a.key.Compare(b.key) })
	}
}
