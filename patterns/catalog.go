package patterns

// This file reads a catalogue: a table with a row for each object, which gives at least its rule and its code.

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

var catalogFormat = Format{
	Suffix:  ".tsv",
	readers: []reader{{byHeader, isCatalog, decodeCatalog}},
}

// catalogColumns names the columns of a catalogue, in lower case.
type catalogColumns []string

// catalogHeader returns the columns that a line names, or nil if it is no header.
func catalogHeader(line string) catalogColumns {
	columns := splitRow(strings.ToLower(line))
	if slices.Contains(columns, "rule") && slices.Contains(columns, "code") && !isRemark(columns) {
		return columns
	}
	return nil
}

// isRemark is true of a blank row, and of a comment, which a spreadsheet may have put in quotes.
func isRemark(row []string) bool { return len(row) == 0 || strings.HasPrefix(row[0], "#") }

var codeStart = regexp.MustCompile(`(?i)\bx[spq]\d+(d\d)?_`)

// isCatalog asks for a code after the header, since the description of any pattern may have the header's two words.
func isCatalog(head *textHead) bool {
	top := head.body[:min(len(head.body), maxTitleLines)]
	header := slices.IndexFunc(top, func(line string) bool { return catalogHeader(line) != nil })
	return header >= 0 && (len(head.body) == header+1 || slices.ContainsFunc(head.body[header:], codeStart.MatchString))
}

func decodeCatalog(t *text, limit int64) (*Pattern, error) {
	const entryBytes = 1 << 10
	var (
		columns  catalogColumns
		isSpaced bool
		entries  []Entry
		bytes    int64
	)
	keys := keySet{}
	for line, ok := t.next(); ok; line, ok = t.next() {
		if header := catalogHeader(line); header != nil || columns == nil {
			columns = header // it comes again where two files have been joined
			isSpaced = !strings.ContainsAny(line, "\t;|,")
			continue
		}
		row := splitRow(line)
		if isSpaced && !strings.Contains(line, "\t") {
			row = strings.Fields(line) // whatever commas its rule has
		}
		if isRemark(row) {
			continue
		}
		entry, err := columns.read(row)
		if err != nil {
			return nil, t.at(err)
		}
		bytes += entryBytes + entry.Cells.(*space.Cells).Bytes()
		if err := space.CheckMemory("the catalogue", float64(bytes), limit); err != nil {
			return nil, err
		}
		entry.Key = keys.add(cmp.Or(entry.Name, entry.Code))
		entries = append(entries, entry)
	}
	if len(entries) == 0 {
		return nil, errors.New("the catalogue has no row below its header")
	}
	first := *entries[0].Pattern
	first.List = entries
	return &first, nil
}

func (c catalogColumns) read(row []string) (Entry, error) {
	field := func(name string) string {
		if i := slices.Index(c, name); i >= 0 && i < len(row) {
			return row[i]
		}
		return ""
	}
	code, rule := strings.ToLower(field("code")), field("rule")
	// A comma that splits a rule moves the rest of the row along.
	isShifted := len(row) > len(c) || !IsCode(code) && slices.ContainsFunc(row, IsCode)
	switch {
	case isShifted:
		return Entry{}, errors.New("the row does not line up with the header; " +
			"where commas separate the columns, put a field that has one in quotes")
	case rule == "":
		return Entry{}, errors.New("the row has no rule")
	}
	p, err := DecodeCode(code)
	if err != nil {
		return Entry{}, err
	}
	p.Name, p.Author, p.Rule = field("name"), field("finder"), rule
	return Entry{Pattern: p, Category: rule, Code: code}, nil
}

// A keySet gives each entry of a list a key of its own. It counts the uses of each.
type keySet map[string]int

// add numbers a key from its second use on.
func (s keySet) add(key string) string {
	s[key]++
	if s[key] == 1 {
		return key
	}
	return s.add(fmt.Sprint(key, ":", s[key]))
}
