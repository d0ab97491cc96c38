package rules

import (
	"cmp"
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
	// onlyInPlane, if not nil, finds what makes a string of this notation a rule for 2D.
	onlyInPlane *regexp.Regexp
}

// A parser holds what reading one string needs to know and has to say.
type parser struct {
	dims  int
	notes []string
}

const (
	numberList = `((?:\d|,|-|\.\.)*)`
	// side also takes Hensel's letters, none of which is B, S, V or H.
	side         = `((?:\d[\d,.aceijkmnopqrtwyz-]*)?)`
	statesSuffix = `(?:/[cg]?(\d+))?`
	mapTable     = `([a-z0-9+/]{86}|[a-z0-9+/]{22}|[a-z0-9+/]{6})=*`
	shapeSuffix  = `([vh]?)`
)

// form compiles the pattern of a whole string, in any letter case.
func form(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?i)^(?:` + pattern + `)$`) }

var notations = append(usualNotations, mcellNotations...)

// usualNotations are tried in order.
var usualNotations = []notation{
	{pattern: form(`life|conway'?s?life`), read: (*parser).life},
	{pattern: form(`wireworld`), read: (*parser).wireworld},
	{pattern: form(`w(\d+)`), dims: 1, read: (*parser).wolfram},
	{pattern: form(`map` + mapTable + `(?:/(\d+))?`), dims: 2, read: (*parser).mapString},
	{pattern: form(`m(?:s,d)?(\d+(?:[,;]\d+)+);?(?:/(\d+))?`), dims: 2, read: parseMargolus},
	{pattern: form(`lenia(\(.*)?`), read: parseLenia},
	{pattern: form(baysDigits), dims: 3, read: (*parser).bays},
	{pattern: form(baysList), dims: 3, read: (*parser).bays},
	{pattern: form(`3d` + numberList + `/` + numberList + `([fvech]?)`), dims: 3, read: (*parser).gollyCube},
	{pattern: form(softologyCounts + softologyMoore), dims: 3, read: softology(Moore)},
	{pattern: form(softologyCounts + softologyVonNeumann), dims: 3, read: softology(VonNeumann)},
	{
		pattern:     form(`r(\d+),c(\d+)(?:,m([01]))?,s` + numberList + `,b` + numberList + `(?:,n(.+))?`),
		read:        (*parser).largerThanLife,
		onlyInPlane: planeUse,
	},
	{pattern: form(`(\d+),(\d+),(\d+),(\d+),(\d+)`), read: (*parser).evans},
	withSides(`g(\d+)b`+side+`s`+side, sideGroups{states: 1, birth: 2, survive: 3}),
	withSides(`b`+side+`(?:[/_]?s`+side+`|/)?`+statesSuffix, sideGroups{birth: 1, survive: 2, states: 3}),
	withSides(`s`+side+`(?:[/_]?b`+side+`)?`+statesSuffix, sideGroups{survive: 1, birth: 2, states: 3}),
	withSides(side+`/`+side+statesSuffix, sideGroups{survive: 1, birth: 2, states: 3}),
	unsupported(`[bs]?[\dxyz]*/[bs]?[\dxyz]*(?:/[cg]?\d+)?l[eviobr]?`, errTriangular),
	unsupported(`(?:life|[bs\d][^|]*/[^|]*)investigator`, errInvestigator),
	unsupported(`[^|]*[/,][^|]*\|[^|]+`, errAlternating),
}

func (p *parser) life([]string) (Rule, error)      { return p.count(Moore, 1, false, "3", "2,3", "") }
func (p *parser) wireworld([]string) (Rule, error) { return wireworld(p.dims), nil }
func (p *parser) wolfram(m []string) (Rule, error) { return newWolfram(number(m[1]), p.dims) }

// evans reads Kellie Evans's form of Larger than Life, in which a cell counts itself.
func (p *parser) evans(m []string) (Rule, error) {
	radius, birth, survive := number(m[1]), m[2]+"-"+m[3], m[4]+"-"+m[5]
	return p.count(Moore, radius, true, birth, survive, "")
}

