// Package hashlife is the engine for long runs of regular patterns: Gosper's
// memoised tree, with 2^dims children a node and leaves of a few hundred cells.
//
// The result of a node is its middle half, some generations on. Equal nodes are
// one node, so each result is computed once, wherever and whenever it recurs.
package hashlife

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

const (
	maxDims     = 3
	maxChildren = 1 << maxDims
	maxHalves   = 27
	// levels leaves room above the largest root for the empty border that a step needs.
	levels = space.MaxLevel + 6
)

// Kind is the engine's entry in the list.
var Kind = engine.Kind{Name: "hashlife", Refusal: refusal, New: newUniverse, Leaps: true, HoldsLastCoordinate: true}

// A universe implements [engine.Engine], [engine.TreeHolder] and [engine.Sampler].
type universe struct {
	spec           engine.Spec
	dims, children int
	leaves         *leaves
	stores         [levels]*store // from leaves.level up
	grids          *grids
	work           [levels]work
	root           id
	level          int

	elapsed     int64
	longest     int // the log of the longest step that memory allows
	collections uint64
	countdown   int
	cancelled   <-chan struct{}
	stopped     bool // unwinds the recursion
}

func refusal(spec engine.Spec) error {
	dims := spec.Topology.Dims()
	switch {
	case spec.Topology != space.Infinite(dims):
		return errors.New("it needs every axis to be infinite")
	case dims > maxDims:
		return errors.New("it runs worlds of 1 to 3 dimensions")
	case spec.Rule.Reach() > 1:
		return errors.New("it runs only rules of radius 1")
	case spec.Traits.Dice:
		return errors.New("the rule throws dice, so equal cells need not have equal futures")
	}
	// Nodes lie a multiple of half a leaf apart, and so do the generations from which a step's parts start.
	halfLeaf := 1 << (leafLevel(dims) - 1)
	divides := func(period int) bool { return period > 0 && halfLeaf%period == 0 }
	if !divides(spec.Traits.TimePeriod) || !divides(spec.Traits.SpacePeriod) {
		return fmt.Errorf("it needs a rule that repeats every %d cells and every %d generations", halfLeaf, halfLeaf)
	}
	return nil
}

func newUniverse(spec engine.Spec) (engine.Engine, error) {
	leaves, err := newLeaves(spec)
	if err != nil {
		return nil, err
	}
	dims := spec.Topology.Dims()
	e := &universe{
		spec:     spec,
		dims:     dims,
		children: 1 << dims,
		leaves:   leaves,
		grids:    newGrids(dims),
		longest:  space.MaxLevel,
	}
	e.empty()
	return e, nil
}

// empty drops every node.
func (e *universe) empty() {
	e.stores = e.newStores()
	e.root = 0
	e.level = e.leaves.level + 2
}

func (e *universe) Close() { e.empty() }

func (e *universe) newStores() (stores [levels]*store) {
	stores[e.leaves.level] = newStore(e.leaves.keyWords())
	for level := e.leaves.level + 1; level < levels; level++ {
		stores[level] = newStore(e.children)
	}
	return stores
}

// Step makes steps that only grow, at most doubling the time so
// far. That costs little more than one leap, and leaves something to show if it is stopped.
func (e *universe) Step(ctx context.Context, n int64) (int64, error) {
	e.cancelled = ctx.Done()
	collected := false
	longestInRange := space.MaxLevel // the log of the longest step not known to leave the coordinates
	for done := int64(0); done < n; {
		doubling := bits.Len64(uint64(max(e.elapsed, 1))) - 1
		log := min(bits.TrailingZeros64(uint64(n-done)), doubling, e.longest, longestInRange)
		root, level := e.advance(log)
		outOfRange := !e.stopped && !e.inRange(root, level)
		switch {
		case outOfRange && log == 0:
			return done, engine.ErrOutOfRange
		case outOfRange:
			longestInRange = log - 1
		case !e.stopped:
			e.root, e.level = root, level
			e.elapsed += 1 << log
			done += 1 << log
			collected = false
			e.spec.Progress.Add(1 << log)
		case ctx.Err() != nil:
			return done, ctx.Err()
		case collected && log == 0:
			return done, space.CheckMemory("the world", float64(e.spec.MaxMemory)+1, e.spec.MaxMemory)
		default:
			if collected {
				e.longest = log - 1
			}
			e.collect(collected)
			collected = true
		}
	}
	return n, nil
}

