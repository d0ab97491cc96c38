package film

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/world/space"
)

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got %v, want an error with %q", err, part)
	}
}

func TestEveryListedFormatIsWritten(t *testing.T) {
	size := image.Pt(32, 32)
	for _, suffix := range Suffixes() {
		t.Run(suffix, func(t *testing.T) {
			if suffix == ".mp4" {
				needsFFmpeg(t)
			}
			t.Chdir(t.TempDir())
			name := strings.ToUpper("a" + suffix)
			must(0, Check(name, false))
			if IsFilm(name) {
				write(name, 20, space.NoLimit, speckled(size, 1))
				wantFiles(t, name)
				return
			}
			var file bytes.Buffer
			must(0, StillEncoder(name, png.Encode)(&file, speckled(size, 1)))
			if file.Len() == 0 {
				t.Error("the file is empty")
			}
		})
	}
}

func TestCheckNamesTheCause(t *testing.T) {
	for _, suffix := range Suffixes() {
		wantError(t, Check("a.rle", false), suffix)
	}
	wantError(t, Check("a.mp4", true), "an MP4 cannot be transparent")
	must(0, Check("a.gif", true))
}

func TestAFilmThatCannotBeWrittenFailsAtTheStart(t *testing.T) {
	t.Chdir(t.TempDir())
	fakeFFmpeg(t, "exit 0")
	for name, want := range map[string]string{
		"gone/a.gif": "the folder gone does not exist",
		"gone/a.mp4": "the folder gone does not exist",
		"a.png":      "no format for a film",
	} {
		_, err := Start(name, image.Pt(32, 32), 20, space.NoLimit)
		wantError(t, err, want)
	}
	t.Setenv("PATH", t.TempDir())
	_, err := Start("a.mp4", image.Pt(32, 32), 20, space.NoLimit)
	wantError(t, err, "needs the program ffmpeg")
	wantFiles(t)
}

// fakeFFmpeg puts a shell script in ffmpeg's place.
func fakeFFmpeg(t *testing.T, script string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("this needs a shell")
	}
	folder := t.TempDir()
	must(0, os.WriteFile(filepath.Join(folder, "ffmpeg"), []byte("#!/bin/sh\n"+script+"\n"), 0o700))
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func TestAFailureOfFFmpegIsToldInItsWords(t *testing.T) {
	const fail = "echo 'Unknown encoder' >&2; echo 'and more' >&2; exit 3"
	size := image.Pt(1024, 1024) // more than a pipe holds
	for when, script := range map[string]string{"at once": fail, "at the end": "cat >/dev/null; " + fail} {
		t.Run(when, func(t *testing.T) {
			t.Chdir(t.TempDir())
			fakeFFmpeg(t, script)
			f := must(Start("a.mp4", size, 20, space.NoLimit))
			if err := f.Add(image.NewRGBA(image.Rectangle{Max: size})); when == "at once" {
				wantError(t, err, "Unknown encoder")
			}
			const want = "cannot write a.mp4: ffmpeg failed (exit status 3): Unknown encoder"
			if err := f.Finish(); err == nil || err.Error() != want {
				t.Errorf("got %v", err)
			}
			wantFiles(t)
		})
	}
}

func TestAbortEndsFFmpeg(t *testing.T) {
	t.Chdir(t.TempDir())
	fakeFFmpeg(t, "exec sleep 3600")
	size := image.Pt(16, 16)
	f := must(Start("a.mp4", size, 20, space.NoLimit))
	must(0, f.Add(speckled(size, 1)))
	f.Abort()
	if f.(*mp4Film).running() {
		t.Error("ffmpeg is still running")
	}
	wantFiles(t)
}

func TestAGIFWhoseSpoolFailsNamesTheFilm(t *testing.T) {
	t.Chdir(t.TempDir())
	size := image.Pt(512, 512)
	f := must(Start("a.gif", size, 20, space.NoLimit))
	must(0, f.Add(speckled(size, 1)))
	f.(*gifFilm).spool.discard()
	for _, err := range []error{f.Add(speckled(size, 2)), f.Finish()} {
		wantError(t, err, "cannot write a.gif: "+os.ErrClosed.Error())
	}
	wantFiles(t)
}
