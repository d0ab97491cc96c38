package rulefile

import (
	"fmt"
	"iter"
	"slices"

	"github.com/voxlife/voxlife/rules/graph"
)

// A Table is a list of rows, each of which matches some states of a cell and its neighbors, and gives the next state.
// The first match wins, and a cell with none keeps its state.
type Table struct {
	states   int
	layout   *Layout
	symmetry string
	// orders has the ways in which a row may lie, unless the symmetry is permute.
	orders []order
	rows   []row
	// surplus is for the first row with too many fields, or nil.
	surplus error
}

// permute is the symmetry under which the neighbors may come in any order.
const permute = "permute"

type stateSet [maxStates / 64]uint64

func setOf(states ...uint8) stateSet {
	var set stateSet
	for _, state := range states {
		set[state/64] |= 1 << (state % 64)
	}
	return set
}

func (s *stateSet) has(state uint8) bool { return s[state/64]>>(state%64)&1 == 1 }

// A variable is what a field matches. That of a plain state has one member and no name.
type variable struct {
	name    string
	members []uint8 // as declared
	set     stateSet
}

func newVariable(name string, members []uint8) *variable {
	return &variable{name, members, setOf(members...)}
}

type row struct {
	line
	inputs []*variable
	output *variable
	// bound has the variables that occur twice or more, and so have one value throughout.
	// The one whose name comes last is first, since Golly varies it the most slowly.
	bound []*variable
}

// An instance is a row in which each bound variable has been given a value.
type instance struct {
	inputs [maxCells]stateSet
	output uint8
}

// unbound returns the row as if each field were free to match any member. Its output is right only if none is bound.
func (r *row) unbound() instance {
	free := instance{output: r.output.members[0]}
	for i, input := range r.inputs {
		free.inputs[i] = input.set
	}
	return free
}

// instances visits those that bind variables to some states, in Golly's order.
// The order matters, since under a symmetry two of them can match the same cells and give different states.
func (r *row) instances(among stateSet) iter.Seq[*instance] {
	return func(yield func(*instance) bool) {
		current := r.unbound()
		var bind func(rest []*variable) bool
		bind = func(rest []*variable) bool {
			if len(rest) == 0 {
				return yield(&current)
			}
			for _, value := range rest[0].members {
				if !among.has(value) {
					continue
				}
				r.assign(&current, rest[0], value)
				if !bind(rest[1:]) {
					return false
				}
			}
			return true
		}
		bind(r.bound)
	}
}

func (r *row) assign(to *instance, v *variable, value uint8) {
	for i, input := range r.inputs {
		if input == v {
			to.inputs[i] = setOf(value)
		}
	}
	if r.output == v {
		to.output = value
	}
}

// match returns the index of the row that decides a cell, or -1, and the next state.
func (t *Table) match(cells []uint8) (index int, next uint8) {
	for i := range t.rows {
		r := &t.rows[i]
		if !r.inputs[0].set.has(cells[0]) || !t.fits(new(r.unbound()), cells) {
			continue
		}
		for candidate := range r.instances(setOf(cells...)) {
			if t.fits(candidate, cells) {
				return i, candidate.output
			}
		}
	}
	return -1, cells[0]
}

// fits reports whether the symmetry lets an instance match some cells.
func (t *Table) fits(candidate *instance, cells []uint8) bool {
	if t.symmetry == permute {
		return candidate.inputs[0].has(cells[0]) && pairOff(candidate.inputs[1:len(cells)], cells[1:])
	}
	return slices.ContainsFunc(t.orders, func(o order) bool {
		for i, state := range cells {
			if !candidate.inputs[o[i]].has(state) {
				return false
			}
		}
		return true
	})
}

// pairOff reports whether each neighbor can have a field of its own that matches it. Trying each order
// could take 8! tries, so it uses Kuhn's method: a neighbor may take a field whose holder can find another.
func pairOff(fields []stateSet, neighbors []uint8) bool {
	var holder [maxCells]uint8 // the state of the neighbor that has each field
	var isHeld, isTried [maxCells]bool
	var seat func(state uint8) bool
	seat = func(state uint8) bool {
		for i := range fields {
			if isTried[i] || !fields[i].has(state) {
				continue
			}
			isTried[i] = true
			if !isHeld[i] || seat(holder[i]) {
				holder[i], isHeld[i] = state, true
				return true
			}
		}
		return false
	}
	for _, state := range neighbors {
		clear(isTried[:])
		if !seat(state) {
			return false
		}
	}
	return true
}

// States implements [Transitions].
func (t *Table) States() int { return t.states }

// Layout implements [Transitions].
func (t *Table) Layout() *Layout { return t.layout }

// Next implements [Transitions].
func (t *Table) Next(cells []uint8) uint8 {
	_, next := t.match(cells)
	return next
}

// Summary implements [Transitions].
func (t *Table) Summary() string {
	rows := fmt.Sprint(len(t.rows), " rows")
	if len(t.rows) == 1 {
		rows = "1 row"
	}
	return fmt.Sprintf("a table of %s, with the symmetry %s", rows, t.symmetry)
}

// Explain implements [Transitions].
func (t *Table) Explain(cells []uint8) string {
	seen := "It sees " + t.layout.spell(cells)
	i, _ := t.match(cells)
	if i < 0 {
		return seen + ". No row of the table matches"
	}
	how := ""
	if t.symmetry != "none" {
		how = " under " + t.symmetry
	}
	return fmt.Sprintf("%s. Row %d, on line %d, matches%s: %s", seen, i+1, t.rows[i].number, how, t.rows[i].text)
}

// Doubt returns what may be a slip in the table, though Golly takes it, or nil. It is an *[Error].
func (t *Table) Doubt() error { return t.surplus }

// SymmetricUnder reports whether the table's symmetry includes a turn.
func (t *Table) SymmetricUnder(turn func(graph.Offset) graph.Offset) bool {
	offsets := t.layout.Offsets()
	var turned order
	for i, offset := range offsets {
		to := slices.Index(offsets, turn(offset))
		if to < 0 {
			return false
		}
		turned[i] = uint8(to)
	}
	return t.symmetry == permute || slices.Contains(t.orders, turned)
}
