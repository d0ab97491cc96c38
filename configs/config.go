// Package configs turns text into a ready world, and back: TOML configs, presets,
// pattern files, rule names, and saved worlds.
//
// [Load] is the front door. It takes anything that the command line takes as a SOURCE.
package configs

import (
	"fmt"
	"math"
	"slices"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A Config is a world ready to be made, with all that was said of it.
type Config struct {
	Name, Description string
	// Credit says who found it, or where it was published.
	Credit   string
	Comments []string

	Topology   space.Topology
	Rule       rules.Rule
	Generation int64
	// Cells may be nil.
	Cells space.Source
	// Soup is how the config makes random cells, whether or not Cells are those.
	Soup Soup

	View   view.View
	Expect []Expectation
	// Notes tell of guesses and changes made in reading, which the user should hear of.
	Notes []string
	// Path is the TOML file that the config came from, if any.
	Path string
	// PatternPaths lists the files that the cells were read from, if any.
	PatternPaths []string

	// List has all the patterns of such a file, if it holds several.
	List []patterns.Entry

	// RulePaths lists the rule files that the rule and its looks were read from, if any.
	RulePaths []string

	defaulted bool // nothing named a rule
	// listedRule is the file that Rule was opened from, if its name leads to it. Rule may have been replaced since.
	listedRule rules.File
	// remakeRule reads RulePaths again.
	remakeRule func(dims int) (rules.Rule, []string, error)
}

// A Soup is the recipe for random cells.
type Soup struct {
	Density float64
	// Size is the soup's box. An entry of 0 is the whole of a bounded axis, and 32 on an infinite one.
	Size space.Point
	Seed int64
	space.SoupStyle
}

const (
	defaultDensity  = 0.3
	defaultSoupSide = 32
)

// In returns the soup in the middle of a world, cut down to fit it and its symmetry.
// It has no symmetry in a world with too few axes for that.
func (s Soup) In(topology space.Topology) space.Soup {
	for i, axis := range topology.Axes() {
		switch {
		case axis.Bounded && (s.Size[i] == 0 || s.Size[i] > axis.Size()):
			s.Size[i] = axis.Size()
		case s.Size[i] == 0:
			s.Size[i] = defaultSoupSide
		}
	}
	if s.Symmetry.Check(anyCube(topology.Dims())) != nil {
		s.Symmetry = space.NoSymmetry
	}
	box := topology.Centered(s.Symmetry.Fit(s.Size))
	return space.Soup{Box: box, Density: s.Density, Seed: s.Seed, SoupStyle: s.SoupStyle}
}

// Suited returns the soup for a rule, without a list of states that the rule lacks.
// With no list, a continuous rule has them all, since its state 1 is next to nothing.
func (s Soup) Suited(rule rules.Rule) Soup {
	if s.States != "" && int(slices.Max([]byte(s.States))) >= rule.States() {
		s.States = ""
	}
	if s.States == "" && rules.IsContinuous(rule) {
		s.States = everyLiveState()
	}
	return s
}

func everyLiveState() string {
	states := make([]byte, math.MaxUint8)
	for i := range states {
		states[i] = byte(i + 1)
	}
	return string(states)
}

// anyCube returns a size that suits every symmetry for which dims axes are enough.
func anyCube(dims int) []int64 { return slices.Repeat([]int64{1}, dims) }

// An Expectation is one [[expect]] of a config.
type Expectation struct {
	Generation, Population int64
}

// NewWorld makes the world.
func (c *Config) NewWorld(options world.Options) (*world.World, error) {
	return world.New(world.Setup{
		Topology:   c.Topology,
		Rule:       c.Rule,
		Generation: c.Generation,
		Cells:      c.Cells,
		Options:    options,
	})
}

// At returns the config with the present rule, topology, generation and cells of
// w. It shares the cells with w, so it is good until w changes.
func (c *Config) At(w *world.World) *Config {
	now := *c
	now.Topology, now.Rule, now.Generation, now.Cells = w.Topology(), w.Rule(), w.Generation(), w.Compact()
	now.Expect, now.Notes = nil, nil
	return &now
}

// RuleName returns the rule's canonical spelling or the name of its file, with its grid if that is one
// of Golly's, or the config's name for a rule that has none.
func (c *Config) RuleName() string {
	notation := rules.Notation(c.Rule)
	if _, isFile := fileOf(c.Rule); isFile {
		notation = rules.GollyNotation(c.Rule)
	}
	switch grid, _ := c.Topology.GollyGrid(); {
	case notation != "" && c.Topology.FromGolly():
		return notation + ":" + grid
	case notation != "":
		return notation
	case c.Name != "":
		return c.Name
	}
	return "unnamed " + c.Rule.Settings().Text("kind", "") + " rule"
}

// hidesBackground reports whether empty space comes alive, and the world holds only the cells that differ from it.
// A bounded world does that only on one of Golly's grids.
func (c *Config) hidesBackground(onGollyGrid bool) bool {
	traits := rules.TraitsOf(c.Rule, c.Topology.Dims())
	if traits.KeepsEmptySpace {
		return false
	}
	return !c.Topology.Bounded() || onGollyGrid && traits.HasBackground()
}

func (c *Config) note(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}
