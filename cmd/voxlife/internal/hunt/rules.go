package hunt

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// RuleConfig returns a rule alone as TOML, for a [Plan].
func RuleConfig(rule rules.Rule, dims int, name, description string) string {
	config := configs.Config{
		Name: name, Description: description, Topology: space.Infinite(dims), Rule: rule, View: view.Default(),
	}
	config.Name = cmp.Or(name, config.RuleName())
	return config.TOML()
}

// Bounds are the least and the most of something, both included.
type Bounds struct{ Low, High int }

func (b Bounds) counts() rules.Counts {
	var numbers []int
	for n := b.Low; n <= b.High; n++ {
		numbers = append(numbers, n)
	}
	return rules.CountsOf(numbers...)
}

func (b Bounds) ranges() (all []Bounds) {
	for low := b.Low; low <= b.High; low++ {
		for high := low; high <= b.High; high++ {
			all = append(all, Bounds{low, high})
		}
	}
	return all
}

// BaysRules returns every 3D rule of Bays's form whose four numbers are within bounds.
func BaysRules(within Bounds) ([]string, error) {
	around, _ := rules.NewNeighborhood(rules.Moore, 3, 1, false)
	if within.Low < 1 || within.High > around.Total() {
		return nil, fmt.Errorf("the numbers of Bays's form are from 1 to %d", around.Total())
	}
	var plan []string
	for _, survive := range within.ranges() {
		for _, birth := range within.ranges() {
			rule, _ := rules.NewCount(around, birth.counts(), survive.counts(), 2)
			name := ""
			if within.High <= 9 {
				name = fmt.Sprintf("%d%d%d%d", survive.Low, survive.High, birth.Low, birth.High)
			}
			plan = append(plan, RuleConfig(rule, 3, name, ""))
		}
	}
	return plan, nil
}

// RandomRules returns up to n different rules on a neighborhood, each with a few counts within bounds.
func RandomRules(
	n int, seed int64, dims int, around *rules.Neighborhood, birth, survive, states Bounds,
) ([]string, error) {
	if birth.Low < 1 || max(birth.High, survive.High) > around.Total() || states.Low < 2 || states.High > 256 {
		return nil, fmt.Errorf("birth is within 1-%d, survival within 0-%[1]d, and the states within 2-256",
			around.Total())
	}
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	within := func(b Bounds) int { return b.Low + random.IntN(b.High-b.Low+1) }
	some := func(b Bounds) rules.Counts {
		numbers := make([]int, 1+random.IntN((b.High-b.Low+2)/2))
		for i := range numbers {
			numbers[i] = within(b)
		}
		return rules.CountsOf(numbers...)
	}
	var plan []string
	seen := map[string]bool{}
	for try := 0; len(plan) < n && try < 50*n; try++ {
		rule, _ := rules.NewCount(around, some(birth), some(survive), within(states))
		if config := RuleConfig(rule, dims, "", ""); !seen[config] {
			seen[config], plan = true, append(plan, config)
		}
	}
	return plan, nil
}

// VariedRules returns a rule with each count in turn added to, or taken from, its birth or its survival.
// Birth on 0 is left alone.
func VariedRules(base *configs.Config, rule *rules.Count) []string {
	var plan []string
	name, dims := cmp.Or(base.Name, base.RuleName()), base.Topology.Dims()
	for side, key := range []string{"birth", "survive"} {
		for n := 1 - side; n <= rule.Neighborhood().Total(); n++ {
			counts := [2]rules.Counts{rule.Birth(), rule.Survive()}
			counts[side] = counts[side].Toggle(n)
			varied, _ := rules.NewCount(rule.Neighborhood(), counts[0], counts[1], rule.States())
			change := "without"
			if counts[side].Has(n) {
				change = "with"
			}
			variedName := fmt.Sprintf("%s %s %s %d", name, change, key, n)
			plan = append(plan, RuleConfig(varied, dims, variedName, base.Description))
		}
	}
	return plan
}
