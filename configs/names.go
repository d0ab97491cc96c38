package configs

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/voxlife/voxlife/rules"
)

// A rule's name has up to two meanings: the 2D rule that Life's players know by it, and the rule of a preset.
//
//	                  both (Coral)                     common only (Seeds)   3D preset only (Clouds)
//	in a flat file    the common rule                  the common rule       refused
//	anywhere else     the preset's, wherever it fits   the common rule       the preset's

// namedRule looks up a name from a flag, a config, or a pattern file of three or more dimensions.
func namedRule(name string) ruleSource {
	common, isCommon := commonRule(name)
	preset, isPreset := presetRule(name)
	switch {
	case isCommon && isPreset && preset.dims > 2:
		return sharedName(name, common, preset)
	case isPreset:
		return preset
	case isCommon:
		return common
	}
	return refusedRule(unknownRuleError(name))
}

// flatFileRule looks up a name from a pattern file of one or two dimensions.
func flatFileRule(name string) ruleSource {
	if common, isCommon := commonRule(name); isCommon {
		return common
	}
	source := namedRule(name)
	if source.dims > 2 {
		return refusedRule(fmt.Errorf("rule %q is a %dD preset, and no 2D rule is known by that name; "+
			"give the pattern's rule with --rule", name, source.dims))
	}
	return source
}

// sharedName is a name that a 3D preset shares with a common rule. It implies the preset's dimension.
// Released configs and commands mean the preset's rule by it, even in 2D, so that wins wherever its counts fit.
func sharedName(name string, common, preset ruleSource) ruleSource {
	return ruleSource{dims: preset.dims, make: func(dims int) (rules.Rule, []string, error) {
		if dims != 2 {
			return preset.make(dims)
		}
		flat, _, err := common.make(dims)
		if err != nil {
			return nil, nil, err
		}
		if rule, _, err := preset.make(dims); err == nil {
			note := fmt.Sprintf("%s is the rule of the %dD preset, %s; for the 2D rule of that name, write %s",
				name, preset.dims, rules.Notation(rule), rules.Notation(flat))
			return rule, []string{note}, nil
		}
		note := fmt.Sprintf("the world is 2D, so %s is the 2D rule %s, and not the %dD preset of that name",
			name, rules.Notation(flat), preset.dims)
		return flat, []string{note}, nil
	}}
}

func commonRule(name string) (source ruleSource, found bool) {
	notation, found := commonNotation(name)
	return ruleSource{dims: 2, make: func(dims int) (rules.Rule, []string, error) {
		rule, _, err := rules.Parse(notation, dims) // its notes are about a spelling that the user did not write
		return rule, nil, err
	}}, found
}

func commonNotation(name string) (notation string, found bool) {
	key := nameKey(name)
	for _, rule := range commonRules {
		if slices.ContainsFunc(rule.names, func(known string) bool { return nameKey(known) == key }) {
			return rule.notation, true
		}
	}
	return "", false
}

func presetRule(name string) (source ruleSource, found bool) {
	keys, wanted := presetKeys(), nameKey(name)
	i := slices.IndexFunc(keys, func(key string) bool { return nameKey(key) == wanted })
	if i < 0 {
		return ruleSource{}, false
	}
	preset := presetDocument(keys[i])
	source, _ = tableRule(preset) // a test loads every preset
	source.dims = readWorld(preset.table("world")).topology.Dims()
	return source, true
}

// refusedRule fails only when it is used, so that a flag can override a file's unknown rule.
func refusedRule(err error) ruleSource {
	return ruleSource{make: func(int) (rules.Rule, []string, error) { return nil, nil, err }}
}

// wordLike tells what was meant as a name from a mistyped notation.
var wordLike = regexp.MustCompile(`^\pL[\pL\d_+&'’. -]{2,}$`)

func unknownRuleError(name string) error {
	if !wordLike.MatchString(name) {
		return fmt.Errorf("rule %q: %w", name, rules.ErrUnknownNotation)
	}
	names := presetKeys()
	for _, rule := range commonRules {
		names = append(names, rule.names...)
	}
	return fmt.Errorf("rule %q is no notation or preset; "+
		"if it is one of Golly's .rule files, Voxlife does not read those%s", name, suggestion(name, names))
}

// nameKey is the form in which names are compared: letter case, spaces and
// punctuation make no difference, and & is "and".
func nameKey(name string) string {
	return strings.Map(func(r rune) rune {
		isAccent := unicode.Is(unicode.Sk, r) // ` and ´ are typed for an apostrophe
		if unicode.IsSpace(r) || unicode.IsPunct(r) || isAccent {
			return -1
		}
		return unicode.ToLower(r)
	}, strings.ReplaceAll(name, "&", "and"))
}
