package rules

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// This file reads Larger than Life and HROT, and spells the two neighborhoods of HROT that list their cells:
//
//	N@ has a bit for each cell but the center, four to a hexadecimal digit
//	NW has one digit, or two, for every cell: a sign bit and a size. A comma and a digit for each state may follow.
//
// Both go row by row from the north-west. A final H draws them on hexagons.

var listedNeighborhood = regexp.MustCompile(`^([@W])([0-9A-F]+)(?:,([0-9A-F]+))?([HL]?)$`)

var errTriangular = errors.New("triangular neighborhoods (L) are not supported, since every cell here is a square")

func (p *parser) largerThanLife(m []string) (Rule, error) {
	radius, states, includeSelf, survive, birth := number(m[1]), m[2], m[3] == "1", m[4], m[5]
	if number(states) < 2 {
		states = ""
	}
	letter := strings.ToUpper(m[6])
	listed := listedNeighborhood.FindStringSubmatch(letter)
	shape := shapeOf(letter, rangeSuffixes)
	switch {
	case letter == "":
		shape = Moore
	case letter == "L" || listed != nil && listed[4] == "L":
		return nil, errTriangular
	case listed != nil:
		w, err := parseWeighing(radius, includeSelf, listed)
		if err != nil {
			return nil, err
		}
		return p.weighted(w, birth, survive, states)
	case shape == "":
		return nil, fmt.Errorf("there is no neighborhood N%s; after the N comes one of M N C 2 + X * # B D H A 3 G, "+
			"or @ or W with hexadecimal digits", m[6])
	}
	return p.count(shape, radius, includeSelf, birth, survive, states)
}

func (p *parser) weighted(w weighing, birth, survive, states string) (Rule, error) {
	if p.dims != 2 {
		return nil, fmt.Errorf("these weights are for 2D worlds, and the world is %dD", p.dims)
	}
	b, birthErr := parseSums(birth)
	s, surviveErr := parseSums(survive)
	n, statesErr := parseStates(states)
	if err := cmp.Or(birthErr, surviveErr, statesErr); err != nil {
		return nil, err
	}
	return newWeighted(w, b, s, n)
}

// parseWeighing takes a match of listedNeighborhood.
func parseWeighing(radius int, includeSelf bool, m []string) (weighing, error) {
	if radius < 1 || radius > MaxRadius(2) {
		return weighing{}, fmt.Errorf("the radius is 1 to %d, not %d", MaxRadius(2), radius)
	}
	w := weighing{radius: radius, ofStates: hexNumbers(m[3], 1), hexagonal: m[4] == "H"}
	digits, cells := m[2], w.side()*w.side()
	switch {
	case m[1] == "@" && len(digits) != (cells-1)/4:
		return w, fmt.Errorf("at radius %d, N@ takes %d hexadecimal digits, not %d", radius, (cells-1)/4, len(digits))
	case m[1] == "@":
		for _, four := range hexNumbers(digits, 1) {
			w.weights = append(w.weights, four>>3, four>>2&1, four>>1&1, four&1)
		}
		w.weights = slices.Insert(w.weights, cells/2, 0)
		if includeSelf {
			w.weights[cells/2] = 1
		}
	case len(digits) != cells && len(digits) != 2*cells:
		return w, fmt.Errorf("at radius %d, NW takes %d or %d hexadecimal digits, not %d",
			radius, cells, 2*cells, len(digits))
	default:
		width := len(digits) / cells
		w.weights = hexNumbers(digits, width)
		for i, weight := range w.weights {
			if weight >= signBit(width) {
				w.weights[i] = signBit(width) - weight
			}
		}
	}
	return w, nil
}

// signBit returns that of a weight of so many hexadecimal digits.
func signBit(width int) int { return 1 << (4*width - 1) }

// hexNumbers cuts hexadecimal digits into numbers of some width.
func hexNumbers(digits string, width int) []int {
	var numbers []int
	for group := range slices.Chunk([]byte(digits), width) {
		number, _ := strconv.ParseUint(string(group), 16, 8) // the caller has matched the digits
		numbers = append(numbers, int(number))
	}
	return numbers
}

func (r *weightedRule) GollyNotation() string { return r.Notation() }

func (r *weightedRule) Notation() string {
	const largestDigit = 15
	largest := max(slices.Max(r.weights), -slices.Min(r.weights))
	if r.floors || largest >= signBit(2) || r.ofStates != nil && slices.Max(r.ofStates) > largestDigit {
		return ""
	}
	text := fmt.Appendf(nil, "R%d,C%d,S%s,B%s,N", r.radius, r.States(), r.survive, r.birth)
	center := len(r.weights) / 2
	if largest == 1 && slices.Min(r.weights) == 0 && r.weights[center] == 0 && r.ofStates == nil {
		text = append(text, '@')
		for four := range slices.Chunk(slices.Concat(r.weights[:center], r.weights[center+1:]), 4) {
			text = fmt.Appendf(text, "%x", four[0]<<3|four[1]<<2|four[2]<<1|four[3])
		}
	} else {
		text = r.appendWeights(append(text, 'W'), largest)
	}
	if r.hexagonal {
		text = append(text, 'H')
	}
	return string(text)
}

func (r *weightedRule) appendWeights(text []byte, largest int) []byte {
	width := 1
	if largest >= signBit(1) {
		width = 2
	}
	for _, weight := range r.weights {
		if weight < 0 {
			weight = signBit(width) - weight
		}
		text = fmt.Appendf(text, "%0*x", width, weight)
	}
	if r.ofStates != nil {
		text = append(text, ',')
	}
	for _, weight := range r.ofStates {
		text = fmt.Appendf(text, "%x", weight)
	}
	return text
}
