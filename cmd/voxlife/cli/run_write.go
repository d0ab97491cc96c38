package cli

import (
	"slices"
	"strings"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
)

// writeErrors are the failures of several outputs, told on one line.
type writeErrors []error

func (e writeErrors) Unwrap() []error { return e }

func (e writeErrors) Error() string {
	texts := make([]string, len(e))
	for i, err := range e {
		texts[i] = err.Error()
	}
	return strings.Join(texts, "; ")
}

// writeEach writes the chosen outputs in the middle of a run.
func (r *run) writeEach(chosen func(path string) bool) error {
	paths := slices.DeleteFunc(slices.Clone(r.outputs), func(path string) bool { return !chosen(path) })
	if _, failures := r.write(paths); len(failures) > 0 {
		return failures
	}
	return nil
}

// write writes the present generation to each path, and names the files that it wrote. One that fails does not keep
// the others from being tried. Streams come last, since their readers can hold them up.
func (r *run) write(paths []string) (written []string, failures writeErrors) {
	generation := r.world.Generation()
	var files, streams []string
	for _, path := range paths {
		if output.IsStream(output.Numbered(path, generation)) {
			streams = append(streams, path)
		} else {
			files = append(files, path)
		}
	}
	for _, path := range append(files, streams...) {
		name := output.Numbered(path, generation)
		notes, err := output.World(name, r.config, r.world)
		if err != nil {
			failures = append(failures, err)
			continue
		}
		written = append(written, output.Describe(name))
		r.noteOnce(notes, name, path)
	}
	return written, failures
}

// noteOnce prints the notes on the file name, except those that an earlier file of its numbered path has had.
func (r *run) noteOnce(notes []string, name, path string) {
	for _, text := range notes {
		gist := strings.Replace(text, name, path, 1)
		if !r.noted[gist] {
			r.noted[gist] = true
			note(text)
		}
	}
}
