package document

import (
	"cmp"
	"context"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/history"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/task"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A Snapshot is a document at one moment. It never changes, so any goroutine may read it.
type Snapshot struct {
	// Present is the world at that moment, and Origin the one that its run began with.
	Present, Origin world.Setup
	// Opened is the config that the document was opened from, with its view at that moment.
	Opened configs.Config
	// Past is the generations that a space-time view had on show, or nil.
	Past space.Source
	// OriginHasEveryEdit says that no cells have been edited since the run began.
	OriginHasEveryEdit bool
}

// Config returns the snapshot as a config of its present cells.
func (s *Snapshot) Config() *configs.Config {
	config := configAt(s.Opened, s.Present)
	config.Expect = nil
	return config
}

// Recipe returns the snapshot as a config of its present rule and topology, which starts where the run did.
func (s *Snapshot) Recipe() (*configs.Config, error) {
	if s.Origin.Topology.Dims() != s.Present.Topology.Dims() {
		return s.Config(), nil
	}
	seed, err := history.Refit(s.Origin, s.Present.Topology, s.Present.Rule, s.Present.MaxMemory)
	if err != nil {
		return nil, err
	}
	recipe := configAt(s.Opened, seed)
	isAsOpened := recipe.Topology == s.Opened.Topology && rules.Equal(recipe.Rule, s.Opened.Rule)
	if len(recipe.Expect) > 0 && (!isAsOpened || !sameSeed(recipe, &s.Opened)) {
		recipe.Expect = nil
	}
	return recipe, nil
}

// configAt returns a config with the world of a setup.
func configAt(config configs.Config, setup world.Setup) *configs.Config {
	config.Topology = setup.Topology
	config.Rule = setup.Rule
	config.Generation = setup.Generation
	config.Cells = setup.Cells
	config.Notes = nil
	return &config
}

// Snapshot takes one after all that has been asked of the document so far, unless ctx ends first.
func (d *Document) Snapshot(ctx context.Context) *task.Future[*Snapshot] {
	opened := d.state.config
	opened.View = d.State().View
	past := d.state.Past
	return read(d, func(h *history.History) (*Snapshot, error) {
		present, err := h.Snapshot(ctx)
		if err != nil {
			return nil, err
		}
		snapshot := &Snapshot{Present: present, Origin: h.Origin(), Opened: opened, Past: past}
		snapshot.OriginHasEveryEdit = h.Extent().OriginHasEveryEdit
		return snapshot, nil
	})
}

// Saved says what a save has done for its document. The zero Saved is that of an export, or of a failure.
type Saved struct {
	// File names the document from now on, and Path is where Save is to write. If they are "", nothing changes.
	File, Path string
	// HasEveryEdit says that the file holds all of the user's work.
	HasEveryEdit bool
	// Config, unless it is nil, is the config that File holds, which is the document's own from now on.
	Config *configs.Config
}

// BeginSave notes that a snapshot, which is to be asked for next, is being saved. Call end when that is over.
// Later edits stay unsaved.
func (d *Document) BeginSave() (end func(Saved)) {
	var work int64
	d.submit(func(h *history.History) error {
		work = h.Extent().Work
		return nil
	}, ignore)
	release := d.changes.pending.Hold()
	return func(saved Saved) {
		d.state.File = cmp.Or(saved.File, d.state.File)
		d.state.Path = cmp.Or(saved.Path, d.state.Path)
		if saved.HasEveryEdit {
			d.changes.saved = work
		}
		if saved.Config != nil {
			d.state.config = *saved.Config
			d.state.config.Path = saved.File
			d.state.ConfigError = ""
			d.overrides = d.services.Overrides() // the file now says what the flags did
		}
		release()
	}
}
