package patterns

import (
	"errors"
	"regexp"
	"slices"
)

// ruleFileFormat covers Golly's .rule, .table and .tree files.
var ruleFileFormat = Format{
	Suffix: ".rule",
	readers: []reader{
		{evidence: bySignature, matches: opensRuleFile},
		{evidence: byKeyword, matches: hasRuleFileLine},
	},
	refusal: errors.New("this is one of Golly's rule files, which holds a rule and no cells; give a pattern file"),
}

var ruleFileLine = regexp.MustCompile(`^(@(RULE|TABLE|TREE|COLORS|ICONS)\b|n_states\s*:|num_states\s*=)`)

func opensRuleFile(head *textHead) bool {
	return len(head.body) > 0 && ruleFileLine.MatchString(head.body[0])
}

func hasRuleFileLine(head *textHead) bool {
	return slices.ContainsFunc(head.body, ruleFileLine.MatchString)
}
