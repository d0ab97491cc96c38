package bits

import "github.com/voxlife/voxlife/world/space"

// A grain is a size of tile. Coarse tiles repay gathering their halos, and fine ones follow sparse activity closely.
type grain int

const (
	fine grain = iota
	coarse
)

func (g grain) other() grain { return fine + coarse - g }

const (
	// smallPattern is the volume below which a pattern starts in fine tiles.
	smallPattern = 1 << 18
	// Activity is sparse or dense by the share of the stepped tiles' words that move.
	sparseShare, denseShare = 0.03, 0.25
	// regrainFrom is the fewest stepped words that are worth cutting again.
	regrainFrom = 1 << 15
	// These are in steps: until the first review, and the least and the most between two.
	firstReview, reviewInterval, rarestReview = 3, 10, 1024
	// Fine tiles may take what coarse ones need for the whole world, which is about
	// coarseBytesPerCell in each plane, or leastAllowance if that is more.
	coarseBytesPerCell = 0.27
	leastAllowance     = 64 << 20
)

// firstGrain guesses from the size and the density of the pattern.
func firstGrain(r *recipe) grain {
	small := r.Expected.Volume() < smallPattern || r.Sparse
	suitsFine := small && !r.FillsEmptySpace() && holdsHalo(r, fine)
	if suitsFine || !holdsHalo(r, coarse) {
		return fine
	}
	return coarse
}

// A grainPolicy has the world cut again when its activity comes to suit the other grain.
//
// Invariant: it proposes only a geometry in which the cells fit, since a cut cannot fail or be abandoned half way.
// It proposes none if empty space may come alive, since a cut keeps only the tiles that hold cells.
type grainPolicy struct {
	wait, interval int   // in steps: until the next review, and between two
	allowance      int64 // the memory that fine tiles may take
	memoryAfterCut int64 // for a while, waking tiles add to it
}

func newGrainPolicy(r *recipe) grainPolicy {
	wholeWorld := coarseBytesPerCell * float64(r.Planes()) * r.Topology.Box().Volume()
	return grainPolicy{
		wait:      firstReview,
		interval:  reviewInterval,
		allowance: int64(min(max(wholeWorld, leastAllowance), 1<<60)),
	}
}

// review is called after each step, with the tiles that made it. It may return a better geometry.
func (p *grainPolicy) review(s *store, stepped []*tile) (*geometry, bool) {
	p.wait--
	if p.wait > 0 {
		return nil, false
	}
	p.wait = p.interval
	other := s.grain.other()
	oversized := s.grain == fine && s.period == shortPeriod && s.Memory() > max(p.allowance, 2*p.memoryAfterCut)
	wanted := oversized || suitsOtherGrain(s, stepped)
	if !wanted || s.recipe.FillsEmptySpace() || !holdsHalo(s.recipe, other) {
		return nil, false
	}

	p.interval = min(2*p.interval, rarestReview) // from here on, a review costs as much as several steps
	g := newGeometry(s.recipe, other)
	if g.Side == s.Side || other == coarse && !oversized && addsMuchWork(s, &g, stepped) {
		return nil, false
	}
	return &g, s.fitsIn(&g, p.roomFor(other, s))
}

func (p *grainPolicy) roomFor(g grain, s *store) int64 {
	if g == fine {
		return min(s.maxMemory/2, p.allowance)
	}
	return s.maxMemory / 2
}

func suitsOtherGrain(s *store, stepped []*tile) bool {
	if len(stepped)*s.Body < regrainFrom {
		return false
	}
	if s.grain == coarse {
		return movingShare(s, stepped) <= sparseShare
	}
	return movingShare(s, stepped) >= denseShare
}

// movingShare samples tiles for the share of their words that differ from the generation before.
func movingShare(s *store, tiles []*tile) float64 {
	moved := 0
	samples := min(sampledTiles, len(tiles))
	for i := range samples {
		t := tiles[i*len(tiles)/samples]
		before := t.phases[s.before()].cells
		for j, word := range t.phases[s.now].cells[:s.Body] {
			if word != before[j] {
				moved++
			}
		}
	}
	return float64(moved) / float64(sampledTiles*s.Body)
}

// addsMuchWork reports whether g's tiles over the stepped ones have half as many words again.
func addsMuchWork(s *store, g *geometry, stepped []*tile) bool {
	keys := map[space.Point]bool{}
	for _, t := range stepped {
		keys[g.Key(s.Tile(t.key).Min)] = true
	}
	return 2*len(keys)*g.Body > 3*len(stepped)*s.Body
}
