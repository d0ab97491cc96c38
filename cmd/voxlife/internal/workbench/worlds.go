package workbench

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func setupOf(config *configs.Config, options world.Options) world.Setup {
	return world.Setup{Topology: config.Topology, Rule: config.Rule, Generation: config.Generation, Cells: config.Cells, Options: options}
}

// newDocument may run on any goroutine.
func newDocument(config *configs.Config, source string, options world.Options) (*Document, error) {
	s, err := newSession(setupOf(config, options))
	d := &Document{Config: config, View: config.View, Selection: space.NoBox(), session: s}
	if err == nil {
		d.Status = &Status{Topology: config.Topology, Rule: config.Rule, Generation: config.Generation, Population: s.world.Population(), Bounds: space.NoBox()}
	}
	if strings.HasSuffix(strings.ToLower(source), ".voxlife") {
		d.Path = source
	}
	return d, err
}

func slotOf(topology space.Topology) int { return min(max(topology.Dims()-2, 0), 1) }

// IsFlatWorld reports whether the present document is the one for worlds of one or two dimensions.
func (b *Workbench) IsFlatWorld() bool { return b.Document == b.documents[0] }

func (b *Workbench) install(d *Document, source string) {
	slot := slotOf(d.Config.Topology)
	b.autosaver.forget(b.documents[slot])
	b.documents[slot] = d
	b.show(d)
	b.remember(source)
	if len(d.Config.Notes) > 0 {
		b.Tell("%s", strings.Join(d.Config.Notes, "\n"))
	}
}

func (b *Workbench) show(d *Document) {
	if b.Document != nil {
		b.endStroke()
	}
	b.Document, b.floating, b.why, b.Census, b.Following, b.motion = d, nil, nil, nil, false, motion{}
	b.watch()
}

// load reads a source on the simulation's goroutine, and then gives it to use on this one.
// An embedded source is a name that no file may stand in for.
func (b *Workbench) load(source string, embedded bool, use func(*Document)) {
	options := b.options.World
	options.Engine = "" // one that was chosen for the first world may not suit this
	shares := [2]share{b.shareOfSlot(0), b.shareOfSlot(1)}
	var d *Document
	b.do(func(*session) (err error) {
		var config *configs.Config
		if embedded {
			config, err = configs.LoadEmbedded(source)
		} else {
			config, err = configs.Load(source, configs.Overrides{MaxMemory: options.MaxMemory})
		}
		if err == nil {
			options.MaxMemory = shares[slotOf(config.Topology)].bytes()
			d, err = newDocument(config, source, options)
		}
		return err
	}, func() { use(d) })
}

// Open opens any SOURCE, asking first if it would replace unsaved edits.
func (b *Workbench) Open(source string) { b.open(source, false) }

// OpenPreset is [Workbench.Open] for a preset.
func (b *Workbench) OpenPreset(key string) { b.open(key, true) }

func (b *Workbench) open(source string, embedded bool) {
	b.load(source, embedded, func(d *Document) {
		b.unlessEdited(b.documents[slotOf(d.Config.Topology)], func() { b.install(d, source) })
	})
}

// SwitchWorld goes between the flat world and the other, each of which is kept as it was left.
func (b *Workbench) SwitchWorld() { b.withOtherWorld(func() {}) }

func (b *Workbench) withOtherWorld(then func()) {
	other := 1 - slices.Index(b.documents[:], b.Document)
	if b.documents[other] != nil {
		b.show(b.documents[other])
		then()
		return
	}
	b.load([]string{"conway", "cube"}[other], true, func(d *Document) {
		if b.documents[other] == nil {
			b.documents[other] = d
		}
		b.show(b.documents[other])
		then()
	})
}

// Lift copies the 2D pattern into the 3D world as two layers under Bays's 5766, in which Conway's glider flies on.
func (b *Workbench) Lift() {
	if b.Status.Topology.Dims() != 2 {
		b.Fail(errors.New("only a 2D pattern can be lifted into 3D"))
		return
	}
	layers := space.NewCells(3)
	b.do(func(s *session) error {
		flat, err := copyCells(s.world, space.Everywhere())
		if err != nil {
			return err
		}
		middle := flat.Bounds().Min.Add(space.Point{flat.Bounds().Size()[0] / 2, flat.Bounds().Size()[1] / 2})
		for at, state := range flat.All() {
			for z := int64(-1); z <= 0 && state == 1; z++ {
				layers.Set(at.Sub(middle).Add(space.Point{2: z}), 1)
			}
		}
		return nil
	}, func() {
		b.withOtherWorld(func() {
			topology := b.Status.Topology
			if topology.Dims() != 3 || !topology.Box().Covers(layers.Bounds()) {
				topology = space.Infinite(3)
			}
			rule, _, _ := rules.Parse("5766", 3)
			b.Config.Name = "Lifted pattern"
			b.restart(topology, rule, layers)
			b.do(func(*session) error { return nil }, func() { b.View.Span, b.View.Aimed = 0, false })
		})
	})
}

