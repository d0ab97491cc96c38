package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/voxlife/voxlife/rules/graph"
	"github.com/voxlife/voxlife/rules/internal/rulefile"
	"github.com/voxlife/voxlife/rules/settings"
)

// A File is one of Golly's .rule, .table or .tree files.
type File struct {
	// Name is what patterns call the rule. If it is "", it is the word after @RULE.
	Name string
	Text string
	// Looks and SharedLooks are the texts of other files, or "". The names, colors and icons of the first take
	// the place of this one's, and those of the second serve where it has none.
	Looks, SharedLooks string
	// LinesBefore is added to the line in a message, for a rule that comes after a pattern in one file.
	LinesBefore int
}

// StatedName returns the word after @RULE, or "".
func (f File) StatedName() string { return rulefile.Split(f.Text).Name() }

// HasTransitions reports whether the text has a table or a tree, and not only looks.
func (f File) HasTransitions() bool { return rulefile.Split(f.Text).HasTransitions() }

// Joined returns one text that says all that the file and its looks do, and begins with @RULE and the name.
func (f File) Joined() string { return f.sections().Join(f.Name) }

// sections has the rule's own, with the looks of the other files before and after them.
func (f File) sections() rulefile.File {
	return rulefile.Split(f.Text).WithLooks(rulefile.Split(f.Looks), rulefile.Split(f.SharedLooks))
}

// A fileRule is the rule of a [File].
type fileRule struct {
	file        File
	transitions rulefile.Transitions
	around      *Neighborhood
	// inLayout has the place among the layout's cells of each of the neighbors.
	inLayout []int
	prose    []string
	names    []string
	looks    Looks

	// diagram and graph are made when they are first needed. Either is nil if it would be too large.
	diagram func() *rulefile.Diagram
	graph   func() *graph.Graph
	// memos has a [rulefile.Memo] for each goroutine that steps a table with no diagram.
	memos sync.Pool
}

// Rule reads the file, for a world of dims dimensions. The notes tell of what was left out.
func (f File) Rule(dims int) (rule Rule, notes []string, err error) {
	sections := f.sections()
	transitions, err := sections.Transitions()
	if err != nil {
		return nil, nil, f.renumbered(err)
	}
	r := &fileRule{file: f, transitions: transitions, prose: sections.Prose()}
	r.file.Name = cmp.Or(f.Name, sections.Name(), "unnamed")
	if strings.ContainsFunc(r.file.Name, func(c rune) bool { return c == ':' || c < ' ' }) {
		return nil, nil, fmt.Errorf("a rule's name is one line with no colon, not %q", r.file.Name)
	}
	if err := r.placeNeighbors(dims); err != nil {
		return nil, nil, err
	}
	doubts := r.readLooks(sections)
	if table, isTable := transitions.(*rulefile.Table); isTable {
		doubts = append(doubts, table.Doubt())
	}
	for _, doubt := range doubts {
		if doubt != nil {
			notes = append(notes, fmt.Sprintf("the rule %s, %v", r.file.Name, f.renumbered(doubt)))
		}
	}
	if f.Looks != "" || f.SharedLooks != "" { // the rule's settings hold one text
		r.file = File{Name: r.file.Name, Text: sections.Join(r.file.Name)}
	}
	r.diagram = sync.OnceValue(transitions.Diagram)
	r.graph = sync.OnceValue(r.lower)
	r.memos.New = func() any { return rulefile.NewMemo(transitions) }
	return r, notes, nil
}

func (f File) renumbered(err error) error {
	if fault, hasLine := errors.AsType[*rulefile.Error](err); hasLine {
		fault.Line += f.LinesBefore
	}
	return err
}

// FileOf returns the file that a rule was read from, if it was.
func FileOf(rule Rule) (file File, ok bool) {
	r, ok := As[*fileRule](rule)
	if !ok {
		return File{}, false
	}
	file = r.file
	file.LinesBefore = 0
	return file, true
}

func readFileRule(keys *settings.Table, dims int, _ []string) Rule {
	file := File{Name: keys.Text("name", ""), Text: keys.Text("text", "")}
	rule, _, err := file.Rule(dims)
	if err != nil {
		keys.Fail("text", "%v", err)
	}
	return rule
}

var layoutShapes = map[*rulefile.Layout]Shape{
	rulefile.VonNeumann: VonNeumann,
	rulefile.Moore:      Moore,
	rulefile.Hexagonal:  Hex,
}

