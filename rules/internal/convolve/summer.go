package convolve

import (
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
	// strides has the distance between neighbors along each axis from y on, among the terms and in every group.
	strides [graph.MaxDims + 1]int
	// A weighed row has a gap of zeros on both sides, and a row of sums has room for a chunk too many.
	gap, sumsStride int

	// These are the plan's members, weights and places, as the kernels take them for the size in hand.
	members [graph.MaxDims][]int32
	taps    []tap
	places  []int32

	// start is the x of the chunk in hand, counted from the first cell that the stencil reaches.
	start   int
	terms   []int16
	folded  [graph.MaxDims][]int16
	weighed []int32
	sums    []int32
}

// Cells is a box of cells with a margin all round, x fastest.
type Cells struct {
	States []uint8
	// Size leaves out the margin, which must be at least the stencil's reach.
	Size   []int
	Margin int
}

// Sums adds up each neighbor's term times its weight, for each cell within the margin.
// The result is the summer's own memory, good until the next call.
func (s *Summer) Sums(plan *Plan, cells Cells, terms *[256]int32) []int32 {
	if s.kernels == nil {
		s.kernels = &fastest
	}
	s.prepare(plan, cells.Size)
	width := cells.Size[0]
	for s.start = 0; s.start < width+2*plan.reach; s.start += chunk {
		s.load(s.terms, cells, plan.dims-1, terms)
		s.fold(s.sums, s.terms, max(plan.dims-1, 1))
	}
	packed := s.sums[:0]
	for row := range slices.Chunk(s.sums, s.sumsStride) {
		packed = append(packed, row[:width]...)
	}
	return packed
}

// prepare makes room for a size, and turns the plan into offsets.
func (s *Summer) prepare(plan *Plan, size []int) {
	s.plan = plan
	s.size = [graph.MaxDims]int{1: 1}
	copy(s.size[:], size)
	s.gap = roundUp(2*plan.reach) + chunk
	s.sumsStride = roundUp(size[0]) + chunk
	s.strides[1] = chunk
	rows := 1
	for axis := 1; axis < plan.dims; axis++ {
		s.strides[axis+1] = s.strides[axis] * (size[axis] + 2*plan.reach)
		rows *= size[axis]
	}
	s.terms = resized(s.terms, s.strides[plan.dims])
	for axis, groups := range plan.groups {
		s.folded[axis] = resized(s.folded[axis], len(groups)*s.strides[axis])
		s.listMembers(axis)
	}
	s.listColumns()
	s.weighed = resized(s.weighed, s.gap+len(plan.columns)*(chunk+s.gap))
	s.sums = resized(s.sums, rows*s.sumsStride)
	clear(s.weighed)
	clear(s.sums)
}

func (s *Summer) listMembers(axis int) {
	list := s.members[axis][:0]
	for _, g := range s.plan.groups[axis] {
		for _, m := range g.members {
			list = append(list, int32(m.group*s.strides[axis+1]+m.along*s.strides[axis]))
		}
		list = append(list, endOfList)
	}
	s.members[axis] = list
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

// load writes the term of each cell of the chunk that is within the plan's reach, for the axes up to one.
// It leaves what lies beyond that along x as it is, since no cell sees it.
func (s *Summer) load(into []int16, cells Cells, axis int, terms *[256]int32) {
	unseen, seen := cells.Margin-s.plan.reach, cells.Size[axis]+2*s.plan.reach
	if axis == 0 {
		loadRow(into, cells.States[unseen+s.start:][:min(seen-s.start, chunk)], terms)
		return
	}
	slice := cells
	stride := len(cells.States) / (cells.Size[axis] + 2*cells.Margin)
	for along := range seen {
		slice.States = cells.States[(unseen+along)*stride:][:stride]
		s.load(into[along*s.strides[axis]:], slice, axis-1, terms)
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
	for along := range s.size[axis] {
		slice, from := sums[along*length:][:length], above[along*s.strides[axis]:]
		if axis == 1 {
			s.addRow(slice, from)
			continue
		}
		s.kernels.addGroups(s.folded[axis], from, s.strides[axis], s.members[axis])
		s.fold(slice, s.folded[axis], axis-1)
	}
}

// addRow adds to one row of sums.
func (s *Summer) addRow(sums []int32, planes []int16) {
	s.kernels.addPairs(s.folded[1], planes, s.members[1])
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
