package rules

import "errors"

// BornFromNothing reports whether the rule may bring empty space to life.
func BornFromNothing(rule Rule, dims int) bool { return !TraitsOf(rule, dims).KeepsEmptySpace }

// RelativeToBackground turns a rule with birth on 0 into one that leaves empty space empty, and so can run in
// infinite space. It steps the cells that differ from the background, which is how Golly shows such a rule.
// If the background is alive in every second generation, its time period is 2. Any other rule stands for itself.
func RelativeToBackground(rule Rule, dims int) (Rule, error) {
	traits := TraitsOf(rule, dims)
	own, hasOwn := As[ownBackground](rule)
	switch {
	case traits.KeepsEmptySpace:
		return rule, nil
	case hasOwn:
		return own.relativeToBackground()
	case !traits.HasBackground():
		return nil, errors.New(
			"this rule may bring empty space to life, so it needs a bounded world, with no infinite axis")
	case rule.States() > 2:
		return nil, errors.New(
			"birth on 0 with more than two states needs a bounded world that is not one of Golly's grids")
	case nextOfFilled(rule, dims, 1) == 1:
		return invert(rule, 1, 1), nil
	}
	return &alternating{Rule: rule, phases: [2]Rule{invert(rule, 0, 1), invert(rule, 1, 0)}, spacePeriod: 1}, nil
}

// An ownBackground rule answers [RelativeToBackground] itself. It is asked only if it fills empty space.
type ownBackground interface {
	relativeToBackground() (Rule, error)
}

// AgainstBackground returns what [RelativeToBackground] does at even and at odd generations, as two rules.
func AgainstBackground(rule Rule, dims int) ([2]Rule, error) {
	relative, err := RelativeToBackground(rule, dims)
	if both, ok := relative.(*alternating); ok {
		return both.phases, nil
	}
	return [2]Rule{relative, relative}, err
}

// An alternating rule is one rule at even generations, and another at odd ones.
type alternating struct {
	Rule        // what the two were made from
	phases      [2]Rule
	spacePeriod int
}

func (a *alternating) Traits() Traits {
	return Traits{TimePeriod: len(a.phases), SpacePeriod: a.spacePeriod, KeepsEmptySpace: true}
}

// InPhase returns the rule that steps a generation, for which an engine may have a faster way.
func (a *alternating) InPhase(generation int64) Rule { return a.phases[generation&1] }

func (a *alternating) Step(b *Block) { a.InPhase(b.Generation).Step(b) }

// invert returns a two-state rule with its input and its output each XORed with a bit.
func invert(rule Rule, in, out uint8) Rule {
	counting, ok := As[Counting](rule)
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
