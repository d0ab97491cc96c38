package patterns

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

var leniaFormat = Format{
	Suffix:  ".json",
	readers: []reader{{bySignature, isJSON, decodeLenia}},
}

// maxLeniaBytes is many times the largest of Lenia's own lists.
const maxLeniaBytes = 64 << 20

var jsonStart = regexp.MustCompile(`^(\[\s*)?\{\s*["}]`)

// isJSON looks past the first line, which may hold only a bracket.
func isJSON(head *textHead) bool {
	const enoughLines = 3
	start := strings.Join(head.body[:min(len(head.body), enoughLines)], "")
	return !strings.HasPrefix(head.first, "#") && jsonStart.MatchString(start)
}

// A creature is one entry of Lenia's list. One with no cells is a heading.
type creature struct {
	Code, Name string
	// OtherName is in Chinese.
	OtherName string `json:"cname"`
	Params    json.RawMessage
	Cells     json.RawMessage
}

// decodeLenia reads one creature, or a list of them.
func decodeLenia(t *text, limit int64) (*Pattern, error) {
	creatures, err := readCreatures(t, limit)
	if err != nil {
		return nil, err
	}
	list := creatureList{room: limit, uses: map[string]int{}}
	for _, c := range creatures {
		if err := list.add(c); err != nil {
			return nil, err
		}
	}
	return list.pattern()
}

// readCreatures also takes entries that were copied out of a list, with their commas and with no brackets.
func readCreatures(t *text, limit int64) ([]creature, error) {
	const copies = 4 // of the text, while it is read
	most := min(limit/copies, maxLeniaBytes)
	data, err := io.ReadAll(io.LimitReader(t, most+1))
	if err != nil {
		return nil, err
	}
	if err := space.CheckMemory("the JSON", float64(len(data)), most); err != nil {
		return nil, err
	}
	data = bytes.TrimRight(data, spaces+",")
	start := bytes.TrimLeft(data, spaces)
	skippedLines := bytes.Count(data[:len(data)-len(start)], []byte("\n"))
	data = start
	if !bytes.HasPrefix(data, []byte("[")) {
		data = fmt.Appendf(nil, "[%s]", data)
	}
	var creatures []creature
	err = json.Unmarshal(data, &creatures)
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		t.line = 1 + skippedLines + bytes.Count(data[:fault.Offset], []byte("\n"))
		if fault.Offset == int64(len(data)) {
			return nil, t.errorf("the JSON is cut short, or its brackets do not match")
		}
		return nil, t.errorf("the JSON is damaged: %v", err)
	}
	if fault, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("the JSON has %s %s where Lenia has %s", article(fault.Value), fault.Value,
			cmp.Or(strings.ToLower(fault.Field), "a creature"))
	}
	return creatures, err
}

func article(noun string) string {
	if strings.ContainsAny(noun[:1], "aeiou") {
		return "an"
	}
	return "a"
}

// A creatureList gathers the entries of a file.
type creatureList struct {
	entries []Entry
	// faults has one for each creature that is left out.
	faults  []error
	heading string
	// uses counts those of each code.
	uses map[string]int
	// room is the memory that is left.
	room int64
}

// add fails only for want of memory.
func (l *creatureList) add(c creature) error {
	if c.Cells == nil && c.Params == nil {
		l.heading = c.Name
		return nil
	}
	key := cmp.Or(strings.TrimSpace(c.Code), "creature")
	l.uses[key]++
	if l.uses[key] > 1 {
		key += fmt.Sprint(":", l.uses[key])
	}
	p, err := c.pattern(l.room)
	switch {
	case errors.Is(err, space.ErrTooLarge):
		return err
	case err != nil:
		l.faults = append(l.faults, fmt.Errorf("%s: %w", brief(key), err))
	default:
		const overhead = 1 << 10
		l.room -= p.Cells.(*space.Cells).Bytes() + overhead
		l.entries = append(l.entries, Entry{Pattern: p, Key: key, Category: l.heading})
	}
	return space.CheckMemory("the list", 1, max(l.room, 0))
}

