package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/rules/settings"
)

// moves are a short way to write a block rule's table: pictures of what becomes what, and a symmetry that
// stands for their turned and mirrored forms.
//
// The moves are tried in order on the block as it was. One applies if the cells that it draws match, and no
// earlier move has taken any of them. So a move that draws them all is the only one, and small ones work side by side.
type moves struct {
	dims     int
	texts    []string
	symmetry string
	all      []move // with the forms that the symmetry adds
}

// A move changes the cells that are drawn in it, from one arrangement of them to another.
type move struct{ drawn, from, to int }

// A blockTurn takes each place in a block to another.
type blockTurn struct {
	places []int
	// mirrors says that it is no rotation, and keepsDown that it leaves the direction of y alone.
	mirrors, keepsDown bool
}

var moveSymmetries = []struct {
	name     string
	includes func(blockTurn) bool
}{
	{"none", func(t blockTurn) bool { return slices.IsSorted(t.places) }},
	{"rotations", func(t blockTurn) bool { return !t.mirrors }},
	{"upright", func(t blockTurn) bool { return t.keepsDown }},
	{"all", func(blockTurn) bool { return true }},
}

func readMoves(keys *settings.Table, dims int) *moves {
	var names []string
	for _, symmetry := range moveSymmetries {
		names = append(names, symmetry.name)
	}
	m := &moves{dims: dims, symmetry: keys.Word("symmetry", names[0], names...)}
	includes := moveSymmetries[max(slices.Index(names, m.symmetry), 0)].includes
	turns := slices.DeleteFunc(blockTurns(dims), func(t blockTurn) bool { return !includes(t) })
	for _, value := range keys.List("moves") {
		text, _ := value.(settings.Text)
		written, err := parseMove(string(text), dims)
		if err != nil {
			keys.Fail("moves", "%s: %v", settings.Brief(value), err)
			break
		}
		m.texts = append(m.texts, string(text))
		for _, turn := range turns {
			turned := move{turn.apply(written.drawn), turn.apply(written.from), turn.apply(written.to)}
			if !slices.Contains(m.all, turned) {
				m.all = append(m.all, turned)
			}
		}
	}
	return m
}

// arrow stands between the two pictures of a move.
var arrow = regexp.MustCompile(`[-—]+>|→`)

func parseMove(text string, dims int) (move, error) {
	pictures := arrow.Split(plainPunctuation(text), 2)
	if len(pictures) < 2 {
		return move{}, fmt.Errorf("write a move as %q", drawBlock(1, dims)+" -> "+drawBlock(arrangements(dims)/2, dims))
	}
	drawn, from, err := parseBlock(pictures[0], dims)
	if err != nil {
		return move{}, err
	}
	drawnAfter, to, err := parseBlock(pictures[1], dims)
	if err == nil && drawnAfter != drawn {
		err = fmt.Errorf("a %c stands for a cell that is left alone, so it must be in the same places on both sides",
			anyCell)
	}
	return move{drawn, from, to}, err
}

// A picture of a block has a mark for each cell, row by row and then layer by layer.
const liveCell, deadCell, anyCell = 'o', '.', '?'

func parseBlock(picture string, dims int) (drawn, live int, err error) {
	place := 0
	for _, mark := range strings.ToLower(picture) {
		switch mark {
		case ' ', '\t', '/':
			continue
		case liveCell, '1':
			drawn |= 1 << place
			live |= 1 << place
		case deadCell, '0':
			drawn |= 1 << place
		case anyCell:
		default:
			return 0, 0, fmt.Errorf("%q is no cell; write %c for a live one, %c for a dead one, and %c for either",
				mark, liveCell, deadCell, anyCell)
		}
		place++
	}
	if place != 1<<dims {
		return 0, 0, fmt.Errorf("in %dD a block has %d cells, as in %q, and this has %d",
			dims, 1<<dims, drawBlock(1, dims), place)
	}
	return drawn, live, nil
}

// drawBlock returns the picture of an arrangement, such as "o. .. / .. .o".
func drawBlock(arrangement, dims int) string {
	var picture strings.Builder
	for place := range 1 << dims {
		switch {
		case place == blockSide*blockSide:
			picture.WriteString(" / ")
		case place > 0 && place%blockSide == 0:
			picture.WriteString(" ")
		}
		picture.WriteRune([]rune{deadCell, liveCell}[arrangement>>place&1])
	}
	return picture.String()
}

// axisOrders lists the ways to exchange three axes. Those at odd indexes mirror.
var axisOrders = [][maxBlockDims]int{{0, 1, 2}, {1, 0, 2}, {1, 2, 0}, {2, 1, 0}, {2, 0, 1}, {0, 2, 1}}

// blockTurns lists all that map a block to itself, the identity first.
func blockTurns(dims int) []blockTurn {
	var turns []blockTurn
	for i, order := range axisOrders {
		if slices.Max(order[:dims]) >= dims || dims == 1 && i > 0 {
			continue
		}
		for reversed := range 1 << dims { // a bit for each axis
			turn := blockTurn{mirrors: i%2 == 1, keepsDown: order[1] == 1 && reversed>>1&1 == 0}
			for axis := range dims {
				turn.mirrors = turn.mirrors != (reversed>>axis&1 == 1)
			}
			for place := range 1 << dims {
				image := 0
				for axis := range dims {
					image |= (place ^ reversed) >> axis & 1 << order[axis]
				}
				turn.places = append(turn.places, image)
			}
			turns = append(turns, turn)
		}
	}
	return turns
}

func (t blockTurn) apply(arrangement int) int {
	turned := 0
	for place, image := range t.places {
		turned |= arrangement >> place & 1 << image
	}
	return turned
}

func (m *moves) table() []int {
	table := make([]int, arrangements(m.dims))
	for before := range table {
		after, taken := before, 0
		for _, move := range m.all {
			if before&move.drawn == move.from && taken&move.drawn == 0 {
				after = after&^move.drawn | move.to
				taken |= move.drawn
			}
		}
		table[before] = after
	}
	return table
}

func (m *moves) writeSettings(keys *settings.Table) *settings.Table {
	texts := make(settings.List, len(m.texts))
	for i, text := range m.texts {
		texts[i] = settings.Text(text)
	}
	return keys.Set("symmetry", settings.Text(m.symmetry)).Set("moves", texts)
}
