// Package measure counts what a world's population does not tell: its births, its deaths and each of its states.
package measure

import (
	"fmt"
	"math/bits"
	"strconv"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// Counts are of one generation.
type Counts struct {
	// Population is the cells that are not dead.
	Population int64
	// Births are those that were dead at the last count, and Deaths the reverse. At the first count both are 0.
	Births, Deaths int64
	// States has the cells in each state from 1, if the counter is to tell them apart.
	States []int64
}

// A Counter counts a world at one generation after another.
type Counter struct {
	// ByState asks for [Counts.States].
	ByState bool

	// before has the cells that were not dead at the last count, and is nil until there has been one.
	before           []occupiedBox
	populationBefore int64
}

// An occupiedBox has a bit for each cell of a box, laid out as in a grid over it.
type occupiedBox struct {
	box   space.Box
	words []uint64
}

// Count counts the present generation. It keeps a bit for each cell, within the world's memory limit.
func (c *Counter) Count(w *world.World) (Counts, error) {
	const what = "counting the cells one by one"
	var counts Counts
	limit := w.Setup().MaxMemory
	if tree, isTree := w.Compact().(*space.Tree); isTree { // it may have too many even to visit
		if err := space.CheckMemory(what, tree.ExpandedBytes(), limit); err != nil {
			return counts, err
		}
	}
	survivors := c.survivors(w)
	isFirst := c.before == nil
	c.before = []occupiedBox{}
	if c.ByState {
		counts.States = make([]int64, w.Rule().States()-1)
	}
	const boxBytes = 128
	bytes := w.Memory()
	for chunk := range w.Chunks() {
		words := chunk.Occupied().Words
		bytes += boxBytes + 8*int64(len(words))
		if err := space.CheckMemory(what, float64(bytes), limit); err != nil {
			return counts, err
		}
		c.before = append(c.before, occupiedBox{chunk.Box(), words})
		counts.Population += chunk.Population()
		if c.ByState {
			addStates(counts.States, chunk)
		}
	}
	if !isFirst {
		counts.Births = counts.Population - survivors
		counts.Deaths = c.populationBefore - survivors
	}
	c.populationBefore = counts.Population
	return counts, nil
}

// survivors counts the cells that are dead neither now nor at the last count.
func (c *Counter) survivors(w *world.World) (count int64) {
	for _, before := range c.before {
		for i, word := range w.Read(before.box).Occupied().Words {
			count += int64(bits.OnesCount64(word & before.words[i]))
		}
	}
	return count
}

func addStates(counts []int64, chunk *space.Grid) {
	if chunk.Planes() == 1 {
		counts[0] += chunk.Population()
		return
	}
	row := make([]uint8, chunk.Box().Size()[0])
	for start := range chunk.Box().Rows() {
		chunk.ReadRow(start, row)
		for _, state := range row {
			if state > 0 {
				counts[state-1]++
			}
		}
	}
}

// StateColumns names a column for each of [Counts.States], as state_1 or state_tree.
// Whatever a state is called, a spreadsheet then takes that for text.
func StateColumns(rule rules.Rule) []string {
	names := rules.StateNames(rule)
	var columns []string
	for state := 1; state < rule.States(); state++ {
		name := strconv.Itoa(state)
		if state < len(names) && names[state] != "" {
			name = names[state]
		}
		columns = append(columns, fmt.Sprint("state_", name))
	}
	return columns
}
