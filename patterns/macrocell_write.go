package patterns

import (
	"errors"
	"fmt"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

func encodeMacrocell(w *output, p *Pattern, limit int64) error {
	tree, ok := p.Cells.(*space.Tree)
	if !ok || tree.Dims != 2 || tree.Root != nil && tree.Root.Level < 4 {
		var err error
		tree, err = buildTree(p.Cells, limit)
		if err != nil {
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
	writer := macrocellWriter{
		output: w,
		lines:  map[string]int{},
		small:  map[*space.Node]int{},
		large:  map[*space.Node]int{},
	}
	writer.node(tree.Root)
	return nil
}

// buildTree makes each chunk of the cells a leaf.
func buildTree(source space.Source, limit int64) (*space.Tree, error) {
	center := space.ChildCorner(space.TreeCorner(2, 1), 1, 3)
	cells, err := space.Collect(space.Moved(source, space.Point{}.Sub(center)), 2, limit)
	if err != nil {
		return nil, err
	}
	level, bounds := chunkLevel+1, source.Bounds()
	for !space.Cube(space.TreeCorner(2, level), 2, level).Covers(bounds) {
		level++
		if level > space.MaxLevel {
			return nil, errors.New("the cells lie too far out for a macrocell file")
		}
	}
	tree := &space.Tree{Dims: 2}
	for chunk := range cells.Chunks() {
		link, within := &tree.Root, chunk.Box().Min.Add(center).Sub(space.TreeCorner(2, level))
		for l := level; l > chunkLevel; l-- {
			if *link == nil {
				*link = &space.Node{Level: l, Children: make([]*space.Node, 4)}
			}
			link = &(*link).Children[within[0]>>(l-1)&1+within[1]>>(l-1)&1*2]
		}
		*link = &space.Node{Level: chunkLevel, Leaf: chunk.Translate(space.Point{}.Sub(chunk.Box().Min))}
	}
	return tree, nil
}

// A macrocellWriter remembers the numbers of the lines and nodes that it has written, so as to write each once.
type macrocellWriter struct {
	*output
	count int
	// lines and small, the nodes below chunkLevel, are those of the present section.
	lines map[string]int
	small map[*space.Node]int
	large map[*space.Node]int
}

// number returns the number of a line, writing it if it is new.
func (w *macrocellWriter) number(line string) int {
	if w.lines[line] == 0 {
		w.count++
		w.lines[line] = w.count
		w.printf("%s\n", line)
	}
	return w.lines[line]
}

// endLongSection may be called only before a node of chunkLevel, when no small node awaits its parent.
func (w *macrocellWriter) endLongSection() {
	if len(w.lines) >= sectionLines {
		w.printf("%s\n", sectionMark)
		clear(w.lines)
		clear(w.small)
	}
}

func (w *macrocellWriter) inner(level int, child func(i int) int) int {
	if level == chunkLevel {
		w.endLongSection()
	}
	children := [4]int{child(0), child(1), child(2), child(3)}
	if children == [4]int{} {
		return 0
	}
	return w.number(fmt.Sprint(level, children[0], children[1], children[2], children[3]))
}

func (w *macrocellWriter) node(node *space.Node) int {
	if node == nil {
		return 0
	}
	written := w.large
	if node.Level < chunkLevel {
		written = w.small
	}
	n, known := written[node]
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
	written[node] = n
	return n
}

func (w *macrocellWriter) square(grid *space.Grid, corner space.Point, level int) int {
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
