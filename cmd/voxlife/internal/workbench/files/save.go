// Package files opens, saves, watches and autosaves documents, and records films. Reading and writing are tasks
// that work on snapshots, so they hold up neither the window nor a world.
//
// Everything here belongs to the window's goroutine.
package files

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/task"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
)

// The endings that the window suggests: for a whole document, and for a recipe.
const (
	SavedSuffix  = ".voxlife"
	ConfigSuffix = ".toml"
)

// A Saver writes documents and screenshots, in the order in which they are asked for.
type Saver struct {
	services document.Services
	recent   *Recent
	watcher  *Watcher
	lane     task.Lane
}

// NewSaver returns a saver that adds what it writes to the recent files, and has its configs watched.
func NewSaver(services document.Services, recent *Recent, watcher *Watcher) *Saver {
	return &Saver{services: services, recent: recent, watcher: watcher}
}

// Save writes a document, as it is after all that has been asked of it, in the format that path asks for.
// If that succeeds, it calls then.
func (s *Saver) Save(d *document.Document, path string, then func()) {
	saving := s.services.Tasks.Begin(task.Kind{Label: "Saving " + filepath.Base(path), Vital: true})
	endSave := d.BeginSave()
	future := d.Snapshot(saving.Context())
	var notes []string
	var saved document.Saved
	saving.Go(&s.lane, func(ctx context.Context) error {
		snapshot, err := future.Wait(ctx)
		if err != nil {
			return err
		}
		saved, notes, err = writeSnapshot(ctx, path, snapshot)
		return err
	}, func(err error) {
		if err != nil {
			s.services.Board.Fail(err)
			endSave(document.Saved{})
			return
		}
		s.services.Board.Tell(append([]string{"Saved " + path}, notes...)...)
		s.recent.Add(path)
		endSave(saved)
		if saved.Config != nil {
			s.watcher.Restart(d)
		}
		then()
	})
}

// SavePicture writes a picture of a document, which it carries, to the working folder.
func (s *Saver) SavePicture(d *document.Document, picture *image.RGBA) {
	saving := s.services.Tasks.Begin(task.Kind{Label: "Saving the picture", Vital: true})
	state := d.State()
	future := d.Snapshot(saving.Context())
	var path string
	saving.Go(&s.lane, func(ctx context.Context) error {
		snapshot, err := future.Wait(ctx)
		if err != nil {
			return err
		}
		path = unusedName(state, ".png", nil) // only now, when the pictures before it have taken theirs
		return writeUntil(ctx, path, func(out io.Writer) error {
			return snapshot.Config().WritePNG(out, picture, &snapshot.Opened)
		})
	}, func(err error) {
		s.services.Board.Fail(err)
		if err == nil {
			s.services.Board.Tell("Saved " + path)
		}
	})
}

// writeSnapshot returns what the file does for its document, and notes on what the format could not keep.
func writeSnapshot(ctx context.Context, path string, snapshot *document.Snapshot) (document.Saved, []string, error) {
	config := snapshot.Config()
	if err := output.Check(path, config); err != nil {
		return document.Saved{}, nil, err
	}
	if output.Extension(path) == ConfigSuffix {
		return writeRecipe(ctx, path, snapshot)
	}
	if snapshot.Past != nil && output.HoldsSculpture(path, config) {
		notes, err := output.Sculpture(path, config, snapshot.Past, snapshot.Present.MaxMemory)
		return document.Saved{}, notes, err
	}
	if isMesh := config.CanWrite(path) != nil; isMesh {
		notes, err := writeFromWorld(ctx, path, snapshot)
		return document.Saved{}, notes, err
	}
	notes, err := writeConfig(ctx, path, config, snapshot.Present.MaxMemory)
	return savedAs(path, snapshot), notes, err
}

// savedAs says what a file of the present cells does for its document. One that cannot be opened again is an export.
func savedAs(path string, snapshot *document.Snapshot) document.Saved {
	if output.Extension(path) == SavedSuffix {
		return document.Saved{File: path, Path: path, HasEveryEdit: true}
	}
	format, isPattern := patterns.FormatOf(strings.TrimSuffix(strings.ToLower(path), ".gz"))
	if !isPattern || !slices.Contains(patterns.ReadSuffixes(), format.Suffix) {
		return document.Saved{}
	}
	// A formula that the user has written is work too, and no pattern file can hold it.
	_, isSpelt := rules.As[rules.Spelt](snapshot.Present.Rule)
	ruleIsSafe := isSpelt || rules.Equal(snapshot.Present.Rule, snapshot.Opened.Rule)
	return document.Saved{File: path, Path: path, HasEveryEdit: ruleIsSafe}
}

// writeRecipe writes a config that starts where the run did.
func writeRecipe(ctx context.Context, path string, snapshot *document.Snapshot) (document.Saved, []string, error) {
	recipe, err := snapshot.Recipe()
	if err != nil {
		return document.Saved{}, nil, err
	}
	notes, err := writeConfig(ctx, path, recipe, snapshot.Present.MaxMemory)
	if recipe.Generation != snapshot.Present.Generation {
		const note = "It starts from the cells of generation %d; a .voxlife file keeps the present ones."
		notes = append(notes, fmt.Sprintf(note, recipe.Generation))
	}
	return document.Saved{File: path, Config: recipe, HasEveryEdit: snapshot.OriginHasEveryEdit}, notes, err
}

func writeConfig(ctx context.Context, path string, config *configs.Config, limit int64) (notes []string, err error) {
	err = writeUntil(ctx, path, func(out io.Writer) error {
		notes, err = config.Write(out, path, limit)
		return err
	})
	return notes, err
}

func writeFromWorld(ctx context.Context, path string, snapshot *document.Snapshot) (notes []string, err error) {
	w, err := world.New(snapshot.Present)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return output.World(path, snapshot.Config(), w)
}

// writeUntil makes a file from what write produces. If ctx ends first, any old file is left as it was.
func writeUntil(ctx context.Context, path string, write func(io.Writer) error) error {
	return output.Write(path, func(out io.Writer) error {
		err := write(stoppableWriter{ctx: ctx, out: out})
		return cmp.Or(ctx.Err(), err)
	})
}

type stoppableWriter struct {
	ctx context.Context
	out io.Writer
}

func (w stoppableWriter) Write(data []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.out.Write(data)
}

// SuggestName returns a file name for a document, with an ending.
func SuggestName(state document.State, ending string) string {
	if state.File == "" {
		return output.Slug(state.Config().Name) + ending
	}
	name := strings.TrimSuffix(filepath.Base(state.File), ".gz")
	return strings.TrimSuffix(name, filepath.Ext(name)) + ending
}

// unusedName returns a numbered name for a document, which no file in the working folder has, or is about to have.
func unusedName(state document.State, suffix string, promised map[string]bool) string {
	for n := 1; ; n++ {
		name := SuggestName(state, fmt.Sprintf("-%d%s", n, suffix))
		if !exists(name) && !promised[name] {
			return name
		}
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
