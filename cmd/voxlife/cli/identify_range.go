package cli

// This file is identify's --range.

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/rulerange"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
)

// A ruleSpan is what --range adds to the answer.
type ruleSpan struct {
	Min string `json:"min_rule"`
	Max string `json:"max_rule"`
	// Free is how many counts may be had or not, and Generations how many were compared.
	Free        int   `json:"free_counts"`
	Generations int64 `json:"range_generations"`
}

func checkRange(rule rules.Rule, withCensus bool) error {
	if withCensus {
		return errors.New("--range is of one pattern, so it does not go with --census")
	}
	if err := rulerange.Check(rule); err != nil {
		return fmt.Errorf("--range: %w", err)
	}
	return nil
}

// keepStart returns what would make w again as it is now, if a range is wanted. The two share the memory limit.
func (i identification) keepStart(ctx context.Context, w *world.World) (world.Setup, error) {
	if !i.withRange {
		return world.Setup{}, nil
	}
	start := w.Setup()
	cells, bytes, err := w.Snapshot(ctx)
	start.Cells = cells
	start.MaxMemory = max(start.MaxMemory-bytes, 1)
	w.SetMaxMemory(start.MaxMemory)
	return start, err
}

func (i identification) findSpan(ctx context.Context, start world.Setup, generations int64) (*ruleSpan, error) {
	found, err := rulerange.Find(ctx, start, generations)
	if err != nil {
		return nil, err
	}
	// A rule on a neighborhood of the user's own has no notation, so its counts are given alone.
	spell := func(rule *rules.Count) string {
		return cmp.Or(rule.Notation(), fmt.Sprintf("B%v/S%v", rule.Birth(), rule.Survive()))
	}
	return &ruleSpan{Min: spell(found.Min), Max: spell(found.Max), Free: found.Free, Generations: generations}, nil
}

// text says the span of an object in a line, or nothing if it is nil.
func (s *ruleSpan) text(object census.Object) string {
	if s == nil {
		return ""
	}
	text := fmt.Sprintf("the same from %s to %s, which is 2^%d rules", s.Min, s.Max, s.Free)
	if s.Free == 0 {
		text = "the same under no other counts"
	}
	if object.Kind == census.Unsettled {
		text += fmt.Sprintf(", for those %d generations", s.Generations)
	}
	return text + "\n"
}
