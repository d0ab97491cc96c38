package configs

// This file makes the cells of a seed that has several parts, or one to which something is done.

import (
	"errors"
	"fmt"

	"github.com/voxlife/voxlife/configs/internal/layers"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// A composedSeed is the cells of such a seed, and its recipe. The recipe goes where the cells go,
// so that it is written for as long as a config starts from them, and no longer. It never changes.
type composedSeed struct {
	*layers.Stack
	parts []placedPart
	// The recipe gives these cells only in this topology and, unless it is nil, under this rule.
	topology space.Topology
	rule     rules.Rule
	bytes    int64
}

// Bytes returns the memory that its patterns and advanced parts take.
func (s *composedSeed) Bytes() int64 { return s.bytes }

// A placedPart is a part whose cells lie where they would if they were the whole seed, with nothing done to them yet.
type placedPart struct {
	layers.Layer
	advance int64
	// name is that of its pattern, if it has one. Only an embedded pattern can be opened by it anywhere.
	name     string
	embedded bool
}

func (l *loader) composeSeed() error {
	seed := &composedSeed{topology: l.Topology}
	var stack []layers.Layer
	for _, p := range l.parts {
		placed, err := l.placePart(p)
		if err != nil {
			return err
		}
		layer := placed.Layer
		if p.advance > 0 {
			seed.rule = l.Rule
			layer, err = l.advance(layer, p.advance)
			if err != nil {
				return l.blame(p, "advance", err)
			}
		}
		if err := l.checkFit(p, layer); err != nil {
			return err
		}
		seed.parts = append(seed.parts, placed)
		stack = append(stack, layer)
	}
	seed.Stack = layers.NewStack(l.Topology.Dims(), stack...)
	seed.bytes = l.held
	l.Cells = seed
	return nil
}

func (l *loader) placePart(p *part) (placedPart, error) {
	placed := placedPart{Layer: layers.Layer{Turn: p.turn, At: pointOf(p.at)}, advance: p.advance, name: p.pattern}
	dims := l.Topology.Dims()
	if p.turn.Axes > dims {
		return placed, l.blame(p, "turn", fmt.Errorf("names %d axes, and the world has %d", p.turn.Axes, dims))
	}
	if len(p.at) > dims {
		return placed, l.blame(p, "at", fmt.Errorf("has %d entries, and the world has %d axes", len(p.at), dims))
	}
	var err error
	placed.State, err = l.partState(p)
	if err != nil {
		return placed, l.blame(p, "state", err)
	}
	switch {
	case p.isSoup():
		placed.Cells, err = l.placeSoup(p)
	case p.origin == nil:
		placed.Cells = space.NewCells(dims)
	default:
		placed.embedded = p.pattern != "" && p.pattern != "-" && p.origin.file == ""
		placed.Cells, err = l.partPattern(p)
		err = l.blame(p, p.kind, err)
	}
	return placed, err
}

// partState returns [layers.Layer.State] for a part.
func (l *loader) partState(p *part) (*uint8, error) {
	if p.state == nil {
		return nil, nil
	}
	states, err := readStates(p.state, l.Rule)
	switch {
	case err != nil:
		return nil, err
	case len(states) > 1:
		return nil, errors.New("must be one state; a soup draws from several with states")
	case states[0] == 0 && p.advance > 0:
		return nil, errors.New("0 erases, and leaves no cells to advance")
	}
	return &states[0], nil
}

// partPattern returns the cells of a part's pattern in a form that can be read anywhere, and lets go of the file's.
func (l *loader) partPattern(p *part) (*space.Cells, error) {
	pattern := p.origin.pattern
	l.adopt(p.origin)
	if p.state == nil {
		if err := l.checkStates(pattern); err != nil {
			return nil, err
		}
	}
	dims := l.Topology.Dims()
	if bounds := pattern.Cells.Bounds(); !space.Infinite(dims).Box().Covers(bounds) {
		misfit := describeMisfit(bounds, max(dims, pattern.Dims), false)
		return nil, fmt.Errorf("does not fit in the world (%v): %s", l.Topology, misfit)
	}
	if tree, ok := pattern.Cells.(*space.Tree); ok {
		if err := space.CheckMemory("the expanded pattern", tree.ExpandedBytes(), l.room()); err != nil {
			return nil, err
		}
	}
	cells, err := space.Collect(space.Moved(pattern.Cells, l.placingShift(pattern)), dims, l.room())
	if err != nil {
		return nil, err
	}
	l.held = max(0, l.held-heldBytes(pattern.Cells)) + cells.Bytes()
	pattern.Cells = cells
	return cells, nil
}

// checkFit refuses a part that ends up outside the world, and blames the last thing that was done to it.
func (l *loader) checkFit(p *part, layer layers.Layer) error {
	bounds := layer.Bounds()
	if layer.Erases() || l.Topology.Box().Covers(bounds) {
		return nil
	}
	key, why := p.kind, ""
	switch {
	case p.at != nil:
		key = "at"
	case p.turn.Axes > 0:
		key = "turn"
	case p.advance > 0:
		key, why = "advance", "; it advances in open space, and so may outgrow the world"
	case p.isSoup():
		key = "size"
	}
	if !space.Everywhere().Covers(bounds) {
		return l.blame(p, key, fmt.Errorf("takes the part past the last coordinate, ±%d", int64(space.MaxCoordinate)))
	}
	misfit := describeMisfit(bounds, l.Topology.Dims(), true)
	return l.blame(p, key, fmt.Errorf("the part does not fit in the world (%v): %s%s", l.Topology, misfit, why))
}
