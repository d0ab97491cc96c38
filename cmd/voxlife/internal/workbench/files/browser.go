package files

import (
	"cmp"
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

// A Listing is a copy of what the file dialog shows.
type Listing struct {
	Form
	Title  string
	Saving bool
	Folder
	// Suffixes lists the endings of the formats that can be opened, or if Saving, written.
	Suffixes []string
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
	// lastOpened and lastSaved are the folders in which a file was last chosen.
	lastOpened, lastSaved string
}

// NewBrowser returns a dialog that is closed.
func NewBrowser(board *message.Board) *Browser { return &Browser{board: board} }

// AskToOpen opens the dialog to choose a file that exists: where that was last done, or else beside a file.
func (b *Browser) AskToOpen(beside string, choose func(path string)) {
	dir := cmp.Or(b.lastOpened, filepath.Dir(beside))
	b.open(Listing{Title: "Open", Suffixes: configs.ReadSuffixes()}, dir, func(path string) {
		b.lastOpened = filepath.Dir(path)
		choose(path)
	})
}

// AskToSave opens the dialog with a name: beside a file of the user's, if there is one, or else where it last saved.
func (b *Browser) AskToSave(title, beside, name string, choose func(path string)) {
	dir := filepath.Dir(beside)
	if beside == "" || isGollys(beside) {
		dir = cmp.Or(b.lastSaved, ".")
	}
	listing := Listing{Title: title, Saving: true, Form: Form{Name: name}, Suffixes: output.Suffixes()}
	b.open(listing, dir, func(path string) {
		b.lastSaved = filepath.Dir(path)
		choose(path)
	})
}

func (b *Browser) open(listing Listing, dir string, choose func(path string)) {
	b.listing = listing
	b.suffix = filepath.Ext(listing.Name)
	b.choose = choose
	b.Enter(dir)
	if hasGone := b.listing.Dir == ""; hasGone {
		b.Enter(".")
	}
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
	suffixes := listing.Suffixes
	if listing.ShowAll {
		suffixes = nil
	}
	listing.Entries = listing.Matching(listing.Filter, suffixes)
	return listing
}

// Fill replaces what has been typed.
func (b *Browser) Fill(form Form) { b.listing.Form = form }

// Enter goes to a folder, given in full or from the present one.
func (b *Browser) Enter(folder string) { b.listing.Enter(folder) }

// Accept acts on the name that has been typed: it enters a folder, and asks before it replaces a file.
func (b *Browser) Accept() {
	name := strings.TrimSpace(b.listing.Name)
	if !b.IsOpen() || name == "" {
		return
	}
	path := b.listing.Resolve(name)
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
