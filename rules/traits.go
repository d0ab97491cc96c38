package rules

import (
	"fmt"
	"slices"
)

// Traits are what a rule promises about itself. Engines rest, hash and leave out space, and a census
// recognizes objects, only as far as these allow. The zero Traits promise nothing.
type Traits struct {
	// Dice says that the rule makes random choices. It then has neither period.
	Dice bool
	// TimePeriod is after how many generations the rule does the same again: 1 if it takes
	// no notice of [Block.Generation], and 0 if it may never repeat.
	TimePeriod int
	// SpacePeriod is the same for cells along any one axis, and [Block.Origin].
	SpacePeriod int
	// KeepsEmptySpace says that a dead cell with only dead cells in reach stays dead, anywhere and at any time.
	KeepsEmptySpace bool
	// Literal says that a rule that does not keep empty space is never run relative to a background.
	Literal bool
}

// A Declarer is a rule that states its traits. A rule that reads [Block.Generation] or [Block.Origin] must be one.
type Declarer interface {
	Traits() Traits
}

// Uniform reports whether a cell's next state follows from the states around it alone.
func (t Traits) Uniform() bool { return t.TimePeriod == 1 && t.SpacePeriod == 1 }

// Phase returns a generation's place in the time period, from 0. With no period, it is the generation itself.
func (t Traits) Phase(generation int64) int64 {
	period := int64(t.TimePeriod)
	if period == 0 {
		return generation
	}
	phase := generation % period
	if phase < 0 {
		phase += period
	}
	return phase
}

// HasBackground reports whether the rule treats all empty space alike, and a world may leave out what it becomes.
func (t Traits) HasBackground() bool { return t.Uniform() && !t.Literal }

// describe says what is unusual in the traits.
func (t Traits) describe() []string {
	var sentences []string
	switch {
	case t.Dice:
		sentences = append(sentences,
			"It throws dice, which depend only on their seed (`random`, or --seed), the generation and the place.")
	case t.TimePeriod == 0:
		sentences = append(sentences, "It changes with the generation.")
	case t.TimePeriod > 1:
		sentences = append(sentences, fmt.Sprintf("It does the same again every %d generations.", t.TimePeriod))
	}
	switch {
	case t.SpacePeriod == 0 && !t.Dice:
		sentences = append(sentences, "It differs from place to place.")
	case t.SpacePeriod > 1:
		sentences = append(sentences, fmt.Sprintf("It is the same again every %d cells.", t.SpacePeriod))
	}
	if !t.KeepsEmptySpace {
		sentences = append(sentences, "It may bring empty space to life.")
	}
	return sentences
}

func uniformTraits(keepsEmptySpace bool) Traits {
	return Traits{TimePeriod: 1, SpacePeriod: 1, KeepsEmptySpace: keepsEmptySpace}
}

// TraitsOf returns the traits of a rule for dims dimensions.
// One that declares none is taken to be uniform, so a single step shows what it does to empty space.
func TraitsOf(rule Rule, dims int) Traits {
	declarer, ok := As[Declarer](rule)
	if !ok {
		return uniformTraits(nextOfFilled(rule, dims, 0) == 0)
	}
	traits := declarer.Traits()
	if traits.Dice || traits.TimePeriod < 0 {
		traits.TimePeriod = 0
	}
	if traits.Dice || traits.SpacePeriod < 0 {
		traits.SpacePeriod = 0
	}
	return traits
}

// nextOfFilled returns what a uniform rule makes of space that is filled with one state.
func nextOfFilled(rule Rule, dims int, state uint8) uint8 {
	var block Block
	block.Resize(slices.Repeat([]int{1}, dims), rule.Reach())
	for i := range block.In {
		block.In[i] = state
	}
	rule.Step(&block)
	return block.Out[0]
}
