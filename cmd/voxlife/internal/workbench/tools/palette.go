package tools

import (
	"slices"
	"sync"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/explore"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// An offer is an entry of the library, with what the palette asks of it in every frame.
type offer struct {
	patterns.Entry
	words []string
	// byRule has the entry as a pattern for each rule that it is known in, by the rule's notation.
	byRule map[string]patterns.Entry
}

var offers = sync.OnceValue(func() (all []offer) {
	for _, entry := range patterns.Library() {
		o := offer{Entry: entry, byRule: map[string]patterns.Entry{}}
		spellings := append(entry.ListedUnder(), entry.Rule)
		o.words = slices.Concat(spellings, []string{entry.Key, entry.Name, entry.Category, entry.Author})
		for _, spelling := range spellings {
			rule, _, _ := rules.Parse(spelling, entry.Dims) // a test reads them all
			entry.Pattern = new(*entry.Pattern)
			entry.Rule = spelling
			o.byRule[rules.Notation(rule)] = entry
		}
		all = append(all, o)
	}
	return all
})

// Palette returns the library's entries that have every word of a search: those made for a world's rule, and the rest.
func Palette(state document.State, search string) (suited, others []patterns.Entry) {
	notation := rules.Notation(state.Rule)
	for _, o := range offers() {
		entry, isForRule := o.byRule[notation]
		switch {
		case !explore.HasEveryWord(search, o.words...):
		case isForRule && entry.Dims == state.Topology.Dims():
			suited = append(suited, entry)
		default:
			others = append(others, o.Entry)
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
