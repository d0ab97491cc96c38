package workbench

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/film"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
)

// Save writes the world to its file, asking for a name if it has none.
func (b *Workbench) Save() { b.saveThen(func() {}) }

func (b *Workbench) saveThen(then func()) {
	if b.Path == "" {
		b.browse("Save as", b.fileName(".voxlife"), func(path string) { b.saveAs(path, then) })
	} else {
		b.saveAs(b.Path, then)
	}
}

// SaveAs asks for a name, whose extension picks the format.
func (b *Workbench) SaveAs() {
	b.browse("Save as", b.fileName(".voxlife"), func(path string) { b.saveAs(path, func() {}) })
}

// SaveTOML asks for a name, and writes a config.
func (b *Workbench) SaveTOML() {
	b.browse("Save as TOML", b.fileName(".toml"), func(path string) { b.saveAs(path, func() {}) })
}

// BrowseToOpen asks for a file to open.
func (b *Workbench) BrowseToOpen() { b.browse("Open", "", b.Open) }

func (d *Document) fileName(extension string) string {
	if d.Path != "" {
		return strings.TrimSuffix(filepath.Base(d.Path), filepath.Ext(d.Path)) + extension
	}
	return output.Slug(cmp.Or(d.Config.Name, "world")) + extension
}

func (b *Workbench) saveAs(path string, then func()) {
	b.endStroke()
	document, config := b.Document, b.current()
	var notes []string
	b.do(func(s *session) (err error) {
		if err = output.Check(path, config); err != nil {
			return err
		}
		w := s.world
		if first := s.origin; output.Extension(path) == ".toml" && first.Topology == w.Topology() && first.Rule.States() <= w.Rule().States() {
			// A config is a recipe, so it starts where the run did.
			config.Topology, config.Rule, config.Generation, config.Cells = w.Topology(), w.Rule(), first.Generation, first.Cells
			if first.Generation != w.Generation() {
				notes = []string{fmt.Sprintf("It starts from the cells of generation %d; a .voxlife file keeps the present ones.", first.Generation)}
			}
			return output.Write(path, func(out io.Writer) error {
				_, err := config.Write(out, path, w.Setup().MaxMemory)
				return err
			})
		}
		notes, err = output.World(path, config, w)
		return err
	}, func() {
		b.Tell("%s", strings.Join(append([]string{"Saved " + path}, notes...), "\n"))
		b.remember(path)
		if output.Extension(path) == ".voxlife" {
			document.Path, document.Edited = path, false
			b.autosaver.forget(document)
		}
		then()
	})
}

// unlessEdited goes ahead, first asking what to do with a document's unsaved edits.
func (b *Workbench) unlessEdited(d *Document, proceed func()) {
	if d == nil || !d.Edited {
		proceed()
		return
	}
	b.Question = &Question{fmt.Sprintf("The %dD world has edits that are not saved.", d.Status.Topology.Dims()), []Choice{
		{"Save", func() {
			if d != b.Document {
				b.show(d)
			}
			b.saveThen(proceed)
		}},
		{"Discard", proceed},
	}}
}

// RequestQuit closes the window, first asking about unsaved edits.
func (b *Workbench) RequestQuit() {
	b.endStroke()
	b.do(func(*session) error { return nil }, func() { // edits still in the queue count too
		b.unlessEdited(b.documents[0], func() { b.unlessEdited(b.documents[1], func() { b.Quit = true }) })
	})
}

const maxRecent = 8

func (b *Workbench) recentPath() string { return filepath.Join(b.options.StateDir, "recent.txt") }

func (b *Workbench) loadRecent() {
	if b.options.StateDir != "" {
		text, _ := os.ReadFile(b.recentPath())
		b.Recent = strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	}
}

func (b *Workbench) remember(path string) {
	info, statErr := os.Stat(path)
	path, err := filepath.Abs(path)
	if statErr != nil || err != nil || info.IsDir() || b.options.StateDir == "" {
		return
	}
	b.Recent = append([]string{path}, slices.DeleteFunc(b.Recent, func(old string) bool { return old == path })...)
	b.Recent = b.Recent[:min(len(b.Recent), maxRecent)]
	if os.MkdirAll(b.options.StateDir, 0o700) == nil {
		_ = output.WriteText(b.recentPath(), strings.Join(b.Recent, "\n")+"\n") // only a convenience
	}
}

// unusedName returns a name in the working folder that no file has.
func (d *Document) unusedName(extension string) string {
	for n := 1; ; n++ {
		name := d.fileName(fmt.Sprintf("-%d%s", n, extension))
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}

// SavePicture writes a picture of the world, which it carries, to the working folder.
func (b *Workbench) SavePicture(picture *image.RGBA) {
	path, config, start := b.unusedName(".png"), b.current(), *b.Config
	b.do(func(s *session) error {
		return output.Write(path, func(w io.Writer) error { return config.At(s.world).WritePNG(w, picture, &start) })
	}, func() { b.Tell("Saved %s", path) })
}

type recording struct {
	film.Film
	path string
	size image.Point
	last time.Time
}

const recordingFPS = 20

// Recording reports whether a film is being made.
func (b *Workbench) Recording() bool { return b.recording != nil }

// ToggleRecording starts a film in the working folder, an MP4 if ffmpeg is installed and otherwise a GIF, or finishes it.
func (b *Workbench) ToggleRecording() {
	if r := b.recording; r != nil {
		b.recording = nil
		b.do(func(*session) error { return r.Finish() }, func() { b.Tell("Saved %s", r.path) })
		return
	}
	r := &recording{path: b.unusedName(".gif"), size: b.Areas()[0].Size()}
	if _, err := exec.LookPath("ffmpeg"); err == nil {
		r.path = b.unusedName(".mp4")
	}
	var err error
	r.Film, err = film.Start(r.path, r.size, recordingFPS, b.options.maxMemory())
	if err != nil {
		b.Fail(err)
		return
	}
	b.recording = r
	b.Tell("Recording %s. F9 stops.", r.path)
}

// Record gives the film its next picture, if one is due, from a function that draws at a size.
func (b *Workbench) Record(draw func(size image.Point) (*image.RGBA, error)) {
	r := b.recording
	if r == nil || time.Since(r.last) < time.Second/recordingFPS*9/10 {
		return
	}
	r.last = time.Now()
	picture, err := draw(r.size)
	if err == nil {
		err = r.Add(picture)
	}
	if err != nil {
		b.ToggleRecording()
		b.do(func(*session) error { return fmt.Errorf("the recording stopped early: %w", err) }, nil)
	}
}
