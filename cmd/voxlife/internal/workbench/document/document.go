// Package document is one open world, with its history, file and selection.
//
// A document is read through a [State], which is a copy, and changed only by a [Command]. A command carries all that
// it needs, and its work on the world is one job of the document's runner. So it runs whole and in order,
// whatever is on show or selected by then.
//
// A Document belongs to the window's goroutine.
package document

import (
	"errors"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/budget"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/history"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/message"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/runner"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/task"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// Services are what the documents of one window share.
type Services struct {
	Inbox     *task.Inbox
	Tasks     *task.Group
	Board     *message.Board
	Budget    *budget.Budget
	Clipboard *Clipboard
	// RuleFolders are the first in which rule files are looked for.
	RuleFolders configs.Folders
	// Catalogs are the files and folders whose objects count as known, beside the usual ones.
	Catalogs []string
}

// NewServices returns those of a window that has a memory limit. wake is called, on any goroutine,
// when the inbox has something to deliver.
func NewServices(maxMemory int64, clipboard SystemClipboard, wake func()) Services {
	inbox := task.NewInbox(wake)
	return Services{
		Inbox:     inbox,
		Tasks:     task.NewGroup(inbox),
		Board:     new(message.Board),
		Budget:    budget.New(maxMemory),
		Clipboard: &Clipboard{system: clipboard},
	}
}

// Overrides returns those with which the window opens a file.
func (s Services) Overrides() configs.Overrides {
	return configs.Overrides{MaxMemory: s.Budget.Limit(), RuleFolders: s.RuleFolders, Marks: true}
}

// Contents are a world that is ready to be opened, and where it came from.
type Contents struct {
	Config *configs.Config
	// Path is where Save is to write, and File the file that was read. Either may be "".
	Path, File string
	// Overrides are the flags that the config was loaded with. They apply again whenever it is reloaded.
	Overrides configs.Overrides
	// Unsaved says that the world holds edits that are in no file of the user's.
	Unsaved bool

	history *history.History
}

// Prepare makes the world of a config, which may be slow. Any goroutine may call it.
func Prepare(config *configs.Config, options world.Options) (*Contents, error) {
	setup := setupOf(config)
	setup.Options = options
	h, err := history.New(setup)
	if err != nil {
		return nil, err
	}
	return &Contents{Config: config, history: h}, nil
}

func setupOf(config *configs.Config) world.Setup {
	return world.Setup{Topology: config.Topology, Rule: config.Rule, Generation: config.Generation, Cells: config.Cells}
}

// An ID names a document. No two have the same, even after one has closed.
type ID int64

var lastID atomic.Int64

// A Document is one open world, as the window's goroutine knows it.
type Document struct {
	services  Services
	overrides configs.Overrides
	account   *budget.Account
	runner    *runner.Runner
	closed    bool

	// state has all of a [State] but the parts that [Document.State] works out.
	state   State
	changes changes

	// pictures and held are what the window last asked for. A document is held until it is first shown.
	pictures []runner.Picture
	held     bool
	explain  *space.Point
	until    int64
	scenes   []*view.Scene
	// behind says that a job has ended since the scenes were made.
	behind bool

	// steps are the steps and seeks that have yet to end, oldest first.
	steps []*task.Task
	// lastSeek is the last job that was queued, if that is a seek.
	lastSeek *task.Task
	// inquiry is the last census or identification.
	inquiry *task.Task
}

// changes numbers a document's changes from 1, in the order in which they are asked for.
type changes struct {
	asked int64
	// made is the last that succeeded.
	made int64
	// work is the history's after that change, and saved the work that the document's file holds.
	work, saved int64
	// pending is held by each change and each save, until it has ended.
	pending task.Gate
}

// noWork is a number that no history gives its work.
const noWork = -1

// Open gives contents to a new document.
func Open(services Services, contents *Contents) *Document {
	d := &Document{
		services:  services,
		overrides: contents.Overrides,
		held:      true,
		account:   services.Budget.Open(contents.history.Memory()),
		state: State{
			ID:        ID(lastID.Add(1)),
			Status:    runner.StatusOf(contents.history),
			View:      contents.Config.View,
			Path:      contents.Path,
			File:      contents.File,
			Selection: space.NoBox(),
			config:    *contents.Config,
		},
	}
	if contents.Unsaved {
		d.changes = changes{asked: 1, made: 1, saved: noWork}
	}
	d.runner = runner.Start(contents.history, d.account, services.Inbox, runner.Listener{
		Published: d.adopt,
		Failed:    d.halt,
		Noted:     func(text string) { services.Board.Tell(text) },
	})
	d.ask()
	return d
}

// ID returns the document's name.
func (d *Document) ID() ID { return d.state.ID }

// State returns the document as it now is.
func (d *Document) State() State {
	state := d.state
	state.View = state.View.Clone()
	state.Revision = d.changes.made
	state.Edited = d.changes.work != d.changes.saved
	state.Changing = state.Drawing || !d.changes.pending.IsOpen()
	state.Busy = slices.ContainsFunc(d.steps, (*task.Task).IsAnnounced)
	state.Seeking = len(d.steps) > 0
	return state
}

// Overrides returns the flags with which the document's config is to be loaded again.
func (d *Document) Overrides() configs.Overrides { return d.overrides }

// RuleSearch returns the overrides with which to read a rule that is typed or pasted into the document.
func (d *Document) RuleSearch() configs.Overrides {
	search := d.services.Overrides()
	if d.state.File != "" {
		search.RuleFolders = search.RuleFolders.With(filepath.Dir(d.state.File))
	}
	return search
}

// Room returns the bytes that the other documents leave to this one. Any goroutine may call it.
func (d *Document) Room() int64 { return d.account.Room() }

// A Command is something to do to a document.
type Command interface{ apply(*Document) }

// Do carries out a command, or queues its work. Any error goes to the board. A closed document ignores it.
func (d *Document) Do(command Command) {
	if !d.closed {
		command.apply(d)
	}
}

// Show says which pictures the window wants. While it is held, a running world stands still.
func (d *Document) Show(pictures []runner.Picture, held bool) {
	d.pictures = pictures
	d.held = held
	d.ask()
}

// Hide stops the world, and holds it until it is shown again. It keeps its pictures, to have them ready then.
func (d *Document) Hide() {
	d.held = true
	d.Do(Run{On: false})
	d.Do(StopExplaining{})
}

// Scene returns the newest scene for one of the pictures, or nil.
// It is current unless the world has changed since in some other way than by running.
func (d *Document) Scene(picture int) (scene *view.Scene, isCurrent bool) {
	if picture >= len(d.scenes) {
		return nil, false
	}
	return d.scenes[picture], !d.behind
}

// Flush asks for a report on all the work that is queued. It comes as a reply that the inbox expects.
func (d *Document) Flush() { d.runner.Flush() }

// WhenSettled makes a call once no change and no save is under way, so that [State.Edited] is the whole truth.
func (d *Document) WhenSettled(call func()) {
	d.endStroke()
	d.changes.pending.WhenOpen(call)
}

// IsClosed reports whether the document has been closed.
func (d *Document) IsClosed() bool { return d.closed }

// Close stops the document's own work, and gives its memory back. It does not wait.
func (d *Document) Close() {
	d.Do(Stop{})
	d.inquiry.Stop()
	d.closed = true
	d.runner.Close()
}

// Discard is [Document.Close] for a document whose world is of no more use.
func (d *Document) Discard() {
	d.Close()
	go func() { d.Wait().World().Close() }()
}

// Wait returns the history of a closed document, once its runner has ended. Any goroutine may call it.
func (d *Document) Wait() *history.History { return d.runner.Wait() }

// ask tells the runner what is wanted now.
func (d *Document) ask() {
	d.runner.Want(runner.Request{
		Running:  d.state.Running && !d.held && !d.state.Drawing,
		Until:    d.until,
		View:     d.state.View,
		Pictures: d.pictures,
		Explain:  d.explain,
	})
}

func (d *Document) adopt(report runner.Report) {
	if report.Status.Topology.Dims() != d.state.Topology.Dims() {
		d.explain = nil
		d.forgetPlaces()
	}
	if report.Status.Changes != d.state.Changes { // only then can the rule be another
		d.state.View = configs.Redressed(d.state.View, d.state.Rule, report.Status.Rule)
	}
	d.state.Status = report.Status
	d.scenes = report.Scenes
	d.behind = false
	if d.explain != nil {
		d.state.Explanation = report.Explanation
	} else {
		d.state.Explanation = nil
	}
}

// forgetPlaces drops all that points into a world that has been replaced by an unlike one, and has the camera fit anew.
func (d *Document) forgetPlaces() {
	d.state.Selection = space.NoBox()
	d.state.Census = nil
	d.state.View.Span = 0
	d.state.View.Aimed = false
}

func (d *Document) halt(err error) {
	d.Do(Run{On: false})
	d.services.Board.Fail(err)
}

// submit queues a job after all that has been asked for so far. done gets its error, on the window's goroutine.
func (d *Document) submit(job runner.Job, done func(error)) {
	d.endStroke()
	d.lastSeek = nil
	d.state.Tuning = false
	d.runner.Submit(job, func(err error) {
		d.behind = true
		done(err)
	})
}

// change is [Document.submit] for a job that changes the world for good. It shows any error before it calls done.
func (d *Document) change(job runner.Job, done func(error)) {
	d.endStroke()
	d.changes.asked++
	number := d.changes.asked
	release := d.changes.pending.Hold()
	var work int64
	d.submit(func(h *history.History) error {
		err := job(h)
		work = h.Extent().Work
		return err
	}, func(err error) {
		if err == nil {
			d.changes.made = number
			d.changes.work = work
		}
		d.report(err)
		done(err)
		release()
	})
}

// asWork returns a job whose change counts as the user's own work, though it edits no cells in place.
func asWork(job runner.Job) runner.Job {
	return func(h *history.History) error {
		if err := job(h); err != nil {
			return err
		}
		h.CountAsWork()
		return nil
	}
}

// report shows an error that the user should hear of.
func (d *Document) report(err error) {
	if !errors.Is(err, history.ErrNoChange) && !errors.Is(err, errCutsCells) {
		d.services.Board.Fail(err)
	}
}

func ignore(error) {}

// read has the runner take something from the world, after all that has been asked for so far.
func read[T any](d *Document, take func(*history.History) (T, error)) *task.Future[T] {
	future := task.NewFuture[T]()
	if d.closed {
		var none T
		future.Resolve(none, errors.New("that world has been closed, since another was opened in its place"))
		return future
	}
	d.submit(func(h *history.History) error {
		future.Resolve(take(h))
		return nil
	}, ignore)
	return future
}
