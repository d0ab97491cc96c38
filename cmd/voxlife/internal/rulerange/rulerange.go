// Package rulerange finds the least and the greatest count rule in which a pattern evolves the same way.
//
// While a pattern keeps to one course, each count either decides some cell on that course or never comes up.
// Those that never come up are free, in any combination. The least rule has none of them, and the greatest has all.
package rulerange

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// maxTotal bounds the neighborhood, since the work grows with it.
const maxTotal = 1000

// A Range is the rules that have every count of Min, and none that Max lacks.
type Range struct {
	Min, Max *rules.Count
	// Free is how many counts the two differ in.
	Free int
}

// A condition is a count at which a cell is born, or one at which it survives.
type condition struct {
	survival bool
	count    int
}

func (c condition) isIn(rule *rules.Count) bool {
	if c.survival {
		return rule.Survive().Has(c.count)
	}
	return rule.Birth().Has(c.count)
}

// Check says why a rule has no range, or is nil.
func Check(rule rules.Rule) error {
	counting, isCount := rules.As[*rules.Count](rule)
	switch {
	case !isCount:
		return errors.New("a range needs a rule that is lists of counts for birth and survival, such as B3/S23")
	case counting.Neighborhood().Total() > maxTotal:
		return fmt.Errorf("a range needs a neighborhood of at most %d, and this one's total is %d",
			maxTotal, counting.Neighborhood().Total())
	}
	return nil
}

// Find returns the range in which so many generations from a start are all the same as under its own rule.
func Find(ctx context.Context, start world.Setup, generations int64) (Range, error) {
	if err := Check(start.Rule); err != nil {
		return Range{}, err
	}
	f := finder{start: start, generations: generations, seed: maphash.MakeSeed()}
	f.rule, _ = rules.As[*rules.Count](start.Rule)
	f.start.Options = world.Options{Threads: start.Threads, MaxMemory: start.MaxMemory, Brief: true}
	err := f.follow(ctx, f.rule, func(_ int64, cells uint64) bool {
		f.course = append(f.course, cells)
		return true
	})
	if err != nil {
		return Range{}, err
	}
	free, err := f.freeAmong(ctx, f.candidates())
	if err != nil {
		return Range{}, err
	}
	var held, lacked []condition
	for _, c := range free {
		if c.isIn(f.rule) {
			held = append(held, c)
		} else {
			lacked = append(lacked, c)
		}
	}
	return Range{Min: f.toggled(held), Max: f.toggled(lacked), Free: len(free)}, nil
}

type finder struct {
	start       world.Setup
	rule        *rules.Count
	generations int64
	// course has a hash of the cells of each generation after the start.
	course []uint64
	seed   maphash.Seed
}

// candidates lists every condition but those that decide a background, which the cells of a world do not show.
func (f *finder) candidates() (all []condition) {
	total := f.rule.Neighborhood().Total()
	hasBackground := !f.start.Topology.Bounded() || f.start.Topology.FromGolly()
	for count := range total + 1 {
		if !hasBackground || count > 0 {
			all = append(all, condition{count: count})
		}
		if !hasBackground || count < total || !f.rule.Birth().Has(0) {
			all = append(all, condition{survival: true, count: count})
		}
	}
	return all
}

// freeAmong tries changing all the conditions at once, and if that changes the course, each half of them.
func (f *finder) freeAmong(ctx context.Context, conditions []condition) ([]condition, error) {
	isSame := true
	err := f.follow(ctx, f.toggled(conditions), func(after int64, cells uint64) bool {
		isSame = cells == f.course[after]
		return isSame
	})
	switch {
	case err != nil:
		return nil, err
	case isSame:
		return conditions, nil
	case len(conditions) == 1:
		return nil, nil
	}
	half := len(conditions) / 2
	first, err := f.freeAmong(ctx, conditions[:half:half])
	if err != nil {
		return nil, err
	}
	second, err := f.freeAmong(ctx, conditions[half:])
	return append(first, second...), err
}

// toggled returns the rule with each of the conditions added, or taken away if it has it.
func (f *finder) toggled(conditions []condition) *rules.Count {
	birth, survive := f.rule.Birth(), f.rule.Survive()
	for _, c := range conditions {
		if c.survival {
			survive = survive.Toggle(c.count)
		} else {
			birth = birth.Toggle(c.count)
		}
	}
	rule, _ := rules.NewCount(f.rule.Neighborhood(), birth, survive, f.rule.States()) // the counts are in its range
	return rule
}

// follow steps the start under a rule, and gives visit the hash of each generation until it returns false.
func (f *finder) follow(ctx context.Context, rule rules.Rule, visit func(after int64, cells uint64) bool) error {
	setup := f.start
	setup.Rule = rule
	w, err := world.New(setup)
	if err != nil {
		return err
	}
	defer w.Close()
	for after := range f.generations {
		if err := w.Step(ctx, 1); err != nil {
			return err
		}
		if !visit(after, f.hash(w)) {
			break
		}
	}
	return nil
}

// hash is a sum, so that it does not depend on how an engine cuts the cells into chunks.
func (f *finder) hash(cells space.Source) (sum uint64) {
	for chunk := range cells.Chunks() {
		for at, state := range chunk.All() {
			sum += maphash.Comparable(f.seed, patterns.Cell{At: at, State: state})
		}
	}
	return sum
}
