package circuit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/voxlife/voxlife/rules/graph"
)

const (
	// maxReach is about where running sums start to cost less than adding each neighbor.
	maxReach = 10
	// maxNeighbors is the same for the cells of a neighborhood.
	maxNeighbors = 1023
	// maxSum is past any count of neighbors. A circuit for a wider sum takes long to make, and is seldom the quicker.
	maxSum = 1 << 23
	// maxNodes keeps the mapper quick. A larger graph would need too many gates in any case.
	maxNodes = mostGates / 3
	// maxThrows leaves room for the other parameters of a program.
	maxThrows = 200
	// maxFieldDigits is how many planes of fields are worth keeping for each tile.
	maxFieldDigits = 63
)

// Logic is a rule as Boolean gates, whatever the layout of the tiles that it will step. It is immutable.
//
// It is a function of single binary digits: of the planes of cells at offsets, of sums over boxes, of dice, and
// of fields. A field is a part of the rule that depends on position and generation alone, and is worked out apart.
type Logic struct {
	Encoding
	seed   uint64
	inputs []input
	next   function // has an output for each plane
	boxes  []box
	fields []*graph.Node
	throws []int
	// longSums are only in logic for a device.
	longSums []LongSum
}

// An input is one digit that the logic reads.
type input struct {
	kind   inputKind
	offset graph.Offset // of a cell
	index  int          // into boxes, fields, throws or longSums
	digit  int          // or the plane, of a cell
}

type inputKind uint8

const (
	cellInput inputKind = iota
	neighborInput
	boxInput
	fieldInput
	diceInput
	longSumInput
)

// A box is a sum over all the cells within a radius, the center too.
type box struct {
	radius int
	term   function // of the planes of one cell
	most   int      // that the term can be
	// mostDigits is not 0 if the rule treats alike all the sums from 2^(mostDigits-1) up.
	// That digit is then set by any carry into it, and there is none above it.
	mostDigits int
}

// Gates returns how many it has, apart from those of sums over boxes.
func (l *Logic) Gates() int { return len(l.next.gates) }

// HasDice reports whether the logic throws any.
func (l *Logic) HasDice() bool { return len(l.throws) > 0 }

// HasFields reports whether it needs [Fields].
func (l *Logic) HasFields() bool { return len(l.fields) > 0 }

// Options say how logic is made.
type Options struct {
	// Brief makes no search for small logic, which is nearly all of the time.
	Brief bool
	// ForDevice leaves long sums to the caller. Such logic is for [Logic.Column], and not for [Compile].
	ForDevice bool
}

// NewLogic compiles a graph, or says why it is unsuited to a circuit.
func NewLogic(g *graph.Graph, options Options) (*Logic, error) {
	nodes := graph.Walk(nil, g.Next)
	inGates := slices.DeleteFunc(slices.Clone(nodes), func(n *graph.Node) bool {
		return options.ForDevice && isLongSum(n)
	})
	if err := checkSize(inGates); err != nil {
		return nil, err
	}
	l := newLowering(g, chooseEncoding(g, nodes))
	l.forDevice = options.ForDevice
	planes := l.withBoxesCapped(l.encoded(l.graph.Rewrite(g.Next, l.replace)))
	if l.fieldDigits() > maxFieldDigits || len(l.throws) > maxThrows {
		return nil, errors.New("the rule reads too many digits of the position, the generation or dice")
	}
	m := &mapper{
		builder:    l.gates,
		frontiers:  newFrontiers(),
		numbers:    map[*graph.Node]number{},
		leaf:       l.leaf,
		atNeighbor: l.atNeighbor,
		exclusive:  [2]*graph.Node{l.self, l.code},
	}
	if !options.Brief {
		m.effort = allEffort
	}
	l.next = m.extract(m.number(planes).window(0, l.Planes()))
	for i, term := range l.terms {
		l.boxes[i].term = m.extract(m.number(term).digits)
	}
	if m.hasFailed() || len(l.next.gates) > mostGates {
		return nil, cmp.Or(m.err, errTooManyGates)
	}
	return l.Logic, nil
}

func checkSize(nodes []*graph.Node) error {
	if len(nodes) > maxNodes {
		return errTooManyGates
	}
	seesTooMuch := func(n *graph.Node) bool {
		return n.Reach() > maxReach || n.Op == graph.Sum && cellsIn(n.Stencil) > maxNeighbors
	}
	if slices.ContainsFunc(nodes, seesTooMuch) {
		return fmt.Errorf("it runs only rules of radius up to %d, with at most %d neighbors", maxReach, maxNeighbors)
	}
	if slices.ContainsFunc(nodes, func(n *graph.Node) bool { return n.Op == graph.Sum && n.High > maxSum }) {
		return fmt.Errorf("it runs only rules whose sums are at most %d", maxSum)
	}
	return nil
}

func cellsIn(stencil *graph.Stencil) int {
	cells := 0
	for _, strip := range stencil.Strips {
		cells += strip.Length
	}
	return cells
}

// chooseEncoding marks a state if that is the only one that the rule tells from the rest in its neighbors.
func chooseEncoding(g *graph.Graph, nodes []*graph.Node) Encoding {
	binary := Encoding{States: g.States}
	var marks []int
	for _, n := range nodes {
		switch {
		case n.Op == graph.Sum:
			marks = append(marks, onlyStateToldApart(n, g.States))
		case n.Op == graph.Cell && n.Offset != graph.Offset{}:
			marks = append(marks, 0)
		}
	}
	marks = slices.Compact(marks)
	switch {
	case len(marks) == 1 && marks[0] != 0 && g.States > 2:
		return Encoding{States: g.States, Marked: marks[0], Seen: 1}
	case len(marks) > 0:
		binary.Seen = binary.Planes()
	}
	return binary
}

// onlyStateToldApart returns the one state for which a sum's term is not what it is for a dead cell, or else 0.
func onlyStateToldApart(sum *graph.Node, states int) int {
	if len(sum.CenterParts()) > 0 {
		return 0
	}
	terms := sum.Terms(states)
	differs := func(term int64) bool { return term != terms[0] }
	first := slices.IndexFunc(terms, differs)
	if first < 0 || slices.ContainsFunc(terms[first+1:], differs) {
		return 0
	}
	return first
}

// fieldDigits returns how many planes all the fields have.
func (l *Logic) fieldDigits() int { return l.firstPlaneOf(len(l.fields)) }
