package space

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
)

// A Grid holds the state of every cell in a box, as one bitmap for each binary
// digit of the state. Rows start on a word, and the bits past a row's end are 0.
// A grid gains planes when a higher state is written to it.
type Grid struct {
	box    Box
	planes []Bitmap
}

// NewGrid returns a grid of dead cells. Check [GridBytes] first if box comes from outside.
func NewGrid(box Box) *Grid {
	plane, words := layOut(box)
	plane.Words = make([]uint64, words)
	return &Grid{box, []Bitmap{plane}}
}

// GridOf returns the grid that has these words as its planes, from the lowest digit up. It copies none.
// There must be at least one plane, and each must start with words that are laid out as in any grid over box.
func GridOf(box Box, planes ...[]uint64) *Grid {
	plane, words := layOut(box)
	g := &Grid{box, make([]Bitmap, len(planes))}
	for digit := range planes {
		plane.Words = planes[digit][:words]
		g.planes[digit] = plane
	}
	return g
}

// layOut returns a plane of a grid but for its words, and how many those are.
func layOut(box Box) (plane Bitmap, words int) {
	size := box.Size()
	plane.Origin = box.Min
	words = int(size[0]+63) / 64
	for axis := 1; axis < MaxDims; axis++ {
		plane.Stride[axis] = words
		words *= int(size[axis])
	}
	return plane, words
}

// GridBytes returns the memory that a grid over box needs for so many states.
func GridBytes(box Box, states int) float64 {
	if box.Empty() {
		return 0
	}
	width := box.Size()[0]
	return box.Volume() / float64(width) * float64((width+63)/64*8) * float64(bits.Len(uint(states-1)))
}

// Box returns the box that the grid covers.
func (g *Grid) Box() Box { return g.box }

// Planes returns how many binary digits of the state the grid holds.
func (g *Grid) Planes() int { return len(g.planes) }

// Plane returns the bitmap of one binary digit, adding planes up to it as needed.
// The pointer is good until a plane is added.
func (g *Grid) Plane(digit int) *Bitmap {
	for len(g.planes) <= digit {
		plane := g.planes[0]
		plane.Words = make([]uint64, len(plane.Words))
		g.planes = append(g.planes, plane)
	}
	return &g.planes[digit]
}

// These are about the bytes of a grid and of each of its planes, beyond their words.
const gridOverhead, planeOverhead = 160, 120

// Bytes returns the memory that the grid takes.
func (g *Grid) Bytes() int64 {
	planeBytes := planeOverhead + 8*len(g.planes[0].Words)
	return gridOverhead + int64(len(g.planes))*int64(planeBytes)
}

// At returns the state at p, which is 0 outside the box.
func (g *Grid) At(p Point) uint8 {
	if !g.box.Contains(p) {
		return 0
	}
	var state uint8
	for digit := range g.planes {
		state |= uint8(g.planes[digit].Bits(p, 1)) << digit
	}
	return state
}

// Set gives the cell at p, which must be in the box, a state.
func (g *Grid) Set(p Point, state uint8) { g.SetRun(Run{p, 1, state}) }

// SetRun writes a run, which must be in the box.
func (g *Grid) SetRun(run Run) {
	g.Plane(bits.Len8(run.State|1) - 1)
	for run.Length > 0 {
		for digit := range g.planes {
			allOrNone := -uint64(run.State >> digit & 1)
			g.planes[digit].setBits(run.Start, int(min(run.Length, 64)), allOrNone)
		}
		run.Start[0] += 64
		run.Length -= 64
	}
}

// everyByte has the lowest bit of each byte of a word.
const everyByte = 0x0101010101010101

// bitsToBytes returns a word whose byte i is bit i of another.
func bitsToBytes(word uint64) uint64 {
	const bitIOfByteI = 0x8040201008040201
	ownBits := word & 0xff * everyByte & bitIOfByteI
	return (ownBits + 0x7f*everyByte) >> 7 & everyByte // any bit of a byte carries into its highest
}

// bytesToBits returns a word whose bit i is the lowest bit of byte i of another.
func bytesToBits(word uint64) uint64 {
	const intoTopByte = 0x0102040810204080
	return word & everyByte * intoTopByte >> 56
}

// ReadRow fills states with the cells along x from start, all of them in the box.
func (g *Grid) ReadRow(start Point, states []uint8) {
	for ; len(states) > 0; start[0] += 64 {
		n := min(64, len(states))
		var eights [8]uint64
		for digit := range g.planes {
			for i, word := 0, g.planes[digit].Bits(start, n); word != 0; i, word = i+1, word>>8 {
				eights[i] |= bitsToBytes(word) << digit
			}
		}
		var buffer [64]byte
		for i, eight := range eights {
			binary.LittleEndian.PutUint64(buffer[8*i:], eight)
		}
		states = states[copy(states, buffer[:n]):]
	}
}

