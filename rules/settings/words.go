package settings

import (
	"fmt"
	"strings"
)

var separators = strings.NewReplacer(" ", "", "-", "", "_", "")

// spellings maps other ways to write a word to ours.
var spellings = strings.NewReplacer("neighbour", "neighbor", "colour", "color", "survival", "survive", "centre", "center", "grey", "gray")

// Fold returns the form in which words are compared: letter case, spaces,
// hyphens, underscores and British spellings make no difference.
func Fold(word string) string {
	return spellings.Replace(separators.Replace(strings.ToLower(word)))
}

// Nearest returns the choice that is closest to word, and whether word looks like a slip for it.
func Nearest(word string, choices []string) (nearest string, near bool) {
	word = Fold(word)
	word = word[:min(len(word), 64)]
	best := -1
	for _, choice := range choices {
		if distance := editDistance(word, Fold(choice)); best < 0 || distance < best {
			nearest, best = choice, distance
		}
	}
	return nearest, best >= 0 && best <= max(2, len(word)/3) && best < len(word)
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

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
