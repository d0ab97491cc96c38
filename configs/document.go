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
		return nil, fmt.Errorf("%s: a config is limited to %d MiB; put its cells in a pattern file",
			name, maxConfigBytes>>20)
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

// longPath matches a dotted key that nests too deeply.
var longPath = regexp.MustCompile(fmt.Sprintf(`(?:\.[^.=,\n]*){%d}`, maxNesting))

// nestsTooDeeply looks at a text before the TOML library does, which has no limit of its own.
func nestsTooDeeply(text string) bool {
	bare := literals.ReplaceAllString(text, "_")
	depth := 0
	for _, c := range []byte(bare) {
		switch c {
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
		if depth > maxNesting {
			return true
		}
	}
	return longPath.MatchString(bare)
}

func parseDocument(text, name string) (*document, error) {
	if nestsTooDeeply(text) {
		return nil, fmt.Errorf("%s: the nesting is over the limit of %d", name, maxNesting)
	}
	d := &document{name: name, text: text}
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
	line := lines[min(max(parse.Position.Line, 1), len(lines))-1]
	hint := ""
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
				message := fmt.Sprintf("is the same key as %q; keep one of them", other)
				return nil, &settings.Error{Path: at, Message: message}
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
		value, err := toValue(item, append(slices.Clip(path), strconv.Itoa(i)))
		if err != nil {
			return nil, err
		}
		list[i] = value
	}
	return list, nil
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

// worldDims returns the number of axes that the [world] table gives, or 0.
func (d *document) worldDims() int { return readWorld(d.table("world")).topology.Dims() }
