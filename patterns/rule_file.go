package patterns

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

// ruleFileFormat keeps Golly's .rule, .table and .tree files from passing for patterns. Package configs reads them.
var ruleFileFormat = Format{
	Suffix: ".rule",
	readers: []reader{
		{evidence: bySignature, matches: opensRuleFile},
		{evidence: byKeyword, matches: hasRuleFileLine},
	},
	refusal: errors.New("this is one of Golly's rule files, which holds a rule and no cells; give a pattern file"),
}

var ruleFileLine = regexp.MustCompile(`(?i)^(@(RULE|TABLE|TREE|COLORS|ICONS)\b|n_states\s*:|num_states\s*=)`)

func opensRuleFile(head *textHead) bool {
	return len(head.body) > 0 && ruleFileLine.MatchString(head.body[0])
}

func hasRuleFileLine(head *textHead) bool {
	return slices.ContainsFunc(head.body, ruleFileLine.MatchString)
}

// readRuleText keeps any rule file that follows the ! of RLE, where t stands.
func (p *Pattern) readRuleText(t *text, limit int64) error {
	if p.Rule == "" {
		return nil
	}
	t.line-- // the line of the ! has been counted, and is yet to be finished
	var rule strings.Builder
	for line, ok := t.next(); ok; line, ok = t.next() {
		if rule.Len() == 0 && !hasPrefixFold(line, "@RULE") {
			p.LinesBeforeRule = t.line
			continue
		}
		rule.WriteString(line + "\n")
		if err := space.CheckMemory("the rule after the pattern", float64(rule.Len()), limit); err != nil {
			return err
		}
	}
	p.RuleText = rule.String()
	return nil
}
