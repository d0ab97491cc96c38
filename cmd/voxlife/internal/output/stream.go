package output

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"
)

// Stdout is the name that stands for standard output.
const Stdout = "-"

// pieceBytes is the most that is written to a stream at once. It is the size of a pipe's buffer on Linux.
const pieceBytes = 64 << 10

// patience is how long a stream may take over one piece after an interruption. A reader that is at work
// takes far less, and still gets all of its file.
const patience = time.Second

var errStalled = fmt.Errorf("%w while waiting for its reader", context.Canceled)

var interrupted, interrupt = context.WithCancel(context.Background())

// StopWaiting gives up, from here on, any stream that its reader does not open or has stopped reading.
// The write fails with an error that wraps [context.Canceled].
func StopWaiting() { interrupt() }

// standardStream returns the open file that path stands for, or nil. The names under /dev are links,
// and following one would replace the file to which the shell is appending.
func standardStream(path string) *os.File {
	switch path {
	case Stdout, "/dev/stdout", "/dev/fd/1":
		return os.Stdout
	case "/dev/stderr", "/dev/fd/2":
		return os.Stderr
	}
	return nil
}

// IsStdout reports whether path is a name for standard output.
func IsStdout(path string) bool { return standardStream(path) == os.Stdout }

// isStream reports whether writing to path may have to wait for a reader.
func isStream(path string) bool {
	if standardStream(path) != nil {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

// Describe returns an output's name as a message gives it.
func Describe(path string) string {
	if path == Stdout {
		return "standard output"
	}
	return path
}

// await makes a call that may block for ever. No system call of that kind can be cancelled on every platform,
// so one that is given up is left to end with the program.
func await[T any](call func() (T, error)) (T, error) {
	type result struct {
		value T
		err   error
	}
	done := make(chan result, 1)
	go func() {
		value, err := call()
		done <- result{value, err}
	}()
	select {
	case r := <-done:
		return r.value, r.err
	case <-interrupted.Done():
	}
	select {
	case r := <-done:
		return r.value, r.err
	case <-time.After(patience):
		var none T
		return none, errStalled
	}
}

func (p *Pending) openStream() (err error) {
	p.File, err = await(func() (*os.File, error) { return os.OpenFile(p.path, os.O_WRONLY, 0) })
	return err
}

func (p *Pending) closeStream() error {
	if p.stalled != nil || standardStream(p.path) != nil {
		return p.stalled
	}
	return p.Close()
}

// Write is the file's own, except that [StopWaiting] can cut it short.
func (p *Pending) Write(data []byte) (int, error) {
	if p.target != "" {
		return p.File.Write(data)
	}
	if p.stalled != nil {
		return 0, p.stalled
	}
	written := 0
	for piece := range slices.Chunk(data, pieceBytes) {
		piece = bytes.Clone(piece) // the write may outlast this call
		n, err := await(func() (int, error) { return p.File.Write(piece) })
		written += n
		if errors.Is(err, errStalled) {
			p.stalled = err
		}
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

// WriteString hides the file's own, which would bypass [Pending.Write].
func (p *Pending) WriteString(text string) (int, error) { return p.Write([]byte(text)) }

// ReadFrom hides the file's own, which would bypass [Pending.Write].
func (p *Pending) ReadFrom(r io.Reader) (int64, error) { return io.Copy(struct{ io.Writer }{p}, r) }
