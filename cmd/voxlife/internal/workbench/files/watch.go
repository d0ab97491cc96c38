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

// A Watcher reloads each document that came from a config or a rule file, whenever that is saved.
type Watcher struct {
	services document.Services
	watches  map[*document.Document]*watch
	lane     task.Lane
}

// A watch follows the files of one document.
type watch struct {
	paths []string
	stops []func()
}

func (w *watch) stop() {
	for _, stop := range w.stops {
		stop()
	}
}

// watchedPaths lists the config that a document came from, and the files of its rule.
func watchedPaths(d *document.Document) []string {
	opened := d.State().Opened()
	if opened.Path == "" {
		return opened.RulePaths
	}
	return append([]string{opened.Path}, opened.RulePaths...)
}

// NewWatcher returns a watcher of no documents.
func NewWatcher(services document.Services) *Watcher {
	return &Watcher{services: services, watches: map[*document.Document]*watch{}}
}

// Follow watches the configs of these documents, and of no others.
func (w *Watcher) Follow(documents []*document.Document) {
	for d, old := range w.watches {
		if !slices.Contains(documents, d) {
			old.stop()
			delete(w.watches, d)
		}
	}
	for _, d := range documents {
		// A config that has been saved may name another rule file.
		if w.watches[d] == nil || !slices.Equal(w.watches[d].paths, watchedPaths(d)) {
			w.Restart(d)
		}
	}
}

// Restart watches the config and the rule files that a document now has, in place of any that it had.
func (w *Watcher) Restart(d *document.Document) {
	old := w.watches[d]
	if old != nil {
		old.stop()
		delete(w.watches, d)
	}
	paths := watchedPaths(d)
	if len(paths) == 0 || d.IsClosed() {
		return
	}
	begun := &watch{paths: paths}
	for _, path := range paths {
		stop, err := w.watch(path, func() { w.reload(d, path) })
		if err != nil {
			w.services.Board.Fail(fmt.Errorf("changes to %s cannot be followed: %w", filepath.Base(path), err))
			continue
		}
		begun.stops = append(begun.stops, stop)
	}
	w.watches[d] = begun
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
				missed := fmt.Errorf("a change to %s may have been missed: %w", filepath.Base(path), err)
				w.services.Inbox.Post(func() { w.services.Board.Fail(missed) })
			}
		}
	}
}

func (w *Watcher) reload(d *document.Document, path string) {
	if w.watches[d] == nil || !slices.Contains(watchedPaths(d), path) {
		return
	}
	overrides, opened := d.Overrides(), d.State().Opened()
	load := opened.ReadRuleAgain
	if opened.Path != "" {
		load = func() (*configs.Config, error) { return configs.Load(opened.Path, overrides) }
	}
	reload := document.Reload{Path: path}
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
