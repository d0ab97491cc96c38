package settings

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A Table is an ordered set of keys. The zero Table is empty and ready for use.
//
// Its readers return a fallback when a key is absent or wrong, and remember the
// first fault, so that a caller reads all its keys and then asks [Table.Err] once.
type Table struct {
	entries []entry
	index   map[string]int
	asked   []string
	nested  []nestedTable
	err     *Error
}

type entry struct {
	key   string
	value Value
}

type nestedTable struct {
	path  []string
	table *Table
}

// An Error is a fault at one key.
type Error struct {
	// Path leads from the table that was read to the key. An index into a list is in decimal.
	Path    []string
	Message string
}

func (e *Error) Error() string { return strings.Join(e.Path, ".") + ": " + e.Message }

// Set adds or replaces a key, and returns the table.
func (t *Table) Set(key string, value Value) *Table {
	if i, ok := t.index[Fold(key)]; ok {
		t.entries[i].value = value
		return t
	}
	if t.index == nil {
		t.index = map[string]int{}
	}
	t.index[Fold(key)] = len(t.entries)
	t.entries = append(t.entries, entry{key, value})
	return t
}

// Keys returns the keys as they were spelt, in order.
func (t *Table) Keys() []string {
	keys := make([]string, len(t.entries))
	for i, e := range t.entries {
		keys[i] = e.key
	}
	return keys
}

// Get returns a key's value, or nil. It makes the key a known one.
func (t *Table) Get(key string) Value {
	t.asked = append(t.asked, key)
	if i, ok := t.index[Fold(key)]; ok {
		return t.entries[i].value
	}
	return nil
}

// Has reports whether a key is present. It makes the key a known one.
func (t *Table) Has(key string) bool { return t.Get(key) != nil }

// Fail records a fault at key, unless there is one already.
func (t *Table) Fail(key, format string, args ...any) {
	if t.err == nil {
		t.err = &Error{[]string{key}, fmt.Sprintf(format, args...)}
	}
}

// Failed reports whether a fault has been recorded.
func (t *Table) Failed() bool { return t.err != nil }

// Int reads a whole number from low to high.
func (t *Table) Int(key string, fallback, low, high int64) int64 {
	value := t.Get(key)
	if value == nil {
		return fallback
	}
	n, ok := AsInt(value)
	if !ok || n < low || n > high {
		t.Fail(key, "must be a whole number from %d to %d, not %s", low, high, Brief(value))
		return fallback
	}
	return n
}

// Float reads a number from low to high.
func (t *Table) Float(key string, fallback, low, high float64) float64 {
	value := t.Get(key)
	if value == nil {
		return fallback
	}
	f, ok := asFloat(value)
	if !ok || f < low || f > high {
		t.Fail(key, "must be a number from %g to %g, not %s", low, high, Brief(value))
		return fallback
	}
	return f
}

// Bool reads true or false.
func (t *Table) Bool(key string, fallback bool) bool {
	value := t.Get(key)
	if value == nil {
		return fallback
	}
	b, err := strconv.ParseBool(strings.Trim(value.TOML(), `"`))
	if err != nil {
		t.Fail(key, "must be true or false, not %s", Brief(value))
	}
	return b
}

// Text reads a string. A whole number reads as its digits.
func (t *Table) Text(key, fallback string) string {
	switch value := t.Get(key).(type) {
	case nil:
	case Text:
		return string(value)
	case Int:
		return value.TOML()
	default:
		t.Fail(key, "must be text in quotes, not %s", Brief(value))
	}
	return fallback
}

// Word reads one of choices, and returns it as it is spelt there.
func (t *Table) Word(key, fallback string, choices ...string) string {
	if !t.Has(key) {
		return fallback
	}
	i, err := Choose(t.Text(key, fallback), choices)
	if err != nil {
		t.Fail(key, "%v", err)
		return fallback
	}
	return choices[i]
}

// List reads an array.
func (t *Table) List(key string) List {
	value := t.Get(key)
	list, ok := value.(List)
	if !ok && value != nil {
		t.Fail(key, "must be a list in square brackets, not %s", Brief(value))
	}
	return list
}

// Table reads a table within this one, whose faults [Table.Err] then includes.
// An absent one is empty.
func (t *Table) Table(key string) *Table { return t.adopt(t.Get(key), key) }

// Tables reads a list of tables, whose faults [Table.Err] then includes.
func (t *Table) Tables(key string) []*Table {
	if single, ok := t.Get(key).(*Table); ok {
		return []*Table{t.adopt(single, key)}
	}
	var tables []*Table
	for i, value := range t.List(key) {
		tables = append(tables, t.adopt(value, key, strconv.Itoa(i)))
	}
	return tables
}

func (t *Table) adopt(value Value, path ...string) *Table {
	table, ok := value.(*Table)
	if !ok {
		table = new(Table)
		if value != nil {
			t.Fail(path[0], "must be a table of keys, not %s", Brief(value))
		}
	}
	table = table.Clone()
	t.nested = append(t.nested, nestedTable{path, table})
	return table
}

// Clone returns a table with the same keys that has not been read.
func (t *Table) Clone() *Table {
	clone := new(Table)
	for _, e := range t.entries {
		clone.Set(e.key, e.value)
	}
	return clone
}

var bareKey = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

// Lines returns one "key = value" for each key.
func (t *Table) Lines() []string {
	lines := make([]string, len(t.entries))
	for i, e := range t.entries {
		if !bareKey.MatchString(e.key) {
			e.key = Text(e.key).TOML()
		}
		lines[i] = e.key + " = " + e.value.TOML()
	}
	return lines
}

// TOML implements [Value], as an inline table.
func (t *Table) TOML() string { return "{ " + strings.Join(t.Lines(), ", ") + " }" }

// Brief spells a value on one short line, for a message.
func Brief(value Value) string {
	const longest = 40
	text := []rune(strings.Join(strings.Fields(value.TOML()), " "))
	if len(text) > longest {
		return string(text[:longest]) + "..."
	}
	return string(text)
}
