package workbench

import (
	"github.com/voxlife/voxlife/cmd/voxlife/internal/explore"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/camera"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/files"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/viewport"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/render3d/view"
)

// A Command is something for a workbench to do. One that concerns a document names it, and does nothing
// if that has closed. Only this package can make one, so a panel can do no more than is offered here.
type Command struct{ run func(*Workbench) }

// Send carries a command out. It never waits for a world.
func (b *Workbench) Send(command Command) { command.run(b) }

// A subject is the document that a command names, and what is around it.
type subject struct {
	bench    *Workbench
	document *document.Document
	pane     *viewport.Pane
	// state is the document's as the command begins.
	state document.State
}

func on(id document.ID, do func(subject)) Command {
	return Command{func(b *Workbench) {
		if d := b.documents.find(id); d != nil {
			do(subject{bench: b, document: d, pane: b.grid.PaneOf(d), state: d.State()})
		}
	}}
}

// To gives a document one of its own commands.
func To(id document.ID, command document.Command) Command {
	return on(id, func(s subject) { s.document.Do(command) })
}

// Act does an action with a document. It panics if there is no such action.
func Act(id document.ID, action ActionID) Command { return on(id, ActionOf(action).do) }

// Open opens any SOURCE, asking first if it would replace unsaved edits.
func Open(source string) Command {
	return Command{func(b *Workbench) { b.documents.open(files.Source{Name: source}) }}
}

// OpenPattern is [Open] for a pattern that has been read already.
func OpenPattern(pattern *patterns.Pattern) Command {
	return Command{func(b *Workbench) { b.explorer.openPattern(pattern) }}
}

// OpenExhibit is [Open] for a world of the gallery. During a comparison it only lends its rule.
func OpenExhibit(exhibit explore.Exhibit) Command {
	return Command{func(b *Workbench) { b.explorer.openExhibit(exhibit) }}
}

// FocusKind shows a flat world, or one that is not.
func FocusKind(flat bool) Command {
	return Command{func(b *Workbench) {
		if d := b.documents.ensureKind(flat); d != nil {
			b.documents.focus(d)
		}
	}}
}

// SetLayout changes the kind of picture, and fits it.
func SetLayout(id document.ID, layout view.Layout) Command {
	return on(id, func(s subject) { s.pane.SetLayout(layout) })
}

// SetSlice moves the slice of one axis, and makes that the slice plane if the volume shows the axis.
func SetSlice(id document.ID, axis int, slice view.Slice) Command {
	return on(id, adjust(func(lens *view.Lens) { camera.SetSlice(lens, axis, slice) }))
}

// ShowAxis puts a hidden axis in place of the volume's first (0), second (1) or third (2).
func ShowAxis(id document.ID, which, axis int) Command {
	return on(id, adjust(func(lens *view.Lens) { camera.ShowAxis(lens, which, axis) }))
}

// FollowObject makes the camera keep to an object of the census that has this code: each time, to the next one.
func FollowObject(id document.ID, code string) Command {
	return on(id, func(s subject) { s.pane.FollowObject(code) })
}

// SetBrush changes how the Draw and Erase tools work.
func SetBrush(brush tools.Brush) Command {
	return Command{func(b *Workbench) { b.hand.SetBrush(brush) }}
}

// Place puts a pattern's upper-left corner at the selection's. With no selection, it floats until a click.
func Place(id document.ID, pattern *patterns.Pattern) Command {
	return on(id, func(s subject) { s.bench.hand.Place(s.document, pattern) })
}

// BeginDragging floats a pattern until [EndDragging] drops it.
func BeginDragging(id document.ID, pattern *patterns.Pattern) Command {
	return on(id, func(s subject) { s.bench.hand.Pick(s.document, pattern, true) })
}

// EndDragging drops a dragged pattern under the pointer, or gives it up if no world is there.
func EndDragging() Command { return Command{(*Workbench).Release} }

// Answer picks a choice of the open question by its index. Any other number cancels it.
func Answer(choice int) Command {
	return Command{func(b *Workbench) { b.services.Board.Answer(choice) }}
}

// FillBrowser replaces what has been typed into the file dialog.
func FillBrowser(form files.Form) Command {
	return Command{func(b *Workbench) { b.documents.browser.Fill(form) }}
}

// EnterFolder takes the file dialog to a folder, given in full or from the present one.
func EnterFolder(folder string) Command {
	return Command{func(b *Workbench) { b.documents.browser.Enter(folder) }}
}

// AcceptBrowser acts on the name in the file dialog.
func AcceptBrowser() Command {
	return Command{func(b *Workbench) { b.documents.browser.Accept() }}
}

// FillFilm replaces what has been typed into the dialog that begins a recording.
func FillFilm(form files.FilmForm) Command {
	return Command{func(b *Workbench) { b.recorder.Fill(form) }}
}

// AcceptFilm begins the recording that the dialog describes.
func AcceptFilm() Command {
	return Command{func(b *Workbench) { b.recorder.Accept() }}
}

// CloseBrowser cancels the file dialog.
func CloseBrowser() Command {
	return Command{func(b *Workbench) { b.documents.browser.Close() }}
}

// Tell shows a line for a few seconds. A build without panels uses it in place of a dialog.
func Tell(text string) Command {
	return Command{func(b *Workbench) { b.services.Board.Tell(text) }}
}

// Fail shows an error.
func Fail(err error) Command {
	return Command{func(b *Workbench) { b.services.Board.Fail(err) }}
}

// AutosaveSoon has the next [Workbench.Update] autosave, for when the program may be about to crash.
func AutosaveSoon() Command {
	return Command{func(b *Workbench) { b.documents.autosaver.Hurry() }}
}

// Quit closes the window, first asking about unsaved edits.
func Quit() Command {
	return Command{func(b *Workbench) {
		for _, d := range b.documents.list {
			if d.State().Busy { // an edit may be waiting behind it
				d.Do(document.Stop{})
			}
		}
		b.documents.unlessAnyEdited(func() { b.quit = true })
	}}
}
