//go:build cgo

package viewer

import (
	"cmp"
	"context"
	"image"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/panels"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/display"
)

// Options say how the window opens.
type Options struct {
	workbench.Options
	Source        string
	Width, Height int
	Paused        bool
}

type viewer struct {
	window *display.Window
	b      *workbench.Workbench
	panels *panels.Panels
	panes  [2]pane
	title  string
	x, y   float64
	// woken says that another goroutine has something to show.
	woken atomic.Bool
	// open is locked for good when the window closes, since a wake would then be a call into nothing.
	open sync.RWMutex

	shortcuts  shortcuts
	faults     faultLog
	smoothFilm bool
}

const (
	frameTime = time.Second / 60
	// settlingFrames lets the panels finish reacting to an event.
	settlingFrames = 3
)

// Run opens a window on a config, and returns when it is closed or ctx ends. It must be called on the main thread.
func Run(ctx context.Context, config *configs.Config, options Options) (workbench.Outcome, error) {
	window, err := display.Open("Voxlife", options.Width, options.Height)
	if err != nil {
		return workbench.Outcome{}, err
	}
	v := &viewer{window: window, faults: newFaultLog(os.Stderr)}
	defer v.closeWindow()
	for i := range v.panes {
		v.panes[i], err = newPane(window.Lookup, options.World.MaxMemory)
		if err != nil {
			return workbench.Outcome{}, err
		}
	}
	options.Clipboard = window
	options.Wake = v.wake
	v.b, err = workbench.New(config, options.Source, options.Options)
	if err != nil {
		return workbench.Outcome{}, err
	}
	defer v.b.Close() // so that even a panic leaves the edits in the autosave
	v.b.Running = !options.Paused
	v.panels = panels.New(v.b, panels.Host{
		Clipboard: window,
		Scale:     window.Scale,
		Texture:   v.panes[0].Texture,
		Wake:      v.wake,
	})
	defer v.panels.Close()
	defer context.AfterFunc(ctx, v.wake)()
	v.loop(ctx)
	v.b.Close()
	last := v.b.Outcome()
	return last, cmp.Or(last.AutosaveError, ctx.Err())
}

// wake asks for a frame. Any goroutine may call it, even after the window has closed.
func (v *viewer) wake() {
	v.woken.Store(true)
	if v.open.TryRLock() {
		v.window.Wake()
		v.open.RUnlock()
	}
}

func (v *viewer) closeWindow() {
	v.open.Lock()
	v.window.Close()
}

// loop draws only while something changes, so a paused and untouched window costs nothing.
func (v *viewer) loop(ctx context.Context) {
	owed, last, messages := settlingFrames, time.Now(), 0
	for !v.b.Quit && ctx.Err() == nil {
		events := v.window.Events(v.patience(owed > 0))
		for _, event := range events {
			v.handle(event)
		}
		elapsed := time.Since(last)
		if owed == 0 {
			elapsed = min(elapsed, frameTime)
		}
		woken, news := v.woken.Swap(false), v.b.Update()
		if moving := v.b.Animate(elapsed); len(events) > 0 || messages != len(v.b.Messages()) {
			owed, messages = settlingFrames, len(v.b.Messages())
		} else if woken || news || moving || v.panels.Busy() || v.b.Recording() || v.wantsPolish() {
			owed = max(owed, 1)
		} else if owed > 0 {
			owed--
		}
		if owed == 0 {
			continue
		}
		time.Sleep(frameTime/2 - time.Since(last)) // not every driver waits for the screen
		last = time.Now()
		v.draw(elapsed)
	}
}

func (v *viewer) patience(drawing bool) time.Duration {
	if drawing {
		return 0
	}
	if v.panes[0].draft || v.panes[1].draft {
		return polishDelay / 2
	}
	return v.b.NextDeadline()
}

func (v *viewer) draw(elapsed time.Duration) {
	width, height := v.window.Size()
	if width < 1 || height < 1 {
		return
	}
	v.b.Resize(v.panels.Layout(image.Pt(width, height), elapsed))
	v.b.Update()
	v.panes[0].Clear(0x394258)
	scenes := v.b.Scenes()
	v.panes[1].draft = v.panes[1].draft && len(scenes) > 1
	for i, area := range v.b.Areas() {
		scene := scenes[i]
		if scene == nil {
			continue
		}
		scene.TextScale = v.window.Scale()
		if i == 0 {
			scene.Caption = v.panels.Caption()
			v.capture(*scene)
		}
		v.panes[i].draw(scene, v.b.Running)
		v.panes[i].Show(area, height)
		if v.faults.report(v.b, v.panes[i].Err()) {
			v.panes[i].economize()
		}
	}
	v.panels.Render()
	v.faults.report(v.b, v.panes[0].Err())
	v.window.Swap()
	if title := v.b.Title(); title != v.title {
		v.title = title
		v.window.SetTitle(title)
	}
}
