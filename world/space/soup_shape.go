package space

import (
	"math"
	"math/big"
	"slices"
)

// A solid is a box or an ellipsoid. Points are given to it as offsets from its center, in half cells
// and without their signs, so that they are whole numbers whether its sides are odd or even.
type solid struct {
	size Point // the zero Point makes it empty
	ball bool
}

// reach returns the greatest offset along x that is in the solid, on the row of that offset, or -1 if none is.
func (s solid) reach(offset Point) int64 {
	for axis := 1; axis < MaxDims; axis++ {
		if offset[axis] >= s.size[axis] {
			return -1
		}
	}
	if !s.ball {
		return s.size[0] - 1
	}
	rest := 1.0
	for axis := 1; axis < MaxDims; axis++ {
		ratio := float64(offset[axis]) / float64(s.size[axis])
		rest -= ratio * ratio
	}
	// Rounding differs between processors, so floats decide only what they leave in no doubt.
	const doubt = 1e-13
	if rest < -doubt {
		return -1
	}
	if rest > doubt {
		width := float64(s.size[0])
		least := int64(width * math.Sqrt(rest-doubt))
		if least == int64(width*math.Sqrt(rest+doubt)) {
			return least
		}
	}
	return s.exactReach(offset)
}

// exactReach is [solid.reach] for an ellipsoid, with no rounding.
func (s solid) exactReach(offset Point) int64 {
	rest := big.NewRat(1, 1)
	for axis := 1; axis < MaxDims; axis++ {
		ratio := big.NewRat(offset[axis], s.size[axis])
		rest.Sub(rest, ratio.Mul(ratio, ratio))
	}
	if rest.Sign() < 0 {
		return -1
	}
	width := big.NewRat(s.size[0], 1)
	rest.Mul(rest, width.Mul(width, width))
	square := new(big.Int).Quo(rest.Num(), rest.Denom())
	return square.Sqrt(square).Int64()
}

func (s solid) contains(offset Point) bool { return offset[0] <= s.reach(offset) }

// A soupShape is the cells of a box that are in one solid and not in a smaller one.
type soupShape struct {
	box         Box
	outer, hole solid
}

func (s Soup) shape() soupShape {
	shape := soupShape{box: s.Box, outer: solid{s.Box.Size(), s.Ball}}
	if s.Thickness <= 0 || s.Box.Volume() <= 1 {
		return shape
	}
	hole := shape.outer
	for axis, side := range hole.size {
		if side == 1 {
			continue
		}
		if s.Thickness >= (side+1)/2 {
			return shape
		}
		hole.size[axis] -= 2 * s.Thickness
	}
	shape.hole = hole
	return shape
}

// offset returns a cell's place as a [solid] takes it.
func (s *soupShape) offset(p Point) Point {
	for axis, c := range p {
		offset := (c - s.box.Min[axis]) - (s.box.Max[axis] - c)
		p[axis] = max(offset, -offset)
	}
	return p
}

// A span is the cells along x from first to last. It is empty if last is the lesser.
type span struct{ first, last int64 }

// spans returns the cells that the shape has in the row of p, on either side of any hole.
func (s *soupShape) spans(p Point) [2]span {
	if !s.outer.ball && s.hole.size[0] == 0 {
		return [2]span{{s.box.Min[0], s.box.Max[0]}, {0, -1}}
	}
	offset := s.offset(p)
	whole := s.within(s.outer.reach(offset))
	hole := s.within(s.hole.reach(offset))
	if hole.last < hole.first {
		return [2]span{whole, hole}
	}
	return [2]span{{whole.first, hole.first - 1}, {hole.last + 1, whole.last}}
}

// within returns the cells of a row whose offsets along x do not pass reach.
func (s *soupShape) within(reach int64) span {
	margin := (s.outer.size[0] - reach) / 2
	return span{s.box.Min[0] + margin, s.box.Max[0] - margin}
}

// meets reports whether the shape may have a cell in a part of its box.
func (s *soupShape) meets(part Box) bool {
	low, high := s.offset(part.Min), s.offset(part.Max)
	var nearest, farthest Point
	for axis, side := range s.outer.size {
		nearest[axis] = min(low[axis], high[axis])
		farthest[axis] = max(low[axis], high[axis])
		middle := s.box.Min[axis] + side/2
		if part.Min[axis] <= middle && middle <= part.Max[axis] {
			nearest[axis] = 1 - side%2
		}
	}
	return s.outer.contains(nearest) && !s.hole.contains(farthest)
}

// ballShare is how much of its box a ball of so many axes fills.
var ballShare = [MaxDims + 1]float64{
	1, 1, math.Pi / 4, math.Pi / 6, math.Pi * math.Pi / 32, math.Pi * math.Pi / 60, math.Pi * math.Pi * math.Pi / 384,
}

// Cost estimates what the soup's shape takes of something, such as memory, given what any full box takes.
// That may be spent in whole tiles. For a ball or a shell the estimate errs on the low side.
func (s Soup) Cost(ofBox func(Box) float64) float64 {
	if !s.Ball && s.Thickness <= 0 {
		return ofBox(s.Box)
	}
	shape := s.shape()
	corner := Box{s.Box.Min, s.Box.Min}
	longAxes := 0
	holeShare := 1.0
	for axis, side := range shape.outer.size {
		if side <= 1 {
			continue
		}
		longAxes++
		// However thin a wall is, it takes the tiles that it passes through.
		edge := corner
		edge.Max[axis] = s.Box.Max[axis]
		tiles := max(2, ofBox(edge)/ofBox(corner))
		holeShare *= min(float64(shape.hole.size[axis])/float64(side), 1-2/tiles)
	}
	share := 1.0
	if shape.hole != (solid{}) {
		// The two sides of a vast shell are equal as floats, so its share is at least that of a pair of faces.
		share = max(1-holeShare, 2/float64(slices.Max(shape.outer.size[:])))
	}
	if s.Ball {
		share *= ballShare[longAxes]
	}
	return share * ofBox(s.Box)
}
