package rules

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/rules/graph"
	"github.com/voxlife/voxlife/rules/internal/formula"
	"github.com/voxlife/voxlife/rules/settings"
)

// A formulaRule computes a cell's next state from a few lines of text.
type formulaRule struct {
	graphRule
	text       string
	around     *Neighborhood
	stateNames []string
	params     []formula.Param

	formula   *formula.Formula
	asWritten *lanesPool
	// shapes has the neighborhoods that the text speaks of, by name. The rule's own is "".
	shapes map[Shape]*Neighborhood
}

// lineEnd matches CR, CR LF, and the CR CR LF of a file that was converted twice. A comment ends only at LF.
var lineEnd = regexp.MustCompile(`\r+\n?`)

func readFormula(keys *settings.Table, dims int, stateNames []string) Rule {
	f := &formulaRule{
		around:     readNeighborhood(keys, dims),
		text:       lineEnd.ReplaceAllString(keys.Text("next", ""), "\n"),
		stateNames: stateNames,
		params:     readParams(keys, stateNames),
		shapes:     map[Shape]*Neighborhood{},
	}
	states := readStates(keys)
	seed := keys.Int("random", 1, math.MinInt64, math.MaxInt64)
	if keys.Failed() {
		return nil
	}
	read, err := formula.Read(mathSigns.Replace(plainPunctuation(f.text)), formula.Scope{
		Dims:             dims,
		States:           states,
		StatesAreAssumed: !keys.Has("states"),
		MaxReach:         MaxRadius(dims),
		StateNames:       stateNames,
		Params:           f.params,
		Stencil:          f.stencil,
	})
	if err != nil {
		keys.Fail("next", "%v", err)
		return nil
	}
	written := &graph.Graph{Dims: dims, States: states, Seed: uint64(seed), Next: read.Next}
	simplified := *written
	simplified.Next = graph.NewBuilder(states).Rewrite(read.Next, nil)

	f.formula = read
	f.asWritten = newLanesPool(func() *lanes { return newLanesOf(written, 1, read.Parts()...) })
	f.graphRule = newGraphRule(&simplified)
	f.traits.Literal = true
	for _, n := range graph.Walk(nil, read.Parts()...) { // an explanation looks even at what cannot matter
		f.reach = max(f.reach, n.Reach())
	}
	return f
}

func readParams(keys *settings.Table, stateNames []string) []formula.Param {
	table := keys.Table("params")
	var params []formula.Param
	for _, name := range table.Keys() {
		param := formula.Param{Name: name}
		switch value := table.Get(name).(type) {
		case settings.Int:
			param.Whole = int64(value)
		case settings.Float, settings.Text:
			param.IsReal = true
			param.Real = table.Float(name, 0, -math.MaxFloat64, math.MaxFloat64)
		default:
			table.Fail(name, "must be a number, not %s; for a truth, write 0 or 1", settings.Brief(value))
		}
		if settings.Fold(name) == "self" || slices.Contains(stateNames, name) {
			table.Fail(name, "is already the name of a state")
		}
		params = append(params, param)
	}
	return params
}

// stencil returns the neighborhood of radius 1 with a name, or for "" the rule's own.
func (f *formulaRule) stencil(name string) (*graph.Stencil, error) {
	if name == "" {
		f.shapes[""] = f.around
		return f.around.stencil(), nil
	}
	choice, err := settings.Choose(name, roundShapeNames())
	if err != nil {
		return nil, fmt.Errorf("the neighborhood %w", err)
	}
	shape := roundShapes[choice]
	if f.shapes[shape] == nil {
		around, err := NewNeighborhood(shape, f.around.dims, 1, false)
		if err != nil {
			return nil, err
		}
		f.shapes[shape] = around
	}
	return f.shapes[shape].stencil(), nil
}

func (f *formulaRule) Neighborhood() *Neighborhood { return f.around }

func (f *formulaRule) ownLooks() Looks {
	return Looks{Continuous: f.around.rings != nil && f.States() == maxStates}
}

func (f *formulaRule) Settings() *settings.Table {
	keys := kindTable("formula").Set("states", statesValue(f.States(), f.stateNames))
	f.around.writeSettings(keys)
	if len(f.params) > 0 {
		params := new(settings.Table)
		for _, param := range f.params {
			params.Set(param.Name, paramValue(param))
		}
		keys.Set("params", params)
	}
	if f.traits.Dice || f.graph.Seed != 1 {
		keys.Set("random", settings.Int(f.graph.Seed))
	}
	return keys.Set("next", settings.Text(f.text))
}

func paramValue(param formula.Param) settings.Value {
	if param.IsReal {
		return settings.Float(param.Real)
	}
	return settings.Int(param.Whole)
}

// SymmetricUnder is true only if the turn leaves alone all that the formula reads.
func (f *formulaRule) SymmetricUnder(turn func(Offset) Offset) bool {
	for _, around := range f.shapes {
		if !around.SymmetricUnder(turn) {
			return false
		}
	}
	for _, n := range graph.Walk(nil, f.graph.Next) {
		offset := Offset(n.Offset)
		if n.Op == graph.Coordinate {
			offset[n.Index] = 1
		}
		if turn(offset) != offset {
			return false
		}
	}
	return true
}

func (f *formulaRule) NextIn(cell *Block) uint8 {
	f.asWritten.use(func(l *lanes) { l.step(cell) })
	return cell.Out[0]
}

func (f *formulaRule) SeenIn(*Block) []Offset { return offsetsRead(f.graph) }

// offsetsRead lists the other cells that a graph looks at.
func offsetsRead(g *graph.Graph) []Offset {
	var offsets []Offset
	listed := map[graph.Offset]bool{{}: true}
	list := func(offset graph.Offset) {
		if !listed[offset] {
			listed[offset] = true
			offsets = append(offsets, Offset(offset))
		}
	}
	for _, n := range graph.Walk(nil, g.Next) {
		list(n.Offset)
		if n.Op == graph.Sum {
			for offset := range n.Stencil.Cells() {
				list(offset)
			}
		}
	}
	return offsets
}

// mostExplained is the most parts that an explanation lists.
const mostExplained = 40

func (f *formulaRule) ExplainIn(cell *Block) string {
	var parts []string
	f.asWritten.use(func(l *lanes) {
		l.step(cell)
		parts = f.formula.Explain(l.Evaluator)
	})
	if more := len(parts) - mostExplained; more > 0 {
		parts = append(parts[:mostExplained], fmt.Sprintf("and so on, for %s", plural(more, "more part")))
	}
	self, next := cell.In[len(cell.In)/2], cell.Out[0]
	lines := []string{fmt.Sprintf("A cell in %s.", stateWords(self, f.stateNames))}
	for _, part := range parts {
		lines = append(lines, "  "+part)
	}
	return strings.Join(append(lines, outcomeWords(self, next, f.stateNames)), "\n")
}

func (f *formulaRule) Describe() []string {
	sentences := []string{fmt.Sprintf(
		"A cell's next state, from 0 to %d, is this formula, rounded down:", f.States()-1)}
	for line := range strings.Lines(f.text) {
		line = strings.TrimRight(line, " \t\n")
		if line != "" {
			sentences = append(sentences, "  "+line)
		}
	}
	var params []string
	for _, param := range f.params {
		params = append(params, param.Name+" = "+paramValue(param).TOML())
	}
	if len(params) > 0 {
		sentences = append(sentences, "In it, "+strings.Join(params, ", ")+".")
	}
	if f.shapes[""] != nil {
		sentences = append(sentences, f.around.describe())
	}
	return append(sentences, f.traits.describe()...)
}
