package workbench

import (
	"slices"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/files"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/viewport"
	"github.com/voxlife/voxlife/world/space"
)

// documents is the list of open documents, and the way in which they come and go.
//
// Any number may be open. What the user opens takes the place of a document of its own kind, flat or not.
// A document's kind is that of its world as it now is, so it has no place that could go out of date.
type documents struct {
	list []*document.Document
	// closing says that the window is on its way out, so that nothing more is opened.
	closing bool

	services  document.Services
	grid      *viewport.Grid
	hand      *tools.Hand
	recent    *files.Recent
	loader    *files.Loader
	saver     *files.Saver
	browser   *files.Browser
	watcher   *files.Watcher
	autosaver *files.Autosaver
}

func newDocuments(services document.Services, grid *viewport.Grid, hand *tools.Hand, options Options) *documents {
	recent := files.LoadRecent(services.Tasks, options.StateDir)
	watcher := files.NewWatcher(services)
	return &documents{
		services:  services,
		grid:      grid,
		hand:      hand,
		recent:    recent,
		loader:    files.NewLoader(services, options.World),
		saver:     files.NewSaver(services, recent, watcher),
		browser:   files.NewBrowser(services.Board),
		watcher:   watcher,
		autosaver: files.NewAutosaver(services.Tasks, options.StateDir),
	}
}

// find returns nil for a document that has closed.
func (ds *documents) find(id document.ID) *document.Document {
	for _, d := range ds.list {
		if d.ID() == id {
			return d
		}
	}
	return nil
}

// ofKind returns a document that is flat, or one that is not: the focused one if it will do. It may return nil.
func (ds *documents) ofKind(flat bool) *document.Document {
	candidates := append([]*document.Document{ds.grid.Focused().Document()}, ds.list...)
	for _, d := range candidates {
		if d.State().IsFlat() == flat {
			return d
		}
	}
	return nil
}

// add lists a document just after the focused one.
func (ds *documents) add(d *document.Document, source string) {
	place := slices.Index(ds.list, ds.grid.Focused().Document()) + 1
	ds.list = slices.Insert(ds.list, place, d)
	ds.recent.Add(source)
	if notes := d.State().Config().Notes; len(notes) > 0 {
		ds.services.Board.Tell(notes...)
	}
	ds.watcher.Follow(ds.list)
}

// remove closes a document that does not have the focus.
func (ds *documents) remove(d *document.Document) {
	ds.list = slices.DeleteFunc(ds.list, func(other *document.Document) bool { return other == d })
	ds.watcher.Follow(ds.list)
	ds.grid.Forget(d)
	d.Discard()
}

// focus gives a document the focus. A hidden one takes the place of the one that had it, and runs if that did.
func (ds *documents) focus(d *document.Document) {
	before := ds.grid.Focused().Document()
	if d == before || d.IsClosed() {
		return
	}
	if !ds.grid.IsShown(d) {
		ds.hand.LetGo()
		d.Do(document.Run{On: before.State().Running})
	}
	ds.grid.Focus(d)
}

// ensureKind is [documents.ofKind], but opens a small preset if there is none. That is done at once,
// so the very next key finds it there. It returns nil only after showing an error.
func (ds *documents) ensureKind(flat bool) *document.Document {
	if d := ds.ofKind(flat); d != nil {
		return d
	}
	preset := files.Source{Name: "cube", Embedded: true}
	if flat {
		preset.Name = "conway"
	}
	contents, err := ds.loader.Read(preset, ds.room())
	if err != nil {
		ds.services.Board.Fail(err)
		return nil
	}
	d := document.Open(ds.services, contents)
	ds.add(d, "")
	return d
}

// focusNext goes to the document after one, having made sure that there is one of the other kind.
func (ds *documents) focusNext(after *document.Document) {
	ds.ensureKind(!after.State().IsFlat())
	next := (slices.Index(ds.list, after) + 1) % len(ds.list)
	ds.focus(ds.list[next])
}

// room gives a new world the memory that is spare, and that of the document which it would replace.
func (ds *documents) room() files.Room {
	replaced := map[bool]*document.Document{true: ds.ofKind(true), false: ds.ofKind(false)}
	return func(topology space.Topology) int64 {
		if old := replaced[document.IsFlat(topology)]; old != nil {
			return old.Room()
		}
		return ds.services.Budget.Spare()
	}
}

// open loads a source, and then shows it in place of the document of its kind.
func (ds *documents) open(source files.Source) {
	ds.loader.Load(source, ds.room(), func(contents *document.Contents, err error) {
		if err != nil {
			ds.services.Board.Fail(err)
			return
		}
		ds.replace(contents, source.File(), func(*document.Document) {})
	})
}

// replace opens contents in place of the document of their kind, first asking about its unsaved edits.
func (ds *documents) replace(contents *document.Contents, source string, opened func(*document.Document)) {
	flat := document.IsFlat(contents.Config.Topology)
	old := ds.ofKind(flat)
	ds.unlessEdited(old, func() {
		if old != nil && old.IsClosed() { // another has taken its place meanwhile, and may have edits of its own
			ds.replace(contents, source, opened)
			return
		}
		d := document.Open(ds.services, contents)
		ds.add(d, source)
		if old != nil && ds.grid.IsShown(old) {
			ds.focus(old)
		}
		ds.focus(d)
		if old != nil {
			ds.remove(old)
		}
		opened(d)
	})
}

// closeAll waits for the documents' last work. Unless their edits are to be discarded, it leaves those in autosaves.
func (ds *documents) closeAll(discardEdits bool) (autosaveError error) {
	ds.closing = true
	ds.watcher.Follow(nil)
	for _, d := range ds.list {
		d.Do(document.Run{On: false})
		d.Do(document.EndStroke{})
	}
	kept := ds.list
	if discardEdits {
		kept = nil
		ds.autosaver.Update(nil) // which stops any write that is under way
	}
	autosaveError = ds.autosaver.Leave(kept)
	for _, d := range ds.list {
		d.Close()
	}
	return autosaveError
}
