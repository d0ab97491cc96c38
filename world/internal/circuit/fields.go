package circuit

import (
	"sync"

	"github.com/voxlife/voxlife/rules/graph"
)

type place = [graph.MaxDims]int64

// Fields work out, as planes for tiles of one layout, the parts of a rule that depend on position and generation alone.
// They keep what they have made, so a field with short periods, or none that changes, costs a copy for each tile.
// Many goroutines may use them.
type Fields struct {
	logic  *Logic
	layout Layout

	mutex sync.Mutex
	made  map[fieldKey][]uint64
	words int // in made
	limit int
}

// A fieldKey is equal for tiles and generations in which a field is equal.
type fieldKey struct {
	field      int
	origin     place
	generation int64
}

// sparePlanes is how many planes are kept for a world of any size. Fields with short periods need no more.
const sparePlanes = 64

// NewFields returns the fields of some logic.
func NewFields(logic *Logic, layout Layout) *Fields {
	f := &Fields{logic: logic, layout: layout, made: map[fieldKey][]uint64{}}
	f.SetTiles(0)
	return f
}

// PlanesPerTile returns how many planes of fields are kept for each tile: those that differ from tile to tile.
func (l *Logic) PlanesPerTile() int {
	planes := 0
	for _, field := range l.fields {
		if field.SpacePeriod == 0 || field.SpacePeriod > 2 {
			planes += widthOf(field.Low, field.High) * min(max(field.TimePeriod, 1), 2)
		}
	}
	return planes
}

// SetTiles says how many tiles there are, and so how much is worth keeping. It must not be called during Fill.
func (f *Fields) SetTiles(tiles int) {
	f.limit = (tiles*f.logic.PlanesPerTile() + sparePlanes) * f.layout.Body
}

// firstPlaneOf returns where a field's planes start among those of them all.
func (l *Logic) firstPlaneOf(field int) int {
	plane := 0
	for _, earlier := range l.fields[:field] {
		plane += widthOf(earlier.Low, earlier.High)
	}
	return plane
}

// Fill writes the planes of all the fields, for a generation and a tile whose first word starts at origin.
func (f *Fields) Fill(planes []uint64, origin place, generation int64) {
	for i, field := range f.logic.fields {
		key := fieldKey{field: i, origin: reduced(field, origin)}
		if field.Uses&graph.UsesGeneration != 0 {
			key.generation = inPeriod(generation, field.TimePeriod)
		}
		planes = planes[copy(planes, f.planesFor(key)):]
	}
}

func (f *Fields) planesFor(key fieldKey) []uint64 {
	f.mutex.Lock()
	planes := f.made[key]
	f.mutex.Unlock()
	if planes != nil {
		return planes
	}
	planes = f.compute(key)
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.words+len(planes) > f.limit {
		clear(f.made)
		f.words = 0
	}
	f.made[key] = planes
	f.words += len(planes)
	return planes
}

// inPeriod returns the least number that is not negative and is a multiple of the period from n. With none it is n.
func inPeriod(n int64, period int) int64 {
	if period == 0 {
		return n
	}
	return (n%int64(period) + int64(period)) % int64(period)
}

// reduced returns the first of the places at which a field is the same as at p.
func reduced(field *graph.Node, p place) place {
	for axis, c := range p {
		p[axis] = 0
		if field.Uses&graph.UsesAxis(axis) != 0 {
			p[axis] = inPeriod(c, field.SpacePeriod)
		}
	}
	return p
}

func (f *Fields) compute(key fieldKey) []uint64 {
	field, body := f.logic.fields[key.field], f.layout.Body
	planes := make([]uint64, widthOf(field.Low, field.High)*body)
	rows := NewFieldRows(field)
	firstWith := map[place]int{} // the first word of each different row
	for word := range body {
		row := f.layout.Row(word)
		for axis := range row {
			row[axis] += key.origin[axis]
		}
		row = reduced(field, row)
		if first, seen := firstWith[row]; seen {
			for at := 0; at < len(planes); at += body {
				planes[at+word] = planes[at+first]
			}
			continue
		}
		firstWith[row] = word
		rows.Fill(planes[word:], body, row, key.generation)
	}
	return planes
}

// FieldRows work out one field, a word of cells at a time. They are for one goroutine.
type FieldRows struct {
	*graph.Node
	evaluator *graph.Evaluator
}

// NewFieldRows returns those of a field.
func NewFieldRows(field *graph.Node) FieldRows {
	return FieldRows{field, graph.NewEvaluator(64, []*graph.Node{field}, nil)}
}

// Digits returns how many planes the field has.
func (r FieldRows) Digits() int { return widthOf(r.Low, r.High) }

// Fill sets the bits of the 64 cells from first on, in words that are 0 and so far apart from one plane to the next.
func (r FieldRows) Fill(words []uint64, apart int, first [graph.MaxDims]int64, generation int64) {
	r.evaluator.Run(64, func(leaf *graph.Node, values []int64) { graph.FillField(leaf, first, generation, values) })
	digits := r.Digits()
	for x, value := range r.evaluator.Whole(r.Node) {
		for digit := range digits {
			words[digit*apart] |= uint64(value>>digit&1) << x
		}
	}
}
