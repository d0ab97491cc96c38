package formula

import (
	"fmt"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/voxlife/voxlife/rules/graph"
	"github.com/voxlife/voxlife/rules/settings"
)

// A translator turns the parser's tree into parts. It keeps the first fault, and goes on with zeros.
type translator struct {
	*graph.Builder
	src   *source
	scope Scope
	// names has the lets that are in force, the newest last, after the built-in words, the states and the params.
	names []binding
	// parts has each piece of the tree once, although a chain such as a < b < c holds its middle twice.
	parts map[ast.Node]*part
	sums  map[*graph.Node]bool
	err   error
}

type binding struct {
	name  string
	value *part
}

// axisNames are the words for the coordinates.
var axisNames = [graph.MaxDims]string{"x", "y", "z", "w", "v", "u"}

func newTranslator(src *source, scope Scope) *translator {
	t := &translator{
		Builder: graph.NewBuilder(scope.States),
		src:     src,
		scope:   scope,
		parts:   map[ast.Node]*part{},
		sums:    map[*graph.Node]bool{},
	}
	t.AsWritten = true
	bind := func(name string, node *graph.Node, shownAs string) {
		t.names = append(t.names, binding{name, &part{node: node, shownAs: shownAs}})
	}
	bind("self", t.Cell(graph.Offset{}), hidden)
	bind("generation", t.Generation(), "generation")
	for axis, name := range axisNames {
		if axis < scope.Dims {
			bind(name, t.Coordinate(axis), hidden)
		} else {
			bind(name, t.Whole(0), hidden)
		}
	}
	for state, name := range scope.StateNames {
		bind(name, t.Whole(int64(state)), hidden)
	}
	for _, param := range scope.Params {
		if param.IsReal {
			bind(param.Name, t.Real(param.Real), hidden)
		} else {
			bind(param.Name, t.Whole(param.Whole), hidden)
		}
	}
	return t
}

// fail records a fault at the start of some tokens, and returns a value to go on with.
func (t *translator) fail(at span, message string) *part {
	if t.err == nil {
		t.err = t.src.errorAt(t.src.tokens[at.first].From, message)
	}
	return &part{node: t.Whole(0), tokens: at}
}

// tokenOf returns the one token that the parser gives as a node's place: its operator, name or literal.
func (t *translator) tokenOf(n ast.Node) span {
	index := t.src.tokenAt(n.Location().From)
	return span{index, index}
}

// made returns the part of a node that is computed from some others.
func made(node *graph.Node, tokens span, children ...*part) *part {
	for _, child := range children {
		tokens = tokens.join(child.tokens)
	}
	return &part{node: node, tokens: tokens, children: children}
}

func (p *part) asTruth() *part {
	p.isTruth = true
	return p
}

// value translates a piece of the tree that must be a number or a truth.
func (t *translator) value(n ast.Node) *part {
	if t.parts[n] == nil {
		t.parts[n] = t.translate(n)
	}
	return t.parts[n]
}

func (t *translator) translate(n ast.Node) *part {
	at := t.tokenOf(n)
	switch n := n.(type) {
	case *ast.IntegerNode:
		return made(t.Whole(int64(n.Value)), at)
	case *ast.FloatNode:
		return made(t.Real(n.Value), at)
	case *ast.BoolNode:
		if n.Value {
			return made(t.Whole(1), at).asTruth()
		}
		return made(t.Whole(0), at).asTruth()
	case *ast.IdentifierNode:
		return t.identifier(n.Value, at)
	case *ast.UnaryNode:
		return t.unary(n.Operator, t.value(n.Node), at)
	case *ast.BinaryNode:
		return t.binary(n, at)
	case *ast.ConditionalNode:
		return t.choice(n)
	case *ast.VariableDeclaratorNode:
		return t.let(n, at)
	case *ast.MemberNode:
		if list, ok := n.Node.(*ast.ArrayNode); ok {
			return t.entry(list, t.value(n.Property))
		}
	case *ast.BuiltinNode:
		return t.call(n.Name, n.Arguments, at)
	case *ast.CallNode:
		if callee, ok := n.Callee.(*ast.IdentifierNode); ok {
			return t.call(callee.Value, n.Arguments, t.tokenOf(callee))
		}
	}
	return t.fail(at, whyNoValue(n))
}

