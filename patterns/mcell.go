package patterns

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

var mcellFormat = Format{
	Suffix:  ".mcl",
	readers: []reader{{bySignature, startsWith("#MCell"), decodeMCell}},
}

// An mcellFile is what the lines of a file have said.
type mcellFile struct {
	*Pattern
	game, rule, gollyRule string
	// board is 0 by 0 if the file states none.
	board [2]int64
	wraps bool
	runs  runReader
}

// An mcellGame is one of MCell's families of rules.
type mcellGame struct {
	name string
	// needsName says that its rule strings mean nothing without the name before them.
	needsName bool
	dims      int
}

var mcellGames = []mcellGame{
	{name: "Life", dims: 2},
	{name: "Generations", dims: 2},
	{name: "Larger than Life", dims: 2},
	{name: "Margolus", dims: 2},
	{name: "Vote for Life", dims: 2, needsName: true},
	{name: "Weighted Life", dims: 2, needsName: true},
	{name: "Cyclic CA", dims: 2, needsName: true},
	{name: "Rules table", dims: 2, needsName: true},
	{name: "1-D binary", dims: 1, needsName: true},
	{name: "1-D totalistic", dims: 1, needsName: true},
}

func decodeMCell(t *text, limit int64) (*Pattern, error) {
	f := &mcellFile{Pattern: &Pattern{HasAges: true}, game: "Life", runs: runReader{canvas: newCanvas(2, limit)}}
	for line, ok := t.next(); ok; line, ok = t.next() {
		if err := f.readLine(line); err != nil {
			return nil, t.at(err)
		}
	}
	if err := f.takeRun('!'); err != nil {
		return nil, err
	}
	game, err := f.findGame()
	if err != nil {
		return nil, err
	}
	cells := f.runs.Cells
	if game.dims == 1 {
		cells = f.firstRow(cells)
	}
	f.unplaced(cells)
	f.Rule = f.spellRule(game)
	if f.board == [2]int64{} {
		return f.Pattern, nil
	}
	return f.Pattern, f.layOnBoard(game)
}

var (
	// mcellLine matches a keyword and its value. No other keyword begins with L, so cells need no space after it.
	mcellLine  = regexp.MustCompile(`(?i)^#(L|[a-z]+)\s*(.*)$`)
	mcellBoard = regexp.MustCompile(`^(\d{1,9})\s*[xX]\s*(\d{1,9})$`)
)

func (f *mcellFile) readLine(line string) error {
	parts := mcellLine.FindStringSubmatch(line)
	if parts == nil && line != "" && line[0] != '#' {
		return fmt.Errorf("every line of an MCell file begins with #, and its cells with #L, not %q", brief(line))
	}
	if parts == nil {
		return nil
	}
	switch value := parts[2]; strings.ToUpper(parts[1]) {
	case "L":
		return f.readCells(value)
	case "BOARD":
		return f.readBoard(value)
	case "D":
		f.addComment(value)
	case "GAME":
		f.game = strings.Join(strings.Fields(value), " ")
	case "RULE":
		f.rule += value // a line may end inside a number
	case "GOLLY":
		f.gollyRule = value
	case "WRAP":
		return f.readWrap(value)
	case "DIV":
		f.readDiversity(value)
	}
	return nil
}

func (f *mcellFile) readBoard(value string) error {
	sides := mcellBoard.FindStringSubmatch(value)
	if sides == nil {
		return fmt.Errorf("#BOARD takes a size such as 300x200, not %q", brief(value))
	}
	for axis := range f.board {
		f.board[axis], _ = strconv.ParseInt(sides[1+axis], 10, 64) // nine digits cannot overflow
	}
	return nil
}

func (f *mcellFile) readWrap(value string) error {
	number, err := strconv.Atoi(value)
	if err != nil {
		return fmt.Errorf("#WRAP takes 1 or 0, not %q", brief(value))
	}
	f.wraps = number != 0
	return nil
}

// readDiversity takes a #DIV line. That for #SYSTEM switches them all on or off.
func (f *mcellFile) readDiversity(value string) {
	value = strings.ToUpper(strings.Join(strings.Fields(value), ""))
	if strings.Contains(value, "SYSTEM") && strings.Contains(value, "ACT=1") {
		f.note("its #DIV lines add or remove cells during a run in MCell, and are ignored")
	}
}

