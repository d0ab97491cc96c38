package patterns

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

// A macrocell is the nodes of a file so far, by number. An empty node is nil, so its level is kept beside it.
type macrocell struct {
	nodes  []*space.Node
	levels []int
}

const bytesPerNode = 400

func decodeMacrocell(t *text, limit int64) (*Pattern, error) {
	p, m := &Pattern{Dims: 2, Placed: true}, macrocell{nodes: []*space.Node{nil}, levels: []int{0}}
	for line, ok := t.next(); ok; line, ok = t.next() {
		var err error
		switch {
		case line == "" || line[0] == '[' || strings.HasPrefix(line, "#FRAME"):
		case strings.HasPrefix(line, "#R"):
			p.Rule = strings.TrimSpace(line[2:])
		case strings.HasPrefix(line, "#G"):
			p.Generation, err = parseGeneration(strings.TrimSpace(line[2:]))
		case line[0] == '#':
			p.readTagged(line)
		case strings.ContainsAny(line[:1], ".*$"):
			err = m.readSquare(line)
		default:
			err = m.readNode(line)
		}
		if err == nil {
			err = space.CheckMemory("the pattern", float64(len(m.nodes))*bytesPerNode, limit)
		}
		if err != nil {
			return nil, t.at(err)
		}
	}
	root, err := trimRoot(m.nodes[len(m.nodes)-1])
	p.Cells = &space.Tree{Dims: 2, Root: root}
	return p, err
}

func (m *macrocell) add(node *space.Node) {
	m.levels = append(m.levels, node.Level)
	if node.Leaf != nil && node.Leaf.Empty() || node.Leaf == nil && !slices.ContainsFunc(node.Children, isPresent) {
		node = nil
	}
	m.nodes = append(m.nodes, node)
}

func isPresent(node *space.Node) bool { return node != nil }

func (m *macrocell) readSquare(line string) error {
	leaf := space.NewGrid(space.Cube(space.Point{}, 2, 3))
	var at space.Point
	for _, mark := range line {
		switch {
		case mark == '$':
			at = space.Point{-1, at[1] + 1}
		case mark == '*' && leaf.Box().Contains(at):
			leaf.Set(at, 1)
		case mark != '.':
			return fmt.Errorf("%q is not an 8x8 square of ., * and $", brief(line))
		}
		at[0]++
	}
	m.add(&space.Node{Level: 3, Leaf: leaf})
	return nil
}

func (m *macrocell) readNode(line string) error {
	var numbers []int
	for field := range strings.FieldsSeq(line) {
		if n, err := strconv.Atoi(field); err == nil && n >= 0 && len(numbers) < 6 {
			numbers = append(numbers, n)
		} else {
			numbers = nil
			break
		}
	}
	if len(numbers) != 5 || numbers[0] < 1 {
		return fmt.Errorf("%q is not a level and four children", brief(line))
	}
	node := &space.Node{Level: numbers[0]}
	if node.Level == 1 {
		node.Leaf = space.NewGrid(space.Cube(space.Point{}, 2, 1))
	}
	for i, n := range numbers[1:] {
		switch {
		case node.Leaf != nil && n > 255:
			return fmt.Errorf("state %d is above the limit of 255", n)
		case node.Leaf != nil:
			node.Leaf.Set(space.ChildCorner(space.Point{}, 1, i), uint8(n))
		case n >= len(m.nodes):
			return fmt.Errorf("the child %d has not been defined yet", n)
		case n != 0 && m.levels[n] != node.Level-1:
			return fmt.Errorf("the child %d is of level %d, not %d", n, m.levels[n], node.Level-1)
		default:
			node.Children = append(node.Children, m.nodes[n])
		}
	}
	m.add(node)
	return nil
}

// trimRoot cuts the empty border off a root that is larger than the coordinates are.
func trimRoot(root *space.Node) (*space.Node, error) {
	for root != nil && root.Level > space.MaxLevel {
		middle := &space.Node{Level: root.Level - 1, Children: make([]*space.Node, 4)}
		for i, child := range root.Children {
			if child == nil {
				continue
			}
			if middle.Children[i] = child.Children[3-i]; slices.ContainsFunc(slices.Delete(slices.Clone(child.Children), 3-i, 4-i), isPresent) {
				return nil, errOutOfRange
			}
		}
		root = middle
	}
	return root, nil
}

