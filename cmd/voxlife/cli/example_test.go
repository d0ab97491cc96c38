package cli_test

import (
	"github.com/voxlife/voxlife/cmd/voxlife/cli"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
)

// This adds a kind whose one key is the count for both birth and survival.
// docs/examples/plugin is a whole program, with a rule that steps itself.
func ExampleMain() {
	rules.Register("exactly", func(keys *settings.Table, dims int) rules.Rule {
		around, _ := rules.NewNeighborhood(rules.Moore, dims, 1, false)
		counts := rules.CountsOf(int(keys.Int("count", 2, 1, int64(around.Total()))))
		rule, _ := rules.NewCount(around, counts, counts, 2)
		return rule
	})
	cli.Main()
}
