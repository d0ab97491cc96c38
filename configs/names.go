package configs

import (
	"cmp"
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
//
// A name with neither meaning is that of a rule file, or ends in History or Super.

// builtInRule looks up a name from a flag, a config, or a pattern file of three or more dimensions.
func builtInRule(name string) (source ruleSource, found bool) {
	common, isCommon := commonRule(name)
	preset, isPreset := presetRule(name)
	switch {
	case isCommon && isPreset && preset.dims > 2:
		return sharedName(name, common, preset), true
	case isPreset:
		return preset, true
	}
	return common, isCommon
}

// builtInFlatRule looks up a name from a pattern file of one or two dimensions.
func builtInFlatRule(name string) (source ruleSource, found bool) {
	if common, isCommon := commonRule(name); isCommon {
		return common, true
	}
	preset, isPreset := presetRule(name)
	return preset, isPreset && preset.dims <= 2
}

// lookUp tries the names that are built in, and then the rule files.
func (f ruleFinder) lookUp(name string, builtIn func(name string) (ruleSource, bool)) ruleSource {
	if source, isBuiltIn := builtIn(name); isBuiltIn {
		return f.notingShadowed(name, source)
	}
	if source, isFile := f.byName(name); isFile {
		return source
	}
	plain, marks := rules.CutMarks(name)
	source, isKnown := builtIn(plain)
	if !isKnown && marks != "" {
		source, isKnown = f.byName(plain)
	}
	if isKnown {
		return withMarks(source, marks)
	}
	return refusedRule(f.unknownRuleError(name))
}

func (f ruleFinder) lookUpFlat(name string) ruleSource {
	preset, isPreset := presetRule(name)
	_, isFlat := builtInFlatRule(name)
	if isPreset && !isFlat && len(filesNamed(name, f.folders())) == 0 {
		return refusedRule(fmt.Errorf("rule %q is a %dD preset, and no 2D rule is known by that name; "+
			"give the pattern's rule with --rule", name, preset.dims))
	}
	return f.lookUp(name, builtInFlatRule)
}

// notingShadowed has a built-in rule say so, if the user has a file of the same name.
func (f ruleFinder) notingShadowed(name string, source ruleSource) ruleSource {
	path := cmp.Or(filesNamed(name, f.own)...)
	if path == "" {
		return source
	}
	const note = "%s is built in, so %s is not used; to use it, give that path as the rule"
	return source.noting(fmt.Sprintf(note, name, path))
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
	source, _ = ruleFinder{}.tableRule(preset) // a test loads every preset
	source.dims = preset.worldDims()
	return source, true
}

// refusedRule fails only when it is used, so that a flag can override a file's unknown rule.
func refusedRule(err error) ruleSource {
	return ruleSource{make: func(int) (rules.Rule, []string, error) { return nil, nil, err }}
}

// wordLike tells what was meant as a name from a mistyped notation.
var wordLike = regexp.MustCompile(`^\pL[\pL\d_+&'’. -]{2,}$`)

func (f ruleFinder) unknownRuleError(name string) error {
	if !wordLike.MatchString(name) {
		return fmt.Errorf("rule %q: %w", name, rules.ErrUnknownNotation)
	}
	names := append(presetKeys(), f.names()...)
	for _, rule := range commonRules {
		names = append(names, rule.names...)
	}
	return fmt.Errorf("%w%s", f.missing(name), suggestion(name, names))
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
