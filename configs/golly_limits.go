package configs

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
)

// This file knows which rules Golly 3.3, the version that most systems package, cannot open.

var (
	oddWolfram     = regexp.MustCompile(`^W\d*[13579]$`)
	largerThanLife = regexp.MustCompile(`^R\d+,C\d+,M0,`)
)

// gollyWarnings returns a note if a file of p is one that Golly would be expected to open, and Golly 3.3 does not.
func (c *Config) gollyWarnings(name string, format patterns.Format, p *patterns.Pattern) []string {
	isForGolly := format.HasRule && format.MinDims <= 2 && p.Dims <= 2 && p.Rule != ""
	if !isForGolly {
		return nil
	}
	reason := c.gollyRefusal(format, p)
	if reason == "" {
		return nil
	}
	return []string{fmt.Sprintf("Golly 3.3 cannot open %s: %s", name, reason)}
}

// gollyRefusal returns the reason, or "".
func (c *Config) gollyRefusal(format patterns.Format, p *patterns.Pattern) string {
	spelling, grid, _ := strings.Cut(p.Rule, ":")
	_, isFile := rules.FileOf(c.Rule)
	_, hasMarks := rules.WithoutMarks(c.Rule)
	_, isLenia := rules.As[*rules.Lenia](c.Rule)
	switch {
	case isFile && p.RuleText != "" && format.HasRuleText:
		return "it ignores a rule after the cells, and needs a file " + spelling + ".rule"
	case isFile, spelling == "LifeHistory":
		return ""
	case isLenia:
		return "it has no Lenia"
	case hasMarks:
		return "its only History or Super rule is LifeHistory"
	case largerThanLife.MatchString(spelling):
		return c.largerThanLifeRefusal(format, grid)
	}
	return c.notationRefusal(format, spelling)
}

func (c *Config) largerThanLifeRefusal(format patterns.Format, grid string) string {
	isPlain := grid == "" || strings.ContainsAny(grid[:1], "TP") && !strings.ContainsAny(grid, "+-")
	switch {
	case !isPlain || grid != "" && !c.Topology.Bounded():
		return "it runs Larger than Life only on a plane or a plain torus"
	case grid == "" && rules.BornFromNothing(c.Rule, c.Topology.Dims()):
		return "its Larger than Life needs a bounded grid for birth on 0"
	case format.HasTree:
		return "its Larger than Life reads no macrocell files"
	}
	return ""
}

func (c *Config) notationRefusal(format patterns.Format, spelling string) string {
	isBornFromNothing := rules.BornFromNothing(c.Rule, c.Topology.Dims())
	isHexagonal := strings.HasSuffix(spelling, "H") && !strings.HasPrefix(spelling, "MAP")
	switch {
	case oddWolfram.MatchString(spelling):
		return "it takes only the even Wolfram numbers"
	case spelling[0] == 'R':
		return "it has no HROT rules, which came with Golly 4"
	case rules.BlockSide(c.Rule) > 1:
		return "it has no block rules"
	case isHexagonal && strings.ContainsAny(spelling, "omp"):
		return "it has no isotropic hexagonal rules"
	case isBornFromNothing && c.Rule.States() > 2:
		return "it has no Generations rules with birth on 0"
	case format.HasTree && c.backgroundBlinks():
		return "it reads no macrocell files of a rule whose background blinks"
	}
	return ""
}

func (c *Config) backgroundBlinks() bool {
	dims := c.Topology.Dims()
	relative, err := rules.RelativeToBackground(c.Rule, dims)
	return err == nil && rules.TraitsOf(relative, dims).TimePeriod > 1
}
