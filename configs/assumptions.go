package configs

// This file tells the user which rule or dimension was assumed, and what to add for another.

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/rules"
)

// makeOrAdvise makes the rule. If it fails here and would fit a world of more dimensions,
// up to three, the error says so, and ends with what howToGet says of such a world.
func (s ruleSource) makeOrAdvise(dims int, howToGet func(dims int) string) (rules.Rule, []string, error) {
	rule, notes, err := s.make(dims)
	if err == nil {
		return rule, notes, nil
	}
	for more := max(dims, 1) + 1; more <= 3; more++ {
		if s.fits(more) {
			return nil, nil, fmt.Errorf("%w; the rule would fit %dD: %s", err, more, howToGet(more))
		}
	}
	return nil, nil, err
}

func (s ruleSource) fits(dims int) bool {
	_, _, err := s.make(dims)
	return err == nil
}

// howToGet says what to add for a world of dims dimensions, in the place where the user gave the size or the rule.
func (l *loader) howToGet(dims int) string {
	switch {
	case l.size != nil:
		return fmt.Sprintf("give --size %d entries, as in %s", dims, repeated("64", dims, "x"))
	case !l.ruleIsInConfig():
		return "add --size " + repeated("inf", dims, "x")
	case l.doc.worldDims() > 0:
		return fmt.Sprintf("give [world] %d axes, as in size = [%s]", dims, repeated("64", dims, ", "))
	}
	return fmt.Sprintf("write dimensions = %d under [world]", dims)
}

func repeated(entry string, count int, separator string) string {
	return strings.Join(slices.Repeat([]string{entry}, count), separator)
}

func (l *loader) howToNameRule() string {
	switch {
	case l.doc != nil:
		return "add a [rule] table to " + l.doc.name
	case l.Topology.Dims() == 3:
		return "add --rule, as in --rule 4555"
	}
	return "add --rule"
}

// noteAssumedRule speaks when the default rule runs outside 2D, where nobody takes Life for granted.
// A caller that allows any states only carries the cells from one file to another.
func (l *loader) noteAssumedRule() {
	if l.defaulted && l.Topology.Dims() != 2 && !l.flags.AnyStates {
		l.note("nothing names a rule, so this %dD world has Life's, %s; for another, %s",
			l.Topology.Dims(), rules.Notation(l.Rule), l.howToNameRule())
	}
}

// noteAssumedDimension is for a world to which nothing gave a size. It speaks only
// when the rule may have been meant for the other of 2D and 3D.
func (l *loader) noteAssumedDimension(source ruleSource) {
	flatPattern := l.seed != nil && l.seed.pattern.Dims == 2
	switch l.Topology.Dims() {
	case 2:
		// A flat pattern is evidence for 2D, which only the rule's spelling outweighs.
		looks3D := isWrittenWithLists(l.Rule, source.text) || !flatPattern && cannotSpread(l.Rule)
		if source.dims == 0 && !l.defaulted && looks3D && source.fits(3) {
			l.note("nothing gives a size, so the rule %s runs in 2D; for 3D, %s", l.RuleName(), l.howToGet(3))
		}
	case 3:
		if notation, isCommon := commonNotation(source.text); isCommon && flatPattern {
			l.note("%s is the 3D preset's rule, so the flat pattern runs in 3D; for the 2D rule %s, %s",
				source.text, notation, l.howToGet(2))
		}
	}
}

var countListMark = regexp.MustCompile(`,|\d[-–]\d|\.\.`)

// isWrittenWithLists reports whether a rule is of the B/S family, and its text has commas or ranges.
// That is how a 3D rule prints, while 2D rules are written in bare digits.
func isWrittenWithLists(rule rules.Rule, text string) bool {
	plain, _ := rules.WithoutMarks(rule)
	_, isCount := rules.As[*rules.Count](plain)
	return isCount && strings.Contains(text, "/") && countListMark.MatchString(text)
}

// cannotSpread reports whether a 2D rule on the eight neighbors has no birth on 3 or fewer. Then no pattern
// leaves its bounding box, so there are no ships and no growth. Most 3D rules are like that when run in 2D.
func cannotSpread(rule rules.Rule) bool {
	count, ok := rules.As[*rules.Count](rule)
	if !ok || count.Reach() != 1 || !count.Neighborhood().IsBox() {
		return false
	}
	return !slices.ContainsFunc([]int{0, 1, 2, 3}, count.Birth().Has)
}
