// Package rules says what a cell does: neighborhoods, the families of rules,
// their notations, and the registry through which a program adds a family.
//
// A [Rule] is pure, and knows nothing of worlds, edges or engines. The four
// methods of that interface are enough to run, save and hash it. The optional
// interfaces beside it let engines go faster and let the window explain more.
// Ask for them with [As].
package rules

import (
	"cmp"
	"slices"

	"github.com/voxlife/voxlife/rules/graph"
	"github.com/voxlife/voxlife/rules/settings"
)

const (
	maxDims   = graph.MaxDims
	maxStates = 256
)

// An Offset is the distance from a cell to a neighbor. Axes that the world lacks are 0.
type Offset [maxDims]int

// A Rule gives each cell its next state from the cells around it, in a world of
// the dimension that it was made for. Its methods are called from many goroutines at once.
type Rule interface {
	// States returns the number of states, from 2 to 256. State 0 is dead.
	States() int
	// Reach returns how far, along any one axis, a cell can see.
	Reach() int
	// Step writes every cell of block.Out, from block.In alone, unless the rule is a [Declarer].
	Step(block *Block)
	// Settings returns the [rule] keys, kind included, that make this rule again.
	Settings() *settings.Table
}

// A Cellwise rule can also decide, and explain, one cell at a time.
// In both methods, seen has the state of each of the neighborhood's Neighbors.
type Cellwise interface {
	Rule
	Neighborhood() *Neighborhood
	Next(self uint8, seen []uint8) uint8
	Explain(self uint8, seen []uint8) string
}

// A Pointwise rule is like a [Cellwise] one, but may need more than its neighbors' states: where and when the cell is.
// In each method, cell is a block of that one cell, whose margin is the rule's reach.
type Pointwise interface {
	NextIn(cell *Block) uint8
	// SeenIn returns the other cells that decide it.
	SeenIn(cell *Block) []Offset
	ExplainIn(cell *Block) string
}

// A Counting rule behaves exactly as some [Count] rule, from which an engine can build a circuit.
type Counting interface {
	Rule
	AsCount() *Count
}

// A Tabular rule is a list of transitions, from which an engine can build a circuit.
// The first that matches wins, and a cell that matches none keeps its state.
type Tabular interface {
	Cellwise
	Transitions() []Transition
}

// A Describer can say itself in plain sentences.
type Describer interface {
	Describe() []string
}

// A Symmetric rule knows which rotations and reflections leave it unchanged.
// turn permutes and negates the axes.
type Symmetric interface {
	SymmetricUnder(turn func(Offset) Offset) bool
}

// A Spelt rule may have a notation. Both methods return "" when it has none.
type Spelt interface {
	// Notation returns the canonical spelling, which [Parse] reads back.
	Notation() string
	// GollyNotation returns the spelling that Golly reads.
	GollyNotation() string
}

// Notation returns the rule's canonical spelling, or "" if it has none.
func Notation(rule Rule) string {
	if spelt, ok := As[Spelt](rule); ok {
		return spelt.Notation()
	}
	return ""
}

// GollyNotation returns the spelling that Golly reads, or failing that the canonical one, or "".
func GollyNotation(rule Rule) string {
	if spelt, ok := As[Spelt](rule); ok {
		return cmp.Or(spelt.GollyNotation(), spelt.Notation())
	}
	return ""
}

// NeighborhoodOf returns the cells that a rule calls a cell's neighbors, or nil if it does not say.
func NeighborhoodOf(rule Rule) *Neighborhood {
	if neighborly, ok := As[interface{ Neighborhood() *Neighborhood }](rule); ok {
		return neighborly.Neighborhood()
	}
	return nil
}

// Equal reports whether two rules for the same dimension are the same rule.
func Equal(a, b Rule) bool {
	if notation := Notation(a); notation != "" {
		return notation == Notation(b)
	}
	return sameValue(a.Settings(), b.Settings())
}

// sameValue reports whether two values are spelt alike. It does not spell a text, which may be a whole rule file.
func sameValue(a, b settings.Value) bool {
	switch a := a.(type) {
	case settings.Text:
		return a == b
	case *settings.Table:
		other, isTable := b.(*settings.Table)
		return isTable && sameKeys(a.Clone(), other.Clone()) // reading marks a table, and a rule may share its own
	}
	return a.TOML() == b.TOML()
}

func sameKeys(a, b *settings.Table) bool {
	differs := func(key string) bool { return !sameValue(a.Get(key), b.Get(key)) }
	return slices.Equal(a.Keys(), b.Keys()) && !slices.ContainsFunc(a.Keys(), differs)
}
