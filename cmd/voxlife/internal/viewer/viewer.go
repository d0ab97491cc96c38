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
	window   *display.Window
	bench    *workbench.Workbench
	panels   *panels.Panels
	canvases *canvases

	shortcuts shortcuts
	faults    faultLog
	title     string
	// x and y are where the pointer last was.
	x, y float64

	// woken says that another goroutine has something to show.
	woken atomic.Bool
	// open is locked for good when the window closes, since a wake would then be a call into nothing.
	open sync.RWMutex
}

const (
	frameTime = time.Second / 60
	// settlingFrames lets the panels finish reacting to an event.
	settlingFrames = 3
	// dividerColor shows between the viewports.
	dividerColor = 0x394258
)

// Run opens a window on a config, and returns when it is closed or ctx ends. It must be called on the main thread.
func Run(ctx context.Context, config *configs.Config, options Options) (workbench.Outcome, error) {
	window, err := display.Open("Voxlife", options.Width, options.Height)
	if err != nil {
		return workbench.Outcome{}, err
	}
	v := &viewer{window: window, faults: newFaultLog(os.Stderr)}
	defer v.closeWindow()
	display.ReserveCompute() // a runner cannot, when the switch for the graphics card is first turned on
	v.canvases, err = newCanvases(window.Lookup, options.World.MaxMemory)
	if err != nil {
		return workbench.Outcome{}, err
	}
	options.Clipboard = window
	options.Wake = v.wake
	v.bench, err = workbench.New(config, options.Source, options.Options)
	if err != nil {
		return workbench.Outcome{}, err
	}
	defer v.bench.Close() // so that even a panic leaves the edits in the autosave
	if !options.Paused {
		v.bench.Send(workbench.Act(v.bench.State().Document.ID, "run.toggle"))
	}
	v.panels = panels.New(v.bench, panels.Host{
		Clipboard: window,
		Scale:     window.Scale,
		Texture:   v.canvases.first().renderer.Texture,
		Wake:      v.wake,
	})
	defer v.panels.Close()
	stopWaking := context.AfterFunc(ctx, v.wake)
	defer stopWaking()
	v.loop(ctx)
	last := v.bench.Close()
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
	framesOwed := settlingFrames
	lastFrame := time.Now()
	shownMessages := 0
	for !v.bench.ShouldClose() && ctx.Err() == nil {
		events := v.window.Events(v.patience(framesOwed > 0))
		for _, event := range events {
			v.handle(event)
		}
		elapsed := time.Since(lastFrame)
		if framesOwed == 0 { // time asleep does not move the camera
			elapsed = min(elapsed, frameTime)
		}
		hasChanged := v.update(elapsed)
		messages := len(v.bench.Messages())
		switch {
		case len(events) > 0 || messages != shownMessages:
			framesOwed = settlingFrames
		case hasChanged:
			framesOwed = max(framesOwed, 1)
		default:
			framesOwed = max(framesOwed-1, 0)
		}
		shownMessages = messages
		if framesOwed > 0 {
			time.Sleep(frameTime/2 - time.Since(lastFrame)) // not every driver waits for the screen
			lastFrame = time.Now()
			v.draw(elapsed)
		}
	}
}

// patience returns how long to wait for an event. It is negative for ever.
func (v *viewer) patience(isDrawing bool) time.Duration {
	switch {
	case isDrawing:
		return 0
	case v.canvases.hasDraft():
		return polishDelay / 2
	}
	return v.bench.NextDeadline()
}

// update moves everything on by a time, and reports whether that calls for a frame.
func (v *viewer) update(elapsed time.Duration) bool {
	wasWoken := v.woken.Swap(false)
	hasNews := v.bench.Update()
	isMoving := v.bench.Animate(elapsed)
	return wasWoken || hasNews || isMoving || v.panels.Busy() || v.bench.IsRecording() || v.canvases.wantPolish()
}

func (v *viewer) draw(elapsed time.Duration) {
	width, height := v.window.Size()
	if width < 1 || height < 1 {
		return
	}
	v.bench.Resize(v.panels.Layout(image.Pt(width, height), elapsed))
	v.bench.Update()
	first := v.canvases.first()
	v.canvases.capture(v.bench, v.window.Scale())
	first.renderer.Clear(dividerColor)
	pictures := v.bench.Pictures()
	canvases, err := v.canvases.take(len(pictures))
	v.faults.report(v.bench, err)
	for i, c := range canvases {
		v.show(c, pictures[i], height)
		if pictures[i].Focused {
			v.bench.NotePhoto(c.renderer.Refined())
		}
	}
	v.panels.Render()
	v.faults.report(v.bench, first.renderer.Err())
	v.window.Swap()
	if title := v.bench.Title(); title != v.title {
		v.title = title
		v.window.SetTitle(title)
	}
}

func (v *viewer) show(c *canvas, picture workbench.Picture, windowHeight int) {
	scene := picture.Scene
	if scene == nil {
		c.draft = false
		return
	}
	scene.TextScale = v.window.Scale()
	if picture.Focused {
		scene.Caption = v.panels.Caption()
	}
	c.draw(scene, picture.Running)
	c.renderer.Show(picture.Area, windowHeight)
	if isNewFault := v.faults.report(v.bench, c.renderer.Err()); isNewFault {
		c.economize()
	}
}
