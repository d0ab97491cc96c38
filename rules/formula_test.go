package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
)

func forestKeys(text string) *settings.Table {
	params := new(settings.Table).Set("growth", settings.Float(0.25)).Set("T", settings.Int(3))
	return new(settings.Table).
		Set("states", settings.List{settings.Text("soil"), settings.Text("tree"), settings.Text("fire")}).
		Set("params", params).
		Set("next", settings.Text(text))
}

func newRule(t *testing.T, keys *settings.Table, dims int) rules.Rule {
	t.Helper()
	rule, err := rules.New(keys, dims)
	if err != nil {
		t.Fatal(err)
	}
	return rule
}

// cellAmong returns a block of the middle one of nine cells, at (-3, 5) in generation 7.
func cellAmong(cells ...uint8) *rules.Block {
	origin := [6]int64{-3, 5}
	return &rules.Block{Size: []int{1, 1}, Margin: 1, In: cells, Out: []uint8{0}, Origin: origin, Generation: 7}
}

func TestWhatAFormulaMeans(t *testing.T) {
	for text, want := range map[string]uint8{
		"self":                                 5,
		"neighbors(1)":                         2,
		"neighbors(2..4)":                      3,
		"neighbors([0, 7..9])":                 3,
		"neighbors(self + 2)":                  1,
		`Neighbours(1, "Von Neumann")`:         1,
		"total()":                              27,
		`total("corner")`:                      14,
		"at(1) * 10 + at(0, -1)":               42,
		"100 + 10 * x + y + generation + z":    82,
		"x % 2":                                1,
		"10 + 7 % -3":                          8,
		"self / 2 + 3":                         5,
		"20 - self / 2 - x":                    20,
		"9 - (x - self / 3) + 1 / 0":           13,
		"10 + ceil(self / 2) + ceil(x / 2)":    12,
		"max(self / 2, 1) + 0 * min(x / 2, 3)": 2,
		"[9, 8, 7][self - 4] + [1, 2][x]":      9,
		"(not self) + 1 == 1":                  1,
		"(not self) * total() < 1":             1,
		"(not self) == 0":                      1,
		"7 / 2 * 2":                            7,
		"1 + 5 / 0 + 5 % 0 + sqrt(-1)":         1,
		"-1":                                   0,
		"1000":                                 255,
		"2.99":                                 2,
		"(self > 1) + (self in [4, 5]) + true": 3,
		"1 < self < 4":                         0,
		"not (self not in 5..6)":               1,
		"2 ** 3 ** 2 / 4 + 2 ** -1 * 2":        129,
		"10 + floor(-0.5) + ceil(0.1)":         10,
		"10 + round(-2.5) + round(0.5)":        8,
		"abs(x) + min(9, self, 7) + max(1, 2)": 10,
		"bitand(6, 3) + bitor(4, 1) + bitxor(3, 1) + bitshl(1, 4) + bitshr(9, 1)": 29,
		"8 ** (1 / 3) + exp(0)":                              3,
		"2 ** 200 > 2 ** 61":                                 1,
		"let a = self; let a = a * 2; a + 1 // eleven":       11,
		"if self == 4 { 1 } else if self { 2 } else { 3 }":   2,
		"chance(1) + 2 * chance(0) + random(1) + random(-4)": 1,
	} {
		keys := new(settings.Table).Set("states", settings.Int(256)).Set("next", settings.Text(text))
		rule := newRule(t, keys, 2)
		pointwise, _ := rules.As[rules.Pointwise](rule)
		cell := cellAmong(1, 2, 3, 0, 5, 4, 9, 7, 1)
		if text == `Neighbours(1, "Von Neumann")` {
			cell.In[3] = 1
		}
		asWritten := pointwise.NextIn(cell)
		rule.Step(cell)
		if asWritten != want || cell.Out[0] != want {
			t.Errorf("%s is %d as written and %d simplified, want %d", text, asWritten, cell.Out[0], want)
		}
	}
}

