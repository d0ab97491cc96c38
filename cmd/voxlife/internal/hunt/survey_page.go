package hunt

import (
	"html/template"
	"path/filepath"
	"slices"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/catalog"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/world/space"
)

// A surveyCard shows one rule.
type surveyCard struct {
	Result
	Description string
	Rank        int // of its behavior, the liveliest first
	// Marks says of each ship whether it is known.
	Marks   []string
	Picture template.URL
}

func (l *Ledger) writeSurvey(known *catalog.Catalog) error {
	return writePage(l, "survey.html", l.Plan, l.Rules, func(result Result) (surveyCard, error) {
		return l.writeRule(result, known)
	})
}

// writeRule writes a rule's config, seeded with a soup that shows its behavior, and returns its card.
func (l *Ledger) writeRule(result Result, known *catalog.Catalog) (surveyCard, error) {
	config, err := l.Config(result.Index)
	if err != nil {
		return surveyCard{}, err
	}
	dims := config.Topology.Dims()
	config.Cells, err = space.Collect(l.Plan.Series.Soup(result.Soup), dims, space.NoLimit)
	if err != nil {
		return surveyCard{}, err
	}
	if result.Behavior == census.RuleGrows || result.Behavior == census.RuleBoils { // walls keep it runnable for ever
		side := max(walledSides[dims], slices.Max(l.Plan.Series.Size))
		walled := slices.Repeat([]space.Axis{space.CenteredAxis(side, space.Dead)}, dims)
		config.Topology, _ = space.NewTopology(walled...)
	}
	config.Comments = []string{"In a survey, this rule " + string(result.Behavior) + "."}
	if err := writeConfig(filepath.Join(l.dir, result.File()), config); err != nil {
		return surveyCard{}, err
	}
	card := surveyCard{Result: result, Description: config.Description}
	card.Rank = len(census.Behaviors()) - slices.Index(census.Behaviors(), result.Behavior)
	card.Ships = slices.Clone(result.Ships) // marking may name them
	for i := range card.Ships {
		card.Marks = append(card.Marks, known.Mark(&card.Ships[i].Object, config.Rule).Word())
	}
	// The picture shows the commonest ship, or else the soup.
	if len(result.Ships) > 0 {
		ship, err := patterns.DecodeCode(result.Ships[0].Code)
		if err != nil {
			return card, err
		}
		config.Cells = ship.Cells
	}
	card.Picture, err = l.picture(config, pictureGenerations[result.Behavior])
	return card, err
}

// walledSides has, by dimension, the side of a world that steps quickly even when it is full.
var walledSides = [space.MaxDims + 1]int64{1: 512, 2: 256, 3: 64, 4: 24, 5: 12, 6: 8}

// pictureGenerations is how far a soup is run to show each behavior.
var pictureGenerations = map[census.Behavior]int64{
	census.RuleDies:       2,
	census.RuleGrows:      30,
	census.RuleBoils:      30,
	census.RuleFreezes:    200,
	census.RuleOscillates: 200,
}