// mcellPrefixShift takes the letters that begin MCell's states above 24, a to j, to those of RLE.
const mcellPrefixShift = 'p' - 'a'

// readCells takes runs as RLE has them, but for those letters.
func (f *mcellFile) readCells(runs string) error {
	for _, c := range runs {
		switch {
		case c >= 'a' && c <= 'j':
			c += mcellPrefixShift
		case isStateLetter(c), isDigit(c), strings.ContainsRune(".$"+spaces, c):
		default:
			return fmt.Errorf("%q is not one of MCell's cells, which are . and A to X; $ ends a row", c)
		}
		if err := f.takeRun(c); err != nil {
			return err
		}
	}
	return nil
}

// takeRun takes the next character of the runs, as RLE spells it.
func (f *mcellFile) takeRun(c rune) error {
	if f.runs.strandsPrefix(c) {
		return fmt.Errorf("%q begins a state above 24, and must be followed by a letter from A to X; "+
			"the states from 1 are capitals", f.runs.prefix-mcellPrefixShift)
	}
	return f.runs.take(c)
}

func (f *mcellFile) findGame() (mcellGame, error) {
	if f.gollyRule != "" {
		return mcellGame{dims: 2}, nil
	}
	var names []string
	for _, game := range mcellGames {
		if strings.EqualFold(game.name, f.game) {
			return game, nil
		}
		names = append(names, game.name)
	}
	return mcellGame{}, fmt.Errorf("MCell's game %q is not supported; those that are: %s",
		brief(f.game), strings.Join(names, ", "))
}

// firstRow returns the cells of a 1D game. MCell draws each generation on the row below the last.
func (f *mcellFile) firstRow(cells *space.Cells) *space.Cells {
	row, bounds := space.NewCells(1), cells.Bounds()
	for run := range cells.Runs() {
		if run.Start[1] != bounds.Min[1] {
			f.note("its game is 1D, so it starts from the first of its %d rows", bounds.Size()[1])
			break
		}
		run.Start[1] = 0
		row.SetRun(run)
	}
	return row
}

// spellRule returns the rule as [Pattern.Rule] has it, with all the states that the cells are in.
func (f *mcellFile) spellRule(game mcellGame) string {
	const tableFlags, tableRow = 3, 10
	states := int(f.MaxState()) + 1
	rule := cmp.Or(f.gollyRule, f.rule, "23/3")
	switch {
	case game.name == "Margolus" && states > 2:
		rule = fmt.Sprintf("%s/%d", rule, states)
	case game.name == "Rules table": // MCell leaves out the zeros at the end
		rule = strings.TrimRight(rule, ",")
		missing := tableFlags + tableRow*states - (strings.Count(rule, ",") + 1)
		rule += strings.Repeat(",0", max(missing, 0))
	}
	if game.needsName {
		return game.name + " " + rule
	}
	return rule
}

// layOnBoard gives the pattern its world, and puts its cells in the middle of that as Golly does.
func (f *mcellFile) layOnBoard(game mcellGame) (err error) {
	boundary := space.Dead
	if f.wraps {
		boundary = space.Wrap
	}
	bounds := f.Cells.Bounds()
	axes := make([]space.Axis, game.dims)
	var shift space.Point
	for i := range axes {
		if f.board[i] < f.Size[i] {
			f.note("its board is enlarged along %c from %d to %d, to hold its cells",
				space.AxisNames[i], f.board[i], f.Size[i])
		}
		side := max(f.board[i], f.Size[i])
		axes[i] = space.CenteredAxis(side, boundary)
		if game.name == "Margolus" && axes[i].Min%2 != 0 { // the first blocks start at the board's corner
			axes[i].Min++
			axes[i].Max++
		}
		if !bounds.Empty() {
			shift[i] = axes[i].Min + min((side+1-bounds.Size()[i])/2, side-f.Size[i])
		}
	}
	f.Cells, f.Placed = space.Moved(f.Cells, shift), true
	f.Topology, err = space.NewTopology(axes...)
	return err
}
