package hunt

import (
	"context"
	"fmt"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/patterns/census"
)

// A Result is what a survey found of one rule.
type Result struct {
	Index int    `json:"index"`
	Name  string `json:"name"`
	Rule  string `json:"rule"`
	census.Score
}

// File names the rule's config in the folder.
func (r Result) File() string { return fmt.Sprintf("%04d-%s.toml", r.Index+1, output.Slug(r.Name)) }

// Survey scores the shard's remaining rules, one on each thread. It calls progress after each.
func (l *Ledger) Survey(ctx context.Context, progress func()) error {
	return workThrough(ctx, l, &l.Rules, l.score, progress)
}

func (l *Ledger) score(ctx context.Context, index int) (Result, error) {
	config, err := l.Config(index)
	if err != nil {
		return Result{}, err
	}
	score, err := l.budget.ScoreRule(ctx, config.Rule, l.Plan.Series, l.Plan.Seeds, l.Plan.Soups)
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("under %s, %w", config.Name, err)
	}
	return Result{Index: index, Name: config.Name, Rule: config.RuleName(), Score: score}, err
}
