// Package film writes a series of pictures as an animated GIF or, through ffmpeg, an MP4.
package film

import (
	"errors"
	"fmt"
	"image"
	"io"
	"os/exec"
	"strings"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
)

// A Film takes pictures that are all of one size.
type Film interface {
	Add(picture *image.RGBA) error
	// Finish puts the file in place.
	Finish() error
	// Abort drops an unfinished film, and does nothing to a finished one.
	Abort()
}

// IsFilm reports whether a file's name asks for a film.
func IsFilm(path string) bool {
	return output.Extension(path) == ".gif" || output.Extension(path) == ".mp4"
}

// Start begins the film that path asks for. A GIF holds its pictures in memory, within limit bytes.
func Start(path string, size image.Point, fps float64, limit int64) (Film, error) {
	if output.Extension(path) == ".gif" {
		return &gifFilm{path: path, fps: fps, limit: limit, colors: map[uint32]*bucket{}}, output.Writable(path)
	}
	ffmpeg, err := exec.LookPath("ffmpeg")
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: MP4 needs the program ffmpeg, which is not installed; install it, or write a .gif", path)
	}
	pending, err := output.Create(path)
	if err != nil {
		return nil, err
	}
	f := &mp4Film{pending: pending}
	f.command = exec.Command(ffmpeg, "-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "rgba", "-s", fmt.Sprintf("%dx%d", size.X, size.Y),
		"-r", fmt.Sprint(fps), "-i", "pipe:", "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p", "-crf", "18",
		"-movflags", "+faststart", "-f", "mp4", "file:"+pending.Name())
	f.command.Stderr = &f.complaints
	if f.input, err = f.command.StdinPipe(); err == nil {
		err = f.command.Start()
	}
	if err != nil {
		return nil, pending.Commit(err)
	}
	return f, nil
}

type mp4Film struct {
	pending    *output.Pending
	command    *exec.Cmd
	input      io.WriteCloser
	complaints strings.Builder
}

func (f *mp4Film) Add(picture *image.RGBA) error {
	if _, err := f.input.Write(picture.Pix); err != nil {
		return f.pending.Commit(errors.Join(f.wait(), err))
	}
	return nil
}

func (f *mp4Film) wait() error {
	_ = f.input.Close()
	if err := f.command.Wait(); err != nil {
		complaint, _, _ := strings.Cut(f.complaints.String(), "\n")
		return fmt.Errorf("ffmpeg failed (%w): %s", err, complaint)
	}
	return nil
}

func (f *mp4Film) Finish() error { return f.pending.Commit(f.wait()) }

func (f *mp4Film) Abort() {
	_ = f.command.Process.Kill()
	_ = f.wait()
	f.pending.Abort()
}
