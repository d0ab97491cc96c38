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
		birth, survive = birth.UpTo(total), countsWhere(total, func(n int) bool { return c.survive.Has(n + 1) })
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
		if total <= 9 {
			return spellBS(birth.digits(), survive.digits(), c.states) + suffix
		}
		b, s := birth.String(), survive.String()
		if !strings.ContainsAny(b+s, ",-") { // a lone "12" would read back as two digits
			if len(b) > 1 {
				b += "-" + b
			} else if len(s) > 1 {
				s += "-" + s
			}
		}
		return spellBS(b, s, c.states) + suffix
	}
	if suffix, ok := rangeSuffixes[shape]; ok {
		return strings.TrimSuffix(fmt.Sprintf("R%d,C%d,S%s,B%s,N%s", c.Reach(), c.states, survive, birth, suffix), ",NM")
	}
	return c.cubeNotation()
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
