package rules

import (
	"cmp"
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/voxlife/voxlife/rules/settings"
)

// A henselShape is an arrangement of neighbors, up to rotation and reflection.
type henselShape struct {
	count  int
	letter byte // 0 for the counts 0 and 8
}

func (s henselShape) String() string {
	return strings.TrimRight(fmt.Sprintf("%d%c", s.count, s.letter), "\x00")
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

// henselShapes is for the eight neighbors of a square.
var henselShapes = sync.OnceValue(func() shapeTable {
	shapes := shapeTable{255: {count: 8}}
	transpose := func(o Offset) Offset { return Offset{o[1], o[0]} }
	mirror := func(o Offset) Offset { return Offset{-o[0], o[1]} }
	for letter, examples := range henselExamples {
		for _, arrangement := range examples {
			count := bits.OnesCount(uint(arrangement))
			for range 4 {
				for _, turn := range []func(Offset) Offset{transpose, mirror} {
					arrangement = turnArrangement(arrangement, turn)
					if shapes[arrangement] = (henselShape{count, letter}); count < 4 {
						shapes[255-arrangement] = henselShape{8 - count, letter}
					}
				}
			}
		}
	}
	return shapes
})

var henselTerm = regexp.MustCompile(`^([0-8])(?:(-?)([a-z]+))?`)

// parse reads one side of a Hensel rule, such as "2-a3", as a set of arrangements.
func (t shapeTable) parse(text string) (Counts, error) {
	var arrangements []int
	for rest := strings.ToLower(text); rest != ""; {
		match := henselTerm.FindStringSubmatch(rest)
		if match == nil || number(match[1]) > t.neighbors() {
			return Counts{}, fmt.Errorf("%q is not a count from 0 to %d with Hensel's letters, such as 2-a or 3ce",
				rest, t.neighbors())
		}
		rest = rest[len(match[0]):]
		count, exclude, letters := int(match[1][0]-'0'), match[2] != "" || match[3] == "", match[3]
		for _, letter := range []byte(letters) {
			if !slices.Contains(t, henselShape{count, letter}) {
				return Counts{}, fmt.Errorf("there is no shape %d%c", count, letter)
			}
		}
		for arrangement, shape := range t {
			if shape.count == count && (strings.IndexByte(letters, shape.letter) >= 0) != exclude {
				arrangements = append(arrangements, arrangement)
			}
		}
	}
	return CountsOf(arrangements...), nil
}

func newHensel(birth, survive Counts, states int) Rule {
	return newMapRule(func(self, arrangement int) bool { return [2]Counts{birth, survive}[self].Has(arrangement) }, states)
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
	shapes, newRule := henselOn(Shape(keys.Word("neighborhood", string(Moore), string(Moore), string(Hex))))
	return newRule(readCounts(keys, "birth", shapes.parse), readCounts(keys, "survive", shapes.parse), readStates(keys))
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
		if was, seen := held[shape]; seen && was != arrangements.Has(arrangement) {
			return "", false
		}
		held[shape] = arrangements.Has(arrangement)
	}
	var text strings.Builder
	for count := range t.neighbors() + 1 {
		letters := map[bool]string{}
		for _, letter := range []byte("\x00aceijkomnpqrtwyz") {
			if has, exists := held[henselShape{count, letter}]; exists {
				letters[has] += string(letter)
			}
		}
		switch with, without := letters[true], letters[false]; {
		case with == "":
		case without == "":
			fmt.Fprint(&text, count)
		case len(with) <= len(without)+1:
			fmt.Fprintf(&text, "%d%s", count, with)
		default:
			fmt.Fprintf(&text, "%d-%s", count, without)
		}
	}
	return text.String(), true
}
