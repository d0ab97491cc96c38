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

// Where each part of a [Face] starts. Its x starts at bit 0.
const (
	yShift    = 6
	zShift    = 11
	tintShift = 16
	ringShift = 24
)

// Cell returns the face's cell, relative to its chunk.
func (f Face) Cell() space.Point {
	return space.Point{f.between(0, yShift), f.between(yShift, zShift), f.between(zShift, tintShift)}
}

// between returns the bits from one up to another.
func (f Face) between(first, end int) int64 { return int64(f>>first) & (1<<(end-first) - 1) }

// tint returns what its color goes by.
func (f Face) tint() uint8 { return uint8(f >> tintShift) }

// ring has a bit for each full cell of the eight around the one in front of the face.
func (f Face) ring() uint8 { return uint8(f >> ringShift) }

// Faces is the exposed faces of one chunk. Those of direction d are List[Start[d]:Start[d+1]].
type Faces struct {
	List  []Face
	Start [Directions + 1]int
}

// Surroundings is a chunk and those around it, x fastest. Equal surroundings give equal faces.
type Surroundings [27]*space.Chunk

// middleChunk is the index of the chunk that the others surround.
const middleChunk = len(Surroundings{}) / 2

// offsetOf returns where one of 3x3x3 places lies, x fastest, from the middle one.
func offsetOf(place int) [3]int { return [3]int{place%3 - 1, place/3%3 - 1, place/9 - 1} }

// Around returns the surroundings of a frame's chunk.
func Around(frame *space.Frame, key space.Point) Surroundings {
	var around Surroundings
	for i := range around {
		offset := offsetOf(i)
		around[i] = frame.Chunks[key.Add(space.Point{int64(offset[0]), int64(offset[1]), int64(offset[2])})]
	}
	return around
}

// An occupancy says which cells are full, of a chunk and of a rim of one cell around it.
type occupancy struct {
	height, depth int
	// rows[dx+1] has, at each cell's bit, the cell dx along x from it.
	rows [3][]uint64
}

// index returns that of a row. y and z are -1 in the rim before the chunk.
func (o *occupancy) index(y, z int) int { return (z+1)*(o.height+2) + y + 1 }

// rowsNeeded returns, along an axis on which chunks have n rows, the first that an occupancy needs of
// the chunk at an offset, how many it needs, and where they go.
func rowsNeeded(offset, n int) (from, count, to int) {
	switch offset {
	case -1:
		return n - 1, 1, -1
	case 1:
		return 0, 1, n
	}
	return 0, n, 0
}

func (s *Surroundings) occupancy() *occupancy {
	size := s[middleChunk].Cells.Box().Size()
	o := &occupancy{height: int(size[1]), depth: int(size[2])}
	for side := range o.rows {
		o.rows[side] = make([]uint64, o.index(o.height, o.depth)+1)
	}
	// First each of the rows gets the words of the chunks on its side along x.
	for i, chunk := range s {
		if chunk == nil {
			continue
		}
		offset := offsetOf(i)
		fromY, countY, toY := rowsNeeded(offset[1], o.height)
		fromZ, countZ, toZ := rowsNeeded(offset[2], o.depth)
		for digit := range chunk.Cells.Planes() {
			words := chunk.Cells.Plane(digit).Words
			for z := range countZ {
				target := o.rows[offset[0]+1][o.index(toY, toZ+z):]
				for y, word := range words[(fromZ+z)*o.height+fromY:][:countY] {
					target[y] |= word
				}
			}
		}
	}
	// Then those of the sides become the middle ones, shifted by a cell, with one cell of the side's own.
	for i, center := range o.rows[1] {
		o.rows[0][i] = center<<1 | o.rows[0][i]>>63
		o.rows[2][i] = center>>1 | o.rows[2][i]<<63
	}
	return o
}

// shifted returns the rows of the cells at an offset: entry index(y, z)-index(0, 0) is for the row y, z.
func (o *occupancy) shifted(offset [3]int) []uint64 {
	return o.rows[offset[0]+1][o.index(offset[1], offset[2]):]
}

// Tints returns what the colors of the middle chunk's cells go by, or nil if that is 0 for all.
func (s *Surroundings) Tints(by view.Coloring) *space.Grid {
	switch coloring.Named(string(by)).Tint {
	case coloring.State:
		return s[middleChunk].Cells
	case coloring.Heat:
		return s[middleChunk].Heat
	case coloring.Neighbors:
		return s.occupancy().neighborCounts(s[middleChunk].Cells.Box())
	}
	return nil
}

// neighborCounts adds up each cell's neighbors in binary, a row at a time.
func (o *occupancy) neighborCounts(box space.Box) *space.Grid {
	const digitsOf26 = 5
	counts := space.NewGrid(box)
	var digits [digitsOf26][]uint64
	for digit := range digits {
		digits[digit] = counts.Plane(digit).Words
	}
	for place := range len(Surroundings{}) {
		if place == middleChunk {
			continue
		}
		rows := o.shifted(offsetOf(place))
		for z := range o.depth {
			for y, carry := range rows[z*(o.height+2):][:o.height] {
				at := z*o.height + y
				for digit := 0; carry != 0; digit++ {
					sum := digits[digit][at]
					digits[digit][at] = sum ^ carry
					carry &= sum
				}
			}
		}
	}
	return counts
}

// Extract finds the exposed faces of the middle chunk of a volume.
func (s *Surroundings) Extract(by view.Coloring) *Faces {
	full := s.occupancy()
	faces := new(Faces)
	var tints [][]uint64
	if grid := s.Tints(by); grid != nil {
		for digit := range grid.Planes() {
			tints = append(tints, grid.Plane(digit).Words)
		}
	}
	for direction := range Directions {
		faces.List = full.appendFaces(faces.List, direction, tints)
		faces.Start[direction+1] = len(faces.List)
	}
	return faces
}

func (o *occupancy) appendFaces(list []Face, direction int, tints [][]uint64) []Face {
	axis := direction / 2
	var ahead [3]int
	ahead[axis] = direction%2*2 - 1
	own, front := o.shifted([3]int{}), o.shifted(ahead)
	var ring [8][]uint64 // along the next axis fastest, and then the one after
	for i := range ring {
		place := i + i/4 // of nine, without the middle
		at := ahead
		at[(axis+1)%3] = place%3 - 1
		at[(axis+2)%3] = place/3 - 1
		ring[i] = o.shifted(at)
	}
	for z := range o.depth {
		for y := range o.height {
			row := z*(o.height+2) + y
			for exposed := own[row] &^ front[row]; exposed != 0; exposed &= exposed - 1 {
				x := bits.TrailingZeros64(exposed)
				face := Face(x | y<<yShift | z<<zShift)
				for digit, plane := range tints {
					face |= Face(plane[z*o.height+y]>>x&1) << (tintShift + digit)
				}
				for i := range ring {
					face |= Face(ring[i][row]>>x&1) << (ringShift + i)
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
