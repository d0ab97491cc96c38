package configs

import (
	"fmt"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// Describe says the rule, the world and the seed in plain sentences.
func (c *Config) Describe() []string {
	sentences := []string{fmt.Sprintf("The rule has %d states, and a cell sees up to %d away.", c.Rule.States(), c.Rule.Reach())}
	if describer, ok := rules.As[rules.Describer](c.Rule); ok {
		sentences = describer.Describe()
	}
	sentences = append(sentences, describeTopology(c.Topology)...)
	traits := rules.TraitsOf(c.Rule, c.Topology.Dims())
	hidesBackground := !c.Topology.Bounded() || c.Topology.FromGolly() && traits.HasBackground()
	if !traits.KeepsEmptySpace && hidesBackground {
		sentences = append(sentences, "Empty space comes alive, so the world holds the cells that differ from the background, as Golly does.")
	}
	return append(sentences, c.describeSeed()...)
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
		ends := "and its ends are joined"
		switch {
		case !axis.Bounded:
			sentences = append(sentences, fmt.Sprintf("Axis %c is infinite.", space.AxisNames[i]))
			continue
		case axis.Boundary >= space.FlipX:
			ends += fmt.Sprintf(", with %c reversed", space.AxisNames[axis.Boundary-space.FlipX])
		case axis.Boundary != space.Wrap:
			ends = "between " + map[space.Boundary]string{space.Dead: "walls of dead cells", space.Alive: "walls of live cells", space.Mirror: "mirrors"}[axis.Boundary]
		}
		sentences = append(sentences, fmt.Sprintf("Axis %c runs from %d to %d, %s.", space.AxisNames[i], axis.Min, axis.Max, ends))
	}
	return sentences
}
