package rulefile

import (
	"slices"

	"github.com/voxlife/voxlife/rules/graph"
)

// Lower returns the diagram as a graph of choices, or nil if that would take more than so many.
func (d *Diagram) Lower(dims, mostChoices int) *graph.Graph {
	l := lowering{Diagram: d, Builder: graph.NewBuilder(d.states), done: map[place]*graph.Node{}, room: mostChoices}
	next := l.lower(place{node: d.root})
	if l.room < 0 {
		return nil
	}
	return &graph.Graph{Dims: dims, States: d.states, Next: next}
}

// A place is a node, and how many cells have been asked about on the way to it.
type place struct {
	node  uint32
	depth int
}

type lowering struct {
	*Diagram
	*graph.Builder
	done map[place]*graph.Node
	room int
}

func (l *lowering) lower(at place) *graph.Node {
	if at.depth == len(l.offsets) || l.room < 0 {
		return l.Whole(int64(at.node))
	}
	if l.done[at] != nil {
		return l.done[at]
	}
	edges := l.edges[at.node:][:l.states]
	targets := slices.Compact(slices.Sorted(slices.Values(edges)))
	l.room -= len(targets) - 1
	result := l.lower(place{targets[0], at.depth + 1})
	for _, target := range targets[1:] {
		leadsThere := make([]int64, l.states)
		for state, edge := range edges {
			if edge == target {
				leadsThere[state] = 1
			}
		}
		condition := l.Lookup(leadsThere, l.Cell(l.offsets[at.depth]))
		result = l.Apply(graph.Select, condition, l.lower(place{target, at.depth + 1}), result)
	}
	l.done[at] = result
	return result
}
