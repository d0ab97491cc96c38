package configs

// This file finds the line of a key, since the TOML library keeps positions to itself.

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/rules/settings"
)

// locate gives a fault at a key its file and line. under leads to the table that the fault's own path starts from.
func (d *document) locate(err error, under ...string) error {
	if err == nil {
		return nil
	}
	fault, hasPath := errors.AsType[*settings.Error](err)
	if !hasPath {
		fault = &settings.Error{Message: err.Error()}
	}
	path := slices.Concat(under, fault.Path)
	return fmt.Errorf("%s:%d: %s: %s", d.name, d.line(path), spellPath(path), fault.Message)
}

// spellPath spells a path as in "rule.transition (number 2).to".
func spellPath(path []string) string {
	var spelt strings.Builder
	for i, part := range path {
		if index, isIndex := listIndex(path, i); isIndex {
			fmt.Fprintf(&spelt, " (number %d)", index+1)
			continue
		}
		if i > 0 {
			spelt.WriteString(".")
		}
		if strings.ContainsAny(part, "\n\x1b") {
			part = strconv.Quote(part)
		}
		spelt.WriteString(part)
	}
	return spelt.String()
}

// listIndex reports whether part i of a path counts the items of a list. The numbers under `when` are keys.
func listIndex(path []string, i int) (index int, isIndex bool) {
	index, err := strconv.Atoi(path[i])
	return index, err == nil && i > 0 && path[i-1] != "when"
}

// A token is a table's header, a key with the = or the dot after it, or a brace.
type token struct {
	text string
	end  int // its offset in the text, before any trailing space
}

var tokenPattern = regexp.MustCompile(`(?m)^\s*\[\[?[^\[\],\n]+\]\]?\s*$|[\w-]+\s*[=.]|[{}]`)

func findTokens(text string) []token {
	var tokens []token
	for _, span := range tokenPattern.FindAllStringIndex(text, -1) {
		found := strings.TrimRight(text[span[0]:span[1]], " \t\n")
		tokens = append(tokens, token{text: found, end: span[0] + len(found)})
	}
	return tokens
}

func (t token) isHeader() bool { return strings.Contains(t.text, "[") }

// names reports whether the token's last word is a key.
func (t token) names(key string) bool {
	words := strings.Split(strings.Trim(t.text, "[]=. \t\n"), ".")
	return settings.Fold(words[len(words)-1]) == settings.Fold(key)
}

// line finds each part of a path in turn, and returns the line of the last that it found.
func (d *document) line(path []string) int {
	bare := literals.ReplaceAllStringFunc(d.text, func(literal string) string {
		return strings.Repeat("\n", strings.Count(literal, "\n"))
	})
	tokens := findTokens(bare)
	end := 0
	for i := range path {
		next := findPart(tokens, path, i)
		if next < 0 {
			break
		}
		tokens = tokens[next:]
		end = tokens[0].end
	}
	return 1 + strings.Count(bare[:end], "\n")
}

// findPart returns the index of the token for part i of a path, or -1. The tokens start at that of the part before.
func findPart(tokens []token, path []string, i int) int {
	if index, isIndex := listIndex(path, i); isIndex {
		return findItem(tokens, path[i-1], index)
	}
	next := slices.IndexFunc(tokens, func(t token) bool { return t.names(path[i]) })
	isInnerKey := i > 0 && next > 0 && !tokens[next].isHeader()
	if isInnerKey && slices.ContainsFunc(tokens[1:next], token.isHeader) {
		return -1 // that key is another table's
	}
	return next
}

// findItem returns the index of the token that opens one table of a list, with a brace or a header, or -1.
func findItem(tokens []token, list string, index int) int {
	depth := 0
	for i, t := range tokens {
		opensItem := t.text == "{" && depth == 0 || t.isHeader() && t.names(list)
		if opensItem {
			index--
		}
		if index < 0 {
			return i
		}
		switch t.text {
		case "{":
			depth++
		case "}":
			depth--
		}
	}
	return -1
}
