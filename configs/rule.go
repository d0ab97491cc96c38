package configs

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world/space"
)

// A ruleSource is a rule that is waiting to hear the dimension of its world.
type ruleSource struct {
	text string         // as it was written, without any suffix; "" for the keys of a table
	dims int            // the dimension that it implies, or 0
	grid space.Topology // from a suffix such as :T40,30
	// paths lists the files that it is read from.
	paths []string
	// isUnlisted says that the rule's name would not lead to those files.
	isUnlisted bool
	make       func(dims int) (rules.Rule, []string, error)
}

// spelledRule takes a notation or a name, with any suffix for one of Golly's grids.
// lookUp finds what the rest means, and explain says where the text came from, in any error.
func spelledRule(text string, lookUp func(name string) ruleSource, explain func(error) error) (ruleSource, error) {
	volume := filepath.VolumeName(text) // the colon of a Windows path starts no grid
	text, suffix, bounded := strings.Cut(text[len(volume):], ":")
	text = volume + text
	text = strings.TrimSpace(text)
	found := lookUp(text)
	source := ruleSource{text: text, dims: found.dims, paths: found.paths, isUnlisted: found.isUnlisted}
	source.make = func(dims int) (rules.Rule, []string, error) {
		rule, notes, err := found.make(dims)
		if err != nil {
			return nil, nil, explain(err)
		}
		return rule, notes, nil
	}
	if !bounded {
		return source, nil
	}
	grid, err := space.ParseGollyGrid(strings.TrimSpace(suffix))
	if err != nil {
		return source, explain(err)
	}
	source.grid = grid
	return source, nil
}

func notationRule(text string) ruleSource {
	return ruleSource{dims: rules.Dimensions(text), make: func(dims int) (rules.Rule, []string, error) {
		return rules.Parse(text, dims)
	}}
}

// givenRule takes what the user has typed, which may also be the path of a rule file.
func (f ruleFinder) givenRule(text string, explain func(error) error) (ruleSource, error) {
	return spelledRule(text, func(name string) ruleSource {
		switch {
		case isNotation(name):
			return notationRule(name)
		case isRulePath(name):
			return f.byPath(name)
		}
		return f.lookUp(name, builtInRule)
	}, explain)
}

// fileRule takes the rule that a pattern file states. That is never a path, since such files come from anywhere.
func (f ruleFinder) fileRule(file *origin) (ruleSource, error) {
	lookUp := func(name string) ruleSource {
		attached, isAttached := attachedRule(file.pattern, name, f.maxMemory)
		switch {
		case isAttached:
			return attached
		case isNotation(name):
			return notationRule(name)
		case isRulePath(name):
			return refusedRule(fmt.Errorf("rule %q is a path, which a pattern cannot name; give it with --rule", name))
		case file.pattern.Dims <= 2:
			return f.lookUpFlat(name)
		}
		return f.lookUp(name, builtInRule)
	}
	explain := func(err error) error { return fmt.Errorf("%s: %w", file.name, err) }
	text, remark := cutRemark(file.pattern.Rule)
	source, err := spelledRule(text, lookUp, explain)
	if remark == "" || err != nil {
		return source, err
	}
	return source.noting(fmt.Sprintf("%s: %q after its rule is taken as a remark", file.name, remark)), nil
}

// noting returns the source with a further note.
func (s ruleSource) noting(note string) ruleSource {
	makeRule := s.make
	s.make = func(dims int) (rules.Rule, []string, error) {
		rule, notes, err := makeRule(dims)
		return rule, append(notes, note), err
	}
	return s
}

// notationThenWords matches "B3/S23 found by Conway". Its first word has a digit, so it is not the start of most names.
var notationThenWords = regexp.MustCompile(`^(\S*\d\S*)\s+(\pL.*)$`)

