package document

import (
	"cmp"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/inspect"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/runner"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// A State is a copy of what a document is at one time. Changing it changes nothing.
type State struct {
	ID ID
	// Status is from the runner's last report, so it may not yet show the latest commands.
	runner.Status
	View      view.View
	Selection space.Box

	Running bool
	// Seeking says that a step or a seek has yet to end, and Busy that it has lasted long enough to be announced.
	Seeking, Busy bool
	// Drawing says that a stroke is open.
	Drawing bool

	// Path is where Save writes, or "".
	Path string
	// Edited says that there are changes that have not been saved.
	Edited bool
	// Changing says that a stroke, a change or a save has yet to end, so that Edited may be out of date.
	Changing bool
	// Revision rises with each change.
	Revision int64
	// ConfigError says why the watched config cannot be applied.
	ConfigError string

	// Census and Explanation are the last that were asked for, or nil.
	Census      *inspect.Census
	Explanation *inspect.Explanation

	// config has the name and the soup. Its world is the one that was opened, and not the present one.
	config configs.Config
}

// Config returns the document's config with the present rule, topology and view, and no cells.
func (s State) Config() *configs.Config {
	config := s.config
	config.Topology = s.Topology
	config.Rule = s.Rule
	config.View = s.View
	config.Cells = nil
	return &config
}

// IsFlat reports whether the world has fewer than three dimensions.
func (s State) IsFlat() bool { return IsFlat(s.Topology) }

// IsFlat reports whether a topology has fewer than three dimensions.
func IsFlat(topology space.Topology) bool { return topology.Dims() < 3 }

// RuleName returns the present rule's spelling, or its name.
func (s State) RuleName() string { return s.Config().RuleName() }

// RuleInWords says the present rule in plain sentences.
func (s State) RuleInWords() []string {
	if describer, ok := rules.As[rules.Describer](s.Rule); ok {
		return describer.Describe()
	}
	return nil
}

// Title names the document, with a star while it has unsaved edits.
func (s State) Title() string {
	title := cmp.Or(s.config.Name, s.RuleName())
	if s.Edited {
		title += " *"
	}
	return title
}

// SetView replaces the view.
type SetView struct{ View view.View }

func (c SetView) apply(d *Document) { d.state.View = c.View }

// Select replaces the selection. An empty box selects nothing.
type Select struct{ Box space.Box }

func (c Select) apply(d *Document) { d.state.Selection = c.Box }
