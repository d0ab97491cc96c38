package space

// A StateSet has a bit for each state. The zero StateSet is empty.
type StateSet [4]uint64

// Has reports whether a state is in the set.
func (s StateSet) Has(state uint8) bool { return s[state/64]>>(state%64)&1 != 0 }

// Set puts a state in the set, or takes it out.
func (s *StateSet) Set(state uint8, in bool) {
	s[state/64] &^= 1 << (state % 64)
	if in {
		s[state/64] |= 1 << (state % 64)
	}
}

// An Omission says which cells a picture leaves out, as if they were dead. The zero Omission leaves out none.
type Omission struct {
	States StateSet
	// Notch is a box of the world. It counts only if HasNotch is set, since the zero Box holds the origin.
	Notch    Box
	HasNotch bool
}

// Apply returns a grid without the omitted cells. It does not change the grid, and may return it.
func (o *Omission) Apply(grid *Grid) *Grid {
	notch := o.Notch.Intersect(grid.box)
	meetsNotch := o.HasNotch && !notch.Empty()
	if !meetsNotch && o.States == (StateSet{}) {
		return grid
	}
	kept := grid.Crop(grid.box)
	if meetsNotch {
		for digit := range kept.planes {
			kept.planes[digit].Copy(nil, notch)
		}
	}
	for i := range kept.planes[0].Words {
		omitted := o.cellsInWord(kept.planes, i, 0, ^uint64(0))
		for _, plane := range kept.planes {
			plane.Words[i] &^= omitted
		}
	}
	return kept
}

// cellsInWord returns those of some cells, in word i of the planes, whose states are omitted.
// It splits them by one digit after another, from the highest. All of them have the digits in prefix so far.
func (o *Omission) cellsInWord(planes []Bitmap, i int, prefix uint8, cells uint64) uint64 {
	switch {
	case cells == 0:
		return 0
	case len(planes) == 0 && o.States.Has(prefix):
		return cells
	case len(planes) == 0:
		return 0
	}
	lower, ones := planes[:len(planes)-1], planes[len(planes)-1].Words[i]
	return o.cellsInWord(lower, i, prefix<<1, cells&^ones) | o.cellsInWord(lower, i, prefix<<1|1, cells&ones)
}
