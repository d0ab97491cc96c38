package configs

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// Overrides are the command line's say over a source. Each is spelt as its flag is, and the zero value changes nothing.
type Overrides struct {
	Rule, Size, Boundary string
	Pattern              string
	Soup                 *float64
	SoupSize             string
	SoupShape, Symmetry  string
	SoupThickness        *int64
	SoupStates           string
	Seed                 *int64
	// Set holds numbers, each for a param of the rule or else for one of its keys.
	Set *settings.Table
	// View holds keys of the [view] table.
	View *settings.Table

	// RuleFolders are the first in which Golly's rule files are looked for.
	RuleFolders Folders
	// Marks keeps those of a History or Super rule. Otherwise it loads as its plain rule, unless its pattern has walls.
	Marks bool
	// Stdin is what the source "-" reads.
	Stdin io.Reader
	// MaxMemory bounds the bytes that reading may take. The default is [world.DefaultMaxMemory].
	MaxMemory int64
	// AnyStates lets a pattern that names no rule have more states than the default rule.
	AnyStates bool
}

// A loader gathers a config from its layers. A flag overrides the config, and the config overrides a pattern file.
type loader struct {
	Config
	flags Overrides
	doc   *document
	// droppedMarks says that the rule was spelt as History or Super, and is the plain one.
	droppedMarks bool
	// ruleFile is the SOURCE, if that is one of Golly's rule files.
	ruleFile *origin
	// seed is the pattern that has a say in the rule and the world. Unless there are parts, it gives the cells.
	seed *origin
	// parts is the seed of the config or of the soup flags, if the world starts from that.
	parts []*part
	// recipe gives Config.Soup, whether or not it is among the parts.
	recipe         *part
	size, soupSize []int64
	// held is the memory that the parts take, and advanceWork what has gone on stepping them.
	held        int64
	advanceWork float64
}

// Load reads a SOURCE: a config, a pattern file, a rule file, a saved world or a picture that
// holds one, "-", or the name of a preset or pattern. With no source it starts
// from [DefaultPreset], unless the overrides describe another world.
func Load(source string, flags Overrides) (*Config, error) {
	return load(flags, func(l *loader) (*origin, error) {
		suitsDefault := flags.Rule == "" && flags.Pattern == "" && l.flagsAllowDims(defaultPresetDims)
		switch {
		case source != "":
			return open(source, "", flags.Stdin, l.flags.MaxMemory)
		case suitsDefault:
			return openName(DefaultPreset)
		}
		return new(origin), nil
	})
}

// flagsAllowDims reports whether --size, or failing that --soup-size, has so many axes, or neither is given.
func (l *loader) flagsAllowDims(dims int) bool {
	stated := cmp.Or(len(l.size), len(l.soupSize))
	return stated == 0 || stated == dims
}

// LoadEmbedded is [Load] for the name of a preset or a library pattern, whatever files there are.
func LoadEmbedded(name string) (*Config, error) {
	return load(Overrides{}, func(*loader) (*origin, error) { return openName(name) })
}

// LoadPattern is [Load] for a pattern that has been read already.
func LoadPattern(p *patterns.Pattern, flags Overrides) (*Config, error) {
	own := *p
	return load(flags, func(*loader) (*origin, error) {
		return &origin{name: cmp.Or(p.Name, "the pattern"), pattern: &own}, nil
	})
}

func load(flags Overrides, open func(*loader) (*origin, error)) (*Config, error) {
	l := &loader{flags: flags, Config: Config{View: view.Default()}}
	l.flags.MaxMemory = cmp.Or(flags.MaxMemory, world.DefaultMaxMemory())
	for _, stage := range []func() error{
		l.checkRuleFolders,
		l.parseSizes,
		func() error { return l.take(open(l)) },
		l.chooseSeed,
		l.chooseWorld,
		l.placeSeed,
		l.offerFertileSoup,
		l.chooseView,
	} {
		if err := stage(); err != nil {
			return nil, err
		}
	}
	return &l.Config, nil
}

func flagError(flag string) func(error) error {
	return func(err error) error { return fmt.Errorf("--%s: %w", flag, err) }
}

func (l *loader) checkRuleFolders() error {
	for _, folder := range l.flags.RuleFolders.list() {
		if !isFolder(folder) {
			return fmt.Errorf("--rules: %s is no folder; for one file, use --rule", folder)
		}
	}
	return nil
}

func (l *loader) parseSizes() (err error) {
	if l.flags.Size != "" {
		l.size, err = parseSize(l.flags.Size)
		if err != nil {
			return flagError("size")(err)
		}
	}
	if l.flags.SoupSize != "" {
		l.soupSize, err = parseSoupSize(l.flags.SoupSize)
		if err != nil {
			return flagError("soup-size")(err)
		}
	}
	return nil
}

