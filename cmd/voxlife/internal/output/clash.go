package output

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// maxLinks ends a loop of links. It is above every system's own limit, so opening such a path fails first.
const maxLinks = 255

// followLinks returns the name that a link, or a chain of them, leads to, whether or not a file has that name.
// It never cleans a path, since link/.. need not be the folder that holds link.
func followLinks(path string) string {
	for range maxLinks {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(next) {
			folder, _ := filepath.Split(path)
			next = folder + next
		}
		path = next
	}
	return path
}

func stat(path string) (fs.FileInfo, error) {
	if stream := standardStream(path); stream != nil {
		return stream.Stat()
	}
	return os.Stat(path)
}

// sameFile reports whether two paths lead to one file, which need not exist yet.
// A device, such as a terminal or /dev/null, holds nothing that could be lost, and is never the same as another.
func sameFile(a, b string) bool {
	infoA, errA := stat(a)
	infoB, errB := stat(b)
	if errA == nil || errB == nil {
		return errA == nil && errB == nil && os.SameFile(infoA, infoB) && infoA.Mode()&fs.ModeCharDevice == 0
	}
	folderA, nameA := filepath.Split(followLinks(a))
	folderB, nameB := filepath.Split(followLinks(b))
	ignoresCase := runtime.GOOS == "windows" || runtime.GOOS == "darwin"
	if nameA != nameB && (!ignoresCase || !strings.EqualFold(nameA, nameB)) {
		return false
	}
	infoA, errA = os.Stat(cmp.Or(folderA, "."))
	infoB, errB = os.Stat(cmp.Or(folderB, "."))
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// A Sequence is the numbers that a command puts in its numbered outputs:
// First, every Step after it, and Last. A Step of 0 gives Last alone.
type Sequence struct{ First, Step, Last int64 }

func (s Sequence) has(n int64) bool {
	isOnTheWay := s.Step > 0 && n >= s.First && n < s.Last
	return n == s.Last || isOnTheWay && (n-s.First)%s.Step == 0
}

// Reaches returns a number with which the output at path is written to file, however either is spelt.
// For an output with no counter, that is Last.
func (s Sequence) Reaches(path, file string) (n int64, ok bool) {
	if !IsNumbered(path) {
		return s.Last, sameFile(path, file)
	}
	// A sequence may be too long to walk. A member that is file has its name, or else is a link that exists.
	names := []string{filepath.Base(followLinks(file))}
	folder, _ := filepath.Split(path)
	entries, _ := os.ReadDir(cmp.Or(folder, ".")) // Check reports a folder that is missing
	for _, entry := range entries {
		if entry.Type()&fs.ModeSymlink != 0 {
			names = append(names, entry.Name())
		}
	}
	for _, name := range names {
		if n, ok := numberIn(name, path); ok && s.has(n) && sameFile(Numbered(path, n), file) {
			return n, true
		}
	}
	return 0, false
}

// CheckDistinct says which output would be written over another, or is nil.
// Two may share a file where they would write the same thing in it, as -o a.rle -o ./a.rle do.
func (s Sequence) CheckDistinct(paths []string) error {
	// Where two numbered outputs meet, as f%d and f1%d do, one of them is nearly always at an end of the sequence.
	for _, path := range paths {
		ends := []int64{s.Last}
		if IsNumbered(path) && s.has(s.First) {
			ends = append(ends, s.First)
		}
		for _, other := range slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return p == path }) {
			for _, end := range ends {
				file := Numbered(path, end)
				n, shared := s.Reaches(other, file)
				if shared && (n != end || suffix(other) != suffix(path)) {
					return fmt.Errorf("-o %s and -o %s would both write %s; give each a file of its own",
						path, other, Describe(file))
				}
			}
		}
	}
	return nil
}

// Overwrites reports whether writing to path, with any % taken as it stands, would replace a file that was read.
// The input [Stdout] stands for standard input.
func Overwrites(path, input string) bool {
	read, err := os.Stat(input)
	if input == Stdout {
		read, err = os.Stdin.Stat()
	}
	if err != nil || !read.Mode().IsRegular() {
		return false
	}
	written, err := stat(path)
	return err == nil && os.SameFile(read, written)
}
