package rules

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// ErrUnknownNotation is wrapped by the error for a string that is in no notation at all.
var ErrUnknownNotation = errors.New("not a known notation; try one such as B3/S23, 4555, 4/4/5/M or R2,C2,S6-9,B7-8")

// A notation is one way to write rules.
type notation struct {
	pattern *regexp.Regexp
	dims    int // the dimension that it implies, or 0
	read    func(p *parser, match []string) (Rule, error)
}

// A parser holds what reading one string needs to know and has to say.
type parser struct {
	dims  int
	notes []string
}

const (
	numberList = `((?:\d|,|-|\.\.)*)`
	// side also takes Hensel's letters, none of which is B, S, V or H.
	side = `((?:\d[\d,.aceijkmnopqrtwyz-]*)?)`
)

func form(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?i)^(?:` + pattern + `)$`) }

var notations = append(usualNotations, mcellNotations...)

var usualNotations = []notation{
	{form(`life|conway'?s?life`), 0, func(p *parser, _ []string) (Rule, error) { return p.count(Moore, 1, false, "3", "2,3", "") }},
	{form(`wireworld`), 0, func(p *parser, _ []string) (Rule, error) { return wireworld(p.dims), nil }},
	{form(`w(\d+)`), 1, func(p *parser, m []string) (Rule, error) { return newWolfram(number(m[1]), p.dims) }},
	{form(`map([a-z0-9+/]{86}|[a-z0-9+/]{22}|[a-z0-9+/]{6})=*(?:/(\d+))?`), 2, (*parser).mapString},
	{form(`m(?:s,d)?(\d+(?:[,;]\d+)+);?(?:/(\d+))?`), 2, parseMargolus},
	{form(`lenia(\(.*)?`), 0, parseLenia},
	{form(baysDigits), 3, (*parser).bays},
	{form(baysList), 3, (*parser).bays},
	{form(`3d` + numberList + `/` + numberList + `([fvech]?)`), 3, (*parser).gollyCube},
	{form(softologyCounts + softologyMoore), 3, softology(Moore)},
	{form(softologyCounts + softologyVonNeumann), 3, softology(VonNeumann)},
	{form(`r(\d+),c(\d+)(?:,m([01]))?,s` + numberList + `,b` + numberList + `(?:,n(.+))?`), 0, (*parser).largerThanLife},
	{form(`(\d+),(\d+),(\d+),(\d+),(\d+)`), 0, func(p *parser, m []string) (Rule, error) {
		return p.count(Moore, number(m[1]), true, m[2]+"-"+m[3], m[4]+"-"+m[5], "")
	}},
	{form(`g(\d+)b` + side + `s` + side + `([vh]?)`), 0, sides(2, 3, 1)},
	{form(`b` + side + `(?:[/_]?s` + side + `|/)?(?:/[cg]?(\d+))?([vh]?)`), 0, sides(1, 2, 3)},
	{form(`s` + side + `(?:[/_]?b` + side + `)?(?:/[cg]?(\d+))?([vh]?)`), 0, sides(2, 1, 3)},
	{form(side + `/` + side + `(?:/[cg]?(\d+))?([vh]?)`), 0, sides(2, 1, 3)},
	{form(`[bs]?[\dxyz]*/[bs]?[\dxyz]*(?:/[cg]?\d+)?l[eviobr]?`), 0, unsupported(errTriangular)},
	{form(`(?:life|[bs\d][^|]*/[^|]*)investigator`), 0, unsupported(errInvestigator)},
	{form(`[^|]*[/,][^|]*\|[^|]+`), 0, unsupported(errAlternating)},
}

var (
	errInvestigator = errors.New("[R]Investigator rules are not supported, though [R]History and [R]Super are")
	errAlternating  = errors.New("rules that alternate (A|B) are not supported; a formula can go by `generation % 2`")
)

func unsupported(err error) func(*parser, []string) (Rule, error) {
	return func(*parser, []string) (Rule, error) { return nil, err }
}

// findMarked is findNotation for a text that may end in History or Super, which it also returns.
func findMarked(text string) (found *notation, match []string, marks string) {
	plain, marks := CutMarks(strings.TrimSpace(text))
	found, match = findNotation(plain)
	if found == nil { // the end of a MAP string may spell anything
		found, match = findNotation(text)
		marks = ""
	}
	return found, match, marks
}

func findNotation(text string) (*notation, []string) {
	text = strings.Join(strings.Fields(strings.ReplaceAll(text, "–", "-")), "")
	for i := range notations {
		if match := notations[i].pattern.FindStringSubmatch(text); match != nil {
			return &notations[i], match
		}
	}
	return nil, nil
}

