package rules

import (
	"encoding/base64"
	"errors"
	"fmt"
	"math/bits"
	"strings"

	"github.com/voxlife/voxlife/rules/settings"
)

// A mapRule decides by the exact arrangement of a 2D cell's eight neighbors.
// Giving each neighbor a different power of two as its weight makes the count
// name the arrangement, so it runs as a [Count] rule.
type mapRule struct{ *Count }

// ring lists the neighbors of an arrangement from its highest bit down: NW N NE W E SW S SE.
var ring = [8]Offset{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}

// fullRing is the arrangement in which every neighbor is alive.
const fullRing = 1<<len(ring) - 1

// ringBit returns the bit of an arrangement for a place in ring.
func ringBit(place int) int { return 1 << (len(ring) - 1 - place) }

// newMapRule returns the rule that lives describes, as a plain count rule if it is one.
func newMapRule(lives func(self, arrangement int) bool, states int) Rule {
	for _, shape := range []Shape{Moore, Hex, VonNeumann} {
		if rule := asPlainCount(shape, lives, states); rule != nil {
			return rule
		}
	}
	neighbors := make([]Neighbor, len(ring))
	for i, offset := range ring {
		neighbors[i] = Neighbor{offset, ringBit(i)}
	}
	around, _ := NewCustomNeighborhood(2, neighbors)
	birth := countsWhere(fullRing, func(arrangement int) bool { return lives(0, arrangement) })
	survive := countsWhere(fullRing, func(arrangement int) bool { return lives(1, arrangement) })
	return mapRule{newCount(around, birth, survive, states)}
}

// asPlainCount returns nil unless lives goes only by the number of live neighbors in a shape.
func asPlainCount(shape Shape, lives func(self, arrangement int) bool, states int) *Count {
	around, _ := NewNeighborhood(shape, 2, 1, false)
	mask := 0
	for i, offset := range ring {
		if around.holds(offset) {
			mask |= ringBit(i)
		}
	}
	var sets [2]Counts
	for self := range sets {
		var mayLive, mayDie [len(ring) + 1]bool // by count
		for arrangement := range fullRing + 1 {
			count := bits.OnesCount(uint(arrangement & mask))
			if lives(self, arrangement) {
				mayLive[count] = true
			} else {
				mayDie[count] = true
			}
			if mayLive[count] && mayDie[count] {
				return nil
			}
		}
		sets[self] = countsWhere(around.total, func(count int) bool { return mayLive[count] })
	}
	return newCount(around, sets[0], sets[1], states)
}

// The lengths of a MAP string for each neighborhood.
const (
	mooreMapLength      = 86
	hexagonalMapLength  = 22
	vonNeumannMapLength = 6
)

// selfPlace stands for the cell itself among the places in ring.
const selfPlace = len(ring)

// mapLayouts gives, by the length of a MAP string, the places that make up its index from the highest bit down.
var mapLayouts = map[int][]int{
	mooreMapLength:      {0, 1, 2, 3, selfPlace, 4, 5, 6, 7},
	hexagonalMapLength:  {0, 1, 3, selfPlace, 4, 6, 7},
	vonNeumannMapLength: {1, 3, selfPlace, 4, 6},
}

func mapIndex(layout []int, self, arrangement int) int {
	cells := arrangement<<1 | self
	index := 0
	for _, place := range layout {
		state := cells >> (selfPlace - place) & 1
		index = index<<1 | state
	}
	return index
}

// mapBit returns the bit for an index within its byte of a MAP table. The first is the highest.
func mapBit(index int) byte { return 0x80 >> (index % 8) }

func parseMap(text string, states int) (Rule, error) {
	text = strings.TrimRight(text, "=")
	entries, err := base64.RawStdEncoding.DecodeString(text)
	layout := mapLayouts[len(text)]
	if err != nil || layout == nil || 8*len(entries) < 1<<len(layout) {
		return nil, errors.New("a MAP table is 86, 22 or 6 characters of base64")
	}
	return newMapRule(func(self, arrangement int) bool {
		index := mapIndex(layout, self, arrangement)
		return entries[index/8]&mapBit(index) != 0
	}, states), nil
}

// mapString reads the table, and any number of states, of a MAP notation.
func (p *parser) mapString(m []string) (Rule, error) {
	states, err := parseStates(m[2])
	if err != nil {
		return nil, err
	}
	if len(m[1]) == hexagonalMapLength && states == 2 {
		p.notes = append(p.notes, "this hexagonal MAP string is read in the order NW N W C E S SE, as Golly reads it "+
			"for Generations; with two states Golly takes S SE W C E NW N, so it may run another rule there")
	}
	return parseMap(m[1], states)
}

func readMap(keys *settings.Table, dims int) Rule {
	rule, err := parseMap(strings.TrimPrefix(keys.Text("table", ""), "MAP"), readStates(keys))
	if err != nil {
		keys.Fail("table", "%v", err)
	}
	requirePlane(keys, dims)
	return rule
}

func requirePlane(keys *settings.Table, dims int) {
	if dims != 2 {
		keys.Fail("kind", "this kind of rule is for 2D worlds, and the world is %dD", dims)
	}
}

func (m mapRule) encoded() string {
	var entries [64]byte
	for i, next := range m.outcomes {
		if next == 1 {
			index := mapIndex(mapLayouts[mooreMapLength], i%2, i/2)
			entries[index/8] |= mapBit(index)
		}
	}
	return base64.RawStdEncoding.EncodeToString(entries[:])
}

func (m mapRule) Settings() *settings.Table {
	keys := kindTable("map")
	if birth, survive, ok := m.hensel(); ok {
		keys = henselSettings(birth, survive)
	} else {
		keys.Set("table", settings.Text(m.encoded()))
	}
	return keys.Set("states", settings.Int(m.states))
}

func (m mapRule) Notation() string { return m.spell(spellBS) }

func (m mapRule) GollyNotation() string { return m.spell(spellGollyBS) }

func (m mapRule) spell(join func(birth, survive string, states int) string) string {
	if birth, survive, ok := m.hensel(); ok {
		return join(birth, survive, m.states)
	}
	if m.states > 2 {
		return fmt.Sprintf("MAP%s/%d", m.encoded(), m.states)
	}
	return "MAP" + m.encoded()
}

func turnArrangement(arrangement int, turn func(Offset) Offset) int {
	turned := 0
	for i, from := range ring {
		for j, to := range ring {
			if arrangement&ringBit(i) != 0 && turn(from) == to {
				turned |= ringBit(j)
			}
		}
	}
	return turned
}

func (m mapRule) SymmetricUnder(turn func(Offset) Offset) bool {
	for i, next := range m.outcomes {
		if m.outcomes[2*turnArrangement(i/2, turn)+i%2] != next {
			return false
		}
	}
	return true
}

func (m mapRule) Describe() []string {
	first := "A table of all 512 arrangements of a cell and its 8 neighbors says which cells are born or survive."
	if birth, survive, ok := m.hensel(); ok {
		first = describeShapes(birth, survive)
	}
	return []string{first, describeDeath(m.states)}
}

func (m mapRule) Explain(self uint8, seen []uint8) string {
	arrangement := m.around.count(seen, 1)
	birth, survive, ok := m.hensel()
	if !ok {
		return fmt.Sprintf("A cell in state %d whose neighbors, row by row, are %08b. The table sends it to state %d.",
			self, arrangement, m.decide(self, arrangement))
	}
	return m.explain(self, arrangement, henselShapes()[arrangement].situation(), birth, survive)
}
