// Package settings holds the keys of a TOML table as typed values. A rule family
// reads its keys from a [Table] and writes itself back as one, and so does every
// other part of a config. Reading keeps track of the keys that were asked for,
// so that an unknown one is reported with the key that was meant, or with all of them.
package settings

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// A Value is an [Int], [Float], [Bool], [Text], [List] or *[Table].
type Value interface {
	// TOML spells the value as it would stand after an equals sign.
	TOML() string
}

type (
	// An Int is a whole number.
	Int int64
	// A Float is a number with a fraction.
	Float float64
	// A Bool is true or false.
	Bool bool
	// A Text is a string.
	Text string
	// A List is an array.
	List []Value
)

// TOML implements [Value].
func (n Int) TOML() string { return strconv.FormatInt(int64(n), 10) }

// TOML implements [Value].
func (b Bool) TOML() string { return strconv.FormatBool(bool(b)) }

// TOML implements [Value].
func (f Float) TOML() string {
	if math.IsInf(float64(f), 0) || math.IsNaN(float64(f)) {
		return strings.ToLower(fmt.Sprint(float64(f)))
	}
	text := strconv.FormatFloat(float64(f), 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

// TOML implements [Value].
func (t Text) TOML() string {
	var text strings.Builder
	for _, r := range string(t) {
		switch {
		case r == '"' || r == '\\':
			text.WriteString(`\` + string(r))
		case r == '\n':
			text.WriteString(`\n`)
		case unicode.IsControl(r):
			fmt.Fprintf(&text, `\u%04X`, r)
		default:
			text.WriteRune(r)
		}
	}
	return `"` + text.String() + `"`
}

// TOML implements [Value]. A list of tables takes a line for each.
func (l List) TOML() string {
	parts, tables := make([]string, len(l)), false
	for i, value := range l {
		parts[i] = value.TOML()
		_, tables = value.(*Table)
	}
	if tables {
		return "[\n  " + strings.Join(parts, ",\n  ") + ",\n]"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// Ints returns the list of these numbers.
func Ints[N int | int64](numbers ...N) List {
	list := make(List, len(numbers))
	for i, n := range numbers {
		list[i] = Int(n)
	}
	return list
}

// AsInt returns a value that is a whole number, however it was typed: 3, 3.0 or "3".
func AsInt(value Value) (int64, bool) {
	switch value := value.(type) {
	case Int:
		return int64(value), true
	case Float:
		return int64(value), math.Abs(float64(value)) < 1<<53 && Float(int64(value)) == value
	case Text:
		n, err := strconv.ParseInt(strings.TrimSpace(string(value)), 10, 64)
		return n, err == nil
	}
	return 0, false
}

// AsInts returns a value that is a list of whole numbers.
func AsInts(value Value) ([]int64, bool) {
	list, ok := value.(List)
	numbers := make([]int64, len(list))
	for i := 0; ok && i < len(list); i++ {
		numbers[i], ok = AsInt(list[i])
	}
	return numbers, ok
}

// asFloat returns a value that is a finite number.
func asFloat(value Value) (float64, bool) {
	text := value.TOML()
	if quoted, ok := value.(Text); ok {
		text = strings.TrimSpace(string(quoted))
	}
	f, err := strconv.ParseFloat(text, 64)
	return f, err == nil && !math.IsNaN(f) && !math.IsInf(f, 0)
}
