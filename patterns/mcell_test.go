package patterns_test

import (
	"strings"
	"testing"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/world/space"
)

func TestMCellFilesAreLaidOnTheirBoards(t *testing.T) {
	for _, c := range []struct{ lines, rule, world, corner, note string }{
		{"#L 2A$A", "23/3", "", "0,0", ""},
		{"#GOLLY WireWorld\n#GAME Special\n#RULE 1\n#BOARD 10x7\n#L 3A", "WireWorld", "P10,7", "-1,0", ""},
		{"#GAME Vote for Life\n#RULE 46\n#RULE 789\n#BOARD 8x8\n#WRAP 1\n#L A",
			"Vote for Life 46789", "T8,8", "0,0", ""},
		{"#BOARD 2x2\n#L 4A", "23/3", "P4,2", "-2,0", "enlarged"},
		{"#DIV #SYSTEM,act=1\n#L A", "23/3", "", "0,0", "#DIV"},
		{"#GAME Margolus\n#RULE MS,D0\n#L AC", "MS,D0/4", "", "0,0", ""},
		{"#GAME Rules table\n#RULE 1,0,0,0,1,\n#L A",
			"Rules table 1,0,0,0,1" + strings.Repeat(",0", 18), "", "0,0", ""},
		{"#GAME 1-D binary\n#RULE R1,W6E\n#L $.A$A", "1-D binary R1,W6E", "", "1,0", "first of its 2 rows"},
	} {
		p, err := patterns.Decode(strings.NewReader("#MCell 4.20\n"+c.lines), 1<<20)
		if err != nil {
			t.Fatal(c.lines, err)
		}
		grid, _ := p.Topology.GollyGrid()
		corner, notes := p.Cells.Bounds().Min.Join(2, ","), strings.Join(p.Notes, "\n")
		if p.Rule != c.rule || grid != c.world || corner != c.corner {
			t.Errorf("%q has the rule %q, the world %q and its corner at %s", c.lines, p.Rule, grid, corner)
		}
		if !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%q has the notes %q", c.lines, notes)
		}
	}
}

func TestMCellsHighStatesMayBreakAcrossLines(t *testing.T) {
	p, err := patterns.Decode(strings.NewReader("#MCell 4.20\n#L A1\n#L 2j\n#L O"), 1<<20)
	if err != nil || p.MaxState() != 255 || p.Size[0] != 13 {
		t.Fatalf("%v: %+v", err, p)
	}
}

func TestAMargolusBoardStartsAtEvenCoordinates(t *testing.T) {
	p, err := patterns.Decode(strings.NewReader("#MCell 4.20\n#GAME Margolus\n#BOARD 6x8\n#L 2A$2A"), 1<<20)
	if err != nil || p.Topology.Box().Min != (space.Point{-2, -4}) || p.Cells.Bounds().Min != (space.Point{0, -1}) {
		t.Fatalf("%v: the world is %v, and the cells lie in %v", err, p.Topology.Box(), p.Cells.Bounds())
	}
}

func TestAnMCellFileReadsTheSameHoweverItWasTyped(t *testing.T) {
	const clean = "#MCell 4.20\n#GAME Vote for Life\n#RULE 46789\n#BOARD 4x4\n#WRAP 0\n#L AB$.A\n"
	for _, file := range []string{
		clean,
		"```\n" + clean + "```\n",
		strings.ReplaceAll(clean, " ", "\u00a0"),
		strings.ReplaceAll(clean, " ", "\t "),
		strings.ReplaceAll(clean, "#L ", "#l"),
	} {
		p := mustDecode(t, file)
		grid, _ := p.Topology.GollyGrid()
		if p.Rule != "Vote for Life 46789" || grid != "P4,4" || spellCells(t, p) != "-1,-1=1 0,-1=2 0,0=1" {
			t.Errorf("%q has the rule %q, the world %q and the cells %s", file, p.Rule, grid, spellCells(t, p))
		}
	}
}

func TestAnMCellFileIsNotGuessedAt(t *testing.T) {
	for lines, want := range map[string]string{
		"#L .abc$A": "line 2: 'a' begins a state above 24",
		"#L Aj":     "'j' begins a state above 24",
		"#WRAP no":  `line 2: #WRAP takes 1 or 0, not "no"`,
	} {
		_, err := patterns.Decode(strings.NewReader("#MCell 4.20\n"+lines), 1<<20)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", lines, err, want)
		}
	}
}

func FuzzMCell(f *testing.F) {
	fuzzFormats(f, nil,
		"#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#BOARD 20x16\n#WRAP 1\n#D A ship\n#L .ABC$ABC3$5.2\n#L aA",
		"#MCell 4.20\n#GAME Margolus\n#RULE MS,D0;8\n#BOARD 6x2\n#DIV #SYSTEM,act=1\n#L 2A$AC$A",
		"#MCell 4.20\n#GAME Rules table\n#RULE 1,0,0,\n#RULE 0,1,\n#L jO",
		"#MCell 4.20\n#GAME 1-D binary\n#RULE R1,W6E\n#BOARD 9x9\n#L $.A$A",
		"#MCell 4.20\n#GOLLY WireWorld\n#L 3C",
	)
}
