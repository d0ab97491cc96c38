package patterns

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

// A listHead reads the lines above the rows of a cell list.
type listHead struct {
	*Pattern
	// columns is the last line, if it has separators: it could be a misspelt header or a damaged cell.
	columns []string
	// titles counts the lines that set nothing, and firstTitle is the first of them.
	titles     int
	firstTitle string
}

// readListHead reads down to the header or the first row, and returns the list that starts there.
func (p *Pattern) readListHead(t *text, limit int64) (*cellList, error) {
	head := listHead{Pattern: p}
	for line, ok := t.next(); ok; line, ok = t.next() {
		list, err := head.readLine(line, limit)
		if err != nil {
			return nil, t.at(err)
		}
		if list != nil {
			head.noteTitles()
			return list, nil
		}
	}
	return nil, errors.New("there is no header such as x,y,state, and no row of numbers")
}

// listSetting matches a line such as "rule: 4555", "# Generation = 12", or a spreadsheet's "rule,B3/S23".
var listSetting = regexp.MustCompile(`(?i)^[#"\s]*(rule|generation|name|author)"?\s*[:=,;\t][,;\s]*(.*?)[,;\s]*$`)

// separatorHint matches the line that tells Excel what the separator is. The rows themselves show that.
var separatorHint = regexp.MustCompile(`(?i)^"?sep=.?"?$`)

// readLine returns a list if the line starts one.
func (h *listHead) readLine(line string, limit int64) (*cellList, error) {
	fields := splitRow(line)
	switch {
	case len(fields) == 0, separatorHint.MatchString(line):
		return nil, nil
	case headerColumns(fields) != nil:
		list, err := newCellList(headerColumns(fields), limit)
		if err == nil {
			list.names = fields
		}
		return list, err
	case isNumberRow(fields):
		return h.startWithoutHeader(fields, limit)
	}
	h.columns = nil
	if h.readSetting(line) {
		return nil, nil
	}
	if strings.ContainsAny(line, ",;\t|") && !isComment(line) {
		h.columns = fields
	}
	title := strings.TrimPrefix(strings.Join(fields, " "), "# ")
	h.addComment(title)
	h.firstTitle = cmp.Or(h.firstTitle, title)
	h.titles++
	return nil, nil
}

// readSetting reports whether the line gives the rule, the generation, the name or the author, and takes that.
func (h *listHead) readSetting(line string) bool {
	match := listSetting.FindStringSubmatch(line)
	if match == nil {
		return false
	}
	value := strings.Trim(match[2], `"`)
	switch strings.ToLower(match[1]) {
	case "rule":
		h.Rule = value
	case "name":
		h.Name = value
	case "author":
		h.Author = value
	default:
		generation, err := parseGeneration(value)
		if err != nil {
			return false
		}
		h.Generation = generation
	}
	return true
}

func (h *listHead) startWithoutHeader(row []string, limit int64) (*cellList, error) {
	if len(row) > space.MaxDims {
		return nil, fmt.Errorf("with no header every column is an axis, and %d is over the limit of %d",
			len(row), space.MaxDims)
	}
	if len(h.columns) == len(row) && len(row) > 1 {
		return nil, fmt.Errorf("the row above, %q, is neither a header of x, y, z, w, v, u and state nor a cell",
			brief(strings.Join(h.columns, ",")))
	}
	list, err := newCellList([]int{0, 1, 2, 3, 4, 5}[:len(row)], limit)
	if err != nil {
		return nil, err
	}
	return list, list.readRow(row)
}

func (h *listHead) noteTitles() {
	switch {
	case h.titles == 1:
		h.note("it is read as a list of cells; the line %q above them is only a comment", brief(h.firstTitle))
	case h.titles > 1:
		h.note("it is read as a list of cells; %d lines above them, from %q on, are only comments",
			h.titles, brief(h.firstTitle))
	}
}
