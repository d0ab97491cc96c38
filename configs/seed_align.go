package configs

// Where a pattern file states no coordinates, a block rule's blocks start at the pattern's corner.
// This file keeps them there, by putting that corner on the corner of one of the world's blocks.

import (
	"slices"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// placingShift returns what takes a pattern to its place in the world.
func (l *loader) placingShift(p *patterns.Pattern) space.Point {
	shift := centeringShift(p, l.Topology)
	side, bounds := int64(rules.BlockSide(l.Rule)), p.Cells.Bounds()
	for i, axis := range l.Topology.Axes() {
		excess := (shift[i]%side + side) % side
		shift[i] -= excess
		// Moving back may take it over the low edge. The next block on is then the nearest that might fit.
		if excess > 0 && bounds.Min[i]+shift[i] < axis.Min {
			shift[i] += side
		}
	}
	return shift
}

// followPattern moves the world's edges after a pattern that fills an axis, and so was aligned out of it.
func (l *loader) followPattern(bounds space.Box) {
	axes := slices.Clone(l.Topology.Axes())
	for i, axis := range axes {
		overhang := bounds.Max[i] - axis.Max
		wouldFit := axis.Bounded && bounds.Size()[i] <= axis.Size()
		if wouldFit && overhang > 0 && overhang < int64(rules.BlockSide(l.Rule)) {
			axes[i].Min += overhang
			axes[i].Max += overhang
		}
	}
	moved, err := space.NewTopology(axes...)
	if err == nil && l.Topology.Plain() && moved.Box() != l.Topology.Box() {
		l.Topology = moved
		l.note("the world is moved by a cell, so that the pattern that fills it keeps its blocks")
	}
}
