package explore

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
)

// A variation is one step away from a rule: a new value for one of its keys.
// It is only a proposal, which the rule's own reader may refuse.
type variation struct {
	change string
	key    string
	value  settings.Value
}

// variations goes by a rule's keys and not by its family, so that a new family with such keys varies too.
func variations(rule rules.Rule) []variation {
	keys := rule.Settings()
	all := slices.Concat(
		varyCounts(rule, "birth"), varyCounts(rule, "survive"), varyTransitions(rule), varyParams(rule),
		varyGrowth(keys), varyPeaks(rule))
	if _, isNumber := keys.Get("states").(settings.Int); isNumber && keys.Has("birth") {
		all = append(all, varyStates(rule.States())...)
	}
	if number, isWolfram := keys.Get("number").(settings.Int); isWolfram {
		all = append(all, varyDigits(int(number))...)
	}
	if table, isBlock := settings.AsInts(keys.Get("table")); isBlock {
		all = append(all, varyBlocks(table)...)
	}
	if moves, hasMoves := keys.Get("moves").(settings.List); hasMoves {
		all = append(all, varyMoves(moves)...)
	}
	if text, isFormula := Formula(rule); isFormula && len(all) < enoughVariations {
		all = append(all, varyNumbersIn(text)...)
	}
	return all
}

// enoughVariations spares a formula's own numbers, if its params give a grid's worth.
const enoughVariations = 8

// A run is the counts from low to high.
type run struct{ low, high int }

var spelledRun = regexp.MustCompile(`(\d+)(?:-(\d+))?`)

func runsOf(counts rules.Counts) []run { return parseRuns(counts.String()) }

// parseRuns reads a list of counts as a rule's settings spell it.
func parseRuns(list string) []run {
	var runs []run
	for _, ends := range spelledRun.FindAllStringSubmatch(list, -1) {
		low, _ := strconv.Atoi(ends[1])
		high, err := strconv.Atoi(ends[2])
		if err != nil {
			high = low
		}
		if last := len(runs) - 1; last >= 0 && runs[last].high+1 == low {
			runs[last].high = high
		} else {
			runs = append(runs, run{low, high})
		}
	}
	return runs
}

// mostFreeCounts is the largest total for which any count may be toggled. Past it, a lone count changes
// next to nothing, so only the ends of the runs move.
const mostFreeCounts = 26

// countSteps returns a list with each count that is worth trying added or taken away, and what was done.
func countSteps(list string, total int) (changes []string, lists []settings.Text) {
	var counts rules.Counts
	var worthTrying []int
	for _, r := range parseRuns(list) {
		for n := r.low; n <= r.high; n++ {
			counts = counts.Toggle(n)
		}
		worthTrying = append(worthTrying, r.low-1, r.low, r.high, r.high+1)
	}
	for n := 0; n <= total && total <= mostFreeCounts; n++ {
		worthTrying = append(worthTrying, n)
	}
	slices.Sort(worthTrying)
	for _, n := range slices.Compact(worthTrying) {
		if n < 0 || n > total {
			continue
		}
		changes = append(changes, fmt.Sprint(signOf(!counts.Has(n)), n))
		lists = append(lists, settings.Text(counts.Toggle(n).String()))
	}
	return changes, lists
}

func signOf(isAdded bool) string {
	if isAdded {
		return "+"
	}
	return "-"
}

func varyCounts(rule rules.Rule, key string) (all []variation) {
	list, ok := rule.Settings().Get(key).(settings.Text)
	if !ok {
		return nil
	}
	if _, isCount := rules.As[*rules.Count](rule); !isCount {
		return varyHensel(key, string(list))
	}
	changes, lists := countSteps(string(list), rules.NeighborhoodOf(rule).Total())
	for i, change := range changes {
		if fillsEmptySpace := key == "birth" && change == "+0"; !fillsEmptySpace {
			all = append(all, variation{key + " " + change, key, lists[i]})
		}
	}
	return all
}

// varyHensel adds a count with all its arrangements, or takes away those that the rule has.
func varyHensel(key, list string) (all []variation) {
	const mostNeighbors = 8
	for n := 1; n <= mostNeighbors; n++ {
		digit := strconv.Itoa(n)
		changed := regexp.MustCompile(digit+`-?[a-z]*`).ReplaceAllString(list, "")
		isAdded := changed == list
		if isAdded {
			changed += digit
		}
		all = append(all, variation{key + " " + signOf(isAdded) + digit, key, settings.Text(changed)})
	}
	return all
}

