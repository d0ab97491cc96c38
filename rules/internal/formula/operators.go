package formula

import (
	"fmt"
	"slices"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser/lexer"

	"github.com/voxlife/voxlife/rules/graph"
)

func (t *translator) negative(n *graph.Node) *graph.Node {
	return t.Apply(graph.Subtract, t.Whole(0), n)
}

func (t *translator) unary(operator string, operand *part, at span) *part {
	switch operator {
	case "-":
		return made(t.negative(operand.node), at, operand)
	case "+":
		return made(operand.node, at, operand)
	}
	if at.first > operand.tokens.first { // "not in" is one operator to a reader
		return made(t.Not(operand.node), operand.tokens, operand.children...).asTruth()
	}
	return made(t.Not(operand.node), at, operand).asTruth()
}

var arithmetic = map[string]graph.Op{
	"+": graph.Add, "-": graph.Subtract, "*": graph.Multiply, "/": graph.Divide,
	"%": graph.Modulo, "**": graph.Power,
}

func (t *translator) binary(n *ast.BinaryNode, at span) *part {
	left := t.value(n.Left)
	if t.isLooseNot(n, left, at) {
		return t.fail(left.tokens, "this not applies only to the value after it; write not (a == b), or (not a) == b")
	}
	switch n.Operator {
	case "in":
		holds, set := t.member(left.node, n.Right, func(bound *graph.Node) *graph.Node { return bound })
		return made(holds, at, left, set).asTruth()
	case "..":
		return t.fail(at, `a range goes only after "in", or in neighbors(...)`)
	}
	right := t.value(n.Right)
	if op, ok := arithmetic[n.Operator]; ok {
		hideLink(n, left)
		return made(t.Apply(op, left.node, right.node), at, left, right)
	}
	if n.Operator == "==" && t.scope.StatesAreAssumed && namesMissingState(left.node, right.node) {
		return t.fail(right.tokens, "there is no such state, since there are only two unless the key states says more")
	}
	holds := t.relation(n.Operator, left.node, right.node)
	if holds == nil {
		return t.fail(at, fmt.Sprintf("a formula has no operator %q", n.Operator))
	}
	relation := made(holds, at, left, right).asTruth()
	relation.flow = flows[n.Operator]
	hideLink(n, left)
	return relation
}

var flows = map[string]flow{"and": whileTrue, "&&": whileTrue, "or": whileFalse, "||": whileFalse}

// hideLink keeps a + b out of the explanation of a + b + c.
func hideLink(n *ast.BinaryNode, left *part) {
	if inner, ok := n.Left.(*ast.BinaryNode); ok && inner.Operator == n.Operator {
		left.shownAs = hidden
	}
}

var comparisons = []string{"==", "!=", "<", ">", "<=", ">=", "in"}

// isLooseNot reports whether a comparison starts with a not, as in not a == b. Python would negate
// the comparison and this syntax only the a, so a reader could not be sure which was meant.
func (t *translator) isLooseNot(n *ast.BinaryNode, left *part, operator span) bool {
	operand := t.src.balanced(left.tokens)
	startsWithNot := t.src.tokens[operand.first].Is(lexer.Operator, "not")
	isBracketed := operand.last+1 < operator.first
	return startsWithNot && !isBracketed && slices.Contains(comparisons, n.Operator)
}

func namesMissingState(cell, state *graph.Node) bool {
	return cell.Op == graph.Cell && state.Op == graph.Constant && !state.Real && state.Low > cell.High
}

// relation returns the truth that an operator makes of two values, or nil if it makes none.
func (t *translator) relation(operator string, a, b *graph.Node) *graph.Node {
	switch operator {
	case "==":
		return t.Apply(graph.Equal, a, b)
	case "!=":
		return t.Not(t.Apply(graph.Equal, a, b))
	case "<":
		return t.Apply(graph.Less, a, b)
	case ">":
		return t.Apply(graph.Less, b, a)
	case "<=":
		return t.Not(t.Apply(graph.Less, b, a))
	case ">=":
		return t.Not(t.Apply(graph.Less, a, b))
	case "and", "&&":
		return t.Apply(graph.And, t.Truth(a), t.Truth(b))
	case "or", "||":
		return t.Apply(graph.Or, t.Truth(a), t.Truth(b))
	}
	return nil
}

// member returns whether a value is in a set: one value, a range, or a list of those. Each of the set's values
// goes through convert. It also returns the set's part, which has no value of its own.
func (t *translator) member(value *graph.Node, set ast.Node, convert func(*graph.Node) *graph.Node) (
	*graph.Node, *part,
) {
	if list, ok := set.(*ast.ArrayNode); ok {
		holds, items := t.Whole(0), []*part{}
		for _, item := range list.Nodes {
			inItem, itemPart := t.member(value, item, convert)
			holds = t.Apply(graph.Or, holds, inItem)
			items = append(items, itemPart)
		}
		return holds, made(nil, t.tokenOf(set), items...)
	}
	if between, ok := set.(*ast.BinaryNode); ok && between.Operator == ".." {
		low, high := t.value(between.Left), t.value(between.Right)
		return t.Between(value, convert(low.node), convert(high.node)), made(nil, low.tokens, low, high)
	}
	one := t.value(set)
	return t.Apply(graph.Equal, value, convert(one.node)), one
}