// take records what opening the SOURCE gave.
func (l *loader) take(o *origin, err error) error {
	if err != nil {
		return err
	}
	if o.pattern != nil {
		l.seed = o
	}
	if o.rule != nil {
		l.ruleFile = o
	}
	if o.note != "" {
		l.Notes = append(l.Notes, o.note)
	}
	l.doc, l.Path = o.doc, o.path
	if l.doc == nil {
		return nil
	}
	return l.readTop()
}

// readTop reads the keys outside [world], [rule], [seed] and [view].
func (l *loader) readTop() error {
	keys := l.doc.root.Clone()
	l.Name = keys.Text("name", "")
	l.Description = keys.Text("description", "")
	l.Credit = keys.Text("source", "")
	for _, comment := range keys.List("comments") {
		if text, ok := comment.(settings.Text); ok {
			l.Comments = append(l.Comments, string(text))
		}
	}
	checkTables(keys)
	for _, expect := range keys.Tables("expect") {
		l.Expect = append(l.Expect, readExpectation(expect))
	}
	err := keys.Err()
	if fault, ok := errors.AsType[*settings.Error](err); ok && len(fault.Path) == 1 {
		if table, isStray := homeTables[settings.Fold(fault.Path[0])]; isStray {
			fault.Message = fmt.Sprintf("belongs in a table; write [%s] on the line above it", table)
		}
	}
	return l.doc.locate(err)
}

// homeTables gives the table of each key that people often write with no header above it.
var homeTables = map[string]string{
	"size": "world", "boundary": "world", "dimensions": "world",
	"birth": "rule", "survive": "rule", "states": "rule", "neighborhood": "rule", "notation": "rule",
	"soup": "seed", "pattern": "seed", "cells": "seed",
}

func readExpectation(keys *settings.Table) Expectation {
	const absent = -1
	e := Expectation{
		Generation: keys.Int("generation", absent, 0, math.MaxInt64),
		Population: keys.Int("population", absent, 0, math.MaxInt64),
	}
	if e.Generation == absent || e.Population == absent {
		keys.Fail("population", "an [[expect]] needs both a generation and a population")
	}
	return e
}

// checkTables refuses a plain value in the place of a table. A seed may be a list of tables.
func checkTables(keys *settings.Table) {
	for _, name := range []string{"world", "rule", "seed", "view"} {
		_, isTable := keys.Get(name).(*settings.Table)
		_, isList := keys.Get(name).(settings.List)
		isParts := isList && name == "seed"
		if keys.Has(name) && !isTable && !isParts {
			keys.Fail(name, "must be a table: write [%s] on a line of its own, and its keys below", name)
		}
	}
}

// finder looks beside the pattern and the config too.
func (l *loader) finder() ruleFinder {
	var beside []string
	if l.seed != nil && l.seed.file != "" {
		beside = append(beside, filepath.Dir(l.seed.file))
	}
	if l.Path != "" {
		beside = append(beside, filepath.Dir(l.Path))
	}
	if l.flags.Rule != "" { // a name on the command line is also looked for where a path would be
		beside = append(beside, ".")
	}
	return l.flags.finder(beside...)
}

// ruleSources returns the rules that the layers name, the strongest first.
func (l *loader) ruleSources() (flag, config, file ruleSource, err error) {
	finder := l.finder()
	if l.flags.Rule != "" {
		flag, err = finder.givenRule(l.flags.Rule, flagError("rule"))
		if err != nil {
			return flag, config, file, err
		}
	}
	switch {
	case l.ruleFile != nil && isFile(l.ruleFile.file):
		config = finder.byPath(l.ruleFile.file)
	case l.ruleFile != nil:
		config = textRule(*l.ruleFile.rule, l.ruleFile.name)
	case len(l.doc.table("rule").Keys()) > 0:
		config, err = finder.tableRule(l.doc)
		if err != nil {
			return flag, config, file, err
		}
	}
	if l.seed != nil && l.seed.pattern.Rule != "" {
		file, err = finder.fileRule(l.seed)
	}
	return flag, config, file, err
}

// chooseWorld settles the topology, and then the rule, which needs the dimension.
func (l *loader) chooseWorld() error {
	flag, config, file, err := l.ruleSources()
	if err != nil {
		return err
	}
	keys := l.doc.table("world")
	table := readWorld(keys)
	if err := keys.Err(); err != nil {
		return l.doc.locate(err, "world")
	}
	sources := []ruleSource{flag, config, file, {make: l.defaultRule}}
	strongest := slices.IndexFunc(sources, func(s ruleSource) bool { return s.make != nil })
	rule := sources[strongest]
	dims := max(rule.dims, l.seedDims())
	fileTopology := file.grid
	if l.seed != nil {
		dims = max(dims, l.seed.pattern.Dims)
		fileTopology = cmp.Or(l.seed.pattern.Topology, file.grid)
	}
	stated := cmp.Or(flag.grid, table.topology, config.grid, fileTopology)
	l.Topology = cmp.Or(stated, space.Infinite(cmp.Or(dims, 2)))
	hasGridFlag := flag.grid.Dims() > 0
	if err := l.reshape(table, hasGridFlag); err != nil {
		return err
	}
	if err := l.makeRule(rule); err != nil {
		return err
	}
	l.noteAssumedRule()
	hasNoSize := stated.Dims() == 0 && l.size == nil && l.soupSize == nil
	if hasNoSize {
		l.noteAssumedDimension(rule)
	}
	return nil
}

