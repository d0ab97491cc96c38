package rulefile

import (
	"encoding/binary"
	"slices"

	"github.com/voxlife/voxlife/rules/graph"
)

// A Diagram finds a cell's next state by asking about one cell after another. It is immutable.
//
// A node is the place in edges of a run with an entry for each state. The entry for the state of the cell that the
// node asks about is the next node, or after the last cell, the answer:
//
//	next = edges[edges[edges[root + first] + second] + third]
type Diagram struct {
	states  int
	offsets []graph.Offset
	edges   []uint32
	root    uint32
}

// A diagramBuilder makes nodes with equal edges one node.
type diagramBuilder struct {
	states int
	edges  []uint32
	nodes  map[string]uint32
}

func newDiagramBuilder(states int) *diagramBuilder {
	return &diagramBuilder{states: states, nodes: map[string]uint32{}}
}

func (b *diagramBuilder) node(edges []uint32) uint32 {
	key, _ := binary.Append(nil, binary.NativeEndian, edges) // it fails only for a type that has no fixed size
	node, known := b.nodes[string(key)]
	if !known {
		node = uint32(len(b.edges))
		b.edges = append(b.edges, edges...)
		b.nodes[string(key)] = node
	}
	return node
}

func (b *diagramBuilder) finish(offsets []graph.Offset, root uint32) *Diagram {
	return &Diagram{states: b.states, offsets: offsets, edges: slices.Clone(b.edges), root: root}
}

// Step gives each cell of a sheet its next state.
func (d *Diagram) Step(s *Sheet) {
	var buffer [128]uint32
	distances := s.distances(make([]int, 0, maxCells), d.offsets)
	for next, start := range s.rows(distances) {
		d.stepRow(next, s.In, start, distances, buffer[:])
	}
}

// stepRow takes as many cells down the diagram side by side as the buffer holds, so that no load waits for the last.
func (d *Diagram) stepRow(next, cells []uint8, start int, distances []int, buffer []uint32) {
	for done := 0; done < len(next); done += len(buffer) {
		nodes := buffer[:min(len(buffer), len(next)-done)]
		seen := func(i int) []uint8 { return cells[start+done+distances[i]:][:len(nodes)] }
		firstEdges := d.edges[d.root:]
		for x, state := range seen(0) {
			nodes[x] = firstEdges[state]
		}
		for i := 1; i < len(distances); i += 2 { // every layout has an odd number of cells
			descendTwice(nodes, d.edges, seen(i), seen(i+1))
		}
		states := next[done:][:len(nodes)]
		for x, state := range nodes {
			states[x] = uint8(state)
		}
	}
}

func descendTwice(nodes, edges []uint32, first, second []uint8) {
	first, second = first[:len(nodes)], second[:len(nodes)]
	for x, node := range nodes {
		nodes[x] = edges[edges[node+uint32(first[x])]+uint32(second[x])]
	}
}
