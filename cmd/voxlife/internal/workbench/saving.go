package workbench

import (
	"fmt"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/autosave"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/files"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/message"
)

// save writes a document to its file, asking for a name if it has none. If that succeeds, it calls then.
func (ds *documents) save(d *document.Document, then func()) {
	if path := d.State().Path; path != "" {
		ds.saver.Save(d, path, then)
		return
	}
	ds.saveAs(d, "Save as", files.SavedSuffix, then)
}

// saveAs asks for a name, whose extension picks the format.
func (ds *documents) saveAs(d *document.Document, title, suggestedSuffix string, then func()) {
	state := d.State()
	ds.browser.AskToSave(title, state.File, files.SuggestName(state, suggestedSuffix), func(path string) {
		ds.saver.Save(d, path, then)
	})
}

// unlessEdited goes ahead, first asking what to do with a document's unsaved edits.
// Those that are still queued count too. The document may be nil.
func (ds *documents) unlessEdited(d *document.Document, proceed func()) {
	switch {
	case ds.closing:
	case d == nil:
		proceed()
	default:
		d.WhenSettled(func() { ds.askAboutEdits(d, proceed) })
	}
}

func (ds *documents) askAboutEdits(d *document.Document, proceed func()) {
	state := d.State()
	if ds.closing {
		return
	}
	if !state.Edited || d.IsClosed() {
		proceed()
		return
	}
	save := func() {
		ds.focus(d)
		// There may have been more edits meanwhile, or the format may not hold them all.
		ds.save(d, func() { ds.unlessEdited(d, proceed) })
	}
	which := fmt.Sprintf("%dD", state.Topology.Dims())
	if focused := ds.grid.Focused().Document(); focused != d && focused.State().IsFlat() == state.IsFlat() {
		which = "other " + which
	}
	ds.services.Board.Ask(
		"The "+which+" world has edits that are not saved.",
		message.Choice{Label: "Save", Do: save},
		message.Choice{Label: "Discard", Do: proceed},
	)
}

// unlessAnyEdited is [documents.unlessEdited] for each document in turn.
func (ds *documents) unlessAnyEdited(proceed func()) {
	// answered has the revision at which each document was dealt with. A save takes time, in which there may be more.
	answered := map[*document.Document]int64{}
	var askNext func()
	askNext = func() {
		for _, d := range ds.list {
			state := d.State()
			revision, isAnswered := answered[d]
			if isAnswered && revision == state.Revision && !state.Changing {
				continue
			}
			ds.unlessEdited(d, func() {
				answered[d] = d.State().Revision
				askNext()
			})
			return
		}
		proceed()
	}
	askNext()
}

// offerRecovery asks about each of the autosaves that other windows have left behind.
func offerRecovery(ds *documents, orphans []autosave.Orphan) {
	board := ds.services.Board
	if len(orphans) == 0 || board.IsAsking() {
		return
	}
	orphan := orphans[0]
	restore := func() {
		ds.loader.Load(files.Source{Name: orphan.Path}, ds.room(), func(contents *document.Contents, err error) {
			board.Fail(err)
			if err == nil {
				openRecovered(ds, contents, orphan)
			}
			offerRecovery(ds, orphans[1:]) // even if this one cannot be read
		})
	}
	discard := func() {
		board.Fail(orphan.Discard())
		offerRecovery(ds, orphans[1:])
	}
	question := "Voxlife closed with unsaved edits at " + orphan.Written.Format("15:04 on 2 January") + "."
	if len(orphans) > 1 {
		question += fmt.Sprintf(" There are %d such worlds left, and it asks about each in turn.", len(orphans))
	}
	board.Ask(
		question,
		message.Choice{Label: "Recover", Do: restore},
		message.Choice{Label: "Discard", Do: discard},
	)
}

func openRecovered(ds *documents, contents *document.Contents, orphan autosave.Orphan) {
	contents.Path = ""
	contents.File = ""
	contents.Unsaved = true
	ds.replace(contents, "", func(d *document.Document) {
		d.Do(document.Run{On: false}) // or the drawing would be gone before it is seen
		ds.autosaver.Adopt(d, orphan)
	})
}
