package census

import (
	"context"
	"slices"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/world/space"
)

// A whole is an object of separate pieces, as it was when the census began.
type whole struct {
	members []int32
	cells   shape // in open space
}

// vicinity is how far from a bad part another piece of the same object is looked for, at the least.
const vicinity = 64

// findWholes returns the objects that the bad parts are pieces of.
func (s *split) findWholes(ctx context.Context) ([]whole, error) {
	// A bad part has reached for whatever was near, so it is taken apart again, into pieces that touch.
	suspect := make([]bool, len(s.cells))
	for _, p := range s.parts {
		if p.cycle == nil && len(p.members) <= maxPartCells {
			for _, cell := range p.members {
				suspect[cell] = true
			}
		}
	}
	if !slices.Contains(suspect, true) {
		return nil, nil
	}
	parts := s.goodPartsNear(suspect)
	taken := make([]bool, len(s.cells))
	for cell := range taken {
		taken[cell] = !suspect[cell]
		s.radius[cell] = s.reach()
	}
	for first := range s.cells {
		if taken[first] {
			continue
		}
		members, cells := s.gather(int32(first), taken)
		piece, err := s.newPart(ctx, members, cells)
		if err != nil {
			return nil, err
		}
		parts = append(parts, piece)
		s.partBytes += bytesPerPart + piece.cycle.size()
	}
	t, err := newTracker(s, parts, suspect)
	if err != nil {
		return nil, err
	}
	return t.run(ctx)
}

// goodPartsNear returns the good parts in the vicinity of the suspect cells. All the edges count as one place.
func (s *split) goodPartsNear(suspect []bool) (parts []part) {
	lattice := space.NewLattice(space.Point{}, slices.Repeat([]int64{vicinity}, s.dims)...)
	inland := s.world.Grow(s.dims, -vicinity)
	suspected, atEdge := map[space.Point]bool{}, false
	for cell, c := range s.cells {
		if suspect[cell] {
			suspected[lattice.Key(c.At)] = true
			atEdge = atEdge || !inland.Contains(c.At)
		}
	}
	around := map[space.Point]bool{}
	for key := range suspected {
		for neighbor := range (space.Box{Min: key, Max: key}).Grow(s.dims, 1).Points() {
			around[neighbor] = true
		}
	}
	isNear := func(cell int32) bool {
		at := s.cells[cell].At
		return around[lattice.Key(at)] || atEdge && !inland.Contains(at)
	}
	for _, p := range s.parts {
		if p.cycle != nil && slices.ContainsFunc(p.members, isNear) {
			parts = append(parts, p)
		}
	}
	return parts
}

// shapeOfMembers returns cells of the split, unfolded.
func (s *split) shapeOfMembers(members []int32) shape {
	cells := make(shape, len(members))
	for i, cell := range members {
		cells[i] = s.cells[cell]
	}
	return unfold(cells, s.topology)
}

// complete returns the object that some cells are the body of, or nil.
//
// An object may have sparks that die without touching it. Its body alone then falls into the object's
// cycle, and a whole number of periods on has the sparks too. The world must have had all those cells.
func (s *split) complete(ctx context.Context, body []int32, room allowance) (*whole, error) {
	cells, err := s.phaseInCycle(ctx, s.shapeOfMembers(body), room)
	if err != nil {
		return nil, err
	}
	w := &whole{cells: cells}
	for _, c := range cells {
		cell, found := s.find(c.At)
		if !found || s.cells[cell].State != c.State {
			return nil, nil
		}
		w.members = append(w.members, cell)
	}
	slices.Sort(w.members)
	for _, cell := range body {
		if _, found := slices.BinarySearch(w.members, cell); !found {
			return nil, nil
		}
	}
	return w, nil
}

// phaseInCycle returns the cells that start would be, had it always been in the cycle that it falls into.
// They are nil if it falls into none.
func (s *split) phaseInCycle(ctx context.Context, start shape, room allowance) (shape, error) {
	w, err := s.inOpenSpace(start, s.generation, room)
	if err != nil {
		return nil, err
	}
	found, err := s.findRepeat(ctx, w, trackedGenerations, growthLimit(len(start)), room)
	if err != nil || found.period == 0 || found.period > maxPeriod {
		return nil, err
	}
	elapsed := found.first + found.period
	periods := (elapsed + found.period - 1) / found.period
	if err := w.Step(ctx, periods*found.period-elapsed); err != nil {
		return nil, err
	}
	now, err := s.look(w, room)
	if err != nil {
		return nil, err
	}
	c, err := s.trace(ctx, w, found.period, 0, room)
	if c == nil {
		return nil, err
	}
	for axis, distance := range c.move {
		now.corner[axis] -= periods * distance
	}
	for i, cell := range now.shape {
		now.shape[i] = patterns.Cell{At: cell.At.Add(now.corner), State: cell.State}
	}
	return now.shape, nil
}
