package rules

import (
	"iter"
	"slices"

	"github.com/voxlife/voxlife/rules/internal/convolve"
)

// A Block is a box of cells to step, with their neighbors in position.
//
// Out has Size[axis] cells along each axis. In has Margin more on both sides.
// In both, x varies fastest: with Size 8x5 and Margin 1, the cell (2, 1) is
// Out[2+1*8] and In[3+2*10].
type Block struct {
	Size    []int
	Margin  int
	In, Out []uint8
	// Origin is the place in the world of Out's first cell, and Generation the number of the generation in In.
	// Each may be off by a multiple of the period in the rule's [Traits].
	Origin     [maxDims]int64
	Generation int64

	// These are kept between steps, so that a warm block allocates nothing.
	scratch [3][]int32
	summer  convolve.Summer
}

// Resize gives the block a size and margin, reusing its memory. The cells are left undefined.
func (b *Block) Resize(size []int, margin int) {
	b.Size, b.Margin = append(b.Size[:0], size...), margin
	inner := 1
	for _, n := range size {
		inner *= n
	}
	b.In, b.Out = resized(b.In, b.stride(len(size))), resized(b.Out, inner)
}

func resized[T uint8 | int32](buffer []T, n int) []T { return slices.Grow(buffer[:0], n)[:n] }

// stride returns the distance in In between neighbors along axis.
func (b *Block) stride(axis int) int {
	stride := 1
	for _, n := range b.Size[:axis] {
		stride *= n + 2*b.Margin
	}
	return stride
}

// Distance returns what to add to a cell's index in In to find its neighbor at offset.
func (b *Block) Distance(offset Offset) int {
	distance, stride := 0, 1
	for axis, n := range b.Size {
		distance += offset[axis] * stride
		stride *= n + 2*b.Margin
	}
	return distance
}

// place returns the coordinates of the cell at an index of Out.
func (b *Block) place(out int) [maxDims]int64 {
	place := b.Origin
	for axis, n := range b.Size {
		place[axis] += int64(out % n)
		out /= n
	}
	return place
}

// Rows visits each row along x, giving the index of its first cell in In and in Out.
func (b *Block) Rows() iter.Seq2[int, int] {
	return func(yield func(in, out int) bool) {
		var at Offset
		for axis := range b.Size {
			at[axis] = b.Margin
		}
		for out := 0; out < len(b.Out) && yield(b.Distance(at), out); out += b.Size[0] {
			for axis := 1; axis < len(b.Size); axis++ {
				at[axis]++
				if at[axis] < b.Margin+b.Size[axis] {
					break
				}
				at[axis] = b.Margin
			}
		}
	}
}

// Cells visits each cell, giving its index in In and in Out.
func (b *Block) Cells() iter.Seq2[int, int] {
	return func(yield func(in, out int) bool) {
		for in, out := range b.Rows() {
			for x := range b.Size[0] {
				if !yield(in+x, out+x) {
					return
				}
			}
		}
	}
}
