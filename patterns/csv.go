package patterns

import (
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

var csvFormat = Format{
	Suffix:  ".csv",
	MinDims: 1, MaxDims: space.MaxDims, MaxStates: maxStates,
	HasPosition: true,
	readers:     []reader{{byGuess, isCellList, decodeCSV}},
	encode:      encodeCSV,
}

// maxTitleLines is how far down a cell list its header or first row may be.
const maxTitleLines = 20

// splitRow cuts a row at its separators, and drops the empty fields that a spreadsheet pads it with.
func splitRow(line string) []string {
	if header := strings.TrimLeft(line, "# "); header != line && headerColumns(splitRow(header)) != nil {
		line = header // as NumPy writes it
	}
	fields := strings.Fields(line)
	for _, separator := range "\t;|," {
		if !strings.ContainsRune(line, separator) {
			continue
		}
		fields = strings.Split(line, string(separator))
		if strings.Contains(line, `"`) {
			reader := csv.NewReader(strings.NewReader(line))
			reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, true, separator != '\t'
			fields, _ = reader.Read()
		}
		break
	}
	return trimFields(fields)
}

func trimFields(fields []string) []string {
	for i, field := range fields {
		fields[i] = strings.Trim(field, spaces+`"'`)
	}
	for len(fields) > 0 && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	return fields
}

var (
	wholeNumber = regexp.MustCompile(`^([-+]?\d+)(?:[.,]0{1,2}|\.0{4,}|\.)?$`)
	scientific  = regexp.MustCompile(`^[-+]?\d(\.\d+)?[eE]\+?\d+$`)
	anyNumber   = regexp.MustCompile(`^[-+−]?\d[\d.,]*([eE][-+]?\d+)?$`)
)

// parseWhole reads a whole number as spreadsheets and NumPy write it. It refuses 1.000, which may mean a thousand.
func parseWhole(field string) (int64, error) {
	if n, err := strconv.ParseInt(field, 10, 64); err == nil {
		return n, nil
	}
	field = strings.Replace(field, "−", "-", 1)
	if match := wholeNumber.FindStringSubmatch(field); match != nil {
		if n, err := strconv.ParseInt(match[1], 10, 64); err == nil {
			return n, nil
		}
		return 0, errOutOfRange
	}
	f, _ := strconv.ParseFloat(field, 64)
	exactlyWhole := f == float64(int64(f)) && max(f, -f) < 1<<53
	if scientific.MatchString(field) && exactlyWhole {
		return int64(f), nil
	}
	return 0, fmt.Errorf("%q is not a plain whole number", brief(field))
}

const (
	stateColumn = space.MaxDims
	otherColumn = -1
)

// headerColumns returns what each field names, or nil if the row is no header.
func headerColumns(fields []string) []int {
	columns := make([]int, len(fields))
	for i, field := range fields {
		columns[i] = slices.Index([]string{"x", "y", "z", "w", "v", "u", "state"}, strings.ToLower(field))
	}
	if !slices.Contains(columns, 0) {
		return nil
	}
	return columns
}

// isComment is false for a spreadsheet's error, such as #N/A.
func isComment(line string) bool { return line == "#" || strings.HasPrefix(line, "# ") }

func isNumberRow(fields []string) bool {
	isOther := func(field string) bool { return !anyNumber.MatchString(field) }
	return len(fields) > 0 && !slices.ContainsFunc(fields, isOther)
}

func isCellList(head *textHead) bool {
	top := head.body[:min(len(head.body), maxTitleLines)]
	return !head.binary && slices.ContainsFunc(top, startsCellList)
}

func startsCellList(line string) bool {
	fields := splitRow(line)
	return headerColumns(fields) != nil || isNumberRow(fields)
}

// A cellList reads rows once it knows their columns.
type cellList struct {
	canvas
	columns []int
	names   []string
}

func newCellList(columns []int, limit int64) (*cellList, error) {
	var named [space.MaxDims + 1]bool
	for _, column := range columns {
		if column != otherColumn {
			if named[column] {
				return nil, errors.New("the header names a column twice")
			}
			named[column] = true
		}
	}
	dims := slices.Index(append(named[:stateColumn:stateColumn], false), false)
	if slices.Contains(named[dims:stateColumn], true) {
		return nil, fmt.Errorf("the header skips the axis %c", space.AxisNames[dims])
	}
	return &cellList{canvas: newCanvas(dims, limit), columns: columns}, nil
}

// checkSkipped refuses numbers in a column with an unknown name, since they could be an axis or the states.
// Remarks and a data frame's index can be skipped.
func checkSkipped(name, field string) error {
	isIndex := name == "" || strings.HasPrefix(name, "Unnamed")
	if !isIndex && anyNumber.MatchString(field) {
		return fmt.Errorf("the column %q has numbers, and is not one of x, y, z, w, v, u and state", brief(name))
	}
	return nil
}

func (l *cellList) readRow(fields []string) error {
	if len(fields) > len(l.columns) {
		return fmt.Errorf("the row has %d values, and the list has %d columns", len(fields), len(l.columns))
	}
	values := [space.MaxDims + 1]int64{stateColumn: 1}
	for i, column := range l.columns {
		field := ""
		if i < len(fields) {
			field = fields[i]
		}
		var err error
		switch {
		case column == otherColumn:
			err = checkSkipped(l.names[i], field)
		case field == "":
			err = fmt.Errorf("the row has no value in column %d", i+1)
		default:
			values[column], err = parseWhole(field)
		}
		if err != nil {
			return err
		}
	}
	at, state := space.Point(values[:space.MaxDims]), values[stateColumn]
	if state < 0 || state > 255 {
		return fmt.Errorf("the state %d is not from 0 to 255", state)
	}
	if slices.Contains(l.columns, stateColumn) && space.Everywhere().Contains(at) {
		if before := l.At(at); before != 0 && int64(before) != state {
			return fmt.Errorf("the cell (%s) is given both the states %d and %d", at.Join(l.Dims(), ","), before, state)
		}
	}
	return l.set(at, uint8(state))
}

// readLine takes a line from below the header.
func (l *cellList) readLine(line string) error {
	fields := splitRow(line)
	if len(fields) == 0 || isComment(line) {
		return nil
	}
	err := l.readRow(fields)
	if err != nil && slices.Equal(headerColumns(fields), l.columns) {
		return nil // lists that were joined repeat their header
	}
	return err
}

func decodeCSV(t *text, limit int64) (*Pattern, error) {
	p := &Pattern{Placed: true}
	list, err := p.readListHead(t, limit)
	if err != nil {
		return nil, err
	}
	for line, ok := t.next(); ok; line, ok = t.next() {
		if err := list.readLine(line); err != nil {
			return nil, t.at(err)
		}
	}
	p.Cells, p.Dims = list.Cells, list.Dims()
	return p, nil
}

func encodeCSV(w *output, p *Pattern, limit int64) error {
	cells, err := space.Collect(p.Cells, p.Dims, limit)
	if err != nil {
		return err
	}
	w.printf("%s,state\n", strings.Join(strings.Split(space.AxisNames[:p.Dims], ""), ","))
	var line []byte
	for run := range cells.Runs() {
		for at := run.Start; at[0] < run.Start[0]+run.Length; at[0]++ {
			line = line[:0]
			for _, c := range at[:p.Dims] {
				line = append(strconv.AppendInt(line, c, 10), ',')
			}
			w.write(append(strconv.AppendInt(line, int64(run.State), 10), '\n'))
		}
	}
	return nil
}
