package files

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document/documenttest"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/edit"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/message"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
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

func TestAFileEndsTheEditsOnlyIfItHoldsThem(t *testing.T) {
	desk := newDesk(t)
	for _, c := range []struct {
		name string
		// editedAt is the generation of the edit.
		editedAt int64
		isSaved  bool
		path     string
	}{
		{"whole.voxlife", 1, true, "whole.voxlife"},
		{"cells.rle", 1, true, "cells.rle"},
		{"seed.toml", 0, true, ""},
		{"late.toml", 1, false, ""},
		{"mesh.stl", 0, false, ""},
		{"volume.vti", 0, false, ""},
	} {
		d := desk.Open("blinker", noFlags)
		d.Do(document.Step{Generations: c.editedAt})
		d.Do(document.Clear{Box: edit.CellBox(space.Point{1, 0})})
		newSaver(desk).Save(d, c.name, func() {})
		desk.Sync()
		if state := d.State(); state.Edited == c.isSaved || state.Path != c.path {
			t.Errorf("after %s the title is %q, and Save writes to %q", c.name, state.Title(), state.Path)
		}
	}
}

func TestAConfigStartsWhereTheRunDidEvenAfterAResize(t *testing.T) {
	desk := newDesk(t)
	d := desk.Open("blinker", noFlags)
	d.Do(document.Clear{Box: space.Box{}})
	d.Do(document.Step{Generations: 1})
	d.Do(document.SetTopology{Topology: must(space.ParseGollyGrid("T8,8"))})
	newSaver(desk).Save(d, "recipe.toml", func() {})
	desk.Sync()
	if notice := desk.Board.Notice().Text; !strings.Contains(notice, "from the cells of generation 0") {
		t.Errorf("the notice is %q", notice)
	}
	opened := desk.Open("recipe.toml", noFlags)
	desk.ExpectCells(opened, "1,0 2,0")
	if opened.State().Topology != d.State().Topology {
		t.Errorf("it opens in a world of %v", opened.State().Topology)
	}
}

func TestTheBrowserRemembersItsFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	must(0, os.MkdirAll("in", 0o700))
	must(0, os.MkdirAll("out", 0o700))
	must(0, os.WriteFile("in/a.rle", nil, 0o600))
	browser := NewBrowser(new(message.Board))
	for _, want := range []string{".", "in"} {
		browser.AskToOpen("", func(string) {})
		if dir := browser.Listing().Dir; dir != must(filepath.Abs(want)) {
			t.Errorf("Open starts in %s, not in %s", dir, want)
		}
		browser.Fill(Form{Name: must(filepath.Abs("in/a.rle"))})
		browser.Accept()
	}
	for _, want := range []string{".", "out"} {
		browser.AskToSave("Save as", "", "a.rle", func(string) {})
		if dir := browser.Listing().Dir; dir != must(filepath.Abs(want)) {
			t.Errorf("Save starts in %s, not in %s", dir, want)
		}
		browser.Fill(Form{Name: must(filepath.Abs("out/a.rle"))})
		browser.Accept()
	}
}

func TestThePatternsStartAtGollysWhereNothingIsOfferedToBeSaved(t *testing.T) {
	t.Chdir(t.TempDir())
	home := t.TempDir()
	t.Setenv("HOME", home)
	must(0, os.MkdirAll(filepath.Join(home, "golly-4.3", "Patterns"), 0o700))
	if dir := PatternsDir(); filepath.Base(dir) != "Patterns" {
		t.Fatalf("the patterns are in %q", dir)
	}
	browser := NewBrowser(new(message.Board))
	browser.AskToSave("Save as", filepath.Join(home, "golly-4.3", "Patterns", "a.rle"), "a.rle", func(string) {})
	if dir := browser.Listing().Dir; dir != must(filepath.Abs(".")) {
		t.Errorf("Save starts in %s", dir)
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
		NewLoader(desk.Services, world.Options{Threads: 1}).Load(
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
