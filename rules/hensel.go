package rules

import (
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

// henselShapes names the shape of every arrangement.
var henselShapes = sync.OnceValue(func() *[256]henselShape {
	shapes := [256]henselShape{255: {count: 8}}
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
	return &shapes
})

var henselTerm = regexp.MustCompile(`^([0-8])(?:(-?)([a-z]+))?`)

// parseShapes reads one side of a Hensel rule, such as "2-a3", as a set of arrangements.
func parseShapes(text string) (Counts, error) {
	var arrangements []int
	for rest := strings.ToLower(text); rest != ""; {
		match := henselTerm.FindStringSubmatch(rest)
		if match == nil {
			return Counts{}, fmt.Errorf("%q is not a count from 0 to 8 with Hensel's letters, such as 2-a or 3ce", rest)
		}
		rest = rest[len(match[0]):]
		count, exclude, letters := int(match[1][0]-'0'), match[2] != "" || match[3] == "", match[3]
		for _, letter := range []byte(letters) {
			if !slices.Contains(henselShapes()[:], henselShape{count, letter}) {
				return Counts{}, fmt.Errorf("there is no shape %d%c", count, letter)
			}
		}
		for arrangement, shape := range henselShapes() {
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

func readHensel(keys *settings.Table, dims int) Rule {
	requirePlane(keys, dims)
	return newHensel(readCounts(keys, "birth", parseShapes), readCounts(keys, "survive", parseShapes), readStates(keys))
}

// hensel spells both sides, if the rule treats all turns of each shape alike.
func (m mapRule) hensel() (birth, survive string, ok bool) {
	birth, birthOK := spellShapes(m.birth)
	survive, surviveOK := spellShapes(m.survive)
	return birth, survive, birthOK && surviveOK
}

func spellShapes(arrangements Counts) (string, bool) {
	held := map[henselShape]bool{}
	for arrangement, shape := range henselShapes() {
		if was, seen := held[shape]; seen && was != arrangements.Has(arrangement) {
			return "", false
		}
		held[shape] = arrangements.Has(arrangement)
	}
	var text strings.Builder
	for count := range 9 {
		letters := map[bool]string{}
		for _, letter := range []byte("\x00aceijknqrtwyz") {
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
