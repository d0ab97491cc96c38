package document

import (
	"cmp"
	"path/filepath"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/edit"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/history"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/inspect"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/runner"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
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
	// Goal is the generation that the last [GoTo] asked for, while that is on its way, and otherwise 0.
	Goal int64
	// Drawing says that a stroke is open, and Tuning that a series of [Tune] commands is.
	Drawing, Tuning bool

	// Path is where Save writes, or "".
	Path string
	// File is the file that it was last read from or saved as, or "".
	File string
	// Edited says that the user has made something by hand that is not saved. Trying a rule or a soup is not that.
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
	config.Soup = config.Soup.Suited(s.Rule)
	config.Cells = nil
	return &config
}

// Opened returns the config as it was last read.
func (s State) Opened() *configs.Config { return &s.config }

// Recipe returns a config of the present rule and view that starts where the run did, in a topology of the same
// dimension. It comes from no file, and expects nothing.
func (s State) Recipe(topology space.Topology) (*configs.Config, error) {
	seed := s.Origin
	if seed.Topology.Dims() != topology.Dims() {
		seed = world.Setup{Topology: topology, Rule: s.Rule, Cells: s.Config().Soup.In(topology)}
	}
	seed, err := history.Refit(seed, topology, s.Rule, edit.MaxCopyBytes)
	if err != nil {
		return nil, err
	}
	recipe := configAt(*s.Config(), seed)
	recipe.Path = ""
	recipe.Expect = nil
	return recipe, nil
}

// A Version tells one document from another, and from itself once it has changed other than by stepping.
type Version struct {
	id      ID
	changes int64
}

// Version returns a key for what is slow to work out from the rule, the topology or the seed.
func (s State) Version() Version { return Version{s.ID, s.Changes} }

// HasOpenedRule reports whether the rule is still the one that the document's name and description were given to.
func (s State) HasOpenedRule() bool { return rules.Equal(s.Rule, s.config.Rule) }

// IsFlat reports whether the world has fewer than three dimensions.
func (s State) IsFlat() bool { return IsFlat(s.Topology) }

// IsFlat reports whether a topology has fewer than three dimensions.
func IsFlat(topology space.Topology) bool { return topology.Dims() < 3 }

// IsContinuous reports whether the rule's states tell how full a cell is.
func (s State) IsContinuous() bool { return rules.IsContinuous(s.Rule) }

// RuleName returns the present rule's spelling, or its name.
func (s State) RuleName() string { return s.Config().RuleName() }

// RuleInWords says the present rule in plain sentences.
func (s State) RuleInWords() []string {
	if describer, ok := rules.As[rules.Describer](s.Rule); ok {
		return describer.Describe()
	}
	return nil
}

// About returns all that the document's source said of it, a paragraph or a comment to a line.
func (s State) About() []string {
	var lines []string
	if s.config.Description != "" {
		lines = append(lines, s.config.Description)
	}
	if s.config.Credit != "" {
		lines = append(lines, "Credit: "+s.config.Credit)
	}
	return append(lines, s.config.Comments...)
}

// Title names the document, with a star while it has unsaved edits.
func (s State) Title() string {
	title := cmp.Or(s.config.Name, s.RuleName())
	switch file := filepath.Base(s.File); {
	case s.File == "":
	case s.config.Name == "" || s.config.Name == file:
		title = file
	default:
		title += " (" + file + ")"
	}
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
