// Package workbench is what the user is doing: play state, edits, history, the
// camera and files. It has no OpenGL and no widgets; panels, keys and tests all call the same methods.
//
// A Workbench belongs to the window's goroutine. Its worlds belong to a
// simulation on another, to which it sends jobs, and from which it takes a [Status].
package workbench

import (
	"context"
	"image"
	"slices"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/autosave"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A Clipboard is the system's.
type Clipboard interface {
	Clipboard() string
	SetClipboard(text string)
}

// Options join a workbench to its surroundings.
type Options struct {
	World world.Options
	// Overrides are the flags that the first config was loaded with. They still apply when it is saved again.
	Overrides configs.Overrides
	// StateDir holds the list of recent files and the autosaves. If it is "", there are none.
	StateDir  string
	Clipboard Clipboard
	// Wake is called, on any goroutine, when [Workbench.Update] has something to do.
	Wake func()
}

// A Document is one open world, as the window's goroutine knows it.
type Document struct {
	// Config has its name and its soup. Its world is the one that was opened, and not the present one.
	Config *configs.Config
	View   view.View
	// Path is where Save writes, or "".
	Path string
	// Edited says that there are changes that have not been saved.
	Edited bool
	// ConfigError says why the watched config cannot be applied.
	ConfigError string
	Selection   space.Box
	// Status is nil only until the first has been published.
	Status *Status

	session   *session
	overrides configs.Overrides
	beside    view.Camera // the camera of the slice beside a volume
}

// A Workbench has up to two documents, one flat and one not, and shows one of them.
type Workbench struct {
	*Document
	Running bool
	Tool    Tool
	// Brush is the state that is drawn.
	Brush    uint8
	Notice   Notice
	Question *Question
	Browser  *Browser
	Census   *Census
	// Following says that the camera keeps to the cells, or to one object of the census.
	Following        bool
	ShowHelp, ShowUI bool
	Recent           []string
	// Quit says that the window should close.
	Quit bool
	// WantsPicture says that the window should call [Workbench.SavePicture].
	WantsPicture bool

	options   Options
	sim       *simulation
	documents [2]*Document
	area      image.Rectangle
	pointer   pointer
	floating  *floating
	why       *space.Point
	motion    motion
	asked     askedFor
	watcher   *watcher
	autosaver *autosaver
	recording *recording
	closed    bool
	// lastAutosave is the failure, if any, of the autosave on closing.
	lastAutosave error
}

// New opens a workbench on a config.
func New(config *configs.Config, source string, options Options) (*Workbench, error) {
	document, err := newDocument(config, source, options.World)
	if err != nil {
		return nil, err
	}
	document.overrides = options.Overrides
	b := &Workbench{options: options, Brush: 1, ShowUI: true, area: image.Rect(0, 0, 640, 480)}
	b.sim = newSimulation(options.Wake, func(err error) { b.Running = false; b.Fail(err) })
	b.sim.noted = func(text string) { b.Tell("%s", text) }
	b.autosaver = newAutosaver(options.StateDir, b.sim)
	b.loadRecent()
	b.install(document, source)
	offerRecovery(b, autosave.Orphans(options.StateDir))
	b.Sync()
	return b, nil
}

// Close stops the simulation and finishes any recording.
// Edits that the user was not asked about are left in the autosaves.
func (b *Workbench) Close() {
	if b.closed {
		return
	}
	b.closed = true
	if b.Recording() {
		b.ToggleRecording()
	}
	if !b.Quit {
		b.Running = false
		b.endStroke()
		b.sim.change(func() { b.sim.interrupt() })
		b.Sync()
	}
	b.watcher.close()
	b.sim.close()
	if b.Quit {
		b.autosaver.discardAll()
	} else {
		b.lastAutosave = b.autosaver.leaveAll()
	}
}

// An Outcome is the world that was last on show, and the time spent stepping it.
type Outcome struct {
	Config   *configs.Config
	World    *world.World
	Stepping time.Duration
	// AutosaveError says what became of edits that could not be autosaved on closing.
	AutosaveError error
}

// Outcome may be called only after Close.
func (b *Workbench) Outcome() Outcome {
	config := *b.Config
	config.Topology, config.Rule = b.session.world.Topology(), b.session.world.Rule()
	return Outcome{&config, b.session.world, b.session.stepping, b.lastAutosave}
}

// do has the simulation work on the present document, and shows any error. then, if not nil, follows success, on this goroutine.
func (b *Workbench) do(work func(*session) error, then func()) {
	s, share := b.session, b.presentShare()
	b.sim.submit(job{do: func(context.Context) {
		s.keepWithin(share)
		err := work(s)
		b.sim.reply(func() {
			if b.Fail(err); err == nil && then != nil {
				then()
			}
		})
	}})
}

// doBriefly is [Workbench.do] for long work that the next command may cut short.
func (b *Workbench) doBriefly(work func(context.Context, *session) error) {
	b.sim.submit(b.briefJob(work))
}

func (b *Workbench) briefJob(work func(context.Context, *session) error) job {
	s, share := b.session, b.presentShare()
	return job{brief: true, do: func(ctx context.Context) {
		s.keepWithin(share)
		if err := work(ctx, s); err != nil {
			b.sim.reply(func() { b.Fail(err) })
		}
	}}
}

// change is [Workbench.do] for work that leaves something to save.
func (b *Workbench) change(work func(*session) error) {
	document := b.Document
	b.do(work, func() {
		document.Edited = true
		if slices.Contains(b.documents[:], document) { // it may have been replaced meanwhile
			b.autosaver.edited(document)
		}
	})
}

// askedFor is the part of a request that calls for a new status when it differs.
type askedFor struct {
	session *session
	running bool
	windows [2]space.Window
	layout  view.Layout
	depth   int64
	speed   float64
	settled bool
	why     *space.Point
}

// Update takes what the simulation has published and tells it what is wanted now. It reports whether there was news.
func (b *Workbench) Update() bool {
	b.sim.mutex.Lock()
	status, replies := b.sim.status, b.sim.replies
	b.sim.status, b.sim.replies = nil, nil
	b.sim.mutex.Unlock()
	if status != nil && status.session == b.session {
		b.adopt(status)
	}
	for _, reply := range replies {
		reply()
	}
	if b.pointer.stroke == nil {
		b.autosaver.writeDue()
	}
	return b.ask() || status != nil || len(replies) > 0
}

// ask tells the simulation what is wanted now, and reports whether that has changed.
// Unlike Update it runs no replies, so an action can call it without the document changing under it.
func (b *Workbench) ask() bool {
	r := request{session: b.session, running: b.Running && b.pointer.stroke == nil && b.Question == nil, view: b.View, panes: b.panes(), why: b.why}
	r.share = b.presentShare()
	asked := askedFor{session: r.session, running: r.running, layout: b.View.Layout, depth: b.View.Depth, speed: b.View.Speed, settled: b.View.Span > 0, why: b.why}
	for i := range r.panes {
		if lens := b.lens(i); b.Status != nil && i < len(b.Status.scenes) && lens.Span > 0 {
			asked.windows[i] = lens.Window(b.Status.scenes[i].Bounds)
		}
	}
	changed := asked != b.asked
	b.sim.change(func() {
		b.sim.request.view, b.sim.request.panes = r.view, r.panes
		b.sim.request.share = r.share
		if changed {
			b.sim.request, b.sim.stale = r, true
		}
		if b.asked.running && (!r.running || asked.speed != b.asked.speed) {
			b.sim.interrupt()
		}
	})
	b.asked = asked
	return changed
}

func (b *Workbench) adopt(status *Status) {
	if b.Status != nil && b.Status.Topology.Dims() != status.Topology.Dims() {
		b.Selection, b.floating, b.why, b.View.Span, b.View.Aimed = space.NoBox(), nil, nil, 0, false
	}
	b.Status, b.Brush = status, uint8(min(int(b.Brush), status.Rule.States()-1))
	for i, camera := range []*view.Camera{&b.View.Camera, &b.beside}[:len(b.panes())] {
		if lens := b.lens(i); i < len(status.scenes) && status.scenes[i].Topology == lens.Topology && (camera.Span == 0 || !camera.Aimed) {
			lens.Settle(status.scenes[i].Bounds)
			*camera = lens.Camera
		}
	}
}

// Sync waits until every job so far is done, and the status shows it.
func (b *Workbench) Sync() {
	for range 2 { // replies may ask for more
		b.Update()
		done := make(chan struct{})
		b.sim.mutex.Lock()
		b.sim.jobs = append(b.sim.jobs, job{do: func(context.Context) {
			b.sim.mutex.Lock()
			r := b.sim.request
			b.sim.mutex.Unlock()
			b.sim.publish(r)
			close(done)
		}})
		b.sim.mutex.Unlock()
		b.sim.change(func() {})
		<-done
		b.Update()
	}
}

// NextDeadline returns how long the window may sleep if nothing happens. It is negative for ever.
func (b *Workbench) NextDeadline() time.Duration {
	var waits []time.Duration
	if wait := time.Until(b.Notice.Until); wait > 0 {
		waits = append(waits, wait+time.Millisecond)
	}
	for _, wait := range b.autosaver.waits() {
		waits = append(waits, max(wait, frameTime))
	}
	if waits == nil {
		return -1
	}
	return slices.Min(waits)
}

// current returns the config with the present rule, topology and view, and no cells.
func (d *Document) current() *configs.Config {
	now := *d.Config
	if now.View, now.Cells = d.View, nil; d.Status != nil {
		now.Topology, now.Rule = d.Status.Topology, d.Status.Rule
	}
	return &now
}

// RuleName returns the present rule's spelling, or its name.
func (d *Document) RuleName() string { return d.current().RuleName() }
