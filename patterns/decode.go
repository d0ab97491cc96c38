package patterns

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
)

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
	const mostUnread = 64 << 20
	if _, err := io.CopyN(io.Discard, content, mostUnread); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return p, nil
}

// zipMagic begins a zip archive, as which Golly keeps some patterns with their rules.
const zipMagic = "PK\x03\x04"

func decodeContent(content *bufio.Reader, limit int64) (*Pattern, error) {
	if start, _ := content.Peek(len(zipMagic)); string(start) == zipMagic {
		return nil, errors.New("this is a zip archive; unpack it, and open the pattern that is in it")
	}
	for _, format := range formats {
		start, _ := content.Peek(len(format.magic))
		if format.magic != "" && string(start) == format.magic {
			return format.decodeBinary(content, limit)
		}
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
