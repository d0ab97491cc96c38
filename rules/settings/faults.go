package settings

import (
	"fmt"
	"slices"
	"strings"
)

// Err returns the first fault as an *[Error]. A key that nobody asked for is one.
//
// An unknown key comes before a missing one, since it is the likely cause. A wrong value comes
// before an unknown key that is no slip, since it may have stopped the reader from asking for that key.
func (t *Table) Err() error {
	if err := t.firstFault(); err != nil {
		return err
	}
	return nil
}

func (t *Table) firstFault() *Error {
	unknown := t.unknownKeys()
	for _, key := range unknown {
		if meant, near := Nearest(key, t.asked); near && !t.holds(meant) {
			return &Error{[]string{key}, fmt.Sprintf("unknown key; did you mean %q?", meant)}
		}
	}
	wrongValue := t.err != nil && t.holds(t.err.Path[0])
	if len(unknown) > 0 && !wrongValue {
		return t.unknownKeyFault(unknown[0])
	}
	if t.err != nil {
		return t.err
	}
	for _, nested := range t.nested {
		if err := nested.table.firstFault(); err != nil {
			return &Error{slices.Concat(nested.path, err.Path), err.Message}
		}
	}
	return nil
}

// holds is [Table.Has] without making the key a known one.
func (t *Table) holds(key string) bool {
	_, present := t.index[Fold(key)]
	return present
}

func (t *Table) unknownKeys() []string {
	known := map[string]bool{}
	for _, key := range t.asked {
		known[Fold(key)] = true
	}
	return slices.DeleteFunc(t.Keys(), func(key string) bool { return known[Fold(key)] })
}

// unknownKeyFault lists the known keys. It names a missing key too, because a
// reader that gave up at that one makes the keys after it look unknown.
func (t *Table) unknownKeyFault(key string) *Error {
	message := "unknown key"
	if t.err != nil {
		message += fmt.Sprintf(", and %q is missing", t.err.Path[0])
	}
	if known := slices.Compact(slices.Sorted(slices.Values(t.asked))); len(known) > 0 {
		message += "; the keys here are " + strings.Join(known, ", ")
	}
	return &Error{[]string{key}, message}
}
