package census

import (
	"context"
	"math"

	"github.com/voxlife/voxlife/world/space"
)

// A future is the world's real cells so many generations on, against which the parts of a split are checked.
type future struct {
	after      int64
	cells      *snapshot
	population int64
}

const (
	// soon is prime, so that no short period hides behind it.
	soon = 31
	// horizon is how far ahead a ship is followed to see if it hits something.
	horizon = 3000
)

func (f future) bytes() int64 {
	if f.cells == nil {
		return 0
	}
	return f.cells.bytes
}

// foresee steps the world to a future.
func (s *split) foresee(ctx context.Context, after int64) (future, error) {
	// The world knows nothing of the memory that the split holds, so it grows a little at a time.
	const mostAtOnce = 128
	for target := s.generation + after; s.w.Generation() < target; {
		if err := s.w.Step(ctx, min(target-s.w.Generation(), mostAtOnce)); err != nil {
			return future{}, err
		}
		if err := s.free().check(0); err != nil {
			return future{}, err
		}
	}
	population, err := populationOf(s.w)
	if err != nil {
		return future{}, err
	}
	cells, err := takeUnordered(s.w, s.free())
	return future{after: after, cells: cells, population: population}, err
}

// agrees reports whether the parts, each going its own way, make these futures. It marks those that do not as bad.
func (s *split) agrees(futures ...future) bool {
	all := true
	for _, f := range futures {
		predicted := int64(0)
		for i := range s.parts {
			p := &s.parts[i]
			if p.cycle == nil || !s.matches(p, f) && !s.excused(p, f) {
				p.cycle = nil
				all = false
				continue
			}
			predicted += int64(len(p.cycle.phases[f.after%p.cycle.Period].shape))
		}
		if !all || predicted == f.population {
			continue
		}
		if f.after == 1 {
			s.blameBirths(f)
		}
		all = f.after > 1 && s.hasEdges // where an excused ship may have left anything
	}
	return all
}

// excused lets a ship be named though it will later hit something, in a world whose edges keep it from escaping.
func (s *split) excused(p *part, f future) bool {
	return f.after > 1 && p.cycle.Kind == Spaceship && s.hasEdges
}

// matches reports whether a future has all the cells that a good part would have on its own.
func (s *split) matches(p *part, f future) bool {
	for point, state := range p.cycle.at(p.corner, f.after) {
		inside := true
		if s.hasEdges {
			point, inside = fold(&s.topology, point)
		}
		if !inside || f.cells.at(point) != state {
			return false
		}
	}
	return true
}

// blameBirths marks as bad the parts that, between them, give birth to a cell in the next generation.
func (s *split) blameBirths(next future) {
	explained := space.NewCells(s.dims)
	owner := make([]int32, len(s.cells))
	for i, p := range s.parts {
		for point := range p.cycle.at(p.corner, next.after) {
			at, _ := fold(&s.topology, point)
			explained.Set(at, 1)
		}
		for _, cell := range p.members {
			owner[cell] = int32(i)
		}
	}
	blame := func(cell int32, _ *space.Point) { s.parts[owner[cell]].cycle = nil }
	for _, born := range next.cells.list(next.population) {
		if explained.At(born.At) == 0 {
			s.near(&born.At, int64(s.rule.Reach()), blame)
		}
	}
}

// lastEncounter returns the generation, within the horizon, by which every ship has passed everything on its course.
func (s *split) lastEncounter() int64 {
	if s.hasEdges {
		return 0
	}
	last := 0.0
	for i := range s.parts {
		ship := &s.parts[i]
		if ship.cycle == nil || ship.cycle.Kind != Spaceship {
			continue
		}
		for j := range s.parts {
			if s.parts[j].cycle == nil {
				continue
			}
			enter, leave := s.encounter(ship, &s.parts[j])
			if enter < leave && enter < horizon && !math.IsInf(leave, 1) {
				last = max(last, min(leave, horizon))
			}
		}
	}
	return int64(last)
}

// encounter returns the generations between which the box around a ship, with a margin, meets that of another part.
func (s *split) encounter(ship, other *part) (enter, leave float64) {
	margin := 3 * int64(s.rule.Reach())
	a, b := &ship.cycle.envelope, &other.cycle.envelope
	velocity := func(c *cycle, axis int) float64 { return float64(c.move[axis]) / float64(c.Period) }
	leave = math.Inf(1)
	for axis := range s.dims {
		apart := other.corner[axis] - ship.corner[axis]
		closing := velocity(ship.cycle, axis) - velocity(other.cycle, axis)
		from := (float64(apart+b.Min[axis]-a.Max[axis]-margin) - 0.5) / closing
		to := (float64(apart+b.Max[axis]-a.Min[axis]+margin) + 0.5) / closing
		enter = max(enter, min(from, to))
		leave = min(leave, max(from, to))
	}
	return enter, leave
}
