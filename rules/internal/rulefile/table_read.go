package rulefile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/rules/settings"
)

// A tableReader fills in a table, a line at a time.
type tableReader struct {
	*Table
	variables map[string]*variable
	// literals has the variable that stands for each state.
	literals []*variable
}

var (
	tableKey    = regexp.MustCompile(`(?i)^(n_states|neighbou?rhood|symmetries)` + blank + `*:(.*)$`)
	declaration = regexp.MustCompile(`(?i)^var` + blank)
)

func readTable(s section) (Transitions, error) {
	r := tableReader{Table: new(Table), variables: map[string]*variable{}}
	for l := range s.statements() {
		var err error
		switch key := tableKey.FindStringSubmatch(l.text); {
		case key != nil:
			err = r.readKey(l, strings.ToLower(key[1]), trimBlanks(key[2]))
		case r.missingKey() != "":
			err = l.errorf("expected %s here, before any variable or row, and not %q", r.missingKey(), brief(l.text))
		case declaration.MatchString(l.text):
			err = r.readVariable(l)
		default:
			err = r.readRow(l)
		}
		if err != nil {
			return nil, err
		}
	}
	if r.missingKey() != "" {
		return nil, line{number: max(s.heading.number, 1)}.errorf("the table has no %s", r.missingKey())
	}
	r.orders = r.layout.orders(r.symmetry)
	return r.Table, nil
}

// missingKey names the first of the required keys that has yet to be given, or is "".
func (r *tableReader) missingKey() string {
	switch {
	case r.states == 0:
		return "n_states:"
	case r.layout == nil:
		return "neighborhood:"
	case r.symmetry == "":
		return "symmetries:"
	}
	return ""
}

func (r *tableReader) readKey(l line, key, value string) error {
	if len(r.rows) > 0 || len(r.variables) > 0 {
		return l.errorf("%s: must come before every variable and row", key)
	}
	switch key {
	case "n_states":
		return r.readStates(l, value)
	case "symmetries":
		return r.readSymmetry(l, value)
	}
	return r.readLayout(l, value)
}

func (r *tableReader) readStates(l line, value string) error {
	states, err := strconv.Atoi(value)
	if err != nil || states < 2 || states > maxStates {
		return l.errorf("n_states is a number from 2 to %d, not %q", maxStates, brief(value))
	}
	r.states = states
	r.literals = nil
	for state := range states {
		r.literals = append(r.literals, newVariable("", []uint8{uint8(state)}))
	}
	return nil
}

func (r *tableReader) readLayout(l line, value string) error {
	layouts := []*Layout{VonNeumann, Moore, Hexagonal, OneDimensional}
	var names []string
	for _, layout := range layouts {
		names = append(names, layout.name)
	}
	choice, err := settings.Choose(brief(value), names)
	if err != nil {
		return l.errorf("the neighborhood %w", err)
	}
	r.layout = layouts[choice]
	r.symmetry = "" // any that came before was another neighborhood's
	return nil
}

func (r *tableReader) readSymmetry(l line, value string) error {
	if r.layout == nil {
		return l.errorf("symmetries: must come after neighborhood:")
	}
	choice, err := settings.Choose(brief(value), r.layout.symmetries)
	if err != nil {
		return l.errorf("with the %s neighborhood, the symmetry %w", r.layout.name, err)
	}
	r.symmetry = r.layout.symmetries[choice]
	return nil
}

// fieldsOf splits a line at blanks, and at some marks.
func fieldsOf(text, marks string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(marks, r) || isBlank(r) })
}

// lookUp returns the variable that a field names, or that of the state that it spells.
func (r *tableReader) lookUp(l line, field string) (*variable, error) {
	known := r.variables[field]
	if known != nil {
		return known, nil
	}
	state, err := strconv.Atoi(field)
	switch {
	case err != nil:
		return nil, l.errorf("%q is no state, and no `var` above declares it", brief(field))
	case state < 0 || state >= r.states:
		return nil, l.errorf("there is no state %d, since n_states is %d", state, r.states)
	}
	return r.literals[state], nil
}

func (r *tableReader) readVariable(l line) error {
	fields := fieldsOf(l.text, "={,}")[1:]
	if len(fields) < 2 {
		return l.errorf("a variable needs a name and some states, as in var a={0,1}")
	}
	var members []uint8
	for _, field := range fields[1:] {
		spliced, err := r.lookUp(l, field)
		if err != nil {
			return err
		}
		for _, state := range spliced.members {
			if !slices.Contains(members, state) {
				members = append(members, state)
			}
		}
	}
	r.variables[fields[0]] = newVariable(fields[0], members)
	return nil
}

// rowFields returns a row's inputs and its output.
func (r *tableReader) rowFields(l line) ([]string, error) {
	const mostOneDigitStates = 10
	wanted := len(r.layout.compass) + 1
	fields := fieldsOf(l.text, ",")
	mayOmitCommas := r.states <= mostOneDigitStates && len(r.variables) == 0
	if mayOmitCommas && len(fields) > 0 && !strings.Contains(l.text, ",") && len(fields[0]) > 1 {
		fields = strings.Split(strings.Join(fields, ""), "")
	}
	if len(fields) < wanted {
		return nil, l.errorf("a %s row has %d fields (%s, and the next state), but %q has %d",
			r.layout.name, wanted, strings.Join(r.layout.compass, ","), brief(l.text), len(fields))
	}
	if len(fields) > wanted && r.surplus == nil {
		r.surplus = l.errorf("the row has %d fields, and as in Golly, any past the first %d are ignored",
			len(fields), wanted)
	}
	return fields[:wanted], nil
}

func (r *tableReader) readRow(l line) error {
	if strings.Contains(l.text, "{") {
		return l.errorf("a row cannot hold a set in braces; name the set on a line above, as in var a={0,1}")
	}
	fields, err := r.rowFields(l)
	if err != nil {
		return err
	}
	variables := make([]*variable, len(fields))
	for i, field := range fields {
		variables[i], err = r.lookUp(l, field)
		if err != nil {
			return err
		}
	}
	last := len(fields) - 1
	added := row{line: l, inputs: variables[:last], output: variables[last]}
	if len(added.output.members) > 1 && !slices.Contains(added.inputs, added.output) {
		return l.errorf("the next state %s could be any of several, since no earlier field of the row is %[1]s",
			fields[last])
	}
	for i, v := range variables {
		isRepeated := slices.Contains(variables[:i], v)
		if isRepeated && len(v.members) > 1 && !slices.Contains(added.bound, v) {
			added.bound = append(added.bound, v)
		}
	}
	slices.SortFunc(added.bound, func(a, b *variable) int { return strings.Compare(b.name, a.name) })
	r.rows = append(r.rows, added)
	return nil
}
