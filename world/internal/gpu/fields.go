package gpu

import (
	"github.com/voxlife/voxlife/rules/graph"
	"github.com/voxlife/voxlife/world/compute"
	"github.com/voxlife/voxlife/world/internal/circuit"
	"github.com/voxlife/voxlife/world/space"
)

// A field keeps a slot for each generation of its period, if those take no more than two slots or slotWords.
const slotWords = 1 << 20

// fields are the parts of one phase of a rule that depend on position and generation alone. The processor works
// them out, for no more of the world than it takes them to repeat.
type fields struct {
	machine *machine
	list    []*field
	buffer  compute.Buffer
}

type field struct {
	circuit.FieldRows
	// size is in words along x. first is where the slots start in the buffer.
	size         extent
	first, slots int
	// held has, for each slot that has been filled, the generation that it is for, within the period.
	held map[int]int64
}

func newFields(m *machine, nodes []*graph.Node) *fields {
	f := &fields{machine: m}
	words := 0.0
	for _, node := range nodes {
		one := &field{FieldRows: circuit.NewFieldRows(node), first: int(words), held: map[int]int64{}}
		one.size = repeatOf(node, m.shape)
		slot := float64(one.Digits()) * volumeOf(one.size)
		one.slots = 1
		if node.TimePeriod == 2 || float64(node.TimePeriod)*slot <= slotWords {
			one.slots = max(node.TimePeriod, 1)
		}
		words += float64(one.slots) * slot
		f.list = append(f.list, one)
	}
	m.pool.order(&f.buffer, words)
	return f
}

// repeatOf returns after how many words a field is the same again, or the world ends. Along x that is an even number.
func repeatOf(node *graph.Node, s *shape) extent {
	size := s.size
	for axis := range size {
		switch {
		case node.Uses&graph.UsesAxis(axis) == 0:
			size[axis] = 1
		case node.SpacePeriod > 0: // along x, as many words as the period has cells are a whole number of periods
			size[axis] = min(size[axis], node.SpacePeriod)
		}
	}
	size[0] *= 1 + size[0]%2
	return size
}

func (f *fields) tables() (tables []table) {
	for _, one := range f.list {
		tables = append(tables, repeatingTable(one.size))
	}
	return tables
}

// placesAt returns where in the buffer each field is for a generation, having put it there if need be.
func (f *fields) placesAt(generation int64) (places []uint32, err error) {
	for _, one := range f.list {
		phase := generation
		if one.TimePeriod > 0 {
			phase = modulo(generation, int64(one.TimePeriod))
		}
		slot := int(phase % int64(one.slots))
		place := one.first + slot*one.Digits()*one.size.volume()
		places = append(places, uint32(place))
		if held, isFilled := one.held[slot]; isFilled && held == phase {
			continue
		}
		if err := f.machine.queue.flush(); err != nil { // what is queued may read the slot as it is
			return nil, err
		}
		planes := one.planesAt(f.machine.shape.Min, phase)
		if err := f.machine.pool.device.Write(f.buffer, place, halves(planes)); err != nil {
			return nil, err
		}
		one.held[slot] = phase
	}
	return places, nil
}

func (f *field) planesAt(corner space.Point, generation int64) []uint64 {
	planeWords := f.size.volume() / 2
	planes := make([]uint64, f.Digits()*planeWords)
	words := space.BoxOfSize(space.Point{}, int64(f.size[0]/2), int64(f.size[1]), int64(f.size[2]), int64(f.size[3]))
	index := 0
	for word := range words.Points() {
		word[0] *= 64
		f.Fill(planes[index:], planeWords, corner.Add(word), generation)
		index++
	}
	return planes
}
