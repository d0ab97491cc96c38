package rules

import (
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/rules/settings"
)

// This file reads the rules of MCell's games, each as a rule of one of the ordinary families.
// Their strings could pass for one another, so each comes after the name of its game: "Vote for Life 46789".

// mcellNotations match with the spaces taken out, as all notations do.
var mcellNotations = []notation{
	{pattern: form(`voteforlife(\d*)`), dims: 2, read: (*parser).vote},
	{pattern: form(`weightedlife((?:[a-z]{2}-?\d+,?)+)`), dims: 2, read: (*parser).weightedLife},
	{pattern: form(`cyclicca` + `r(\d+)/t(\d+)/c(\d+)(?:/n([mn]))?(/gh)?`), dims: 2, read: (*parser).cyclic},
	{pattern: form(`rulestable([12]),([01]),([01])((?:,\d+)+),?`), dims: 2, read: (*parser).rulesTable},
	{pattern: form(`1-dbinary` + `r(\d+),w([0-9a-f]+)`), dims: 1, read: (*parser).binaryLine},
	{pattern: form(`1-dtotalistic((?:[rcmsb]\d+,*)+)`), dims: 1, read: (*parser).totalisticLine},
}

// vote reads the totals of all nine cells that give a live cell.
func (p *parser) vote(m []string) (Rule, error) {
	totals := commaSeparated(m[1])
	return p.count(Moore, 1, true, totals, totals, "")
}

// A tagged list has, for each tag, the numbers that follow it in a string such as "R2,S0,S1,B3".
type tagged map[string][]int

var taggedNumber = regexp.MustCompile(`([A-Z]+)(-?\d+)`)

// parseTagged refuses any tag but those that are given, with spaces between them.
func parseTagged(text, tags string) (tagged, error) {
	list := tagged{}
	for _, m := range taggedNumber.FindAllStringSubmatch(strings.ToUpper(text), -1) {
		if !slices.Contains(strings.Fields(tags), m[1]) {
			return nil, fmt.Errorf("%s begins with none of %s", m[0], tags)
		}
		list[m[1]] = append(list[m[1]], number(m[2]))
	}
	return list, nil
}

func (t tagged) last(tag string, fallback int) int {
	if len(t[tag]) == 0 {
		return fallback
	}
	return t[tag][len(t[tag])-1]
}

// within returns those of a tag's numbers that lie in a range. MCell ignores the rest.
func (t tagged) within(tag string, low, high int) Counts {
	return CountsOf(slices.DeleteFunc(t[tag], func(n int) bool { return n < low || n > high })...)
}

func (p *parser) weightedLife(m []string) (Rule, error) {
	const cells = "NW NN NE WW ME EE SW SS SE"
	list, err := parseTagged(m[1], cells+" HI RS RB")
	if err != nil {
		return nil, err
	}
	w := weighing{radius: 1, floors: true}
	for _, cell := range strings.Fields(cells) {
		usual := 1
		if cell == "ME" {
			usual = 0
		}
		w.weights = append(w.weights, min(max(list.last(cell, usual), -maxWeight), maxWeight))
	}
	birth, survive := list.within("RB", 1, maxTotal), list.within("RS", 0, maxTotal)
	return p.weighted(w, birth.String(), survive.String(), strconv.Itoa(max(list.last("HI", 0), 2)))
}

func (p *parser) cyclic(m []string) (Rule, error) {
	shape := shapeOf(cmp.Or(m[4], "M"), rangeSuffixes)
	around, err := NewNeighborhood(shape, p.dims, number(m[1]), false)
	if err != nil {
		return nil, err
	}
	states, err := parseStates(m[3])
	if err != nil {
		return nil, err
	}
	threshold := max(number(m[2]), 1)
	isGreenbergHastings := m[5] != ""
	if isGreenbergHastings {
		birth := countsWhere(around.total, func(n int) bool { return n >= threshold })
		return newCount(around, birth, Counts{}, states), nil
	}
	const next = "let next = (self + 1) %% %d;\nneighbors(next) >= threshold ? next : self\n"
	params := new(settings.Table).Set("threshold", settings.Int(threshold))
	return formulaOf(around, states, fmt.Sprintf(next, states), params)
}