func TestAFaultInAFormulaSaysWhereAndWhatToDo(t *testing.T) {
	for text, want := range map[string]string{
		"": "the formula is empty",
		"self +\n  neigbors(1)": `line 2, column 3 of the formula: "neigbors" is not a function; ` +
			`did you mean "neighbors"?`,
		"/* é */ chance(groth)": `line 1, column 16 of the formula: "groth" is not known; ` +
			`did you mean "growth"?`,
		"wind":                    "add it to params or states",
		"total":                   "total is a function; write total()",
		"tangent(x)":              "they are neighbors, total",
		"(self + 1":               "column 1 of the formula: this ( is never closed",
		"self)":                   "column 5 of the formula: this ) closes nothing",
		"max(1, [2)":              "a ] is missing before this )",
		"self = 1":                "column 6 of the formula: \"=\" cannot stand here; to compare, write ==",
		"self +":                  `column 7 of the formula: the formula ends too soon; a value must follow "+"`,
		"self == 1 & total() > 2": "write and",
		"self == 1 | 2":           "write or",
		"self # a comment":        "a comment starts with //",
		"if self { 1 }":           "every if needs an else",
		"let n = 1\nn": "line 2, column 1 of the formula: \"n\" cannot stand here; " +
			"something is missing",
		"self; 1":             "would be thrown away",
		"let self = 1; self":  "cannot be given another value",
		`self == "fire"`:      "write a state's name without them",
		"[1, 2]":              "a list goes only after",
		"at(-1) ^ at(1)":      "column 8 of the formula: a formula has no ^; write a ** b for a power, or bitxor",
		"self | max(1)":       "write or, or bitor",
		"self << 1":           "bitshl",
		"total() > 1 and < 4": `a value must follow "and"`,
		"pow(self, 2)":        "write a ** b",
		"not self == 2":       "write not (a == b)",
		"not (self) in 1..2":  "write not (a == b)",
		"[1, self][0]":        "only constant whole numbers",
		"[][0]":               "this list is empty",
		"1..2":                "a range goes only after",
		"self.next":           "only numbers and truths",
		"neighbors()":         "neighbors cannot take 0 values",
		"neighbors(1, 2)":     "for several states, write [1, 2]",
		"neighbors(3)":        "column 11 of the formula: there is no such state; they are 0 to 2",
		`neighbors(1, "edges")`: `column 14 of the formula: the neighborhood "edges" is not known; ` +
			`did you mean "edge"?`,
		"at(self, 0)":                  "column 4 of the formula: an offset must be a constant",
		"at(0, 0, 1)":                  "the world has no axis z",
		"at(501)":                      "at most 500",
		strings.Repeat("1 + ", 3000):   "the limit is 10000",
		strings.Repeat("(", 101) + "1": "nest too deep",
	} {
		_, err := rules.New(forestKeys(text), 2)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v, want %s", text, err, want)
		}
	}
}

func TestAFormulasTraitsFollowFromItsText(t *testing.T) {
	for text, want := range map[string]rules.Traits{
		"neighbors(tree) == 3":                  {TimePeriod: 1, SpacePeriod: 1, KeepsEmptySpace: true},
		"neighbors(soil) > 3":                   {TimePeriod: 1, SpacePeriod: 1},
		"chance(growth)":                        {Dice: true},
		"self and chance(growth)":               {Dice: true, KeepsEmptySpace: true},
		"chance(total() / 9)":                   {Dice: true, KeepsEmptySpace: true},
		"chance(0) + self":                      {TimePeriod: 1, SpacePeriod: 1, KeepsEmptySpace: true},
		"(x + generation) % T == 0 ? at(1) : 0": {TimePeriod: 3, SpacePeriod: 3, KeepsEmptySpace: true},
		"x * x + y * y < 50 and total() > 2":    {TimePeriod: 1, KeepsEmptySpace: true},
		"generation < 9":                        {SpacePeriod: 1},
	} {
		want.Literal = true
		if got := rules.TraitsOf(newRule(t, forestKeys(text), 2), 2); got != want {
			t.Errorf("%s has %+v, want %+v", text, got, want)
		}
	}
}

