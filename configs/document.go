package configs

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules/settings"
)

const (
	maxConfigBytes = 16 << 20
	maxNesting     = 32
)

// A document is a parsed TOML file, which can say on what line a key is.
type document struct {
	name string // for messages
	dir  string // what its paths are relative to
	text string
	root *settings.Table
}

func readDocument(r io.Reader, name string) (*document, error) {
	data, err := io.ReadAll(io.LimitReader(patterns.PlainText(r), maxConfigBytes+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(data) > maxConfigBytes {
		return nil, fmt.Errorf("%s: a config is limited to %d MiB; put its cells in a pattern file", name, maxConfigBytes>>20)
	}
	d, err := parseDocument(string(data), name)
	if err != nil {
		return parseDocument(pasted.ReplaceAllString(string(data), " "), name)
	}
	return d, nil
}

// pasted matches what a copy from a web page brings with it: no-break spaces, and Markdown's fences.
var pasted = regexp.MustCompile("\u00a0|(?m)^```.*$")

// literals matches strings and comments, whose contents are not structure.
var literals = regexp.MustCompile(`(?s)""".*?"""|'''.*?'''|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#[^\n]*`)

var longPath = regexp.MustCompile(`(?:\.[^.=,\n]*){32}`)

func parseDocument(text, name string) (*document, error) {
	d := &document{name: name, text: text}
	bare, depth := literals.ReplaceAllString(text, "_"), 0
	for _, c := range []byte(bare) {
		switch c {
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
		if depth > maxNesting {
			break
		}
	}
	if depth > maxNesting || longPath.MatchString(bare) {
		return nil, fmt.Errorf("%s: the nesting is over the limit of %d", name, maxNesting)
	}
	var raw map[string]any
	if _, err := toml.Decode(text, &raw); err != nil {
		return nil, d.syntaxError(err)
	}
	root, err := toValue(raw, nil)
	if err != nil {
		return nil, d.locate(err)
	}
	d.root, _ = root.(*settings.Table)
	return d, nil
}

func (d *document) syntaxError(err error) error {
	var parse toml.ParseError
	if !errors.As(err, &parse) {
		return fmt.Errorf("%s: %w", d.name, err)
	}
	lines := strings.Split(d.text, "\n")
	line, hint := lines[min(max(parse.Position.Line, 1), len(lines))-1], ""
	switch {
	case strings.ContainsAny(line, "“”‘’"):
		hint = `; use straight quotes (")`
	case strings.Contains(line, "=") && !strings.Contains(line, `"`):
		hint = `; text needs "quotes", and a list [brackets, with, commas]`
	}
	return fmt.Errorf("%s:%d: not valid TOML: %s%s", d.name, parse.Position.Line, parse.Message, hint)
}

// toValue converts what the TOML library gives.
func toValue(raw any, path []string) (settings.Value, error) {
	switch raw := raw.(type) {
	case int64:
		return settings.Int(raw), nil
	case float64:
		return settings.Float(raw), nil
	case bool:
		return settings.Bool(raw), nil
	case string:
		return settings.Text(raw), nil
	case []any:
		return toList(raw, path)
	case []map[string]any:
		return toList(raw, path)
	case map[string]any:
		table, spelt := new(settings.Table), map[string]string{}
		for _, key := range slices.Sorted(maps.Keys(raw)) {
			at := append(slices.Clip(path), key)
			if other, twice := spelt[settings.Fold(key)]; twice {
				return nil, &settings.Error{Path: at, Message: fmt.Sprintf("is the same key as %q; keep one of them", other)}
			}
			value, err := toValue(raw[key], at)
			if err != nil {
				return nil, err
			}
			spelt[settings.Fold(key)] = key
			table.Set(key, value)
		}
		return table, nil
	}
	return nil, &settings.Error{Path: path, Message: "reads as a date or a time; put it in quotes"}
}

func toList[T any](items []T, path []string) (settings.Value, error) {
	list := make(settings.List, len(items))
	for i, item := range items {
		var err error
		if list[i], err = toValue(item, append(slices.Clip(path), strconv.Itoa(i))); err != nil {
			return nil, err
		}
	}
	return list, nil
}

// locate gives a fault at a key its file and line. under leads to the table that the fault's own path starts from.
func (d *document) locate(err error, under ...string) error {
	if err == nil {
		return nil
	}
	fault := &settings.Error{Message: err.Error()}
	errors.As(err, &fault)
	path := slices.Concat(under, fault.Path)
	var key strings.Builder
	for i, part := range path {
		if n, err := strconv.Atoi(part); err == nil && i > 0 && path[i-1] != "when" {
			fmt.Fprintf(&key, " (number %d)", n+1)
		} else if key.WriteString(strings.Repeat(".", min(i, 1))); strings.ContainsAny(part, "\n\x1b") {
			key.WriteString(strconv.Quote(part))
		} else {
			key.WriteString(part)
		}
	}
	return fmt.Errorf("%s:%d: %s: %s", d.name, d.line(path), key.String(), fault.Message)
}

var keyToken = regexp.MustCompile(`(?m)^\s*\[\[?[^\[\],\n]+\]\]?\s*$|[\w-]+\s*[=.]|[{}]`)

// line finds each part of a path in turn, and returns the line of the last that it found.
// The TOML library keeps positions to itself.
func (d *document) line(path []string) int {
	text := literals.ReplaceAllStringFunc(d.text, func(literal string) string {
		return strings.Repeat("\n", strings.Count(literal, "\n"))
	})
	tokens, found := keyToken.FindAllStringIndex(text, -1), 0
	names := func(token []int, part string) bool {
		words := strings.Split(strings.Trim(text[token[0]:token[1]], "[]=. \t\n"), ".")
		return settings.Fold(words[len(words)-1]) == settings.Fold(part)
	}
	isHeader := func(token []int) bool { return strings.Contains(text[token[0]:token[1]], "[") }
	for i, part := range path {
		next := slices.IndexFunc(tokens, func(token []int) bool { return names(token, part) })
		if index, err := strconv.Atoi(part); err == nil && i > 0 && path[i-1] != "when" {
			depth := 0
			next = slices.IndexFunc(tokens, func(token []int) bool {
				opens := text[token[0]] == '{'
				if opens && depth == 0 || isHeader(token) && names(token, path[i-1]) {
					index--
				}
				if opens {
					depth++
				} else if text[token[0]] == '}' {
					depth--
				}
				return index < 0
			})
		} else if next > 0 && i > 0 && !isHeader(tokens[next]) && slices.ContainsFunc(tokens[1:next], isHeader) {
			next = -1 // that key is another table's
		}
		if next < 0 {
			break
		}
		tokens = tokens[next:]
		found = tokens[0][0] + len(strings.TrimRight(text[tokens[0][0]:tokens[0][1]], " \t\n"))
	}
	return 1 + strings.Count(text[:found], "\n")
}

// table returns a fresh copy of one of the document's tables, which is empty if there is no such table or no document.
func (d *document) table(name string) *settings.Table {
	if d != nil {
		if table, ok := d.root.Clone().Get(name).(*settings.Table); ok {
			return table.Clone()
		}
	}
	return new(settings.Table)
}
