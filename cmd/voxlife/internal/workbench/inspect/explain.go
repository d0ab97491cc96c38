package inspect

import (
	"fmt"
	"slices"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// An Explanation says why a cell will do what it does next.
type Explanation struct {
	Cell      space.Point
	Text      string
	Neighbors []Neighbor
	// Counted says for each state whether the rule takes notice of a neighbor in it.
	Counted [256]bool
}

// A Neighbor is one of the cells that decide another's next state.
type Neighbor struct {
	At    space.Point
	State uint8
}

// Explain looks at one cell of a world.
func Explain(w *world.World, cell space.Point) *Explanation {
	topology := w.Topology()
	if !topology.Box().Contains(cell) {
		return &Explanation{Cell: cell, Text: "That cell is outside the world."}
	}
	byParity, _ := world.StepRules(topology, w.Rule()) // a world's own rule suits it
	rule := byParity[w.Generation()&1]
	around := surroundings{
		world: w,
		cell:  cell,
		near:  w.Read(space.Box{Min: cell, Max: cell}.Grow(topology.Dims(), int64(rule.Reach()))),
	}
	explanation := &Explanation{Cell: cell}
	copy(explanation.Counted[:], countedStates(rule))
	var words string
	if pointwise, ok := rules.As[rules.Pointwise](rule); ok {
		block := around.block(rule.Reach())
		explanation.Neighbors = around.lookAtAll(pointwise.SeenIn(block))
		words = pointwise.ExplainIn(block)
	} else if cellwise, ok := rules.As[rules.Cellwise](rule); ok {
		explanation.Neighbors = around.lookAtAll(offsetsOf(cellwise.Neighborhood()))
		words = cellwise.Explain(around.near.At(cell), statesOf(explanation.Neighbors))
	} else {
		return &Explanation{Cell: cell, Text: "This rule's family does not explain its steps."}
	}
	explanation.Text = fmt.Sprintf("(%s): %s", cell.Join(topology.Dims(), ", "), words)
	if !rules.Equal(rule, w.Rule()) {
		explanation.Text += " (Empty space comes alive, so \"alive\" here means unlike the background.)"
	}
	return explanation
}

// countedStates reports for each state whether a rule takes notice of a neighbor in it.
func countedStates(rule rules.Rule) []bool {
	if _, isFile := rules.FileOf(rule); isFile {
		return append([]bool{false}, slices.Repeat([]bool{true}, rule.States()-1)...)
	}
	graph := rules.GraphOf(rule)
	if graph != nil {
		return graph.CountedStates()
	}
	return []bool{1: true} // a plug-in does not say, and most rules count state 1
}

func offsetsOf(around *rules.Neighborhood) []rules.Offset {
	var offsets []rules.Offset
	for _, neighbor := range around.Neighbors() {
		offsets = append(offsets, neighbor.Offset)
	}
	return offsets
}

func statesOf(neighbors []Neighbor) []uint8 {
	states := make([]uint8, len(neighbors))
	for i, neighbor := range neighbors {
		states[i] = neighbor.State
	}
	return states
}

// surroundings are what a cell can see. The grid near has those that lie within the world's edges.
type surroundings struct {
	world *world.World
	cell  space.Point
	near  *space.Grid
}

// block returns the cell as a block of its own.
func (s surroundings) block(reach int) *rules.Block {
	block := &rules.Block{Origin: s.cell, Generation: s.world.Generation()}
	block.Resize([]int{1, 1, 1, 1, 1, 1}[:s.world.Topology().Dims()], reach)
	block.In = block.In[:0]
	for at := range s.near.Box().Points() {
		block.In = append(block.In, s.lookAt(at).State)
	}
	return block
}

func (s surroundings) lookAtAll(offsets []rules.Offset) []Neighbor {
	neighbors := make([]Neighbor, len(offsets))
	for i, offset := range offsets {
		at := s.cell
		for axis, distance := range offset {
			at[axis] += int64(distance)
		}
		neighbors[i] = s.lookAt(at)
	}
	return neighbors
}

// lookAt returns what stands for a point, which may be past the world's edge.
func (s surroundings) lookAt(at space.Point) Neighbor {
	topology := s.world.Topology()
	resolved, wall := topology.Resolve(at)
	switch {
	case wall == space.LiveWall:
		return Neighbor{At: at, State: 1}
	case wall == space.NoWall && resolved != at:
		return Neighbor{At: resolved, State: s.world.Read(space.Box{Min: resolved, Max: resolved}).At(resolved)}
	}
	return Neighbor{At: at, State: s.near.At(at)}
}
