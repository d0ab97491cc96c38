package rules

import (
	"cmp"
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/voxlife/voxlife/rules/settings"
)

// A henselShape is an arrangement of neighbors, up to rotation and reflection.
type henselShape struct {
	count  int
	letter byte
}

// noLetter is the letter of a count that has only one shape.
const noLetter = 0

// henselLetters has them all, in the order in which they are spelt.
var henselLetters = append([]byte{noLetter}, "aceijkomnpqrtwyz"...)

func (s henselShape) String() string {
	if s.letter == noLetter {
		return strconv.Itoa(s.count)
	}
	return fmt.Sprintf("%d%c", s.count, s.letter)
}

func (s henselShape) situation() string { return "whose live neighbors form the shape " + s.String() }

// A shapeTable names the shape of every arrangement of some ring of neighbors.
type shapeTable []henselShape

// neighbors returns how many the ring has.
func (t shapeTable) neighbors() int { return t[len(t)-1].count }

// henselExamples has one arrangement for each letter, in groups of the top row, the two sides and the bottom row.
var henselExamples = map[byte][]int{
	'c': {0b100_00_000, 0b101_00_000, 0b101_00_100, 0b101_00_101},
	'e': {0b010_00_000, 0b010_10_000, 0b010_11_000, 0b010_11_010},
	'k': {0b001_10_000, 0b010_01_100, 0b110_01_100},
	'a': {0b110_00_000, 0b110_10_000, 0b111_10_000},
	'i': {0b000_11_000, 0b111_00_000, 0b101_11_000},
	'n': {0b001_00_100, 0b101_10_000, 0b111_00_100},
	'y': {0b100_01_100, 0b101_01_100},
	'q': {0b011_00_100, 0b011_01_100},
	'j': {0b011_10_000, 0b010_11_100},
	'r': {0b100_11_000, 0b110_11_000},
	't': {0b100_11_100},
	'w': {0b011_10_100},
	'z': {0b001_11_100},
}

// henselShapes is for the eight neighbors of a square. More than four neighbors take the letter of their gaps.
var henselShapes = sync.OnceValue(func() shapeTable {
	shapes := make(shapeTable, fullRing+1)
	for arrangement := range shapes {
		shapes[arrangement].count = bits.OnesCount(uint(arrangement))
	}
	for letter, examples := range henselExamples {
		for _, example := range examples {
			for _, arrangement := range turnsOf(example) {
				shapes[arrangement].letter = letter
				if shapes[arrangement].count < len(ring)/2 {
					shapes[fullRing-arrangement].letter = letter
				}
			}
		}
	}
	return shapes
})

// turnsOf lists the eight rotations and reflections of an arrangement.
func turnsOf(arrangement int) []int {
	transpose := func(o Offset) Offset { return Offset{o[1], o[0]} }
	mirror := func(o Offset) Offset { return Offset{-o[0], o[1]} }
	var turns []int
	for range 4 { // the two reflections together make a quarter turn
		transposed := turnArrangement(arrangement, transpose)
		arrangement = turnArrangement(transposed, mirror)
		turns = append(turns, transposed, arrangement)
	}
	return turns
}

var henselTerm = regexp.MustCompile(`^([0-8])(?:(-?)([a-z]+))?`)

// parse reads one side of a Hensel rule, such as "2-a3", as a set of arrangements.
func (t shapeTable) parse(text string) (Counts, error) {
	var arrangements []int
	for rest := strings.ToLower(plainPunctuation(text)); rest != ""; {
		match := henselTerm.FindStringSubmatch(rest)
		if match == nil || number(match[1]) > t.neighbors() {
			return Counts{}, fmt.Errorf("%q is not a count from 0 to %d with Hensel's letters, such as 2-a or 3ce",
				rest, t.neighbors())
		}
		rest = rest[len(match[0]):]
		count, letters := number(match[1]), match[3]
		takesOthers := match[2] == "-" || letters == "" // a bare count leaves out no letter
		for _, letter := range []byte(letters) {
			if !slices.Contains(t, henselShape{count, letter}) {
				return Counts{}, fmt.Errorf("there is no shape %d%c", count, letter)
			}
		}
		for arrangement, shape := range t {
			isListed := strings.IndexByte(letters, shape.letter) >= 0
			if shape.count == count && isListed != takesOthers {
				arrangements = append(arrangements, arrangement)
			}
		}
	}
	return CountsOf(arrangements...), nil
}