func TestAnExplanationGivesEachPartThatDecides(t *testing.T) {
	rule := newRule(t, forestKeys(`
		let burning = neighbors(fire); // of eight
		if self == fire { soil }
		else if self == tree { burning not in 0..1 or total() / 4 > (T + x) * 2 ? fire : tree }
		else { chance(growth) }`), 2)
	pointwise, _ := rules.As[rules.Pointwise](rule)
	want := `A cell in state 1 (tree).
  self == fire is false
  self == tree is true
  burning = neighbors(fire) is 1
  burning not in 0..1 is false
  total() is 3
  total() / 4 is 0.75
  T + x is 0
  (T + x) * 2 is 0
  total() / 4 > (T + x) * 2 is true
  burning not in 0..1 or total() / 4 > (T + x) * 2 is true
So it goes to state 2 (fire).`
	if got := pointwise.ExplainIn(cellAmong(2, 1, 0, 0, 1, 0, 0, 0, 0)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAnExplanationStopsWhereALogicalOperatorIsDecided(t *testing.T) {
	rule := newRule(t, forestKeys("self == soil and total() > 1 or self + at(1) + at(-1) > 1 or chance(growth)"), 2)
	pointwise, _ := rules.As[rules.Pointwise](rule)
	got := pointwise.ExplainIn(cellAmong(2, 1, 0, 0, 1, 2, 0, 0, 0))
	for _, part := range []string{"  total() is", "  self + at(1) is", "  chance(growth) is"} {
		if strings.Contains(got, part) || !strings.Contains(got, "self + at(1) + at(-1) is 3") {
			t.Errorf("%q should not be in\n%s", part, got)
		}
	}
}

func TestAThirdStateNeedsTheKeyStates(t *testing.T) {
	keys := new(settings.Table).Set("next", settings.Text("self == 1 ? 2 : self == 2 ? 0 : neighbors(1) == 2"))
	if _, err := rules.New(keys, 2); err == nil || !strings.Contains(err.Error(), "unless the key states") {
		t.Errorf("got %v", err)
	}
}

func TestAFormulaIsMadeAgainFromItsSettings(t *testing.T) {
	rule := newRule(t, forestKeys("random(T) * chance(growth)").Set("random", settings.Int(-9)), 2)
	again := newRule(t, rule.Settings(), 2)
	blocks := [2]rules.Block{}
	for i, r := range []rules.Rule{rule, again} {
		blocks[i].Resize([]int{90, 3}, 1)
		clear(blocks[i].In)
		r.Step(&blocks[i])
	}
	cells := string(blocks[0].Out)
	if cells != string(blocks[1].Out) || !strings.Contains(cells, "\x02") || !rules.Equal(rule, again) {
		t.Errorf("from %s it steps otherwise", rule.Settings().TOML())
	}
}

func TestAFormulaReadsTheSameWithAnyLineEnds(t *testing.T) {
	lines := []string{"self // a comment ends with its line", "+ 1"}
	want := newRule(t, forestKeys(strings.Join(lines, "\n")), 2)
	for _, lineEnd := range []string{"\r\n", "\r", "\r\r\n"} {
		rule := newRule(t, forestKeys(strings.Join(lines, lineEnd)), 2)
		if !rules.Equal(rule, want) {
			t.Errorf("with %q, the rule is %s", lineEnd, rule.Settings().TOML())
		}
	}
}

// Each of these would take for ever if some walk did not remember where it had been.
func TestFormulasThatDoubleAtEachLineLoad(t *testing.T) {
	lines := []string{"a + a", "a * a + x", "(a + a + x) % 7", "floor(a / 2) + floor(a / 3)", "a ? a / 2 : a"}
	for _, line := range lines {
		text := "let a = x + total();" + strings.Repeat(fmt.Sprintf("let a = %s;", line), 200) + "a % 5"
		rule := newRule(t, forestKeys(text), 2)
		pointwise, _ := rules.As[rules.Pointwise](rule)
		if words := pointwise.ExplainIn(cellAmong(2, 1, 0, 0, 1, 0, 0, 0, 0)); !strings.Contains(words, "So it") {
			t.Errorf("%s is explained as %s", line, words)
		}
	}
	chain := strings.Repeat("(0 < ", 90) + "self" + strings.Repeat(" < 2)", 90)
	if reach := newRule(t, forestKeys(chain), 2).Reach(); reach != 1 {
		t.Errorf("a chain of comparisons reaches %d", reach)
	}
}

func TestAnyFamilyMayNameItsStates(t *testing.T) {
	names := settings.List{settings.Text("empty"), settings.Text("head"), settings.Text("tail"), settings.Text("wire")}
	row := func(from, to string) *settings.Table {
		return new(settings.Table).Set("from", settings.Text(from)).Set("to", settings.Text(to))
	}
	sparks := new(settings.Table).Set("head", settings.Text("1-2"))
	rows := settings.List{row("head", "tail"), row("Tail", "3"), row("wire", "head").Set("when", sparks)}
	for notation, keys := range map[string]*settings.Table{
		"WireWorld": new(settings.Table).Set("kind", settings.Text("table")).Set("transition", rows),
		"B2/S/C4":   new(settings.Table).Set("birth", settings.Int(2)).Set("survive", settings.Text("")),
	} {
		rule := newRule(t, newRule(t, keys.Set("states", names), 2).Settings(), 2)
		if got := fmt.Sprint(rules.Notation(rule), rules.StateNames(rule)); got != notation+"[empty head tail wire]" {
			t.Errorf("got %s, want %s with its names", got, notation)
		}
	}
	for want, list := range map[string]settings.List{
		"2 to 256 states": names[:1],
		"is taken":        {names[0], names[1], settings.Text("Head")},
		"is no name":      {names[0], settings.Int(1)},
	} {
		_, err := rules.New(forestKeys("self").Set("states", list), 2)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", list.TOML(), err, want)
		}
	}
}

func TestAFamilyWithFixedStatesMayNameThem(t *testing.T) {
	names := []string{"off", "on"}
	list := settings.List{settings.Text("off"), settings.Text("on")}
	for _, plain := range []rules.Rule{parsed(t, "W30"), fileRule(t, rules.File{Text: tinyTree})} {
		named := rules.WithStateNames(plain, names)
		again := newRule(t, named.Settings(), 2)
		if !slices.Equal(rules.StateNames(again), names) || !rules.Equal(named, again) {
			t.Errorf("%s comes back with the names %q", named.Settings().TOML(), rules.StateNames(again))
		}
	}
	for want, rule := range map[string]rules.Rule{
		"has 2 names, and this rule has 256 states": parsed(t, "Lenia(R=2)"),
		"has names of its own":                      fileRule(t, rules.File{Text: tinyTree + "@NAMES\n1 lit"}),
	} {
		_, err := rules.New(rule.Settings().Set("states", list), 2)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAFamilyMayReadAListOfStatesItself(t *testing.T) {
	rules.Register("listing", func(keys *settings.Table, dims int) rules.Rule {
		around, _ := rules.NewNeighborhood(rules.Moore, dims, 1, false)
		rule, _ := rules.NewCount(around, rules.CountsOf(3), rules.CountsOf(2), 2+len(keys.List("states")))
		return rule
	})
	for _, list := range []settings.List{settings.Ints(7, 8), {settings.Text("a"), settings.Text("b")}} {
		keys := new(settings.Table).Set("kind", settings.Text("listing")).Set("states", list)
		if states := newRule(t, keys, 2).States(); states != 4 {
			t.Errorf("%s makes %d states", list.TOML(), states)
		}
	}
}
