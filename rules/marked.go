package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/rules/settings"
)

// A markedRule is Golly's [R]History or [R]Super: a plain rule of two states, whose cells carry marks.
type markedRule struct {
	graphRule
	plain   Rule
	marking *marking
}

// WithMarks returns the History or Super form of a rule of two states. The suffix is one of those two words.
func WithMarks(plain Rule, suffix string) (Rule, error) {
	i := slices.IndexFunc(markings, func(m *marking) bool { return strings.EqualFold(m.suffix, suffix) })
	if i < 0 {
		return nil, fmt.Errorf("marks are History or Super, not %q", suffix)
	}
	g, err := markings[i].lower(plain)
	if err != nil {
		return nil, err
	}
	r := &markedRule{graphRule: newGraphRule(g), plain: plain, marking: markings[i]}
	r.reach = max(r.reach, plain.Reach())
	r.traits.Literal = true
	return r, nil
}

// WithoutMarks returns the plain rule of a History or Super rule, and whether it is one. Any other stands for itself.
func WithoutMarks(rule Rule) (plain Rule, hadMarks bool) {
	if marked, ok := As[*markedRule](rule); ok {
		return marked.plain, true
	}
	return rule, false
}

// CutMarks splits a spelling such as "LifeHistory" before its suffix, which is "" if it has none.
func CutMarks(text string) (plain, suffix string) {
	for _, m := range markings {
		cut := len(text) - len(m.suffix)
		if cut > 0 && strings.EqualFold(text[cut:], m.suffix) {
			return strings.TrimSpace(text[:cut]), m.suffix
		}
	}
	return text, ""
}

// read takes the plain rule from the key of, which holds a notation or a table of keys.
func (m *marking) read(keys *settings.Table, dims int, _ []string) Rule {
	var rule Rule
	var err error
	switch of := keys.Get("of").(type) {
	case nil:
		keys.Fail("of", `is missing; give a rule of two states, such as "B3/S23"`)
		return nil
	case *settings.Table:
		rule, err = New(of, dims)
	default:
		rule, _, err = Parse(keys.Text("of", ""), dims)
	}
	if err == nil {
		rule, err = WithMarks(rule, m.suffix)
	}
	if err != nil {
		keys.Fail("of", "%v", err)
	}
	return rule
}

func (r *markedRule) Settings() *settings.Table {
	return kindTable(strings.ToLower(r.marking.suffix)).Set("of", r.plain.Settings())
}

func (r *markedRule) Neighborhood() *Neighborhood { return NeighborhoodOf(r.plain) }
func (r *markedRule) stateNames() []string        { return r.marking.names }
func (r *markedRule) ownLooks() Looks             { return r.marking.looks() }

func (r *markedRule) Notation() string { return r.spell(Notation(r.plain)) }

func (r *markedRule) GollyNotation() string { return r.spell(GollyNotation(r.plain)) }

// spell adds the suffix. LifeHistory is the one such rule that Golly 3.3 has, and it knows it by that name alone.
func (r *markedRule) spell(plain string) string {
	switch plain {
	case "":
		return ""
	case "B3/S23":
		return "Life" + r.marking.suffix
	}
	return plain + r.marking.suffix
}

func (r *markedRule) SymmetricUnder(turn func(Offset) Offset) bool {
	symmetric, ok := As[Symmetric](r.plain)
	return ok && symmetric.SymmetricUnder(turn)
}

func (r *markedRule) Describe() []string {
	var sentences []string
	if describer, ok := As[Describer](r.plain); ok {
		sentences = describer.Describe()
	}
	sentences = append(sentences,
		fmt.Sprintf("Cells carry the marks of %s, in which the odd states are alive.", r.marking.suffix),
		"A cell that dies leaves state 2. States 3 and 4 are a marked cell, on and off, and state 5 dies to 4.",
		"State 6 is a wall, which never changes, and kills the live cells beside it.")
	if r.marking == super {
		sentences = append(sentences,
			"States 7 to 25 are further marks and labels, some of which newborn cells inherit.")
	}
	return sentences
}

func (r *markedRule) NextIn(cell *Block) uint8 {
	r.Step(cell)
	return cell.Out[0]
}

func (r *markedRule) SeenIn(*Block) []Offset { return offsetsRead(r.graph) }

func (r *markedRule) ExplainIn(cell *Block) string {
	self, next := cell.In[len(cell.In)/2], r.NextIn(cell)
	parity := &Block{Origin: cell.Origin, Generation: cell.Generation}
	parity.Resize(cell.Size, cell.Margin)
	for i, state := range cell.In {
		parity.In[i] = state & 1
	}
	r.plain.Step(parity)
	reason := explainCell(r.plain, parity)
	switch {
	case self == WallState:
		reason = "A wall never changes."
	case parity.Out[0] != next&1:
		reason += " But it is beside a wall."
	}
	names := r.marking.names
	return fmt.Sprintf("A cell in %s. %s %s", stateWords(self, names), reason, outcomeWords(self, next, names))
}

// explainCell says why the cell in a block of one does what it does, or is "" if the rule cannot.
func explainCell(rule Rule, cell *Block) string {
	if pointwise, ok := As[Pointwise](rule); ok {
		return pointwise.ExplainIn(cell)
	}
	cellwise, ok := As[Cellwise](rule)
	if !ok {
		return ""
	}
	middle := len(cell.In) / 2
	var seen []uint8
	for _, neighbor := range cellwise.Neighborhood().Neighbors() {
		seen = append(seen, cell.In[middle+cell.Distance(neighbor.Offset)])
	}
	return cellwise.Explain(cell.In[middle], seen)
}

// markedDimensions is [DimensionsOf] for the keys of a marked rule.
func markedDimensions(keys *settings.Table) int {
	if of, isTable := keys.Get("of").(*settings.Table); isTable {
		return DimensionsOf(of)
	}
	return Dimensions(keys.Text("of", ""))
}
