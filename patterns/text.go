package patterns

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/voxlife/voxlife/world/space"
)

// PlainText returns r as it would be with no byte-order mark, no UTF-16, and LF at the end of each line.
func PlainText(r io.Reader) io.Reader {
	return transform.NewReader(r, transform.Chain(unicode.BOMOverride(transform.Nop), new(lineEnds)))
}

type lineEnds struct{ afterReturn bool }

func (l *lineEnds) Reset() { l.afterReturn = false }

func (l *lineEnds) Transform(dst, src []byte, _ bool) (written, read int, err error) {
	if !l.afterReturn && len(src) > 0 && len(src) <= len(dst) && bytes.IndexByte(src, '\r') < 0 {
		return copy(dst, src), len(src), nil
	}
	for ; read < len(src); read++ {
		if written == len(dst) {
			return written, read, transform.ErrShortDst
		}
		c := src[read]
		skip := c == '\n' && l.afterReturn
		if l.afterReturn = c == '\r'; l.afterReturn {
			c = '\n'
		}
		if !skip {
			dst[written] = c
			written++
		}
	}
	return written, read, nil
}

const (
	maxLine     = 64 << 20
	maxComments = 20_000
	// spaces includes the no-break space that web pages put into pasted text, and the DOS end-of-file mark.
	spaces = " \t\n\v\f\u00a0\u200b\ufeff\x1a"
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

// next returns the next line, trimmed. At the end, or after an error that t.err then holds, ok is false.
func (t *text) next() (line string, ok bool) {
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
		if !utf8.Valid(whole) {
			whole, _ = charmap.Windows1252.NewDecoder().Bytes(whole)
		}
		return string(bytes.Trim(whole, spaces)), len(whole) > 0
	}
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
		p.Comments = append(p.Comments, strings.Clone(comment[:min(len(comment), 4096)]))
	}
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
	switch label = strings.ToLower(strings.TrimSpace(label)); {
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
		if p[axis], err = strconv.ParseInt(strings.TrimSpace(field), 10, 64); errors.Is(err, strconv.ErrSyntax) {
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
