// Package output writes files so that a kill, a full disk or an error never leaves half of one.
package output

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/rogpeppe/go-internal/robustio"
)

// A Pending file is written beside its destination, and takes its place only on Commit.
// A stream (standard output, a pipe or a device) cannot be replaced, so it is written directly.
type Pending struct {
	*os.File
	path   string // as asked for
	target string // with links followed; "" for a stream
	// stalled is set once a write to a stream has been given up. That write may still be under way.
	stalled error
}

// unfinished holds every temporary file that exists.
var unfinished = struct {
	sync.Mutex
	files map[*os.File]bool
}{files: map[*os.File]bool{}}

// Create starts a file. It fails now for whatever can be known to fail later.
func Create(path string) (*Pending, error) {
	p := &Pending{path: path}
	if err := p.open(); err != nil {
		return nil, p.explain(err)
	}
	return p, nil
}

func (p *Pending) open() error {
	p.File = standardStream(p.path)
	if p.File != nil {
		return nil
	}
	info, err := os.Stat(p.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return p.openTemporary()
	case err != nil:
		return err
	case info.IsDir():
		return errors.New("it is a folder")
	case !info.Mode().IsRegular():
		return p.openStream()
	case info.Mode().Perm()&0o200 == 0:
		return errors.New("it is read-only")
	}
	if err := p.openTemporary(); err != nil {
		return err
	}
	_ = p.Chmod(info.Mode().Perm()) // some file systems have no modes
	return nil
}

func (p *Pending) openTemporary() error {
	p.target = followLinks(p.path)
	removeStaleParts(p.target)
	name := newPartPath(p.target, os.Getpid())

	unfinished.Lock()
	defer unfinished.Unlock()
	file, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the folder %s does not exist", filepath.Dir(p.target))
	}
	if err != nil {
		return err
	}
	p.File = file
	unfinished.files[file] = true
	return nil
}

// explain names the destination, and not the temporary file.
func (p *Pending) explain(err error) error {
	if err == nil {
		return nil
	}
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = onPath.Err
	} else if onRename, ok := errors.AsType[*os.LinkError](err); ok {
		err = onRename.Err
	}
	return fmt.Errorf("cannot write %s: %w", Describe(p.path), err)
}

// Commit puts the file in place, unless failure says that writing it went wrong.
func (p *Pending) Commit(failure error) error {
	if p.target == "" {
		return p.explain(cmp.Or(failure, p.closeStream()))
	}
	if failure == nil {
		failure = p.Sync()
	}
	failure = cmp.Or(failure, p.Close())

	unfinished.Lock()
	defer unfinished.Unlock()
	delete(unfinished.files, p.File)
	if failure == nil {
		// On Windows a virus scanner or an indexer may hold either file for a moment, so this tries again.
		failure = robustio.Rename(p.Name(), p.target)
	}
	if failure != nil {
		_ = robustio.RemoveAll(p.Name())
	}
	return p.explain(failure)
}

// Abort leaves the destination as it was. After Commit it does nothing.
func (p *Pending) Abort() { _ = p.Commit(fs.ErrClosed) }

// Exit ends the program from any goroutine, and leaves no temporary file behind.
func Exit(status int) {
	unfinished.Lock() // for good, so that no other file is started or put in place
	for file := range unfinished.files {
		_ = file.Close() // Windows cannot remove an open file
		_ = os.Remove(file.Name())
	}
	os.Exit(status)
}

// Write makes a file from what write produces.
func Write(path string, write func(io.Writer) error) error {
	p, err := Create(path)
	if err != nil {
		return err
	}
	buffer := bufio.NewWriterSize(p, pieceBytes)
	if err := write(buffer); err != nil {
		return p.Commit(err)
	}
	return p.Commit(buffer.Flush())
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
	if info, err := os.Stat(path); err == nil && info.Mode()&fs.ModeNamedPipe != 0 {
		return nil // opening a pipe to test it would end its reader
	}
	p, err := Create(path)
	if err == nil {
		p.Abort()
	}
	return err
}
