package files

import (
	"fmt"
	"image"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/film"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/message"
)

const (
	firstSeconds = 10
	mostSeconds  = 24 * 60 * 60
	// A film's sides are within these, in pixels.
	leastFilmSide, mostFilmSide = 16, 4096
)

// A FilmForm is what the user has typed into the dialog that begins a recording.
type FilmForm struct {
	Name          string
	Width, Height int64
	// Seconds is the film's length. At 0 it goes on until it is stopped.
	Seconds int64
	// Error says why the form was refused.
	Error string
}

// Ask opens the dialog. It suggests a name in the working folder: an MP4 if ffmpeg is installed, and otherwise a GIF.
func (r *Recorder) Ask(state document.State, size image.Point) {
	suffix := gifSuffix
	if _, err := exec.LookPath("ffmpeg"); err == nil {
		suffix = mp4Suffix
	}
	r.form = &FilmForm{
		Name:    unusedName(state, suffix, r.unfinished),
		Width:   int64(min(size.X, mostFilmSide)),
		Height:  int64(min(size.Y, mostFilmSide)),
		Seconds: r.seconds,
	}
}

// Form returns what the dialog shows, and whether it is open.
func (r *Recorder) Form() (form FilmForm, isOpen bool) {
	if r.form == nil {
		return FilmForm{}, false
	}
	return *r.form, true
}

// Fill replaces what has been typed.
func (r *Recorder) Fill(form FilmForm) {
	if r.form != nil {
		r.form = &form
	}
}

// CloseForm cancels the dialog.
func (r *Recorder) CloseForm() { r.form = nil }

// Accept begins the film that the dialog describes, first asking if that would replace a file.
func (r *Recorder) Accept() {
	form := r.form
	if form == nil {
		return
	}
	path, err := form.path()
	if err == nil && r.unfinished[path] {
		err = fmt.Errorf("%s is still being written", path)
	}
	if err == nil {
		err = form.check()
	}
	if err != nil {
		form.Error = err.Error()
		return
	}
	begin := func() {
		size := image.Pt(int(form.Width), int(form.Height))
		if err := r.Start(path, size, form.Seconds*recordingFPS); err != nil {
			form.Error = err.Error()
			return
		}
		r.seconds = form.Seconds
		r.form = nil
	}
	if exists(path) {
		r.services.Board.Ask(filepath.Base(path)+" exists already.", message.Choice{Label: "Replace", Do: begin})
		return
	}
	begin()
}

func (f *FilmForm) path() (string, error) {
	path := strings.TrimSpace(f.Name)
	if !film.IsFilm(path) {
		return "", fmt.Errorf("a film's name ends in %s or %s", mp4Suffix, gifSuffix)
	}
	if strings.HasPrefix(path, "~") {
		path = new(Folder).Resolve(path)
	}
	return path, nil
}

func (f *FilmForm) check() error {
	if min(f.Width, f.Height) < leastFilmSide || max(f.Width, f.Height) > mostFilmSide {
		return fmt.Errorf("the width and the height are from %d to %d pixels", leastFilmSide, mostFilmSide)
	}
	if f.Seconds < 0 || f.Seconds > mostSeconds {
		return fmt.Errorf("the length is from 0 to %d seconds", mostSeconds)
	}
	return nil
}
