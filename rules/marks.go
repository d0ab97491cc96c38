package rules

import (
	"errors"
	"image/color"
	"slices"
	"strconv"

	"github.com/voxlife/voxlife/rules/graph"
)

// A marking is a set of states that lets the cells of any two-state rule carry marks. Odd states are alive.
type marking struct {
	// suffix follows the plain rule's notation.
	suffix string
	names  []string
	colors []uint32 // as 0xRRGGBB, from state 1
}

// WallState is the one that never changes in a History or Super rule, and that kills the live cells beside it.
const WallState = 6

var historyNames = []string{"dead", "alive", "history", "marked on", "marked off", "start", "wall"}

// The colors are Golly's.
var (
	history = &marking{"History", historyNames, []uint32{0x00ff00, 0x000080, 0xd8ffd8, 0xff0000, 0xffff00, 0x606060}}
	super   = &marking{"Super", numberedAfter(historyNames, 26), []uint32{
		0x00ff00, 0x0000a0, 0xffd8ff, 0xff0000, 0xffff00, 0x606060, 0xff69b4, 0x800080, 0x00bfff,
		0x004080, 0x40e0d0, 0x008040, 0xffffff, 0xff6347, 0xfa8072, 0xdb7093, 0xffa500, 0xf5deb3,
		0x00ffff, 0xc0c0c0, 0xc0ff80, 0xffb6c1, 0x00ff7f, 0x010101, 0xff007f,
	}}
	markings = []*marking{history, super}
)

func numberedAfter(names []string, states int) []string {
	names = slices.Clone(names)
	for len(names) < states {
		names = append(names, strconv.Itoa(len(names)))
	}
	return names
}

func (m *marking) states() int { return len(m.names) }

func (m *marking) looks() Looks {
	colors := []color.RGBA{{}}
	for _, c := range m.colors {
		colors = append(colors, color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255})
	}
	return Looks{Colors: colors}
}

// These states of History have rules of their own.
const (
	markedOn   = 3
	markedOff  = 4
	startState = 5
)

// The states of Super past those of History:
//
//	 7,  8   on and off, like 3 and 4, but erased by a wall
//	 9, 10   on and off, and passed on to the cells that only they give birth to
//	11, 12   likewise
//	13-25    the odd ones are alive, are passed on likewise, and leave no history; the even ones are labels
const (
	firstInherited = 9
	firstTrailless = 13
)

// afterDeath returns what a live state becomes when its cell dies.
func afterDeath(state int) int {
	switch {
	case state >= firstTrailless:
		return 0
	case state == startState:
		return markedOff
	}
	return state + 1
}

// Beside a wall, Super erases some states outright.
func isErasedByWall(state int) bool { return state == 7 || state == 8 || state >= firstTrailless }

// A markedLowering builds the graph of a marked rule.
type markedLowering struct {
	*graph.Builder
	*marking
	self   *graph.Node
	beside *graph.Stencil
}

func (m *marking) lower(plain Rule) (*graph.Graph, error) {
	if plain.States() != 2 {
		return nil, errors.New(m.suffix + " is for rules of two states")
	}
	inner, around := GraphOf(plain), NeighborhoodOf(plain)
	if inner == nil {
		return nil, errors.New(m.suffix + " needs a rule that gives a graph to compile, and this one does not")
	}
	if around == nil {
		around, _ = NewNeighborhood(Moore, inner.Dims, 1, false)
	}
	l := markedLowering{Builder: graph.NewBuilder(m.states()), marking: m, beside: around.unweighted()}
	l.self = l.Cell(graph.Offset{})
	lives := l.Rewrite(inner.Next, l.seeParity)
	next := l.choose(l.isAlive(l.self),
		l.choose(l.Apply(graph.And, lives, l.Not(l.sees(WallState))), l.self, l.byState(l.self, afterDeath)),
		l.choose(lives, l.afterBirth(), l.afterStayingDead()))
	erased := l.Apply(graph.And, l.sees(WallState), l.isAmong(l.self, isErasedByWall))
	next = l.Bounded(l.choose(erased, l.Whole(0), next), 0, int64(m.states()-1))
	return &graph.Graph{Dims: inner.Dims, States: m.states(), Seed: inner.Seed, Next: next}, nil
}