func varyStates(states int) (all []variation) {
	step := 1 + states/6
	for _, n := range []int{states - 2*step, states - step, states + step, states + 2*step} {
		all = append(all, variation{fmt.Sprint(n, " states"), "states", settings.Int(n)})
	}
	return all
}

// varyTransitions changes one count in one condition of a table.
func varyTransitions(rule rules.Rule) (all []variation) {
	const key = "transition"
	rows, _ := rule.Settings().Get(key).(settings.List)
	for i, value := range rows {
		row, _ := value.(*settings.Table)
		when := row.Clone().Table("when")
		for _, state := range when.Keys() {
			changes, lists := countSteps(when.Text(state, ""), rules.NeighborhoodOf(rule).Total())
			for j, change := range changes {
				changed := slices.Clone(rows)
				changed[i] = row.Clone().Set("when", when.Clone().Set(state, lists[j]))
				all = append(all, variation{fmt.Sprintf("row %d, count %s", i+1, change), key, changed})
			}
		}
	}
	return all
}

// realFactors are what a real param is multiplied by: both a little and a lot, since its scale is unknown.
var realFactors = []float64{0.33, 0.6, 0.8, 0.95, 1.05, 1.25, 1.7, 3}

func varyParams(rule rules.Rule) (all []variation) {
	for _, param := range Params(rule) {
		for _, value := range stepsFrom(param) {
			varied := Param{Name: param.Name, Value: value, Whole: param.Whole}
			table := rule.Settings().Clone().Table(paramsKey).Set(param.Name, varied.setting())
			all = append(all, variation{param.Name + " " + Spell(value), paramsKey, table})
		}
	}
	return all
}

func stepsFrom(param Param) (values []float64) {
	if param.Whole {
		step := float64(1 + int64(max(param.Value, -param.Value))/10)
		for _, steps := range []float64{-3, -2, -1, 1, 2, 3} {
			values = append(values, param.Value+steps*step)
		}
		return values
	}
	for _, factor := range realFactors {
		values = append(values, Rounded(param.Value*factor))
	}
	return values
}

// Rounded keeps three digits of a number, so that it is pleasant to read in a config.
func Rounded(number float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', 3, 64), 64)
	return rounded
}

// varyDigits flips each binary digit of a Wolfram number, but the one for empty space.
func varyDigits(number int) (all []variation) {
	const digits = 8
	for digit := 1; digit < digits; digit++ {
		flipped := number ^ 1<<digit
		all = append(all, variation{fmt.Sprint("rule ", flipped), "number", settings.Int(flipped)})
	}
	return all
}

// varyBlocks swaps what two blocks become, which keeps a reversible rule reversible.
func varyBlocks(table []int64) (all []variation) {
	for i := 1; i+2 < len(table); i++ {
		swapped := slices.Clone(table)
		swapped[i], swapped[i+1] = table[i+1], table[i]
		label := fmt.Sprintf("blocks %d and %d swap fates", i, i+1)
		all = append(all, variation{label, "table", settings.Ints(swapped...)})
	}
	return all
}

// varyMoves leaves out one of a block rule's moves, or changes the turns and mirrors under which they all hold.
func varyMoves(moves settings.List) (all []variation) {
	for i := range moves {
		others := slices.Delete(slices.Clone(moves), i, i+1)
		all = append(all, variation{fmt.Sprint("without move ", i+1), "moves", others})
	}
	for _, symmetry := range []string{"none", "upright", "rotations", "all"} {
		all = append(all, variation{"symmetry " + symmetry, "symmetry", settings.Text(symmetry)})
	}
	return all
}

// numberOrComment matches a comment too, so that the numbers in one are passed over.
var numberOrComment = regexp.MustCompile(`//.*|\d+\.\d+|\b\d+\b`)

// varyNumbersIn moves each whole number in a formula by 1.
func varyNumbersIn(text string) (all []variation) {
	for _, place := range numberOrComment.FindAllStringIndex(text, -1) {
		before, after := text[:place[0]], text[place[1]:]
		number, err := strconv.Atoi(text[place[0]:place[1]])
		if err != nil {
			continue
		}
		for _, changed := range []int{number - 1, number + 1} {
			change := fmt.Sprintf("line %d, %d for %d", 1+strings.Count(before, "\n"), changed, number)
			all = append(all, variation{change, formulaKey, settings.Text(before + strconv.Itoa(changed) + after)})
		}
	}
	return all
}