func whyNoValue(n ast.Node) string {
	switch n.(type) {
	case *ast.StringNode:
		return "text in quotes only names a neighborhood; write a state's name without them"
	case *ast.ArrayNode:
		return `a list goes only after "in", in neighbors(...), or before an index, as in [1, 2, 0][self]`
	case *ast.SequenceNode:
		return "a value here would be thrown away; only a let ends with a semicolon"
	}
	return "a formula has only numbers and truths, and this is neither"
}

// identifier prefers a name that is spelt exactly, so that T and t can differ.
func (t *translator) identifier(name string, at span) *part {
	exactly := func(known string) bool { return known == name }
	loosely := func(known string) bool { return settings.Fold(known) == settings.Fold(name) }
	for _, matches := range []func(string) bool{exactly, loosely} {
		for _, b := range slices.Backward(t.names) {
			if matches(b.name) {
				use := made(b.value.node, at)
				use.isTruth = b.value.isTruth
				use.shownAs = hidden
				use.children = []*part{b.value}
				return use
			}
		}
	}
	if f, ok := findFunction(name); ok {
		return t.fail(at, fmt.Sprintf("%s is a function; write %s", f.name, f.example))
	}
	if advice := caseAdvice(name); advice != "" {
		return t.fail(at, advice)
	}
	var known []string
	for _, b := range t.names {
		known = append(known, b.name)
	}
	if nearest, near := settings.Nearest(name, known); near {
		return t.fail(at, fmt.Sprintf("%q is not known; did you mean %q?", name, nearest))
	}
	return t.fail(at, fmt.Sprintf("%q is not known; add it to params or states, or write let %s = ...;", name, name))
}

func (t *translator) let(n *ast.VariableDeclaratorNode, at span) *part {
	if settings.Fold(n.Name) == "self" {
		return t.fail(at, "self is the cell's own state, and cannot be given another value")
	}
	value := t.value(n.Value)
	named := &part{node: value.node, isTruth: value.isTruth, shownAs: n.Name, children: []*part{value}}
	if value.shownAs == "" && t.err == nil { // one line then says both
		named.shownAs += " = " + t.src.quote(t.src.balanced(value.tokens))
		value.shownAs = hidden
	}
	t.names = append(t.names, binding{n.Name, named})
	body := t.value(n.Expr)
	t.names = t.names[:len(t.names)-1]
	whole := made(body.node, at, body)
	whole.isTruth = body.isTruth
	whole.shownAs = hidden
	return whole
}

func (t *translator) choice(n *ast.ConditionalNode) *part {
	condition, yes, no := t.value(n.Cond), t.value(n.Exp1), t.value(n.Exp2)
	chosen := made(t.Apply(graph.Select, condition.node, yes.node, no.node), condition.tokens, condition, yes, no)
	chosen.flow = branching
	chosen.isTruth = yes.isTruth && no.isTruth
	chosen.shownAs = hidden
	return chosen
}

// entry picks from a list of constants.
func (t *translator) entry(list *ast.ArrayNode, index *part) *part {
	var table []int64
	for _, item := range list.Nodes {
		value := t.value(item)
		if value.node.Real || !value.node.IsConstant() {
			return t.fail(value.tokens, "a list with an index holds only constant whole numbers")
		}
		table = append(table, value.node.Low)
	}
	if table == nil {
		return t.fail(t.tokenOf(list), "this list is empty")
	}
	return made(t.Lookup(table, index.node), t.tokenOf(list), index)
}

// nameParts gives each part that is worth showing its text, so that the source need not be kept.
func (t *translator) nameParts() {
	for _, p := range t.parts {
		if p.shownAs == "" {
			p.shownAs = t.src.quote(t.src.balanced(p.tokens))
		}
	}
}
