package patterns

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

// axisMarks[a-1] moves on along axis a, and back to the start on the axes before it.
const axisMarks = "$/%&@"

// decodeRLE reads RLE with a header, and takes whatever comes before that as comments.
func decodeRLE(t *text, limit int64) (*Pattern, error) {
	p := &Pattern{Dims: 2}
	var corner space.Point
	for line, ok := t.next(); ok; line, ok = t.next() {
		if rleHeader.MatchString(line) {
			if err := p.readHeader(t, line); err != nil {
				return nil, t.at(err)
			}
			break
		}
		if err := p.readPreamble(line, &corner); err != nil {
			return nil, t.at(err)
		}
	}
	return p.readRuns(t, corner, limit)
}

// decodeBareRLE reads RLE with no header. It is 3D if it has the mark for a plane.
func decodeBareRLE(t *text, limit int64) (*Pattern, error) {
	p := &Pattern{Dims: 2}
	var corner space.Point
	for {
		head, _ := t.Peek(sniffBytes)
		head = bytes.TrimLeft(head, spaces)
		if !bytes.HasPrefix(head, []byte("#")) {
			if data, _, _ := bytes.Cut(head, []byte("!")); bytes.ContainsRune(data, '/') {
				p.Dims = 3
			}
			return p.readRuns(t, corner, limit)
		}
		line, ok := t.next()
		if err := p.readPreamble(line, &corner); err != nil || !ok {
			return nil, t.at(err)
		}
	}
}

// readRuns reads the data up to "!", and finishes the pattern.
func (p *Pattern) readRuns(t *text, corner space.Point, limit int64) (*Pattern, error) {
	r := runReader{canvas: newCanvas(p.Dims, limit), corner: corner, at: corner}
	t.line++
	for lineStart := true; ; {
		buffered, _ := t.Peek(t.Buffered())
		if n := r.skim(buffered); n > 0 {
			_, _ = t.Discard(n)
			lineStart = false
		}
		c, _, err := t.ReadRune()
		if errors.Is(err, io.EOF) {
			p.CutShort = r.fallsShortOf(p.Size)
			c = '!'
		} else if err != nil {
			return nil, err
		}
		if c == '#' && lineStart {
			comment, _ := t.restOfLine()
			p.readTagged("#" + comment)
			continue
		}
		if err := r.take(c); err != nil {
			return nil, t.at(err)
		}
		if c == '!' {
			break
		}
		lineStart = c == '\n' || lineStart && strings.ContainsRune(spaces, c)
		if c == '\n' {
			t.line++
		}
	}
	if err := p.readRuleText(t, limit); err != nil {
		return nil, err
	}
	p.Cells = r.Cells
	if p.Placed {
		return p, nil
	}
	return p.unplaced(r.Cells), nil
}

// A runReader draws the runs of RLE, which it takes a character at a time.
type runReader struct {
	canvas
	corner, at space.Point
	count      int64
	prefix     rune // a p to y that may begin a state above 24
	// Short runs gather in one word of the present row, which is far faster than storing each.
	word     [64]uint8
	live     uint64 // more cells of that word, in state 1
	wordAt   space.Point
	gathered bool
}

// fallsShortOf reports whether the runs stop in the middle of one, or before the last row or plane of a stated size.
func (r *runReader) fallsShortOf(size space.Point) bool {
	last := r.Dims() - 1
	return r.count > 0 || r.at[last]-r.corner[last] < size[last]-1
}

// skim takes the digits, and the short runs of b and o, that data begins with, and returns their length.
// Large files are mostly those.
func (r *runReader) skim(data []byte) (n int) {
	x, count := r.at[0]-r.wordAt[0], r.count
	if !r.gathered || r.prefix != 0 {
		return 0
	}
	for ; n < len(data) && count < 64; n++ {
		c := data[n]
		if c >= '0' && c <= '9' {
			count = 10*count + int64(c-'0')
			continue
		}
		end := x + max(count, 1)
		if c != 'b' && c != 'o' || end > 64 {
			break
		}
		r.live |= -uint64(c&1) >> ((64 - (end - x)) & 63) << (x & 63) // of b and o, only o is odd
		x, count = end, 0
	}
	r.at[0], r.count = r.wordAt[0]+x, count
	return n
}