// bracketedNumbers matches "Life (4,5,5,5)", which is a rule, and "Life (1970)", which is a rule and a remark.
var bracketedNumbers = regexp.MustCompile(`^(.*\S)\s+(\([\d,\s]*\))$`)

// cutRemark splits off the words after a notation, unless they belong to it, as in "4/4/5/von Neumann" or "3-4 Life".
func cutRemark(text string) (rule, remark string) {
	if parts := bracketedNumbers.FindStringSubmatch(text); parts != nil {
		if _, _, err := rules.Parse(text, 3); err != nil {
			return parts[1], parts[2]
		}
	}
	parts := notationThenWords.FindStringSubmatch(text)
	if parts == nil {
		return text, ""
	}
	whole, _, _ := strings.Cut(text, ":")
	first, _, _ := strings.Cut(parts[1], ":")
	_, isName := commonNotation(whole)
	wordsBelong := whole != first && (isName || isNotation(whole))
	if wordsBelong || !isNotation(first) {
		return text, ""
	}
	return parts[1], parts[2]
}

// isNotation reports whether text has the form of some notation, whether or not its counts are possible.
func isNotation(text string) bool {
	_, _, err := rules.Parse(text, 2)
	return !errors.Is(err, rules.ErrUnknownNotation)
}

// tableRule takes a document's [rule] table.
func (f ruleFinder) tableRule(d *document) (ruleSource, error) {
	keys := d.table("rule")
	if keys.Has("notation") {
		text := keys.Text("notation", "")
		for _, key := range keys.Keys() {
			if settings.Fold(key) != "notation" {
				keys.Fail(key, "does not go with notation, which stands for all the other [rule] keys")
			}
		}
		if err := keys.Err(); err != nil {
			return ruleSource{}, d.locate(err, "rule")
		}
		f.base = d.dir
		return f.givenRule(text, func(err error) error { return d.locate(err, "rule", "notation") })
	}
	source := ruleSource{make: func(dims int) (rules.Rule, []string, error) {
		rule, err := rules.New(keys, dims)
		return rule, nil, d.locate(err, "rule")
	}}
	source.dims = rules.DimensionsOf(keys)
	return source, nil
}

// ParseRule reads any notation or name for a world of dims dimensions. If it has
// a suffix for one of Golly's grids, grid is that; otherwise grid has no dimensions.
// A name that Life's players and a 3D preset share, such as Coral, is the players' rule if the other cannot run in 2D.
func ParseRule(text string, dims int) (rule rules.Rule, grid space.Topology, notes []string, err error) {
	return Overrides{}.ParseRule(text, dims)
}

// ParseRule is the function of that name, with the overrides' RuleFolders and Marks.
func (o Overrides) ParseRule(text string, dims int) (rule rules.Rule, grid space.Topology, notes []string, err error) {
	source, err := o.finder().givenRule(text, func(err error) error { return err })
	if err == nil {
		rule, notes, err = o.makeIn(source, dims)
	}
	return rule, source.grid, notes, err
}

// RuleOf returns the rule that a pattern was made for. One that names none is for Life.
func (o Overrides) RuleOf(p *patterns.Pattern) (rules.Rule, error) {
	named := *p
	named.Rule = cmp.Or(p.Rule, "B3/S23")
	source, err := o.finder().fileRule(&origin{name: "the pattern", pattern: &named})
	if err != nil {
		return nil, err
	}
	rule, _, err := o.makeIn(source, p.Dims)
	return rule, err
}

func (o *Overrides) makeIn(source ruleSource, dims int) (rules.Rule, []string, error) {
	rule, notes, err := source.makeOrAdvise(dims, func(dims int) string {
		return fmt.Sprintf("set it in a %dD world", dims)
	})
	if err == nil && !o.Marks {
		rule, _ = rules.WithoutMarks(rule)
	}
	return rule, notes, err
}

func suggestion(word string, choices []string) string {
	if nearest, near := settings.Nearest(word, choices); near {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}
