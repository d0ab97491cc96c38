package census

import (
	"context"
	"crypto/sha256"
	"iter"

	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

const (
	// maxPeriod is the longest period that a part of a census can have.
	maxPeriod = 300
	// maxWork is how many cells, over all its generations, a search for a repeat may look at.
	maxWork = 10 * maxPopulation
	// entryBytes is about what an entry takes in a map with short keys, the map's growth included.
	entryBytes = 128
)

// A cycle is an object with its phases, from the one in which it was met.
type cycle struct {
	Object
	// phases have their corners relative to that of the first.
	phases []phase
	move   space.Point
	// envelope is the box around all the phases.
	envelope space.Box
	bytes    int64
}

// A phase is a normalized shape, and where its corner is.
type phase struct {
	shape
	corner space.Point
	// rulePhase is the generation's place in the rule's time period.
	rulePhase int64
}

// A digest is equal for phases that are equal but for their place.
type digest [sha256.Size]byte

func (p phase) digest(dims int) digest { return sha256.Sum256(p.key(dims, p.rulePhase)) }

// at visits the cells so many generations after the first phase had its corner at origin.
func (c *cycle) at(origin space.Point, after int64) iter.Seq2[space.Point, uint8] {
	return func(yield func(space.Point, uint8) bool) {
		p := &c.phases[after%c.Period]
		corner := origin.Add(p.corner)
		for axis := range corner {
			corner[axis] += after / c.Period * c.move[axis]
		}
		for i := range p.shape {
			if !yield(p.shape[i].At.Add(corner), p.shape[i].State) {
				return
			}
		}
	}
}

// look returns the present phase of w, in one piece though it lies across an edge.
func (id *Identifier) look(w *world.World, room allowance) (phase, error) {
	// The cells may be copied once to unfold them, and their key is shorter than a third copy.
	const copies = 3
	population, err := populationOf(w)
	if err != nil {
		return phase{}, err
	}
	if err := room.check(w.Memory() + copies*cellBytes*population); err != nil {
		return phase{}, err
	}
	topology := w.Topology()
	p := phase{shape: unfold(shapeOf(w.ChunksIn(w.Bounds()), population), topology)}
	p.corner = p.normalize(id.traits.SpacePeriod)
	p.rulePhase = id.openTraits.Phase(w.Generation())
	if id.holdsBackground(w) {
		p.rulePhase = id.traits.Phase(w.Generation())
	}
	return p, nil
}

// A repeat is a shape that came again. The period is 0 if none did.
type repeat struct {
	// first is how many generations after the start of the search the shape first came.
	period, first int64
	// seen has the same for every shape that came.
	seen map[digest]int64
}

// findRepeat steps w until a shape comes again, for at most limit generations, and while it has at most maxCells.
func (id *Identifier) findRepeat(
	ctx context.Context, w *world.World, limit, maxCells int64, room allowance,
) (repeat, error) {
	seen := map[digest]int64{}
	for generation, work := int64(0), 0; ; generation++ {
		if population := w.Population(); !population.IsInt64() || population.Int64() > maxCells {
			return repeat{}, nil
		}
		now, err := id.look(w, room.plus(generation*entryBytes))
		if err != nil {
			return repeat{}, err
		}
		key := now.digest(id.dims)
		if first, again := seen[key]; again {
			return repeat{period: generation - first, first: first, seen: seen}, nil
		}
		seen[key] = generation
		work += len(now.shape)
		if len(now.shape) == 0 || generation >= limit || work > maxWork {
			return repeat{}, nil
		}
		if err := w.Step(ctx, 1); err != nil {
			return repeat{}, err
		}
	}
}

// What trace is to keep of a cycle, beyond its kind, period, speed and populations.
type detail int

const (
	withCode detail = 1 << iota
	withPhases
)

// trace follows w for one period. It returns nil if the shape does not come back then, as when it has met a wall.
func (id *Identifier) trace(
	ctx context.Context, w *world.World, period int64, keep detail, room allowance,
) (*cycle, error) {
	const phaseBytes = 160
	c := &cycle{Object: Object{Period: period, MinPopulation: maxPopulation}}
	now, err := id.look(w, room)
	if err != nil {
		return nil, err
	}
	origin, first, body := now.corner, now.digest(id.dims), ""
	for range period {
		now.corner = now.corner.Sub(origin)
		c.envelope = c.envelope.Union(now.bounds().Translate(now.corner))
		c.MinPopulation = min(c.MinPopulation, len(now.shape))
		c.MaxPopulation = max(c.MaxPopulation, len(now.shape))
		if keep&withPhases != 0 {
			c.phases = append(c.phases, now)
			c.bytes += phaseBytes + now.bytes()
		}
		if keep&withCode != 0 && now.rulePhase == 0 {
			ofPhase, err := id.bestBody(ctx, now.shape, room.plus(w.Memory()+c.bytes+now.bytes()))
			if err != nil {
				return nil, err
			}
			if isBetterBody(ofPhase, body) {
				body = ofPhase
			}
		}
		if err := w.Step(ctx, 1); err != nil {
			return nil, err
		}
		now, err = id.look(w, room.plus(c.bytes))
		if err != nil {
			return nil, err
		}
	}
	if now.digest(id.dims) != first {
		return nil, nil
	}
	c.setMove(now.corner.Sub(origin), w.Topology())
	if keep&withCode != 0 {
		c.Code = id.codePrefix(c.Object) + body
		c.bytes += int64(len(c.Code))
	}
	return c, nil
}

// setMove records how far the cycle goes in a period, the short way round a bounded axis, and the kind that follows.
func (c *cycle) setMove(move space.Point, topology space.Topology) {
	for i, axis := range topology.Axes() {
		if n := axis.Size(); n > 0 {
			move[i] = (move[i]%n+n+n/2)%n - n/2
		}
	}
	c.move = move
	c.Displacement = move[:topology.Dims()]
	switch {
	case move != space.Point{}:
		c.Kind = Spaceship
		c.Speed = speed(move, c.Period)
	case c.Period == 1:
		c.Kind = StillLife
	default:
		c.Kind = Oscillator
	}
}

// inOpenSpace returns a world that holds s and nothing else, and has no edges.
func (id *Identifier) inOpenSpace(s shape, generation int64, room allowance) (*world.World, error) {
	return world.New(world.Setup{
		Topology:   space.Infinite(id.dims),
		Rule:       id.rule,
		Generation: id.openTraits.Phase(generation),
		Cells:      s.cells(id.dims),
		Options:    world.Options{Engine: id.engine(), Threads: 1, MaxMemory: room.left()},
	})
}

// growthLimit is the population past which a shape of so many cells is taken to be no phase of a cycle.
// A small object may swell far more than a large one: one ship of B5/S3,6 goes from 36 cells to 252.
func growthLimit(cells int) int64 {
	const forAnyShape, perCell = 60, 4
	const smallObject, morePerSmallCell = 200, 6
	return forAnyShape + perCell*int64(cells) + morePerSmallCell*int64(min(cells, smallObject))
}

// cycleOf returns the cycle of a shape in open space, or nil if it does not come back within limit generations.
func (id *Identifier) cycleOf(
	ctx context.Context, s shape, generation, limit, maxCells int64, room allowance,
) (*cycle, error) {
	w, err := id.inOpenSpace(s, generation, room)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	found, err := id.findRepeat(ctx, w, limit, maxCells, room)
	if err != nil || found.period == 0 || found.first != 0 {
		return nil, err
	}
	return id.trace(ctx, w, found.period, withCode|withPhases, room)
}

// alone returns the cycle of a normalized part of a census, or nil if it has none. It remembers the answer.
func (id *Identifier) alone(ctx context.Context, s shape, generation int64, room allowance) (*cycle, error) {
	key := s.key(id.dims, id.openTraits.Phase(generation))
	if c, known := id.known[string(key)]; known {
		return c, nil
	}
	c, err := id.cycleOf(ctx, s, generation, maxPeriod, growthLimit(len(s)), room)
	if err != nil {
		return nil, err
	}
	id.remember(entryBytes+int64(len(key))+c.size(), room)
	id.known[string(key)] = c
	return c, nil
}

// remember makes room in the caches for so many bytes more.
func (id *Identifier) remember(bytes int64, room allowance) {
	if id.knownBytes+bytes > room.cacheBytes() {
		id.forget()
	}
	id.knownBytes += bytes
}

// size returns the memory of a cycle, which may be nil.
func (c *cycle) size() int64 {
	const fixedBytes = 400
	if c == nil {
		return 0
	}
	return fixedBytes + c.bytes
}

// forget empties the caches.
func (id *Identifier) forget() {
	id.bestBodies = map[string]string{}
	id.known = map[string]*cycle{}
	id.knownBytes = 0
	id.isOwnRule = map[string]bool{}
}
