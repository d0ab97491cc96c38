package configs

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
)

// parseState reads one state of a rule. Every word of `state`, `states` and --soup-states comes through here.
func parseState(word string, rule rules.Rule) (uint8, error) {
	number, err := strconv.ParseUint(word, 10, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		return parseStateName(word, rule)
	}
	if number >= uint64(rule.States()) {
		return 0, fmt.Errorf("the rule has only the states 0 to %d, not %.40s", rule.States()-1, word)
	}
	return uint8(number), nil
}

func parseStateName(word string, rule rules.Rule) (uint8, error) {
	names := rules.StateNames(rule)
	if names == nil {
		return 0, fmt.Errorf("%.40q is not a state; the rule has the states 0 to %d", word, rule.States()-1)
	}
	state, err := settings.Choose(word, names)
	if err != nil {
		return 0, fmt.Errorf("the state %w", err)
	}
	return uint8(state), nil
}

var stateRange = regexp.MustCompile(`^(.+?)\s*(?:-|–|\.\.)\s*(.+)$`)

// readStates reads 2, "1,3-4" or [1, "3-4"]. It returns at least one state, in order and each once.
func readStates(value settings.Value, rule rules.Rule) ([]uint8, error) {
	var states []uint8
	for _, word := range listWords(value) {
		low, err := parseState(word, rule)
		high := low
		if ends := stateRange.FindStringSubmatch(word); err != nil && ends != nil {
			low, high, err = parseStateRange(ends[1], ends[2], rule)
		}
		if err != nil {
			return nil, err
		}
		for state := int(low); state <= int(high); state++ {
			if i, found := slices.BinarySearch(states, uint8(state)); !found {
				states = slices.Insert(states, i, uint8(state))
			}
		}
	}
	if len(states) == 0 {
		return nil, errors.New("names no state")
	}
	return states, nil
}

func parseStateRange(first, last string, rule rules.Rule) (low, high uint8, err error) {
	low, err = parseState(first, rule)
	if err != nil {
		return 0, 0, err
	}
	high, err = parseState(last, rule)
	if err == nil && low > high {
		err = fmt.Errorf("the range %s-%s runs backwards; write %[2]s-%[1]s", first, last)
	}
	return low, high, err
}

// listWords returns the entries of a list, whether commas or brackets make it.
func listWords(value settings.Value) []string {
	var words []string
	switch value := value.(type) {
	case settings.List:
		for _, item := range value {
			words = append(words, listWords(item)...)
		}
	case settings.Text:
		for word := range strings.SplitSeq(string(value), ",") {
			words = append(words, strings.TrimSpace(word))
		}
	default:
		if number, whole := settings.AsInt(value); whole {
			value = settings.Int(number)
		}
		words = append(words, settings.Brief(value))
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}

// spellStates spells [space.SoupStyle.States] as "1,3-5".
func spellStates(states string) string {
	var numbers []int
	for _, state := range []byte(states) {
		numbers = append(numbers, int(state))
	}
	return rules.CountsOf(numbers...).String()
}