// advance returns the root 2^log generations on, unless it sets stopped.
func (e *universe) advance(log int) (id, int) {
	e.stopped = engine.Cancelled(e.cancelled) || e.full()
	root, level := e.root, e.level
	for border := 0; border < 2 || level < log+3; border++ {
		root, level = e.surround(root, level), level+1
	}
	for l := e.leaves.level + 1; l <= level; l++ {
		wanted := step{log: min(log, l-2), phase: int(e.spec.Traits.Phase(e.elapsed))}
		e.stores[l].prepare(wanted, longestStep(l))
	}
	if root, level = e.result(root, level), level-1; e.stopped {
		return 0, 0
	}
	for level > e.leaves.level+2 {
		middle := e.middle(root, level)
		if e.surround(middle, level-1) != root {
			break
		}
		root, level = middle, level-1
	}
	return root, level
}

// surround returns the node of twice the side with this one in its middle.
func (e *universe) surround(node id, level int) id {
	var outer [maxChildren]id
	for i := range e.children {
		var inner [maxChildren]id
		inner[e.children-1-i] = e.stores[level].key(node)[i]
		outer[i] = e.stores[level].intern(inner[:e.children])
	}
	return e.stores[level+1].intern(outer[:e.children])
}

// middle returns a node's middle half, as it is now.
func (e *universe) middle(node id, level int) id {
	if node == 0 {
		return 0
	}
	key, below := e.stores[level].key(node), e.stores[level-1]
	if level == e.leaves.level+1 {
		return e.leaves.advance(below, key, 0, 0)
	}
	var inner [maxChildren]id
	for i, child := range key {
		inner[i] = below.key(child)[e.children-1-i]
	}
	return below.intern(inner[:e.children])
}

// full reports whether it is time to collect. Growing a store and collecting both need room of their own.
func (e *universe) full() bool { return e.Memory() > e.spec.MaxMemory/2 || e.Memory() > 32<<30 }

// result returns a node's middle half, after the step that its level is prepared for.
func (e *universe) result(node id, level int) id {
	here := e.stores[level]
	if known := here.recall(node); known != unknown {
		return known
	}
	if e.countdown--; e.countdown < 0 {
		e.countdown, e.stopped = 256, e.stopped || engine.Cancelled(e.cancelled) || e.full()
	}
	if e.stopped {
		return 0
	}
	var result id
	if level == e.leaves.level+1 {
		step := here.results.step
		result = e.leaves.advance(e.stores[level-1], here.key(node), 1<<step.log, step.phase)
	} else {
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
	for i := range e.children {
		if e.stores[level].results.step.log == level-2 {
			results[i] = e.result(results[i], level-1)
		} else {
			results[i] = e.middle(results[i], level-1)
		}
	}
	return below.intern(results)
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
		if place++; !slices.Contains(at[:dims], 0) {
			continue
		}
		g.between = append(g.between, place-1)
		for j := range children {
			part := 0
			for axis := range dims {
				quarter := int(at[axis]) + 1 + j>>axis&1
				part |= quarter/2<<axis*children | quarter%2<<axis
			}
			g.betweenParts = append(g.betweenParts, part)
		}
	}
	for i := range children {
		g.corners[i] = i&1 + i>>1&1*3 + i>>2*9
	}
	return g
}

// collect copies what the root still needs into new stores. It keeps the results of
// those nodes' longest steps too, unless told to be thorough or they take most of the room.
func (e *universe) collect(thorough bool) {
	old := e.stores
	e.stores = e.newStores()
	e.collections++
	var moved [levels][]id
	for level := e.leaves.level; level < levels; level++ {
		moved[level] = make([]id, old[level].count)
	}
	var keep func(node id, level int) id
	keep = func(node id, level int) id {
		if node == 0 || moved[level][node] != 0 {
			return moved[level][node]
		}
		key := old[level].key(node)
		if level > e.leaves.level {
			for i, child := range key {
				key[i] = keep(child, level-1)
			}
		}
		kept := e.stores[level].intern(key)
		if result := *old[level].longestResult(node); result != unknown && !thorough {
			result = keep(result, level-1)
			*e.stores[level].longestResult(kept) = result
		}
		moved[level][node] = kept
		return kept
	}
	if e.root = keep(e.root, e.level); !thorough && e.Memory() > e.spec.MaxMemory/4 {
		e.collect(true)
	}
}

func (e *universe) Memory() int64 {
	var total int64
	for _, s := range e.stores[e.leaves.level:] {
		total += s.bytes()
	}
	return total
}

func (e *universe) MemoryFor(box space.Box) float64 { return box.Volume() * float64(e.leaves.digits) }

func (e *universe) SetMaxMemory(bytes int64) { e.spec.MaxMemory = bytes }
