package census

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// An Identifier names the objects of one rule, and remembers them. It is for one goroutine at a time.
type Identifier struct {
	rule  rules.Rule
	dims  int
	turns func() []turn
	// engine names the best for small patterns in open space.
	engine func() string
	// traits are the rule's own, and openTraits those with which it runs in open space.
	traits, openTraits rules.Traits
	// known has the cycle of each shape that was tried alone, or nil if it has none.
	known map[string]*cycle
	// bestBodies has what bestBody has found, by the spelling of the shape as it lay.
	bestBodies map[string]string
	knownBytes int64
	// isOwnRule says of each of the library's rules that has come up whether it is this one.
	isOwnRule map[string]bool
}

// NewIdentifier returns an identifier for a rule in dims dimensions.
func NewIdentifier(rule rules.Rule, dims int) *Identifier {
	id := &Identifier{
		rule:  rule,
		dims:  dims,
		turns: sync.OnceValue(func() []turn { return symmetries(rule, dims) }),
	}
	id.forget()
	id.engine = sync.OnceValue(id.findEngine)
	id.traits = rules.TraitsOf(rule, dims)
	id.openTraits = id.traits
	if relative, err := rules.RelativeToBackground(rule, dims); err == nil {
		id.openTraits = rules.TraitsOf(relative, dims)
	}
	return id
}

func (id *Identifier) findEngine() string {
	setup := world.Setup{Topology: space.Infinite(id.dims), Rule: id.rule, Options: world.Options{Engine: "sparse"}}
	if _, err := world.New(setup); err != nil {
		return ""
	}
	return setup.Engine
}

// checkRepeatable says why cells that come again need not have the same future under a rule, or is nil.
func checkRepeatable(traits rules.Traits) error {
	switch {
	case traits.Dice:
		return errors.New("the rule throws dice, so no object is sure to repeat")
	case traits.TimePeriod == 0 || traits.TimePeriod > maxPeriod:
		return fmt.Errorf("objects have no period under a rule that does not repeat within %d generations", maxPeriod)
	case traits.SpacePeriod == 0:
		return errors.New("the rule differs from place to place, so an object is not the same wherever it is")
	}
	return nil
}

// checkWorld is checkRepeatable, for a world whose edges may also cut through the rule's period in space.
func (id *Identifier) checkWorld(topology space.Topology) error {
	if err := checkRepeatable(id.traits); err != nil {
		return err
	}
	period := int64(id.traits.SpacePeriod)
	for _, axis := range topology.Axes() {
		if axis.Bounded && axis.Boundary == space.Wrap && axis.Size()%period != 0 {
			return fmt.Errorf("the rule repeats every %d cells, which does not divide the world's size of %d",
				period, axis.Size())
		}
	}
	return nil
}

// Identify steps w until its cells, taken as one object, repeat or die, for at most limit
// generations. It also returns after how many generations the object was in its cycle, or dead.
func (id *Identifier) Identify(
	ctx context.Context, w *world.World, limit int64,
) (object Object, after int64, err error) {
	if err := id.checkWorld(w.Topology()); err != nil {
		return Object{}, 0, err
	}
	room := allowanceOf(w)
	object, after, err = id.identify(ctx, w, limit, room)
	return object, after, explainLimit(err, "naming the pattern", room.limit)
}

func (id *Identifier) identify(
	ctx context.Context, w *world.World, limit int64, room allowance,
) (object Object, after int64, err error) {
	if _, err := populationOf(w); err != nil {
		return Object{}, 0, err
	}
	start := w.Generation()
	for { // A shape may come again and still be in no cycle, if it then meets an edge.
		spent := w.Generation() - start
		found, err := id.findRepeat(ctx, w, limit-spent, maxPopulation, room)
		if err != nil || found.period == 0 {
			object = unsettled(id.dims, int(w.Population().Int64()))
			if object.MinPopulation == 0 {
				object.Kind = Dies
			}
			return object, w.Generation() - start, err
		}
		c, err := id.describe(ctx, w, &found, room.plus(int64(len(found.seen))*entryBytes))
		if err != nil {
			return Object{}, 0, err
		}
		if c != nil {
			c.Name = id.name(c.Object)
			return c.Object, spent + found.first, nil
		}
	}
}

