package patterns

import (
	"bytes"
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/voxlife/voxlife/world/space"
)

// The folder xlockmore has the rest of the ships in that program's list, and found those that Voxlife's own search
// has turned up and that list lacks.
//
//go:embed library
var libraryFiles embed.FS

// An Entry is one pattern of a list. In the library, its Author is its finder, and its first comment describes it.
type Entry struct {
	*Pattern
	// Key is the name that opens it.
	Key      string
	Category string
	// Claim is what it does, such as "period 4, moves 1,1" or "settles at 1103 with 116 cells".
	Claim string
	// Code is the apgcode of one that repeats, if the list gives it.
	Code string
}

// ListedUnder returns the rules under which a published list has an entry of the library, if any has.
func (e Entry) ListedUnder() []string {
	listed := e.labelled("listed under")
	if listed == "" {
		return nil
	}
	return strings.Split(listed, "; ")
}

// labelled returns what follows a label and a colon in one of the comments, or "".
func (e Entry) labelled(label string) string {
	for _, comment := range e.Comments {
		if text, found := strings.CutPrefix(comment, label+": "); found {
			return text
		}
	}
	return ""
}

// categories is in the order of the library.
var categories = []string{"spaceship", "oscillator", "still life", "gun", "puffer", "methuselah"}

// Library returns the embedded patterns, by category, and in each the best known first. They must not be changed.
func Library() []Entry { return library() }

var library = sync.OnceValue(func() []Entry {
	var files []string
	for _, folder := range []string{"library", "library/xlockmore", "library/found"} {
		inFolder, _ := fs.Glob(libraryFiles, folder+"/*.rle")
		files = append(files, inFolder...)
	}
	entries := make([]Entry, len(files))
	for i, file := range files {
		data, _ := libraryFiles.ReadFile(file)
		p, err := decodeRLE(newText(bytes.NewReader(data), len(data)), space.NoLimit)
		if err != nil {
			panic("patterns: the embedded " + file + " is broken: " + err.Error())
		}
		entries[i] = Entry{Pattern: p, Key: strings.TrimSuffix(path.Base(file), ".rle")}
		entries[i].Category, entries[i].Claim, _ = strings.Cut(p.Comments[1], ": ")
		entries[i].Code = entries[i].labelled("code")
	}
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return slices.Index(categories, a.Category) - slices.Index(categories, b.Category)
	})
	return entries
})
