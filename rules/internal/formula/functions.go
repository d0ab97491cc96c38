package formula

import (
	"fmt"
	"math"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser/lexer"

	"github.com/voxlife/voxlife/rules/graph"
	"github.com/voxlife/voxlife/rules/settings"
)

// A function is a word that takes arguments.
type function struct {
	name, example string
	least, most   int // arguments
	// translate is given the tokens of the name and its opening bracket.
	translate func(t *translator, args []ast.Node, at span) *part
}

// functions is a function, since its entries lead back to it.
func functions() []function {
	return []function{
		{"neighbors", `neighbors(1), neighbors(2..5) or neighbors(1, "edge")`, 1, 2, (*translator).neighbors},
		{"total", `total() or total("edge")`, 0, 1, (*translator).total},
		{"mean", `mean() or mean("edge")`, 0, 1, (*translator).mean},
		{"at", "at(0, -1)", 1, graph.MaxDims, (*translator).at},
		{"chance", "chance(0.1)", 1, 1, (*translator).chance},
		{"random", "random(6), or chance(0.5) for a truth", 1, 1, (*translator).random},
		{"min", "min(a, b)", 2, math.MaxInt, folding(graph.Min)},
		{"max", "max(a, b)", 2, math.MaxInt, folding(graph.Max)},
		{"abs", "abs(a)", 1, 1, ofOne((*translator).abs)},
		{"floor", "floor(a / b)", 1, 1, ofOne((*translator).floor)},
		{"ceil", "ceil(a / b)", 1, 1, ofOne((*translator).ceil)},
		{"round", "round(a / b)", 1, 1, ofOne((*translator).round)},
		{"sqrt", "sqrt(a)", 1, 1, ofOne((*translator).sqrt)},
		{"exp", "exp(a)", 1, 1, ofOne((*translator).exp)},
		{"bitand", "bitand(a, b)", 2, 2, folding(graph.And)},
		{"bitor", "bitor(a, b)", 2, 2, folding(graph.Or)},
		{"bitxor", "bitxor(a, b)", 2, 2, folding(graph.Xor)},
		{"bitshl", "bitshl(a, 1)", 2, 2, folding(graph.ShiftLeft)},
		{"bitshr", "bitshr(a, 1)", 2, 2, folding(graph.ShiftRight)},
	}
}

const useAList = "a list of its values can stand in, as in [0, 7, 10, 7][self]"

// missingFunctions has advice on those that people look for.
var missingFunctions = map[string]string{
	"pow":   "write a ** b",
	"mod":   "write a % b",
	"int":   "write floor(a)",
	"rand":  "write chance(0.5) or random(6)",
	"count": "write neighbors(1)",
	"sum":   "write total()",
	"sin":   useAList,
	"cos":   useAList,
	"log":   useAList,
}

func findFunction(name string) (function, bool) {
	for _, f := range functions() {
		if f.name == settings.Fold(name) {
			return f, true
		}
	}
	return function{}, false
}

func (t *translator) call(name string, args []ast.Node, at span) *part {
	if advice := caseAdvice(name); advice != "" {
		return t.fail(at, advice)
	}
	if advice := missingFunctions[settings.Fold(name)]; advice != "" {
		return t.fail(at, fmt.Sprintf("a formula has no %s; %s", name, advice))
	}
	f, ok := findFunction(name)
	if !ok {
		var known []string
		for _, f := range functions() {
			known = append(known, f.name)
		}
		if nearest, near := settings.Nearest(name, known); near {
			return t.fail(at, fmt.Sprintf("%q is not a function; did you mean %q?", name, nearest))
		}
		return t.fail(at, fmt.Sprintf("%q is not a function; they are %s", name, strings.Join(known, ", ")))
	}
	if len(args) < f.least || len(args) > f.most {
		return t.fail(at, fmt.Sprintf("%s cannot take %d values; write %s", f.name, len(args), f.example))
	}
	return f.translate(t, args, span{at.first, at.first + 1})
}

// folding makes the function that applies an op to its arguments, from left to right.
func folding(op graph.Op) func(*translator, []ast.Node, span) *part {
	return func(t *translator, args []ast.Node, at span) *part {
		parts := []*part{t.value(args[0])}
		result := parts[0].node
		for _, arg := range args[1:] {
			parts = append(parts, t.value(arg))
			result = t.Apply(op, result, t.value(arg).node)
		}
		return made(result, at, parts...)
	}
}

func ofOne(f func(*translator, *graph.Node) *graph.Node) func(*translator, []ast.Node, span) *part {
	return func(t *translator, args []ast.Node, at span) *part {
		arg := t.value(args[0])
		return made(f(t, arg.node), at, arg)
	}
}