// seeParity is for [graph.Builder.Rewrite]. It has the plain rule see only whether each cell is alive.
func (l markedLowering) seeParity(n *graph.Node, _ func(*graph.Node) *graph.Node) *graph.Node {
	switch n.Op {
	case graph.Cell:
		return l.isAlive(l.Cell(n.Offset))
	case graph.Neighbor:
		return l.isAlive(l.Neighbor())
	}
	return nil
}

func (l markedLowering) isAlive(state *graph.Node) *graph.Node {
	return l.Apply(graph.And, state, l.Whole(1))
}

func (l markedLowering) choose(condition, yes, no *graph.Node) *graph.Node {
	return l.Apply(graph.Select, condition, yes, no)
}

func (l markedLowering) is(state int) *graph.Node {
	return l.Apply(graph.Equal, l.self, l.Whole(int64(state)))
}

func (l markedLowering) byState(state *graph.Node, value func(state int) int) *graph.Node {
	table := make([]int64, l.states())
	for i := range table {
		table[i] = int64(value(i))
	}
	return l.Lookup(table, state)
}

func (l markedLowering) isAmong(state *graph.Node, test func(state int) bool) *graph.Node {
	return l.byState(state, func(state int) int {
		if test(state) {
			return 1
		}
		return 0
	})
}

// seesAny returns whether some neighbor's state passes a test.
func (l markedLowering) seesAny(test func(state int) bool) *graph.Node {
	return l.Truth(l.Sum(l.beside, l.isAmong(l.Neighbor(), test)))
}

// sees returns whether some neighbor is in one of the states.
func (l markedLowering) sees(states ...int) *graph.Node {
	return l.seesAny(func(state int) bool { return slices.Contains(states, state) })
}

// afterBirth returns the state of a dead cell that the plain rule brings to life.
func (l markedLowering) afterBirth() *graph.Node {
	next := l.inherited()
	for _, change := range [][2]int{{markedOff, markedOn}, {8, 7}, {WallState, WallState}} {
		next = l.choose(l.is(change[0]), l.Whole(int64(change[1])), next)
	}
	return next
}

// inherited returns the state that its live neighbors give to a newborn cell.
func (l markedLowering) inherited() *graph.Node {
	// kinds counts the inherited states that the cell sees. If there is one, it is parent.
	kinds, parent := l.Whole(0), l.Whole(1)
	for state := firstInherited; state < l.states(); state += 2 {
		kinds = l.Apply(graph.Add, kinds, l.sees(state))
		parent = l.choose(l.sees(state), l.Whole(int64(state)), parent)
	}
	// State 3 may stand among parents that leave no history, and state 7 among the others.
	isTrailless := l.Not(l.Apply(graph.Less, parent, l.Whole(firstTrailless)))
	isMixed := l.choose(isTrailless, l.sees(1, 5, 7), l.sees(1, 3, 5))
	inherits := l.Apply(graph.And, l.Apply(graph.Equal, kinds, l.Whole(1)), l.Not(isMixed))

	seesTrailless := l.seesAny(func(state int) bool { return state == 7 || state >= firstTrailless && state%2 == 1 })
	seesOnlyThose := l.Apply(graph.And, seesTrailless, l.Not(l.sees(1, 3, 5, 9, 11)))
	return l.choose(inherits, parent, l.choose(seesOnlyThose, l.Whole(firstTrailless), l.Whole(1)))
}

// afterStayingDead returns the next state of a dead cell that is not born. Only Super's labels change:
// 14 vanishes, 16 burns away from a live cell through 14, and 24 turns to 18. Then 18, 22 and 20 chase each other.
func (l markedLowering) afterStayingDead() *graph.Node {
	seesLive := l.seesAny(func(state int) bool { return state%2 == 1 })
	next := l.self
	for _, change := range []struct {
		from, to int
		when     *graph.Node
	}{
		{14, 0, l.Whole(1)},
		{16, 14, l.Apply(graph.Or, seesLive, l.sees(14))},
		{18, 22, l.sees(22)},
		{20, 18, l.sees(18)},
		{22, 20, l.sees(20)},
		{24, 18, l.Apply(graph.Or, seesLive, l.sees(14, 18))},
	} {
		next = l.choose(l.Apply(graph.And, l.is(change.from), change.when), l.Whole(int64(change.to)), next)
	}
	return next
}