// stateLetters is how many states A to X stand for. Each prefix from p on adds as many again.
const stateLetters = 24

func isDigit(c rune) bool       { return c >= '0' && c <= '9' }
func isStateLetter(c rune) bool { return c >= 'A' && c <= 'X' }
func isStatePrefix(c rune) bool { return c >= 'p' && c <= 'y' }

// strandsPrefix reports whether c would leave a prefix without its letter. In RLE that prefix is then a live cell.
func (r *runReader) strandsPrefix(c rune) bool { return r.prefix != 0 && !isStateLetter(c) }

func (r *runReader) take(c rune) error {
	if r.prefix != 0 {
		prefix := r.prefix
		r.prefix = 0
		if isStateLetter(c) {
			return r.cells(stateLetters*(prefix-'p'+1) + c - 'A' + 1)
		}
		if err := r.cells(1); err != nil {
			return err
		}
	}
	switch {
	case isDigit(c):
		if r.count > space.MaxCoordinate/10 {
			return errOutOfRange
		}
		r.count = 10*r.count + int64(c-'0')
	case c == 'b' || c == '.':
		return r.cells(0)
	case c == 'o' || c == 'z':
		return r.cells(1)
	case isStateLetter(c):
		return r.cells(c - 'A' + 1)
	case isStatePrefix(c):
		r.prefix = c
	case strings.ContainsRune(axisMarks, c):
		r.flush()
		axis := strings.IndexRune(axisMarks, c) + 1
		copy(r.at[:axis], r.corner[:])
		return r.advance(axis)
	case c == '!':
		r.flush()
	case !strings.ContainsRune(spaces, c):
		return fmt.Errorf("%q is not RLE; cells are b, o, . or A to X, and $ ends a row", c)
	}
	return nil
}

func (r *runReader) advance(axis int) error {
	r.at[axis] += max(r.count, 1)
	r.count = 0
	if r.at[axis] > space.MaxCoordinate+1 {
		return errOutOfRange
	}
	return nil
}

func (r *runReader) cells(state rune) error {
	if state > 255 {
		return fmt.Errorf("state %d is above the limit of 255", state)
	}
	length, within := max(r.count, 1), r.at[0]&63
	switch {
	case state == 0:
	case r.gathered && r.at[0]-within == r.wordAt[0] && within+length <= 64:
		for x := range r.word[within : within+length] {
			r.word[within+int64(x)] = uint8(state)
		}
	default:
		if err := r.beginWord(space.Run{Start: r.at, Length: length, State: uint8(state)}); err != nil {
			return err
		}
	}
	return r.advance(0)
}

// beginWord stores a run that leaves the gathered word, and starts gathering the word in which it ends.
func (r *runReader) beginWord(run space.Run) error {
	for axis := r.Dims(); axis < space.MaxDims; axis++ {
		if r.at[axis] != 0 {
			return fmt.Errorf("the cells go along axis %c, but the header gives no %[1]c = size", space.AxisNames[axis])
		}
	}
	r.flush()
	end, store := run.Start[0]+run.Length, r.add
	if run.Start[0]&^63 == (end-1)&^63 { // the next flush stores all of it
		store = r.check
	}
	if err := store(run); err != nil {
		return err
	}
	r.wordAt, r.word, r.gathered = run.Start, [64]uint8{}, true
	r.wordAt[0] = (end - 1) &^ 63
	for x := max(run.Start[0], r.wordAt[0]); x < end; x++ {
		r.word[x&63] = run.State
	}
	return nil
}

func (r *runReader) flush() {
	if r.gathered {
		for i := 0; r.live != 0; i, r.live = i+8, r.live>>8 {
			binary.LittleEndian.PutUint64(r.word[i:], binary.LittleEndian.Uint64(r.word[i:])|bitsToBytes(uint8(r.live)))
		}
		r.WriteWord(r.wordAt, &r.word)
	}
	r.gathered = false
}

// bitsToBytes gives each of eight bits a byte of its own.
func bitsToBytes(eight uint8) uint64 {
	const everyByte = 0x0101010101010101
	return (uint64(eight)*everyByte&0x8040201008040201 + 0x7f*everyByte) >> 7 & everyByte
}
