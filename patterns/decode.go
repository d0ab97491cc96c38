package patterns

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
)

// sniffBytes is how much of a file may be looked at to recognize it.
const sniffBytes = 256 << 10

// Uncompress returns r's content, through gzip if it is gzipped.
func Uncompress(r io.Reader) (*bufio.Reader, error) {
	buffered := bufio.NewReaderSize(r, sniffBytes)
	if head, _ := buffered.Peek(2); !bytes.Equal(head, []byte{0x1f, 0x8b}) {
		return buffered, nil
	}
	unzipped, err := gzip.NewReader(buffered)
	if err != nil {
		return nil, fmt.Errorf("the gzip wrapper is damaged: %w", err)
	}
	return bufio.NewReaderSize(checkedGzip{unzipped}, sniffBytes), nil
}

// checkedGzip keeps a cut-off stream from passing for the end of a text.
type checkedGzip struct{ *gzip.Reader }

func (g checkedGzip) Read(buffer []byte) (int, error) {
	n, err := g.Reader.Read(buffer)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("the gzip wrapper is damaged or cut short (%s)", err.Error())
	}
	return n, err
}

// Decode reads a pattern in any format, gzipped or not. If its cells need more
// than limit bytes, the error wraps [space.ErrTooLarge].
func Decode(r io.Reader, limit int64) (*Pattern, error) {
	content, err := Uncompress(r)
	if err != nil {
		return nil, err
	}
	p, err := decodeContent(content, limit)
	if err != nil {
		return nil, err
	}
	// A reader may stop early, and a gzip checksum comes last.
	if _, err := io.CopyN(io.Discard, content, 64<<20); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return p, nil
}

func decodeContent(content *bufio.Reader, limit int64) (*Pattern, error) {
	switch head, _ := content.Peek(8); {
	case bytes.HasPrefix(head, []byte("VOX ")):
		return decodeVox(content, limit)
	case bytes.HasPrefix(head, []byte(npyMagic)):
		return decodeNpy(content, limit)
	}
	t := newText(PlainText(content), sniffBytes)
	head, err := t.Peek(sniffBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	decode, err := recognize(string(head))
	if err != nil {
		return nil, err
	}
	p, err := decode(t, limit)
	if t.err != nil {
		return nil, t.err
	}
	return p, err
}

var (
	rleHeader  = regexp.MustCompile(`^[xX]\s*=\s*-?\d`)
	rle3Header = regexp.MustCompile(`^3D(\s+\w+=.*)?$`)
	pictureRow = regexp.MustCompile(`^[.*Oo]+$`)
	// bareRLE wants a count or a mark among capitals, lest a title pass for cells.
	bareRLE = regexp.MustCompile(`^[\d$/ ]*[bo][\dbo$/ ]*(!.*)?$|^[\d.A-Xp-y$/]*(\$|\d[A-X]|[A-X]!)[\d.A-Xp-y$/]*(!.*)?$`)
)

// ruleFileLine matches the lines that mark one of Golly's .rule, .table and .tree files.
var ruleFileLine = regexp.MustCompile(`^(@(RULE|TABLE|TREE|COLORS|ICONS)\b|n_states\s*:|num_states\s*=)`)

var errRuleFile = errors.New("this is one of Golly's rule files, which holds a rule and no cells; give a pattern file")

// A decoder reads one text format.
type decoder func(t *text, limit int64) (*Pattern, error)

// filledLines returns the lines that are not blank, and those of them that do not begin with #.
func filledLines(head string) (lines, body []string) {
	for line := range strings.Lines(head) {
		line = strings.Trim(line, spaces)
		if line == "" {
			continue
		}
		lines = append(lines, line)
		if line[0] != '#' {
			body = append(body, line)
		}
	}
	return lines, body
}

// recognize picks the reader for a text by its first lines.
func recognize(head string) (decoder, error) {
	lines, body := filledLines(head)
	if len(lines) == 0 {
		return nil, errors.New("the file is empty")
	}
	first := strings.ToLower(lines[0])
	onlyComments := len(body) == 0 && len(head) == sniffBytes
	switch {
	case strings.HasPrefix(first, "[m2]"):
		return decodeMacrocell, nil
	case rle3Header.MatchString(lines[0]):
		return decodeRLE3, nil
	case strings.HasPrefix(first, "#mcell"):
		return nil, errors.New("this is an MCell file, which Voxlife does not read; Golly can save it as RLE")
	case len(body) > 0 && ruleFileLine.MatchString(body[0]): // before RLE, which a rule's description may quote
		return nil, errRuleFile
	case slices.ContainsFunc(body, rleHeader.MatchString), onlyComments:
		return decodeRLE, nil
	case strings.HasPrefix(first, "#life"):
		return decodeLife, nil
	case first[0] == '!':
		return decodePlaintext, nil
	}
	return recognizeByRows(lines[0], body, strings.ContainsRune(head, 0))
}

// recognizeByRows picks the reader for a text that does not announce its format.
func recognizeByRows(first string, body []string, binary bool) (decoder, error) {
	isOther := func(line string) bool { return !pictureRow.MatchString(line) }
	pictured := len(body) > 0 && !slices.ContainsFunc(body, isOther)
	switch {
	case pictured && first[0] == '#':
		return decodeLife, nil
	case pictured:
		return decodePlaintext, nil
	case len(body) > 0 && bareRLE.MatchString(body[0]):
		return decodeBareRLE, nil
	case slices.ContainsFunc(body, ruleFileLine.MatchString):
		return nil, errRuleFile
	case !binary && slices.ContainsFunc(body[:min(len(body), maxTitleLines)], startsCellList):
		return decodeCSV, nil
	}
	return nil, fmt.Errorf("this is in no format that Voxlife reads: it begins %q", brief(first))
}