// pattern returns the first creature, with the list if the file has more.
func (l *creatureList) pattern() (*Pattern, error) {
	switch {
	case len(l.entries) == 0 && len(l.faults) > 0:
		return nil, l.faults[0]
	case len(l.entries) == 0:
		return nil, errors.New(`the JSON holds none of Lenia's creatures, which have "params" and "cells"`)
	}
	first := *l.entries[0].Pattern
	first.List = l.entries
	if len(l.faults) > 0 {
		first.note("left out, as unreadable: %d of its creatures, such as %v", len(l.faults), l.faults[0])
	}
	return &first, nil
}

func (c creature) pattern(limit int64) (*Pattern, error) {
	var runs string
	switch {
	case bytes.HasPrefix(c.Params, []byte("[")), bytes.HasPrefix(c.Cells, []byte("[")):
		return nil, errors.New("it has a list of kernels or channels, and only Lenia with one of each is supported")
	case json.Unmarshal(c.Cells, &runs) != nil:
		return nil, errors.New(`it has no text for its "cells"`)
	}
	rule, err := leniaRule(c.Params)
	if err != nil {
		return nil, err
	}
	cells, err := readLeniaCells(runs, limit)
	if err != nil {
		return nil, fmt.Errorf("its cells: %w", err)
	}
	p := &Pattern{Name: strings.TrimSpace(c.Name), Rule: rule, Centered: true}
	if others := strings.TrimSpace(c.Code + " " + c.OtherName); others != "" {
		p.addComment(others)
	}
	return p.unplaced(cells), nil
}

var leniaNumbers = regexp.MustCompile(`^[-+\d.,/eE]+$`)

// leniaRule spells a creature's params as Lenia's own program does. The rule's reader checks their ranges.
func leniaRule(text json.RawMessage) (string, error) {
	var params map[string]json.RawMessage
	if json.Unmarshal(text, &params) != nil {
		return "", errors.New(`it has no table of "params"`)
	}
	var pairs []string
	for _, letter := range []string{"R", "T", "b", "m", "s", "kn", "gn"} {
		value := strings.Trim(strings.Join(strings.Fields(string(params[letter])), ""), `"[]`)
		isOptional := letter == "kn" || letter == "gn"
		switch {
		case params[letter] == nil && isOptional:
			continue
		case params[letter] == nil:
			return "", fmt.Errorf("its params lack %q", letter)
		case !leniaNumbers.MatchString(value):
			return "", fmt.Errorf("its param %q must be a number, not %q", letter, brief(value))
		case letter == "b":
			value = "[" + value + "]"
		}
		pairs = append(pairs, letter+"="+value)
	}
	return "Lenia(" + strings.Join(pairs, ",") + ")", nil
}

// readLeniaCells takes runs as RLE has them, but that % ends a plane and # a volume.
func readLeniaCells(runs string, limit int64) (*space.Cells, error) {
	runs, _, _ = strings.Cut(runs, "!")
	dims := 2
	switch {
	case strings.ContainsAny(runs, "/&@"):
		return nil, errors.New("only 2 to 4 dimensions are read, whose marks are $, % and #")
	case strings.Contains(runs, "#"):
		dims = 4
	case strings.Contains(runs, "%"):
		dims = 3
	}
	r := runReader{canvas: newCanvas(dims, limit)}
	for _, c := range strings.NewReplacer("%", "/", "#", "%").Replace(runs) + "!" {
		if r.prefix != 0 && (c < 'A' || c > 'X') {
			return nil, fmt.Errorf("%c must be followed by a letter from A to X", r.prefix)
		}
		if c == 'o' { // a full cell, which in RLE is state 1
			r.prefix, c = 'y', 'O'
		}
		if err := r.take(c); err != nil {
			return nil, err
		}
	}
	return r.Cells, nil
}
