package rules

import (
	"sync"

	"github.com/voxlife/voxlife/rules/graph"
)

// A Lowered rule behaves exactly as a graph, which the engines compile to vector code.
type Lowered interface {
	// Graph may return nil, for a rule that is quicker to step as it is.
	Graph() *graph.Graph
}

// GraphOf returns the graph of a rule that is [Lowered], [Counting] or [Tabular], and otherwise nil.
func GraphOf(rule Rule) *graph.Graph {
	if lowered, ok := As[Lowered](rule); ok {
		return lowered.Graph()
	}
	if counting, ok := As[Counting](rule); ok {
		return lowerCount(counting.AsCount())
	}
	if table, ok := As[Tabular](rule); ok {
		return lowerTable(table)
	}
	return nil
}

func lowerCount(c *Count) *graph.Graph {
	b := graph.NewBuilder(c.states)
	count := countOf(b, c.around, 1)
	next := lowerFading(b, c.states, c.birth.lower(b, count), c.survive.lower(b, count))
	return &graph.Graph{Dims: c.around.dims, States: c.states, Next: next}
}

// lowerFading returns a cell's next state, given whether it would be born and whether it would survive.
func lowerFading(b *graph.Builder, states int, isBorn, survives *graph.Node) *graph.Node {
	self, zero, one := b.Cell(graph.Offset{}), b.Whole(0), b.Whole(1)
	lives := b.Apply(graph.Select, b.Apply(graph.Equal, self, one), survives, isBorn)
	if states == 2 {
		return lives
	}
	keepsState0 := b.Apply(graph.Or, b.Not(self), b.Apply(graph.Equal, self, b.Whole(int64(states-1))))
	aged := b.Apply(graph.Select, keepsState0, zero, b.Apply(graph.Add, self, one))
	mayLive := b.Apply(graph.Less, self, b.Whole(2))
	return b.Bounded(b.Apply(graph.Select, b.Apply(graph.And, mayLive, lives), one, aged), 0, int64(states-1))
}

func lowerTable(table Tabular) *graph.Graph {
	b := graph.NewBuilder(table.States())
	around, rows := table.Neighborhood(), table.Transitions()
	self := b.Cell(graph.Offset{})
	next := self
	for i := len(rows) - 1; i >= 0; i-- { // so that the first to match has the last word
		matches := rows[i].From.lower(b, self)
		for _, condition := range rows[i].When {
			matches = b.Apply(graph.And, matches, condition.Counts.lower(b, countOf(b, around, condition.State)))
		}
		next = b.Apply(graph.Select, matches, b.Whole(int64(rows[i].To)), next)
	}
	return &graph.Graph{Dims: around.dims, States: table.States(), Next: next}
}

// countOf returns the weight of the neighbors that are in a state.
func countOf(b *graph.Builder, around *Neighborhood, state uint8) *graph.Node {
	return b.Sum(around.stencil(), b.Apply(graph.Equal, b.Neighbor(), b.Whole(int64(state))))
}

// lower returns whether a number that is never negative is in the set.
func (c Counts) lower(b *graph.Builder, n *graph.Node) *graph.Node {
	const fewSpans, longestTable = 2, 1 << 12
	if len(c.spans) > fewSpans && n.High < longestTable {
		table := make([]int64, n.High+1)
		for count := range table {
			if c.Has(count) {
				table[count] = 1
			}
		}
		return b.Lookup(table, n)
	}
	holds := b.Whole(0)
	for _, s := range c.spans {
		holds = b.Apply(graph.Or, holds, b.Between(n, b.Whole(int64(s.low)), b.Whole(int64(s.high))))
	}
	return holds
}

// A graphRule is the part of a rule that follows from its graph. A family embeds it, and needs no stepping loop.
type graphRule struct {
	graph  *graph.Graph
	reach  int
	traits Traits
	lanes  *lanesPool
}

func newGraphRule(g *graph.Graph) graphRule {
	stateSums := sync.OnceValue(func() map[*graph.Node]*stateSum { return stateSumsOf(g) })
	return graphRule{
		graph: g,
		reach: max(g.Reach(), 1),
		traits: Traits{
			Dice:            g.Next.Uses&graph.UsesDice != 0,
			TimePeriod:      g.Next.TimePeriod,
			SpacePeriod:     g.Next.SpacePeriod,
			KeepsEmptySpace: g.KeepsEmptySpace(),
		},
		lanes: newLanesPool(func() *lanes { return newLanes(g, stateSums()) }),
	}
}

func (r *graphRule) Graph() *graph.Graph { return r.graph }
func (r *graphRule) States() int         { return r.graph.States }
func (r *graphRule) Reach() int          { return r.reach }
func (r *graphRule) Traits() Traits      { return r.traits }

func (r *graphRule) Step(b *Block) { r.lanes.use(func(l *lanes) { l.step(b) }) }