// Dimensions returns the dimension that a rule string implies, or 0 if it takes the world's.
func Dimensions(text string) int {
	found, match, _ := findMarked(text)
	if found == nil {
		return 0
	}
	isLenia := strings.HasPrefix(strings.ToLower(match[0]), "lenia") // whose numbers may be written as 1e-3
	if found.dims == 0 && !isLenia && (henselUse.MatchString(match[0]) || planeUse.MatchString(match[0])) {
		return 2
	}
	return found.dims
}

// Parse reads a rule in any notation, for a world of dims dimensions.
// The notes tell of a reading that the user may not have meant.
func Parse(text string, dims int) (rule Rule, notes []string, err error) {
	p := parser{dims: dims}
	found, match, marks := findMarked(text)
	switch {
	case checkDims(dims) != nil:
		err = checkDims(dims)
	case found == nil:
		err = ErrUnknownNotation
	case found.dims > 1 && found.dims != dims:
		err = fmt.Errorf("this notation is for %dD worlds, and the world is %dD", found.dims, dims)
	default:
		rule, err = found.read(&p, match)
	}
	if err == nil && marks != "" {
		rule, err = WithMarks(rule, marks)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("rule %q: %w", text, err)
	}
	return rule, p.notes, nil
}

// number reads digits. One too large for an int reads as the largest, which every limit refuses.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func parseStates(digits string) (int, error) {
	if digits == "" {
		return 2, nil
	}
	if states := number(digits); states >= 2 && states <= 256 {
		return states, nil
	}
	return 0, fmt.Errorf("a rule has 2 to 256 states, not %s", digits)
}

// shapeOf returns the shape with that suffix, or "".
func shapeOf(suffix string, suffixes map[Shape]string) Shape {
	for shape, known := range suffixes {
		if strings.EqualFold(suffix, known) {
			return shape
		}
	}
	return ""
}

// count makes a count rule from two number lists.
func (p *parser) count(shape Shape, radius int, includeSelf bool, birth, survive, states string) (Rule, error) {
	around, err := NewNeighborhood(shape, p.dims, radius, includeSelf)
	if err != nil {
		return nil, err
	}
	b, birthErr := around.parseCounts(birth)
	s, surviveErr := around.parseCounts(survive)
	n, statesErr := parseStates(states)
	for _, err := range []error{birthErr, surviveErr, statesErr} {
		if err != nil {
			return nil, err
		}
	}
	return newCount(around, b, s, n), nil
}

var (
	listMark   = regexp.MustCompile(`,|\d-\d|\.\.`)
	henselUse  = regexp.MustCompile(`(?i)\d-?[aceijkmnopqrtwyz]`)
	planeUse   = regexp.MustCompile(`(?i),n[^mnc]`)
	henselMark = regexp.MustCompile(`(?i)[a-z]`)
)

// sides reads the B/S family of notations, given which group of the match holds what. Group 4 is the suffix.
func sides(birth, survive, states int) func(*parser, []string) (Rule, error) {
	return func(p *parser, m []string) (Rule, error) {
		b, s, shape := m[birth], m[survive], shapeOf(m[4], shortSuffixes)
		if henselMark.MatchString(b + s) {
			return p.hensel(shape, b, s, m[states])
		}
		if !listMark.MatchString(b + "/" + s) {
			around, err := NewNeighborhood(shape, p.dims, 1, false)
			if err != nil {
				return nil, err
			}
			for _, digits := range []string{b, s} {
				if err := p.checkDigits(digits, around.total); err != nil {
					return nil, err
				}
			}
			b, s = commaSeparated(b), commaSeparated(s)
		}
		return p.count(shape, 1, false, b, s, m[states])
	}
}

func commaSeparated(digits string) string { return strings.Join(strings.Split(digits, ""), ",") }

// checkDigits guards against a number of two digits being read, in silence, as two counts.
func (p *parser) checkDigits(digits string, total int) error {
	if total <= 9 {
		return nil
	}
	for i := 1; i < len(digits); i++ {
		if digits[i] <= digits[i-1] {
			return fmt.Errorf("each digit is one count, so %q repeats or descends; for counts above 9 use a comma or a range, as in B10-10/S12", digits)
		}
	}
	if len(digits) == 2 && digits[0] != '0' && number(digits) <= total {
		p.notes = append(p.notes, fmt.Sprintf("%s is read as the counts %c and %c; for the one count write %[1]s-%[1]s", digits, digits[0], digits[1]))
	}
	return nil
}
