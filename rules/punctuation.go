package rules

import (
	"strings"
	"unicode"
)

// typographicMarks has those that word processors and web pages put in place of typed ones.
// The em dash is not among them, since it may stand for one hyphen or for two.
var typographicMarks = strings.NewReplacer(
	"‘", "'", "’", "'",
	"“", `"`, "”", `"`,
	"…", "...",
	"\u2010", "-", // hyphen
	"\u2011", "-", // no-break hyphen
	"\u2013", "-", // en dash
	"\u2212", "-", // minus sign
	"\u200b", "", // zero-width space
)

// mathSigns are for formulas only: in HROT's notation, * names a neighborhood that × does not look like.
var mathSigns = strings.NewReplacer("≤", "<=", "≥", ">=", "≠", "!=", "×", "*")

// plainPunctuation returns a pasted text as it was typed, with the spaces and marks of ASCII.
func plainPunctuation(text string) string {
	plainSpace := func(r rune) rune {
		if unicode.Is(unicode.Zs, r) {
			return ' '
		}
		return r
	}
	return typographicMarks.Replace(strings.Map(plainSpace, text))
}
