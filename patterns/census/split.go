package census

import (
	"context"
	"slices"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A Found is one object in a world.
type Found struct {
	Object
	// Box is around its cells when the census began.
	Box space.Box
}

// A split is a world's cells being sorted into objects.
//
// Cells that touch start as one part. A part is good if it repeats on its own, and the world's real future
// agrees. Bad parts reach a little further, to join each other and then anything, until all are good.
// If some stay bad, their pieces may be far apart, and a tracker finds out which of them act on each other.
type split struct {
	*Identifier
	index
	w          *world.World
	hasEdges   bool
	generation int64
	// room counts what grows with the population. The world, its futures and the parts are counted as they change.
	room allowance
	// Two cells are of one part if they are within the radius of both.
	radius []int32
	// wholes are the objects that a tracker has put together. Each is a part, whatever the radii.
	wholes    []whole
	parts     []part
	partBytes int64
	// gathered is memory for gather to work in.
	gathered whole
	// futures are 1 and soon generations on, and far is one by which the ships are clear, if that is later.
	futures []future
	far     future
}

type part struct {
	members []int32
	box     space.Box   // in open space
	corner  space.Point // where the first phase of its cycle lies
	cycle   *cycle      // nil if the part is bad
}

const (
	// rounds is how often the parts are tried: first as they touch, and then twice at each of three wider radii.
	rounds       = 7
	maxPartCells = 5000
	// bytesPerCell covers a cell's place, its entries in the index and in its part, and its copy while that is found.
	bytesPerCell = 2*cellBytes + 24
	// bytesPerPart covers a part, with room for the list to grow, and its Found.
	bytesPerPart = 480
)

// Census splits w into its separate objects. It steps w some way on to check them.
// What does not repeat on its own is [Unsettled], and settled says that there is none such.
func (id *Identifier) Census(ctx context.Context, w *world.World) (found []Found, settled bool, err error) {
	if err := id.checkWorld(w.Topology()); err != nil {
		return nil, false, err
	}
	population, err := populationOf(w)
	if err != nil {
		return nil, false, err
	}
	room := allowanceOf(w)
	need := room.held + w.Memory() + population*bytesPerCell
	if err := space.CheckMemory("the census", float64(need), room.limit); err != nil {
		return nil, false, err
	}
	found, settled, err = id.census(ctx, w, true)
	return found, settled, explainLimit(err, "the census", room.limit)
}

// census is Census. Unless it is thorough, it leaves an object of far-apart pieces unsettled, which is much quicker.
func (id *Identifier) census(ctx context.Context, w *world.World, thorough bool) ([]Found, bool, error) {
	s, err := id.newSplit(ctx, w)
	if err != nil {
		return nil, false, err
	}
	settled, err := s.sort(ctx)
	if err == nil && !settled && thorough {
		s.wholes, err = s.findWholes(ctx)
		if err == nil && len(s.wholes) > 0 {
			settled, err = s.sort(ctx)
		}
	}
	if err != nil {
		return nil, false, err
	}
	return s.found(), settled, nil
}

// newSplit lists the cells only once the world has been stepped, so that both cannot fill the memory limit at once.
func (id *Identifier) newSplit(ctx context.Context, w *world.World) (*split, error) {
	population, err := populationOf(w)
	if err != nil {
		return nil, err
	}
	s := &split{Identifier: id, w: w, generation: w.Generation(), room: allowanceOf(w).plus(population * bytesPerCell)}
	if err := s.free().check(0); err != nil {
		return nil, err
	}
	s.hasEdges = w.Topology() != space.Infinite(id.dims)
	present, err := takeSnapshot(w, s.free())
	if err != nil {
		return nil, err
	}
	s.room = s.room.plus(2 * present.bytes) // the index adds to it
	for _, after := range []int64{1, soon} {
		f, err := s.foresee(ctx, after)
		if err != nil {
			return nil, err
		}
		s.futures = append(s.futures, f)
	}
	s.index = newIndex(present, population, w.Topology())
	return s, nil
}

// free returns the allowance with all that the split holds now.
func (s *split) free() allowance {
	held := s.w.Memory() + s.partBytes + s.far.bytes()
	for _, f := range s.futures {
		held += f.bytes()
	}
	return s.room.plus(held)
}

func (s *split) reach() int32 { return int32(max(s.rule.Reach(), 1)) }

// sort divides the cells into parts, and reports whether all are good.
func (s *split) sort(ctx context.Context) (settled bool, err error) {
	s.radius = slices.Repeat([]int32{s.reach()}, len(s.cells))
	for round := 0; round < rounds && !settled; round++ {
		if round > 0 && !s.widen(round) {
			break
		}
		if err := s.divide(ctx); err != nil {
			return false, err
		}
		settled = s.agrees(s.futures...)
	}
	if !settled {
		return false, nil
	}
	last := s.lastEncounter()
	if last <= soon {
		return true, nil
	}
	if last > s.far.after {
		s.far, err = s.foresee(ctx, last)
		if err != nil {
			return false, err
		}
	}
	return s.agrees(s.far), nil
}

// divide finds the parts, and what each does on its own.
func (s *split) divide(ctx context.Context) error {
	s.parts = s.parts[:0]
	s.partBytes = 0
	counted := map[*cycle]bool{}
	add := func(members []int32, cells shape) error {
		p, err := s.newPart(ctx, members, cells)
		if err != nil {
			return err
		}
		s.parts = append(s.parts, p)
		s.partBytes += bytesPerPart
		if !counted[p.cycle] {
			counted[p.cycle] = true
			s.partBytes += p.cycle.size()
		}
		return s.free().check(0)
	}
	taken := make([]bool, len(s.cells))
	for _, w := range slices.Backward(s.wholes) { // a later whole that overlaps an earlier one has grown out of it
		if slices.ContainsFunc(w.members, func(cell int32) bool { return taken[cell] }) {
			continue
		}
		for _, cell := range w.members {
			taken[cell] = true
		}
		if err := add(w.members, slices.Clone(w.cells)); err != nil {
			return err
		}
	}
	for first := range s.cells {
		if taken[first] {
			continue
		}
		if err := add(s.gather(int32(first), taken)); err != nil {
			return err
		}
	}
	return nil
}

// gather takes the cells that are of one part with the first. It returns their numbers,
// and their places in open space, which are good until it is called again.
func (s *split) gather(first int32, taken []bool) (members []int32, cells shape) {
	taken[first] = true
	members, cells = s.gathered.members[:0], s.gathered.cells[:0]
	members = append(members, first)
	cells = append(cells, s.cells[first])
	for i := 0; i < len(cells); i++ {
		from := cells[i].At
		radius := s.radius[members[i]]
		s.near(&from, int64(radius), func(cell int32, at *space.Point) {
			if taken[cell] || s.radius[cell] < radius && distance(&from, at) > int64(s.radius[cell]) {
				return
			}
			taken[cell] = true
			members = append(members, cell)
			cells = append(cells, patterns.Cell{At: *at, State: s.cells[cell].State})
		})
	}
	s.gathered = whole{members, cells}
	return slices.Clone(members), cells
}

// newPart tries cells on their own, and normalizes them.
func (s *split) newPart(ctx context.Context, members []int32, cells shape) (p part, err error) {
	p = part{members: members, box: cells.bounds()}
	if len(cells) > maxPartCells {
		return p, ctx.Err()
	}
	p.corner = cells.normalize(s.traits.SpacePeriod)
	p.cycle, err = s.alone(ctx, cells, s.generation, s.free())
	return p, err
}

// widen makes the bad parts reach further: in odd rounds for each other, and in even ones for anything.
// It reports whether any does.
func (s *split) widen(round int) (some bool) {
	radius := s.reach() * int32(2+(round-1)/2)
	for _, p := range s.parts {
		if p.cycle != nil || len(p.members) > maxPartCells {
			continue
		}
		some = true
		for _, member := range p.members {
			s.radius[member] = radius
			if round%2 == 0 {
				s.near(&s.cells[member].At, int64(radius), func(cell int32, _ *space.Point) { s.radius[cell] = radius })
			}
		}
	}
	return some
}

func (s *split) found() []Found {
	found := make([]Found, len(s.parts))
	for i, p := range s.parts {
		found[i].Box = p.box
		if p.cycle == nil {
			found[i].Object = unsettled(s.dims, len(p.members))
			continue
		}
		found[i].Object = p.cycle.Object
		found[i].Name = s.name(p.cycle.Object)
	}
	return found
}
