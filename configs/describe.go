package configs

import (
	"fmt"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// Describe says the rule, the world and the seed in plain sentences.
func (c *Config) Describe() []string {
	sentences := append(describeRule(c.Rule), describeTopology(c.Topology)...)
	if c.hidesBackground(c.Topology.FromGolly()) {
		sentences = append(sentences,
			"Empty space comes alive, so the world holds the cells that differ from the background, as Golly does.")
	}
	return append(sentences, c.describeSeed()...)
}

func describeRule(rule rules.Rule) []string {
	if describer, ok := rules.As[rules.Describer](rule); ok {
		return describer.Describe()
	}
	return []string{fmt.Sprintf("The rule has %d states, and a cell sees up to %d away.", rule.States(), rule.Reach())}
}

func describeTopology(t space.Topology) []string {
	if t == space.Infinite(t.Dims()) {
		return []string{fmt.Sprintf("The world is %dD, and infinite.", t.Dims())}
	}
	sentences := []string{fmt.Sprintf("The world is %dD (%v).", t.Dims(), t)}
	if grid, _ := t.GollyGrid(); t.FromGolly() && grid[0] == 'S' {
		return append(sentences, "It is a sphere: the top edge joins the left, and the bottom joins the right.")
	}
	for i, axis := range t.Axes() {
		sentences = append(sentences, fmt.Sprintf("Axis %c %s.", space.AxisNames[i], describeAxis(axis)))
	}
	return sentences
}

func describeAxis(axis space.Axis) string {
	if !axis.Bounded {
		return "is infinite"
	}
	return fmt.Sprintf("runs from %d to %d, %s", axis.Min, axis.Max, describeEnds(axis.Boundary))
}

func describeEnds(boundary space.Boundary) string {
	switch boundary {
	case space.Wrap:
		return "and its ends are joined"
	case space.Dead:
		return "between walls of dead cells"
	case space.Alive:
		return "between walls of live cells"
	case space.Mirror:
		return "between mirrors"
	default:
		return fmt.Sprintf("and its ends are joined, with %c reversed", space.AxisNames[boundary-space.FlipX])
	}
}
