package rules

import "errors"

// nextOfUniform returns what becomes of a cell when it and all around it are in state.
func nextOfUniform(rule Rule, dims int, state uint8) uint8 {
	var block Block
	block.Resize([]int{1, 1, 1, 1, 1, 1}[:dims], rule.Reach())
	for i := range block.In {
		block.In[i] = state
	}
	rule.Step(&block)
	return block.Out[0]
}

// BornFromNothing reports whether the rule brings empty space to life.
func BornFromNothing(rule Rule, dims int) bool { return nextOfUniform(rule, dims, 0) != 0 }

// AgainstBackground turns a rule with birth on 0 into two that leave empty space
// empty, for even and odd generations. They step the cells that differ from the
// background, which is how Golly shows such a rule. Any other rule stands for itself.
func AgainstBackground(rule Rule, dims int) ([2]Rule, error) {
	switch {
	case !BornFromNothing(rule, dims):
		return [2]Rule{rule, rule}, nil
	case rule.States() > 2:
		return [2]Rule{}, errors.New("birth on 0 with more than two states needs a bounded world that is not one of Golly's grids")
	case nextOfUniform(rule, dims, 1) == 1:
		holes := invert(rule, 1, 1)
		return [2]Rule{holes, holes}, nil
	}
	return [2]Rule{invert(rule, 0, 1), invert(rule, 1, 0)}, nil
}

// invert returns a two-state rule with its input and its output each XORed with a bit.
func invert(rule Rule, in, out uint8) Rule {
	counting, ok := rule.(Counting)
	if !ok {
		return inverted{rule, in, out}
	}
	c := counting.AsCount()
	side := func(self uint8) Counts {
		return countsWhere(c.around.total, func(n int) bool {
			if in == 1 {
				n = c.around.total - n
			}
			return c.decide(self^in, n)^out == 1
		})
	}
	return newCount(c.around, side(0), side(1), 2)
}

type inverted struct {
	Rule
	in, out uint8
}

func (r inverted) Step(b *Block) {
	flip := func(cells []uint8, by uint8) {
		for i := range cells {
			cells[i] ^= by
		}
	}
	flip(b.In, r.in)
	r.Rule.Step(b)
	flip(b.In, r.in)
	flip(b.Out, r.out)
}
