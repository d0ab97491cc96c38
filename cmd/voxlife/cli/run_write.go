package cli

import (
	"slices"
	"strings"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/render3d/view"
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

// exportedViewKeys returns the keys of the view that have a bearing on a mesh or a .vox file.
func exportedViewKeys() []view.Key {
	names := []string{
		"layout", "depth", "color", "palette", "colors", "hide", "glow", "opacity", "style", "continuous",
		"print_size",
	}
	return slices.DeleteFunc(view.Keys(), func(key view.Key) bool { return !slices.Contains(names, key.Name) })
}

// sculpts reports whether any output needs the generations before the last.
func (r *run) sculpts() bool {
	return slices.ContainsFunc(r.outputs, func(path string) bool { return output.HoldsSculpture(path, r.config) })
}

func (r *run) newExport(last bool) *output.Export {
	export := output.NewExport(r.config, r.world, last)
	if r.sculpts() {
		export.Past = r.stage.Past(r.world, &r.config.View)
		r.noteOnce(r.stage.Notes(), "", "")
	}
	return export
}

// writeEach writes the chosen outputs in the middle of a run.
func (r *run) writeEach(chosen func(path string) bool) error {
	paths := slices.DeleteFunc(slices.Clone(r.outputs), func(path string) bool { return !chosen(path) })
	export := r.newExport(false)
	if _, failures := r.write(export, paths, r.world.Generation()); len(failures) > 0 {
		return failures
	}
	return nil
}

// writeLast writes every output, and gives up the world so that its memory can serve them.
func (r *run) writeLast() (written []string, failures writeErrors) {
	generation := r.world.Generation()
	export := r.newExport(true)
	r.world = nil
	return r.write(export, r.outputs, generation)
}

// write uses up an export, and names the files that it wrote.
// One that fails does not keep the others from being tried.
func (r *run) write(export *output.Export, paths []string, generation int64) (written []string, failures writeErrors) {
	defer export.Close()
	rank := func(path string) int { return output.Rank(output.Numbered(path, generation)) }
	paths = slices.Clone(paths)
	slices.SortStableFunc(paths, func(a, b string) int { return rank(a) - rank(b) })
	for _, path := range paths {
		name := output.Numbered(path, generation)
		notes, err := export.Write(name)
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
