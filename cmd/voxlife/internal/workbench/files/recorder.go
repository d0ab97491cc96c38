package files

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/film"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/task"
)

const (
	gifSuffix = ".gif"
	mp4Suffix = ".mp4"
)

const (
	recordingFPS = 20
	// leastFrameGap is a little under a frame's time, since the window's frames do not come exactly when one is due.
	leastFrameGap = time.Second / recordingFPS * 9 / 10
	// maxBacklog is how many pictures may wait for the encoder. Past that, the film skips some.
	maxBacklog = 3
)

// A Recorder makes films of the window. The pictures are encoded by tasks.
type Recorder struct {
	services document.Services
	// current is nil unless a film is taking pictures.
	current *recording
	// unfinished has the names of the films that have begun, and are not yet files.
	unfinished map[string]bool
	// form is nil unless the dialog is open.
	form *FilmForm
	// seconds is the length that was last asked for.
	seconds int64
}

type recording struct {
	// film is touched only by the tasks of the lane.
	film film.Film
	lane task.Lane

	path    string
	size    image.Point
	last    time.Time
	backlog int
	// frames counts the pictures so far. The film ends when they come to its length.
	frames, length int64
	// failure is what ended the film early, if anything did.
	failure error
}

// NewRecorder returns one that is not recording.
func NewRecorder(services document.Services) *Recorder {
	return &Recorder{services: services, unfinished: map[string]bool{}, seconds: firstSeconds}
}

// IsRecording reports whether a film is taking pictures.
func (r *Recorder) IsRecording() bool { return r.current != nil }

// Start begins a film, which ends by itself after so many frames unless that is 0.
func (r *Recorder) Start(path string, size image.Point, frames int64) error {
	r.Stop()
	started, err := film.Start(path, size, recordingFPS, r.services.Budget.Limit())
	if err != nil {
		return err
	}
	r.current = &recording{film: started, path: path, size: size, length: frames}
	r.unfinished[path] = true
	r.services.Board.Dismiss()
	return nil
}

// Progress says how far the film that is being recorded has got.
func (r *Recorder) Progress() string {
	seconds := strconv.FormatInt(r.current.frames/recordingFPS, 10)
	if r.current.length > 0 {
		seconds += " of " + strconv.FormatInt(r.current.length/recordingFPS, 10)
	}
	return "Recording " + r.current.path + ": " + seconds + " s. F9 stops."
}

// Record gives the film its next picture, if one is due, from a function that draws a new one at a size.
func (r *Recorder) Record(draw func(size image.Point) (*image.RGBA, error)) {
	current := r.current
	if current == nil || current.backlog >= maxBacklog || time.Since(current.last) < leastFrameGap {
		return
	}
	current.last = time.Now()
	picture, err := draw(current.size)
	if err != nil {
		r.stopEarly(current, err)
		return
	}
	current.backlog++
	add := func(context.Context) error { return current.film.Add(picture) }
	r.services.Tasks.Begin(task.Kind{Vital: true}).Go(&current.lane, add, func(err error) {
		current.backlog--
		if err != nil {
			r.stopEarly(current, err)
		}
	})
	current.frames++
	if current.frames == current.length {
		r.Stop()
	}
}

func (r *Recorder) stopEarly(failed *recording, err error) {
	if failed.failure == nil {
		failed.failure = fmt.Errorf("the recording stopped early: %w", err)
	}
	if r.current == failed {
		r.Stop()
	}
}

// Stop finishes the film, if there is one.
func (r *Recorder) Stop() {
	stopped := r.current
	if stopped == nil {
		return
	}
	r.current = nil
	finishing := r.services.Tasks.Begin(task.Kind{Label: "Finishing " + stopped.path, Vital: true})
	finishing.Go(&stopped.lane, stopped.finish, func(err error) {
		delete(r.unfinished, stopped.path)
		switch {
		case stopped.failure != nil:
			r.services.Board.Fail(stopped.failure)
		case err != nil:
			r.services.Board.Fail(err)
		default:
			r.services.Board.Tell("Saved " + stopped.path)
		}
	})
}

// finish puts the file in place, unless ctx ends first.
func (r *recording) finish(ctx context.Context) error {
	if ctx.Err() != nil {
		r.film.Abort()
		return ctx.Err()
	}
	// An MP4 is encoded as it goes. A GIF is encoded only now, from a temporary file, and closing that cuts it short.
	if strings.EqualFold(filepath.Ext(r.path), gifSuffix) {
		stopWatching := context.AfterFunc(ctx, r.film.Abort)
		defer stopWatching()
	}
	if err := r.film.Finish(); err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	return nil
}