// WriteRow replaces the cells along x from start, all of them in the box.
func (g *Grid) WriteRow(start Point, states []uint8) {
	for ; len(states) > 0; start[0] += 64 {
		var buffer [64]byte
		n := copy(buffer[:], states)
		states = states[n:]
		var eights [8]uint64
		used := uint64(1)
		for i := range eights {
			eights[i] = binary.LittleEndian.Uint64(buffer[8*i:])
			used |= eights[i]
		}
		for digit := range 8 {
			lowerDigits := uint64(everyByte)<<digit - everyByte
			if digit >= len(g.planes) && used&^lowerDigits == 0 {
				break
			}
			var word uint64
			for i, eight := range eights {
				word |= bytesToBits(eight>>digit) << (8 * i)
			}
			g.Plane(digit).setBits(start, n, word)
		}
	}
}

// Paste replaces the cells that src also covers, dead ones included.
func (g *Grid) Paste(src *Grid) {
	overlap := g.box.Intersect(src.box)
	g.Plane(len(src.planes) - 1)
	for digit := range g.planes {
		var from *Bitmap
		if digit < len(src.planes) {
			from = &src.planes[digit]
		}
		g.planes[digit].Copy(from, overlap)
	}
}

// Clear kills every cell.
func (g *Grid) Clear() {
	for _, plane := range g.planes {
		clear(plane.Words)
	}
}

// Crop returns a new grid over box, with the cells that g has there.
func (g *Grid) Crop(box Box) *Grid {
	cropped := NewGrid(box)
	cropped.Paste(g)
	return cropped
}

// Translate returns the same cells, shared and not copied, at another place.
func (g *Grid) Translate(by Point) *Grid {
	moved := &Grid{g.box.Translate(by), slices.Clone(g.planes)}
	for digit := range moved.planes {
		moved.planes[digit].Origin = moved.box.Min
	}
	return moved
}

// Occupied returns the bitmap of the cells that are not dead. It may share the grid's memory.
func (g *Grid) Occupied() *Bitmap {
	occupied := g.planes[0]
	if len(g.planes) > 1 {
		occupied.Words = slices.Clone(occupied.Words)
		for _, plane := range g.planes[1:] {
			for i, word := range plane.Words {
				occupied.Words[i] |= word
			}
		}
	}
	return &occupied
}

// Population counts the cells that are not dead.
func (g *Grid) Population() int64 {
	total := 0
	for _, word := range g.Occupied().Words {
		total += bits.OnesCount64(word)
	}
	return int64(total)
}

// Sum adds up the states of all the cells.
func (g *Grid) Sum() int64 {
	var sum int64
	for digit := range g.planes {
		for _, word := range g.planes[digit].Words {
			sum += int64(bits.OnesCount64(word)) << digit
		}
	}
	return sum
}

// Empty reports whether every cell is dead.
func (g *Grid) Empty() bool {
	return !slices.ContainsFunc(g.planes, func(plane Bitmap) bool { return !allZero(plane.Words) })
}

func allZero(words []uint64) bool {
	return !slices.ContainsFunc(words, func(word uint64) bool { return word != 0 })
}

// Bounds returns the smallest box around the cells that are not dead.
func (g *Grid) Bounds() Box { return g.Occupied().Bounds(g.box) }

// MaxState returns the highest state of any cell.
func (g *Grid) MaxState() uint8 {
	var highest uint8
	for i := range g.planes[0].Words {
		state, candidates := uint8(0), ^uint64(0)
		for digit := len(g.planes) - 1; digit >= 0; digit-- {
			if set := candidates & g.planes[digit].Words[i]; set != 0 {
				state, candidates = state|1<<digit, set
			}
		}
		highest = max(highest, state)
	}
	return highest
}

// Equal reports whether two grids have the same box and the same cells.
func (g *Grid) Equal(other *Grid) bool {
	if len(g.planes) < len(other.planes) {
		g, other = other, g
	}
	if g.box != other.box {
		return false
	}
	for digit, plane := range g.planes {
		if digit < len(other.planes) {
			if !slices.Equal(plane.Words, other.planes[digit].Words) {
				return false
			}
		} else if !allZero(plane.Words) {
			return false
		}
	}
	return true
}

// All visits the cells that are not dead, x fastest.
func (g *Grid) All() iter.Seq2[Point, uint8] {
	return func(yield func(Point, uint8) bool) {
		stride, size := g.planes[0].Stride, g.box.Size()
		for i, word := range g.Occupied().Words {
			if word == 0 {
				continue
			}
			p := g.box.Min
			for axis := 1; axis < MaxDims; axis++ {
				if size[axis] > 1 {
					p[axis] += int64(i/stride[axis]) % size[axis]
				}
			}
			for left := p[0] + int64(i%stride[1])*64; word != 0; word &= word - 1 {
				bit := bits.TrailingZeros64(word)
				var state uint8
				for digit := range g.planes {
					state |= uint8(g.planes[digit].Words[i]>>bit&1) << digit
				}
				p[0] = left + int64(bit)
				if !yield(p, state) {
					return
				}
			}
		}
	}
}
