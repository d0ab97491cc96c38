package history

import (
	"iter"
	"math"
	"slices"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// Adapt changes the topology and the rule, as one step of undo. Cells that they have no place for are dropped.
func Adapt(h *History, topology space.Topology, rule rules.Rule) error {
	return replaceAdapted(h, h.present().Setup, topology, rule)
}

// Center is [Adapt], but first moves the cells to the middle of a topology that they do not lie in.
func Center(h *History, topology space.Topology, rule rules.Rule) error {
	return replaceAdapted(h, centered(h.present().Setup, topology), topology, rule)
}

func replaceAdapted(h *History, setup world.Setup, topology space.Topology, rule rules.Rule) error {
	setup, err := adapted(setup, topology, rule, h.world.Setup().MaxMemory)
	if err != nil {
		return err
	}
	return h.Replace(setup)
}

// Reset goes back to the cells that the run began with, as one step of undo.
// It keeps the present topology and rule, unless the world has changed its dimension.
func Reset(h *History) error {
	now := h.world.Setup()
	if h.origin.Topology.Dims() != now.Topology.Dims() {
		return h.Restart(h.origin.Setup)
	}
	setup, err := Refit(h.origin.Setup, now.Topology, now.Rule, now.MaxMemory)
	if err != nil {
		return err
	}
	return h.Restart(setup)
}

// Refit returns a seed for another rule, and another topology of the same dimension. One that would lie outside goes
// to the middle, where a soup shrinks to fit, and a pattern that is still too large is cut. That may take limit bytes.
func Refit(seed world.Setup, topology space.Topology, rule rules.Rule, limit int64) (world.Setup, error) {
	if soup, isSoup := seed.Cells.(space.Soup); isSoup && !topology.Box().Covers(soup.Box) {
		size := topology.Centered(soup.Box.Size()).Intersect(topology.Box()).Size()
		soup.Box = topology.Centered(soup.Symmetry.Fit(size))
		seed.Cells = soup
	}
	return adapted(centered(seed, topology), topology, rule, limit)
}

// centered moves cells to the middle of a topology, if they lie outside it and would fit there.
func centered(setup world.Setup, topology space.Topology) world.Setup {
	if setup.Cells == nil || topology.Box().Covers(setup.Cells.Bounds()) {
		return setup
	}
	bounds := setup.Cells.Bounds()
	if middle := topology.Centered(bounds.Size()); topology.Box().Covers(middle) {
		setup.Cells = space.Moved(setup.Cells, middle.Min.Sub(bounds.Min))
	}
	return setup
}

// adapted returns a setup under another topology and rule, without the cells that those have no place for.
// Dropping cells expands a tree, which may take limit bytes.
func adapted(setup world.Setup, topology space.Topology, rule rules.Rule, limit int64) (world.Setup, error) {
	losesStates := rule.States() < setup.Rule.States()
	if soup, isSoup := setup.Cells.(space.Soup); isSoup { // so that it stays a soup where it can
		isLost := func(state byte) bool { return int(state) >= rule.States() }
		losesStates = slices.ContainsFunc([]byte(soup.States), isLost)
	}
	changesMeaning := rules.IsContinuous(setup.Rule) != rules.IsContinuous(rule)
	successors := successorsOf(setup.Rule, rule)
	setup.Topology = topology
	setup.Rule = rule
	keepsStates := !losesStates && !changesMeaning
	if setup.Cells == nil || keepsStates && topology.Box().Covers(setup.Cells.Bounds()) {
		return setup, nil
	}
	if tree, ok := setup.Cells.(*space.Tree); ok {
		if err := space.CheckMemory("the expanded pattern", tree.ExpandedBytes(), limit); err != nil {
			return world.Setup{}, err
		}
	}
	setup.Cells = trimmed{cells: setup.Cells, box: topology.Box(), successors: successors}
	return setup, nil
}

const mostStates = 256

// successors has what each state becomes under a new rule.
type successors [mostStates]uint8

// successorsOf keeps the states that both rules have. Of marks that go, the odd ones are alive and stay so.
// A live cell is a full one under a continuous rule, and a cell that is over half full is a live one under any other.
func successorsOf(old, rule rules.Rule) *successors {
	_, hadMarks := rules.WithoutMarks(old)
	_, hasMarks := rules.WithoutMarks(rule)
	losesMarks := hadMarks && (hasMarks || rule.States() == 2)
	// Another rule of 256 states, such as a formula for heat, has amounts already, and so keeps them.
	fills := rules.IsContinuous(rule) && old.States() < mostStates
	rounds := rules.IsContinuous(old) && rule.States() < mostStates
	var next successors
	for state := 1; state < mostStates; state++ {
		switch {
		case fills:
			next[state] = math.MaxUint8
		case rounds:
			next[state] = uint8(2 * state / mostStates)
		case state < rule.States():
			next[state] = uint8(state)
		case losesMarks:
			next[state] = uint8(state & 1)
		}
	}
	return &next
}

// keep reports whether they leave alone every state up to one.
func (s *successors) keep(highest uint8) bool {
	for state, next := range s[:int(highest)+1] {
		if int(next) != state {
			return false
		}
	}
	return true
}

// trimmed is cells without those outside a box, and in the states of a new rule.
type trimmed struct {
	cells      space.Source
	box        space.Box
	successors *successors
}

func (t trimmed) Bounds() space.Box { return t.cells.Bounds().Intersect(t.box) }

func (t trimmed) Chunks() iter.Seq[*space.Grid] {
	return func(yield func(*space.Grid) bool) {
		for chunk := range t.cells.Chunks() {
			inside := chunk.Box().Intersect(t.box)
			if !inside.Empty() && !yield(t.restated(chunk.Crop(inside))) {
				return
			}
		}
	}
}

func (t trimmed) restated(grid *space.Grid) *space.Grid {
	if t.successors.keep(grid.MaxState()) {
		return grid
	}
	changed := space.NewGrid(grid.Box())
	for at, state := range grid.All() {
		changed.Set(at, t.successors[state])
	}
	return changed
}
