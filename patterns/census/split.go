package census

import (
	"context"
	"math"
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
// Cells that touch start as one part. A part is good if it repeats on its own,
// and the world's real future agrees. Bad parts reach further, to join each other and then anything, until all are good.
type split struct {
	*Identifier
	topology   space.Topology
	generation int64
	cells      shape
	index      map[space.Point]int
	// Two cells are of one part if they are within the radius of both.
	radius  []int64
	parts   []part
	futures []future
}

type part struct {
	members []int
	box     space.Box
	cycle   *cycle // nil if the part is bad
}

// A future is the world's cells so many generations on.
type future struct {
	after int64
	cells map[space.Point]uint8
}

const (
	// soon is prime, so that no short period hides behind it.
	soon = 31
	// horizon is how far ahead a ship is followed to see if it hits something.
	horizon = 3000
	rounds  = 7
)

// Census splits w into its separate objects. It steps w some way on to check them.
// What does not repeat on its own is [Unsettled], and settled says that there is none such.
func (id *Identifier) Census(ctx context.Context, w *world.World) (found []Found, settled bool, err error) {
	if err := checkPopulation(w); err != nil {
		return nil, false, err
	}
	s := &split{Identifier: id, topology: w.Topology(), generation: w.Generation(), cells: shapeOf(w)}
	s.index, s.radius = make(map[space.Point]int, len(s.cells)), slices.Repeat([]int64{int64(max(id.rule.Reach(), 1))}, len(s.cells))
	for i, c := range s.cells {
		s.index[c.At] = i
	}
	for _, after := range []int64{1, soon} {
		if err := s.foresee(ctx, w, after); err != nil {
			return nil, false, err
		}
	}
	for round := 0; round < rounds && !settled; round++ {
		if round > 0 && !s.widen(round) {
			break
		}
		if err := s.divide(ctx); err != nil {
			return nil, false, err
		}
		settled = s.agrees()
	}
	if last := s.lastEncounter(); settled && last > soon {
		s.futures = nil
		if err := s.foresee(ctx, w, last); err != nil {
			return nil, false, err
		}
		settled = s.agrees() || w.Topology() != space.Infinite(id.dims)
	}
	return s.found(), settled, nil
}

func (s *split) foresee(ctx context.Context, w *world.World, after int64) error {
	if err := w.Step(ctx, s.generation+after-w.Generation()); err != nil {
		return err
	}
	if err := checkPopulation(w); err != nil {
		return err
	}
	f := future{after, make(map[space.Point]uint8, len(s.cells))}
	for chunk := range w.Chunks() {
		for at, state := range chunk.All() {
			f.cells[at] = state
		}
	}
	s.futures = append(s.futures, f)
	return nil
}

// near visits the cells within radius of a place, with their own places as seen from there, across any wrapping edge.
func (s *split) near(at space.Point, radius int64, visit func(cell int, seenAt space.Point, distance int64)) {
	for p := range (space.Box{Min: at, Max: at}).Grow(s.dims, radius).Points() {
		resolved, wall := s.topology.Resolve(p)
		if cell, ok := s.index[resolved]; ok && wall == space.NoWall && (resolved == p || s.topology.Plain()) {
			offset := p.Sub(at)
			visit(cell, p, max(slices.Max(offset[:]), -slices.Min(offset[:])))
		}
	}
}

// divide finds the parts, and what each does on its own.
func (s *split) divide(ctx context.Context) (err error) {
	s.parts = s.parts[:0]
	taken := make([]bool, len(s.cells))
	for first := range s.cells {
		if taken[first] {
			continue
		}
		taken[first] = true
		p, cells := part{members: []int{first}}, shape{s.cells[first]}
		for i := 0; i < len(cells); i++ {
			s.near(cells[i].At, s.radius[p.members[i]], func(cell int, at space.Point, distance int64) {
				if !taken[cell] && distance <= s.radius[cell] {
					taken[cell], p.members, cells = true, append(p.members, cell), append(cells, patterns.Cell{At: at, State: s.cells[cell].State})
				}
			})
		}
		p.box = cells.bounds()
		cells.normalize()
		if len(cells) <= maxPartCells {
			if p.cycle, err = s.alone(ctx, cells, s.generation); err != nil {
				return err
			}
		}
		s.parts = append(s.parts, p)
	}
	return nil
}

const maxPartCells = 5000

// agrees reports whether the parts, each going its own way, make the world's futures. It marks those that do not as bad.
func (s *split) agrees() bool {
	all := true
	for _, f := range s.futures {
		predicted := 0
		for i := range s.parts {
			p := &s.parts[i]
			if p.cycle != nil && (s.matches(p, f, &predicted) || s.excused(p, f)) {
				continue
			}
			p.cycle, all = nil, false
		}
		if all && predicted != len(f.cells) && f.after == 1 { // parts give birth between them
			s.blameBirths(f)
			all = false
		}
		all = all && (predicted == len(f.cells) || s.topology != space.Infinite(s.dims))
	}
	return all
}

// excused lets a ship be named though it will later hit something, in a world whose edges keep it from escaping.
func (s *split) excused(p *part, f future) bool {
	return f.after > 1 && p.cycle.Kind == Spaceship && s.topology != space.Infinite(s.dims)
}

func (s *split) predict(p *part, after int64, visit func(space.Point, uint8)) {
	phase := after % p.cycle.Period
	corner := p.box.Min.Add(p.cycle.corners[phase])
	for axis := range corner {
		corner[axis] += after / p.cycle.Period * p.cycle.move[axis]
	}
	for _, c := range p.cycle.phases[phase] {
		at, _ := s.topology.Resolve(c.At.Add(corner))
		visit(at, c.State)
	}
}

func (s *split) matches(p *part, f future, predicted *int) bool {
	ok := true
	s.predict(p, f.after, func(at space.Point, state uint8) {
		*predicted++
		ok = ok && f.cells[at] == state
	})
	return ok
}

func (s *split) blameBirths(f future) {
	explained, owner := map[space.Point]bool{}, make([]int, len(s.cells))
	for i := range s.parts {
		s.predict(&s.parts[i], f.after, func(at space.Point, _ uint8) { explained[at] = true })
		for _, cell := range s.parts[i].members {
			owner[cell] = i
		}
	}
	for at := range f.cells {
		if !explained[at] {
			s.near(at, int64(s.rule.Reach()), func(cell int, _ space.Point, _ int64) { s.parts[owner[cell]].cycle = nil })
		}
	}
}

// widen makes the bad parts reach further: in odd rounds for each other, and in even ones for anything. It reports whether any does.
func (s *split) widen(round int) (some bool) {
	radius := int64(max(s.rule.Reach(), 1) * (2 + (round-1)/2))
	for _, p := range s.parts {
		for i := 0; p.cycle == nil && i < len(p.members) && len(p.members) <= maxPartCells; i++ {
			s.radius[p.members[i]], some = radius, true
			if round%2 == 0 {
				s.near(s.cells[p.members[i]].At, radius, func(cell int, _ space.Point, _ int64) { s.radius[cell] = radius })
			}
		}
	}
	return some
}

// lastEncounter returns the generation, within the horizon, by which every ship has passed everything on its course.
func (s *split) lastEncounter() int64 {
	last := 0.0
	for _, ship := range s.parts {
		if ship.cycle == nil || ship.cycle.Kind != Spaceship || s.topology != space.Infinite(s.dims) {
			continue
		}
		a := ship.cycle.envelope.Translate(ship.box.Min).Grow(s.dims, 3*int64(s.rule.Reach()))
		for _, other := range s.parts {
			if other.cycle == nil {
				continue
			}
			b, enter, leave := other.cycle.envelope.Translate(other.box.Min), 0.0, math.Inf(1)
			for axis := range s.dims {
				closing := float64(ship.cycle.move[axis])/float64(ship.cycle.Period) - float64(other.cycle.move[axis])/float64(other.cycle.Period)
				from, to := (float64(b.Min[axis]-a.Max[axis])-0.5)/closing, (float64(b.Max[axis]-a.Min[axis])+0.5)/closing
				enter, leave = max(enter, min(from, to)), min(leave, max(from, to))
			}
			if enter < leave && enter < horizon && !math.IsInf(leave, 1) {
				last = max(last, min(leave, horizon))
			}
		}
	}
	return int64(last)
}

func (s *split) found() []Found {
	found := make([]Found, len(s.parts))
	for i, p := range s.parts {
		found[i] = Found{Object{Kind: Unsettled, Displacement: make([]int64, s.dims), MinPopulation: len(p.members), MaxPopulation: len(p.members)}, p.box}
		if p.cycle != nil {
			found[i].Object = p.cycle.Object
			found[i].Name = s.name(p.cycle.Code)
		}
	}
	return found
}