func formulaOf(around *Neighborhood, states int, next string, params *settings.Table) (Rule, error) {
	keys := around.writeSettings(kindTable("formula")).Set("states", settings.Int(states))
	keys.Set("params", params).Set("next", settings.Text(next))
	keys.Get("kind") // so that it is no unknown key
	return readFormula(keys, around.dims, nil), keys.Err()
}

// rulesTable reads ten next states for each state: one for each count from 0 to 9.
func (p *parser) rulesTable(m []string) (Rule, error) {
	const counts = 10
	shape := map[string]Shape{"1": Moore, "2": VonNeumann}[m[1]]
	around, err := NewNeighborhood(shape, p.dims, 1, m[2] == "1")
	if err != nil {
		return nil, err
	}
	entries := []int{0} // whatever the first says, empty space stays empty
	for _, entry := range strings.Split(m[4], ",")[2:] {
		entries = append(entries, min(number(entry), maxStates))
	}
	states := max((len(entries)+counts-1)/counts, slices.Max(entries)+1, 2)
	if states > maxStates {
		return nil, fmt.Errorf("a rule has at most %d states", maxStates)
	}
	entries = append(entries, make([]int, states*counts-len(entries))...)

	counted, oddStatesCount := []int{1}, m[3] == "1"
	for state := 3; oddStatesCount && state < states; state += 2 {
		counted = append(counted, state)
	}
	lines := []string{fmt.Sprintf("let n = neighbors(%s);", settings.Ints(counted...).TOML()), "["}
	for row := range slices.Chunk(entries, counts) {
		lines = append(lines, "  "+strings.Trim(settings.Ints(row...).TOML(), "[]")+",")
	}
	lines = append(lines, fmt.Sprintf("][%d * self + n]\n", counts))
	return formulaOf(around, states, strings.Join(lines, "\n"), new(settings.Table))
}

// binaryLine reads a Wolfram number in hexadecimal, in which the west cell is the highest digit.
func (p *parser) binaryLine(m []string) (Rule, error) {
	const maxRadius = 4
	radius := number(m[1])
	if radius < 1 || radius > maxRadius {
		return nil, fmt.Errorf("the radius is 1 to %d, not %d", maxRadius, radius)
	}
	table, _ := new(big.Int).SetString(m[2], 16) // the pattern has matched the digits
	arrangements := 1 << (2*radius + 1)
	if table.BitLen() > arrangements {
		return nil, fmt.Errorf("at radius %d, the number has at most %d hexadecimal digits", radius, arrangements/4)
	}
	if radius == 1 {
		return newWolfram(int(table.Int64()), p.dims)
	}
	var neighbors []Neighbor
	for x := -radius; x <= radius; x++ {
		neighbors = append(neighbors, Neighbor{Offset{x}, 1 << (radius - x)})
	}
	around, err := NewCustomNeighborhood(p.dims, neighbors)
	if err != nil {
		return nil, err
	}
	lives := countsWhere(arrangements-1, func(arrangement int) bool { return table.Bit(arrangement) == 1 })
	return newCount(around, lives, lives, 2), nil
}

func (p *parser) totalisticLine(m []string) (Rule, error) {
	list, err := parseTagged(m[1], "R C M S B")
	if err != nil {
		return nil, err
	}
	around, err := NewNeighborhood(Moore, p.dims, list.last("R", 2), list.last("M", 1) > 0)
	if err != nil {
		return nil, err
	}
	birth, survive := list.within("B", 0, around.total), list.within("S", 0, around.total)
	return NewCount(around, birth, survive, max(list.last("C", 0), 2))
}
