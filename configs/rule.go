package configs

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world/space"
)

// A ruleSource is a rule that is waiting to hear the dimension of its world.
type ruleSource struct {
	dims int            // the dimension that it implies, or 0
	grid space.Topology // from a suffix such as :T40,30
	make func(dims int) (rules.Rule, []string, error)
}

const lifeHistory = "lifehistory"

var ruleName = regexp.MustCompile(`^[A-Za-z][\w+ -]{2,}$`)

// spelledRule takes a notation, a name or a preset's name, with any suffix for one of Golly's grids.
// explain says where the text came from, in any error.
func spelledRule(text string, explain func(error) error) (ruleSource, error) {
	text, suffix, bounded := strings.Cut(strings.TrimSpace(text), ":")
	if settings.Fold(text) == lifeHistory {
		text = "B3/S23"
	}
	source := ruleSource{dims: rules.Dimensions(text), make: func(dims int) (rules.Rule, []string, error) {
		rule, notes, err := rules.Parse(text, dims)
		if errors.Is(err, rules.ErrUnknownNotation) && ruleName.MatchString(text) {
			err = fmt.Errorf("rule %q is no notation or preset; if it is one of Golly's .rule files, Voxlife does not read those%s",
				text, suggestion(text, presetKeys()))
		}
		if err != nil {
			return nil, nil, explain(err)
		}
		return rule, notes, nil
	}}
	if _, _, err := rules.Parse(text, 2); errors.Is(err, rules.ErrUnknownNotation) {
		if preset := presetDocument(text); preset != nil {
			source, _ = tableRule(preset)
			source.dims, source.grid = readWorld(preset.table("world")).topology.Dims(), space.Topology{}
		}
	}
	if bounded {
		var err error
		if source.grid, err = space.ParseGollyGrid(suffix); err != nil {
			return source, explain(err)
		}
	}
	return source, nil
}

// tableRule takes a document's [rule] table.
func tableRule(d *document) (ruleSource, error) {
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
		return spelledRule(text, func(err error) error { return d.locate(err, "rule", "notation") })
	}
	source := ruleSource{make: func(dims int) (rules.Rule, []string, error) {
		keys := d.table("rule")
		for _, key := range keys.Keys() {
			if _, near := settings.Nearest(key, []string{"notation"}); near && len(keys.Keys()) == 1 {
				return nil, nil, d.locate(errors.New(`unknown key; did you mean "notation"?`), "rule", key)
			}
		}
		rule, err := rules.New(keys, dims)
		return rule, nil, d.locate(err, "rule")
	}}
	if offsets := keys.List("offsets"); len(offsets) > 0 {
		first, _ := offsets[0].(settings.List)
		source.dims = min(len(first), space.MaxDims)
	} else if settings.Fold(keys.Text("kind", "")) == "wolfram" {
		source.dims = 1
	}
	return source, nil
}

// ParseRule reads any notation or name for a world of dims dimensions. If it has
// a suffix for one of Golly's grids, grid is that; otherwise grid has no dimensions.
func ParseRule(text string, dims int) (rule rules.Rule, grid space.Topology, notes []string, err error) {
	source, err := spelledRule(text, func(err error) error { return err })
	if err == nil {
		rule, notes, err = source.make(dims)
	}
	return rule, source.grid, notes, err
}

func suggestion(word string, choices []string) string {
	if nearest, near := settings.Nearest(word, choices); near {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}
