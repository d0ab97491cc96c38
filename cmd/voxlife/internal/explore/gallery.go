package explore

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/rules"
)

// An Exhibit is one world of the gallery: a preset, or a file that the user has kept.
type Exhibit struct {
	// Source is the preset's key, or the file's path.
	Source                              string
	Name, Description, Family, Spelling string
	// Rule is nil, and Dims 0, for a file that cannot be read.
	Rule rules.Rule
	Dims int
}

// KeptFamily is that of the user's own files.
const KeptFamily = "Kept by you"

// The families of the presets, in the gallery's order.
const (
	lifeLike   = "Life-like: alive or dead"
	fading     = "Generations: cells fade"
	unusual    = "Other neighborhoods"
	formulas   = "Formulas"
	tables     = "Tables"
	blockRules = "Block rules"
	creatures  = "Lenia: smooth creatures"
)

var families = []string{fading, lifeLike, creatures, formulas, unusual, tables, blockRules}

// NewExhibit describes a config.
func NewExhibit(source, family string, config *configs.Config) Exhibit {
	return Exhibit{
		Source:      source,
		Name:        cmp.Or(config.Name, config.RuleName()),
		Description: config.Description,
		Family:      family,
		Spelling:    rules.Notation(config.Rule),
		Rule:        config.Rule,
		Dims:        config.Topology.Dims(),
	}
}

// Presets lists them by family, with the volumes first in each.
func Presets() []Exhibit { return slices.Clone(presets()) }

var presets = sync.OnceValue(func() (all []Exhibit) {
	for _, preset := range configs.Presets() {
		config, err := configs.LoadEmbedded(preset.Key)
		if err != nil {
			panic("explore: the embedded " + err.Error())
		}
		all = append(all, NewExhibit(preset.Key, familyOf(config.Rule), config))
	}
	slices.SortStableFunc(all, func(a, b Exhibit) int {
		byFamily := slices.Index(families, a.Family) - slices.Index(families, b.Family)
		return cmp.Or(byFamily, min(b.Dims, 3)-min(a.Dims, 3), strings.Compare(a.Name, b.Name))
	})
	return all
})

func familyOf(rule rules.Rule) string {
	switch rule.Settings().Text("kind", "") {
	case "formula":
		return formulas
	case "lenia":
		return creatures
	case "table":
		return tables
	case "block":
		return blockRules
	}
	count, isCount := rules.As[*rules.Count](rule)
	switch {
	case rule.States() > 2:
		return fading
	case isCount && rule.Reach() == 1 && count.Neighborhood().Shape() == rules.Moore:
		return lifeLike
	}
	return unusual
}

// Matches reports whether the exhibit has every word of a search.
func (e Exhibit) Matches(search string) bool {
	dims := strconv.Itoa(e.Dims) + "D"
	return HasEveryWord(search, filepath.Base(e.Source), e.Name, e.Description, e.Family, e.Spelling, dims)
}

// HasEveryWord reports whether each word of a search is somewhere in the facts, in any letter case.
func HasEveryWord(search string, facts ...string) bool {
	text := strings.ToLower(strings.Join(facts, " "))
	for word := range strings.FieldsSeq(strings.ToLower(search)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}
