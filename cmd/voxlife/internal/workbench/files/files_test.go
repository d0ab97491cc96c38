package files

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document/documenttest"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/edit"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/message"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world/space"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var noFlags = configs.Overrides{}

// newDesk works in an empty folder.
func newDesk(t *testing.T) *documenttest.Desk {
	t.Chdir(t.TempDir())
	return documenttest.NewDesk(t)
}

func newSaver(desk *documenttest.Desk) *Saver {
	return NewSaver(desk.Services, LoadRecent(desk.Tasks, ""), NewWatcher(desk.Services))
}

func filesHere() []string {
	var names []string
	for _, entry := range must(os.ReadDir(".")) {
		names = append(names, entry.Name())
	}
	return names
}

func TestEveryFormatThatTheDialogOffersIsWrittenOrRefusedWithAReason(t *testing.T) {
	desk := newDesk(t)
	saver, d := newSaver(desk), desk.Open("glider", noFlags)
	browser := NewBrowser(desk.Board)
	browser.AskToSave("Save as", "", "", func(string) {})
	for _, suffix := range browser.Listing().Suffixes {
		name, saved := "glider"+suffix, false
		saver.Save(d, name, func() { saved = true })
		desk.Sync()
		if _, err := os.Stat(name); saved != (err == nil) || desk.Board.Notice().IsError == saved {
			t.Errorf("%s: saved is %v, and the notice is %q", name, saved, desk.Board.Notice().Text)
		}
	}
	for _, name := range []string{"glider.voxlife", "glider.rle", "glider.stl"} {
		if !slices.Contains(filesHere(), name) {
			t.Errorf("there is no %s in %v", name, filesHere())
		}
	}
}

func TestOnlyASavedWorldEndsTheEditsAndAConfigStartsWhereTheRunDid(t *testing.T) {
	desk := newDesk(t)
	saver, d := newSaver(desk), desk.Open("blinker", noFlags)
	d.Do(document.Clear{Box: space.Box{}})
	d.Do(document.Step{Generations: 1})
	saver.Save(d, "recipe.toml", func() {})
	desk.Sync()
	if !d.State().Edited || !strings.Contains(desk.Board.Notice().Text, "from the cells of generation 0") {
		t.Errorf("the title is %q, and the notice %q", d.State().Title(), desk.Board.Notice().Text)
	}
	desk.ExpectCells(desk.Open("recipe.toml", noFlags), "1,0 2,0")
	saver.Save(d, "whole.voxlife", func() {})
	desk.Sync()
	if state := d.State(); state.Edited || SuggestName(state, ".rle") != "whole.rle" {
		t.Errorf("the title is %q, and the path %q", state.Title(), state.Path)
	}
}

func TestAStoppedSaveLeavesTheOldFile(t *testing.T) {
	desk := newDesk(t)
	snapshot := must(desk.Open("glider", noFlags).Snapshot(context.Background()).Wait(context.Background()))
	stopped, stop := context.WithCancel(context.Background())
	stop()
	for _, name := range []string{"a.rle", "a.stl", "a.toml", "a.voxlife"} {
		must(0, os.WriteFile(name, []byte("old"), 0o600))
		_, _, err := writeSnapshot(stopped, name, snapshot)
		if !errors.Is(err, context.Canceled) || string(must(os.ReadFile(name))) != "old" || len(filesHere()) != 1 {
			t.Errorf("%s: the error is %v, and the files are %v", name, err, filesHere())
		}
		must(0, os.Remove(name))
	}
}

func TestALoadedWorldMustFitItsRoom(t *testing.T) {
	desk := newDesk(t)
	var errs []error
	for _, room := range []int64{1, 1 << 30} {
		NewLoader(desk.Services, 1).Load(
			Source{Name: "cube", Embedded: true},
			func(space.Topology) int64 { return room },
			func(_ *document.Contents, err error) { errs = append(errs, err) })
		desk.Sync()
	}
	if !errors.Is(errs[0], space.ErrTooLarge) || errs[1] != nil {
		t.Errorf("the errors are %v", errs)
	}
}

func TestRecentFilesAreFewDistinctAndKept(t *testing.T) {
	desk := newDesk(t)
	recent := LoadRecent(desk.Tasks, "state")
	for _, n := range []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 5} {
		must(0, os.WriteFile(fmt.Sprint(n), nil, 0o600))
		recent.Add(fmt.Sprint(n))
	}
	recent.Add("conway") // a preset, and no file
	desk.Sync()
	names := ""
	for _, path := range LoadRecent(desk.Tasks, "state").Paths() {
		names += filepath.Base(path)
	}
	if names != "58764321" {
		t.Errorf("the files are %s", names)
	}
}

func TestTheBrowserListsKnownFormatsAndAddsTheSuffix(t *testing.T) {
	t.Chdir(t.TempDir())
	must(0, os.Mkdir("zoo", 0o700))
	for _, name := range []string{".hidden.rle", "a.RLE", "b.cells", "c.rle.gz", "notes.doc"} {
		must(0, os.WriteFile(name, nil, 0o600))
	}
	browser := NewBrowser(new(message.Board))
	browser.AskToOpen("", func(string) { t.Error("a missing file was chosen") })
	for form, want := range map[Form]string{
		{}:                             "[{zoo true} {a.RLE false} {b.cells false} {c.rle.gz false}]",
		{Filter: "rle"}:                "[{a.RLE false} {c.rle.gz false}]",
		{Filter: "doc", ShowAll: true}: "[{notes.doc false}]",
	} {
		browser.Fill(form)
		if got := fmt.Sprint(browser.Listing().Entries); got != want {
			t.Errorf("with %+v it lists %s, want %s", form, got, want)
		}
	}
	browser.Fill(Form{Name: "missing.rle"})
	browser.Accept()

	chosen := ""
	browser.AskToSave("Save as", "", "world.toml", func(path string) { chosen = path })
	for _, name := range []string{"zoo", " mine "} {
		browser.Fill(Form{Name: name})
		browser.Accept()
	}
	if want := must(filepath.Abs("zoo/mine.toml")); chosen != want || browser.IsOpen() {
		t.Errorf("it chose %s, want %s", chosen, want)
	}
}

func TestAnAutosaveWaitsForAStrokeAndASeek(t *testing.T) {
	desk := newDesk(t)
	d := desk.Open("blinker", noFlags)
	autosaver := NewAutosaver(desk.Tasks, ".")
	d.Do(document.ClearAll{})
	desk.Sync()
	for _, busy := range []document.Command{document.GoTo{}, document.Paint{Figure: edit.Figure{{}}, State: 1}} {
		d.Do(busy)
		autosaver.Update(desk.Documents)
		desk.Sync()
		if len(filesHere()) > 0 {
			t.Fatalf("during %T it wrote %v", busy, filesHere())
		}
	}
	d.Do(document.EndStroke{})
	autosaver.Update(desk.Documents)
	desk.Sync()
	desk.ExpectCells(desk.Open(must(filepath.Glob("*.voxlife"))[0], noFlags), "0,0")
	autosaver.Update(nil)
	desk.Sync()
	if len(filesHere()) > 0 {
		t.Errorf("after the document has gone it keeps %v", filesHere())
	}
}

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
