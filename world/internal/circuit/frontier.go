package circuit

import (
	"math"
	"slices"

	"github.com/voxlife/voxlife/rules/graph"
)

// A frontier is some whole nodes from which another's value follows. If they have few digits in all,
// that value can be tabulated, whatever its ops are.
type frontier struct {
	nodes  []*graph.Node
	digits int
}

// widestTable is the most digits that a table is made for.
const widestTable = 18

// tooWide stands for any frontier with more.
var tooWide = frontier{digits: math.MaxInt32}

func frontierOf(n *graph.Node) frontier {
	if n.Op == graph.Constant {
		return frontier{}
	}
	return frontier{}.with(frontier{nodes: []*graph.Node{n}})
}

// with returns the union of two frontiers.
func (f frontier) with(other frontier) frontier {
	if max(f.digits, other.digits) > widestTable {
		return tooWide
	}
	f.nodes = slices.Clip(f.nodes)
	for _, n := range other.nodes {
		if !slices.Contains(f.nodes, n) {
			f.nodes = append(f.nodes, n)
			f.digits += widthOf(n.Low, n.High)
		}
	}
	if f.digits > widestTable {
		return tooWide
	}
	return f
}

// covers reports whether a frontier has all the nodes of another.
func (f frontier) covers(other frontier) bool {
	return other.digits <= f.digits && f.with(other).digits == f.digits
}

// frontiers finds two for each node, and remembers them.
type frontiers struct{ deep, narrow map[*graph.Node]frontier }

func newFrontiers() frontiers {
	return frontiers{map[*graph.Node]frontier{}, map[*graph.Node]frontier{}}
}

// deepest returns the leaves that a node depends on.
func (fs frontiers) deepest(n *graph.Node) frontier {
	if n.Op.IsLeaf() {
		return frontierOf(n)
	}
	f, known := fs.deep[n]
	if !known {
		for _, arg := range n.Args {
			f = f.with(fs.deepest(arg))
		}
		fs.deep[n] = f
	}
	return f
}

// narrowest returns the nearest nodes below one that are leaves, or that narrow.
func (fs frontiers) narrowest(n *graph.Node) frontier {
	f, known := fs.narrow[n]
	if known {
		return f
	}
	for _, arg := range n.Args {
		if arg.Op.IsLeaf() || fs.narrows(arg) {
			f = f.with(frontierOf(arg))
		} else {
			f = f.with(fs.narrowest(arg))
		}
	}
	if f.digits <= widestTable {
		f = fs.withoutRepeats(f)
	}
	fs.narrow[n] = f
	return f
}

// narrows reports whether a node has clearly fewer digits than those that it follows from, as a comparison has.
func (fs frontiers) narrows(n *graph.Node) bool {
	return !n.Real && widthOf(n.Low, n.High)+1 < fs.narrowest(n).digits
}

// withoutRepeats leaves out the nodes that follow from leaves that the frontier has anyway.
func (fs frontiers) withoutRepeats(f frontier) frontier {
	var kept frontier
	for _, n := range f.nodes {
		if n.Op.IsLeaf() || !f.covers(fs.deepest(n)) {
			kept = kept.with(frontierOf(n))
		}
	}
	return kept
}
