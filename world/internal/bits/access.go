package bits

import (
	"iter"
	"math/big"
	mathbits "math/bits"

	"github.com/voxlife/voxlife/world/internal/circuit"
	"github.com/voxlife/voxlife/world/space"
)

// bitmap lays one plane of words over the tile at key.
func (g *geometry) bitmap(key space.Point, words []uint64, plane int) *space.Bitmap {
	return &space.Bitmap{Words: words[plane*g.Body+g.first:], Origin: g.Box(key).Min, Stride: g.Stride}
}

// wordsOf returns those of a plane from the first row of a box to its last, in the tile at key.
func (g *geometry) wordsOf(key space.Point, box space.Box) circuit.Span {
	corner := g.Box(key).Min
	return circuit.Span{Start: g.word(box.Min.Sub(corner)), End: g.word(box.Max.Sub(corner)) + 1}
}

// binaryPlanes returns a tile's present states in binary, or at least those in a box. It may use buffer.
func (s *store) binaryPlanes(t *tile, box space.Box, buffer *[]uint64) []uint64 {
	cells := t.phases[s.now].cells
	if s.recipe.Marked == 0 {
		return cells
	}
	if *buffer == nil {
		*buffer = make([]uint64, len(cells))
	}
	part := s.wordsOf(t.key, box)
	for plane := 0; plane < len(cells); plane += s.Body {
		copy((*buffer)[plane+part.Start:], cells[plane+part.Start:plane+part.End])
	}
	s.recipe.PartToBinary(*buffer, s.Body, part)
	return *buffer
}

// occupiedPlane returns the plane of a tile's cells that are not dead. It may use buffer.
func (s *store) occupiedPlane(t *tile, buffer *[]uint64) []uint64 {
	cells := t.phases[s.now].cells
	if s.planes == 1 {
		return cells
	}
	*buffer = append((*buffer)[:0], cells[:s.Body]...)
	plane := *buffer
	for rest := cells[s.Body:]; len(rest) > 0; rest = rest[s.Body:] {
		for i := range plane {
			plane[i] |= rest[i]
		}
	}
	return plane
}

// paste writes the part of a grid that lies over a tile into its present phase.
func (s *store) paste(t *tile, src *space.Grid) {
	s.unshare(t)
	present := &t.phases[s.now]
	overlap := s.Tile(t.key).Intersect(src.Box())
	part := s.wordsOf(t.key, overlap)
	s.recipe.PartToBinary(present.cells, s.Body, part)
	for digit := range s.planes {
		var from *space.Bitmap
		if digit < src.Planes() {
			from = src.Plane(digit)
		}
		s.bitmap(t.key, present.cells, digit).Copy(from, overlap)
	}
	s.recipe.PartFromBinary(present.cells, s.Body, part)
	var all uint64
	for _, word := range present.cells {
		all |= word
	}
	present.occupied = all
}

func (s *store) Read(dst *space.Grid) {
	var buffer []uint64
	for key, t := range space.Within(s.Lattice, s.tiles, dst.Box()) {
		if t.phases[s.now].occupied == 0 {
			continue
		}
		overlap := s.Tile(key).Intersect(dst.Box())
		if overlap.Empty() {
			continue
		}
		words := s.binaryPlanes(t, overlap, &buffer)
		for digit := range s.recipe.Digits() {
			dst.Plane(digit).Copy(s.bitmap(key, words, digit), overlap)
		}
	}
}

func (s *store) Regions(within space.Box) iter.Seq2[space.Box, uint64] {
	return func(yield func(space.Box, uint64) bool) {
		for key, t := range space.Within(s.Lattice, s.tiles, within) {
			present := &t.phases[s.now]
			if present.occupied == 0 {
				continue
			}
			box := s.Tile(key)
			box.Max[0] = box.Min[0] + int64(mathbits.Len64(present.occupied)-1)
			box.Min[0] += int64(mathbits.TrailingZeros64(present.occupied))
			if !yield(box, present.version) {
				return
			}
		}
	}
}

func (s *store) Population() *big.Int {
	var buffer []uint64
	var total int64
	for _, t := range s.tiles {
		present := &t.phases[s.now]
		if present.population == 0 && present.occupied != 0 {
			count := 0
			for _, word := range s.occupiedPlane(t, &buffer) {
				count += mathbits.OnesCount64(word)
			}
			present.population = int32(count)
		}
		total += int64(present.population)
	}
	return big.NewInt(total)
}

func (s *store) Bounds() space.Box {
	var buffer []uint64
	bounds := space.NoBox()
	for key, t := range s.tiles {
		box := s.Tile(key)
		if t.phases[s.now].occupied != 0 && !bounds.Covers(box) {
			bounds = bounds.Union(s.bitmap(key, s.occupiedPlane(t, &buffer), 0).Bounds(box))
		}
	}
	return bounds
}
