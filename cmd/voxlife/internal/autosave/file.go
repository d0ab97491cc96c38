// Package autosave keeps copies of unsaved work, and finds those that a window has left behind.
//
// A window holds a lock beside each of its autosaves. The system releases the lock however the process ends,
// so an autosave whose lock is free or missing has no owner.
package autosave

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	namePrefix    = "autosave-"
	nameExtension = ".voxlife"
	lockExtension = ".lock"
)

// A File is the autosave of one document. Only one goroutine at a time may use it.
type File struct {
	dir string
	// path and lock are set from the first write until the file is released. No path is used twice,
	// so a file that has lost its owner never gets another.
	path string
	lock *flock.Flock
}

// NewFile returns an autosave in a folder. Nothing is made until it is written.
func NewFile(dir string) *File { return &File{dir: dir} }

// Write has write make or replace the file, which it must do atomically.
func (f *File) Write(write func(path string) error) error {
	if err := os.MkdirAll(f.dir, 0o700); err != nil {
		return err
	}
	if f.path == "" {
		f.path = filepath.Join(f.dir, namePrefix+rand.Text()+nameExtension)
		f.lock = flock.New(f.path + lockExtension)
	}
	// On a file system with no locks the work is still saved, and another window may offer it too soon.
	_, _ = f.lock.TryLock()
	return write(f.path)
}

// Adopt makes an orphan this file, so that no other window offers it.
func (f *File) Adopt(orphan Orphan) error {
	err := f.Write(func(path string) error { return os.Rename(orphan.Path, path) })
	if err == nil {
		removeLock(orphan.Path)
	}
	return err
}

// Remove deletes the file, if there is one.
func (f *File) Remove() {
	if f.path != "" {
		_ = os.Remove(f.path) // at worst, the next window offers work that is saved already
	}
	f.Release()
}

// Release leaves the file for the next window to offer.
func (f *File) Release() {
	if f.path == "" {
		return
	}
	_ = f.lock.Unlock() // the end of the process would do as well
	removeLock(f.path)
	f.path = ""
	f.lock = nil
}

func removeLock(path string) {
	_ = os.Remove(path + lockExtension) // there may be none
}

// An Orphan is an autosave that no window owns.
type Orphan struct {
	Path    string
	Written time.Time
}

// Orphans lists those in a folder, newest first.
func Orphans(dir string) []Orphan {
	entries, _ := os.ReadDir(dir) // the folder is made by the first autosave
	var orphans []Orphan
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		isAutosave := strings.HasPrefix(entry.Name(), namePrefix) && strings.HasSuffix(entry.Name(), nameExtension)
		if !isAutosave || isOwned(path) {
			continue
		}
		if info, err := entry.Info(); err == nil {
			orphans = append(orphans, Orphan{Path: path, Written: info.ModTime()})
		}
	}
	slices.SortFunc(orphans, func(a, b Orphan) int { return b.Written.Compare(a.Written) })
	return orphans
}

// isOwned asks for a shared lock, so that two windows that start together do not take each other for the owner.
func isOwned(path string) bool {
	lock := flock.New(path+lockExtension, flock.SetFlag(os.O_RDONLY))
	free, err := lock.TryRLock()
	_ = lock.Unlock()
	return err == nil && !free
}

// Discard deletes the orphan. Another window may have dealt with it first, which is no error.
func (o Orphan) Discard() error {
	if err := os.Remove(o.Path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	removeLock(o.Path)
	return nil
}
