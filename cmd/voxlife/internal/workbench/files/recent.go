package files

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/task"
)

const maxRecent = 8

// Recent is the files that were last opened or saved. It lasts from one window to the next.
type Recent struct {
	tasks *task.Group
	// dir is where the list is kept. If it is "", the list stays empty.
	dir   string
	paths []string
	lane  task.Lane
}

// LoadRecent reads the list that is kept in a folder.
func LoadRecent(tasks *task.Group, dir string) *Recent {
	r := &Recent{tasks: tasks, dir: dir}
	if dir != "" {
		text, _ := os.ReadFile(r.file()) // there is none at first
		r.paths = strings.FieldsFunc(string(text), func(c rune) bool { return c == '\n' })
	}
	return r
}

func (r *Recent) file() string { return filepath.Join(r.dir, "recent.txt") }

// Paths lists the files, newest first.
func (r *Recent) Paths() []string { return slices.Clone(r.paths) }

// Add puts a source first in the list, if it is a file.
func (r *Recent) Add(source string) {
	if info, err := os.Stat(source); err != nil || info.IsDir() || r.dir == "" {
		return
	}
	path, err := filepath.Abs(source)
	if err != nil {
		return
	}
	others := slices.DeleteFunc(r.paths, func(old string) bool { return old == path })
	r.paths = append([]string{path}, others[:min(len(others), maxRecent-1)]...)
	text := strings.Join(r.paths, "\n") + "\n"
	r.tasks.Begin(task.Kind{Vital: true}).Go(&r.lane, func(context.Context) error {
		if err := os.MkdirAll(r.dir, 0o700); err != nil {
			return err
		}
		return output.WriteText(r.file(), text)
	}, func(error) {}) // the list is only a convenience
}
