package rules

import (
	"github.com/voxlife/voxlife/rules/graph"
	"github.com/voxlife/voxlife/rules/internal/convolve"
)

// A termTable has what a neighbor in each state adds to a sum.
type termTable = [maxStates]int32

// counting returns the term that counts the neighbors in one state.
func counting(state uint8) *termTable {
	var term termTable
	term[state] = 1
	return &term
}

// A summation is a stencil, made ready to be added up over whole blocks. It is immutable.
type summation struct {
	stencil *graph.Stencil
	folded  *convolve.Plan // may be nil
}

// newSummation is for terms from 0 to mostTerm.
func newSummation(stencil *graph.Stencil, dims, mostTerm int) summation {
	if stencil.IsBox {
		return summation{stencil: stencil}
	}
	return summation{stencil, convolve.NewPlan(stencil, dims, mostTerm)}
}

// sums adds up a term over a stencil, for each cell of Out, in the quickest of three ways.
// The result is the block's own memory, good until the next call.
func (b *Block) sums(s summation, term *termTable) []int32 {
	stencil, width := s.stencil, b.Size[0]
	switch {
	case s.folded != nil && s.folded.Cost(width) < len(stencil.Strips)*width:
		return b.summer.Sums(s.folded, convolve.Cells{States: b.In, Size: b.Size, Margin: b.Margin}, term)
	case !stencil.IsBox || b.Margin != stencil.Reach:
		return b.stripSums(stencil, term)
	}
	sums := b.boxSums(term)
	if !stencil.HasCenter {
		for in, out := range b.Rows() {
			row := sums[out : out+b.Size[0]]
			for x, cell := range b.In[in:][:len(row)] {
				row[x] -= term[cell]
			}
		}
	}
	return sums
}

// boxSums slides a window along each axis in turn, so its cost does not grow with the radius.
func (b *Block) boxSums(term *termTable) []int32 {
	window := 2*b.Margin + 1
	width := b.Size[0]
	rows := len(b.In) / (width + window - 1)
	b.scratch[0] = resized(b.scratch[0], rows*width)
	for row := range rows {
		slideAlongRow(b.scratch[0][row*width:][:width], b.In[row*(width+window-1):][:width+window-1], term)
	}
	inner := width
	for _, size := range b.Size[1:] {
		from := b.scratch[0]
		groups := len(from) / inner / (size + window - 1)
		to := resized(b.scratch[1], groups*size*inner)
		for group := range groups {
			slideAcrossLayers(to[group*size*inner:][:size*inner], from[group*(size+window-1)*inner:], inner, window)
		}
		b.scratch[0], b.scratch[1], inner = to, from, inner*size
	}
	return b.scratch[0]
}

func slideAlongRow(sums []int32, cells []uint8, term *termTable) {
	lead := len(cells) - len(sums)
	var sum int32
	for _, cell := range cells[:lead] {
		sum += term[cell]
	}
	entering, leaving := cells[lead:][:len(sums)], cells[:len(sums)]
	for x := range sums {
		sum += term[entering[x]]
		sums[x] = sum
		sum -= term[leaving[x]]
	}
}

// slideAcrossLayers makes each layer of sums the total of window layers, each of size cells.
func slideAcrossLayers(sums, layers []int32, size, window int) {
	first := sums[:size]
	copy(first, layers)
	for layer := 1; layer < window; layer++ {
		for i, value := range layers[layer*size:][:len(first)] {
			first[i] += value
		}
	}
	rest := sums[size:]
	previous, entering, leaving := sums[:len(rest)], layers[window*size:][:len(rest)], layers[:len(rest)]
	for i := range rest {
		rest[i] = previous[i] + entering[i] - leaving[i]
	}
}

// stripSums takes each strip as the difference of two running totals along x.
func (b *Block) stripSums(stencil *graph.Stencil, term *termTable) []int32 {
	b.scratch[0], b.scratch[1] = resized(b.scratch[0], len(b.Out)), resized(b.scratch[1], len(b.In)+1)
	sums, before := b.scratch[0], b.scratch[1]
	clear(sums)
	var total int32
	for i, cell := range b.In {
		before[i] = total
		total += term[cell]
	}
	before[len(b.In)] = total
	for in, out := range b.Rows() {
		row := sums[out : out+b.Size[0]]
		for i := range stencil.Strips {
			s := &stencil.Strips[i]
			start, weight := in+b.Distance(Offset(s.Offset)), int32(s.Weight)
			low, high := before[start:][:len(row)], before[start+s.Length:][:len(row)]
			for x := range row {
				row[x] += weight * (high[x] - low[x])
			}
		}
	}
	return sums
}
