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

// RuleConfig returns a rule alone as TOML, for a [Plan]. With no name, it is named by its notation.
func RuleConfig(rule rules.Rule, dims int, name, description string) string {
	config := configs.Config{Description: description, Topology: space.Infinite(dims), Rule: rule, View: view.Default()}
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

// ranges lists all the bounds that lie within b.
func (b Bounds) ranges() (all []Bounds) {
	for low := b.Low; low <= b.High; low++ {
		for high := low; high <= b.High; high++ {
			all = append(all, Bounds{low, high})
		}
	}
	return all
}

func (b Bounds) size() int { return b.High - b.Low + 1 }

// isWithin reports whether b holds some numbers, and only those from low to high.
func (b Bounds) isWithin(low, high int) bool {
	return low <= b.Low && b.Low <= b.High && b.High <= high
}

func (b Bounds) draw(random *rand.Rand) int { return b.Low + random.IntN(b.size()) }

// drawCounts draws at least one of the counts, and at most half of them, rounded up.
func (b Bounds) drawCounts(random *rand.Rand) rules.Counts {
	most := (b.size() + 1) / 2
	numbers := make([]int, 1+random.IntN(most))
	for i := range numbers {
		numbers[i] = b.draw(random)
	}
	return rules.CountsOf(numbers...)
}

// BaysRules returns every 3D rule of Bays's form whose four numbers are within bounds.
func BaysRules(within Bounds) ([]string, error) {
	const dims, radius, states = 3, 1, 2
	around, _ := rules.NewNeighborhood(rules.Moore, dims, radius, false)
	if !within.isWithin(1, around.Total()) {
		return nil, fmt.Errorf("the numbers of Bays's form are from 1 to %d", around.Total())
	}
	areDigits := within.High <= 9 // only then do the four numbers make a name, such as 4555
	var plan []string
	for _, survive := range within.ranges() {
		for _, birth := range within.ranges() {
			rule, _ := rules.NewCount(around, birth.counts(), survive.counts(), states) // the counts are in its range
			name := ""
			if areDigits {
				name = fmt.Sprintf("%d%d%d%d", survive.Low, survive.High, birth.Low, birth.High)
			}
			plan = append(plan, RuleConfig(rule, dims, name, ""))
		}
	}
	return plan, nil
}

// RandomRules returns up to n different rules on a neighborhood, each with a few counts within bounds.
// A survey is resumed by drawing its rules again, so the order of the draws never changes.
func RandomRules(
	n int, seed int64, dims int, around *rules.Neighborhood, birth, survive, states Bounds,
) ([]string, error) {
	const leastStates, mostStates = 2, 256
	const triesPerRule = 50 // narrow bounds may hold fewer than n rules
	total := around.Total()
	if !birth.isWithin(1, total) || !survive.isWithin(0, total) || !states.isWithin(leastStates, mostStates) {
		return nil, fmt.Errorf("birth is within 1-%d, survival within 0-%d, and the states within %d-%d",
			total, total, leastStates, mostStates)
	}
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	var plan []string
	seen := map[string]bool{}
	for try := 0; len(plan) < n && try < triesPerRule*n; try++ {
		birthCounts := birth.drawCounts(random)
		surviveCounts := survive.drawCounts(random)
		rule, _ := rules.NewCount(around, birthCounts, surviveCounts, states.draw(random)) // all are in its range
		config := RuleConfig(rule, dims, "", "")
		if !seen[config] {
			seen[config] = true
			plan = append(plan, config)
		}
	}
	return plan, nil
}

// VariedRules returns a rule with each count in turn added to, or taken from, its birth or its survival.
// Birth on 0 is left alone.
func VariedRules(base *configs.Config, rule *rules.Count) []string {
	baseName := cmp.Or(base.Name, base.RuleName())
	around := rule.Neighborhood()
	var plan []string
	add := func(birth, survive rules.Counts, change string) {
		varied, _ := rules.NewCount(around, birth, survive, rule.States()) // the counts are in its range
		plan = append(plan, RuleConfig(varied, base.Topology.Dims(), baseName+" "+change, base.Description))
	}
	for n := 1; n <= around.Total(); n++ {
		add(rule.Birth().Toggle(n), rule.Survive(), describeToggle("birth", rule.Birth(), n))
	}
	for n := 0; n <= around.Total(); n++ {
		add(rule.Birth(), rule.Survive().Toggle(n), describeToggle("survive", rule.Survive(), n))
	}
	return plan
}

// describeToggle says how toggling n changes the counts of a key, as in "without birth 3".
func describeToggle(key string, counts rules.Counts, n int) string {
	if counts.Has(n) {
		return fmt.Sprintf("without %s %d", key, n)
	}
	return fmt.Sprintf("with %s %d", key, n)
}
