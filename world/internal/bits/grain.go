package bits

import (
	"iter"
	"maps"
	"slices"

	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// A grain is a size of tile. Coarse tiles repay gathering their halos, and fine ones follow
// sparse activity closely. A world is cut again when its activity comes to suit the other.
type grain int

const (
	fine grain = iota
	coarse
)

const (
	// Activity is sparse or dense by the share of the active tiles' words that move.
	sparse, dense = 0.03, 0.25
	// regrainFrom is the fewest active words that are worth cutting again.
	regrainFrom           = 1 << 15
	firstLook, rarestLook = 3, 1024
	lookInterval          = 10
)

// firstGrain guesses from the size and the density of the pattern.
func firstGrain(spec engine.Spec) grain {
	small := (spec.Expected.Volume() < 1<<18 || spec.Sparse) && !spec.Restless
	if small && holdsHalo(spec, fine) || !holdsHalo(spec, coarse) {
		return fine
	}
	return coarse
}

// A look is when the grain is next reconsidered, in steps from now.
type look struct {
	due, interval int
	memory        int64 // just after the last cut; for a while, waking tiles add to it
}

// reconsiderGrain is called between steps.
func (e *Engine) reconsiderGrain() {
	if e.look.due--; e.look.due > 0 {
		return
	}
	e.look.due = e.look.interval
	stepped, other := e.stirred, fine+coarse-e.grain
	if e.boiling {
		stepped = e.active
	}
	bloated := e.grain == fine && e.period == shortPeriod && e.Memory() > max(e.allowance, 2*e.look.memory)
	if len(stepped)*e.Body < regrainFrom && !bloated || e.spec.Restless || !holdsHalo(e.spec, other) {
		return
	}
	if moving := e.moving(stepped); !bloated && (e.grain == coarse && moving > sparse || e.grain == fine && moving < dense) {
		return
	}
	e.look.interval = min(2*e.look.interval, rarestLook) // from here on it costs as much as several steps
	g := newGeometry(e.spec, other)
	if g.Side == e.Side || other == coarse && !bloated && 2*g.wordsOver(e, stepped) > 3*len(stepped)*e.Body {
		return
	}
	room := e.spec.MaxMemory / 2
	if other == fine {
		room = min(room, e.allowance)
	}
	if e.fits(&g, room) {
		e.regrain(g)
	}
}

// moving samples tiles for the share of their words that differ from the generation before.
func (e *Engine) moving(tiles []*tile) float64 {
	moved, before := 0, (e.now+e.period-1)%e.period
	for i := range min(probeTiles, len(tiles)) {
		t := tiles[i*len(tiles)/min(probeTiles, len(tiles))]
		for j, word := range t.phases[e.now].cells[:e.Body] {
			if word != t.phases[before].cells[j] {
				moved++
			}
		}
	}
	return float64(moved) / float64(probeTiles*e.Body)
}

// wordsOver counts the words in those of g's tiles that would take the place of some of e's.
func (g *geometry) wordsOver(e *Engine, tiles []*tile) int {
	keys := map[space.Point]bool{}
	for _, t := range tiles {
		keys[g.Key(e.Tile(t.key).Min)] = true
	}
	return len(keys) * g.Body
}

// liveRows visits the first cell and the word of each row of a tile that is not dead.
func (g *geometry) liveRows(key space.Point, cells []uint64) iter.Seq2[space.Point, int] {
	return func(yield func(space.Point, int) bool) {
		corner := g.Box(key).Min
		for word, all := range cells[:g.Body] {
			for at := word + g.Body; at < len(cells); at += g.Body {
				all |= cells[at]
			}
			if all == 0 {
				continue
			}
			row, rest := corner, word-g.first
			for axis := g.Dims - 1; axis > 0; axis-- {
				row[axis], rest = row[axis]+int64(rest/g.Stride[axis]), rest%g.Stride[axis]
			}
			if !yield(row, word) {
				return
			}
		}
	}
}

// fits reports whether the cells, in g's tiles, would keep within room and within the coordinates.
func (e *Engine) fits(g *geometry, room int64) bool {
	keys, box := map[space.Point]bool{}, space.NoBox()
	for key, t := range e.tiles {
		for row := range e.liveRows(key, t.phases[e.now].cells) {
			if box.Contains(row) {
				continue
			}
			to := g.Key(row)
			if keys[to], box = true, g.Box(to); g.CheckRange(to) != nil || int64(len(keys))*(g.tileBytes+2*g.bufferBytes) > room {
				return false
			}
		}
	}
	return true
}

// regrain moves the cells into g's tiles, which are as wide as the old ones. It
// lets go of each old tile as it is copied, so that the world is never in memory twice.
func (e *Engine) regrain(g geometry) {
	old, now, limit := e.geometry, e.now, e.spec.MaxMemory
	tiles := slices.SortedFunc(maps.Values(e.tiles), func(a, b *tile) int { return a.key.Compare(b.key) })
	if e.lay(g) != nil {
		return
	}
	e.spec.MaxMemory = space.NoLimit // fits has seen to all that could fail
	var into *tile
	box := space.NoBox()
	for _, t := range tiles {
		cells := t.phases[now].cells
		for row, from := range old.liveRows(t.key, cells) {
			if !box.Contains(row) {
				into, _ = e.tileAt(e.Key(row))
				box = e.Box(into.key)
			}
			present, to := &into.phases[e.now], e.word(row.Sub(box.Min))
			for plane := range e.planes {
				present.cells[plane*e.Body+to] = cells[plane*old.Body+from]
				present.occupied |= cells[plane*old.Body+from]
			}
		}
		*t = tile{}
	}
	for _, t := range e.tiles {
		e.touch(t, e.liveFaces(t))
	}
	e.spec.MaxMemory, e.look.memory = limit, e.Memory()
}
