package rules_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/voxlife/voxlife/rules"
)

// steppedSample returns a short row of random cells, stepped once. Half of them are dead, and most others in state 1.
func steppedSample(rule rules.Rule, dims int) *rules.Block {
	const width = 24
	size := slices.Repeat([]int{1}, dims)
	size[0] = width
	block := &rules.Block{Origin: [6]int64{-3}, Generation: 7}
	block.Resize(size, rule.Reach())
	random := rand.New(rand.NewPCG(1, 2))
	for i := range block.In {
		choices := [...]int{0, 0, 0, 1, 1, random.IntN(rule.States())}
		block.In[i] = uint8(choices[random.IntN(len(choices))])
	}
	rule.Step(block)
	return block
}

// cellOf returns a block of the one cell at x in a row, with all that it can see.
func cellOf(row *rules.Block, x int) *rules.Block {
	cell := &rules.Block{Origin: row.Origin, Generation: row.Generation}
	cell.Origin[0] += int64(x)
	cell.Resize(slices.Repeat([]int{1}, len(row.Size)), row.Margin)
	cell.In = cell.In[:0]
	for line := range slices.Chunk(row.In, row.Size[0]+2*row.Margin) {
		cell.In = append(cell.In, line[x:][:1+2*row.Margin]...)
	}
	return cell
}

// decide returns a cell's next state, and the reason for it, from the rule as it is written.
func decide(t *testing.T, rule rules.Rule, cell *rules.Block) (next uint8, reason string) {
	t.Helper()
	if pointwise, ok := rules.As[rules.Pointwise](rule); ok {
		return pointwise.NextIn(cell), pointwise.ExplainIn(cell)
	}
	cellwise, ok := rules.As[rules.Cellwise](rule)
	if !ok {
		t.Fatalf("a %T cannot decide one cell", rule)
	}
	middle := len(cell.In) / 2
	var seen []uint8
	for _, neighbor := range cellwise.Neighborhood().Neighbors() {
		seen = append(seen, cell.In[middle+cell.Distance(neighbor.Offset)])
	}
	return cellwise.Next(cell.In[middle], seen), cellwise.Explain(cell.In[middle], seen)
}

// checkSteps compares a step of a row with what the rule says of each cell. It passes over a rule that sees very many.
func checkSteps(t *testing.T, rule rules.Rule, dims int) {
	t.Helper()
	const mostSeen = 2500
	if math.Pow(float64(2*rule.Reach()+1), float64(dims)) > mostSeen {
		return
	}
	row := steppedSample(rule, dims)
	for x, got := range row.Out {
		want, reason := decide(t, rule, cellOf(row, x))
		if got != want || int(got) >= rule.States() {
			t.Fatalf("cell %d steps to state %d of %d, and as written to %d:\n%s", x, got, rule.States(), want, reason)
		}
	}
}

func checkSettings(t *testing.T, rule rules.Rule, dims int) {
	t.Helper()
	again, err := rules.New(rule.Settings(), dims)
	if err != nil || !rules.Equal(rule, again) {
		t.Errorf("the rule does not come back from %s: %v", rule.Settings().TOML(), err)
	}
}

// unspelt has seeds for the notations whose rules have no canonical spelling.
var unspelt = []string{
	"Cyclic CA R2/T3/C5/NM",
	"Rules table 1,0,1,0,0,0,1,0,0,0,0,0,0,0,2,1,1,2",
	"1-D binary R2,W6EA8CD14",
	"Weighted Life NW-1,NN2,ME1,HI0,RS0,RS2,RB3",
}

// Whatever parses must step as it is written, and come back the same from its spellings and from its settings.
func FuzzParse(f *testing.F) {
	for _, c := range spellings {
		f.Add(c.text, c.dims)
	}
	for _, text := range unspelt {
		if _, _, err := rules.Parse(text, 2); err != nil {
			f.Fatal(err)
		}
		f.Add(text, 2)
	}
	f.Fuzz(func(t *testing.T, text string, dims int) {
		rule, _, err := rules.Parse(text, dims)
		if err != nil {
			return
		}
		for _, spelling := range []string{rules.Notation(rule), rules.GollyNotation(rule)} {
			again, _, err := rules.Parse(spelling, dims)
			if spelling != "" && (err != nil || !rules.Equal(rule, again)) {
				t.Errorf("%q does not come back from %q: %v", text, spelling, err)
			}
		}
		checkSettings(t, rule, dims)
		checkSteps(t, rule, dims)
	})
}

func FuzzFormula(f *testing.F) {
	for _, text := range []string{
		"let n = neighbors([1, 2]); if n > 2 { chance(growth) } else { -at(1, -1) % T ** 0.5 }",
		`min(total("edge"), 9) in [x, y, 2..3] ? round(generation / 3) : random(T)`,
		"[fire, soil, tree][bitxor(self, bitshr(total(), 1)) % 3] // a comment",
		"neighbors(self + 1) ≥ 2 and not (mean() < exp(-sqrt(abs(at(2))))) or ceil((x + generation) / 4) % 2",
	} {
		if _, err := rules.New(forestKeys(text), 2); err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	f.Add("let n = neighbors([1, 2..3]); self | min(n) in [x, y] ?: 1")
	f.Fuzz(func(t *testing.T, text string) {
		rule, err := rules.New(forestKeys(text), 2)
		if err != nil {
			return
		}
		checkSettings(t, rule, 2)
		checkSteps(t, rule, 2)
	})
}

func FuzzRuleFile(f *testing.F) {
	for _, text := range []string{
		tableHead + "var a={1,2}\n0,a,0,a,0,a\n@COLORS\n1 2 3 4\n@NAMES\n1 x\n" + iconsOf("#808080"),
		"n_states:3\nneighborhood:Moore\nsymmetries:permute\nvar a={0,1}\nvar b={a,2}\n0,1,1,a,a,b,0,0,0,b",
		"n_states:2\nneighborhood:hexagonal\nsymmetries:rotate6reflect\n01100001 # no commas",
		"@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:reflect\n0 1 0 1\n@ICONS\ntriangles",
		tinyTree,
		"@RULE Tiny\nProse.\n@TREE\n" + tinyTree + "@COLORS\n0 0 0 9 9 9\n" + iconsOf("#FFFF80800000"),
	} {
		if _, notes, err := (rules.File{Text: text}).Rule(2); err != nil || len(notes) > 0 {
			f.Fatal(err, notes)
		}
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		rule, _, err := rules.File{Text: text}.Rule(2)
		if err != nil {
			return
		}
		checkSettings(t, rule, 2)
		checkSteps(t, rule, 2)
	})
}
