package rules_test

import (
	"fmt"
	"image/color"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/rules"
)

const tableHead = "@RULE Tiny\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n"

// tinyTree sends every cell to the state of its north neighbor.
const tinyTree = "num_states=2\nnum_neighbors=4\nnum_nodes=9\n" +
	"1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7\n"

func fileRule(t *testing.T, file rules.File) rules.Cellwise {
	t.Helper()
	rule, notes, err := file.Rule(2)
	if err != nil || len(notes) > 0 {
		t.Fatal(err, notes)
	}
	cellwise, _ := rules.As[rules.Cellwise](rule)
	return cellwise
}

func TestAFaultInARuleFileHasItsLine(t *testing.T) {
	for text, want := range map[string]string{
		tableHead + "0,{1,2},0,0,0,1":                  "line 6: a row cannot hold a set",
		tableHead + "0,1,1":                            "line 6: a vonNeumann row has 6 fields",
		tableHead + "\n# c\n0,1,0,0,q,1":               `line 8: "q" is no state`,
		tableHead + "0,1,0,0,3,1":                      "line 6: there is no state 3",
		tableHead + "var a={1,2}\n0,1,0,0,0,a":         "line 7: the next state a could be any",
		tableHead + "var a={}":                         "line 6: a variable needs",
		tableHead + "000011\nn_states:2":               "line 7: n_states: must come before",
		"@TABLE\nn_states:257":                         "line 2: n_states is a number from 2 to 256",
		"@TABLE\nn_states:2\n0,0,1":                    "line 3: expected neighborhood:",
		"@TABLE\nn_states:2\nneighborhood:Margolus":    "line 3: the neighborhood",
		"\n@TABLE\nn_states:2\nneighborhood:Moore":     "line 2: the table has no symmetries:",
		strings.Replace(tableHead, "e4", "e8", 1):      "line 5: with the vonNeumann neighborhood",
		strings.Replace(tinyTree, "5 6 7\n", "", 1):    "line 11: the tree ends after 8 nodes",
		strings.Replace(tinyTree, "5 6 7", "5 6 3", 1): "line 12: a node of level 5",
		strings.Replace(tinyTree, "5 6 7", "4 4 5", 1): "line 12: the last node is the root",
		strings.Replace(tinyTree, "1 1 1", "1 1 2", 1): "line 5: there is no state 2",
		strings.Replace(tinyTree, "=4", "=6", 1):       "line 2: num_neighbors is 4 or 8",
		"@RULE Tiny\n@COLORS\n1 0 0 0":                 "no @TABLE or @TREE",
	} {
		if _, _, err := (rules.File{Text: text}).Rule(2); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", text, err, want)
		}
	}
}

// seenAround takes the states to the north, east, south and west, and puts them in the order of the neighborhood.
func seenAround(north, east, south, west uint8) []uint8 { return []uint8{north, west, east, south} }

func TestATableNamesTheRowThatMatched(t *testing.T) {
	const rows = "000001 # no commas\nvar a={1,2}\n0 a 0 a 0 a\n"
	rule := fileRule(t, rules.File{Text: tableHead + rows + "@NAMES\n2 on fire"})
	for want, seen := range map[string][]uint8{
		"Row 1, on line 6, matches under rotate4: 000001. So it goes to state 1.": seenAround(0, 0, 0, 0),
		"N 0, E 2, S 0, W 2. Row 2, on line 8, matches under rotate4: 0 a 0 a 0 a. " +
			"So it goes to state 2 (on fire).": seenAround(0, 2, 0, 2),
		"No row of the table matches. So it stays in state 0.": seenAround(0, 1, 0, 2),
	} {
		if got := rule.Explain(0, seen); !strings.HasSuffix(got, want) {
			t.Errorf("got %q, want it to end %q", got, want)
		}
	}
}

func TestASlipThatGollyTakesGetsANote(t *testing.T) {
	for rest, want := range map[string]string{
		"0,1,0,0,0,1,2":             "line 6: the row has 7 fields",
		"@COLOURS\n1 300 160 0":     `line 7: "1 300 160 0" is skipped`,
		"@COLORS\nwords\n1 #ff0000": "line 8",
	} {
		_, notes, err := rules.File{Text: tableHead + rest}.Rule(2)
		if err != nil || len(notes) != 1 || !strings.Contains(notes[0], want) {
			t.Errorf("%q: %v, with the notes %q", rest, err, notes)
		}
	}
}

func TestATableIsAsSymmetricAsItSays(t *testing.T) {
	quarterTurn := func(o rules.Offset) rules.Offset { return rules.Offset{-o[1], o[0]} }
	mirror := func(o rules.Offset) rules.Offset { return rules.Offset{-o[0], o[1]} }
	for symmetry, want := range map[string][2]bool{
		"none": {}, "rotate4": {true, false}, "reflect_horizontal": {false, true}, "permute": {true, true},
	} {
		text := strings.Replace(tableHead, "rotate4", symmetry, 1)
		rule, _ := rules.As[rules.Symmetric](fileRule(t, rules.File{Text: text}))
		if got := [2]bool{rule.SymmetricUnder(quarterTurn), rule.SymmetricUnder(mirror)}; got != want {
			t.Errorf("with %s, the turn and the mirror give %v", symmetry, got)
		}
	}
}

func TestTheEarlierOfATreeAndATableRuns(t *testing.T) {
	treeFirst := fileRule(t, rules.File{Text: "@RULE Both\n@TREE\n" + tinyTree + tableHead})
	if treeFirst.Next(0, seenAround(1, 0, 0, 0)) != 1 || treeFirst.Next(1, seenAround(0, 1, 1, 1)) != 0 {
		t.Error("the tree does not go by the north neighbor")
	}
	if tableFirst := fileRule(t, rules.File{Text: tableHead + "@TREE\n" + tinyTree}); tableFirst.States() != 3 {
		t.Error("the tree was run")
	}
}

