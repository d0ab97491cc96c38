// Command plugin is voxlife with one more family of rules. Try it:
//
//	go run ./docs/examples/plugin docs/examples/plugin/ripples.toml
package main

import (
	"github.com/voxlife/voxlife/cmd/voxlife/cli"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
)

// In a sum rule, a cell becomes the sum of the states on either side of it along every axis,
// modulo the number of states.
type sum struct{ states int }

func (s sum) States() int { return s.states }
func (s sum) Reach() int  { return 1 }

func (s sum) Step(block *rules.Block) {
	var distances []int
	for axis := range block.Size {
		var offset rules.Offset
		offset[axis] = 1
		distances = append(distances, block.Distance(offset))
	}
	for in, out := range block.Cells() {
		total := 0
		for _, distance := range distances {
			total += int(block.In[in-distance]) + int(block.In[in+distance])
		}
		block.Out[out] = uint8(total % s.states)
	}
}

func (s sum) Settings() *settings.Table {
	return new(settings.Table).Set("kind", settings.Text("sum")).Set("states", settings.Int(s.states))
}

func main() {
	rules.Register("sum", func(keys *settings.Table, _ int) rules.Rule {
		return sum{states: int(keys.Int("states", 3, 2, 256))}
	})
	cli.Main()
}
