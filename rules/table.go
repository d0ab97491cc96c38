package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/rules/settings"
)

// A table is the family of [Tabular] rules.
type table struct {
	around  *Neighborhood
	states  int
	names   []string // of the states, or nil
	rows    []Transition
	byState [][]*Transition // the rows that can apply to each state
	counted []uint8         // the states that some row counts
}

// A Transition sends a cell in one of the states From to the state To, if all its conditions hold.
type Transition struct {
	From Counts
	To   uint8
	When []Condition
}

// A Condition holds when the weight of the neighbors in State is among Counts.
type Condition struct {
	State  uint8
	Counts Counts
	slot   int // the index of State in table.counted
}

func readTable(keys *settings.Table, dims int, stateNames []string) Rule {
	t := &table{around: readNeighborhood(keys, dims), states: readStates(keys), names: stateNames}
	if t.around == nil {
		allowKeys(keys, "transition")
		return nil
	}
	if !keys.Has("transition") {
		keys.Fail("transition", "is missing; give rows such as [{ from = 1, to = 0 }]")
	}
	for _, row := range keys.Tables("transition") {
		t.rows = append(t.rows, t.readTransition(row))
	}
	t.byState = make([][]*Transition, t.states)
	for state := range t.byState {
		for i := range t.rows {
			if t.rows[i].From.Has(state) {
				t.byState[state] = append(t.byState[state], &t.rows[i])
			}
		}
	}
	return t
}

// parseStates reads a list of states, by their numbers or their names.
func (t *table) parseStates(list string) (Counts, error) {
	numbers, err := namesToNumbers(list, t.names)
	if err != nil {
		return Counts{}, err
	}
	return parseCounts(numbers, t.states-1, fmt.Sprintf("the last state, %d", t.states-1))
}

// parseState reads one state, by its number or its name.
func (t *table) parseState(text string) (int, error) {
	number, err := namesToNumbers(text, t.names)
	if err != nil {
		return 0, err
	}
	state, err := strconv.Atoi(number)
	if err != nil || state < 0 || state >= t.states {
		return 0, fmt.Errorf("is not a state from 0 to %d", t.states-1)
	}
	return state, nil
}

func (t *table) readTo(keys *settings.Table) uint8 {
	last := t.states - 1
	if !keys.Has("to") {
		keys.Fail("to", "is missing; give the next state, from 0 to %d", last)
	}
	name, isText := keys.Get("to").(settings.Text)
	if !isText || t.names == nil {
		return uint8(keys.Int("to", 0, 0, int64(last)))
	}
	state, err := t.parseState(string(name))
	if err != nil {
		keys.Fail("to", "%v", err)
	}
	return uint8(state)
}

func (t *table) readTransition(keys *settings.Table) Transition {
	row := Transition{From: readCounts(keys, "from", t.parseStates), To: t.readTo(keys)}
	when := keys.Table("when")
	for _, key := range when.Keys() {
		counts := readCounts(when, key, t.around.parseCounts)
		state, err := t.parseState(key)
		if err != nil {
			when.Fail(key, "%v", err)
			continue
		}
		if !slices.Contains(t.counted, uint8(state)) {
			t.counted = append(t.counted, uint8(state))
		}
		row.When = append(row.When, Condition{uint8(state), counts, slices.Index(t.counted, uint8(state))})
	}
	slices.SortFunc(row.When, func(a, b Condition) int { return int(a.State) - int(b.State) })
	return row
}

// wireworld returns Brian Silverman's rule: 1 is an electron's head, 2 its tail and 3 a wire.
func wireworld(dims int) Rule {
	row := func(from, to int) *settings.Table {
		return new(settings.Table).Set("from", settings.Int(from)).Set("to", settings.Int(to))
	}
	oneOrTwoHeads := new(settings.Table).Set("1", settings.Text("1-2"))
	rows := settings.List{row(1, 2), row(2, 3), row(3, 1).Set("when", oneOrTwoHeads)}
	return readTable(new(settings.Table).Set("states", settings.Int(4)).Set("transition", rows), dims, nil)
}

func (t *table) States() int                 { return t.states }
func (t *table) Reach() int                  { return t.around.radius }
func (t *table) Neighborhood() *Neighborhood { return t.around }
func (t *table) Transitions() []Transition   { return t.rows }
func (t *table) GollyNotation() string       { return t.Notation() }

