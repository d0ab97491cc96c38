package tools

import (
	"slices"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/explore"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// Palette returns the library's entries that have every word of a search: those made for a world's rule, and the rest.
func Palette(state document.State, search string) (suited, others []patterns.Entry) {
	for _, entry := range patterns.Library() {
		switch {
		case !explore.HasEveryWord(search, entry.Key, entry.Name, entry.Category, entry.Rule, entry.Author):
		case suits(state, entry.Pattern):
			suited = append(suited, entry)
		default:
			others = append(others, entry)
		}
	}
	// Those of the world's own dimension come first, and those that cannot be placed in it last.
	rank := func(e patterns.Entry) int { return (state.Topology.Dims() - e.Dims + space.MaxDims) % space.MaxDims }
	slices.SortStableFunc(others, func(a, b patterns.Entry) int { return rank(a) - rank(b) })
	return suited, others
}

// suits reports whether a pattern was made for a world's rule and dimension.
func suits(state document.State, p *patterns.Pattern) bool {
	if p.Dims != state.Topology.Dims() {
		return false
	}
	rule, err := configs.Overrides{Marks: true}.RuleOf(p)
	return err == nil && rules.Equal(rule, state.Rule)
}
