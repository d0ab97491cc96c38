package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/rules/settings"
)

// A table rule is a list of transitions. The first that matches wins, and a cell that matches none keeps its state.
type table struct {
	around  *Neighborhood
	states  int
	rows    []transition
	byState [][]*transition // the rows that can apply to each state
	counted []uint8         // the states that some row counts
}

type transition struct {
	from Counts
	to   uint8
	when []condition
}

type condition struct {
	state  uint8
	counts Counts
	slot   int // the index of state in table.counted
}

func readTable(keys *settings.Table, dims int) Rule {
	t := &table{around: readNeighborhood(keys, dims), states: readStates(keys)}
	if t.around == nil {
		return nil
	}
	if !keys.Has("transition") {
		keys.Fail("transition", "is missing; give rows such as [{ from = 1, to = 0 }]")
	}
	for _, row := range keys.Tables("transition") {
		t.rows = append(t.rows, t.readTransition(row))
	}
	t.byState = make([][]*transition, t.states)
	for state := range t.byState {
		for i := range t.rows {
			if t.rows[i].from.Has(state) {
				t.byState[state] = append(t.byState[state], &t.rows[i])
			}
		}
	}
	return t
}

func (t *table) readTransition(keys *settings.Table) transition {
	last := t.states - 1
	row := transition{
		from: readCounts(keys, "from", func(text string) (Counts, error) {
			return parseCounts(text, last, fmt.Sprintf("the last state, %d", last))
		}),
		to: uint8(keys.Int("to", 0, 0, int64(last))),
	}
	if !keys.Has("to") {
		keys.Fail("to", "is missing; give the next state, from 0 to %d", last)
	}
	when := keys.Table("when")
	for _, key := range when.Keys() {
		counts := readCounts(when, key, t.around.parseCounts)
		state, err := strconv.Atoi(key)
		if err != nil || state < 0 || state > last {
			when.Fail(key, "is not a state from 0 to %d", last)
			continue
		}
		if !slices.Contains(t.counted, uint8(state)) {
			t.counted = append(t.counted, uint8(state))
		}
		row.when = append(row.when, condition{uint8(state), counts, slices.Index(t.counted, uint8(state))})
	}
	slices.SortFunc(row.when, func(a, b condition) int { return int(a.state) - int(b.state) })
	return row
}

// wireworld returns Brian Silverman's rule: 1 is an electron's head, 2 its tail and 3 a wire.
func wireworld(dims int) Rule {
	row := func(from, to int) *settings.Table {
		return new(settings.Table).Set("from", settings.Int(from)).Set("to", settings.Int(to))
	}
	rows := settings.List{row(1, 2), row(2, 3), row(3, 1).Set("when", new(settings.Table).Set("1", settings.Text("1-2")))}
	return readTable(new(settings.Table).Set("states", settings.Int(4)).Set("transition", rows), dims)
}

func (t *table) States() int                 { return t.states }
func (t *table) Reach() int                  { return t.around.radius }
func (t *table) Neighborhood() *Neighborhood { return t.around }
func (t *table) GollyNotation() string       { return t.Notation() }

func (t *table) SymmetricUnder(turn func(Offset) Offset) bool { return t.around.SymmetricUnder(turn) }

func (t *table) Notation() string {
	if t.states == 4 && t.Settings().TOML() == wireworld(t.around.dims).Settings().TOML() {
		return "WireWorld"
	}
	return ""
}

// match returns the index of the row that decides a cell, or -1.
func (t *table) match(self uint8, seen []uint8) int {
	return slices.IndexFunc(t.rows, func(row transition) bool {
		return row.from.Has(int(self)) && !slices.ContainsFunc(row.when, func(c condition) bool {
			return !c.counts.Has(t.around.count(seen, c.state))
		})
	})
}

func (t *table) Next(self uint8, seen []uint8) uint8 {
	if i := t.match(self, seen); i >= 0 {
		return t.rows[i].to
	}
	return self
}

func (t *table) Step(b *Block) {
	cells := len(b.Out)
	b.sums[2] = resized(b.sums[2], cells*len(t.counted))
	sums := b.sums[2]
	for slot, state := range t.counted {
		copy(sums[slot*cells:], t.around.sums(b, state))
	}
	for in, out := range b.Cells() {
		self := b.In[in]
		b.Out[out] = self
	rows:
		for _, row := range t.byState[self] {
			for i := range row.when {
				if c := &row.when[i]; !c.counts.Has(int(sums[c.slot*cells+out])) {
					continue rows
				}
			}
			b.Out[out] = row.to
			break
		}
	}
}

func (row transition) settings() *settings.Table {
	keys := new(settings.Table).Set("from", settings.Text(row.from.String())).Set("to", settings.Int(row.to))
	if len(row.when) > 0 {
		when := new(settings.Table)
		for _, c := range row.when {
			when.Set(strconv.Itoa(int(c.state)), settings.Text(c.counts.String()))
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
		never := row.from.highest() < 0 || slices.ContainsFunc(row.when, func(c condition) bool { return c.counts.highest() < 0 })
		if never {
			continue
		}
		sentence := fmt.Sprintf("A cell in state %s goes to state %d", strings.TrimPrefix(row.from.words(), "exactly "), row.to)
		for i, c := range row.when {
			sentence += fmt.Sprintf(" %s it counts %s of %d neighbors in state %d", []string{"if", "and"}[min(i, 1)], c.counts.words(), t.around.total, c.state)
		}
		sentences = append(sentences, sentence+".")
	}
	return append(sentences, "The first of these that applies wins; any other cell keeps its state.", t.around.describe())
}

func (t *table) Explain(self uint8, seen []uint8) string {
	situation := fmt.Sprintf("A cell in state %d", self)
	for _, state := range t.counted {
		situation += fmt.Sprintf(", counting %d in state %d", t.around.count(seen, state), state)
	}
	i := t.match(self, seen)
	if i < 0 {
		return situation + ". No row matches, so it keeps its state."
	}
	return fmt.Sprintf("%s. Row %d matches, %s, so it goes to state %d.", situation, i+1, t.rows[i].settings().TOML(), t.rows[i].to)
}