// describe returns the cycle that w, whose shape has just come again, is in. It is nil if there is none after all.
func (id *Identifier) describe(ctx context.Context, w *world.World, found *repeat, room allowance) (*cycle, error) {
	topology := w.Topology()
	if topology == space.Infinite(id.dims) {
		return id.trace(ctx, w, found.period, withCode, room)
	}
	// A code stands for an object in open space, so the cells must do there what they do here.
	c, err := id.sameInOpenSpace(ctx, w, found.period, nil, room)
	if c == nil && err == nil {
		// The widest gap of one phase may be within the object. One that stays empty all through the period is not.
		var visited shape
		visited, err = visitedCells(ctx, w, found.period, room)
		if err == nil {
			c, err = id.sameInOpenSpace(ctx, w, found.period, visited, room.plus(3*visited.bytes()))
		}
	}
	switch {
	case err != nil:
		return nil, err
	case c == nil:
		return id.trace(ctx, w, found.period, 0, room)
	case !topology.Plain():
		found.first = min(found.first, id.firstSeen(c, found.seen))
	}
	return c, nil
}

// sameInOpenSpace returns the cycle that the cells of w have in open space, if w follows it, and otherwise nil.
// The cells are unfolded as if those of others were there too.
func (id *Identifier) sameInOpenSpace(
	ctx context.Context, w *world.World, period int64, others shape, room allowance,
) (*cycle, error) {
	// Across a twisted edge a shape can come again mirrored or turned, in a half or a quarter of its period.
	const mostTurns = 4
	now, err := id.look(w, room)
	if err != nil {
		return nil, err
	}
	if others != nil {
		cells := shapeOf(w.Chunks(), int64(len(now.shape)))
		now.shape = unfold(append(cells, others...), w.Topology())[:len(cells)]
		now.corner = now.normalize(id.traits.SpacePeriod)
	}
	room = room.plus(w.Memory() + now.bytes())
	if id.holdsBackground(w) {
		return nil, nil
	}
	c, err := id.cycleOf(ctx, now.shape, w.Generation(), mostTurns*period, maxPopulation, room)
	if c == nil || err != nil {
		return nil, err
	}
	if c.Kind == Spaceship && c.Period == period {
		return c, nil // it has flown a whole period here, though a wall may be about to stop it
	}
	followed, err := follows(ctx, w, c, now.corner)
	if !followed {
		return nil, err
	}
	return c, nil
}

// holdsBackground reports whether w has birth on 0 and takes it literally, which open space cannot.
func (id *Identifier) holdsBackground(w *world.World) bool {
	topology := w.Topology()
	return topology.Bounded() && !topology.FromGolly() && !id.traits.KeepsEmptySpace
}

// follows steps w for up to a period of c, and reports whether it had the cells of c, from origin, all along.
func follows(ctx context.Context, w *world.World, c *cycle, origin space.Point) (bool, error) {
	topology := w.Topology()
	for after := int64(1); after <= c.Period; after++ {
		if err := w.Step(ctx, 1); err != nil {
			return false, err
		}
		expected := space.NewCells(topology.Dims())
		for p, state := range c.at(origin, after) {
			at, inside := fold(&topology, p)
			if !inside || expected.At(at) != 0 {
				return false, nil
			}
			expected.Set(at, state)
		}
		if !w.Population().IsInt64() || w.Population().Int64() != expected.Population() {
			return false, nil
		}
		for chunk := range w.Chunks() {
			for at, state := range chunk.All() {
				if expected.At(at) != state {
					return false, nil
				}
			}
		}
	}
	return true, nil
}

// visitedCells steps w for a period, and returns every cell that was alive in it.
func visitedCells(ctx context.Context, w *world.World, period int64, room allowance) (shape, error) {
	visited := map[space.Point]bool{}
	for range period {
		for chunk := range w.Chunks() {
			for at := range chunk.All() {
				visited[at] = true
			}
			if err := room.check(w.Memory() + int64(len(visited))*(entryBytes+cellBytes)); err != nil {
				return nil, err
			}
		}
		if err := w.Step(ctx, 1); err != nil {
			return nil, err
		}
	}
	cells := make(shape, 0, len(visited))
	for at := range visited {
		cells = append(cells, patterns.Cell{At: at, State: 1})
	}
	return cells, nil
}

// firstSeen returns the first generation in seen at which a phase of c came, however it was turned.
// An object that crosses a twisted edge is turned by it, and so seems to have entered its cycle late.
func (id *Identifier) firstSeen(c *cycle, seen map[digest]int64) int64 {
	first := int64(len(seen))
	turns := id.turns()
	for _, p := range c.phases {
		turned := phase{shape: slices.Clone(p.shape), rulePhase: p.rulePhase}
		for i := range turns {
			turns[i].apply(turned.shape, p.shape)
			turned.normalize(id.traits.SpacePeriod)
			if generation, ok := seen[turned.digest(id.dims)]; ok {
				first = min(first, generation)
			}
		}
	}
	return first
}