func encodeMacrocell(w *output, p *Pattern, limit int64) error {
	tree, ok := p.Cells.(*space.Tree)
	if !ok || tree.Dims != 2 || tree.Root != nil && tree.Root.Level < 4 {
		var err error
		if tree, err = buildTree(p.Cells, limit); err != nil {
			return err
		}
	}
	w.printf("[M2] (voxlife)\n")
	if p.Rule != "" {
		w.printf("#R %s\n", p.Rule)
	}
	if p.Generation != 0 {
		w.printf("#G %d\n", p.Generation)
	}
	p.writeCredits(w, "#N ", "#O ", "#C ")
	writer := macrocellWriter{w, map[string]int{}, map[*space.Node]int{nil: 0}}
	writer.node(tree.Root)
	return nil
}

// buildTree makes each chunk of the cells a leaf.
func buildTree(source space.Source, limit int64) (*space.Tree, error) {
	const leafLevel = 6 // the side of a 2D chunk
	center := space.ChildCorner(space.TreeCorner(2, 1), 1, 3)
	cells, err := space.Collect(space.Moved(source, space.Point{}.Sub(center)), 2, limit)
	if err != nil {
		return nil, err
	}
	level, bounds := leafLevel+1, source.Bounds()
	for !space.Cube(space.TreeCorner(2, level), 2, level).Covers(bounds) {
		if level++; level > space.MaxLevel {
			return nil, errors.New("the cells lie too far out for a macrocell file")
		}
	}
	tree := &space.Tree{Dims: 2}
	for chunk := range cells.Chunks() {
		link, within := &tree.Root, chunk.Box().Min.Add(center).Sub(space.TreeCorner(2, level))
		for l := level; l > leafLevel; l-- {
			if *link == nil {
				*link = &space.Node{Level: l, Children: make([]*space.Node, 4)}
			}
			link = &(*link).Children[within[0]>>(l-1)&1+within[1]>>(l-1)&1*2]
		}
		*link = &space.Node{Level: leafLevel, Leaf: chunk.Translate(space.Point{}.Sub(chunk.Box().Min))}
	}
	return tree, nil
}

type macrocellWriter struct {
	*output
	lines map[string]int
	nodes map[*space.Node]int
}

// number returns the number of a line, writing it if it is new.
func (w macrocellWriter) number(line string) int {
	if w.lines[line] == 0 {
		w.lines[line] = len(w.lines) + 1
		w.printf("%s\n", line)
	}
	return w.lines[line]
}

func (w macrocellWriter) inner(level int, child func(i int) int) int {
	children := [4]int{child(0), child(1), child(2), child(3)}
	if children == [4]int{} {
		return 0
	}
	return w.number(fmt.Sprint(level, children[0], children[1], children[2], children[3]))
}

func (w macrocellWriter) node(node *space.Node) int {
	n, known := w.nodes[node]
	switch {
	case known:
	case node.Leaf != nil || node.Level == 3:
		grid := space.NewGrid(space.Cube(space.Point{}, 2, node.Level))
		for leaf := range node.Leaves(space.Point{}) {
			grid.Paste(leaf)
		}
		n = w.square(grid, space.Point{}, node.Level)
	default:
		n = w.inner(node.Level, func(i int) int { return w.node(node.Children[i]) })
	}
	w.nodes[node] = n
	return n
}

func (w macrocellWriter) square(grid *space.Grid, corner space.Point, level int) int {
	if level == 0 {
		return int(grid.At(corner))
	}
	if level > 3 || w.states > 2 {
		return w.inner(level, func(i int) int { return w.square(grid, space.ChildCorner(corner, level, i), level-1) })
	}
	var line strings.Builder
	for y := range int64(8) {
		for row := grid.Plane(0).Bits(corner.Add(space.Point{0, y}), 8); row != 0; row >>= 1 {
			line.WriteByte(".*"[row&1])
		}
		line.WriteByte('$')
	}
	rows := strings.TrimRight(line.String(), "$")
	if rows == "" {
		return 0
	}
	return w.number(rows + "$")
}
