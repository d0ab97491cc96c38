package film

import (
	"bufio"
	"compress/lzw"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"io"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
)

var gifFormat = format{suffix: ".gif", noun: "a GIF", start: startGIF, notes: gifNotes}

// A gifFilm makes two passes, since its palette depends on every frame: the pictures are counted on their way to a
// spool, and encoded from it at the end. It writes the format itself because image/gif needs all frames in memory.
type gifFilm struct {
	tally
	path   string
	fps    float64
	colors *histogram
	spool  *spool
}

func startGIF(path string, size image.Point, fps float64, _ int64) (Film, error) {
	if err := output.Writable(path); err != nil {
		return nil, err
	}
	f := &gifFilm{tally: tally{size: size}, path: path, fps: fps, colors: new(histogram)}
	var err error
	f.spool, err = newSpool(filepath.Dir(path))
	if err != nil {
		return nil, f.explain(err)
	}
	return f, nil
}

// explain names the film, and not its spool.
func (f *gifFilm) explain(err error) error {
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = onPath.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}

func (f *gifFilm) Add(rows *image.RGBA) error {
	if err := f.add(rows); err != nil {
		return f.explain(err)
	}
	for y := rows.Rect.Min.Y; y < rows.Rect.Max.Y; y++ {
		f.colors.add(row(rows, y))
		if _, err := f.spool.Write(row(rows, y)); err != nil {
			return f.explain(err)
		}
	}
	return nil
}

func (f *gifFilm) Abort() { f.spool.discard() }

func (f *gifFilm) Finish() error {
	defer f.spool.discard()
	if err := f.complete(); err != nil {
		return f.explain(err)
	}
	pixels, err := f.spool.rewind()
	if err != nil {
		return f.explain(err)
	}
	return output.Write(f.path, func(w io.Writer) error { return f.encode(w, pixels) })
}

// The parts of GIF89a that a film uses.
const (
	gifSignature   = "GIF89a"
	gifFullPalette = 0x87 // a global color table of 256 entries
	gifLoopForEver = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifControl     = "\x21\xf9\x04"
	gifTransparent = 0x01
	gifImage       = 0x2c
	gifIndexBits   = 8
	gifMaxBlock    = 255
	gifTrailer     = 0x3b
)

func (f *gifFilm) encode(w io.Writer, pixels io.Reader) error {
	colors := f.colors.palette()
	if _, err := w.Write(f.fileHeader(colors)); err != nil {
		return err
	}
	for frame := range f.frames() {
		if _, err := w.Write(f.frameHeader(frame)); err != nil {
			return err
		}
		if err := f.encodePixels(w, pixels, colors); err != nil {
			return err
		}
	}
	_, err := w.Write([]byte{gifTrailer})
	return err
}

func (f *gifFilm) appendSize(header []byte) []byte {
	header = binary.LittleEndian.AppendUint16(header, uint16(f.size.X))
	return binary.LittleEndian.AppendUint16(header, uint16(f.size.Y))
}

func (f *gifFilm) fileHeader(colors *palette) []byte {
	const squarePixels = 0
	header := f.appendSize([]byte(gifSignature))
	header = append(header, gifFullPalette, transparentIndex, squarePixels)
	for _, c := range colors.colors {
		header = append(header, c.R, c.G, c.B)
	}
	if f.frames() > 1 {
		header = append(header, gifLoopForEver...)
	}
	return header
}

func (f *gifFilm) frameHeader(frame int) []byte {
	const endOfBlocks, noLocalPalette = 0, 0
	flags := byte(gifTransparent)
	if f.colors.seeThrough { // or each frame would show through the next
		flags |= gif.DisposalBackground << 2
	}
	header := append([]byte(gifControl), flags)
	header = binary.LittleEndian.AppendUint16(header, uint16(delay(frame, f.fps)))
	header = append(header, transparentIndex, endOfBlocks)
	header = append(header, gifImage, 0, 0, 0, 0) // at the top left corner
	return append(f.appendSize(header), noLocalPalette, gifIndexBits)
}

// encodePixels reads one frame, and writes it compressed, ending with an empty block.
func (f *gifFilm) encodePixels(w io.Writer, pixels io.Reader, colors *palette) error {
	blocks := bufio.NewWriterSize(blockWriter{w}, gifMaxBlock)
	compressor := lzw.NewWriter(blocks, lzw.LSB, gifIndexBits)
	row, indexes := make([]uint8, bytesPerPixel*f.size.X), make([]uint8, f.size.X)
	for range f.size.Y {
		if _, err := io.ReadFull(pixels, row); err != nil {
			return err
		}
		colors.convert(indexes, row)
		if _, err := compressor.Write(indexes); err != nil {
			return err
		}
	}
	if err := compressor.Close(); err != nil {
		return err
	}
	if err := blocks.Flush(); err != nil {
		return err
	}
	_, err := w.Write([]byte{0})
	return err
}

// A blockWriter cuts data into GIF's blocks, each of which starts with its length.
type blockWriter struct{ w io.Writer }

func (b blockWriter) Write(data []byte) (int, error) {
	for block := range slices.Chunk(data, gifMaxBlock) {
		if _, err := b.w.Write(append([]byte{byte(len(block))}, block...)); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}
