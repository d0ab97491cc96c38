package rules

import (
	"math/bits"
	"slices"
	"strconv"
	"sync"

	"github.com/voxlife/voxlife/rules/settings"
)

// hexRing lists a hexagon's neighbors in order around it, from an arrangement's lowest bit up.
var hexRing = []Offset{{0, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}}

// hexExamples has an arrangement of two neighbors, and one of three, for each letter: ortho, meta and para.
var hexExamples = map[byte][]int{
	'o': {0b000011, 0b000111},
	'm': {0b000101, 0b001011},
	'p': {0b001001, 0b010101},
}

// hexShapes names the shape of every arrangement. Four neighbors take the letter of the two gaps.
var hexShapes = sync.OnceValue(func() shapeTable {
	const sides, all = 6, 1<<6 - 1
	shapes := make(shapeTable, all+1)
	for arrangement := range shapes {
		shapes[arrangement].count = bits.OnesCount(uint(arrangement))
	}
	for letter, examples := range hexExamples {
		for _, arrangement := range examples {
			for range sides {
				arrangement = (arrangement<<1 | arrangement>>(sides-1)) & all
				mirrored := int(bits.Reverse8(uint8(arrangement)) >> (8 - sides))
				for _, alike := range []int{arrangement, mirrored, all - arrangement, all - mirrored} {
					shapes[alike].letter = letter
				}
			}
		}
	}
	return shapes
})

// A hexHensel rule decides by the shape that a hexagon's live neighbors form. Like a [mapRule], it runs as a [Count].
type hexHensel struct{ *Count }

// newHexHensel takes sets of arrangements. It returns a plain count rule if the shapes make no difference.
func newHexHensel(birth, survive Counts, states int) Rule {
	b, _ := hexShapes().spell(birth)
	s, _ := hexShapes().spell(survive)
	if !henselMark.MatchString(b + s) {
		p := parser{dims: 2}
		plain, _ := p.count(Hex, 1, false, commaSeparated(b), commaSeparated(s), strconv.Itoa(states))
		return plain
	}
	neighbors := make([]Neighbor, len(hexRing))
	for i, offset := range hexRing {
		neighbors[i] = Neighbor{offset, 1 << i}
	}
	around, _ := NewCustomNeighborhood(2, neighbors)
	around.hexagonal = true
	return hexHensel{newCount(around, birth, survive, states)}
}

func (h hexHensel) sides() (birth, survive string) {
	birth, _ = hexShapes().spell(h.birth)
	survive, _ = hexShapes().spell(h.survive)
	return birth, survive
}

func (h hexHensel) Settings() *settings.Table {
	birth, survive := h.sides()
	return henselSettings(birth, survive).Set("neighborhood", settings.Text(Hex)).Set("states", settings.Int(h.states))
}

func (h hexHensel) Notation() string {
	birth, survive := h.sides()
	return spellBS(birth, survive, h.states) + "H"
}

func (h hexHensel) GollyNotation() string {
	birth, survive := h.sides()
	return spellGollyBS(birth, survive, h.states) + "H"
}

// SymmetricUnder holds for every turn that keeps the hexagon whole.
func (h hexHensel) SymmetricUnder(turn func(Offset) Offset) bool {
	return !slices.ContainsFunc(hexRing, func(offset Offset) bool { return !slices.Contains(hexRing, turn(offset)) })
}

func (h hexHensel) Describe() []string {
	const lattice = "A cell has 6 neighbors, on a hexagonal lattice."
	return []string{describeShapes(h.sides()), lattice, describeDeath(h.states)}
}

func (h hexHensel) Explain(self uint8, seen []uint8) string {
	arrangement := h.around.count(seen, 1)
	birth, survive := h.sides()
	return h.explain(self, arrangement, hexShapes()[arrangement].situation(), birth, survive)
}
