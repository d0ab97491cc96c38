// Package formula reads the text of a formula into a graph, and keeps its parts for explaining it.
// The syntax is that of expr-lang/expr, whose parser does the reading. The meaning is ours.
package formula

import (
	"github.com/voxlife/voxlife/rules/graph"
)

// The limits keep the loading of any formula quick and small.
const (
	maxLength  = 10_000 // in characters
	maxNesting = 100    // of brackets
	maxSums    = 64     // different calls of neighbors and total
)

// A Scope is what a formula can speak of.
type Scope struct {
	Dims, States int
	// StatesAreAssumed says that nothing gave their number.
	StatesAreAssumed bool
	MaxReach         int // of an offset
	StateNames       []string
	Params           []Param
	// Stencil returns the neighborhood of radius 1 with that name, or for "" the rule's own.
	// The same name gives the same pointer.
	Stencil func(shape string) (*graph.Stencil, error)
}

// A Param is a named number. Real is used if IsReal, and otherwise Whole.
type Param struct {
	Name   string
	IsReal bool
	Whole  int64
	Real   float64
}

// A Formula is a text that has been read.
type Formula struct {
	// Next is the next state, computed just as it is written.
	Next *graph.Node
	root *part
}

// A part is a piece of the text that has a value.
type part struct {
	node    *graph.Node // nil for a range or a list
	tokens  span
	isTruth bool
	// shownAs is what an explanation calls it, if not its own text. It is hidden for one not worth showing.
	shownAs  string
	children []*part
	flow     flow
}

// A flow says which of a part's children decide it.
type flow uint8

const (
	everyChild flow = iota
	branching       // the first is a condition, and the others are the values if that holds and if not
	whileTrue       // the second matters only if the first is true
	whileFalse
)

const hidden = "-"

// Read translates a formula. A fault's message starts with its line and column.
func Read(text string, scope Scope) (*Formula, error) {
	src, tree, err := parse(text)
	if err != nil {
		return nil, err
	}
	t := newTranslator(src, scope)
	root := t.value(tree)
	if t.err != nil {
		return nil, t.err
	}
	t.nameParts()
	return &Formula{Next: t.Clamp(root.node, 0, int64(scope.States-1)), root: root}, nil
}
