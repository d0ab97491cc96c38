package inspect

import (
	"fmt"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// An Explanation says why a cell will do what it does next.
type Explanation struct {
	Cell      space.Point
	Text      string
	Neighbors []Neighbor
}

// A Neighbor is one of the cells that decide another's next state.
type Neighbor struct {
	At    space.Point
	State uint8
}

// Explain looks at one cell of a world.
func Explain(w *world.World, cell space.Point) *Explanation {
	topology := w.Topology()
	byParity, _ := world.StepRules(topology, w.Rule()) // a world's own rule suits it
	rule, isCellwise := rules.As[rules.Cellwise](byParity[w.Generation()&1])
	if !isCellwise || !topology.Box().Contains(cell) {
		return &Explanation{Cell: cell, Text: "This rule's family does not explain its steps."}
	}
	near := w.Read(space.Box{Min: cell, Max: cell}.Grow(topology.Dims(), int64(rule.Reach())))
	explanation := &Explanation{Cell: cell}
	var states []uint8
	for _, neighbor := range rule.Neighborhood().Neighbors() {
		at := cell
		for axis, offset := range neighbor.Offset {
			at[axis] += int64(offset)
		}
		seen := lookAt(w, near, at)
		explanation.Neighbors = append(explanation.Neighbors, seen)
		states = append(states, seen.State)
	}
	explanation.Text = fmt.Sprintf("(%s): %s", cell.Join(topology.Dims(), ", "), rule.Explain(near.At(cell), states))
	if !rules.Equal(rule, w.Rule()) {
		explanation.Text += " (With birth on 0, these are the counts against the background.)"
	}
	return explanation
}

// lookAt returns what stands for a point of the grid near, which may be past the world's edge.
func lookAt(w *world.World, near *space.Grid, at space.Point) Neighbor {
	topology := w.Topology()
	resolved, wall := topology.Resolve(at)
	switch {
	case wall == space.LiveWall:
		return Neighbor{At: at, State: 1}
	case wall == space.NoWall && resolved != at:
		return Neighbor{At: resolved, State: w.Read(space.Box{Min: resolved, Max: resolved}).At(resolved)}
	}
	return Neighbor{At: at, State: near.At(at)}
}
