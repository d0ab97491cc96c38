package field

import (
	"slices"

	"github.com/voxlife/voxlife/world/space"
)

// A block lays out a byte for each cell of a box and of a rim one cell thick around it, x fastest.
// What its filters leave in the rim has no meaning.
type block struct {
	withRim       space.Box
	width, height int
}

func newBlock(box space.Box) block {
	withRim := box.Grow(3, 1)
	size := withRim.Size()
	return block{withRim: withRim, width: int(size[0]), height: int(size[1])}
}

func (b block) index(cell space.Point) int {
	at := cell.Sub(b.withRim.Min)
	return (int(at[2])*b.height+int(at[1]))*b.width + int(at[0])
}

// strides has the distance between neighbors along each axis.
func (b block) strides() [3]int { return [3]int{1, b.width, b.width * b.height} }

// read returns one layer of a frame's chunks.
func (b block) read(frame *space.Frame, layer func(*space.Chunk) *space.Grid) []uint8 {
	values := make([]uint8, int(b.withRim.Volume()))
	for key := range frame.Lattice.Keys(b.withRim).Points() {
		chunk := frame.Chunks[key]
		if chunk == nil || layer(chunk) == nil {
			continue
		}
		grid := layer(chunk)
		shared := grid.Box().Intersect(b.withRim)
		length := shared.Size()[0]
		for start := range shared.Rows() {
			grid.ReadRow(start, values[b.index(start):][:length])
		}
	}
	return values
}

// sweep sums the 27 values around each, with weights that along each axis are 1, middle and 1.
func (b block) sweep(values []uint8, middle uint8) []uint8 {
	for _, stride := range b.strides() {
		sums := make([]uint8, len(values))
		for i := stride; i < len(values)-stride; i++ {
			sums[i] = values[i-stride] + middle*values[i] + values[i+stride]
		}
		values = sums
	}
	return values
}

// blur is the mean of the 27 values around each, with weights that along each axis are 1, 2 and 1.
func (b block) blur(values []uint8) []uint8 {
	for _, stride := range b.strides() {
		means := make([]uint8, len(values))
		for i := stride; i < len(values)-stride; i++ {
			means[i] = uint8((int(values[i-stride]) + 2*int(values[i]) + int(values[i+stride]) + 2) / 4)
		}
		values = means
	}
	return values
}

// spread gives each dead cell that touches a live one the state and the tint of that.
func (b block) spread(states, tints []uint8) (spreadStates, spreadTints []uint8) {
	tints = slices.Clone(tints)
	for _, stride := range b.strides() {
		wider := slices.Clone(states)
		for i := stride; i < len(states)-stride; i++ {
			if states[i] != 0 || states[i-stride]|states[i+stride] == 0 {
				continue
			}
			from := i - stride
			if states[from] == 0 {
				from = i + stride
			}
			wider[i] = states[from]
			tints[i] = tints[from]
		}
		states = wider
	}
	return states, tints
}