func newHensel(birth, survive Counts, states int) Rule {
	byState := [2]Counts{birth, survive}
	lives := func(self, arrangement int) bool { return byState[self].Has(arrangement) }
	return newMapRule(lives, states)
}

// henselOn returns the shapes of a neighborhood, which is Moore or Hex, and what makes a rule of sets of them.
func henselOn(shape Shape) (shapeTable, func(birth, survive Counts, states int) Rule) {
	if shape == Hex {
		return hexShapes(), newHexHensel
	}
	return henselShapes(), newHensel
}

func readHensel(keys *settings.Table, dims int) Rule {
	requirePlane(keys, dims)
	shape := keys.Word("neighborhood", string(Moore), string(Moore), string(Hex))
	shapes, newRule := henselOn(Shape(shape))
	birth := readCounts(keys, "birth", shapes.parse)
	survive := readCounts(keys, "survive", shapes.parse)
	return newRule(birth, survive, readStates(keys))
}

func (p *parser) hensel(shape Shape, birth, survive, states string) (Rule, error) {
	if p.dims != 2 || shape == VonNeumann {
		return nil, fmt.Errorf("letters after a count are for the 8 neighbors of a 2D world, or with H its 6, "+
			"not the %s neighborhood in %dD", shape, p.dims)
	}
	shapes, newRule := henselOn(shape)
	b, birthErr := shapes.parse(birth)
	s, surviveErr := shapes.parse(survive)
	n, statesErr := parseStates(states)
	if err := cmp.Or(birthErr, surviveErr, statesErr); err != nil {
		return nil, err
	}
	return newRule(b, s, n), nil
}

func henselSettings(birth, survive string) *settings.Table {
	return kindTable("hensel").Set("birth", settings.Text(birth)).Set("survive", settings.Text(survive))
}

func describeShapes(birth, survive string) string {
	return fmt.Sprintf("A dead cell is born if its live neighbors form one of the shapes %q, "+
		"and a live cell survives on %q. "+
		"In this, Hensel's notation, a digit is a count and a letter is one way to arrange so many.", birth, survive)
}

// hensel spells both sides, if the rule treats all turns of each shape alike.
func (m mapRule) hensel() (birth, survive string, ok bool) {
	birth, birthOK := henselShapes().spell(m.birth)
	survive, surviveOK := henselShapes().spell(m.survive)
	return birth, survive, birthOK && surviveOK
}

// spell is the inverse of parse. It fails for a set that has only some turns of a shape.
func (t shapeTable) spell(arrangements Counts) (string, bool) {
	held := map[henselShape]bool{}
	for arrangement, shape := range t {
		has := arrangements.Has(arrangement)
		if hadOther, seen := held[shape]; seen && hadOther != has {
			return "", false
		}
		held[shape] = has
	}
	var text strings.Builder
	for count := range t.neighbors() + 1 {
		text.WriteString(spellCount(count, held))
	}
	return text.String(), true
}

// spellCount returns the shorter way to say which of a count's shapes are held.
func spellCount(count int, held map[henselShape]bool) string {
	var with, without []byte
	for _, letter := range henselLetters {
		has, exists := held[henselShape{count, letter}]
		switch {
		case has:
			with = append(with, letter)
		case exists:
			without = append(without, letter)
		}
	}
	switch {
	case len(with) == 0:
		return ""
	case len(without) == 0:
		return strconv.Itoa(count)
	case len(with) <= len("-")+len(without):
		return fmt.Sprintf("%d%s", count, with)
	}
	return fmt.Sprintf("%d-%s", count, without)
}
