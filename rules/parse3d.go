package rules

import (
	"errors"
	"strings"
)

// The notations that are for 3D alone, with the long spellings that papers and articles give them.
// Like every notation, they are matched in any letter case, after the spaces are taken out.
const (
	// baysTitle is what may stand before Bays's numbers: "Life", "Bays's 3D Life", "Rule" or "R".
	baysTitle  = `(?:bays(?:'s?)?[-_]?)?(?:3-?d[-_]?)?(?:life|rule|r)?[-_]?`
	baysDigits = baysTitle + `\(?(\d)(\d)(\d)(\d)\)?`
	baysList   = baysTitle + `\(?(\d+),(\d+),(\d+),(\d+)\)?`

	// In Softology's form, a neighborhood's letter follows a slash. Its whole name needs none.
	softologyCounts     = numberList + `/` + numberList + `/(\d+)`
	softologyMoore      = `(?:/m|[/,(]?moore\)?)`
	softologyVonNeumann = `(?:/v?n|[/,(]?(?:von[-_]?)?neumann\)?)`
)

// bays reads the least and most neighbors for survival, and then those for birth.
func (p *parser) bays(m []string) (Rule, error) {
	survive, birth := m[1]+"-"+m[2], m[3]+"-"+m[4]
	return p.count(Moore, 1, false, birth, survive, "")
}

// softology reads survival, birth and states.
func softology(shape Shape) func(*parser, []string) (Rule, error) {
	return func(p *parser, m []string) (Rule, error) {
		survive, birth, states := m[1], m[2], m[3]
		return p.count(shape, 1, false, birth, survive, states)
	}
}

// gollyCube reads survival, birth and the neighborhood's letter, in which V is another spelling of F.
func (p *parser) gollyCube(m []string) (Rule, error) {
	survive, birth := m[1], m[2]
	shape := shapeOf(strings.ReplaceAll(strings.ToUpper(m[3]), "V", "F"), cubeSuffixes)
	rule, err := p.count(shape, 1, false, birth, survive, "")
	if err == nil && BornFromNothing(rule, 3) {
		return nil, errors.New("this notation has no birth on 0; write it in the form B0/S4")
	}
	return rule, err
}
