package patterns

import (
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// notUTF8 holds the bytes that are no part of a UTF-8 character.
var notUTF8 = runes.Predicate(func(r rune) bool { return r == utf8.RuneError })

// PlainText returns r as UTF-8, with no byte-order mark, and with LF at the end of each line.
// It takes UTF-8, Windows-1252, any mix of the two, and UTF-16 that has a byte-order mark.
func PlainText(r io.Reader) io.Reader {
	return transform.NewReader(r, transform.Chain(
		unicode.BOMOverride(transform.Nop),
		asciiShortcut{runes.If(notUTF8, charmap.Windows1252.NewDecoder(), unicode.UTF8.NewDecoder())},
		new(lineEnds),
	))
}

// An asciiShortcut copies a buffer of plain ASCII, which its Transformer would go through character by character
// and leave as it is. That would double the time that a large RLE file takes to load.
type asciiShortcut struct{ transform.Transformer }

func (s asciiShortcut) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	var usedBits byte
	for _, c := range src {
		usedBits |= c
	}
	if usedBits < utf8.RuneSelf {
		return transform.Nop.Transform(dst, src, atEOF)
	}
	return s.Transformer.Transform(dst, src, atEOF)
}

// lineEnds turns CR and CRLF into LF.
type lineEnds struct{ afterReturn bool }

func (l *lineEnds) Reset() { l.afterReturn = false }

func (l *lineEnds) Transform(dst, src []byte, _ bool) (written, read int, err error) {
	if !l.afterReturn && len(src) <= len(dst) && bytes.IndexByte(src, '\r') < 0 {
		return copy(dst, src), len(src), nil
	}
	for ; read < len(src); read++ {
		if written == len(dst) {
			return written, read, transform.ErrShortDst
		}
		c := src[read]
		endsCRLF := c == '\n' && l.afterReturn
		l.afterReturn = c == '\r'
		if endsCRLF {
			continue
		}
		if c == '\r' {
			c = '\n'
		}
		dst[written] = c
		written++
	}
	return written, read, nil
}
