package files

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/autosave"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/task"
)

// An Autosaver keeps the edits of each open document in a file, until the user saves or discards them.
type Autosaver struct {
	tasks *task.Group
	// dir is where the files are kept. If it is "", there are none.
	dir     string
	backups map[*document.Document]*backup
}

// A backup is the autosave of one document, which has one only while it has unsaved edits.
type backup struct {
	schedule autosave.Schedule
	// revision is the last of the document's that the schedule has heard of.
	revision int64
	// file is touched only by the tasks of the lane, or once those have all ended.
	// So it is written and removed in the order in which that was asked for.
	file    *autosave.File
	lane    task.Lane
	writing *task.Task
}

// NewAutosaver returns one that keeps its files in a folder.
func NewAutosaver(tasks *task.Group, dir string) *Autosaver {
	return &Autosaver{tasks: tasks, dir: dir, backups: map[*document.Document]*backup{}}
}

// Update starts the writes that are due for these documents, and removes every autosave that is no longer needed.
func (a *Autosaver) Update(documents []*document.Document) {
	a.notice(documents)
	for d, kept := range a.backups {
		wait, pending := kept.schedule.Wait(time.Now())
		// A snapshot would end a stroke, and would keep one seek from taking the place of the last.
		state := d.State()
		if pending && wait == 0 && !state.Drawing && !state.Seeking {
			a.write(d, kept)
		}
	}
}

// notice gives a backup to each of the documents that has unsaved edits, and to no other.
func (a *Autosaver) notice(documents []*document.Document) {
	for d, kept := range a.backups {
		if !slices.Contains(documents, d) || !d.State().Edited {
			delete(a.backups, d)
			kept.writing.Stop()
			a.inLane(kept, func() error {
				kept.file.Remove()
				return nil
			}, func(error) {})
		}
	}
	for _, d := range documents {
		state := d.State()
		if !state.Edited || a.dir == "" {
			continue
		}
		if kept := a.backupOf(d); kept.revision != state.Revision {
			kept.revision = state.Revision
			kept.schedule.Edited()
		}
	}
}

func (a *Autosaver) backupOf(d *document.Document) *backup {
	if a.backups[d] == nil {
		a.backups[d] = &backup{file: autosave.NewFile(a.dir)}
	}
	return a.backups[d]
}

func (a *Autosaver) inLane(kept *backup, work func() error, done func(error)) {
	a.tasks.Begin(task.Kind{Vital: true}).Go(&kept.lane, func(context.Context) error { return work() }, done)
}

func (a *Autosaver) write(d *document.Document, kept *backup) {
	kept.schedule.Begin(time.Now())
	kept.writing = a.tasks.Begin(task.Kind{Vital: true})
	write := writerOf(kept.writing.Context(), d)
	kept.writing.Go(&kept.lane,
		func(context.Context) error { return kept.file.Write(write) },
		func(err error) { kept.schedule.Finish(time.Now(), err) })
}

// writerOf asks for a snapshot of a document, and returns a function with which any goroutine can write it.
func writerOf(ctx context.Context, d *document.Document) func(path string) error {
	future := d.Snapshot(ctx)
	return func(path string) error {
		snapshot, err := future.Wait(ctx)
		if err != nil {
			return err
		}
		_, err = writeConfig(ctx, path, snapshot.Config(), snapshot.Present.MaxMemory)
		return err
	}
}

// Orphans lists the autosaves that other windows have left behind, newest first.
func (a *Autosaver) Orphans() []autosave.Orphan { return autosave.Orphans(a.dir) }

// Adopt makes the file that a document has just been recovered from its autosave.
func (a *Autosaver) Adopt(d *document.Document, orphan autosave.Orphan) {
	kept := a.backupOf(d)
	kept.revision = d.State().Revision
	a.inLane(kept, func() error { return kept.file.Adopt(orphan) }, func(err error) {
		if err != nil { // another window may have taken it, so write a new one
			kept.schedule.Edited()
		}
	})
}

// Hurry has the next [Autosaver.Update] write all that is unwritten, for when the program may be about to crash.
func (a *Autosaver) Hurry() {
	for _, kept := range a.backups {
		kept.schedule.Hurry()
	}
}

// Deadlines returns the times of the writes that are to come.
func (a *Autosaver) Deadlines() []time.Time {
	var deadlines []time.Time
	now := time.Now()
	for _, kept := range a.backups {
		if wait, pending := kept.schedule.Wait(now); pending {
			deadlines = append(deadlines, now.Add(wait))
		}
	}
	return deadlines
}

// Failure says why an autosave has failed, for as long as it keeps failing.
func (a *Autosaver) Failure() error {
	for _, kept := range a.backups {
		if err := kept.schedule.Failure(); err != nil {
			return err
		}
	}
	return nil
}

// Leave brings the autosaves of these documents up to date, and leaves them for the next window.
// It waits for every task. The error says what became of edits that could not be autosaved.
func (a *Autosaver) Leave(documents []*document.Document) error {
	a.tasks.Finish()
	a.notice(documents)
	a.tasks.Finish()
	var failures []error
	for d, kept := range a.backups {
		if kept.schedule.Behind() {
			failures = append(failures, writeLast(d, kept.file))
		}
		kept.file.Release()
	}
	return errors.Join(failures...)
}

// writeLast falls back on the working folder.
func writeLast(d *document.Document, file *autosave.File) error {
	write := writerOf(context.Background(), d)
	cause := file.Write(write)
	if cause == nil {
		return nil
	}
	path := unusedName(d.State(), SavedSuffix, nil)
	if err := write(path); err != nil {
		return fmt.Errorf("the last edits are lost: the autosave failed (%w), and so did a copy (%w)", cause, err)
	}
	if dir, err := os.Getwd(); err == nil {
		path += " in " + dir
	}
	return fmt.Errorf("the autosave failed (%w), so the edits were saved as %s", cause, path)
}