var (
	errInvestigator = errors.New("[R]Investigator rules are not supported, though [R]History and [R]Super are")
	errAlternating  = errors.New("rules that alternate (A|B) are not supported; a formula can go by `generation % 2`")
)

// unsupported is a notation that is recognized only so that its error can say what it is.
func unsupported(pattern string, err error) notation {
	return notation{pattern: form(pattern), read: func(*parser, []string) (Rule, error) { return nil, err }}
}

// findMarked is findNotation for a text that may end in History or Super, which it also returns.
func findMarked(text string) (found *notation, match []string, marks string) {
	text = plainPunctuation(text)
	plain, marks := CutMarks(strings.TrimSpace(text))
	found, match = findNotation(plain)
	if found == nil { // the end of a MAP string may spell anything
		found, match = findNotation(text)
		marks = ""
	}
	return found, match, marks
}

func findNotation(text string) (*notation, []string) {
	text = strings.Join(strings.Fields(text), "")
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
	if found.onlyInPlane != nil && found.onlyInPlane.MatchString(match[0]) {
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
	if states := number(digits); states >= 2 && states <= maxStates {
		return states, nil
	}
	return 0, fmt.Errorf("a rule has 2 to %d states, not %s", maxStates, digits)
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
	if err := cmp.Or(birthErr, surviveErr, statesErr); err != nil {
		return nil, err
	}
	return newCount(around, b, s, n), nil
}

var (
	// listMark finds what makes the sides of a B/S string lists of numbers, and not of digits.
	listMark = regexp.MustCompile(`,|\d-\d|\.\.`)
	// henselUse finds one of Hensel's letters in a whole string, and henselMark in its sides alone.
	henselUse  = regexp.MustCompile(`(?i)\d-?[aceijkmnopqrtwyz]`)
	henselMark = regexp.MustCompile(`(?i)[a-z]`)
	// planeUse finds a neighborhood of HROT's other than the three that every dimension has.
	planeUse = regexp.MustCompile(`(?i),n[^mnc]`)
)

// sideGroups says which group of a match holds what.
type sideGroups struct{ birth, survive, states int }

// withSides is one of the B/S family of notations. The letter of a shape may follow the pattern.
func withSides(pattern string, groups sideGroups) notation {
	read := func(p *parser, m []string) (Rule, error) {
		shape := shapeOf(m[len(m)-1], shortSuffixes)
		return p.sides(shape, m[groups.birth], m[groups.survive], m[groups.states])
	}
	return notation{pattern: form(pattern + shapeSuffix), read: read, onlyInPlane: henselUse}
}

// sides reads birth and survival, which both have Hensel's letters, lists of numbers, or a digit for each count.
func (p *parser) sides(shape Shape, birth, survive, states string) (Rule, error) {
	if henselMark.MatchString(birth + survive) {
		return p.hensel(shape, birth, survive, states)
	}
	if listMark.MatchString(birth + "/" + survive) {
		return p.count(shape, 1, false, birth, survive, states)
	}
	around, err := NewNeighborhood(shape, p.dims, 1, false)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(p.checkDigits(birth, around.total), p.checkDigits(survive, around.total)); err != nil {
		return nil, err
	}
	return p.count(shape, 1, false, commaSeparated(birth), commaSeparated(survive), states)
}

func commaSeparated(digits string) string { return strings.Join(strings.Split(digits, ""), ",") }

// checkDigits guards against a number of two digits being read, in silence, as two counts.
func (p *parser) checkDigits(digits string, total int) error {
	if total <= highestDigit {
		return nil
	}
	for i := 1; i < len(digits); i++ {
		if digits[i] <= digits[i-1] {
			return fmt.Errorf("each digit is one count, so %q repeats or descends; "+
				"for counts above 9 use a comma or a range, as in B10-10/S12", digits)
		}
	}
	couldBeOneCount := len(digits) == 2 && digits[0] != '0' && number(digits) <= total
	if couldBeOneCount {
		const note = "%s is read as the counts %c and %c; for the one count write %[1]s-%[1]s"
		p.notes = append(p.notes, fmt.Sprintf(note, digits, digits[0], digits[1]))
	}
	return nil
}
