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
	"strings"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/task"
	"github.com/voxlife/voxlife/configs"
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
	lane     task.Lane
}

// NewSaver returns a saver that adds what it writes to the recent files.
func NewSaver(services document.Services, recent *Recent) *Saver {
	return &Saver{services: services, recent: recent}
}

// Save writes a document, as it is after all that has been asked of it, in the format that path asks for.
// If that succeeds, it calls then.
func (s *Saver) Save(d *document.Document, path string, then func()) {
	saving := s.services.Tasks.Begin(task.Kind{Label: "Saving " + filepath.Base(path), Vital: true})
	endSave := d.BeginSave()
	future := d.Snapshot(saving.Context())
	var notes []string
	saving.Go(&s.lane, func(ctx context.Context) error {
		snapshot, err := future.Wait(ctx)
		if err != nil {
			return err
		}
		notes, err = writeSnapshot(ctx, path, snapshot)
		return err
	}, func(err error) {
		if err != nil {
			s.services.Board.Fail(err)
			endSave("")
			return
		}
		s.services.Board.Tell(append([]string{"Saved " + path}, notes...)...)
		s.recent.Add(path)
		endSave(pathOfDocument(path))
		then()
	})
}

// pathOfDocument returns path if a file of that name keeps a whole document, and otherwise "".
func pathOfDocument(path string) string {
	if output.Extension(path) == SavedSuffix {
		return path
	}
	return ""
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

// writeSnapshot returns notes on what the format could not keep.
func writeSnapshot(ctx context.Context, path string, snapshot *document.Snapshot) (notes []string, err error) {
	config, limit := snapshot.Config(), snapshot.Present.MaxMemory
	if err := output.Check(path, config); err != nil {
		return nil, err
	}
	if output.Extension(path) == ConfigSuffix && canStartAtOrigin(snapshot) {
		return writeRecipe(ctx, path, snapshot)
	}
	if isMesh := config.CanWrite(path) != nil; isMesh {
		return writeFromWorld(ctx, path, snapshot)
	}
	return writeConfig(ctx, path, config, limit)
}

func canStartAtOrigin(snapshot *document.Snapshot) bool {
	origin, present := snapshot.Origin, snapshot.Present
	return origin.Topology == present.Topology && origin.Rule.States() <= present.Rule.States()
}

// writeRecipe writes a config that starts where the run did.
func writeRecipe(ctx context.Context, path string, snapshot *document.Snapshot) (notes []string, err error) {
	origin := snapshot.Origin
	if _, err := writeConfig(ctx, path, snapshot.StartingAt(origin), snapshot.Present.MaxMemory); err != nil {
		return nil, err
	}
	if origin.Generation == snapshot.Present.Generation {
		return nil, nil
	}
	const note = "It starts from the cells of generation %d; a .voxlife file keeps the present ones."
	return []string{fmt.Sprintf(note, origin.Generation)}, nil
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
	if state.Path != "" {
		return strings.TrimSuffix(filepath.Base(state.Path), filepath.Ext(state.Path)) + ending
	}
	return output.Slug(state.Config().Name) + ending
}

// unusedName returns a numbered name for a document, which no file in the working folder has, or is about to have.
func unusedName(state document.State, suffix string, promised map[string]bool) string {
	for n := 1; ; n++ {
		name := SuggestName(state, fmt.Sprintf("-%d%s", n, suffix))
		if _, err := os.Lstat(name); err != nil && !promised[name] {
			return name
		}
	}
}
