package files

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/message"
	"github.com/voxlife/voxlife/configs"
)

// A Form is what the user has typed into the file dialog.
type Form struct {
	// Name is the file's name or path.
	Name string
	// Filter keeps only the names that contain it. Unless ShowAll, they must also be of a known format.
	Filter  string
	ShowAll bool
}

// An Entry is a file or a folder.
type Entry struct {
	Name  string
	IsDir bool
}

// A Listing is a copy of what the file dialog shows.
type Listing struct {
	Form
	Title  string
	Saving bool
	Dir    string
	// Entries has the folders first.
	Entries []Entry
	// Suffixes lists the endings of the formats that can be opened, or if Saving, written.
	Suffixes []string
	Error    string
}

// A Browser is the file dialog.
type Browser struct {
	board *message.Board
	// listing has all of the folder's entries, whatever the filter.
	listing Listing
	// suffix is added to a name that has none.
	suffix string
	// choose takes the path. It is nil while the dialog is closed.
	choose func(path string)
}

// NewBrowser returns a dialog that is closed.
func NewBrowser(board *message.Board) *Browser { return &Browser{board: board} }

// AskToOpen opens the dialog in a folder, to choose a file that exists.
func (b *Browser) AskToOpen(dir string, choose func(path string)) {
	b.open(Listing{Title: "Open", Suffixes: configs.ReadSuffixes()}, dir, choose)
}

// AskToSave opens the dialog in a folder, and suggests a name.
func (b *Browser) AskToSave(title, dir, name string, choose func(path string)) {
	b.open(Listing{Title: title, Saving: true, Form: Form{Name: name}, Suffixes: output.Suffixes()}, dir, choose)
}

func (b *Browser) open(listing Listing, dir string, choose func(path string)) {
	b.listing = listing
	b.suffix = filepath.Ext(listing.Name)
	b.choose = choose
	b.Enter(dir)
}

// IsOpen reports whether the dialog is on show.
func (b *Browser) IsOpen() bool { return b.choose != nil }

// Close cancels the dialog.
func (b *Browser) Close() {
	b.choose = nil
	b.listing = Listing{}
}

// Listing returns what the dialog shows.
func (b *Browser) Listing() Listing {
	listing := b.listing
	listing.Suffixes = slices.Clone(listing.Suffixes)
	listing.Entries = slices.DeleteFunc(slices.Clone(listing.Entries), b.hides)
	return listing
}

func (b *Browser) hides(entry Entry) bool {
	name := strings.ToLower(entry.Name)
	if !strings.Contains(name, strings.ToLower(b.listing.Filter)) {
		return true
	}
	isKnown := slices.Contains(b.listing.Suffixes, filepath.Ext(name)) || strings.HasSuffix(name, ".gz")
	isUsual := !strings.HasPrefix(name, ".") && (entry.IsDir || isKnown)
	return !isUsual && !b.listing.ShowAll
}

// Fill replaces what has been typed.
func (b *Browser) Fill(form Form) { b.listing.Form = form }

// Enter goes to a folder, given in full or from the present one.
func (b *Browser) Enter(folder string) {
	folder = b.resolve(folder)
	found, err := os.ReadDir(folder)
	if err != nil {
		b.listing.Error = err.Error()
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
	b.listing.Dir = folder
	b.listing.Entries = slices.Concat(folders, files)
	b.listing.Error = ""
}

// isFolder follows links.
func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (b *Browser) resolve(path string) string {
	startsAtHome := path == "~" || strings.HasPrefix(path, "~/")
	if home, err := os.UserHomeDir(); err == nil && startsAtHome {
		path = home + path[1:]
	}
	if !filepath.IsAbs(path) {
		path, _ = filepath.Abs(filepath.Join(b.listing.Dir, path))
	}
	return path
}

// Accept acts on the name that has been typed: it enters a folder, and asks before it replaces a file.
func (b *Browser) Accept() {
	name := strings.TrimSpace(b.listing.Name)
	if !b.IsOpen() || name == "" {
		return
	}
	path := b.resolve(name)
	if isFolder(path) {
		b.Enter(path)
		b.listing.Name = ""
		return
	}
	if filepath.Ext(path) == "" {
		path += b.suffix
	}
	choose := b.choose
	finish := func() {
		b.Close()
		choose(path)
	}
	_, err := os.Stat(path)
	exists := err == nil
	switch {
	case exists && b.listing.Saving:
		b.board.Ask(filepath.Base(path)+" exists already.", message.Choice{Label: "Replace", Do: finish})
	case !exists && !b.listing.Saving:
		b.listing.Error = "There is no file " + path
	default:
		finish()
	}
}