func (t *translator) floor(n *graph.Node) *graph.Node { return t.Apply(graph.Floor, n) }
func (t *translator) ceil(n *graph.Node) *graph.Node  { return t.negative(t.floor(t.negative(n))) }
func (t *translator) sqrt(n *graph.Node) *graph.Node  { return t.Apply(graph.Sqrt, n) }
func (t *translator) exp(n *graph.Node) *graph.Node   { return t.Apply(graph.Exp, n) }

// abs compares with 0 as well, so that its range shows that it is never negative.
func (t *translator) abs(n *graph.Node) *graph.Node {
	return t.Apply(graph.Max, t.Apply(graph.Max, n, t.negative(n)), t.Whole(0))
}

// round takes halves away from 0.
func (t *translator) round(n *graph.Node) *graph.Node {
	if !n.Real {
		return n
	}
	size := t.floor(t.Apply(graph.Add, t.abs(n), t.Real(0.5)))
	return t.Apply(graph.Select, t.Apply(graph.Less, n, t.Whole(0)), t.negative(size), size)
}

func (t *translator) neighbors(args []ast.Node, at span) *part {
	counts, set := t.member(t.Neighbor(), args[0], t.floor)
	if state := set.node; state != nil && state.IsConstant() && counts.High == 0 {
		return t.fail(set.tokens, fmt.Sprintf("there is no such state; they are 0 to %d", t.scope.States-1))
	}
	return t.sum(counts, args[1:], made(nil, at, set))
}

func (t *translator) total(args []ast.Node, at span) *part {
	return t.sum(t.Neighbor(), args, made(nil, at))
}

// mean is the total, divided by that of the weights.
func (t *translator) mean(args []ast.Node, at span) *part {
	total := t.total(args, at)
	if t.err != nil {
		return total
	}
	return made(t.Apply(graph.Divide, total.node, t.Whole(int64(total.node.Stencil.Total))), total.tokens)
}

// sum completes a call that adds up a term, over the rule's neighborhood or that which its last argument names.
func (t *translator) sum(term *graph.Node, shapeArg []ast.Node, call *part) *part {
	shape := ""
	if len(shapeArg) > 0 {
		at := t.tokenOf(shapeArg[0])
		name, ok := shapeArg[0].(*ast.StringNode)
		if !ok {
			return t.fail(at, `this must be a neighborhood in quotes, such as "edge"; for several states, write [1, 2]`)
		}
		shape = name.Value
		call.tokens = call.tokens.join(at)
	}
	stencil, err := t.scope.Stencil(shape)
	if err != nil {
		return t.fail(span{call.tokens.last, call.tokens.last}, err.Error())
	}
	call.node = t.Sum(stencil, term)
	t.sums[call.node] = true
	if len(t.sums) > maxSums {
		return t.fail(call.tokens, fmt.Sprintf("a formula may count or total in at most %d different ways", maxSums))
	}
	return call
}

func (t *translator) at(args []ast.Node, at span) *part {
	var offset graph.Offset
	var parts []*part
	for axis, arg := range args {
		distance := t.value(arg)
		n := distance.node
		switch {
		case n.Real || !n.IsConstant():
			return t.fail(distance.tokens, "an offset must be a constant whole number, as in at(0, -1)")
		case axis >= t.scope.Dims && n.Low != 0:
			return t.fail(distance.tokens, fmt.Sprintf("the world has no axis %s", axisNames[axis]))
		case max(n.Low, -n.Low) > int64(t.scope.MaxReach):
			return t.fail(distance.tokens,
				fmt.Sprintf("in %dD an offset is at most %d", t.scope.Dims, t.scope.MaxReach))
		}
		offset[axis] = int(n.Low)
		parts = append(parts, distance)
	}
	return made(t.Cell(offset), at, parts...)
}

// throw returns the dice of the call at some tokens. Calls are numbered in the order of the text.
func (t *translator) throw(at span) *graph.Node {
	earlier := 0
	for i, token := range t.src.tokens[:at.first] {
		if !token.Is(lexer.Identifier) || !t.src.tokens[i+1].Is(lexer.Bracket, "(") {
			continue
		}
		if name := settings.Fold(token.Value); name == "chance" || name == "random" {
			earlier++
		}
	}
	return t.Dice(earlier)
}

// faces is how many values a throw has.
const faces = 1 << graph.DiceDigits

func (t *translator) chance(args []ast.Node, at span) *part {
	p := t.value(args[0])
	nearestFace := t.Apply(graph.Add, t.Apply(graph.Multiply, p.node, t.Real(faces)), t.Real(0.5))
	return made(t.Apply(graph.Less, t.throw(at), t.Clamp(nearestFace, 0, faces)), at, p).asTruth()
}

func (t *translator) random(args []ast.Node, at span) *part {
	n := t.value(args[0])
	scaled := t.Apply(graph.Multiply, t.throw(at), t.Clamp(n.node, 0, math.MaxInt32))
	return made(t.Apply(graph.ShiftRight, scaled, t.Whole(graph.DiceDigits)), at, n)
}
