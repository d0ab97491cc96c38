// Package mesh turns frames into what is drawn or exported: exposed faces, found
// by bit operations a row at a time, and the STL, GLB and OBJ files made of them.
// It has no OpenGL.
package mesh

import (
	"math/bits"

	"github.com/voxlife/voxlife/render3d/internal/coloring"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// Directions is the number of ways a face can look. Direction 2a looks down axis a, and 2a+1 up it.
const Directions = 6

// A Face packs a cell's place in its chunk (6, 5 and 5 bits from the lowest), its
// tint (8 bits), and which of the eight cells around the one in front of it are full (8 bits).
// quad.glsl unpacks it too. A test holds that it has room for any cell of [space.ChunkLattice].
type Face uint32

// Cell returns the face's cell, relative to its chunk.
func (f Face) Cell() space.Point {
	return space.Point{int64(f & 63), int64(f >> 6 & 31), int64(f >> 11 & 31)}
}

// tint returns what its color goes by.
func (f Face) tint() uint8 { return uint8(f >> 16) }

// Faces is the exposed faces of one chunk. Those of direction d are List[Start[d]:Start[d+1]].
type Faces struct {
	List  []Face
	Start [Directions + 1]int
}

// Surroundings is a chunk and those around it, x fastest. Equal surroundings give equal faces.
type Surroundings [27]*space.Chunk

// Around returns the surroundings of a frame's chunk.
func Around(frame *space.Frame, key space.Point) Surroundings {
	var around Surroundings
	for i := range around {
		around[i] = frame.Chunks[key.Add(space.Point{int64(i%3 - 1), int64(i/3%3 - 1), int64(i/9 - 1)})]
	}
	return around
}

// A field is a chunk's occupancy with a rim of one cell. rows[dx+1] has, at each cell's bit, the cell dx along x from it.
type field struct {
	height, depth int
	rows          [3][]uint64
}

func (f *field) index(y, z int) int { return (z+1)*(f.height+2) + y + 1 }

func (s *Surroundings) field() *field {
	size := s[13].Cells.Box().Size()
	f := &field{height: int(size[1]), depth: int(size[2])}
	for side := range f.rows {
		f.rows[side] = make([]uint64, f.index(f.height, f.depth)+1)
	}
	// span gives, for the chunk before, at or after this one, the first row needed of it, how many, and where they go.
	span := func(which, n int) (from, count, to int) {
		return [3]int{n - 1, 0, 0}[which], [3]int{1, n, 1}[which], [3]int{-1, 0, n}[which]
	}
	for i, chunk := range s {
		if chunk == nil {
			continue
		}
		fromY, countY, toY := span(i/3%3, f.height)
		fromZ, countZ, toZ := span(i/9, f.depth)
		for digit := range chunk.Cells.Planes() {
			words := chunk.Cells.Plane(digit).Words
			for z := range countZ {
				target := f.rows[i%3][f.index(toY, toZ+z):]
				for y, word := range words[(fromZ+z)*f.height+fromY:][:countY] {
					target[y] |= word
				}
			}
		}
	}
	for i, center := range f.rows[1] {
		f.rows[0][i], f.rows[2][i] = center<<1|f.rows[0][i]>>63, center>>1|f.rows[2][i]<<63
	}
	return f
}

// shifted returns the rows of the cells at an offset: entry index(y, z)-index(0, 0) is for the row y, z.
func (f *field) shifted(offset [3]int) []uint64 {
	return f.rows[offset[0]+1][f.index(offset[1], offset[2]):]
}

// Tints returns what the colors of the middle chunk's cells go by, or nil if that is 0 for all.
func (s *Surroundings) Tints(by view.Coloring) *space.Grid {
	switch coloring.Named(string(by)).Tint {
	case coloring.State:
		return s[13].Cells
	case coloring.Heat:
		return s[13].Heat
	case coloring.Neighbors:
		return s.field().neighborCounts(s[13].Cells.Box())
	}
	return nil
}

func (f *field) neighborCounts(box space.Box) *space.Grid {
	counts := space.NewGrid(box)
	var digits [5][]uint64
	for digit := range digits {
		digits[digit] = counts.Plane(digit).Words
	}
	for i := range 27 {
		rows := f.shifted([3]int{i%3 - 1, i/3%3 - 1, i/9 - 1})
		for z := 0; z < f.depth && i != 13; z++ {
			for y, carry := range rows[z*(f.height+2):][:f.height] {
				for digit, at := 0, z*f.height+y; carry != 0; digit++ {
					digits[digit][at], carry = digits[digit][at]^carry, digits[digit][at]&carry
				}
			}
		}
	}
	return counts
}

// Extract finds the exposed faces of the middle chunk of a volume.
func (s *Surroundings) Extract(by view.Coloring) *Faces {
	f, faces := s.field(), new(Faces)
	var tints [][]uint64
	if grid := s.Tints(by); grid != nil {
		for digit := range grid.Planes() {
			tints = append(tints, grid.Plane(digit).Words)
		}
	}
	for direction := range Directions {
		faces.List = f.appendFaces(faces.List, direction, tints)
		faces.Start[direction+1] = len(faces.List)
	}
	return faces
}

func (f *field) appendFaces(list []Face, direction int, tints [][]uint64) []Face {
	axis := direction / 2
	var ahead [3]int
	ahead[axis] = direction%2*2 - 1
	own, front := f.shifted([3]int{}), f.shifted(ahead)
	var ring [8][]uint64 // along the next axis fastest, and then the one after
	for i := range ring {
		at, place := ahead, i+i/4
		at[(axis+1)%3], at[(axis+2)%3] = place%3-1, place/3-1
		ring[i] = f.shifted(at)
	}
	for z := range f.depth {
		for y := range f.height {
			row := z*(f.height+2) + y
			for exposed := own[row] &^ front[row]; exposed != 0; exposed &= exposed - 1 {
				x := bits.TrailingZeros64(exposed)
				face := Face(x | y<<6 | z<<11)
				for digit, plane := range tints {
					face |= Face(plane[z*f.height+y]>>x&1) << (16 + digit)
				}
				for i := range ring {
					face |= Face(ring[i][row]>>x&1) << (24 + i)
				}
				list = append(list, face)
			}
		}
	}
	return list
}

// EstimateFaces returns about how many exposed faces a volume has, from a sample of its rows.
func EstimateFaces(frame *space.Frame) int {
	// Rows are taken an odd number apart, so that they come from every height.
	// Of a large frame, only so many chunks are looked at as to leave about sampledChunks.
	const everyNth, sampledChunks = 7, 48
	everyNthChunk := uint64(len(frame.Chunks)/sampledChunks + 1)
	height := int(space.ChunkLattice(3).Side[1])
	total, sampled := 0, 0
	for key, chunk := range frame.Chunks {
		if scramble(key)%everyNthChunk != 0 {
			continue
		}
		sampled++
		for digit := range chunk.Cells.Planes() {
			rows := chunk.Cells.Plane(digit).Words
			for i := 0; i+height < len(rows); i += everyNth {
				total += bits.OnesCount64(rows[i] ^ rows[i]<<1)
				total += bits.OnesCount64(rows[i] ^ rows[i+1])
				total += bits.OnesCount64(rows[i] ^ rows[i+height])
			}
		}
	}
	return total * everyNth * len(frame.Chunks) / max(sampled, 1)
}

// scramble hashes a key the same way in every run, so that a picture does not depend on luck.
func scramble(key space.Point) uint64 {
	var hash uint64
	for _, c := range key[:3] {
		hash = (hash ^ uint64(c)) * 0x9e3779b97f4a7c15
		hash ^= hash >> 29
	}
	return hash >> 16
}