func (b *Workbench) restart(topology space.Topology, rule rules.Rule, cells space.Source) {
	b.change(func(s *session) error {
		return s.replace(world.Setup{Topology: topology, Rule: rule, Cells: cells, Options: s.world.Setup().Options})
	})
}

// Sow restarts from the config's soup.
func (b *Workbench) Sow() {
	soup := b.Config.Soup
	b.do(func(s *session) error {
		setup := s.world.Setup()
		setup.Generation, setup.Cells = 0, soup.In(setup.Topology)
		return s.replace(setup)
	}, nil)
}

// NewSoup restarts from a soup with the next seed.
func (b *Workbench) NewSoup() {
	if soup := &b.Config.Soup; soup.Density == 1 { // a solid seed is the same every time
		soup.Density, soup.Size = 0.4, space.Point{12, 12, 12, 12, 12, 12}
	}
	b.Config.Soup.Seed++
	b.Sow()
}

// SetTopology changes the world in place, asking first if that would cut cells off.
func (b *Workbench) SetTopology(topology space.Topology) {
	apply := func() {
		b.change(func(s *session) error {
			rule, err := rules.New(s.world.Rule().Settings(), topology.Dims())
			if err != nil {
				return fmt.Errorf("the rule does not suit a %dD world: %w", topology.Dims(), err)
			}
			return s.adapt(s.present(), func(setup *world.Setup) { setup.Topology, setup.Rule = topology, rule })
		})
	}
	if topology.Box().Covers(b.Status.Bounds) {
		apply()
		return
	}
	b.Question = &Question{fmt.Sprintf("Some cells lie outside a world of %v.", topology), []Choice{{"Cut them off", apply}}}
}

// SetRule changes the rule of the running world.
func (b *Workbench) SetRule(rule rules.Rule) {
	dims := b.Status.Topology.Dims()
	b.change(func(s *session) error {
		if s.world.Topology().Dims() != dims {
			return errors.New("the world changed its dimension first; set the rule again")
		}
		return s.adapt(s.present(), func(setup *world.Setup) { setup.Rule = rule })
	})
}

// SetRuleText is [Workbench.SetRule] for any notation or name. A suffix for one of Golly's grids changes the world too.
func (b *Workbench) SetRuleText(text string) {
	rule, grid, notes, err := configs.ParseRule(text, b.Status.Topology.Dims())
	if err == nil && grid.Dims() > 0 && b.Status.Topology.Dims() != 2 {
		err = errors.New("a suffix such as :T40,30 is for a 2D world")
	}
	if b.Fail(err); err != nil {
		return
	}
	if b.SetRule(rule); grid.Dims() > 0 && grid != b.Status.Topology {
		b.SetTopology(grid)
	}
	b.Tell("%s", strings.Join(append([]string{"Rule: " + text}, notes...), "\n"))
}

// A CountRule is the parts of a count rule that a panel changes.
type CountRule struct {
	Birth, Survive rules.Counts
	States, Radius int
	Shape          rules.Shape
	// Total is the highest count. It follows from the rest.
	Total int
}

// CountRule returns the present rule, if it is a count rule.
func (b *Workbench) CountRule() (CountRule, bool) {
	c, ok := b.Status.Rule.(*rules.Count)
	if !ok {
		return CountRule{}, false
	}
	around := c.Neighborhood()
	return CountRule{c.Birth(), c.Survive(), c.States(), around.Radius(), around.Shape(), around.Total()}, true
}

// SetCountRule changes a count rule. Counts above the new total are dropped.
func (b *Workbench) SetCountRule(c CountRule) {
	was, ok := b.Status.Rule.(*rules.Count)
	if !ok {
		return
	}
	around, err := was.Neighborhood(), error(nil)
	if c.Shape != around.Shape() || c.Radius != around.Radius() {
		around, err = rules.NewNeighborhood(c.Shape, b.Status.Topology.Dims(), c.Radius, around.IncludesSelf())
	}
	var rule *rules.Count
	if err == nil {
		rule, err = rules.NewCount(around, c.Birth.UpTo(around.Total()), c.Survive.UpTo(around.Total()), c.States)
	}
	if b.Fail(err); err == nil {
		b.SetRule(rule)
	}
}

// RuleInWords says the present rule in plain sentences.
func (b *Workbench) RuleInWords() []string {
	if describer, ok := b.Status.Rule.(rules.Describer); ok {
		return describer.Describe()
	}
	return nil
}
