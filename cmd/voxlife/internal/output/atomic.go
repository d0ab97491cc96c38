// Package output writes files so that a kill, a full disk or an error never leaves half of one.
package output

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Stdout is the name that stands for standard output.
const Stdout = "-"

// A Pending file is written beside its destination, and takes its place only on Commit.
type Pending struct {
	*os.File
	path, target string // as asked for, and with links followed; target is "" for a device or pipe
}

// Create starts a file. It fails now for whatever can be known to fail later.
func Create(path string) (*Pending, error) {
	p := &Pending{path: path, target: path}
	info, err := os.Stat(path)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return nil, p.explain(err)
	case err != nil:
	case info.IsDir():
		return nil, p.explain(errors.New("it is a folder"))
	case !info.Mode().IsRegular():
		p.target = ""
		p.File, err = os.OpenFile(path, os.O_WRONLY, 0)
		return p, p.explain(err)
	case info.Mode().Perm()&0o200 == 0:
		return nil, p.explain(errors.New("it is read-only"))
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		p.target = resolved
	}
	temporary := filepath.Join(filepath.Dir(p.target), fmt.Sprintf(".voxlife-%08x.part", rand.Uint32()))
	if p.File, err = os.OpenFile(temporary, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666); errors.Is(err, fs.ErrNotExist) {
		return nil, p.explain(fmt.Errorf("the folder %s does not exist", filepath.Dir(path)))
	} else if err != nil {
		return nil, p.explain(err)
	}
	if info != nil {
		_ = p.Chmod(info.Mode().Perm()) // some file systems have no modes
	}
	return p, nil
}

// explain names the destination, and not the temporary file.
func (p *Pending) explain(err error) error {
	if err == nil {
		return nil
	}
	if onPath := new(fs.PathError); errors.As(err, &onPath) {
		err = onPath.Err
	}
	return fmt.Errorf("cannot write %s: %w", p.path, err)
}

// Commit puts the file in place, unless failure says that writing it went wrong.
func (p *Pending) Commit(failure error) error {
	if p.target == "" {
		return p.explain(cmp.Or(failure, p.Close()))
	}
	if failure == nil {
		failure = p.Sync()
	}
	if failure = cmp.Or(failure, p.Close()); failure == nil {
		failure = os.Rename(p.Name(), p.target)
	}
	if failure != nil {
		_ = os.Remove(p.Name())
	}
	return p.explain(failure)
}

// Abort leaves the destination as it was. After Commit it does nothing.
func (p *Pending) Abort() { _ = p.Commit(fs.ErrClosed) }

// Write makes a file from what write produces.
func Write(path string, write func(io.Writer) error) error {
	buffered := func(w io.Writer) error {
		buffer := bufio.NewWriter(w)
		if err := write(buffer); err != nil {
			return err
		}
		return buffer.Flush()
	}
	if path == Stdout {
		return buffered(os.Stdout)
	}
	p, err := Create(path)
	if err != nil {
		return err
	}
	return p.Commit(buffered(p))
}

// WriteText makes a file of a text.
func WriteText(path, text string) error {
	return Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// Writable says why a file could not be made at path, or is nil.
func Writable(path string) error {
	if info, err := os.Stat(path); path == Stdout || err == nil && info.Mode()&fs.ModeNamedPipe != 0 {
		return nil // opening a pipe to test it would end its reader
	}
	p, err := Create(path)
	if err == nil {
		p.Abort()
	}
	return err
}
