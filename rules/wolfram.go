package rules

import (
	"fmt"

	"github.com/voxlife/voxlife/rules/settings"
)

// A wolfram rule is an elementary 1D automaton. In 2D it draws its own history,
// as in Golly: cells are born from the row above, and never die.
type wolfram struct {
	*Count
	number int
}

func newWolfram(number, dims int) (Rule, error) {
	if number > 255 {
		return nil, fmt.Errorf("the elementary rules are numbered 0 to 255, not %d", number)
	}
	if dims > 2 {
		return nil, fmt.Errorf("an elementary rule is for 1D or 2D worlds, and the world is %dD", dims)
	}
	row := 1 - dims // the cell's own in 1D, and that above it in 2D
	around, _ := NewCustomNeighborhood(dims, []Neighbor{{Offset{-1, row}, 4}, {Offset{0, row}, 2}, {Offset{1, row}, 1}})
	lives := func(n int) bool { return number>>n&1 == 1 }
	survive := countsWhere(around.total, func(n int) bool { return dims == 2 || lives(n) })
	return wolfram{newCount(around, countsWhere(around.total, lives), survive, 2), number}, nil
}

func readWolfram(keys *settings.Table, dims int) Rule {
	if !keys.Has("number") {
		keys.Fail("number", "is missing; give the rule's number, from 0 to 255")
	}
	rule, err := newWolfram(int(keys.Int("number", 0, 0, 255)), dims)
	if err != nil {
		keys.Fail("kind", "%v", err)
	}
	return rule
}

func (w wolfram) Notation() string { return fmt.Sprint("W", w.number) }

func (w wolfram) GollyNotation() string { return w.Notation() }

func (w wolfram) Settings() *settings.Table {
	return kindTable("wolfram").Set("number", settings.Int(w.number))
}

func (w wolfram) Describe() []string {
	if w.around.dims == 2 {
		const inPlane = "Each row is born from the row above by Wolfram's rule %d, and no cell dies."
		return []string{fmt.Sprintf(inPlane, w.number)}
	}
	const onLine = "Wolfram's rule %d: a cell and its two neighbors spell a binary number from 7 down to 0, " +
		"and that digit of %08b is the cell's next state."
	return []string{fmt.Sprintf(onLine, w.number, w.number)}
}

func (w wolfram) Explain(self uint8, seen []uint8) string {
	if w.around.dims == 2 && self == 1 {
		return "A live cell in a history never dies."
	}
	n := w.around.count(seen, 1)
	const reason = "The three cells spell %03b. Binary digit %d of %d is %d, which is the next state."
	return fmt.Sprintf(reason, n, n, w.number, w.Next(self, seen))
}
