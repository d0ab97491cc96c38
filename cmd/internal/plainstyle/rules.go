package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fzipp/gocyclo"
)

const (
	maxColumns    = 120
	tabColumns    = 4
	maxComplexity = 15
)

// A fault is a breach of a rule.
type fault struct {
	line    int
	message string
}

// check returns the faults of a file, in the order of their lines. Generated code has none.
func check(name string, source []byte) ([]fault, error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil || ast.IsGenerated(file) {
		return nil, err
	}
	faults := longLines(string(source))
	report := func(node ast.Node, message string) {
		faults = append(faults, fault{positions.Position(node.Pos()).Line, message})
	}
	for _, function := range functions(file) {
		if complexity := gocyclo.Complexity(function); complexity > maxComplexity {
			report(function, fmt.Sprintf("the cyclomatic complexity is %d, over %d", complexity, maxComplexity))
		}
	}
	for node := range ast.Preorder(file) {
		header := headerStatement(node)
		if targets := assigned(header); slices.ContainsFunc(targets, isState) {
			target := types.ExprString(targets[slices.IndexFunc(targets, isState)])
			report(header, "the header assigns to "+target+"; do that on a line of its own")
		}
	}
	slices.SortStableFunc(faults, func(a, b fault) int { return a.line - b.line })
	return faults, nil
}

func longLines(source string) []fault {
	var faults []fault
	for i, line := range strings.Split(source, "\n") {
		line = strings.TrimSuffix(line, "\r")
		columns := utf8.RuneCountInString(line) + (tabColumns-1)*strings.Count(line, "\t")
		isDirective := strings.HasPrefix(line, "//go:") // which cannot be wrapped
		if columns > maxColumns && !isDirective {
			message := fmt.Sprintf("the line has %d columns, over %d", columns, maxColumns)
			faults = append(faults, fault{i + 1, message})
		}
	}
	return faults
}

// functions returns the outermost functions, which include the literals in a package's tables.
func functions(file *ast.File) []ast.Node {
	var found []ast.Node
	ast.Inspect(file, func(node ast.Node) bool {
		switch node.(type) {
		case *ast.FuncDecl, *ast.FuncLit:
			found = append(found, node)
			return false
		}
		return true
	})
	return found
}

// headerStatement returns what comes before the semicolon of an if or a switch, or nil.
func headerStatement(node ast.Node) ast.Stmt {
	switch node := node.(type) {
	case *ast.IfStmt:
		return node.Init
	case *ast.SwitchStmt:
		return node.Init
	case *ast.TypeSwitchStmt:
		return node.Init
	}
	return nil
}

// assigned returns what a statement changes. In a header, := changes nothing, for all its variables are new.
func assigned(statement ast.Stmt) []ast.Expr {
	switch statement := statement.(type) {
	case *ast.AssignStmt:
		if statement.Tok != token.DEFINE {
			return statement.Lhs
		}
	case *ast.IncDecStmt:
		return []ast.Expr{statement.X}
	}
	return nil
}

// isState says whether a reader must notice an assignment to target: to anything but err and the blank.
func isState(target ast.Expr) bool {
	name, isName := target.(*ast.Ident)
	return !isName || name.Name != "err" && name.Name != "_"
}
