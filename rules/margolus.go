package rules

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/rules/graph"
	"github.com/voxlife/voxlife/rules/settings"
)

// A margolus rule cuts the world into blocks of side 2, and replaces each by its entry in a table.
// From an even generation blocks start at even coordinates, and from an odd one at odd.
//
// With more than two states, those above 1 are walls, as in MCell: a block that holds one stays as it is.
//
// An arrangement is a block's cells as a number: that at (x, y, z) in the block is bit x + 2y + 4z.
type margolus struct {
	graphRule
	dims, states int
	table        []int
	moves        *moves // what the table was made from, or nil
}

const (
	blockSide    = 2
	maxBlockDims = 3
)

// arrangements returns how many a block has.
func arrangements(dims int) int { return 1 << (1 << dims) }

func newMargolus(dims, states int, table []int) *margolus {
	m := &margolus{dims: dims, states: states, table: table}
	m.graphRule = newGraphRule(m.lower())
	return m
}

func checkBlockTable(dims int, table []int64) error {
	if len(table) != arrangements(dims) {
		return fmt.Errorf("in %dD a block's table has %d entries, not %d", dims, arrangements(dims), len(table))
	}
	for i, entry := range table {
		if entry < 0 || entry >= int64(len(table)) {
			return fmt.Errorf("entry %d is %d, but a block is a number from 0 to %d", i, entry, len(table)-1)
		}
	}
	return nil
}

func margolusOf(dims, states int, entries []int64) (Rule, error) {
	if err := checkBlockTable(dims, entries); err != nil {
		return nil, err
	}
	table := make([]int, len(entries))
	for i, entry := range entries {
		table[i] = int(entry)
	}
	return newMargolus(dims, states, table), nil
}

func readMargolus(keys *settings.Table, dims int, _ []string) Rule {
	states := readStates(keys)
	hasTable, hasMoves := keys.Has("table"), keys.Has("moves")
	switch {
	case dims > maxBlockDims:
		keys.Fail("kind", "block rules are for 1 to %d dimensions, and the world has %d", maxBlockDims, dims)
	case hasTable == hasMoves:
		keys.Fail("table", "give either this, what each block becomes, or moves; not both")
	case hasMoves:
		moves := readMoves(keys, dims)
		rule := newMargolus(dims, states, moves.table())
		rule.moves = moves
		return rule
	}
	if keys.Has("symmetry") {
		keys.Fail("symmetry", "goes with moves; a table lists every block")
	}
	entries, whole := settings.AsInts(keys.List("table"))
	if !whole {
		keys.Fail("table", "must be a list of whole numbers")
	}
	if keys.Failed() {
		return nil
	}
	rule, err := margolusOf(dims, states, entries)
	if err != nil {
		keys.Fail("table", "%v", err)
	}
	return rule
}

// blockDimensions returns the dimension that the length of a table or of a move implies, or 0.
func blockDimensions(keys *settings.Table) int {
	for dims := 1; dims <= maxBlockDims; dims++ {
		if len(keys.List("table")) == arrangements(dims) {
			return dims
		}
		if moves := keys.List("moves"); len(moves) > 0 {
			first, _ := moves[0].(settings.Text)
			if _, err := parseMove(string(first), dims); err == nil {
				return dims
			}
		}
	}
	return 0
}

// parseMargolus reads the entries of a 2D table, with commas or semicolons between them,
// and then any number of states.
func parseMargolus(_ *parser, match []string) (Rule, error) {
	var entries []int64
	for entry := range strings.FieldsFuncSeq(match[1], func(r rune) bool { return r == ',' || r == ';' }) {
		entries = append(entries, int64(number(entry)))
	}
	states, err := parseStates(match[2])
	if err != nil {
		return nil, err
	}
	return margolusOf(2, states, entries)
}

// lower has each cell read the block that it lies in, and take its own bit of the table's entry.
func (m *margolus) lower() *graph.Graph {
	b := graph.NewBuilder(m.states)
	isHigh := make([]*graph.Node, m.dims) // whether the cell is the second of its block, along each axis
	for axis := range isHigh {
		isHigh[axis] = b.Apply(graph.Modulo, b.Apply(graph.Add, b.Coordinate(axis), b.Generation()), b.Whole(blockSide))
	}
	// byPlace chooses among a value for each place that the cell may have, as far as the first axes go.
	var byPlace func(axes, place int, value func(place int) *graph.Node) *graph.Node
	byPlace = func(axes, place int, value func(place int) *graph.Node) *graph.Node {
		if axes == 0 {
			return value(place)
		}
		axis := axes - 1
		return b.Apply(graph.Select, isHigh[axis], byPlace(axis, place|1<<axis, value), byPlace(axis, place, value))
	}
	arrangement, hasWall := b.Whole(0), b.Whole(0)
	for other := range 1 << m.dims {
		cell := byPlace(m.dims, 0, func(place int) *graph.Node { return b.Cell(graph.Offset(between(place, other))) })
		hasWall = b.Apply(graph.Or, hasWall, b.Apply(graph.Less, b.Whole(1), cell))
		cell = b.Apply(graph.Min, cell, b.Whole(1))
		arrangement = b.Apply(graph.Or, arrangement, b.Apply(graph.ShiftLeft, cell, b.Whole(int64(other))))
	}
	next := byPlace(m.dims, 0, func(place int) *graph.Node {
		column := make([]int64, len(m.table))
		for i, entry := range m.table {
			column[i] = int64(entry >> place & 1)
		}
		return b.Lookup(column, arrangement)
	})
	next = b.Apply(graph.Select, hasWall, b.Cell(graph.Offset{}), next)
	return &graph.Graph{Dims: m.dims, States: m.states, Next: next}
}

