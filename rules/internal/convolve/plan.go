// Package convolve adds up a long stencil exactly, in whole numbers, by folding it along its symmetries.
//
// Parts of a stencil that have the same weights need to be multiplied only once, by the sum of the cells under them.
// So the axes are folded one after another, from the last. These are the figures for a ball of radius 10:
//
//	along z    its 19 planes are 10 groups of equal ones         the planes of each group are added, in 16 bits
//	along y    the 162 rows of those planes are 43 groups        the rows of each group are added, in 16 bits
//	along x    the 19 columns of those rows are 10 groups        the rows are weighed for each group, in 32 bits
//
// A cell's sum is then that of 19 weighed rows, each moved along x to its column. It has taken 324 products,
// where the ball has 4,138 cells. Nothing here assumes a symmetry: the groups are found by comparing weights.
package convolve

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/voxlife/voxlife/rules/graph"
)

// MaxWeight is the greatest weight that a plan can have, since products are taken of signed 16-bit numbers.
const MaxWeight = math.MaxInt16

// A Plan is a stencil, folded. It is immutable.
type Plan struct {
	dims, reach int
	// groups has those of each axis from y on. The number of rows, which are the groups along y, is even.
	groups  [graph.MaxDims][]*group
	columns []*column
	// steps is how many additions and products that makes for each cell.
	steps int
}

// A group is some slices across an axis that have the same weights.
type group struct {
	weights []int16
	members []member
	// cells is how many cells of the world are added into each of its numbers.
	cells int
}

// A member is one slice of a group of the next higher axis.
type member struct {
	group int
	along int // from 0, which is the farthest back that the stencil reaches
}

// A column is the weights that the rows have at some places along x.
type column struct {
	weights []int16
	places  []int
}

// NewPlan folds a stencil, for terms from 0 to mostTerm. It returns nil if the stencil is empty,
// or if a term or a weight is too large.
func NewPlan(stencil *graph.Stencil, dims, mostTerm int) *Plan {
	weights := denseWeights(stencil, dims)
	mostCells := math.MaxInt16 / max(mostTerm, 1)
	if weights == nil || mostCells == 0 || stencil.Total == 0 {
		return nil
	}
	p := &Plan{dims: dims, reach: stencil.Reach}
	groups := []*group{{weights: weights, cells: 1}}
	for axis := dims - 1; axis > 0; axis-- {
		groups = foldLastAxis(groups, p.side(), mostCells)
		p.groups[axis] = groups
	}
	if dims == 1 {
		groups[0].members = []member{{}}
	}
	p.groups[1] = inPairs(groups, p.side())
	p.columns = columnsOf(p.rows())
	p.steps = p.countSteps()
	return p
}

func (p *Plan) side() int { return 2*p.reach + 1 }

func (p *Plan) rows() []*group { return p.groups[1] }

// denseWeights returns the weight of each cell within the reach, x fastest, or nil if one is too large.
func denseWeights(stencil *graph.Stencil, dims int) []int16 {
	side, volume := 2*stencil.Reach+1, 1
	for range dims {
		volume *= side
	}
	weights := make([]int16, volume)
	for offset, weight := range stencil.Cells() {
		index := 0
		for axis := dims - 1; axis >= 0; axis-- {
			index = index*side + offset[axis] + stencil.Reach
		}
		weight += int(weights[index]) // a cell may be listed twice
		if weight > MaxWeight {
			return nil
		}
		weights[index] = int16(weight)
	}
	return weights
}

// foldLastAxis cuts each group into slices, and gathers the equal ones. It leaves out those with no weight.
// A group that holds mostCells is closed, so that its numbers fit in 16 bits.
func foldLastAxis(above []*group, side, mostCells int) []*group {
	var groups []*group
	open := map[string]*group{}
	for index, whole := range above {
		size := len(whole.weights) / side
		for along := range side {
			weights := whole.weights[along*size:][:size]
			if countWeights(weights) == 0 {
				continue
			}
			key := fmt.Sprint(weights)
			g := open[key]
			if g == nil || g.cells+whole.cells > mostCells {
				g = &group{weights: weights}
				open[key] = g
				groups = append(groups, g)
			}
			g.members = append(g.members, member{index, along})
			g.cells += whole.cells
		}
	}
	return groups
}

// countWeights returns how many are not 0.
func countWeights(weights []int16) int {
	count := 0
	for _, weight := range weights {
		if weight != 0 {
			count++
		}
	}
	return count
}

// inPairs orders the rows by length, since two are weighed at once, which wastes least if they are alike.
// An odd one gets an empty partner.
func inPairs(rows []*group, side int) []*group {
	slices.SortStableFunc(rows, func(a, b *group) int {
		return cmp.Compare(countWeights(b.weights), countWeights(a.weights))
	})
	if len(rows)%2 == 1 {
		rows = append(rows, &group{weights: make([]int16, side)})
	}
	return rows
}

// columnsOf gathers the places along x at which all the rows have the same weights.
func columnsOf(rows []*group) []*column {
	var columns []*column
	known := map[string]*column{}
	for place := range rows[0].weights {
		weights := make([]int16, len(rows))
		for i, row := range rows {
			weights[i] = row.weights[place]
		}
		if countWeights(weights) == 0 {
			continue
		}
		key := fmt.Sprint(weights)
		if known[key] == nil {
			known[key] = &column{weights: weights}
			columns = append(columns, known[key])
		}
		known[key].places = append(known[key].places, place)
	}
	return columns
}

func (p *Plan) countSteps() int {
	steps := len(p.rows())
	for _, groups := range p.groups {
		for _, g := range groups {
			steps += len(g.members)
		}
	}
	for _, c := range p.columns {
		steps += countWeights(c.weights) + len(c.places)
	}
	return steps
}

// Cost returns about how many turns of a plain loop a row of cells takes, on this processor.
func (p *Plan) Cost(width int) int {
	const toStart = 100
	return toStart + p.steps*roundUp(width+2*p.reach)/fastest.speed
}
