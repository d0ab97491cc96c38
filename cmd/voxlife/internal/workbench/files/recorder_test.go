package files

import (
	"errors"
	"image"
	"image/gif"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document/documenttest"
)

func blankPicture(size image.Point) (*image.RGBA, error) {
	return image.NewRGBA(image.Rectangle{Max: size}), nil
}

// recordNow takes a picture, however soon it is after the last.
func recordNow(r *Recorder, draw func(image.Point) (*image.RGBA, error)) {
	r.current.last = time.Time{}
	r.Record(draw)
}

// startGIF records as if ffmpeg were not installed.
func startGIF(t *testing.T, desk *documenttest.Desk) *Recorder {
	t.Setenv("PATH", "")
	r := NewRecorder(desk.Services)
	r.Ask(desk.Open("glider", noFlags).State(), image.Pt(16, 16))
	r.Accept()
	return r
}

func TestAFilmThatBeginsWhileTheLastIsFinishedGetsItsOwnName(t *testing.T) {
	desk := newDesk(t)
	r := startGIF(t, desk)
	recordNow(r, blankPicture)
	recordNow(r, blankPicture)
	r.Stop()
	r.Ask(desk.Documents[0].State(), image.Pt(16, 16))
	r.Accept()
	recordNow(r, blankPicture)
	r.Stop()
	desk.Sync()
	for name, want := range map[string]int{"glider-1.gif": 2, "glider-2.gif": 1} {
		frames := must(gif.DecodeAll(strings.NewReader(string(must(os.ReadFile(name)))))).Image
		if len(frames) != want {
			t.Errorf("%s has %d frames, want %d", name, len(frames), want)
		}
	}
}

// A stuckFilm takes no picture and does not finish until it is aborted.
type stuckFilm struct {
	finishing chan struct{}
	aborted   chan struct{}
	abort     func()
	take      chan struct{}
}

func newStuckFilm() *stuckFilm {
	f := &stuckFilm{finishing: make(chan struct{}), aborted: make(chan struct{}), take: make(chan struct{})}
	f.abort = sync.OnceFunc(func() { close(f.aborted) })
	return f
}

func (f *stuckFilm) Add(*image.RGBA) error {
	<-f.take
	return nil
}

func (f *stuckFilm) Finish() error {
	close(f.finishing)
	<-f.aborted
	return os.ErrClosed
}

func (f *stuckFilm) Abort() { f.abort() }

func TestASlowEncoderHoldsUpNothingAndCanBeStopped(t *testing.T) {
	desk := newDesk(t)
	r := startGIF(t, desk)
	stuck := newStuckFilm()
	r.current.film.Abort()
	r.current.film = stuck
	drawn := 0
	for range 10 {
		recordNow(r, func(size image.Point) (*image.RGBA, error) {
			drawn++
			return blankPicture(size)
		})
	}
	close(stuck.take)
	r.Stop()
	<-stuck.finishing
	isAnnounced := func() bool { return len(desk.Tasks.Announced()) > 0 }
	documenttest.WaitFor(t, "the announcement", desk.Inbox.Deliver, isAnnounced)
	desk.Tasks.StopAnnounced()
	desk.Sync()
	if drawn != maxBacklog || desk.Board.Notice().IsError {
		t.Errorf("%d pictures were drawn, and the notice is %q", drawn, desk.Board.Notice().Text)
	}
}

func TestAFilmWhosePictureFailsIsKeptAsFarAsItGot(t *testing.T) {
	desk := newDesk(t)
	r := startGIF(t, desk)
	recordNow(r, blankPicture)
	recordNow(r, func(image.Point) (*image.RGBA, error) { return nil, errors.New("no memory") })
	desk.Sync()
	notice := desk.Board.Notice().Text
	if r.IsRecording() || notice != "the recording stopped early: no memory" || len(filesHere()) != 1 {
		t.Errorf("the notice is %q, and the files are %v", notice, filesHere())
	}
}

func TestAFilmHasTheNameSizeAndLengthThatWereAskedFor(t *testing.T) {
	desk := newDesk(t)
	r := NewRecorder(desk.Services)
	r.Ask(desk.Open("glider", noFlags).State(), image.Pt(640, 480))
	for form, want := range map[FilmForm]string{
		{Name: "a.avi", Width: 20, Height: 20}:              "ends in .mp4 or .gif",
		{Name: "a.gif", Width: 20, Height: 99999}:           "from 16 to 4096 pixels",
		{Name: "a.gif", Width: 20, Height: 20, Seconds: -1}: "the length is from 0",
		{Name: "nowhere/a.gif", Width: 20, Height: 20}:      "nowhere",
	} {
		r.Fill(form)
		r.Accept()
		if shown, isOpen := r.Form(); !isOpen || r.IsRecording() || !strings.Contains(shown.Error, want) {
			t.Errorf("%+v gives %q", form, shown.Error)
		}
	}
	must(0, os.WriteFile("mine.gif", nil, 0o600))
	r.Fill(FilmForm{Name: " mine.gif ", Width: 30, Height: 20, Seconds: 1})
	r.Accept()
	if r.IsRecording() {
		t.Fatal("it replaces a file without asking")
	}
	desk.Board.Answer(0)
	for r.IsRecording() {
		recordNow(r, blankPicture)
		desk.Sync()
	}
	made := must(gif.DecodeAll(strings.NewReader(string(must(os.ReadFile("mine.gif"))))))
	if len(made.Image) != recordingFPS || made.Config.Width != 30 || made.Config.Height != 20 {
		t.Errorf("it has %d frames of %dx%d", len(made.Image), made.Config.Width, made.Config.Height)
	}
}
