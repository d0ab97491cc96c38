package rules

import (
	"fmt"

	"github.com/voxlife/voxlife/rules/settings"
)

// A Count rule decides by how many neighbors are in state 1. With more than two
// states, a cell that fails to survive fades through the others and then dies.
type Count struct {
	around         *Neighborhood
	birth, survive Counts
	states         int
	outcomes       []uint8 // at 2*count+state, for states 0 and 1
}

// NewCount returns a count rule.
func NewCount(around *Neighborhood, birth, survive Counts, states int) (*Count, error) {
	if states < 2 || states > maxStates {
		return nil, fmt.Errorf("a rule has 2 to %d states, not %d", maxStates, states)
	}
	if highest := max(birth.highest(), survive.highest()); highest > around.total {
		return nil, fmt.Errorf("%d is above the neighborhood's total of %d", highest, around.total)
	}
	return newCount(around, birth, survive, states), nil
}

func newCount(around *Neighborhood, birth, survive Counts, states int) *Count {
	c := &Count{around: around, birth: birth, survive: survive, states: states}
	c.outcomes = make([]uint8, 0, 2*(around.total+1))
	for count := range around.total + 1 {
		c.outcomes = append(c.outcomes, c.decide(0, count), c.decide(1, count))
	}
	return c
}

func readCount(keys *settings.Table, dims int) Rule {
	around, states := readNeighborhood(keys, dims), readStates(keys)
	if around == nil {
		allowKeys(keys, "birth", "survive")
		return nil
	}
	birth := readCounts(keys, "birth", around.parseCounts)
	survive := readCounts(keys, "survive", around.parseCounts)
	return newCount(around, birth, survive, states)
}

// Birth returns the counts at which a dead cell is born.
func (c *Count) Birth() Counts { return c.birth }

// Survive returns the counts at which a live cell lives on.
func (c *Count) Survive() Counts { return c.survive }

// States implements [Rule].
func (c *Count) States() int { return c.states }

// Reach implements [Rule].
func (c *Count) Reach() int { return c.around.radius }

// Neighborhood implements [Cellwise].
func (c *Count) Neighborhood() *Neighborhood { return c.around }

// AsCount implements [Counting].
func (c *Count) AsCount() *Count { return c }

// Traits implements [Declarer].
func (c *Count) Traits() Traits { return uniformTraits(!c.birth.Has(0)) }

// SymmetricUnder implements [Symmetric].
func (c *Count) SymmetricUnder(turn func(Offset) Offset) bool { return c.around.SymmetricUnder(turn) }

func (c *Count) decide(self uint8, count int) uint8 {
	switch {
	case self == 0 && c.birth.Has(count), self == 1 && c.survive.Has(count):
		return 1
	case self == 0:
		return 0
	}
	return uint8((int(self) + 1) % c.states)
}

// Next implements [Cellwise].
func (c *Count) Next(self uint8, seen []uint8) uint8 { return c.decide(self, c.around.count(seen, 1)) }

// Step implements [Rule].
func (c *Count) Step(b *Block) {
	sums := b.sums(c.around.counts(), counting(1))
	outcomes, last := c.outcomes, uint8(c.states-1)
	for in, out := range b.Rows() {
		next := b.Out[out : out+b.Size[0]]
		counts := sums[out:][:len(next)]
		for x, self := range b.In[in:][:len(next)] {
			switch {
			case self < 2:
				next[x] = outcomes[2*int(counts[x])+int(self)]
			case self < last:
				next[x] = self + 1
			default:
				next[x] = 0
			}
		}
	}
}

// Settings implements [Rule].
func (c *Count) Settings() *settings.Table {
	return c.around.writeSettings(kindTable("count").
		Set("birth", settings.Text(c.birth.String())).
		Set("survive", settings.Text(c.survive.String())).
		Set("states", settings.Int(c.states)))
}

// having words a condition on the count, to follow "A cell".
func (c *Count) having(count string) string {
	if c.around.weighted() {
		return fmt.Sprintf("whose live neighbors weigh %s (of %d)", count, c.around.total)
	}
	return fmt.Sprintf("with %s of its %d neighbors alive", count, c.around.total)
}

// Describe implements [Describer].
func (c *Count) Describe() []string { return append(c.describeFates(c.having), c.around.describe()) }

// describeFates says which cells are born, survive and die. having is as [Count.having].
func (c *Count) describeFates(having func(count string) string) []string {
	birth, survival := "No cell is ever born.", "No live cell survives."
	if !c.birth.isEmpty() {
		birth = fmt.Sprintf("A dead cell %s is born.", having(c.birth.words()))
	}
	if !c.survive.isEmpty() {
		survival = fmt.Sprintf("A live cell %s survives.", having(c.survive.words()))
	}
	return []string{birth, survival, describeDeath(c.states)}
}

func describeDeath(states int) string {
	if states == 2 {
		return "A live cell that does not survive dies at once."
	}
	fading := plural(states-2, "generation")
	return "A live cell that does not survive fades for " + fading + ", counting as no neighbor, and then dies."
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Explain implements [Cellwise].
func (c *Count) Explain(self uint8, seen []uint8) string {
	count := c.around.count(seen, 1)
	return c.explain(self, count, c.having(fmt.Sprint(count)), c.birth.String(), c.survive.String())
}

// explain words the outcome for a cell in the given situation, quoting the part of the rule that decides it.
func (c *Count) explain(self uint8, count int, situation, birth, survive string) string {
	next := c.decide(self, count)
	switch {
	case self == 0 && next == 1:
		return fmt.Sprintf("A dead cell %s. That is in birth = %q, so it is born.", situation, birth)
	case self == 0:
		return fmt.Sprintf("A dead cell %s. That is not in birth = %q, so it stays dead.", situation, birth)
	case next == 1:
		return fmt.Sprintf("A live cell %s. That is in survive = %q, so it lives on.", situation, survive)
	case self == 1 && next == 0:
		return fmt.Sprintf("A live cell %s. That is not in survive = %q, so it dies.", situation, survive)
	case self == 1:
		return fmt.Sprintf("A live cell %s. That is not in survive = %q, so it starts to fade.", situation, survive)
	}
	const fading = "A fading cell in state %d of %d. Whatever its neighbors, it goes on to state %d."
	return fmt.Sprintf(fading, self, c.states, next)
}
