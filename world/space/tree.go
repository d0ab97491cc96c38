package space

import (
	"iter"
	"math/big"
)

// MaxLevel is the level of the largest node, which spans every valid coordinate.
const MaxLevel = 62

// A Node is an immutable cube of side 2^Level. It is either a leaf, a grid whose
// corner is the origin, or 2^dims children: bit a of a child's index says that it
// is the upper half on axis a. A nil Node is empty. Nodes are shared, so a few
// can stand for astronomically many cells.
type Node struct {
	Level    int
	Children []*Node
	Leaf     *Grid
}

// A Tree is a node placed in the middle of space.
type Tree struct {
	Dims int
	Root *Node
}

// TreeCorner returns the lowest corner of a root of the given level. In 2D the
// center is (0, 1), as in macrocell files, so that their nodes can be used as they are.
func TreeCorner(dims, level int) Point {
	var corner Point
	for axis := range dims {
		corner[axis] = -1 << (level - 1)
	}
	if dims == 2 {
		corner[1]++
	}
	return corner
}

func (t *Tree) corner() Point {
	if t.Root == nil {
		return Point{}
	}
	return TreeCorner(t.Dims, t.Root.Level)
}

// ChildCorner returns the corner of child i of a node of the given level at corner.
func ChildCorner(corner Point, level, i int) Point {
	for axis := 0; i != 0; axis, i = axis+1, i>>1 {
		corner[axis] += int64(i&1) << (level - 1)
	}
	return corner
}

// Cube returns the box of side 2^level with dims axes at corner.
func Cube(corner Point, dims, level int) Box {
	box := Box{corner, corner}
	for axis := range dims {
		box.Max[axis] += 1<<level - 1
	}
	return box
}

// fold computes a value for the root from its leaves, visiting each distinct node once.
func fold[T any](root *Node, empty T, leaf func(*Grid) T, join func(sum T, parent *Node, i int, child T) T) T {
	known := map[*Node]T{nil: empty}
	var visit func(*Node) T
	visit = func(node *Node) T {
		value, ok := known[node]
		if ok {
			return value
		}
		value = empty
		if node.Leaf != nil {
			value = leaf(node.Leaf)
		}
		for i, child := range node.Children {
			value = join(value, node, i, visit(child))
		}
		known[node] = value
		return value
	}
	return visit(root)
}

// Population counts the cells that are not dead.
func (t *Tree) Population() *big.Int {
	return fold(t.Root, new(big.Int),
		func(leaf *Grid) *big.Int { return big.NewInt(leaf.Population()) },
		func(sum *big.Int, _ *Node, _ int, child *big.Int) *big.Int { return new(big.Int).Add(sum, child) })
}

// Bounds returns the smallest box around the cells that are not dead.
func (t *Tree) Bounds() Box {
	return fold(t.Root, NoBox(), (*Grid).Bounds, func(sum Box, parent *Node, i int, child Box) Box {
		return sum.Union(child.Translate(ChildCorner(Point{}, parent.Level, i)))
	}).Translate(t.corner())
}

// MaxState returns the highest state of any cell.
func (t *Tree) MaxState() uint8 {
	higher := func(highest uint8, _ *Node, _ int, child uint8) uint8 { return max(highest, child) }
	return fold(t.Root, 0, (*Grid).MaxState, higher)
}

// ExpandedBytes estimates the memory that the tree would take as [Cells].
func (t *Tree) ExpandedBytes() float64 {
	chunk := NewCells(t.Dims).BytesFor(Box{}, int(t.MaxState())+1)
	ofLeaf := func(*Grid) float64 { return chunk }
	// In one or two dimensions, the leaves under a node of this level share a chunk.
	const chunkLevel = 6
	join := func(sum float64, parent *Node, _ int, child float64) float64 {
		if parent.Level <= chunkLevel && t.Dims < 3 {
			return max(sum, child)
		}
		return sum + child
	}
	return fold(t.Root, 0, ofLeaf, join)
}

// Chunks visits every leaf at every one of its places. Check [Tree.ExpandedBytes] first.
func (t *Tree) Chunks() iter.Seq[*Grid] { return t.Root.Leaves(t.corner()) }

// Leaves visits the leaves under a node whose corner is given, each at its place.
func (n *Node) Leaves(corner Point) iter.Seq[*Grid] {
	return func(yield func(*Grid) bool) { n.visit(corner, yield) }
}

func (n *Node) visit(corner Point, yield func(*Grid) bool) bool {
	if n == nil {
		return true
	}
	if n.Leaf != nil {
		return yield(n.Leaf.Translate(corner))
	}
	for i, child := range n.Children {
		if !child.visit(ChildCorner(corner, n.Level, i), yield) {
			return false
		}
	}
	return true
}

// Bytes returns the memory that the tree takes as it is.
func (t *Tree) Bytes() int64 {
	// These are beyond the leaf's grid, and a child's share of its parent.
	const leafBytes, childBytes = 48, 20
	var total int64
	type nothing struct{} // a shared node counts once, so nothing is passed up to its parents
	countLeaf := func(leaf *Grid) nothing {
		total += leafBytes + leaf.Bytes()
		return nothing{}
	}
	countChild := func(nothing, *Node, int, nothing) nothing {
		total += childBytes
		return nothing{}
	}
	fold(t.Root, nothing{}, countLeaf, countChild)
	return total
}
