package hashlife

import (
	"slices"

	"github.com/voxlife/voxlife/world/space"
)

// resultsPerCheck is how many are computed between looks at the context and the memory: well under a millisecond.
const resultsPerCheck = 256

// result returns a node's middle half, after the step that its level is prepared for.
func (e *universe) result(node id, level int) id {
	here := e.stores[level]
	if known := here.recall(node); known != unknown {
		return known
	}
	e.countdown--
	if e.countdown < 0 {
		e.countdown = resultsPerCheck
		e.stopped = e.stopped || e.mustStop()
	}
	if e.stopped {
		return 0
	}
	var result id
	switch {
	case level == e.leafLevel+1:
		step := here.results.step
		result = e.leaves.advance(e.stores[level-1], here.key(node), 1<<step.log, step.phase)
	case e.dims == 2:
		result = e.combinePlane(node, level)
	default:
		result = e.combine(node, level)
	}
	if !e.stopped {
		here.remember(node, result)
	}
	return result
}

// combine steps the 3^dims overlapping halves of a node, and then the 2^dims nodes that their results make.
func (e *universe) combine(node id, level int) id {
	below, g, n := e.stores[level-1], e.grids, e.children
	work := &e.work[level]
	for i, child := range e.stores[level].key(node) {
		work.halves[2*g.corners[i]] = child
		for j, grandchild := range below.key(child) {
			work.quarters[i*n+j] = grandchild
		}
	}
	for i, quarter := range g.betweenParts {
		work.keys[i] = work.quarters[quarter]
	}
	below.internAll(work.keys[:], work.between[:len(g.between)])
	for i, place := range g.between {
		work.halves[place] = work.between[i]
	}
	for i, half := range work.halves[:n+len(g.between)] {
		work.halves[i] = e.result(half, level-1)
	}
	for i := range n {
		for j := range n {
			work.keys[i*n+j] = work.halves[g.corners[i]+g.corners[j]]
		}
	}
	results := work.between[:n]
	below.internAll(work.keys[:], results)
	e.finishSteps(results, level)
	return below.intern(results)
}

// finishSteps replaces each of the nodes that have had the first part of a level's step by its middle after the rest.
// Only the longest step has a second part.
func (e *universe) finishSteps(nodes []id, level int) {
	isLongest := e.stores[level].results.step.log == level-2
	for i, node := range nodes {
		if isLongest {
			nodes[i] = e.result(node, level-1)
		} else {
			nodes[i] = e.middle(node, level-1)
		}
	}
}

// work is the memory of combine at one level.
type work struct {
	quarters        [maxChildren * maxChildren]id
	halves, between [maxHalves]id
	keys            [maxHalves * maxChildren]id
}

// grids holds the index arithmetic of combine for one dimension. A node's halves, each a
// quarter of its side from the next, form a grid of side 3 with its children at the corners.
type grids struct {
	corners      [maxChildren]int // half the place of each child in that grid
	between      []int            // the other places
	betweenParts []int            // their children, among the node's grandchildren
}

func newGrids(dims int) *grids {
	g, children, place := new(grids), 1<<dims, 0
	for at := range (space.Box{}).Grow(dims, 1).Points() {
		place++
		if !slices.Contains(at[:dims], 0) {
			continue
		}
		g.between = append(g.between, place-1)
		for j := range children {
			part := 0
			for axis := range dims {
				quarter := int(at[axis]) + 1 + j>>axis&1 // of the node, along this axis
				child, grandchild := quarter/2<<axis, quarter%2<<axis
				part |= child*children | grandchild
			}
			g.betweenParts = append(g.betweenParts, part)
		}
	}
	for i := range children {
		x, y, z := i&1, i>>1&1, i>>2
		g.corners[i] = x + 3*y + 9*z
	}
	return g
}
