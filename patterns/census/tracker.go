package census

import (
	"context"
	"slices"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A tracker finds which parts of a split act on each other, however far apart they start.
//
// It steps the parts together in one world, and each group of them on its own. Where the two differ,
// the groups within reach of that cell have met, and become one. So neighbors that never
// change each other's future stay apart. A group that falls into a cycle may be a whole object.
type tracker struct {
	*split
	together *world.World
	groups   []*group
	// owners has the group of each cell of the present generation.
	owners map[space.Point]claim
	after  int64
	work   int64
	// suspect marks the cells of bad parts that are in no whole yet, and suspects counts them.
	suspect  []bool
	suspects int
	found    []whole
}

// A claim is a cell that a group would have on its own.
type claim struct {
	group *group
	state uint8
	// real says that the world of all the groups has the cell too.
	real bool
}

// A group is parts that have met. It follows its part's cycle if it has one, and is otherwise stepped in own.
type group struct {
	part
	own *world.World
	// now and before are its cells in the world, in the present generation and the one before.
	now, before shape
	// seen has the shapes that own has had, and is nil once one has come again.
	seen map[digest]bool
	// joined is the group that this one has become a part of, or nil.
	joined *group
}

const (
	// trackedGenerations gives the pieces of an object one period to meet, and one more to show that they repeat.
	trackedGenerations = 2 * maxPeriod
	// In a large world that has not settled, that would take minutes. So a tracker gives up once it has looked at
	// each cell workPerCell times, enough for periods up to about 60, within bounds on the looks in all.
	workPerCell         = 128
	leastWork, mostWork = 2_000_000, 40_000_000
	// bytesPerTrackedCell covers a cell's claims and its group's lists, in two generations.
	bytesPerTrackedCell = 2*entryBytes + 3*cellBytes
)

func newTracker(s *split, parts []part, suspect []bool) (*tracker, error) {
	t := &tracker{split: s, suspect: suspect}
	cells := space.NewCells(s.dims)
	room := s.free()
	for _, p := range parts {
		room = room.plus(bytesPerPart + int64(len(p.members))*bytesPerTrackedCell)
		if err := room.check(cells.Bytes()); err != nil {
			return nil, err
		}
		g := &group{part: p}
		for _, cell := range p.members {
			g.now = append(g.now, s.cells[cell])
			cells.Set(s.cells[cell].At, s.cells[cell].State)
			if suspect[cell] {
				t.suspects++
			}
		}
		if p.cycle == nil {
			if err := t.isolate(g, g.now, s.generation, room); err != nil {
				return nil, err
			}
			room = room.plus(t.bytesOf(g))
		}
		t.groups = append(t.groups, g)
	}
	t.owners, _ = t.claims()
	var err error
	t.together, err = world.New(world.Setup{
		Topology:   s.topology,
		Rule:       s.rule,
		Generation: s.openTraits.Phase(s.generation),
		Cells:      cells,
		Options:    world.Options{Threads: 1, MaxMemory: room.left()},
	})
	return t, err
}

// isolate gives a group a world of its own, with the cells that it has at a generation.
func (t *tracker) isolate(g *group, cells shape, generation int64, room allowance) (err error) {
	g.cycle = nil
	g.seen = map[digest]bool{}
	g.own, err = t.inOpenSpace(unfold(slices.Clone(cells), t.topology), generation, room)
	return err
}

// bytesOf returns the memory of a group's own world, with that of its engine's tables, which grow with the dimension.
func (t *tracker) bytesOf(g *group) int64 {
	if g.own == nil {
		return 0
	}
	tableBytes := int64(1024) << (2 * t.dims)
	return g.own.Memory() + tableBytes + int64(len(g.seen))*entryBytes
}

// run returns the wholes, in the order in which they were found.
func (t *tracker) run(ctx context.Context) ([]whole, error) {
	exploded := growthLimit(len(t.owners)) + maxPartCells
	enough := min(max(workPerCell*int64(len(t.owners)), leastWork), mostWork)
	for t.after < trackedGenerations && t.suspects > 0 && t.work < enough {
		if err := t.together.Step(ctx, 1); err != nil {
			return nil, err
		}
		population := t.together.Population()
		if !population.IsInt64() || population.Int64() > exploded {
			break
		}
		t.after++
		t.work += population.Int64()
		if err := t.step(ctx, population.Int64()); err != nil {
			return nil, err
		}
	}
	return t.found, nil
}

// step brings the groups to the generation of the world that has them all, and joins those that meet in it.
func (t *tracker) step(ctx context.Context, population int64) error {
	room := t.free().plus(t.together.Memory() + max(population, int64(len(t.owners)))*bytesPerTrackedCell)
	for _, g := range t.groups {
		room = room.plus(bytesPerPart + t.bytesOf(g))
	}
	if err := room.check(0); err != nil {
		return err
	}
	for _, g := range t.groups {
		g.before = g.now
		if err := t.advance(ctx, g, room); err != nil {
			return err
		}
	}
	claims, disputed := t.claims()
	for _, at := range append(disputed, t.differences(claims)...) {
		t.joinAround(at)
	}
	grown := t.mergeJoined()
	for _, g := range grown {
		if err := t.isolate(g, g.before, t.generation+t.after-1, room); err != nil {
			return err
		}
		if err := t.advance(ctx, g, room); err != nil {
			return err
		}
	}
	if len(grown) > 0 {
		claims, _ = t.claims()
	}
	t.owners = claims
	return nil
}

// advance gives a group the cells of the present generation, and looks for a whole in it if it has begun to repeat.
func (t *tracker) advance(ctx context.Context, g *group, room allowance) error {
	g.now = make(shape, 0, len(g.before))
	add := func(p space.Point, state uint8) {
		if at, inside := fold(&t.topology, p); inside {
			g.now = append(g.now, patterns.Cell{At: at, State: state})
		}
	}
	if g.cycle != nil {
		for p, state := range g.cycle.at(g.corner, t.after) {
			add(p, state)
		}
	}
	if g.own == nil {
		return nil
	}
	if err := g.own.Step(ctx, 1); err != nil {
		return err
	}
	if population := g.own.Population().Int64(); population == 0 || population > maxPartCells {
		g.own = nil // it can be no object
		return nil
	}
	now, err := t.look(g.own, room)
	if err != nil {
		return err
	}
	for _, c := range now.shape {
		add(c.At.Add(now.corner), c.State)
	}
	if g.seen == nil {
		return nil
	}
	if key := now.digest(t.dims); !g.seen[key] {
		g.seen[key] = true
		return nil
	}
	g.seen = nil
	return t.record(ctx, g, room)
}

// record keeps the whole that a group is the body of, if there is one.
func (t *tracker) record(ctx context.Context, g *group, room allowance) error {
	w, err := t.complete(ctx, g.members, room)
	if w == nil {
		return err
	}
	t.found = append(t.found, *w)
	t.room = t.room.plus(w.cells.bytes())
	for _, cell := range w.members {
		if t.suspect[cell] {
			t.suspect[cell] = false
			t.suspects--
		}
	}
	return nil
}

// claims returns the cells of all the groups, and the places that more than one of them has.
func (t *tracker) claims() (claims map[space.Point]claim, disputed []space.Point) {
	claims = make(map[space.Point]claim, len(t.owners))
	for _, g := range t.groups {
		for _, c := range g.now {
			size := len(claims)
			claims[c.At] = claim{group: g, state: c.State}
			if len(claims) == size {
				disputed = append(disputed, c.At)
			}
		}
	}
	return claims, disputed
}

// differences returns the places where the world of all the groups is not as they claim.
func (t *tracker) differences(claims map[space.Point]claim) (places []space.Point) {
	for chunk := range t.together.Chunks() {
		for at, state := range chunk.All() {
			c := claims[at]
			if c.state != state {
				places = append(places, at)
				continue
			}
			c.real = true
			claims[at] = c
		}
	}
	for at, c := range claims {
		if !c.real {
			places = append(places, at)
		}
	}
	return places
}

// root returns the group that g is now a part of.
func (g *group) root() *group {
	for g.joined != nil {
		g = g.joined
	}
	return g
}

// joinAround joins the groups that were within reach of a place in the generation before.
func (t *tracker) joinAround(place space.Point) {
	var first *group
	for p := range (space.Box{Min: place, Max: place}).Grow(t.dims, int64(t.reach())).Points() {
		t.work++
		at, inside := fold(&t.topology, p)
		owner := t.owners[at].group
		if !inside || owner == nil {
			continue
		}
		owner = owner.root()
		if first == nil {
			first = owner
		} else if owner != first {
			owner.joined = first
		}
	}
}

// mergeJoined replaces the groups that have been joined by one new group each, and returns the new ones.
// They come in the order of the old, whichever way those were joined.
func (t *tracker) mergeJoined() (grown []*group) {
	merged := map[*group]*group{}
	for _, g := range t.groups {
		if g.joined != nil {
			merged[g.root()] = nil
		}
	}
	var kept []*group
	for _, g := range t.groups {
		into, joined := merged[g.root()]
		if !joined {
			kept = append(kept, g)
			continue
		}
		if into == nil {
			into = new(group)
			merged[g.root()] = into
			grown = append(grown, into)
		}
		into.members = append(into.members, g.members...)
		into.before = append(into.before, g.before...)
	}
	t.groups = slices.Concat(kept, grown)
	return grown
}
