package rules

// sums returns, for each cell of b.Out, the weight of its neighbors that are in state.
// The result is the block's own memory, good until the next call.
func (n *Neighborhood) sums(b *Block, state uint8) []int32 {
	if !n.IsBox() || b.Margin != n.radius {
		return n.stripSums(b, state)
	}
	sums := n.boxSums(b, state)
	if !n.includeSelf {
		for in, out := range b.Rows() {
			row := sums[out : out+b.Size[0]]
			for x, cell := range b.In[in:][:len(row)] {
				row[x] -= is(cell, state)
			}
		}
	}
	return sums
}

// is returns 1 if the cell is in state. It has no branch, since in a soup one could not be predicted.
func is(cell, state uint8) int32 { return int32((uint32(cell^state) - 1) >> 31) }

// boxSums slides a window along each axis in turn, so its cost does not grow with the radius.
func (n *Neighborhood) boxSums(b *Block, state uint8) []int32 {
	window := 2*n.radius + 1
	width := b.Size[0]
	rows := len(b.In) / (width + window - 1)
	b.sums[0] = resized(b.sums[0], rows*width)
	for row := range rows {
		slideAlongRow(b.sums[0][row*width:][:width], b.In[row*(width+window-1):][:width+window-1], state)
	}
	inner := width
	for _, size := range b.Size[1:] {
		from := b.sums[0]
		groups := len(from) / inner / (size + window - 1)
		to := resized(b.sums[1], groups*size*inner)
		for group := range groups {
			slideAcrossLayers(to[group*size*inner:][:size*inner], from[group*(size+window-1)*inner:], inner, window)
		}
		b.sums[0], b.sums[1], inner = to, from, inner*size
	}
	return b.sums[0]
}

func slideAlongRow(sums []int32, cells []uint8, state uint8) {
	lead := len(cells) - len(sums)
	var sum int32
	for _, cell := range cells[:lead] {
		sum += is(cell, state)
	}
	entering, leaving := cells[lead:][:len(sums)], cells[:len(sums)]
	for x := range sums {
		sum += is(entering[x], state)
		sums[x] = sum
		sum -= is(leaving[x], state)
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
func (n *Neighborhood) stripSums(b *Block, state uint8) []int32 {
	b.sums[0], b.sums[1] = resized(b.sums[0], len(b.Out)), resized(b.sums[1], len(b.In)+1)
	sums, before := b.sums[0], b.sums[1]
	clear(sums)
	var total int32
	for i, cell := range b.In {
		before[i] = total
		total += is(cell, state)
	}
	before[len(b.In)] = total
	for in, out := range b.Rows() {
		row := sums[out : out+b.Size[0]]
		for i := range n.strips {
			s := &n.strips[i]
			start, weight := in+b.Distance(s.Offset), int32(s.Weight)
			low, high := before[start:][:len(row)], before[start+s.length:][:len(row)]
			for x := range row {
				row[x] += weight * (high[x] - low[x])
			}
		}
	}
	return sums
}
