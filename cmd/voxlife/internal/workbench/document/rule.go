package document

import (
	"errors"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/history"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/runner"
	"github.com/voxlife/voxlife/rules"
)

// SetRule changes the rule of the world as it runs. Cells in states that the rule lacks are dropped.
type SetRule struct {
	Rule rules.Rule
	// Dims is the dimension that the rule was made for.
	Dims int
	// Written says that the rule is a formula that the user has typed, and so is work to be saved.
	Written bool
}

func (c SetRule) apply(d *Document) {
	job := runner.Job(c.change)
	if c.Written {
		job = asWork(job)
	}
	d.change(job, ignore)
}

func (c SetRule) change(h *history.History) error {
	topology := h.World().Topology()
	if topology.Dims() != c.Dims {
		return errors.New("the world changed its dimension first; set the rule again")
	}
	return history.Adapt(h, topology, c.Rule)
}

// Tune is [SetRule] for a slider that is being dragged. A series of them is one step of undo.
// [EndTuning] ends it, and so does any other work on the world.
type Tune SetRule

func (c Tune) apply(d *Document) {
	continues := d.state.Tuning
	d.change(func(h *history.History) error {
		err := SetRule(c).change(h)
		if err == nil && continues {
			h.MergeLastSteps()
		}
		return err
	}, func(err error) { d.state.Tuning = d.state.Tuning && err == nil })
	d.state.Tuning = true
}

// EndTuning ends a series of [Tune] commands.
type EndTuning struct{}

func (EndTuning) apply(d *Document) { d.state.Tuning = false }

// SetRuleText is [SetRule] for any notation, name or rule file.
// A suffix for one of Golly's grids changes the world too.
type SetRuleText struct{ Text string }

func (c SetRuleText) apply(d *Document) {
	dims := d.state.Topology.Dims()
	rule, grid, notes, err := d.RuleSearch().ParseRule(c.Text, dims)
	if err != nil {
		d.report(err)
		return
	}
	hasGrid := grid.Dims() > 0
	if hasGrid && dims != 2 {
		d.report(errors.New("a suffix such as :T40,30 is for a 2D world"))
		return
	}
	d.Do(SetRule{Rule: rule, Dims: dims})
	if hasGrid && grid != d.state.Topology {
		d.Do(SetTopology{Topology: grid})
	}
	d.services.Board.Tell(append([]string{"Rule: " + c.Text}, notes...)...)
}

// A CountRule is a count rule in parts that can be changed one by one.
type CountRule struct {
	Birth, Survive rules.Counts
	States, Radius int
	Shape          rules.Shape

	// around is the neighborhood that the parts were taken from. It may have weights that its shape does not tell.
	around *rules.Neighborhood
	dims   int
	// named is the rule itself, for the names of its states. Those are slow to read, and a panel asks every frame.
	named rules.Rule
}

// CountRule returns the present rule, if it is a count rule.
func (s State) CountRule() (CountRule, bool) {
	rule, ok := rules.As[*rules.Count](s.Rule)
	if !ok {
		return CountRule{}, false
	}
	around := rule.Neighborhood()
	return CountRule{
		Birth:   rule.Birth(),
		Survive: rule.Survive(),
		States:  rule.States(),
		Radius:  around.Radius(),
		Shape:   around.Shape(),
		around:  around,
		dims:    s.Topology.Dims(),
		named:   s.Rule,
	}, true
}

// Total returns the highest count of the rule that the parts were taken from.
func (c CountRule) Total() int { return c.around.Total() }

func (c CountRule) build() (rules.Rule, error) {
	around := c.around
	if c.Shape != around.Shape() || c.Radius != around.Radius() {
		var err error
		around, err = rules.NewNeighborhood(c.Shape, c.dims, c.Radius, around.IncludesSelf())
		if err != nil {
			return nil, err
		}
	}
	rule, err := rules.NewCount(around, c.Birth.UpTo(around.Total()), c.Survive.UpTo(around.Total()), c.States)
	if err != nil {
		return nil, err
	}
	return rules.WithStateNames(rule, rules.StateNames(c.named)), nil
}

// SetCountRule is [SetRule] for parts from [State.CountRule]. Counts above the new total are dropped.
type SetCountRule struct{ Rule CountRule }

func (c SetCountRule) apply(d *Document) {
	rule, err := c.Rule.build()
	if err != nil {
		d.report(err)
		return
	}
	d.Do(SetRule{Rule: rule, Dims: c.Rule.dims})
}
