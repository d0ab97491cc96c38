// Package workbench is what the user is doing: a list of documents and a grid of viewports, under one memory budget.
// It has no OpenGL and no widgets.
//
//	panels, keys → Command → a document → its runner → reports → viewports → Pictures
//	panels ← State
//
// It only joins the packages below it. A Workbench belongs to the window's goroutine.
package workbench

import (
	"cmp"
	"image"
	"slices"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/files"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/viewport"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
)

// A Clipboard is the system's.
type Clipboard = document.SystemClipboard

// Options join a workbench to its surroundings.
type Options struct {
	// World is for the first document. The others share its threads, device and memory, and pick their own engines.
	World world.Options
	// Overrides are the flags that the first config was loaded with. They still apply when it is saved again.
	Overrides configs.Overrides
	// Catalogs are those of --catalog.
	Catalogs []string
	// StateDir holds the list of recent files and the autosaves. If it is "", there are none.
	StateDir  string
	Clipboard Clipboard
	// Wake is called, on any goroutine, when [Workbench.Update] has something to do.
	Wake func()
}

// A Workbench is the open documents, and all that the window does with them.
type Workbench struct {
	services  document.Services
	documents *documents
	explorer  *explorer
	grid      *viewport.Grid
	hand      *tools.Hand
	recorder  *files.Recorder

	// screenshots lists the documents whose pictures are wanted.
	screenshots []*document.Document
	// photoShare is how much of the focused photo has been refined.
	photoShare float64
	// sheet is the help or the notes on the world, if one of those is open.
	sheet      Dialog
	hidePanels bool
	// quit says that the user has agreed to lose any edits, and the window should close.
	quit    bool
	outcome *Outcome
}

// firstArea is the size that cameras are fitted to before the window has said its own.
var firstArea = image.Rect(0, 0, 640, 480)

// New opens a workbench on a config, which was loaded from a source.
func New(config *configs.Config, source string, options Options) (*Workbench, error) {
	contents, err := files.Prepare(config, source, options.Overrides, options.World)
	if err != nil {
		return nil, err
	}
	limit := cmp.Or(options.World.MaxMemory, world.DefaultMaxMemory())
	services := document.NewServices(limit, options.Clipboard, options.Wake)
	services.RuleFolders = options.Overrides.RuleFolders
	services.Catalogs = options.Catalogs
	first := document.Open(services, contents)
	b := &Workbench{
		services: services,
		grid:     viewport.NewGrid(firstArea, first),
		recorder: files.NewRecorder(services),
	}
	b.hand = tools.NewHand(b.grid, services)
	b.documents = newDocuments(services, b.grid, b.hand, options)
	b.documents.add(first, source)
	b.explorer = newExplorer(b.documents, options.StateDir)
	offerRecovery(b.documents, b.documents.autosaver.Orphans())
	b.Sync()
	return b, nil
}

// Update takes what the runners and the tasks have sent, and tells them what is wanted now.
// It reports whether there was news.
func (b *Workbench) Update() bool {
	hasNews := b.services.Inbox.Deliver()
	b.explorer.update()
	b.hand.Update()
	b.documents.autosaver.Update(b.documents.list)
	b.grid.Update(b.services.Board.IsAsking())
	return hasNews
}

// Sync waits until all the work so far is done, and the documents show it.
func (b *Workbench) Sync() {
	// The first round ends all work, whatever it leads to. The second reports on the last of it.
	for range 2 {
		b.Update()
		for _, d := range slices.Concat(b.documents.list, b.explorer.mutants.Documents()) {
			d.Flush()
		}
		b.services.Inbox.Await(b.Update)
	}
}

// leastSleep keeps a deadline that cannot be met yet, such as an autosave's during a stroke, from spinning the window.
const leastSleep = time.Second / 60

// NextDeadline returns how long the window may sleep if nothing happens. It is negative for ever.
func (b *Workbench) NextDeadline() time.Duration {
	deadlines := slices.Concat(b.documents.autosaver.Deadlines(), b.services.Tasks.Deadlines())
	if expiry := b.services.Board.Notice().Until; time.Now().Before(expiry) {
		deadlines = append(deadlines, expiry)
	}
	if len(deadlines) == 0 {
		return -1
	}
	earliest := slices.MinFunc(deadlines, time.Time.Compare)
	return max(time.Until(earliest)+time.Millisecond, leastSleep)
}

// ShouldClose reports whether the user has quit.
func (b *Workbench) ShouldClose() bool { return b.quit }

// An Outcome is the world that last had the focus, and the time spent stepping it.
type Outcome struct {
	Config   *configs.Config
	World    *world.World
	Stepping time.Duration
	// AutosaveError says what became of edits that could not be autosaved on closing.
	AutosaveError error
}

// Close finishes any recording and any save, and stops all else. Edits that the user was not asked about
// are left in the autosaves. It may be called again, and then only returns the same outcome.
func (b *Workbench) Close() Outcome {
	if b.outcome != nil {
		return *b.outcome
	}
	b.outcome = new(Outcome)
	b.recorder.Stop()
	b.explorer.mutants.End()
	b.outcome.AutosaveError = b.documents.closeAll(b.quit)
	last := b.focused()
	history := last.Wait()
	b.outcome.World = history.World()
	b.outcome.Stepping = history.Extent().Stepping
	b.outcome.Config = last.State().Config().At(history.World())
	return *b.outcome
}

func (b *Workbench) focused() *document.Document { return b.grid.Focused().Document() }
