package hashlife

import (
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/voxlife/voxlife/world/space"
)

func (e *universe) rootBox() space.Box {
	return space.Cube(space.TreeCorner(e.dims, e.level), e.dims, e.level)
}

// nodes visits the nodes of one level that are not empty and meet box, with their corners.
func (e *universe) nodes(box space.Box, level int) iter.Seq2[id, space.Point] {
	return func(yield func(id, space.Point) bool) {
		var visit func(node id, at int, corner space.Point) bool
		visit = func(node id, at int, corner space.Point) bool {
			if node == 0 || space.Cube(corner, e.dims, at).Intersect(box).Empty() {
				return true
			}
			if at <= level {
				return yield(node, corner)
			}
			for i, child := range e.stores[at].key(node) {
				if !visit(child, at-1, space.ChildCorner(corner, at, i)) {
					return false
				}
			}
			return true
		}
		visit(e.root, e.level, e.rootBox().Min)
	}
}

func (e *universe) gridOf(node id) *space.Grid { return e.leaves.toGrid(&e.stores, node) }

func (e *universe) Read(dst *space.Grid) {
	for leaf, corner := range e.nodes(dst.Box(), e.gridLevel) {
		dst.Paste(e.gridOf(leaf).Translate(corner))
	}
}

func (e *universe) Write(src *space.Grid) error {
	if world := e.spec.Topology.Box(); !world.Covers(src.Box()) {
		src = src.Crop(src.Box().Intersect(world))
	}
	if e.full() {
		e.collect(true)
	}
	if e.full() {
		return space.CheckMemory("the world", float64(2*e.Memory()), e.spec.MaxMemory)
	}
	// The largest root covers the whole world.
	for bounds := src.Bounds(); !e.rootBox().Covers(bounds); e.level++ {
		e.root = e.surround(e.root, e.level)
	}
	e.root = e.paste(e.root, e.level, e.rootBox().Min, src)
	return nil
}

// paste returns the node at corner with src written over it.
func (e *universe) paste(node id, level int, corner space.Point, src *space.Grid) id {
	if space.Cube(corner, e.dims, level).Intersect(src.Box()).Empty() {
		return node
	}
	if level == e.gridLevel {
		grid := e.gridOf(node).Translate(corner)
		grid.Paste(src)
		return e.leaves.fromGrid(&e.stores, grid)
	}
	var children [maxChildren]id
	for i := range e.children {
		children[i] = e.paste(e.stores[level].key(node)[i], level-1, space.ChildCorner(corner, level, i), src)
	}
	return e.stores[level].intern(children[:e.children])
}

func (e *universe) Regions(within space.Box) iter.Seq2[space.Box, uint64] {
	return func(yield func(space.Box, uint64) bool) {
		level := e.gridLevel + 1
		for node, corner := range e.nodes(within, level) {
			if !yield(space.Cube(corner, e.dims, level), e.collections<<32|uint64(node)) {
				return
			}
		}
	}
}

func (e *universe) Masses(box space.Box, level int) iter.Seq2[space.Point, float64] {
	level = min(level, e.level)
	if level < e.gridLevel {
		return nil
	}
	return func(yield func(space.Point, float64) bool) {
		for node, corner := range e.nodes(box, level) {
			if !yield(space.ChildCorner(corner, level, e.children-1), float64(e.population(node, level))) {
				return
			}
		}
	}
}

// tooMany is where the populations kept in stores stop counting.
const tooMany = math.MaxInt64

func (e *universe) population(node id, level int) uint64 {
	s := e.stores[level]
	if len(s.populations) < s.count {
		s.populations = append(s.populations, make([]uint64, s.count-len(s.populations))...)
	}
	if node == 0 || s.populations[node] != 0 {
		return s.populations[node]
	}
	var total uint64
	if level == e.gridLevel {
		total = uint64(e.gridOf(node).Population())
	} else {
		for _, child := range s.key(node) {
			total = min(total+e.population(child, level-1), tooMany)
		}
	}
	s.populations[node] = total
	return total
}

func (e *universe) Population() *big.Int {
	if total := e.population(e.root, e.level); total < tooMany {
		return new(big.Int).SetUint64(total)
	}
	return e.Tree().Population()
}

func (e *universe) Bounds() space.Box { return e.boundsOf(e.root, e.level) }

// inRange reports whether all the cells under a root have coordinates. The largest root is a cell wider than they are.
func (e *universe) inRange(root id, level int) bool {
	if level != space.MaxLevel {
		return level < space.MaxLevel
	}
	return space.Everywhere().Covers(e.boundsOf(root, level))
}

func (e *universe) boundsOf(root id, level int) space.Box {
	if root == 0 {
		return space.NoBox()
	}
	var bounds space.Box
	for axis := range e.dims {
		bounds.Min[axis] = e.extreme(root, level, axis, 0)
		bounds.Max[axis] = e.extreme(root, level, axis, 1)
	}
	return bounds
}

// extreme finds the lowest (side 0) or highest (side 1) coordinate on an axis,
// going down level by level through the distinct nodes that touch it.
func (e *universe) extreme(root id, rootLevel, axis, side int) int64 {
	front, corner := []id{root}, space.TreeCorner(e.dims, rootLevel)[axis]
	for level := rootLevel; level > e.gridLevel; level-- {
		var halves [2][]id
		for _, node := range front {
			for i, child := range e.stores[level].key(node) {
				if child != 0 {
					halves[i>>axis&1] = append(halves[i>>axis&1], child)
				}
			}
		}
		half := side
		if len(halves[side]) == 0 {
			half = 1 - side
		}
		slices.Sort(halves[half])
		front = slices.Compact(halves[half])
		corner += int64(half) << (level - 1)
	}
	bounds := space.NoBox()
	for _, leaf := range front {
		bounds = bounds.Union(e.gridOf(leaf).Bounds())
	}
	return corner + [2]space.Point{bounds.Min, bounds.Max}[side][axis]
}

func (e *universe) Tree() *space.Tree {
	var made [levels]map[id]*space.Node
	var export func(node id, level int) *space.Node
	export = func(node id, level int) *space.Node {
		if node == 0 || made[level][node] != nil {
			return made[level][node]
		}
		result := &space.Node{Level: level}
		if level == e.gridLevel {
			result.Leaf = e.gridOf(node)
		} else {
			for _, child := range e.stores[level].key(node) {
				result.Children = append(result.Children, export(child, level-1))
			}
		}
		if made[level] == nil {
			made[level] = map[id]*space.Node{}
		}
		made[level][node] = result
		return result
	}
	return &space.Tree{Dims: e.dims, Root: export(e.root, e.level)}
}

func (e *universe) Plant(tree *space.Tree) error {
	if tree.Root == nil || tree.Root.Level < e.level {
		for leaf := range tree.Chunks() {
			if err := e.Write(leaf); err != nil {
				return err
			}
		}
		return nil
	}
	known := map[*space.Node]id{nil: 0}
	var adopt func(node *space.Node) id
	adopt = func(node *space.Node) id {
		result, ok := known[node]
		switch {
		case ok:
			return result
		case node.Leaf != nil || node.Level == e.gridLevel:
			for leaf := range node.Leaves(space.Point{}) {
				result = e.paste(result, node.Level, space.Point{}, leaf)
			}
		default:
			var children [maxChildren]id
			for i, child := range node.Children {
				children[i] = adopt(child)
			}
			result = e.stores[node.Level].intern(children[:e.children])
		}
		known[node] = result
		return result
	}
	e.root, e.level = adopt(tree.Root), tree.Root.Level
	return space.CheckMemory("the world", float64(e.Memory()), e.spec.MaxMemory)
}
