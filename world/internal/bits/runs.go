package bits

// This file takes a worker along a run of tiles, and gathers their columns.

// stepRun steps tiles eastward. Each one's east column is the next one's center, so most columns are gathered once.
func (w *worker) stepRun(t *tile) {
	if w.banded && !w.sweeping {
		for ; t != nil; t = t.nextInRun(w.round) {
			w.lookAhead(t)
			w.stepBands(t)
		}
		return
	}
	if w.isRing(t) {
		w.stepRing(t)
		return
	}
	west := w.column(w.columns[0], t, westSide, w.seenBits(t, westSide))
	center := w.column(w.columns[1], t, ownSide, allBits)
	for i := 2; t != nil; i++ {
		next := t.nextInRun(w.round)
		needed := allBits
		if next == nil {
			needed = w.seenBits(t, eastSide)
		}
		east := w.column(w.columns[i%sides], t, eastSide, needed)
		w.stepTile(t, &columns{west, center, east})
		t, west, center = next, center, east
	}
}

// isRing reports whether a run goes right round the world.
func (w *worker) isRing(first *tile) bool {
	return w.sweeping && w.isPlain && first.west() != nil && w.AllKeys.Max[0] < runLength && first.key[0] == 0
}

// stepRing gathers every column once, since the first two come again at the end.
func (w *worker) stepRing(first *tile) {
	last := first.west()
	ofFirst := w.column(w.ringColumns[0], first, ownSide, allBits)
	ofLast := ofFirst
	if last != first {
		ofLast = w.column(w.ringColumns[1], first, westSide, allBits)
	}
	west, center := ofLast, ofFirst
	for i, t := 0, first; t != last; i, t = i+1, t.east() {
		east := ofLast
		if t.east() != last {
			east = w.column(w.columns[i%sides], t, eastSide, allBits)
		}
		w.stepTile(t, &columns{west, center, east})
		west, center = center, east
	}
	w.stepTile(last, &columns{west, center, ofFirst})
}

// column returns the cells of the tile on one side of t, with their halo. It may gather them into a buffer.
func (w *worker) column(buffer []uint64, t *tile, side int, needed uint64) []uint64 {
	if !w.inMargins {
		return w.gather(buffer, t, side, needed, 0, w.Body)
	}
	if near := t.around[alongY+side]; near != nil {
		return w.withMargins(near)
	}
	return w.zeros
}

// seenBits marks the cells of a word that t sees in the tile on one side.
func (g *geometry) seenBits(t *tile, side int) uint64 {
	switch side {
	case westSide:
		return g.edgeBits() << (t.shape.westWidth - g.Reach)
	case eastSide:
		return g.edgeBits()
	}
	return allBits
}

// gather copies the seen planes of the tile on one side of t into column: the words
// from start up to end, and the halo. It skips the tiles that have none among the needed bits.
func (w *worker) gather(column []uint64, t *tile, side int, needed uint64, start, end int) []uint64 {
	sources := w.sources[:len(t.around)/sides]
	empty := t.seams == nil
	for row := range sources {
		sources[row] = &w.absent
		if near := t.around[sides*row+side]; near != nil && near.phases[w.now].occupied&needed != 0 {
			sources[row] = &near.phases[w.now]
			empty = false
		}
	}
	if empty {
		return w.zeros
	}
	own := sources[len(sources)/2]
	for plane := range w.seen {
		into, from := column[plane*w.Spacing:], plane*w.Body
		copy(into[w.lead+start:], own.cells[from+start:from+end])
		copyHalo(into, t.shape.halo, sources, from)
	}
	return column
}

// copyHalo fills the halo of one plane of a column, from the plane of each source that starts at a word.
func copyHalo(column []uint64, halo []span, sources []*phase, plane int) {
	for i := range halo {
		s := &halo[i]
		if s.count == 1 {
			column[s.to] = sources[s.row].cells[plane+s.from]
			continue
		}
		from, to := sources[s.row].cells[plane+s.from:], column[s.to:]
		if s.step == 1 && s.count > 2 {
			copy(to[:s.count], from)
			continue
		}
		// Equal lengths and an unsigned index let the compiler drop the bounds checks.
		from = from[:(s.count-1)*s.step+1]
		to = to[:len(from)]
		for j, step := uint(0), uint(s.step); j < uint(len(from)); j += step {
			to[j] = from[j]
		}
	}
}
