package rules

import (
	"slices"
	"sync"

	"github.com/voxlife/voxlife/rules/graph"
)

// lanes step a block by a graph, a row of cells at a time, with a machine word for each value. They run what is
// too wide for a circuit, and whatever the world's edges are. They are for one goroutine at a time.
type lanes struct {
	graph *graph.Graph
	width int
	*graph.Evaluator
	sums map[*graph.Node]*laneSum

	// These are of the row in hand: its first cell's index in In and in Out, and that cell's place.
	block   *Block
	in, out int
	place   [maxDims]int64
}

// A laneSum is how a sum is added up. If its term follows from the neighbor's state alone, that is done for
// the whole block at once, which is far quicker. Otherwise it is done neighbor by neighbor.
type laneSum struct {
	byState *stateSum
	values  []int32 // for each cell of the block

	term *graph.Evaluator
}

const (
	// widestLanes is longer than most rows, and short enough for a formula's values to stay in the caches.
	widestLanes = 128
	// mostValues bounds the memory of a graph with very many nodes, which then gets fewer lanes.
	mostValues = 1 << 17
)

// A stateSum is a sum whose term follows from the neighbor's state alone. It is immutable.
type stateSum struct {
	summation
	term termTable
}

// stateSumsOf returns those of a graph's sums that are such.
func stateSumsOf(g *graph.Graph) map[*graph.Node]*stateSum {
	sums := map[*graph.Node]*stateSum{}
	for _, n := range graph.Walk(nil, g.Next) {
		if n.Op != graph.Sum || len(n.CenterParts()) > 0 {
			continue
		}
		sums[n] = &stateSum{summation: newSummation(n.Stencil, g.Dims, int(n.Args[0].High))}
		for state, term := range n.Terms(g.States) {
			sums[n].term[state] = int32(term)
		}
	}
	return sums
}

func newLanes(g *graph.Graph, stateSums map[*graph.Node]*stateSum) *lanes {
	nodes := len(graph.Walk(nil, g.Next))
	l := newLanesOf(g, min(max(mostValues/nodes, 1), widestLanes))
	for n, sum := range l.sums {
		sum.byState = stateSums[n]
	}
	return l
}

// newLanesOf returns lanes that look at every neighbor, and that compute some further nodes too.
func newLanesOf(g *graph.Graph, width int, further ...*graph.Node) *lanes {
	outputs := append(slices.Clone(further), g.Next)
	l := &lanes{
		graph:     g,
		width:     width,
		Evaluator: graph.NewEvaluator(width, outputs, nil),
		sums:      map[*graph.Node]*laneSum{},
	}
	for _, n := range graph.Walk(nil, outputs...) {
		if n.Op == graph.Sum {
			l.sums[n] = &laneSum{term: graph.NewEvaluator(width, n.Args, n.CenterParts())}
		}
	}
	return l
}

func (l *lanes) step(b *Block) {
	l.block = b
	for _, sum := range l.sums {
		if sum.byState != nil {
			sum.values = append(sum.values[:0], b.sums(sum.byState.summation, &sum.byState.term)...)
		}
	}
	fill, next := l.fill, l.Whole(l.graph.Next)
	for in, out := range b.Rows() {
		for x := 0; x < b.Size[0]; x += l.width {
			l.in, l.out = in+x, out+x
			l.place = b.place(l.out)
			row := b.Out[l.out:][:min(l.width, b.Size[0]-x)]
			l.Run(len(row), fill)
			for i := range row {
				row[i] = uint8(next[i])
			}
		}
	}
	l.block = nil
}

// fill gives the values of one of the graph's leaves along the row in hand.
func (l *lanes) fill(leaf *graph.Node, values []int64) {
	switch leaf.Op {
	case graph.Cell:
		l.fillCells(leaf.Offset, values)
	case graph.Sum:
		l.fillSum(leaf, values)
	case graph.Dice:
		graph.Throws(graph.ThrowKey(l.graph.Seed, leaf.Index, l.block.Generation), l.place, values)
	default:
		graph.FillField(leaf, l.place, l.block.Generation, values)
	}
}

func (l *lanes) fillCells(offset graph.Offset, values []int64) {
	widen(values, l.block.In[l.in+l.block.Distance(Offset(offset)):])
}

func widen[Narrow uint8 | int32](values []int64, narrow []Narrow) {
	for i, value := range narrow[:len(values)] {
		values[i] = int64(value)
	}
}

func (l *lanes) fillSum(n *graph.Node, values []int64) {
	sum := l.sums[n]
	if sum.byState != nil {
		widen(values, sum.values[l.out:])
		return
	}
	clear(values)
	terms := sum.term.Whole(n.Args[0])
	for offset, weight := range n.Stencil.Cells() {
		sum.term.Run(len(values), func(input *graph.Node, inputValues []int64) {
			if input.Op == graph.Neighbor {
				l.fillCells(offset, inputValues)
			} else {
				copy(inputValues, l.Whole(input))
			}
		})
		for i := range values {
			values[i] += int64(weight) * terms[i]
		}
	}
}

// A lanesPool lends lanes to the goroutines that step one rule.
type lanesPool struct{ pool sync.Pool }

func newLanesPool(create func() *lanes) *lanesPool {
	return &lanesPool{sync.Pool{New: func() any { return create() }}}
}

func (p *lanesPool) use(work func(*lanes)) {
	l := p.pool.Get().(*lanes)
	work(l)
	p.pool.Put(l)
}
