package census

import (
	"slices"

	"github.com/voxlife/voxlife/world/space"
)

// An index finds the cells of a world by their places. A cell's number is its position in cells.
type index struct {
	topology space.Topology
	world    space.Box
	cells    shape
	// sorted has the cells' numbers in the order of their places, so each row along x is a run of it.
	sorted []int32
}

func newIndex(cells shape, topology space.Topology) index {
	sorted := make([]int32, len(cells))
	for i := range sorted {
		sorted[i] = int32(i)
	}
	slices.SortFunc(sorted, func(a, b int32) int { return cells[a].At.Compare(cells[b].At) })
	return index{topology: topology, world: topology.Box(), cells: cells, sorted: sorted}
}

// search returns the first position in sorted whose cell is not before a place.
func (x *index) search(at space.Point) (position int, found bool) {
	return slices.BinarySearchFunc(x.sorted, at, func(cell int32, at space.Point) int {
		return x.cells[cell].At.Compare(at)
	})
}

// find returns the cell that a point of open space stands for.
func (x *index) find(p space.Point) (cell int32, found bool) {
	at, inside := fold(&x.topology, p)
	if !inside {
		return 0, false
	}
	position, found := x.search(at)
	if !found {
		return 0, false
	}
	return x.sorted[position], true
}

// near visits the cells within radius of a point, each with its place as seen from there, across any joined edge.
func (x *index) near(p space.Point, radius int64, visit func(cell int32, seenAt space.Point)) {
	box := space.Box{Min: p, Max: p}.Grow(x.topology.Dims(), radius)
	if !x.world.Covers(box) {
		for seenAt := range box.Points() {
			if cell, found := x.find(seenAt); found {
				visit(cell, seenAt)
			}
		}
		return
	}
	for row := range box.Rows() {
		first, _ := x.search(row)
		row[0] = box.Max[0]
		for _, cell := range x.sorted[first:] {
			if x.cells[cell].At.Compare(row) > 0 {
				break
			}
			visit(cell, x.cells[cell].At)
		}
	}
}

// distance is the greatest difference along any axis.
func distance(a, b space.Point) int64 {
	offset := a.Sub(b)
	return max(slices.Max(offset[:]), -slices.Min(offset[:]))
}
