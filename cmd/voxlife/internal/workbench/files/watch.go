package files

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/task"
	"github.com/voxlife/voxlife/configs"
)

// settleTime lets an editor finish writing.
const settleTime = 80 * time.Millisecond

// A Watcher reloads each document that came from a config, whenever that is saved.
type Watcher struct {
	services document.Services
	// stops ends the watch of each document that has one.
	stops map[*document.Document]func()
	lane  task.Lane
}

// NewWatcher returns a watcher of no documents.
func NewWatcher(services document.Services) *Watcher {
	return &Watcher{services: services, stops: map[*document.Document]func(){}}
}

// Follow watches the configs of these documents, and of no others.
func (w *Watcher) Follow(documents []*document.Document) {
	for d, stop := range w.stops {
		if !slices.Contains(documents, d) {
			stop()
			delete(w.stops, d)
		}
	}
	for _, d := range documents {
		if w.stops[d] == nil {
			w.Restart(d)
		}
	}
}

// Restart watches the config that a document now has, in place of any that it had.
func (w *Watcher) Restart(d *document.Document) {
	if stop := w.stops[d]; stop != nil {
		stop()
		delete(w.stops, d)
	}
	path := d.State().Config().Path
	if path == "" || d.IsClosed() {
		return
	}
	stop, err := w.watch(path, func() { w.reload(d, path) })
	if err != nil {
		w.services.Board.Fail(fmt.Errorf("changes to the config cannot be followed: %w", err))
		stop = func() {}
	}
	w.stops[d] = stop
}

// watch follows a file's folder, since many editors save by renaming a new file over the old.
func (w *Watcher) watch(path string, changed func()) (stop func(), err error) {
	path, err = filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	stop = func() { _ = events.Close() } // it holds nothing that could be lost
	if err := events.Add(filepath.Dir(path)); err != nil {
		stop()
		return nil, err
	}
	go w.listen(events, path, changed)
	return stop, nil
}

// listen runs on a goroutine of its own, until the events are closed.
func (w *Watcher) listen(events *fsnotify.Watcher, path string, changed func()) {
	var settled <-chan time.Time
	for {
		select {
		case event, isOpen := <-events.Events:
			if !isOpen {
				return
			}
			if event.Name == path && event.Op != fsnotify.Chmod {
				settled = time.After(settleTime)
			}
		case <-settled:
			w.services.Inbox.Post(changed)
		case err := <-events.Errors:
			if err != nil {
				missed := fmt.Errorf("a change to the config may have been missed: %w", err)
				w.services.Inbox.Post(func() { w.services.Board.Fail(missed) })
			}
		}
	}
}

func (w *Watcher) reload(d *document.Document, path string) {
	if w.stops[d] == nil || d.State().Config().Path != path {
		return
	}
	overrides := d.Overrides()
	load := func() (*configs.Config, error) { return configs.Load(path, overrides) }
	var reload document.Reload
	reading := w.services.Tasks.Begin(task.Kind{Label: "Reading " + filepath.Base(path)})
	reading.Go(&w.lane, func(ctx context.Context) error {
		reload.Config, reload.Err = task.Abandonable(ctx, load)
		return ctx.Err()
	}, func(stopped error) {
		if stopped == nil {
			d.Do(reload)
		}
	})
}
