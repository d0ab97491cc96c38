package workbench

import (
	"context"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/linked"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world/space"
)

// A twinMaker says what is to stand beside a world.
type twinMaker func(*document.Snapshot) (linked.Twin, error)

// compare puts a twin beside the focused world, and then calls shown with it.
func (e *explorer) compare(twinOf twinMaker, shown func(twin *document.Document)) {
	e.mutants.End()
	e.endComparing(func() { e.addTwin(e.focused(), twinOf, shown) })
}

func (e *explorer) addTwin(d *document.Document, twinOf twinMaker, shown func(twin *document.Document)) {
	ds := e.documents
	future := d.Snapshot(context.Background())
	var made linked.Twin
	maker := func(ctx context.Context) (*configs.Config, error) {
		snapshot, err := future.Wait(ctx)
		if err == nil {
			made, err = twinOf(snapshot)
		}
		return made.Config, err
	}
	room := func(space.Topology) int64 { return ds.services.Budget.Spare() }
	ds.loader.Make("Making the second world", maker, room, func(contents *document.Contents, err error) {
		ds.services.Board.Fail(err)
		hasMovedOn := e.focused() != d || e.pair != nil || e.mutants.IsOn() || ds.closing
		if err != nil || hasMovedOn {
			return
		}
		contents.Unsaved = d.State().Edited
		twin := document.Open(ds.services, contents)
		ds.add(twin, "")
		ds.grid.Show(d, twin)
		e.pair = linked.NewPair(d, made.Beside, twin)
		d.Do(document.Run{On: true})
		shown(twin)
	})
}

// endComparing keeps the focused world of any pair, and goes on with then. It first asks about the other's edits.
func (e *explorer) endComparing(then func()) {
	pair := e.pair
	if pair == nil {
		then()
		return
	}
	kept, other := pair.Documents()
	if other == e.focused() {
		kept, other = other, kept
	}
	e.unlessOwnWork(pair, other, func() {
		if e.pair == pair {
			e.documents.focus(kept) // saving the other gives that the focus
			e.unlink(kept)
			e.documents.remove(other)
			then()
		}
	})
}

// breakUpPair is for a pair whose leader has been hidden or replaced. Unless the user saves or discards
// the other's edits, that stays open, out of sight.
func (e *explorer) breakUpPair() {
	pair := e.pair
	leader, other := pair.Documents()
	e.unlink(leader)
	board := e.documents.services.Board
	board.Tell("The other world of the comparison is still open, for its edits. Tab visits it.")
	e.unlessOwnWork(pair, other, func() {
		board.Dismiss()
		if !other.IsClosed() && other != e.focused() {
			e.documents.remove(other)
		}
	})
}

func (e *explorer) unlessOwnWork(pair *linked.Pair, d *document.Document, proceed func()) {
	if pair.HasOwnWork(d) {
		e.documents.unlessEdited(d, proceed)
	} else {
		proceed()
	}
}

// unlink leaves the focused world alone on show, and fits the one that is kept to the whole window.
func (e *explorer) unlink(kept *document.Document) {
	e.pair.End()
	e.pair = nil
	e.documents.services.Board.Dismiss()
	e.documents.grid.Show(e.focused())
	if !kept.IsClosed() {
		e.documents.grid.PaneOf(kept).Fit()
	}
}
