package formula

import (
	"strconv"

	"github.com/voxlife/voxlife/rules/graph"
)

// Parts returns the nodes whose values [Formula.Explain] needs.
func (f *Formula) Parts() []*graph.Node {
	var nodes []*graph.Node
	f.root.visit(map[*part]bool{}, func(p *part) []*part { return p.children }, func(p *part) {
		if p.node != nil {
			nodes = append(nodes, p.node)
		}
	})
	return nodes
}

// visit calls do for each part not yet seen, after those that below returns for it.
func (p *part) visit(seen map[*part]bool, below func(*part) []*part, do func(*part)) {
	if seen[p] {
		return
	}
	seen[p] = true
	for _, child := range below(p) {
		child.visit(seen, below, do)
	}
	do(p)
}

// Explain gives the value of each part that decides the cell in an evaluator's first lane, as "neighbors(1) is 3".
// It leaves out constants, and what a condition has made irrelevant.
func (f *Formula) Explain(values *graph.Evaluator) []string {
	taken := func(p *part) []*part {
		if p.flow == everyChild {
			return p.children
		}
		holds := valueOf(values, p.children[0].node) != 0
		switch {
		case p.flow == branching && !holds:
			return []*part{p.children[0], p.children[2]}
		case p.flow == whileTrue && !holds, p.flow == whileFalse && holds:
			return p.children[:1]
		}
		return p.children[:2]
	}
	var lines []string
	said := map[string]bool{}
	f.root.visit(map[*part]bool{}, taken, func(p *part) {
		if p.node == nil || p.node.IsConstant() || p.shownAs == hidden {
			return
		}
		line := p.shownAs + " is " + p.spell(values)
		if !said[line] {
			said[line] = true
			lines = append(lines, line)
		}
	})
	return lines
}

func valueOf(values *graph.Evaluator, n *graph.Node) float64 {
	if n.Real {
		return values.Real(n)[0]
	}
	return float64(values.Whole(n)[0])
}

func (p *part) spell(values *graph.Evaluator) string {
	const shownDigits = 6
	switch {
	case p.isTruth:
		return strconv.FormatBool(valueOf(values, p.node) != 0)
	case p.node.Real:
		return strconv.FormatFloat(valueOf(values, p.node), 'g', shownDigits, 64)
	}
	return strconv.FormatInt(values.Whole(p.node)[0], 10)
}