// makeRule makes the rule for the topology, and checks that it can run there.
func (l *loader) makeRule(source ruleSource) error {
	rule, notes, err := source.makeOrAdvise(l.Topology.Dims(), l.howToGet)
	if err != nil {
		return err
	}
	l.Rule = rule
	l.noteRulePaths(source)
	l.Notes = append(l.Notes, notes...)
	if source.text != "" {
		l.dropMarks()
	}
	if err := l.adjustRule(); err != nil {
		return err
	}
	_, err = world.StepRules(l.Topology, l.Rule)
	if l.ruleIsInConfig() {
		return l.doc.locate(err, "rule")
	}
	if _, isFile := fileOf(l.Rule); isFile && err != nil && !l.Topology.Bounded() {
		return fmt.Errorf("%s: %w; add --size, as in 100x100", l.RuleName(), err)
	}
	return err
}

func (l *loader) ruleIsInConfig() bool {
	return l.flags.Rule == "" && len(l.doc.table("rule").Keys()) > 0
}

// defaultRule makes B3/S23, or what is left of it with only two neighbors.
func (l *loader) defaultRule(dims int) (rules.Rule, []string, error) {
	states := 2
	if l.flags.AnyStates && l.seed != nil && !l.seed.pattern.Colored {
		states = max(2, int(l.seed.pattern.MaxState())+1)
	}
	around, _ := rules.NewNeighborhood(rules.Moore, dims, 1, false)
	birth := rules.CountsOf(3).UpTo(around.Total())
	survive := rules.CountsOf(2, 3).UpTo(around.Total())
	rule, err := rules.NewCount(around, birth, survive, states)
	l.defaulted = true
	return rule, nil, err
}

// resizedAxes returns the world's axes with the sizes of --size, if it is given, and the boundaries that they had.
func (l *loader) resizedAxes() []space.Axis {
	was := l.Topology.Axes()
	if l.size == nil {
		return slices.Clone(was)
	}
	axes := sizedAxes(l.size)
	for i := range axes {
		if len(was) == len(axes) {
			axes[i].Boundary = was[i].Boundary
		} else if was[0].Boundary < space.FlipX { // a flip names an axis, which may be gone
			axes[i].Boundary = was[0].Boundary
		}
	}
	return axes
}

// reshape applies --size and --boundary, and a config's boundary that came with no size.
func (l *loader) reshape(table worldTable, hasGridFlag bool) error {
	axes := l.resizedAxes()
	boundary := l.flags.Boundary
	explain := flagError("boundary")
	if boundary == "" && !hasGridFlag && l.hasUnusedBoundary(table) {
		boundary = table.boundary
		explain = func(err error) error { return l.doc.locate(err, "world", "boundary") }
	}
	if boundary == "" && l.size == nil {
		return nil
	}
	topology, err := withBoundaries(axes, boundary)
	if err != nil {
		return explain(err)
	}
	l.Topology = topology
	if l.flags.Boundary != "" && l.Topology == space.Infinite(len(axes)) {
		l.note("--boundary changes nothing, since every axis is infinite; give a --size")
	}
	return nil
}

// hasUnusedBoundary reports whether the config gives a boundary that its own topology does not carry.
// That is so if it gives no size. And an infinite axis keeps no boundary, though --size may now bound it.
func (l *loader) hasUnusedBoundary(table worldTable) bool {
	switch {
	case table.boundary == "":
		return false
	case table.topology.Dims() == 0:
		return true
	case l.size == nil || table.topology.Bounded():
		return false
	}
	isForAllAxes := !strings.Contains(table.boundary, ",")
	return isForAllAxes || table.topology.Dims() == len(l.size)
}

func (l *loader) chooseView() error {
	l.View = Redressed(l.View, nil, l.Rule)
	l.View.YUp = l.seed != nil && l.seed.pattern.YUp
	l.followCreature()
	keys := l.doc.table("view")
	l.readView(keys)
	if keys.Err() != nil {
		return l.doc.locate(keys.Err(), "view")
	}
	if l.flags.View == nil {
		return nil
	}
	keys = l.flags.View.Clone()
	l.readView(keys)
	if fault, ok := errors.AsType[*settings.Error](keys.Err()); ok {
		return viewFlagError(fault)
	}
	return nil
}
