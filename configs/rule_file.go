package configs

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// This file reads Golly's rule files: as a SOURCE, for a name, and after a pattern.

// ruleFormats has an entry for each ending. They differ in nothing else.
func ruleFormats() []format {
	var all []format
	for _, suffix := range ruleSuffixes {
		all = append(all, format{
			suffix:           suffix,
			recognize:        isRuleFile,
			read:             readRuleSource,
			readUnrecognized: readRuleSource,
		})
	}
	return all
}

// ruleFileStart matches any comments, and then the first line of a rule file, a table or a tree.
var ruleFileStart = regexp.MustCompile(`(?i)\A(\s*#.*\n)*\s*(@(RULE|TABLE|TREE)\b|n_states\s*:|num_states\s*=)`)

func isRuleFile(_, text []byte) bool { return ruleFileStart.Match(text) }

func readRuleSource(content io.Reader, name string, limit int64) (*origin, error) {
	text, err := readRuleText(content, limit)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &origin{name: name, rule: &rules.File{Text: text}}, nil
}

func readRuleText(content io.Reader, limit int64) (string, error) {
	data, err := io.ReadAll(io.LimitReader(patterns.PlainText(content), maxConfigBytes+1))
	if err != nil {
		return "", err
	}
	text := string(data)
	return text, checkRuleSize(text, limit)
}

// checkRuleSize refuses a rule file before its rows are read, if they would not fit.
func checkRuleSize(text string, limit int64) error {
	const bytesPerLine, bytesPerByte = 200, 6
	if len(text) > maxConfigBytes {
		return fmt.Errorf("a rule file is limited to %d MiB", maxConfigBytes>>20)
	}
	need := bytesPerLine*strings.Count(text, "\n") + bytesPerByte*len(text)
	return space.CheckMemory("the rule", float64(need), limit)
}

// readRuleFile returns "" for the path "".
func readRuleFile(path string, limit int64) (string, error) {
	if path == "" {
		return "", nil
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s: no such file", path)
	}
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	var text string
	content, err := patterns.Uncompress(file)
	if err == nil {
		text, err = readRuleText(content, limit)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// ruleFiles are the paths that one rule comes from. Only main is required.
type ruleFiles struct {
	// name is the rule's. If it is "", the file gives it.
	name string
	// The looks of the file looks come before those of main, and those of shared after them.
	looks, main, shared string
}

// source reads the files anew each time that the rule is made.
func (files ruleFiles) source(limit int64) ruleSource {
	paths := []string{files.main, files.looks, files.shared}
	paths = slices.DeleteFunc(paths, func(path string) bool { return path == "" })
	return ruleSource{dims: 2, paths: slices.Compact(paths), make: func(dims int) (rules.Rule, []string, error) {
		text, err := readRuleFile(files.main, limit)
		looks, looksErr := readRuleFile(files.looks, limit)
		shared, sharedErr := readRuleFile(files.shared, limit)
		if err := cmp.Or(err, looksErr, sharedErr); err != nil {
			return nil, nil, err
		}
		file := rules.File{Name: files.name, Text: text, Looks: looks, SharedLooks: shared}
		return textRule(file, files.main).make(dims)
	}}
}

// textRule is the rule of a file that has been read from somewhere, which names it if nothing else does.
func textRule(file rules.File, where string) ruleSource {
	file.Name = cmp.Or(file.Name, file.StatedName(), stemOf(where))
	return ruleSource{dims: 2, make: func(dims int) (rules.Rule, []string, error) {
		rule, notes, err := file.Rule(dims)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", where, err)
		}
		return rule, notes, nil
	}}
}

// attachedRule returns the rule file that follows a pattern, if there is one and it has the name that is wanted.
func attachedRule(p *patterns.Pattern, name string, limit int64) (source ruleSource, found bool) {
	file := rules.File{Name: name, Text: p.RuleText, LinesBefore: p.LinesBeforeRule}
	if !file.HasTransitions() {
		return ruleSource{}, false
	}
	firstWord, _, _ := strings.Cut(name, " ") // which is all that @RULE gives
	if !strings.EqualFold(file.StatedName(), firstWord) {
		plain, marks := rules.CutMarks(name)
		if marks == "" {
			return ruleSource{}, false
		}
		source, found = attachedRule(p, plain, limit)
		return withMarks(source, marks), found
	}
	if err := checkRuleSize(file.Text, limit); err != nil {
		return refusedRule(err), true
	}
	return textRule(file, "the rule after its cells"), true
}

// noteRulePaths records the files that the rule has just been made from.
func (c *Config) noteRulePaths(source ruleSource) {
	if len(source.paths) > 0 {
		c.RulePaths, c.remakeRule = source.paths, source.make
	}
	if len(source.paths) > 0 && !source.isUnlisted {
		c.listedRule, _ = fileOf(c.Rule)
	}
}

// fileOf is [rules.FileOf], with or without marks.
func fileOf(rule rules.Rule) (rules.File, bool) {
	plain, _ := rules.WithoutMarks(rule)
	return rules.FileOf(plain)
}

// ReadRuleAgain returns the config with the rule that the files of [Config.RulePaths] hold now, and its colors.
func (c *Config) ReadRuleAgain() (*Config, error) {
	if c.remakeRule == nil {
		return c, nil
	}
	rule, notes, err := c.remakeRule(c.Topology.Dims())
	if err != nil {
		return nil, err
	}
	if _, hadMarks := rules.WithoutMarks(c.Rule); !hadMarks {
		rule, _ = rules.WithoutMarks(rule)
	}
	again := *c
	again.Rule, again.Notes = rule, notes
	if c.listedRule != (rules.File{}) {
		again.listedRule, _ = fileOf(rule)
	}
	again.View = Redressed(c.View, c.Rule, rule)
	return &again, nil
}
