package hunt

import (
	"fmt"
	"html/template"
	"path/filepath"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/patterns/census"
)

const (
	// A page shows every ship and every kind of steady growth, up to mostShown of each,
	// and of the other objects only the commonest and the rarest.
	mostShown     = 500
	othersAtAnEnd = 6
)

// A searchHead is what a search's page says at its top.
type searchHead struct {
	Rule       string
	Dimensions int
	Soups      int64
	Kinds      KindCount
}

// A searchCard shows one object, or one kind of growth.
type searchCard struct {
	// Group is what the page can be filtered by.
	Group, Title, Text, Code, Mark string
	Count                          int64
	File, SoupFile                 string
	Picture                        template.URL

	// shown is what the picture shows, once it has made so many generations.
	shown       *configs.Config
	generations int64
}

func (l *Ledger) writeSearchPage(config *configs.Config, findings []Finding) error {
	var unlistedShips, knownShips, others []Finding
	for _, f := range findings {
		switch {
		case f.Kind == census.Spaceship && f.Known:
			knownShips = append(knownShips, f)
		case f.Kind == census.Spaceship:
			unlistedShips = append(unlistedShips, f)
		case f.Kind != census.Unsettled:
			others = append(others, f)
		}
	}
	head := searchHead{
		Rule:       config.RuleName(),
		Dimensions: config.Topology.Dims(),
		Soups:      l.Census.Soups,
		Kinds:      CountKinds(findings),
	}
	slices.Reverse(unlistedShips) // so that the rarest come first
	slices.Reverse(knownShips)
	ships := slices.Concat(unlistedShips, knownShips)
	if len(others) > 2*othersAtAnEnd {
		others = slices.Delete(others, othersAtAnEnd, len(others)-othersAtAnEnd)
	}
	cards := slices.Concat(objectCards(config, ships), l.growthCards(config), objectCards(config, others))
	return writePage(l, "search.html", head, cards, func(card searchCard) (searchCard, error) {
		var err error
		card.Picture, err = l.picture(card.shown, card.generations)
		return card, err
	})
}

func objectCards(rule *configs.Config, findings []Finding) (cards []searchCard) {
	for _, f := range findings[:min(len(findings), mostShown)] {
		pattern, err := patterns.DecodeCode(f.Code)
		if err != nil {
			continue // it is too long to read back, and its soup is in the census
		}
		card := searchCard{Group: string(f.Kind), Code: f.Code, Count: f.Count}
		card.Title = titleOf(f.Object)
		f.Name = "" // the title has it
		card.Text = f.String()
		if f.Kind == census.Spaceship {
			card.Group = "ship, " + f.Word()
			if saysMore := f.Line() != f.Word(); saysMore {
				card.Mark = f.Line()
			}
		}
		if f.File != "" {
			card.File, card.SoupFile = filepath.ToSlash(f.File), filepath.ToSlash(soupFile(f.File))
		}
		card.shown = new(*rule)
		card.shown.Name, card.shown.Cells = card.Title, pattern.Cells
		cards = append(cards, card)
	}
	return cards
}

func titleOf(object census.Object) string {
	switch {
	case object.Name != "":
		return object.Name
	case object.Kind == census.StillLife:
		return fmt.Sprintf("%d-cell still life", object.MinPopulation)
	}
	return fmt.Sprintf("%d-cell p%d %s", object.MinPopulation, object.Period, object.Kind)
}

func (l *Ledger) growthCards(rule *configs.Config) (cards []searchCard) {
	const periodsShown, leastGenerations = 3, 30
	for _, growth := range l.Census.Growth[:min(len(l.Census.Growth), mostShown)] {
		card := searchCard{Group: string(growth.Kind), Title: growthName(growth), Count: growth.Count}
		_, card.Text, _ = strings.Cut(growth.String(), ": ") // the kind is in the title
		card.File = filepath.ToSlash(growthFile(growth, growth.Soups[0]))
		card.shown = new(*rule)
		card.shown.Name, card.shown.Cells = card.Title, l.Plan.Series.Soup(growth.Soups[0])
		card.generations = growth.From + max(periodsShown*growth.Period, leastGenerations)
		cards = append(cards, card)
	}
	return cards
}