func TestColorsAreReadAsGollyDoes(t *testing.T) {
	for section, want := range map[string]string{
		"":                                    "[]",
		"7 1 2 3\nnonsense":                   "[]",
		"1 1 2 3 blue\n1 4 5 6":               "[{0 0 0 0} {4 5 6 255} {255 255 0 255}]",
		"0 9 9 9\n10 0 0 0 0 20 # a gradient": "[{9 9 9 255} {10 0 0 255} {0 0 20 255}]",
	} {
		rule := fileRule(t, rules.File{Text: tableHead + "@COLORS\n" + section})
		if got := fmt.Sprint(rules.LooksOf(rule).Colors); got != want {
			t.Errorf("%q gives %s, want %s", section, got, want)
		}
	}
}

// iconsOf returns a section with one icon of side 7, whose left column has a color.
func iconsOf(color string) string {
	return "@ICONS\nXPM\n/* size */\n\"7 7 2 1\"\n\". c #000000\"\n\"# c " + color + "\"\n" +
		strings.Repeat("\"#......\",\n", 7)
}

func TestGrayIconsAreMasksAndOthersPictures(t *testing.T) {
	for section, want := range map[string][2]color.Color{
		iconsOf("#808080"):       {color.Gray{128}, color.Gray{}},
		iconsOf("#FFFF80800000"): {color.RGBA{255, 128, 0, 255}, color.RGBA{}},
		"@ICONS\ncircles":        {color.Gray{}, color.Gray{}},
	} {
		icons := rules.LooksOf(fileRule(t, rules.File{Text: tableHead + section})).Icons
		if got := [2]color.Color{icons.At(0, 1), icons.At(1, 1)}; got != want {
			t.Errorf("%q gives %v, want %v", section, got, want)
		}
	}
	rule, notes, err := rules.File{Text: tableHead + iconsOf("red")}.Rule(2)
	if err != nil || rules.LooksOf(rule).Icons != nil || len(notes) != 1 || !strings.Contains(notes[0], "line 11") {
		t.Errorf("broken icons give %v, and the notes %q", err, notes)
	}
}

func TestLooksFromOtherFilesAreKeptInTheSettings(t *testing.T) {
	rule := fileRule(t, rules.File{
		Text:        tableHead + "@COLORS\n1 1 1 1\n@NAMES\n1 own",
		Looks:       "@RULE Tiny\n@COLORS\n1 2 2 2",
		SharedLooks: "@RULE Tiny-shared\n@TREE\n@NAMES\n1 shared\n" + iconsOf("#808080"),
	})
	again, err := rules.New(rule.Settings(), 2)
	if err != nil || !rules.Equal(rule, again) {
		t.Fatal("it is another rule when it is read again:", err)
	}
	looks := rules.LooksOf(again)
	if looks.Colors[1].R != 2 || looks.Icons == nil || rules.StateNames(again)[1] != "own" {
		t.Errorf("it has the colors %v and the names %q", looks.Colors, rules.StateNames(again))
	}
}

// Golly would make 256^4 rows of this one, and 8! copies of each.
func TestAVastTableIsMatchedWithoutBeingExpanded(t *testing.T) {
	text := "n_states:256\nneighborhood:Moore\nsymmetries:permute\nvar a={1"
	for state := 2; state < 256; state++ {
		text += fmt.Sprint(",", state)
	}
	rule := fileRule(t, rules.File{Text: text + "}\nvar b={a}\nvar c={a}\nvar d={a}\n0,a,a,b,b,c,c,d,d,a"})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	var block rules.Block
	block.Resize([]int{1, 1}, 1)
	copy(block.In, []uint8{9, 200, 7, 7, 0, 31, 200, 9, 31})
	rule.Step(&block)
	runtime.ReadMemStats(&after)
	if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; block.Out[0] != 200 || allocated > 100 {
		t.Errorf("the cell goes to state %d, after allocating %d MiB", block.Out[0], allocated)
	}
}

func TestHexagonalLettersNameTheirShapes(t *testing.T) {
	// Each string is the ring of neighbors in order.
	for ring, letter := range map[string]string{
		"011000": "2o", "100010": "2m", "010010": "2p", "110001": "3o", "101100": "3m", "100110": "3m",
		"010101": "3p", "100111": "4o", "011101": "4m", "101101": "4p",
	} {
		rule, _ := rules.As[rules.Cellwise](parsed(t, "B"+letter+"/SH"))
		others, _ := rules.As[rules.Cellwise](parsed(t, "B"+letter[:1]+"-"+letter[1:]+"/SH"))
		var seen []uint8
		for _, neighbor := range rule.Neighborhood().Neighbors() {
			around := []rules.Offset{{0, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}}
			seen = append(seen, ring[slices.Index(around, neighbor.Offset)]-'0')
		}
		if rule.Next(0, seen) != 1 || others.Next(0, seen) != 0 {
			t.Errorf("%s is not %s", ring, letter)
		}
	}
}

func TestOnlyATwoStateHexagonalMapGetsANote(t *testing.T) {
	const hexagonal = "MAPFgFoF2gXgH5oF4B+gH4A6A"
	for text, want := range map[string]int{hexagonal: 1, hexagonal + "/3": 0, lifeAsMap: 0} {
		if _, notes, err := rules.Parse(text, 2); err != nil || len(notes) != want {
			t.Errorf("%s: %v, with the notes %q", text, err, notes)
		}
	}
}
