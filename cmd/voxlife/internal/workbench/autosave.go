package workbench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/autosave"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/configs"
)

// An autosaver keeps the edits of each open document in a file, until the user saves or discards them.
//
// It belongs to the window's goroutine, but each file is touched only by jobs of the simulation, or after that has
// closed. So writes and removals happen in the order in which they were asked for.
type autosaver struct {
	dir     string // "" turns autosaving off
	sim     *simulation
	backups map[*Document]*backup
}

// A backup is one document's autosave. A document has one only while it has unsaved edits.
type backup struct {
	autosave.Schedule
	file *autosave.File
}

func newAutosaver(dir string, sim *simulation) *autosaver {
	return &autosaver{dir: dir, sim: sim, backups: map[*Document]*backup{}}
}

func (a *autosaver) backupOf(d *Document) *backup {
	if a.backups[d] == nil {
		a.backups[d] = &backup{file: autosave.NewFile(a.dir)}
	}
	return a.backups[d]
}

func (a *autosaver) edited(d *Document) {
	if a.dir != "" {
		a.backupOf(d).Edited()
	}
}

// forget removes the autosave of a document that has been saved or replaced.
func (a *autosaver) forget(d *Document) {
	if kept := a.backups[d]; kept != nil {
		delete(a.backups, d)
		a.sim.submit(job{do: func(context.Context) { kept.file.Remove() }})
	}
}

// adopt makes the file that a document was recovered from its autosave.
func (a *autosaver) adopt(d *Document, orphan autosave.Orphan) {
	kept := a.backupOf(d)
	a.sim.submit(job{do: func(context.Context) {
		if kept.file.Adopt(orphan) != nil {
			a.sim.reply(kept.Edited) // another window may have taken it, so write a new one
		}
	}})
}

func (a *autosaver) hurry() {
	for _, kept := range a.backups {
		kept.Hurry()
	}
}

// waits returns how long it is until each write that is to come.
func (a *autosaver) waits() []time.Duration {
	var waits []time.Duration
	for _, kept := range a.backups {
		if wait, pending := kept.Wait(time.Now()); pending {
			waits = append(waits, wait)
		}
	}
	return waits
}

// writeDue starts the writes that are due, unless that would cut short work that the user asked for.
func (a *autosaver) writeDue() {
	for d, kept := range a.backups {
		wait, pending := kept.Wait(time.Now())
		if !pending || wait > 0 || a.sim.interruptible() {
			continue
		}
		kept.Begin(time.Now())
		write := worldWriter(d.current(), d.session)
		a.sim.submit(job{do: func(context.Context) {
			err := kept.file.Write(write)
			a.sim.reply(func() { kept.Finish(time.Now(), err) })
		}})
	}
}

func worldWriter(config *configs.Config, s *session) func(path string) error {
	return func(path string) error {
		_, err := output.World(path, config, s.world)
		return err
	}
}

// warnings lasts for as long as an autosave keeps failing.
func (a *autosaver) warnings() []Notice {
	for _, kept := range a.backups {
		if err := kept.Failure(); err != nil {
			text := fmt.Sprintf("The autosave failed, and will be tried again. Save your work with Ctrl+S.\n%v", err)
			return []Notice{{Text: text, IsError: true}}
		}
	}
	return nil
}

// discardAll removes every autosave. The simulation must have closed.
func (a *autosaver) discardAll() {
	for _, kept := range a.backups {
		kept.file.Remove()
	}
}

// leaveAll brings every autosave up to date, and leaves it for the next window. The simulation must have closed.
func (a *autosaver) leaveAll() error {
	var failures []error
	for d, kept := range a.backups {
		if kept.Behind() {
			write := worldWriter(d.current(), d.session)
			if err := kept.file.Write(write); err != nil {
				failures = append(failures, rescue(d, write, err))
			}
		}
		kept.file.Release()
	}
	return errors.Join(failures...)
}

// rescue tries the working folder for a document whose last autosave failed, and says what became of the edits.
func rescue(d *Document, write func(path string) error, cause error) error {
	path := d.unusedName(".voxlife")
	if err := write(path); err != nil {
		return fmt.Errorf("the last edits are lost: the autosave failed (%w), and so did a copy (%w)", cause, err)
	}
	if dir, err := os.Getwd(); err == nil {
		path += " in " + dir
	}
	return fmt.Errorf("the autosave failed (%w), so the edits were saved as %s", cause, path)
}

// AutosaveSoon has the next [Workbench.Update] autosave, for when the program may be about to crash.
func (b *Workbench) AutosaveSoon() { b.autosaver.hurry() }

// offerRecovery asks about each of the autosaves that other windows have left behind.
func offerRecovery(b *Workbench, orphans []autosave.Orphan) {
	if len(orphans) == 0 || b.Question != nil {
		return
	}
	orphan := orphans[0]
	offerNext := func() { offerRecovery(b, orphans[1:]) }
	restore := func() {
		b.load(orphan.Path, false, func(d *Document) {
			d.Path = ""
			d.Edited = true
			b.unlessEdited(b.documents[slotOf(d.Config.Topology)], func() {
				b.Running = false // or the drawing would be gone before it is seen
				b.install(d, "")
				b.autosaver.adopt(d, orphan)
			})
		})
		b.do(func(*session) error { return nil }, offerNext) // even if this one cannot be read
	}
	discard := func() {
		b.Fail(orphan.Discard())
		offerNext()
	}
	b.Question = &Question{
		Text:    "Voxlife closed with unsaved edits at " + orphan.Written.Format("15:04 on 2 January") + ".",
		Choices: []Choice{{"Recover", restore}, {"Discard", discard}},
	}
}
