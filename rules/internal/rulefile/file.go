// Package rulefile reads Golly's rule files: their tables and trees, and the names, colors and icons of their states.
//
// A table is kept as it is written, which is how it explains itself. For stepping, a table and a tree both become a
// [Diagram].
package rulefile

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/voxlife/voxlife/rules/settings"
)

const maxStates = 256

// An Error is a fault on one line of a file.
type Error struct {
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// A line is one that is not blank, trimmed, with its number from 1.
type line struct {
	number int
	text   string
}

func (l line) errorf(format string, args ...any) error {
	return &Error{l.number, fmt.Errorf(format, args...)}
}

// A section is the lines from one that begins with @ up to the next.
type section struct {
	// name is in capitals, without the @.
	name    string
	heading line
	body    string
}

// isBlank is true of every kind of space, since web pages put them into pasted text, and of the DOS end-of-file mark.
func isBlank(r rune) bool {
	const zeroWidthSpace, byteOrderMark, endOfFile = '\u200b', '\ufeff', '\x1a'
	return unicode.IsSpace(r) || r == zeroWidthSpace || r == byteOrderMark || r == endOfFile
}

// blank is [isBlank] as a regular expression, but for the ends of lines.
const blank = `[\t\v\f\p{Zs}\x{200b}\x{feff}\x1a]`

func trimBlanks(text string) string { return strings.TrimFunc(text, isBlank) }

func (s section) lines() iter.Seq[line] {
	return func(yield func(line) bool) {
		number := s.heading.number
		for text := range strings.Lines(s.body) {
			number++
			text = trimBlanks(text)
			if text != "" && !yield(line{number, text}) {
				return
			}
		}
	}
}

// statements is [section.lines] without comments, which a # starts anywhere.
func (s section) statements() iter.Seq[line] {
	return func(yield func(line) bool) {
		for l := range s.lines() {
			text, _, _ := strings.Cut(l.text, "#")
			text = trimBlanks(text)
			if text != "" && !yield(line{l.number, text}) {
				return
			}
		}
	}
}

// A File is a rule file, cut into its sections.
type File struct{ sections []section }

var (
	heading   = regexp.MustCompile(`(?m)^` + blank + `*@([A-Za-z]+)\b.*\n?`)
	bareTable = regexp.MustCompile(`(?mi)^` + blank + `*n_states` + blank + `*:`)
	bareTree  = regexp.MustCompile(`(?mi)^` + blank + `*num_states` + blank + `*=`)
)

// Split takes the text of a .rule file, or that of a .table or .tree file, which is one section with no heading.
func Split(text string) File {
	var sections []section
	current, start, number := section{}, 0, 0
	for _, match := range heading.FindAllStringSubmatchIndex(text, -1) {
		current.body = text[start:match[0]]
		sections = append(sections, current)
		number += strings.Count(current.body, "\n") + 1
		name, rest := text[match[2]:match[3]], text[match[3]:match[1]]
		name = strings.ToUpper(settings.Fold(name))
		current = section{name: name, heading: line{number, trimBlanks(rest)}}
		start = match[1]
	}
	current.body = text[start:]
	sections = append(sections, current)
	switch first := &sections[0]; {
	case bareTable.MatchString(first.body):
		first.name = "TABLE"
	case bareTree.MatchString(first.body):
		first.name = "TREE"
	}
	return File{sections}
}

// looks are the sections that a file may take from others.
var looks = []string{"NAMES", "COLORS", "ICONS"}

// WithLooks returns the file with the looks of one file in place of its own, and those of another where it has none.
func (f File) WithLooks(preferred, fallback File) File {
	sections := slices.Clone(f.sections)
	for _, name := range looks {
		chosen := cmp.Or(preferred.first(name), f.first(name), fallback.first(name))
		if chosen != f.first(name) {
			sections = append(slices.DeleteFunc(sections, func(s section) bool { return s.name == name }), chosen)
		}
	}
	return File{sections}
}

// Join is the inverse of [Split], but that the text begins with @RULE and a name, whatever the file did.
func (f File) Join(name string) string {
	var text strings.Builder
	write := func(heading, body string) {
		text.WriteString("@" + heading + "\n" + body)
		if body != "" && !strings.HasSuffix(body, "\n") {
			text.WriteString("\n")
		}
	}
	write("RULE "+name, f.first("RULE").body)
	for _, s := range f.sections {
		if s.name != "" && s.name != "RULE" {
			write(s.name, s.body)
		}
	}
	return text.String()
}

// first returns the earliest section that has one of some names. If there is none, it is empty and has no name.
func (f File) first(names ...string) section {
	for _, s := range f.sections {
		if slices.Contains(names, s.name) {
			return s
		}
	}
	return section{}
}

// Name returns the word after @RULE, or "".
func (f File) Name() string {
	words := strings.FieldsFunc(f.first("RULE").heading.text, isBlank)
	if len(words) == 0 {
		return ""
	}
	return words[0]
}

// Prose returns the lines between @RULE and the next section.
func (f File) Prose() []string {
	var prose []string
	for l := range f.first("RULE").lines() {
		prose = append(prose, l.text)
	}
	return prose
}

// Transitions are what a table or a tree says that cells become.
type Transitions interface {
	States() int
	// Layout says which cells a cell sees.
	Layout() *Layout
	// Next and Explain take the state of each of the layout's cells.
	Next(cells []uint8) uint8
	Explain(cells []uint8) string
	// Summary is a phrase such as "a table of 12 rows".
	Summary() string
	// Diagram returns nil if that would be too large.
	Diagram() *Diagram
}

// HasTransitions reports whether the file has a table or a tree.
func (f File) HasTransitions() bool { return f.first("TABLE", "TREE").name != "" }

// Transitions reads the table or the tree, whichever comes first. A fault in it is an *[Error].
func (f File) Transitions() (Transitions, error) {
	switch s := f.first("TABLE", "TREE"); s.name {
	case "TABLE":
		return readTable(s)
	case "TREE":
		return readTree(s)
	}
	return nil, errors.New("it has no @TABLE or @TREE section, so it does not say what cells become")
}

// brief shortens some of a file's text, for a message.
func brief(text string) string {
	const longest = 60
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return text
}
