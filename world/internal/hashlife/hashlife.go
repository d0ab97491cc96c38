// Package hashlife is the engine for long runs of regular patterns: Gosper's
// memoised tree, with 2^dims children a node and leaves of up to a few hundred cells.
//
// The result of a node is its middle half, some generations on. Equal nodes are
// one node, so each result is computed once, wherever and whenever it recurs.
package hashlife

import (
	"context"
	"errors"
	"fmt"
	"math/bits"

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
	leaves         leaves
	// leafLevel is the lowest. Cells come in and go out as nodes of gridLevel, which may be higher.
	leafLevel, gridLevel int
	stores               stores // from leafLevel up
	grids                *grids
	work                 [levels]work
	root                 id
	level                int

	elapsed     int64
	longest     int // the log of the longest step that memory allows
	collections uint64
	countdown   int // results until it next asks whether it must stop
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
	level := gridLevel(dims)
	if !fitsPeriods(level, spec.Traits) {
		halfLeaf := 1 << (level - 1)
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
		spec:      spec,
		dims:      dims,
		children:  1 << dims,
		leaves:    leaves,
		leafLevel: leaves.leafLevel(),
		gridLevel: gridLevel(dims),
		grids:     newGrids(dims),
		longest:   space.MaxLevel,
	}
	e.empty()
	return e, nil
}

// empty drops every node.
func (e *universe) empty() {
	e.stores = e.newStores()
	e.root = 0
	e.level = e.gridLevel + 2
}

func (e *universe) Close() { e.empty() }

func (e *universe) newStores() (made stores) {
	made[e.leafLevel] = newStore(e.leaves.keyWords())
	for level := e.leafLevel + 1; level < levels; level++ {
		made[level] = newStore(e.children)
	}
	return made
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
	e.stopped = e.mustStop()
	root, level := e.root, e.level
	for border := 0; border < 2 || level < log+3; border++ {
		root, level = e.surround(root, level), level+1
	}
	for l := e.leafLevel + 1; l <= level; l++ {
		wanted := step{log: min(log, l-2), phase: int(e.spec.Traits.Phase(e.elapsed))}
		e.stores[l].prepare(wanted, longestStep(l))
	}
	root = e.result(root, level)
	level--
	if e.stopped {
		return 0, 0
	}
	for level > e.gridLevel+2 {
		middle := e.middle(root, level)
		if e.surround(middle, level-1) != root {
			break
		}
		root, level = middle, level-1
	}
	return root, level
}

func (e *universe) mustStop() bool { return engine.Cancelled(e.cancelled) || e.full() }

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
	if level == e.leafLevel+1 {
		return e.leaves.advance(below, key, 0, 0)
	}
	var inner [maxChildren]id
	for i, child := range key {
		inner[i] = below.key(child)[e.children-1-i]
	}
	return below.intern(inner[:e.children])
}
