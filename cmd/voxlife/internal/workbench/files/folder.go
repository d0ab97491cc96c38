package files

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/configs"
)

// An Entry is a file or a folder.
type Entry struct {
	Name  string
	IsDir bool
}

// A Folder is the listing of one. Its entries never change, so a copy is cheap and safe.
type Folder struct {
	Dir string
	// Entries has the folders first.
	Entries []Entry
	// Error says why the last folder that was asked for could not be read.
	Error string
}

// Enter goes to a folder, given in full or from the present one.
func (f *Folder) Enter(folder string) {
	folder = f.Resolve(folder)
	found, err := os.ReadDir(folder)
	if err != nil {
		f.Error = err.Error()
		return
	}
	var folders, files []Entry
	for _, entry := range found {
		if isFolder(filepath.Join(folder, entry.Name())) {
			folders = append(folders, Entry{Name: entry.Name(), IsDir: true})
		} else {
			files = append(files, Entry{Name: entry.Name()})
		}
	}
	*f = Folder{Dir: folder, Entries: slices.Concat(folders, files)}
}

// isFolder follows links.
func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Resolve returns the whole path of a name that was typed in this folder.
func (f *Folder) Resolve(path string) string {
	startsAtHome := path == "~" || strings.HasPrefix(path, "~/")
	if home, err := os.UserHomeDir(); err == nil && startsAtHome {
		path = home + path[1:]
	}
	if !filepath.IsAbs(path) {
		path, _ = filepath.Abs(filepath.Join(f.Dir, path))
	}
	return path
}

// Matching returns the entries whose names contain a text, in any letter case.
// Unless suffixes is nil, it leaves out hidden entries, and the files that have none of those endings.
func (f *Folder) Matching(text string, suffixes []string) []Entry {
	text = strings.ToLower(text)
	return slices.DeleteFunc(slices.Clone(f.Entries), func(entry Entry) bool {
		name := strings.ToLower(entry.Name)
		isKnown := slices.Contains(suffixes, filepath.Ext(name)) || strings.HasSuffix(name, ".gz")
		isUsual := !strings.HasPrefix(name, ".") && (entry.IsDir || isKnown)
		isListed := isUsual || suffixes == nil
		return !isListed || !strings.Contains(name, text)
	})
}

// PatternsDir returns the collection of an installed Golly, or "".
func PatternsDir() string {
	if installed := configs.GollyFolders(); len(installed) > 0 {
		return filepath.Join(installed[0], "Patterns")
	}
	return ""
}

// isGollys reports whether a file came with Golly, so that its folder is no place for the user's own.
func isGollys(path string) bool {
	return slices.ContainsFunc(configs.GollyFolders(), func(folder string) bool {
		return strings.HasPrefix(path, folder+string(filepath.Separator))
	})
}
