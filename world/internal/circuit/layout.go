package circuit

import "github.com/voxlife/voxlife/rules/graph"

// A Layout says where a tile's words lie.
type Layout struct {
	Dims int
	// Reach is the depth of the halo, at least the rule's reach.
	Reach int
	// Stride is the distance in words between neighbors along each axis but x.
	Stride [graph.MaxDims]int
	// Body is the length of one plane of a tile.
	Body int
	// Spacing is the distance from one plane to the next in the West, Center and East arrays.
	Spacing int
	// Width is the cells in a word, if that is the same in all tiles, and otherwise 0.
	Width int
	// Solid says that every bit of every tile is a cell, so that there is no Mask.
	Solid bool
	// EvenLayers says that the Mask is the same in each layer of the outermost axis.
	EvenLayers bool
	// Aligned says that every tile starts at a multiple of 64 along x, so that one word of dice covers a row.
	Aligned bool
	// Roll asks for fewer operations in longer code, where the rule allows: see rollBox.
	Roll bool
	// Alone says that there are no tiles to the west and the east, and nothing to fetch ahead. There is no Old either:
	// Center has every plane. An unwatched kernel then writes New as a column, which the next generation can read.
	Alone bool
	// Unwatched leaves out the folds and the changed bits, for a caller that will not look at them.
	Unwatched bool
}

// RoundUp rounds words up to whole vectors.
func RoundUp(words int) int { return (words + VectorWords - 1) / VectorWords * VectorWords }

// rim is the halo before and after the body, on the outermost axis.
func (l *Layout) rim() int { return RoundUp(l.Reach * l.Stride[l.Dims-1]) }

// Lead is where the body starts in a plane of the West, Center and East arrays.
// Beyond the halo it leaves room for loads whose results are thrown away.
func (l *Layout) Lead() int { return 2*l.rim() + VectorWords }

// Column is the length of one such plane.
func (l *Layout) Column() int { return l.Body + 2*l.Lead() }

// distance returns how many words away the row at an offset is.
func (l *Layout) distance(offset graph.Offset) int {
	words := 0
	for axis := 1; axis < l.Dims; axis++ {
		words += offset[axis] * l.Stride[axis]
	}
	return words
}

// Row returns the place of a word's first cell, relative to that of the body's first word.
func (l *Layout) Row(word int) (row [graph.MaxDims]int64) {
	for axis := l.Dims - 1; axis > 0; axis-- {
		row[axis] = int64(word / l.Stride[axis])
		word %= l.Stride[axis]
	}
	return row
}
