// Package catalog tells whether an object is known: whether the library, or a file of the user's, lists its code
// under its rule.
package catalog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/rules"
)

// A Catalog has the listings of each code, those of the library first. Once loaded, it does not change.
type Catalog struct {
	listings map[string][]listing
	// Notes tell of the files that were passed over.
	Notes []string
}

// A listing is one object under one rule.
type listing struct {
	name, finder string
	// rule is nil for a ship of the library that no published list has. That has a name, and is not known.
	rule     rules.Rule
	ruleName string
}

// BuiltIn returns the catalog of the library alone.
func BuiltIn() *Catalog {
	c := &Catalog{listings: map[string][]listing{}}
	for _, entry := range patterns.Library() {
		if entry.Code == "" {
			continue
		}
		listed := entry.ListedUnder()
		for _, text := range listed {
			rule, _, _ := rules.Parse(text, entry.Dims) // a test reads them all
			c.add(entry.Code, listing{entry.Key, entry.Author, rule, rules.Notation(rule)})
		}
		if len(listed) == 0 {
			c.add(entry.Code, listing{name: entry.Key, finder: entry.Author})
		}
	}
	return c
}

func (c *Catalog) add(code string, l listing) { c.listings[code] = append(c.listings[code], l) }

// A Mark is what a catalog says of an object.
type Mark struct {
	// Known says that its code is listed under its rule, and Finder is whom that listing credits.
	// Of a ship that is in the library and in no published list, Finder says who put it there.
	Known  bool   `json:"known"`
	Finder string `json:"finder,omitempty"`
	// OtherRules are those under which a ship is listed, beside its own.
	OtherRules []string `json:"other_rules,omitempty"`
}

// Mark looks up an object of a rule, and names it if it has no name yet. A ship keeps its name under every rule.
func (c *Catalog) Mark(object *census.Object, rule rules.Rule) Mark {
	var mark Mark
	var unpublishedFinder string
	for _, l := range c.listings[object.Code] {
		isOwnRule := l.rule != nil && rules.Equal(l.rule, rule)
		switch {
		case isOwnRule:
			mark.Known = true
			mark.Finder = cmp.Or(mark.Finder, l.finder)
		case object.Kind != census.Spaceship:
			continue
		case l.rule == nil:
			unpublishedFinder = l.finder
		case !slices.Contains(mark.OtherRules, l.ruleName):
			mark.OtherRules = append(mark.OtherRules, l.ruleName)
		}
		object.Name = cmp.Or(object.Name, l.name)
	}
	if !mark.Known {
		mark.Finder = unpublishedFinder
	}
	return mark
}

// Word is "known" or "not listed".
func (m Mark) Word() string {
	if m.Known {
		return "known"
	}
	return "not listed"
}

// Line says all of the mark.
func (m Mark) Line() string {
	switch {
	case m.Known && m.Finder != "":
		return "known; finder: " + m.Finder
	case !m.Known && len(m.OtherRules) > 0:
		return "not listed under this rule, but under " + strings.Join(m.OtherRules, " and ")
	case m.Finder != "":
		return "not listed; found before by " + m.Finder
	}
	return m.Word()
}