func (t *table) SymmetricUnder(turn func(Offset) Offset) bool { return t.around.SymmetricUnder(turn) }

func (t *table) Traits() Traits {
	inEmptySpace := t.match(0, func(state uint8) int {
		if state == 0 {
			return t.around.total
		}
		return 0
	})
	return uniformTraits(inEmptySpace < 0 || t.rows[inEmptySpace].To == 0)
}

func (t *table) Notation() string {
	if t.states == 4 && t.Settings().TOML() == wireworld(t.around.dims).Settings().TOML() {
		return "WireWorld"
	}
	return ""
}

// counter returns the function that gives the weight of the neighbors that were seen in a state.
func (t *table) counter(seen []uint8) func(state uint8) int {
	return func(state uint8) int { return t.around.count(seen, state) }
}

// match returns the index of the row that decides a cell, or -1.
func (t *table) match(self uint8, count func(state uint8) int) int {
	return slices.IndexFunc(t.rows, func(row Transition) bool {
		return row.From.Has(int(self)) && !slices.ContainsFunc(row.When, func(c Condition) bool {
			return !c.Counts.Has(count(c.State))
		})
	})
}

func (t *table) Next(self uint8, seen []uint8) uint8 {
	if i := t.match(self, t.counter(seen)); i >= 0 {
		return t.rows[i].To
	}
	return self
}

func (t *table) Step(b *Block) {
	cells := len(b.Out)
	b.scratch[2] = resized(b.scratch[2], cells*len(t.counted))
	sums := b.scratch[2]
	for slot, state := range t.counted {
		copy(sums[slot*cells:], b.sums(t.around.counts(), counting(state)))
	}
	for in, out := range b.Cells() {
		self := b.In[in]
		b.Out[out] = self
	rows:
		for _, row := range t.byState[self] {
			for i := range row.When {
				if c := &row.When[i]; !c.Counts.Has(int(sums[c.slot*cells+out])) {
					continue rows
				}
			}
			b.Out[out] = row.To
			break
		}
	}
}

func (row Transition) settings() *settings.Table {
	keys := new(settings.Table).Set("from", settings.Text(row.From.String())).Set("to", settings.Int(row.To))
	if len(row.When) > 0 {
		when := new(settings.Table)
		for _, c := range row.When {
			when.Set(strconv.Itoa(int(c.State)), settings.Text(c.Counts.String()))
		}
		keys.Set("when", when)
	}
	return keys
}

func (t *table) Settings() *settings.Table {
	rows := make(settings.List, len(t.rows))
	for i, row := range t.rows {
		rows[i] = row.settings()
	}
	return t.around.writeSettings(kindTable("table").Set("states", settings.Int(t.states))).Set("transition", rows)
}

func (t *table) Describe() []string {
	var sentences []string
	for _, row := range t.rows {
		if row.canMatch() {
			sentences = append(sentences, row.describe(t.around.total))
		}
	}
	const precedence = "The first of these that applies wins; any other cell keeps its state."
	return append(sentences, precedence, t.around.describe())
}

func (row Transition) canMatch() bool {
	neverHolds := func(c Condition) bool { return c.Counts.isEmpty() }
	return !row.From.isEmpty() && !slices.ContainsFunc(row.When, neverHolds)
}

// describe is for a row that can match, among neighbors whose weights have that total.
func (row Transition) describe(total int) string {
	from := strings.TrimPrefix(row.From.words(), "exactly ")
	sentence := fmt.Sprintf("A cell in state %s goes to state %d", from, row.To)
	joint := "if"
	for _, c := range row.When {
		sentence += fmt.Sprintf(" %s it counts %s of %d neighbors in state %d", joint, c.Counts.words(), total, c.State)
		joint = "and"
	}
	return sentence + "."
}

func (t *table) Explain(self uint8, seen []uint8) string {
	situation := fmt.Sprintf("A cell in state %d", self)
	for _, state := range t.counted {
		situation += fmt.Sprintf(", counting %d in state %d", t.around.count(seen, state), state)
	}
	i := t.match(self, t.counter(seen))
	if i < 0 {
		return situation + ". No row matches, so it keeps its state."
	}
	row := t.rows[i]
	return fmt.Sprintf("%s. Row %d matches, %s, so it goes to state %d.", situation, i+1, row.settings().TOML(), row.To)
}
