package configs

import (
	"slices"
	"strings"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
)

// This file decides whether a History or Super rule keeps its marks. Without them it is its plain rule,
// which is faster, and whose population is that of the live cells.

// withMarks gives a rule that was found by its name the marks of a suffix.
func withMarks(source ruleSource, suffix string) ruleSource {
	makePlain := source.make
	source.make = func(dims int) (rules.Rule, []string, error) {
		rule, notes, err := makePlain(dims)
		if err == nil {
			rule, err = rules.WithMarks(rule, suffix)
		}
		return rule, notes, err
	}
	return source
}

// dropMarks leaves the plain rule, unless the marks were asked for, or walls among them decide the future.
func (l *loader) dropMarks() {
	plain, hasMarks := rules.WithoutMarks(l.Rule)
	if !hasMarks || l.flags.Marks {
		return
	}
	partHasWalls := func(p *part) bool { return p.origin != nil && hasWalls(p.origin.pattern) }
	if l.seed != nil && hasWalls(l.seed.pattern) || slices.ContainsFunc(l.parts, partHasWalls) {
		l.note("the pattern has walls (state %d), so it keeps its marks, and they count in the population",
			rules.WallState)
		return
	}
	marked := l.RuleName()
	l.Rule, l.droppedMarks = plain, true
	l.note("%s is read as %s: the odd states are alive, and the marks are dropped; --marks keeps them",
		marked, l.RuleName())
}

func hasWalls(p *patterns.Pattern) (found bool) {
	if p.MaxState() < rules.WallState {
		return false
	}
	scratch := *p // mapping a copy visits each state in use, and leaves the pattern as it is
	scratch.MapStates(func(state uint8) uint8 {
		found = found || state == rules.WallState
		return 0
	})
	return found
}

// unmark turns a History or Super pattern into live and dead cells, if the world's rule has no use for its marks.
func (l *loader) unmark(o *origin) {
	name, _, _ := strings.Cut(o.pattern.Rule, ":")
	plain, marks := rules.CutMarks(name)
	_, isCommon := commonNotation(plain)
	_, keepsMarks := rules.WithoutMarks(l.Rule)
	_, isFile := rules.FileOf(l.Rule)
	wasMarked := marks != "" && (isCommon || isNotation(plain))
	isUnderAnotherRule := wasMarked && !keepsMarks && !isFile // a rule file may give any state a meaning
	if !l.droppedMarks && !isUnderAnotherRule {
		return
	}
	switch {
	case hasWalls(o.pattern):
		l.note("%s is a %s pattern; under this rule its odd states are alive, and its walls are lost", o.name, name)
	case !l.droppedMarks:
		l.note("%s is a %s pattern; under this rule its odd states are alive", o.name, name)
	}
	o.pattern.MapStates(func(state uint8) uint8 { return state & 1 })
}
