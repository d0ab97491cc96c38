package settings

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// dropSeparator is for [strings.Map]. It takes out spaces and hyphens of every kind, and underscores.
func dropSeparator(r rune) rune {
	if r == '_' || unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) {
		return -1
	}
	return r
}

// spellings maps other ways to write a word to ours.
var spellings = strings.NewReplacer(
	"neighbour", "neighbor",
	"colour", "color",
	"survival", "survive",
	"centre", "center",
	"grey", "gray",
)

// Fold returns the form in which words are compared: letter case, spaces,
// hyphens, underscores and British spellings make no difference.
func Fold(word string) string {
	return spellings.Replace(strings.Map(dropSeparator, strings.ToLower(word)))
}

// maxCompared is how many letters of a word [Nearest] looks at, which bounds its time on any input.
const maxCompared = 64

// Nearest returns the choice that is closest to word, and whether word looks like a slip for it.
func Nearest(word string, choices []string) (nearest string, near bool) {
	letters := []rune(Fold(word))
	letters = letters[:min(len(letters), maxCompared)]
	fewest := -1
	for _, choice := range choices {
		if slips := countSlips(string(letters), Fold(choice)); fewest < 0 || slips < fewest {
			nearest, fewest = choice, slips
		}
	}
	return nearest, fewest >= 0 && fewest <= allowedSlips(len(letters))
}

// countSlips is the edit distance, except that two letters in each other's place are one slip.
func countSlips(word, choice string) int {
	distance := levenshtein.ComputeDistance(word, choice)
	if distance == 2 && sortedLetters(word) == sortedLetters(choice) {
		return 1
	}
	return distance
}

func sortedLetters(word string) string {
	letters := []rune(word)
	slices.Sort(letters)
	return string(letters)
}

// allowedSlips grows with a word's length, since two changes turn a short word into an unrelated one.
func allowedSlips(length int) int {
	switch {
	case length <= 1:
		return 0
	case length <= 4:
		return 1
	}
	return max(2, length/3)
}

// Choose returns the index of word among choices, or an error that lists them.
func Choose(word string, choices []string) (int, error) {
	for i, choice := range choices {
		if Fold(choice) == Fold(word) {
			return i, nil
		}
	}
	if nearest, near := Nearest(word, choices); near {
		return 0, fmt.Errorf("%q is not known; did you mean %q?", word, nearest)
	}
	return 0, fmt.Errorf("%q is not known; use one of %s", word, strings.Join(choices, ", "))
}
