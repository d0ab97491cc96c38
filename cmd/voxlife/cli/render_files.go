package cli

import (
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/film"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/world/space"
)

// A pictureFile is one output of a shoot. One that fails is given no more frames, and the others go on.
type pictureFile struct {
	path string
	film film.Film // nil for a PNG, or a series of them
	err  error
}

func (s *shoot) checkFormats() error {
	if len(s.outputs) == 0 {
		return errors.New("render needs a file to write, as in -o picture.png")
	}
	for _, path := range s.outputs {
		if err := film.Check(path, s.transparent); err != nil {
			return err
		}
	}
	return nil
}

// checkPaths says which output cannot be written, or would be written over another or over an input.
func (s *shoot) checkPaths(inputs []string) error {
	frames := output.Sequence{First: 0, Step: 1, Last: s.lastFrame()}
	for _, path := range s.outputs {
		if err := output.Writable(output.Numbered(path, 0)); err != nil {
			return err
		}
		for _, input := range inputs {
			// A still over the picture that it came from carries that world on, as a run over its saved world does.
			carriesOn := !isMoving(path) && output.Extension(input) == ".png"
			frame, _ := frames.Reaches(path, input)
			if output.Overwrites(output.Numbered(path, frame), input) && !carriesOn {
				return fmt.Errorf("-o %s would overwrite the input; give it a file of its own", path)
			}
		}
	}
	return frames.CheckDistinct(s.outputs)
}

// openFiles starts the films, each within the memory that those before it leave.
func (s *shoot) openFiles() error {
	for i, path := range s.outputs {
		if slices.Contains(s.outputs[:i], path) {
			continue
		}
		file := &pictureFile{path: path}
		if film.IsFilm(path) {
			limit := s.options.MaxMemory - s.filmMemory
			started, err := film.Start(path, s.size(), s.fps, limit)
			if errors.Is(err, space.ErrTooLarge) {
				return err
			}
			if err != nil {
				return failed(err)
			}
			file.film = started
			s.filmMemory += film.Memory(path, s.size(), limit)
			note(film.Notes(path, s.fps)...)
			if output.IsNumbered(path) {
				note(path + " is one film, under that very name; only .png frames are numbered")
			}
		}
		s.files = append(s.files, file)
	}
	return nil
}

func (s *shoot) workingFiles() []*pictureFile {
	return slices.DeleteFunc(slices.Clone(s.files), func(file *pictureFile) bool { return file.err != nil })
}

// writeFrame gives the picture to each output that wants it. It fails only if the picture cannot be drawn.
func (s *shoot) writeFrame(frame int64, encodePNG func(io.Writer, image.Image) error) error {
	for _, file := range s.workingFiles() {
		var err error
		switch {
		case file.film != nil:
			err = s.picture.AddTo(file.film)
		case output.IsNumbered(file.path) || frame == s.lastFrame():
			err = output.Write(output.Numbered(file.path, frame), func(w io.Writer) error {
				return s.picture.Encode(w, film.StillEncoder(file.path, encodePNG))
			})
		}
		if s.picture.Err() != nil {
			return s.picture.Err()
		}
		file.err = err
		if err != nil && file.film != nil {
			file.film.Abort() // at once, since the disk that it frees may be what the others need
		}
	}
	return nil
}

func (s *shoot) finishFilms() {
	for _, file := range s.workingFiles() {
		if file.film != nil {
			file.err = file.film.Finish()
		}
	}
}

func (s *shoot) abortFilms() {
	for _, file := range s.files {
		if file.film != nil {
			file.film.Abort()
		}
	}
}

// outcome joins what stopped the shoot early, if anything did, with the failures of its outputs.
func (s *shoot) outcome(stopped error) error {
	var failures writeErrors
	var working []string
	for _, file := range s.files {
		if file.err != nil {
			failures = append(failures, file.err)
		} else {
			working = append(working, file.path)
		}
	}
	if stopped != nil {
		stopped = fmt.Errorf("stopped at generation %d: %w", s.world.Generation(), stopped)
	}
	switch {
	case len(failures) == 0:
		return stopped
	case stopped != nil:
		return errors.Join(stopped, failures)
	case len(working) > 0:
		return fmt.Errorf("%w; wrote %s", failures, strings.Join(working, ", "))
	}
	return failures
}
