package convolve

import (
	"bytes"
	"math"
	"slices"
	"unsafe"

	"github.com/voxlife/voxlife/rules/graph"
)

// A Summer follows plans, and keeps its memory from one to the next. It is for one goroutine at a time.
// The zero Summer is ready for use.
//
// It takes the cells a chunk of x at a time, so that the rows which one cell sees stay in the nearest cache.
// Each chunk adds its part to the sums of the cells that see it.
type Summer struct {
	kernels *kernels // nil for the fastest

	plan *Plan
	size [graph.MaxDims]int
	// occupied is where, along each axis from y on, the terms are not all 0. The rest is left out of every sum,
	// which spares a creature most of the empty space around it.
	occupied [graph.MaxDims]span
	// strides has the distance between neighbors along each axis from y on, among the terms and in every group.
	strides [graph.MaxDims + 1]int
	// A weighed row has a gap of zeros on both sides, and a row of sums has room for a chunk too many.
	gap, sumsStride int

	// These are the plan's members, weights and places, as the kernels take them for the size in hand.
	// An axis has a list of members for each place along it.
	members [graph.MaxDims][][]int32
	taps    []tap
	places  []int32

	// start is the x of the chunk in hand, counted from the first cell that the stencil reaches.
	start   int
	terms   []int16
	folded  [graph.MaxDims][]int16
	weighed []int32
	sums    []int32
}

// A span is the places from first up to end, counted from the first that the stencil reaches.
type span struct{ first, end int }

func (s span) length() int { return max(s.end-s.first, 0) }

// Cells is a box of cells with a margin all round, x fastest.
type Cells struct {
	States []uint8
	// Size leaves out the margin, which must be at least the stencil's reach.
	Size   []int
	Margin int
}

// slice returns the cells at one place along their last axis, counted from the first that a reach takes in.
func (c Cells) slice(along, reach int) Cells {
	last := len(c.Size) - 1
	length := len(c.States) / (c.Size[last] + 2*c.Margin)
	return Cells{c.States[(c.Margin-reach+along)*length:][:length], c.Size[:last], c.Margin}
}

// Sums adds up each neighbor's term times its weight, for each cell within the margin.
// The result is the summer's own memory, good until the next call.
func (s *Summer) Sums(plan *Plan, cells Cells, terms *[256]int32) []int32 {
	if s.kernels == nil {
		s.kernels = &fastest
	}
	s.plan = plan
	s.occupied = [graph.MaxDims]span{1: {0, 1}} // a line is one row
	for axis := 1; axis < plan.dims; axis++ {
		s.occupied[axis] = span{first: math.MaxInt32}
	}
	s.findOccupied(cells, terms[0] == 0)
	s.prepare(cells.Size)
	width := cells.Size[0]
	for s.start = 0; s.start < width+2*plan.reach; s.start += chunk {
		s.load(s.terms, cells, terms)
		s.fold(s.sums, s.terms, max(plan.dims-1, 1))
	}
	packed := s.sums[:0]
	for row := range slices.Chunk(s.sums, s.sumsStride) {
		packed = append(packed, row[:width]...)
	}
	return packed
}

// findOccupied widens the spans of some cells' axes to hold them, and reports whether any adds to a sum.
func (s *Summer) findOccupied(cells Cells, deadAddNothing bool) (found bool) {
	axis := len(cells.Size) - 1
	if axis == 0 {
		return !deadAddNothing || bytes.Count(cells.States, []byte{0}) < len(cells.States)
	}
	for along := range cells.Size[axis] + 2*s.plan.reach {
		if s.findOccupied(cells.slice(along, s.plan.reach), deadAddNothing) {
			s.occupied[axis] = span{min(s.occupied[axis].first, along), max(s.occupied[axis].end, along+1)}
			found = true
		}
	}
	return found
}

// prepare makes room for a size, and turns the plan into offsets.
func (s *Summer) prepare(size []int) {
	plan := s.plan
	s.size = [graph.MaxDims]int{1: 1}
	copy(s.size[:], size)
	s.gap = roundUp(2*plan.reach) + chunk
	s.sumsStride = roundUp(size[0]) + chunk
	s.strides[1] = chunk
	rows := 1
	for axis := 1; axis < plan.dims; axis++ {
		s.strides[axis+1] = s.strides[axis] * s.occupied[axis].length()
		rows *= size[axis]
	}
	s.terms = resized(s.terms, s.strides[plan.dims])
	for axis, groups := range plan.groups {
		s.folded[axis] = resized(s.folded[axis], len(groups)*s.strides[axis])
	}
	for axis := 1; axis < max(plan.dims, 2); axis++ {
		s.members[axis] = slices.Grow(s.members[axis][:0], s.size[axis])[:s.size[axis]]
		for along, list := range s.members[axis] {
			s.members[axis][along] = s.appendMembers(list[:0], axis, along)
		}
	}
	s.listColumns()
	s.weighed = resized(s.weighed, s.gap+len(plan.columns)*(chunk+s.gap))
	s.sums = resized(s.sums, rows*s.sumsStride)
	clear(s.weighed)
	clear(s.sums)
}

