package explore

import "github.com/voxlife/voxlife/rules"

// radiusOneRule has radius 1. Its counts are few and low, where most of the known lively rules have theirs.
func radiusOneRule(random dice, dims int) *rules.Count {
	around, _ := rules.NewNeighborhood(rules.Moore, dims, 1, false)
	leastBirth := map[int]int{2: 2, 3: 4}[dims]
	birth, survive := rules.CountsOf(leastBirth), rules.Counts{}
	if random.chance(map[int]float64{2: 0.5, 3: 0.1}[dims]) { // these grow more slowly, and in 3D most die
		birth = rules.CountsOf(leastBirth + 1)
	}
	for n := range highestUsefulCount(around) + 1 {
		if n > leastBirth+1 && random.chance(0.35) {
			birth = birth.Toggle(n)
		}
		if n >= leastSurvival(around) && random.chance(0.35) {
			survive = survive.Toggle(n)
		}
	}
	states := map[int]int{2: random.between(2, 12), 3: random.between(6, 16)}[dims]
	rule, _ := rules.NewCount(around, birth, survive, states)
	return rule
}

// leastSurvival keeps lone cells from living on in a volume, where their dust would hide all else.
func leastSurvival(around *rules.Neighborhood) int {
	const planeNeighbors = 8
	if around.Total() > planeNeighbors {
		return 2
	}
	return 0
}

// highestUsefulCount leaves out those that hardly occur in a world that is not crowded.
func highestUsefulCount(around *rules.Neighborhood) int { return min(around.Total(), 12) }

// quieterRule returns a rule that is likely to make fewer cells: they rest for longer, or it has lost a count.
func quieterRule(rule *rules.Count, random dice) *rules.Count {
	const mostStates = 30
	if rule.States() < mostStates && random.chance(0.5) {
		return withStates(rule, rule.States()+1+rule.States()/4)
	}
	return withCountChanged(rule, random, false)
}

// busierRule is the opposite of [quieterRule].
func busierRule(rule *rules.Count, random dice) *rules.Count {
	if rule.States() > 2 && random.chance(0.3) {
		return withStates(rule, max(2, rule.States()-1-rule.States()/6))
	}
	return withCountChanged(rule, random, true)
}

func withStates(rule *rules.Count, states int) *rules.Count {
	changed, _ := rules.NewCount(rule.Neighborhood(), rule.Birth(), rule.Survive(), states)
	return changed
}

// withCountChanged adds a random count, or takes one away. It leaves the least birth, which sets a rule's character.
func withCountChanged(rule *rules.Count, random dice, add bool) *rules.Count {
	type counts struct{ birth, survive rules.Counts }
	birth, survive := rule.Birth(), rule.Survive()
	var choices []counts
	isPastLeastBirth := false
	for n := range highestUsefulCount(rule.Neighborhood()) + 1 {
		if isPastLeastBirth && birth.Has(n) != add {
			choices = append(choices, counts{birth.Toggle(n), survive})
		}
		if n >= leastSurvival(rule.Neighborhood()) && survive.Has(n) != add {
			choices = append(choices, counts{birth, survive.Toggle(n)})
		}
		isPastLeastBirth = isPastLeastBirth || birth.Has(n)
	}
	if len(choices) == 0 {
		return rule
	}
	chosen := pick(random, choices)
	changed, _ := rules.NewCount(rule.Neighborhood(), chosen.birth, chosen.survive, rule.States())
	return changed
}
