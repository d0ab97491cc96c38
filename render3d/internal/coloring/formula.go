package coloring

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"strconv"
)

// A Cell is all that a formula knows.
type Cell struct {
	// Tint runs from 0 to 1, as [Tint.Range] says.
	Tint float64
	// Offset is from the middle of the pattern's bounds to the cell's center. HalfSize is half the size of the bounds.
	Offset, HalfSize [3]float64
	// Radius is how far the farthest cell is from that middle.
	Radius float64
	// Up is 1 or -1: the way that is up along y.
	Up float64
}

// A formula is one piece of arithmetic in two forms: for the shaders, and for the processor.
type formula struct {
	glsl  string
	value func(Cell) float64
}

// variables are the names that a formula may use. Their GLSL is in terms of paint.glsl.
var variables = map[string]formula{
	"tint":   {"tint", func(c Cell) float64 { return c.Tint }},
	"up":     {"up", func(c Cell) float64 { return c.Up }},
	"radius": {"radius", func(c Cell) float64 { return c.Radius }},
	"x":      {"offset.x", func(c Cell) float64 { return c.Offset[0] }},
	"y":      {"offset.y", func(c Cell) float64 { return c.Offset[1] }},
	"z":      {"offset.z", func(c Cell) float64 { return c.Offset[2] }},
	"halfX":  {"halfSize.x", func(c Cell) float64 { return c.HalfSize[0] }},
	"halfY":  {"halfSize.y", func(c Cell) float64 { return c.HalfSize[1] }},
	"halfZ":  {"halfSize.z", func(c Cell) float64 { return c.HalfSize[2] }},
}

// The functions that a formula may call have the names that GLSL gives them.
var (
	functionsOfOne = map[string]func(float64) float64{
		"abs": math.Abs, "floor": math.Floor, "sqrt": math.Sqrt, "sin": math.Sin, "cos": math.Cos,
	}
	functionsOfTwo = map[string]func(float64, float64) float64{
		"min": math.Min, "max": math.Max, "pow": math.Pow, "atan": math.Atan2,
	}
)

var operators = map[token.Token]func(a, b float64) float64{
	token.ADD: func(a, b float64) float64 { return a + b },
	token.SUB: func(a, b float64) float64 { return a - b },
	token.MUL: func(a, b float64) float64 { return a * b },
	token.QUO: func(a, b float64) float64 { return a / b },
}

// mustCompile is for the formulas of the modes, which are part of the program.
func mustCompile(text string) formula {
	compiled, err := compile(text)
	if err != nil {
		panic(fmt.Sprintf("the color formula %q: %v", text, err))
	}
	return compiled
}

// compile reads an expression of real numbers, written as in Go.
func compile(text string) (formula, error) {
	tree, err := parser.ParseExpr(text)
	if err != nil {
		return formula{}, err
	}
	return translate(tree)
}

func translate(node ast.Expr) (formula, error) {
	switch node := node.(type) {
	case *ast.ParenExpr:
		return translate(node.X)
	case *ast.BasicLit:
		return number(node.Value)
	case *ast.Ident:
		if variable, known := variables[node.Name]; known {
			return variable, nil
		}
	case *ast.UnaryExpr:
		if node.Op == token.SUB {
			return applyToOne("-", func(a float64) float64 { return -a }, node.X)
		}
	case *ast.BinaryExpr:
		if operator := operators[node.Op]; operator != nil {
			return applyToTwo("(%s "+node.Op.String()+" %s)", operator, node.X, node.Y)
		}
	case *ast.CallExpr:
		if function, named := node.Fun.(*ast.Ident); named {
			return call(function.Name, node.Args)
		}
	}
	return formula{}, fmt.Errorf("what starts at column %d has no meaning", node.Pos())
}

func number(text string) (formula, error) {
	n, err := strconv.ParseFloat(text, 64)
	// With an exponent, a whole number is a float in GLSL too.
	return formula{strconv.FormatFloat(n, 'e', -1, 64), func(Cell) float64 { return n }}, err
}

func call(name string, arguments []ast.Expr) (formula, error) {
	if function := functionsOfOne[name]; function != nil && len(arguments) == 1 {
		return applyToOne(name, function, arguments[0])
	}
	if function := functionsOfTwo[name]; function != nil && len(arguments) == 2 {
		return applyToTwo(name+"(%s, %s)", function, arguments[0], arguments[1])
	}
	return formula{}, fmt.Errorf("there is no function %s of %d numbers", name, len(arguments))
}

func applyToOne(name string, function func(float64) float64, argument ast.Expr) (formula, error) {
	a, err := translate(argument)
	value := func(c Cell) float64 { return function(a.value(c)) }
	return formula{name + "(" + a.glsl + ")", value}, err
}

func applyToTwo(format string, function func(a, b float64) float64, first, second ast.Expr) (formula, error) {
	a, err := translate(first)
	if err != nil {
		return formula{}, err
	}
	b, err := translate(second)
	value := func(c Cell) float64 { return function(a.value(c), b.value(c)) }
	return formula{fmt.Sprintf(format, a.glsl, b.glsl), value}, err
}
