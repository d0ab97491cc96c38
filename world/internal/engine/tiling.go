package engine

import "github.com/voxlife/voxlife/world/space"

// A Tiling cuts a world into tiles. On a bounded axis they start at its first
// cell, so only the last can be short. On an infinite one the origin is in the
// middle of a tile, so a small pattern needs only one.
type Tiling struct {
	space.Lattice
	// World is the box of the whole world, and AllKeys that of its tiles' keys.
	World, AllKeys space.Box
	topology       space.Topology
}

// NewTiling returns the tiling with these sides.
func NewTiling(topology space.Topology, sides []int64) Tiling {
	var origin space.Point
	for i, axis := range topology.Axes() {
		origin[i] = axis.Min
		if !axis.Bounded {
			origin[i] = -sides[i] / 2
		}
	}
	lattice := space.NewLattice(origin, sides...)
	return Tiling{lattice, topology.Box(), lattice.Keys(topology.Box()), topology}
}

// Tile returns the cells of the world in one tile.
func (t *Tiling) Tile(key space.Point) space.Box { return t.Box(key).Intersect(t.World) }

// CheckRange fails for the last tile of an infinite axis.
func (t *Tiling) CheckRange(key space.Point) error {
	for i := range t.topology.Dims() {
		if !t.topology.Axis(i).Bounded && (key[i] <= t.AllKeys.Min[i] || key[i] >= t.AllKeys.Max[i]) {
			return ErrOutOfRange
		}
	}
	return nil
}

// EvenSide returns the side, at most most, that cuts an axis into the fewest and most equal tiles.
func EvenSide(axis space.Axis, most int64) int64 {
	if !axis.Bounded {
		return most
	}
	tiles := (axis.Size() + most - 1) / most
	return (axis.Size() + tiles - 1) / tiles
}
