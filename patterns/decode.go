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

// recognize picks the reader for a text by its first lines.
func recognize(head string) (func(*text, int64) (*Pattern, error), error) {
	var lines, body []string
	for line := range strings.Lines(head) {
		if line = strings.Trim(line, spaces); line != "" {
			if lines = append(lines, line); line[0] != '#' {
				body = append(body, line)
			}
		}
	}
	if len(lines) == 0 {
		return nil, errors.New("the file is empty")
	}
	pictured := len(body) > 0 && !slices.ContainsFunc(body, func(line string) bool { return !pictureRow.MatchString(line) })
	switch first := strings.ToLower(lines[0]); {
	case strings.HasPrefix(first, "[m2]"):
		return decodeMacrocell, nil
	case rle3Header.MatchString(lines[0]):
		return decodeRLE3, nil
	case strings.HasPrefix(first, "#mcell"):
		return nil, errors.New("this is an MCell file, which Voxlife does not read; Golly can save it as RLE")
	case slices.ContainsFunc(body, rleHeader.MatchString), len(body) == 0 && len(head) == sniffBytes:
		return decodeRLE, nil
	case strings.HasPrefix(first, "#life 1.06"):
		return decodeLife106, nil
	case strings.HasPrefix(first, "#life"), first[0] == '#' && pictured:
		return decodeLife105, nil
	case first[0] == '!', pictured:
		return decodePlaintext, nil
	case len(body) > 0 && bareRLE.MatchString(body[0]):
		return decodeBareRLE, nil
	case !strings.ContainsRune(head, 0) && slices.ContainsFunc(body[:min(len(body), maxTitleLines)], startsCellList):
		return decodeCSV, nil
	}
	return nil, fmt.Errorf("this is in no format that Voxlife reads: it begins %q", brief(lines[0]))
}
