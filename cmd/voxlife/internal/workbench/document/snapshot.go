package document

import (
	"context"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/history"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/task"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
)

// A Snapshot is a document at one moment. It never changes, so any goroutine may read it.
type Snapshot struct {
	// Present is the world at that moment, and Origin the one that its run began with.
	Present, Origin world.Setup
	// Opened is the config that the document was opened from, with its view at that moment.
	Opened configs.Config
}

// Config returns the snapshot as a config of its present cells.
func (s *Snapshot) Config() *configs.Config {
	config := s.StartingAt(s.Present)
	config.Expect = nil
	config.Notes = nil
	return config
}

// StartingAt returns a config of the present rule and topology, with the cells and the generation of a setup.
func (s *Snapshot) StartingAt(start world.Setup) *configs.Config {
	config := s.Opened
	config.Topology = s.Present.Topology
	config.Rule = s.Present.Rule
	config.Generation = start.Generation
	config.Cells = start.Cells
	return &config
}

// Snapshot takes one after all that has been asked of the document so far, unless ctx ends first.
func (d *Document) Snapshot(ctx context.Context) *task.Future[*Snapshot] {
	opened := d.state.config
	opened.View = d.State().View
	return read(d, func(h *history.History) (*Snapshot, error) {
		present, err := h.Snapshot(ctx)
		if err != nil {
			return nil, err
		}
		return &Snapshot{Present: present, Origin: h.Origin(), Opened: opened}, nil
	})
}

// BeginSave notes that a snapshot, which is to be asked for next, is being saved. Call end when that is over,
// with the file's path if it holds the whole document, and otherwise with "". Later edits stay unsaved.
func (d *Document) BeginSave() (end func(path string)) {
	d.endStroke()
	included := d.changes.asked
	release := d.changes.pending.Hold()
	return func(path string) {
		if path != "" {
			d.state.Path = path
			d.changes.saved = included
		}
		release()
	}
}
