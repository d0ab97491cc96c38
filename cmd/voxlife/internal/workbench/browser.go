package workbench

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/configs"
)

// A Browser is the state of the file dialog.
type Browser struct {
	Title  string
	Saving bool
	Dir    string
	// Name is the file's name or path, as typed.
	Name string
	// Filter keeps only the names that contain it. Unless ShowAll, they must also be of a known format.
	Filter  string
	ShowAll bool
	Error   string

	entries   []BrowserEntry
	extension string // added to a name that has none
	choose    func(path string)
}

// A BrowserEntry is a file or a folder.
type BrowserEntry struct {
	Name  string
	IsDir bool
}

// browse opens the dialog: for saving if there is a name to suggest.
func (b *Workbench) browse(title, name string, choose func(path string)) {
	b.Browser = &Browser{Title: title, Saving: name != "", Name: name, extension: filepath.Ext(name), choose: choose}
	b.Browser.Enter(filepath.Dir(b.Path))
}

// Enter goes to a folder, given in full or from the present one.
func (d *Browser) Enter(folder string) {
	folder = d.resolve(folder)
	files, err := os.ReadDir(folder)
	if d.Error = ""; err != nil {
		d.Error = err.Error()
		return
	}
	d.Dir, d.entries = folder, nil
	for _, file := range files {
		info, err := os.Stat(filepath.Join(folder, file.Name()))
		d.entries = append(d.entries, BrowserEntry{file.Name(), err == nil && info.IsDir()})
	}
	slices.SortStableFunc(d.entries, func(a, b BrowserEntry) int { return strings.Compare(fmt.Sprint(b.IsDir), fmt.Sprint(a.IsDir)) })
}

func (d *Browser) resolve(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		path = home + path[1:]
	}
	if !filepath.IsAbs(path) {
		path, _ = filepath.Abs(filepath.Join(d.Dir, path))
	}
	return path
}

// Entries lists the folder, with the folders in it first.
func (d *Browser) Entries() []BrowserEntry {
	known := append(configs.Suffixes(), ".gz", ".png")
	return slices.DeleteFunc(slices.Clone(d.entries), func(e BrowserEntry) bool {
		name := strings.ToLower(e.Name)
		usual := name[0] != '.' && (e.IsDir || slices.Contains(known, filepath.Ext(name)))
		return !strings.Contains(name, strings.ToLower(d.Filter)) || !usual && !d.ShowAll
	})
}

// AcceptBrowser acts on the name in the dialog: it enters a folder, and asks before replacing a file.
func (b *Workbench) AcceptBrowser() {
	d := b.Browser
	if d == nil || strings.TrimSpace(d.Name) == "" {
		return
	}
	path := d.resolve(strings.TrimSpace(d.Name))
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		d.Enter(path)
		d.Name = ""
		return
	}
	if filepath.Ext(path) == "" {
		path += d.extension
	}
	choose := func() {
		b.Browser = nil
		d.choose(path)
	}
	switch _, err := os.Stat(path); {
	case err == nil && d.Saving:
		b.Question = &Question{filepath.Base(path) + " exists already.", []Choice{{"Replace", choose}}}
	case err != nil && !d.Saving:
		d.Error = "There is no file " + path
	default:
		choose()
	}
}
