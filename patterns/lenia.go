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

// jsonStart matches a table, or a list that has one or is empty.
var jsonStart = regexp.MustCompile(`^(\[[^\[\]{]*)?\{\s*["}]|^\[\s*\]$`)

// isJSON looks past the first line, which may hold only a bracket.
func isJSON(head *textHead) bool {
	const enoughLines = 10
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
	entries, err := readEntries(t, limit)
	if err != nil {
		return nil, err
	}
	list := creatureList{room: limit, keys: keySet{}}
	for i, entry := range entries {
		if err := list.add(i+1, entry); err != nil {
			return nil, err
		}
	}
	return list.pattern()
}

// readEntries also takes those that were copied out of a list, with their commas and with no brackets.
func readEntries(t *text, limit int64) ([]json.RawMessage, error) {
	const copies = 4 // of the text, while it is read
	most := min(limit/copies, maxLeniaBytes)
	data, err := io.ReadAll(io.LimitReader(t, most+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxLeniaBytes {
		return nil, fmt.Errorf("a file of Lenia's creatures has at most %d MiB", maxLeniaBytes>>20)
	}
	if err := space.CheckMemory("the JSON", copies*float64(len(data)), limit); err != nil {
		return nil, err
	}
	data, skippedLines := trimJSON(data)
	lacksBrackets := !bytes.HasPrefix(data, []byte("["))
	if lacksBrackets {
		data = fmt.Appendf(nil, "[%s]", data)
	}
	var entries []json.RawMessage
	err = json.Unmarshal(data, &entries)
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		t.line = 1 + skippedLines + bytes.Count(data[:fault.Offset], []byte("\n"))
		if lacksBrackets && fault.Offset == int64(len(data)) { // the fault would name a bracket that it does not have
			return nil, t.errorf("the JSON is cut short")
		}
		return nil, t.errorf("the JSON is damaged: %v", err)
	}
	return entries, err
}

// trimJSON takes off what a copy brings with it, and counts the lines that it takes off the top.
func trimJSON(data []byte) (trimmed []byte, skippedLines int) {
	if bytes.Contains(data, []byte(noBreakSpace)) {
		data = bytes.ReplaceAll(data, []byte(noBreakSpace), []byte(" "))
	}
	data = bytes.TrimRight(data, spaces+fence+",")
	trimmed = bytes.TrimLeft(data, spaces)
	if bytes.HasPrefix(trimmed, []byte(fence)) {
		_, trimmed, _ = bytes.Cut(trimmed, []byte("\n"))
		trimmed = bytes.TrimLeft(trimmed, spaces)
	}
	return trimmed, bytes.Count(data[:len(data)-len(trimmed)], []byte("\n"))
}

// A creatureList gathers the entries of a file.
type creatureList struct {
	entries []Entry
	// leftOut has the key of each entry that cannot be read, and faults the reason.
	leftOut []string
	faults  []error
	heading string
	keys    keySet
	// room is the memory that is left.
	room int64
}

// add takes the entry with a number. It fails only for want of memory.
func (l *creatureList) add(number int, entry json.RawMessage) error {
	const overhead = 1 << 10
	l.room -= overhead
	var c creature
	if json.Unmarshal(entry, &c) != nil {
		l.leaveOut(fmt.Sprint("entry ", number), errors.New("it is not a table with text for its code and its names"))
		return l.checkRoom()
	}
	if c.Cells == nil && c.Params == nil {
		l.heading = cmp.Or(c.Name, l.heading)
		return l.checkRoom()
	}
	key := l.keys.add(cmp.Or(strings.TrimSpace(c.Code), "creature"))
	p, err := c.pattern(max(l.room, 0))
	switch {
	case errors.Is(err, space.ErrTooLarge):
		return err
	case err != nil:
		l.leaveOut(brief(key), err)
	default:
		l.room -= p.Cells.(*space.Cells).Bytes()
		l.entries = append(l.entries, Entry{Pattern: p, Key: key, Category: l.heading})
	}
	return l.checkRoom()
}

func (l *creatureList) checkRoom() error {
	if l.room < 0 {
		return fmt.Errorf("the list of creatures: %w", space.ErrTooLarge)
	}
	return nil
}

func (l *creatureList) leaveOut(key string, fault error) {
	l.leftOut = append(l.leftOut, key)
	l.faults = append(l.faults, fault)
}

// pattern returns the first creature, with the list.
func (l *creatureList) pattern() (*Pattern, error) {
	const mostNotes = 20
	switch {
	case len(l.entries) == 0 && len(l.faults) > 0:
		return nil, fmt.Errorf("%s: %w", l.leftOut[0], l.faults[0])
	case len(l.entries) == 0:
		return nil, errors.New(`the JSON holds none of Lenia's creatures, which have "params" and "cells"`)
	}
	first := *l.entries[0].Pattern
	first.List = l.entries
	for i, key := range l.leftOut[:min(len(l.leftOut), mostNotes)] {
		first.note("%s is left out: %v", key, l.faults[i])
	}
	if len(l.leftOut) > mostNotes {
		first.note("%d more entries are left out", len(l.leftOut)-mostNotes)
	}
	return &first, nil
}

func (c creature) pattern(limit int64) (*Pattern, error) {
	var runs string
	switch {
	case bytes.HasPrefix(c.Params, []byte("[")), bytes.HasPrefix(c.Cells, []byte("[")):
		return nil, errors.New("it is in the form for several kernels or channels, which is not supported")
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
	var params struct {
		R, T, B, M, S, Kn, Gn json.RawMessage
		// Keys match in any letter case, but r is not R: it scales one kernel of several.
		KernelScale json.RawMessage `json:"r"`
	}
	if json.Unmarshal(text, &params) != nil {
		return "", errors.New(`it has no table of "params"`)
	}
	var pairs []string
	for _, param := range []struct {
		letter     string
		text       json.RawMessage
		isOptional bool
	}{
		{letter: "R", text: params.R},
		{letter: "T", text: params.T},
		{letter: "b", text: params.B},
		{letter: "m", text: params.M},
		{letter: "s", text: params.S},
		{letter: "kn", text: params.Kn, isOptional: true},
		{letter: "gn", text: params.Gn, isOptional: true},
	} {
		value := strings.Trim(strings.Join(strings.Fields(string(param.text)), ""), `"[]`)
		switch {
		case param.text == nil && param.isOptional:
			continue
		case param.text == nil:
			return "", fmt.Errorf("its params lack %q", param.letter)
		case !leniaNumbers.MatchString(value):
			return "", fmt.Errorf("its param %q must be a number, not %q", param.letter, brief(value))
		case param.letter == "b":
			value = "[" + value + "]"
		}
		pairs = append(pairs, param.letter+"="+value)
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
		if r.strandsPrefix(c) {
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
