package rules

import (
	"fmt"
	"strings"
)

func spellBS(birth, survive string, states int) string {
	if states == 2 {
		return "B" + birth + "/S" + survive
	}
	return fmt.Sprintf("B%s/S%s/C%d", birth, survive, states)
}

func spellGollyBS(birth, survive string, states int) string {
	if states == 2 {
		return spellBS(birth, survive, states)
	}
	return fmt.Sprintf("%s/%s/%d", survive, birth, states)
}

// outer returns the counts and the shape of the same rule with the cell itself not counted.
func (c *Count) outer() (birth, survive Counts, total int, shape Shape) {
	birth, survive, total, shape = c.birth, c.survive, c.around.total, c.around.shape
	if c.around.includeSelf {
		total--
		birth = birth.UpTo(total)
		survive = countsWhere(total, func(n int) bool { return c.survive.Has(n + 1) })
	}
	if c.around.IsBox() {
		shape = Moore
	}
	return birth, survive, total, shape
}

var (
	shortSuffixes = map[Shape]string{Moore: "", VonNeumann: "V", Hex: "H"}
	rangeSuffixes = withPlaneLetters(map[Shape]string{Moore: "M", VonNeumann: "N", Sphere: "C"})
	cubeSuffixes  = map[Shape]string{Moore: "", VonNeumann: "F", Edge: "E", Corner: "C", Hex: "H"}
)

// Notation implements [Spelt].
func (c *Count) Notation() string {
	birth, survive, total, shape := c.outer()
	if suffix, ok := shortSuffixes[shape]; ok && c.Reach() == 1 {
		b, s := spellSides(birth, survive, total)
		return spellBS(b, s, c.states) + suffix
	}
	if suffix, ok := rangeSuffixes[shape]; ok {
		text := fmt.Sprintf("R%d,C%d,S%s,B%s", c.Reach(), c.states, survive, birth)
		if shape != Moore {
			text += ",N" + suffix
		}
		return text
	}
	return c.cubeNotation()
}

// highestDigit is the largest count that one digit can spell.
const highestDigit = 9

// spellSides spells the counts of a B/S notation: as digits if every count is one, and otherwise as lists.
func spellSides(birth, survive Counts, total int) (b, s string) {
	if total <= highestDigit {
		return birth.digits(), survive.digits()
	}
	b, s = birth.String(), survive.String()
	switch {
	case strings.ContainsAny(b+s, ",-"):
	case len(b) > 1: // a lone "12" would read back as two digits
		b += "-" + b
	case len(s) > 1:
		s += "-" + s
	}
	return b, s
}

// cubeNotation spells the rule as Golly's 3D mode does, or returns "".
func (c *Count) cubeNotation() string {
	birth, survive, _, shape := c.outer()
	suffix, ok := cubeSuffixes[shape]
	if !ok || c.around.dims != 3 || c.Reach() != 1 || c.states != 2 || birth.Has(0) {
		return ""
	}
	return "3D" + strings.Join(survive.parts(".."), ",") + "/" + strings.Join(birth.parts(".."), ",") + suffix
}

// GollyNotation implements [Spelt].
func (c *Count) GollyNotation() string {
	if c.around.dims != 2 {
		return c.cubeNotation()
	}
	birth, survive, total, shape := c.outer()
	if suffix, ok := shortSuffixes[shape]; ok && total <= 8 {
		return spellGollyBS(birth.digits(), survive.digits(), c.states) + suffix
	}
	suffix, hasRange := rangeSuffixes[shape]
	isLargerThanLife := hasRange && planeShapeOf(shape) == nil && len(birth.spans) == 1 && len(survive.spans) == 1
	if isLargerThanLife {
		b, s := birth.spans[0], survive.spans[0]
		return fmt.Sprintf("R%d,C%d,M0,S%d..%d,B%d..%d,N%s", c.Reach(), c.states, s.low, s.high, b.low, b.high, suffix)
	}
	return c.Notation()
}
