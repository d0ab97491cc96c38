package patterns

// This file reads a catalog: a table with a row for each object, which gives at least its rule and its code.

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

var catalogFormat = Format{
	Suffix:  ".tsv",
	readers: []reader{{byHeader, isCatalog, decodeCatalog}},
}

// catalogColumns names the columns of a catalog, in lower case.
type catalogColumns []string

// catalogHeader returns the columns that a row names, or nil if it is no header.
func catalogHeader(row []string) (columns catalogColumns) {
	for _, field := range row {
		columns = append(columns, strings.ToLower(field))
	}
	if slices.Contains(columns, "rule") && slices.Contains(columns, "code") && !isRemark(row) {
		return columns
	}
	return nil
}

func isCatalogHeader(line string) bool { return catalogHeader(splitRow(line)) != nil }

// isRemark is true of a blank row, a comment, and the fence around a table that was copied from a page.
func isRemark(row []string) bool {
	return len(row) == 0 || strings.HasPrefix(row[0], "#") || isFence(row[0])
}

var codeStart = regexp.MustCompile(`(?i)\bx[spq]\d+(d\d)?_`)

// isCatalog asks for a code after the header, since the description of any pattern may have the header's two words.
func isCatalog(head *textHead) bool {
	top := head.body[:min(len(head.body), maxTitleLines)]
	header := slices.IndexFunc(top, isCatalogHeader)
	if header < 0 {
		return false
	}
	rows := head.body[header+1:]
	return len(rows) == 0 || slices.ContainsFunc(rows, codeStart.MatchString)
}

// maxCatalogBytes is room for a million rows.
const maxCatalogBytes = 64 << 20

// catalogRows reads the rows below a header, with the separator that it has. Any other is part of a field.
func catalogRows(t *text, header string) *csv.Reader {
	rows := csv.NewReader(io.LimitReader(t, maxCatalogBytes+1))
	rows.Comma = ' '
	if i := strings.IndexAny(header, "\t;|,"); i >= 0 {
		rows.Comma = rune(header[i])
	}
	rows.FieldsPerRecord = -1 // any number
	rows.LazyQuotes = true
	rows.TrimLeadingSpace = rows.Comma != '\t'
	return rows
}

func decodeCatalog(t *text, limit int64) (*Pattern, error) {
	const entryBytes = 1 << 10 // about what an entry takes beside its cells
	header, ok := t.next()
	for ok && !isCatalogHeader(header) {
		header, ok = t.next()
	}
	columns, headerLine := catalogHeader(splitRow(header)), t.line
	rows, keys := catalogRows(t, header), keySet{}
	var entries []Entry
	var bytes int64
	for {
		row, err := rows.Read()
		if rows.InputOffset() > maxCatalogBytes { // even at the end, which is then only that of what was read
			return nil, fmt.Errorf("a catalog has at most %d MiB", maxCatalogBytes>>20)
		}
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		row = trimFields(row)
		if again := catalogHeader(row); again != nil { // as where two files have been joined
			columns = again
			continue
		}
		if isRemark(row) {
			continue
		}
		entry, err := columns.read(row)
		if err != nil {
			line, _ := rows.FieldPos(0)
			t.line = headerLine + line
			return nil, t.at(err)
		}
		bytes += entryBytes + entry.Cells.(*space.Cells).Bytes()
		if err := space.CheckMemory("the catalog", float64(bytes), limit); err != nil {
			return nil, err
		}
		entry.Key = keys.add(cmp.Or(entry.Name, entry.Code))
		entries = append(entries, entry)
	}
	if len(entries) == 0 {
		return nil, errors.New("the catalog has no row below its header")
	}
	first := *entries[0].Pattern
	first.List = entries
	return &first, nil
}

func (c catalogColumns) read(row []string) (Entry, error) {
	field := func(name string) string {
		if i := slices.Index(c, name); i >= 0 && i < len(row) {
			return strings.Join(strings.Fields(row[i]), " ")
		}
		return ""
	}
	code, rule := strings.ToLower(field("code")), field("rule")
	// A comma that splits a rule moves the rest of the row along.
	isShifted := len(row) > len(c) || !IsCode(code) && slices.ContainsFunc(row, IsCode)
	// A quotation that is left open takes in the columns or the rows after it.
	runsOn := func(field string) bool {
		holdsRows := strings.Contains(field, "\n") && codeStart.MatchString(field)
		holdsColumns := strings.Count(field, `"`)%2 == 1 && strings.ContainsAny(field, "\t;|,")
		return holdsRows || holdsColumns
	}
	switch {
	case slices.ContainsFunc(row, runsOn):
		return Entry{}, errors.New("a field starts with a quotation mark, and does not end with one")
	case isShifted:
		return Entry{}, errors.New("the row does not line up with the header; " +
			"a field that has the columns' separator in it must be in quotes")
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
