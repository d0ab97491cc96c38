package patterns

import (
	"errors"
	"fmt"
	"strings"
)

// sniffBytes is how much of a file may be looked at to recognize it.
const sniffBytes = 256 << 10

// A reader recognizes a text format in one way, and reads what it has recognized.
type reader struct {
	evidence evidence
	matches  func(head *textHead) bool
	decode   decoder
}

// A decoder reads a text from its start. It must stop before its cells take more than limit bytes.
type decoder func(t *text, limit int64) (*Pattern, error)

// Evidence is how surely a reader's match shows the format. Texts from the wild often match several readers,
// as when a description quotes RLE, so the readers are tried from the strongest evidence to the weakest.
type evidence int

const (
	// bySignature is a first line, or a first line after the comments, that no other format has.
	bySignature evidence = iota
	// byHeader is a line that is special to the format, however much comes before it.
	byHeader
	// byOpening is a first line that is usual in the format, but that people also put above others.
	byOpening
	// byRows is cells in the format's notation, with nothing to announce them.
	byRows
	// byKeyword is a word of the format anywhere in the text.
	byKeyword
	// byGuess is whatever might be the format, if nothing else will have it.
	byGuess
)

// A textHead is the start of a text, by which it is recognized. Its lines are tidied, and none is blank or a fence.
type textHead struct {
	first string
	// body is the lines that do not begin with #. There may be none.
	body []string
	// full says that the text may go on past what is seen here.
	full bool
	// binary says that it has a zero byte, and so is hardly text.
	binary bool
}

func newTextHead(start string) *textHead {
	head := &textHead{full: len(start) == sniffBytes, binary: strings.ContainsRune(start, 0)}
	for line := range strings.Lines(start) {
		line = tidy(line)
		if isFence(line) {
			continue
		}
		if head.first == "" {
			head.first = line
		}
		if line != "" && line[0] != '#' {
			head.body = append(head.body, line)
		}
	}
	return head
}

// startsWith returns a test for a first line that has a prefix, in any letter case.
func startsWith(prefix string) func(*textHead) bool {
	return func(head *textHead) bool { return hasPrefixFold(head.first, prefix) }
}

// recognize picks the decoder for a text by its start.
func recognize(start string) (decoder, error) {
	head := newTextHead(start)
	if head.first == "" {
		return nil, errors.New("the file is empty")
	}
	for strength := bySignature; strength <= byGuess; strength++ {
		for _, format := range formats {
			for _, r := range format.readers {
				if r.evidence == strength && r.matches(head) {
					return r.decode, format.refusal
				}
			}
		}
	}
	return nil, fmt.Errorf("this is in no format that Voxlife reads: it begins %q; the formats of patterns are %s",
		brief(head.first), strings.Join(ReadSuffixes(), " "))
}