// between returns the offset from one place in a block to another.
func between(from, to int) Offset {
	var offset Offset
	for axis := range maxBlockDims {
		offset[axis] = to>>axis&1 - from>>axis&1
	}
	return offset
}

// BlockSide returns the side of the blocks into which a rule cuts the world, or 1 if it steps single cells.
func BlockSide(rule Rule) int {
	rule, _ = WithoutMarks(rule)
	if _, hasBlocks := As[*margolus](rule); hasBlocks {
		return blockSide
	}
	return 1
}

// Traits holds even for a table that happens to ignore the blocks, since a world is cut into them all the same.
func (m *margolus) Traits() Traits {
	return Traits{TimePeriod: blockSide, SpacePeriod: blockSide, KeepsEmptySpace: m.table[0] == 0}
}

// relativeToBackground is [RelativeToBackground] for a table that fills an empty block.
func (m *margolus) relativeToBackground() (Rule, error) {
	full := len(m.table) - 1
	inverted := func(in, out int) Rule {
		table := make([]int, len(m.table))
		for i := range table {
			table[i] = m.table[i^in] ^ out
		}
		return newMargolus(m.dims, m.states, table)
	}
	switch {
	case m.states > 2: // walls do not blink with the background
	case m.table[0] == full && m.table[full] == full:
		return inverted(full, full), nil
	case m.table[0] == full && m.table[full] == 0:
		return &alternating{Rule: m, phases: [2]Rule{inverted(0, full), inverted(full, 0)}, spacePeriod: blockSide}, nil
	}
	return nil, errors.New("this table fills empty space with a pattern, so it needs a bounded world")
}

// look returns the arrangement of the block that a cell lies in, and the cell's place in it.
// The arrangement is of no use if the block has a wall.
func (m *margolus) look(cell *Block) (arrangement, place int, hasWall bool) {
	for axis := range m.dims {
		place |= int((cell.Origin[axis]+cell.Generation)&1) << axis
	}
	for other := range 1 << m.dims {
		state := cell.In[len(cell.In)/2+cell.Distance(between(place, other))]
		arrangement |= int(state) << other
		hasWall = hasWall || state > 1
	}
	return arrangement, place, hasWall
}

func (m *margolus) NextIn(cell *Block) uint8 {
	arrangement, place, hasWall := m.look(cell)
	if hasWall {
		return cell.In[len(cell.In)/2]
	}
	return uint8(m.table[arrangement] >> place & 1)
}

func (m *margolus) SeenIn(cell *Block) []Offset {
	_, place, _ := m.look(cell)
	var others []Offset
	for other := range 1 << m.dims {
		if other != place {
			others = append(others, between(place, other))
		}
	}
	return others
}

func (m *margolus) ExplainIn(cell *Block) string {
	arrangement, place, hasWall := m.look(cell)
	if hasWall {
		return "Its block holds a wall, which is any state above 1, so it stays as it is."
	}
	after := m.table[arrangement]
	return fmt.Sprintf("It is bit %d of its block. That block, [%s] or %d, becomes [%s] or %d, so it is %s.",
		place, drawBlock(arrangement, m.dims), arrangement, drawBlock(after, m.dims), after,
		[]string{"dead", "alive"}[m.NextIn(cell)])
}

func (m *margolus) Settings() *settings.Table {
	keys := kindTable("block")
	if m.states > 2 {
		keys.Set("states", settings.Int(m.states))
	}
	if m.moves != nil {
		return m.moves.writeSettings(keys)
	}
	return keys.Set("table", settings.Ints(m.table...))
}

func (m *margolus) Notation() string {
	if m.dims != 2 {
		return ""
	}
	entries := make([]string, len(m.table))
	for i, entry := range m.table {
		entries[i] = strconv.Itoa(entry)
	}
	if m.states > 2 {
		return fmt.Sprintf("M%s/%d", strings.Join(entries, ","), m.states)
	}
	return "M" + strings.Join(entries, ",")
}

func (*margolus) GollyNotation() string { return "" }

func (m *margolus) Describe() []string {
	side := strings.Repeat("x2", m.dims)[1:]
	sentences := []string{
		fmt.Sprintf("The world is cut into blocks of %s cells, each of which is replaced by its entry in a table. "+
			"The blocks move by one cell along every axis from each generation to the next.", side),
		m.describeReversibility(),
		m.describeConservation(),
	}
	if m.states > 2 {
		sentences = append(sentences, "States above 1 are walls, and a block that holds one stays as it is.")
	}
	return sentences
}

func (m *margolus) describeReversibility() string {
	for i, entry := range m.table {
		if first := slices.Index(m.table, entry); first < i {
			return fmt.Sprintf("It is not reversible: [%s] and [%s] both become [%s].",
				drawBlock(first, m.dims), drawBlock(i, m.dims), drawBlock(entry, m.dims))
		}
	}
	return "It is reversible: no two blocks become the same."
}

func (m *margolus) describeConservation() string {
	for i, entry := range m.table {
		if bits.OnesCount(uint(i)) != bits.OnesCount(uint(entry)) {
			return fmt.Sprintf("It does not conserve cells: [%s] becomes [%s].",
				drawBlock(i, m.dims), drawBlock(entry, m.dims))
		}
	}
	return "It conserves cells: every block keeps its number of them, though walls may give and take."
}
