package patterns

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

const (
	maxLine         = 64 << 20
	maxComments     = 20_000
	maxCommentBytes = 4096
	// spaces includes the no-break space that web pages put into pasted text, and the DOS end-of-file mark.
	spaces       = " \t\n\v\f" + noBreakSpace + "\u200b\ufeff\x1a"
	noBreakSpace = "\u00a0"
	// fence begins the lines that Markdown has around a text, which are often copied with it.
	fence = "```"
)

// A text is a text file being read, which knows its line for messages.
type text struct {
	*bufio.Reader
	line int
	err  error
}

func newText(r io.Reader, buffer int) *text {
	return &text{Reader: bufio.NewReaderSize(r, buffer)}
}

// next returns the next line that is no fence, tidied. At the end, or after an error that t.err then holds,
// ok is false.
func (t *text) next() (line string, ok bool) {
	line, ok = t.restOfLine()
	for ok && isFence(line) {
		line, ok = t.restOfLine()
	}
	return line, ok
}

func isFence(line string) bool { return strings.HasPrefix(line, fence) }

// tidy trims a line, and makes plain spaces of the no-break ones within it.
func tidy(line string) string {
	return strings.ReplaceAll(strings.Trim(line, spaces), noBreakSpace, " ")
}

// hasPrefixFold is [strings.HasPrefix] in any letter case, for a prefix in ASCII.
func hasPrefixFold(line, prefix string) bool {
	return len(line) >= len(prefix) && strings.EqualFold(line[:len(prefix)], prefix)
}

// restOfLine is [text.next] for what is left of the present line, whatever that is.
func (t *text) restOfLine() (line string, ok bool) {
	var whole []byte
	for {
		part, err := t.ReadSlice('\n')
		whole = append(whole, part...)
		switch {
		case len(whole) > maxLine:
			t.err = t.errorf("the line is over the limit of %d MiB", maxLine>>20)
			return "", false
		case errors.Is(err, bufio.ErrBufferFull):
			continue
		case err != nil && !errors.Is(err, io.EOF):
			t.err = err
			return "", false
		}
		t.line++
		return tidy(string(whole)), len(whole) > 0
	}
}

// unread puts back the end of the line that next last returned.
func (t *text) unread(rest string) {
	t.Reader = bufio.NewReaderSize(io.MultiReader(strings.NewReader(rest+"\n"), t.Reader), t.Size())
	t.line--
}

func (t *text) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: "+format, append([]any{t.line}, args...)...)
}

// at gives err, if there is one, the present line.
func (t *text) at(err error) error {
	if err == nil {
		return nil
	}
	return t.errorf("%w", err)
}

func brief(line string) string {
	if runes := []rune(line[:min(len(line), 200)]); len(runes) > 30 {
		return string(runes[:30]) + "..."
	}
	return line
}

func (p *Pattern) addComment(comment string) {
	if len(p.Comments) < maxComments {
		// The cut may fall inside a character.
		kept := strings.ToValidUTF8(comment[:min(len(comment), maxCommentBytes)], "")
		p.Comments = append(p.Comments, strings.Clone(kept))
	}
}

func (p *Pattern) note(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

// readTagged takes a "#N name", "#O author" or other comment line.
func (p *Pattern) readTagged(line string) {
	tag, rest := "", strings.TrimPrefix(line, "#")
	if len(rest) == 1 || len(rest) > 1 && (rest[1] == ' ' || rest[1] == '\t') {
		tag, rest = rest[:1], strings.TrimSpace(rest[1:])
	}
	switch {
	case tag == "N" && p.Name == "":
		p.Name = rest
	case tag == "O" && p.Author == "":
		p.Author = rest
	default:
		p.addComment(rest)
	}
}

// readLabelled takes a comment that may begin "Name:" or "Author:".
func (p *Pattern) readLabelled(comment string) {
	label, rest, _ := strings.Cut(comment, ":")
	label = strings.ToLower(strings.TrimSpace(label))
	switch {
	case label == "name" && p.Name == "":
		p.Name = strings.TrimSpace(rest)
	case label == "author" && p.Author == "":
		p.Author = strings.TrimSpace(rest)
	default:
		p.addComment(strings.TrimSpace(comment))
	}
}

// writeCredits writes the name, author and comments, each after its prefix. A line
// break within one starts another comment, so that no text can pass for cells.
func (p *Pattern) writeCredits(w *output, name, author, comment string) {
	if p.Name != "" {
		w.printf("%s%s\n", name, strings.Join(strings.Fields(p.Name), " "))
	}
	if p.Author != "" {
		w.printf("%s%s\n", author, strings.Join(strings.Fields(p.Author), " "))
	}
	for _, text := range p.Comments {
		for line := range strings.SplitSeq(strings.ReplaceAll(text, "\r", "\n"), "\n") {
			w.printf("%s\n", strings.TrimRight(comment+line, " "))
		}
	}
}

func parseGeneration(digits string) (int64, error) {
	generation, err := strconv.ParseInt(strings.ReplaceAll(digits, ",", ""), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("the generation %q is not a whole number within the limit of 2^63", brief(digits))
	}
	return generation, nil
}

// parsePoint reads up to six coordinates.
func parsePoint(fields []string) (space.Point, error) {
	var p space.Point
	if len(fields) > space.MaxDims {
		return p, fmt.Errorf("a point has at most %d coordinates", space.MaxDims)
	}
	for axis, field := range fields {
		var err error
		p[axis], err = strconv.ParseInt(strings.TrimSpace(field), 10, 64)
		if errors.Is(err, strconv.ErrSyntax) {
			return p, fmt.Errorf("%q is not a whole number", brief(field))
		}
	}
	if !space.Everywhere().Contains(p) {
		return p, errOutOfRange
	}
	return p, nil
}

// An output is a buffered writer whose first error comes out of Flush, so that codecs need not check each write.
type output struct {
	buffer *bufio.Writer
	states int // of the rule, which decides how some formats spell a cell
}

func (w *output) printf(format string, args ...any) { _, _ = fmt.Fprintf(w.buffer, format, args...) }

func (w *output) write(data []byte) { _, _ = w.buffer.Write(data) }

func (w *output) repeat(c byte, n int64) {
	for range n {
		_ = w.buffer.WriteByte(c)
	}
}
