package graph

import "iter"

// A Stencil is the cells that a [Sum] adds up. It is immutable.
type Stencil struct {
	Strips []Strip
	// Total is the sum of the weights, and Reach the greatest distance to a cell along one axis.
	Total, Reach int
	// IsBox says that the cells are all those within Reach, each once, except perhaps the center.
	IsBox, HasCenter bool
}

// A Strip is Length cells in a row along x, from Offset on, that each count Weight times.
type Strip struct {
	Offset         Offset
	Length, Weight int
}

// NewStencil returns the stencil of some strips, in a world of dims dimensions.
func NewStencil(dims int, strips []Strip) *Stencil {
	s := &Stencil{Strips: strips}
	for _, strip := range strips {
		last := strip.Offset
		last[0] += strip.Length - 1
		s.Total += strip.Length * strip.Weight
		s.Reach = max(s.Reach, strip.Offset.length(), last.length())
		onAxis := strip.Offset == Offset{strip.Offset[0]}
		s.HasCenter = s.HasCenter || onAxis && strip.Offset[0] <= 0 && last[0] >= 0
	}
	s.IsBox = s.fillsBox(dims)
	return s
}

func (s *Stencil) fillsBox(dims int) bool {
	side, volume := 2*s.Reach+1, 1
	for range dims {
		volume *= side
	}
	cells := volume
	if !s.HasCenter {
		cells--
	}
	if s.Total != cells || s.Reach == 0 {
		return false
	}
	seen := make([]bool, volume)
	for offset, weight := range s.Cells() {
		index := 0
		for _, c := range offset[:dims] {
			index = index*side + c + s.Reach
		}
		if weight != 1 || seen[index] {
			return false
		}
		seen[index] = true
	}
	return true
}

// Cells visits each cell's offset and weight.
func (s *Stencil) Cells() iter.Seq2[Offset, int] {
	return func(yield func(Offset, int) bool) {
		for _, strip := range s.Strips {
			offset := strip.Offset
			for range strip.Length {
				if !yield(offset, strip.Weight) {
					return
				}
				offset[0]++
			}
		}
	}
}