func (r *fileRule) placeNeighbors(dims int) (err error) {
	layout := r.transitions.Layout()
	switch {
	case layout == rulefile.OneDimensional && dims <= 2:
		r.around, err = NewCustomNeighborhood(dims, []Neighbor{{Offset{-1}, 1}, {Offset{1}, 1}})
	case dims == 2:
		r.around, err = NewNeighborhood(layoutShapes[layout], dims, 1, false)
	default:
		err = fmt.Errorf("this rule is for 2D worlds, and the world is %dD", dims)
	}
	if err != nil {
		return err
	}
	for _, neighbor := range r.around.Neighbors() {
		r.inLayout = append(r.inLayout, slices.Index(layout.Offsets(), graph.Offset(neighbor.Offset)))
	}
	return nil
}

// readLooks returns the faults, or nils, for which it left something out. The rule is whole without that.
func (r *fileRule) readLooks(sections rulefile.File) []error {
	icons, iconsErr := sections.Icons()
	r.names = sections.StateNames(r.States())
	r.looks = Looks{Colors: sections.Colors(r.States()), Icons: icons}
	return []error{sections.DoubtfulColor(), iconsErr}
}

// mostChoices is about where a circuit of choices gets slower than following the diagram.
const mostChoices = 1200

func (r *fileRule) lower() *graph.Graph {
	if r.diagram() == nil {
		return nil
	}
	return r.diagram().Lower(r.around.dims, mostChoices)
}

func (r *fileRule) States() int                 { return r.transitions.States() }
func (r *fileRule) Reach() int                  { return 1 }
func (r *fileRule) Neighborhood() *Neighborhood { return r.around }
func (r *fileRule) Graph() *graph.Graph         { return r.graph() }
func (r *fileRule) stateNames() []string        { return r.names }
func (r *fileRule) ownLooks() Looks             { return r.looks }

// Notation is "", since the name alone does not make the rule again.
func (r *fileRule) Notation() string      { return "" }
func (r *fileRule) GollyNotation() string { return r.file.Name }

// IsTabulated tells HashLife that [fileRule.Step] takes only a few loads for a cell.
func (r *fileRule) IsTabulated() bool { return r.diagram() != nil }

// SymmetricUnder goes by what a table declares. A tree declares nothing.
func (r *fileRule) SymmetricUnder(turn func(Offset) Offset) bool {
	if table, isTable := r.transitions.(*rulefile.Table); isTable {
		return table.SymmetricUnder(func(o graph.Offset) graph.Offset { return graph.Offset(turn(Offset(o))) })
	}
	return turn(Offset{1}) == Offset{1} && turn(Offset{0, 1}) == Offset{0, 1}
}

func (r *fileRule) Traits() Traits {
	traits := uniformTraits(r.Next(0, make([]uint8, len(r.inLayout))) == 0)
	traits.Literal = true // Golly has no background for these rules
	return traits
}

func (r *fileRule) Settings() *settings.Table {
	return kindTable("golly").Set("name", settings.Text(r.file.Name)).Set("text", settings.Text(r.file.Text))
}

// cells puts the states of a cell and its neighbors in the layout's order.
func (r *fileRule) cells(self uint8, seen []uint8) []uint8 {
	cells := make([]uint8, 1+len(seen))
	cells[0] = self
	for i, state := range seen {
		cells[r.inLayout[i]] = state
	}
	return cells
}

func (r *fileRule) Next(self uint8, seen []uint8) uint8 {
	return r.transitions.Next(r.cells(self, seen))
}

func (r *fileRule) Step(b *Block) {
	sheet := rulefile.Sheet{In: b.In, Out: b.Out, Width: b.Size[0], Stride: b.stride(1), First: b.Margin}
	if len(b.Size) > 1 {
		sheet.First += b.Margin * sheet.Stride
	}
	diagram := r.diagram()
	if diagram != nil {
		diagram.Step(&sheet)
		return
	}
	memo := r.memos.Get().(*rulefile.Memo)
	memo.Step(&sheet)
	r.memos.Put(memo)
}

func (r *fileRule) Explain(self uint8, seen []uint8) string {
	return fmt.Sprintf("A cell in %s. %s. %s", stateWords(self, r.names),
		r.transitions.Explain(r.cells(self, seen)), outcomeWords(self, r.Next(self, seen), r.names))
}

func (r *fileRule) Describe() []string {
	const mostProse = 12 // lines
	sentences := []string{
		fmt.Sprintf("%s is a rule file with %d states. It is %s.", r.file.Name, r.States(), r.transitions.Summary()),
		r.around.describe(),
	}
	if len(r.prose) > 0 {
		sentences = append(sentences, "Its file says: "+strings.Join(r.prose[:min(len(r.prose), mostProse)], " "))
	}
	return sentences
}
