package tools

import (
	"cmp"
	"strings"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
)

// Palette returns the library's entries that have every word of a search: those made for a world's rule, and the rest.
func Palette(state document.State, search string) (suited, others []patterns.Entry) {
	for _, entry := range patterns.Library() {
		switch {
		case !matches(entry, search):
		case suits(state, entry.Pattern):
			suited = append(suited, entry)
		default:
			others = append(others, entry)
		}
	}
	return suited, others
}

func matches(entry patterns.Entry, search string) bool {
	facts := []string{entry.Key, entry.Name, entry.Category, entry.Rule, entry.Author}
	text := strings.ToLower(strings.Join(facts, " "))
	for word := range strings.FieldsSeq(strings.ToLower(search)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

// suits reports whether a pattern was made for a world's rule and dimension. One that names no rule is for Life.
func suits(state document.State, p *patterns.Pattern) bool {
	if p.Dims != state.Topology.Dims() {
		return false
	}
	rule, _, _, err := configs.ParseRule(cmp.Or(p.Rule, "B3/S23"), p.Dims)
	return err == nil && rules.Equal(rule, state.Rule)
}
