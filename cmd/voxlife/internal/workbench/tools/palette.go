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

// A listing is an entry of the library, as a pattern for one of the rules that it is known in.
type listing struct {
	patterns.Entry
	rule rules.Rule
}

// libraryByRule has the listings of each entry, the one under its own rule first.
var libraryByRule = sync.OnceValue(func() (all [][]listing) {
	for _, entry := range patterns.Library() {
		var listings []listing
		for _, text := range append([]string{entry.Rule}, entry.ListedUnder()...) {
			entry.Pattern = new(*entry.Pattern)
			entry.Rule = text
			rule, _, _ := rules.Parse(text, entry.Dims) // a test reads them all
			listings = append(listings, listing{entry, rule})
		}
		all = append(all, listings)
	}
	return all
})

// Palette returns the library's entries that have every word of a search: those made for a world's rule, and the rest.
func Palette(state document.State, search string) (suited, others []patterns.Entry) {
	for _, listed := range libraryByRule() {
		entry := listed[0].Entry
		words := append(entry.ListedUnder(), entry.Key, entry.Name, entry.Category, entry.Rule, entry.Author)
		if !explore.HasEveryWord(search, words...) {
			continue
		}
		fits := func(l listing) bool { return l.Dims == state.Topology.Dims() && rules.Equal(l.rule, state.Rule) }
		if i := slices.IndexFunc(listed, fits); i >= 0 {
			suited = append(suited, listed[i].Entry)
		} else {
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