// appendMembers lists those that are occupied, for the sums at a place along an axis.
// If there are none in any group, it lists nothing.
func (s *Summer) appendMembers(list []int32, axis, along int) []int32 {
	occupied, groups := s.occupied[axis], s.plan.groups[axis]
	for _, g := range groups {
		for _, m := range g.members {
			index := along + m.along - occupied.first
			if index >= 0 && index < occupied.length() {
				list = append(list, int32(m.group*s.strides[axis+1]+index*s.strides[axis]))
			}
		}
		list = append(list, endOfList)
	}
	if len(list) == len(groups) {
		return list[:0]
	}
	return list
}

func (s *Summer) listColumns() {
	s.taps, s.places = s.taps[:0], s.places[:0]
	for index, c := range s.plan.columns {
		for pair := range len(c.weights) / 2 {
			weights := [2]int16(c.weights[2*pair:])
			if weights != [2]int16{} {
				s.taps = append(s.taps, tap{int32(pair * chunk), weights})
			}
		}
		s.taps = append(s.taps, tap{offset: endOfList})
		for _, place := range c.places {
			s.places = append(s.places, int32(index*(chunk+s.gap)+place))
		}
	}
}

// load writes the term of each cell of the chunk that is within the occupied spans.
// It leaves what lies beyond the plan's reach along x as it is, since no cell sees it.
func (s *Summer) load(into []int16, cells Cells, terms *[256]int32) {
	axis, reach := len(cells.Size)-1, s.plan.reach
	if axis == 0 {
		seen := cells.States[cells.Margin-reach:][:cells.Size[0]+2*reach]
		loadRow(into, seen[s.start:min(s.start+chunk, len(seen))], terms)
		return
	}
	for index := range s.occupied[axis].length() {
		s.load(into[index*s.strides[axis]:], cells.slice(s.occupied[axis].first+index, reach), terms)
	}
}

// loadRow takes four cells a turn, which is half again as fast as one.
func loadRow(into []int16, states []uint8, terms *[256]int32) {
	x := 0
	for ; x+4 <= len(states); x += 4 {
		to, from := (*[4]int16)(into[x:x+4]), (*[4]uint8)(states[x:x+4])
		to[0], to[1] = int16(terms[from[0]]), int16(terms[from[1]])
		to[2], to[3] = int16(terms[from[2]]), int16(terms[from[3]])
	}
	for ; x < len(states); x++ {
		into[x] = int16(terms[states[x]])
	}
}

// fold adds to the sums of the axes up to one, given the groups of the axis above that.
func (s *Summer) fold(sums []int32, above []int16, axis int) {
	length := len(sums) / s.size[axis]
	for along, members := range s.members[axis] {
		slice := sums[along*length:][:length]
		switch {
		case len(members) == 0:
		case axis == 1:
			s.kernels.addPairs(s.folded[1], above, members)
			s.addRow(slice)
		default:
			s.kernels.addGroups(s.folded[axis], above, s.strides[axis], members)
			s.fold(slice, s.folded[axis], axis-1)
		}
	}
}

// addRow weighs the folded rows, and adds them to one row of sums.
func (s *Summer) addRow(sums []int32) {
	s.kernels.weigh(s.weighed[s.gap:], s.folded[1], chunk+s.gap, s.taps)
	first, end := max(s.start-2*s.plan.reach, 0), min(s.start+chunk, s.size[0])
	s.kernels.addPlaces(sums[first:][:roundUp(end-first)], s.weighed[s.gap+first-s.start:], s.places)
}

func roundUp(n int) int { return (n + chunk - 1) / chunk * chunk }

// resized returns n numbers that start on a cache line, in the buffer's memory if that is enough.
func resized[N int16 | int32](buffer []N, n int) []N {
	const line = 64
	if n <= cap(buffer) {
		return buffer[:n]
	}
	buffer = slices.Grow([]N(nil), n+line)[:n+line]
	skipped := -uintptr(unsafe.Pointer(&buffer[0])) % line / unsafe.Sizeof(buffer[0])
	return buffer[skipped:][:n]
}
