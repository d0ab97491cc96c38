package film

import (
	"io"
	"os"

	"github.com/klauspost/compress/flate"
)

// A spool keeps bytes on disk, compressed, to be read back once.
type spool struct {
	*flate.Writer
	file *os.File
	// unlinked says that the file has no name left, so that even a kill leaves nothing behind. Windows forbids that.
	unlinked bool
}

// newSpool prefers the folder given, since the system's temporary one may be kept in memory.
func newSpool(folder string) (*spool, error) {
	const pattern = ".voxlife-*.frames"
	file, err := os.CreateTemp(folder, pattern)
	if err != nil {
		file, err = os.CreateTemp("", pattern)
	}
	if err != nil {
		return nil, err
	}
	writer, _ := flate.NewWriter(file, flate.BestSpeed) // only a wrong level fails
	return &spool{Writer: writer, file: file, unlinked: os.Remove(file.Name()) == nil}, nil
}

// rewind ends the writing, and returns all that was written.
func (s *spool) rewind() (io.Reader, error) {
	if err := s.Close(); err != nil {
		return nil, err
	}
	if _, err := s.file.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	return flate.NewReader(s.file), nil
}

func (s *spool) discard() {
	firstTime := s.file.Close() == nil
	if firstTime && !s.unlinked {
		_ = os.Remove(s.file.Name())
	}
}
