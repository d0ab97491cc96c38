package document

import (
	"errors"
	"fmt"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/history"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/message"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

var errCutsCells = errors.New("some cells lie outside the new world")

// A fate says what becomes of cells that lie outside a new topology.
type fate int

// The choices. Centering cuts off the cells of a pattern that is too large even so.
const (
	askAboutCells fate = iota
	cutCells
	centerCells
)

// SetTopology changes the world's size and boundary in place. It asks before it cuts off any cells.
type SetTopology struct {
	Topology space.Topology
	outside  fate
}

func (c SetTopology) apply(d *Document) {
	if !c.allows(d.state.Bounds) {
		c.confirm(d, d.state.Bounds)
		return
	}
	var bounds space.Box
	d.change(func(h *history.History) error {
		bounds = h.World().Bounds()
		return c.change(h)
	}, func(err error) {
		if errors.Is(err, errCutsCells) { // the cells had spread since the last report
			c.confirm(d, bounds)
		}
	})
}

func (c SetTopology) allows(cells space.Box) bool {
	return c.outside != askAboutCells || c.Topology.Box().Covers(cells)
}

// confirm offers the ways that keep every cell first.
func (c SetTopology) confirm(d *Document, cells space.Box) {
	choice := func(label string, command SetTopology) message.Choice {
		return message.Choice{Label: label, Do: func() { d.Do(command) }}
	}
	var choices []message.Choice
	if c.Topology.Box().Covers(c.Topology.Centered(cells.Size())) {
		choices = append(choices, choice("Center the pattern", SetTopology{c.Topology, centerCells}))
	}
	if larger, err := enlarged(c.Topology, cells); err == nil {
		choices = append(choices, choice("Make it large enough", SetTopology{Topology: larger}))
	}
	choices = append(choices, choice("Cut them off", SetTopology{c.Topology, cutCells}))
	d.services.Board.Ask(fmt.Sprintf("Some cells lie outside a world of %v.", c.Topology), choices...)
}

func (c SetTopology) change(h *history.History) error {
	if !c.allows(h.World().Bounds()) {
		return errCutsCells
	}
	rule, err := rules.New(h.World().Rule().Settings(), c.Topology.Dims())
	if err != nil {
		return fmt.Errorf("the rule does not suit a %dD world: %w", c.Topology.Dims(), err)
	}
	if c.outside == centerCells {
		return history.Center(h, c.Topology, rule)
	}
	return history.Adapt(h, c.Topology, rule)
}

// enlarged returns a topology in which each axis that is too short for some cells is a [FittingAxis].
func enlarged(topology space.Topology, cells space.Box) (space.Topology, error) {
	axes := topology.Axes()
	for i, axis := range axes {
		if axis.Bounded && (cells.Min[i] < axis.Min || cells.Max[i] > axis.Max) {
			axes[i] = FittingAxis(cells, i, axis.Boundary, axis.Size())
		}
	}
	return space.NewTopology(axes...)
}

// UsualSize is the least that is offered for an axis that was infinite, in a world of so many dimensions.
func UsualSize(dims int) int64 {
	sizes := []int64{1: 64, 2: 64, 3: 32, 4: 16}
	return sizes[min(dims, len(sizes)-1)]
}

// FittingAxis returns a centered axis of at least a size, which holds some cells where they are with room to spare.
func FittingAxis(cells space.Box, axis int, boundary space.Boundary, leastSize int64) space.Axis {
	const margin, sizeStep = 4, 16
	size := leastSize
	if !cells.Empty() {
		reach := max(-cells.Min[axis], cells.Max[axis]+1) + margin
		size = max(size, (2*reach+sizeStep-1)/sizeStep*sizeStep)
	}
	return space.CenteredAxis(size, boundary)
}
