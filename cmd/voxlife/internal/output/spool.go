package output

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"path/filepath"

	"github.com/voxlife/voxlife/world/space"
)

// A Spool is a [space.Source] that keeps its cells in a temporary file. It lets cells pass from one form to another,
// such as from a file's to a world's, where memory cannot hold both.
//
// The file is a series of chunks, each a chunkHead and then the words of its planes. No other program reads it.
type Spool struct {
	file       *Pending
	bounds     space.Box
	chunks     int
	population int64
	err        error
}

type chunkHead struct {
	Box    space.Box
	Planes int64
}

// NewSpool copies cells to a temporary file in a folder.
func NewSpool(cells space.Source, folder string) (*Spool, error) {
	s := &Spool{file: &Pending{path: filepath.Join(folder, "a temporary file")}, bounds: cells.Bounds()}
	if err := s.file.openTemporary(); err != nil {
		return nil, s.file.explain(err)
	}
	_ = os.Remove(s.file.Name()) // so that not even a kill leaves it; on Windows this is left to Close
	if err := s.fill(cells); err != nil {
		return nil, s.file.Commit(err)
	}
	return s, nil
}

func (s *Spool) fill(cells space.Source) error {
	out := bufio.NewWriterSize(s.file, pieceBytes)
	var record []byte
	for chunk := range cells.Chunks() {
		s.chunks++
		s.population += chunk.Population()
		// Append fails only for a type that has no fixed size.
		record, _ = binary.Append(record[:0], binary.NativeEndian, chunkHead{chunk.Box(), int64(chunk.Planes())})
		for digit := range chunk.Planes() {
			record, _ = binary.Append(record, binary.NativeEndian, chunk.Plane(digit).Words)
		}
		if _, err := out.Write(record); err != nil {
			return err
		}
	}
	return out.Flush()
}

// Bounds implements [space.Source].
func (s *Spool) Bounds() space.Box { return s.bounds }

// Population lets a world choose tiles that suit the cells, as it does for [space.Cells].
func (s *Spool) Population() int64 { return s.population }

// Chunks implements [space.Source]. It ends early if the file cannot be read, so check [Spool.Err] after it.
func (s *Spool) Chunks() iter.Seq[*space.Grid] {
	return func(yield func(*space.Grid) bool) {
		in := bufio.NewReaderSize(io.NewSectionReader(s.file, 0, math.MaxInt64), pieceBytes)
		for range s.chunks {
			chunk, err := readChunk(in)
			if err != nil {
				s.err = fmt.Errorf("cannot read the cells back from a temporary file: %w", err)
				return
			}
			if !yield(chunk) {
				return
			}
		}
	}
}

func readChunk(in io.Reader) (*space.Grid, error) {
	var head chunkHead
	if err := binary.Read(in, binary.NativeEndian, &head); err != nil {
		return nil, err
	}
	chunk := space.NewGrid(head.Box)
	for digit := range int(head.Planes) {
		if err := binary.Read(in, binary.NativeEndian, chunk.Plane(digit).Words); err != nil {
			return nil, err
		}
	}
	return chunk, nil
}

// Err says why a visit to the chunks ended early, or is nil.
func (s *Spool) Err() error { return s.err }

// Close frees the file.
func (s *Spool) Close() { s.file.Abort() }
