package workbench

import (
	"image"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/explore"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/message"
	"github.com/voxlife/voxlife/world/space"
)

// An Exploration is what the panels show of the search for rules.
type Exploration struct {
	CanGoBack, CanGoForward bool
	Mutating, Comparing     bool
	// Kept lists the starred files, and KeptPath is the one that has the present rule, or "".
	Kept     []explore.Exhibit
	KeptPath string
	// Labels has one for each world on show, if there are several.
	Labels []Label
}

// A Label says what one of several worlds is.
type Label struct {
	Area          image.Rectangle
	Title, Detail string
	// Picked says that it has the focus, or that a click would choose it.
	Picked bool
}

func (e *explorer) state(focused document.State) Exploration {
	trail := e.trails[focused.IsFlat()]
	return Exploration{
		CanGoBack:    trail.Peek(-1) != nil,
		CanGoForward: trail.Peek(1) != nil,
		Mutating:     e.mutants.IsOn(),
		Comparing:    e.pair != nil,
		Kept:         e.keeper.Exhibits(),
		KeptPath:     e.keeper.PathOf(focused),
		Labels:       slices.Concat(e.mutantLabels(), e.pairLabels()),
	}
}

func (e *explorer) mutantLabels() (labels []Label) {
	brood := e.mutants.Documents()
	if len(brood) == 0 {
		return nil
	}
	over := e.documents.hand.Over()
	for _, d := range append(brood, e.focused()) {
		pane := e.documents.grid.PaneOf(d)
		label := Label{Area: pane.Area(), Title: "This rule", Picked: over != nil && over.Pane() == pane}
		hint := "Click for other mutants"
		if mutant, isMutant := e.mutants.Find(d); isMutant {
			label.Title = mutant.Change
			hint = "Click to adopt it"
		}
		if label.Picked {
			label.Detail = hint
		}
		labels = append(labels, label)
	}
	return labels
}

func (e *explorer) pairLabels() (labels []Label) {
	if e.pair == nil {
		return nil
	}
	a, b := e.pair.Documents()
	topologiesDiffer := a.State().Topology != b.State().Topology
	for _, d := range []*document.Document{a, b} {
		state := d.State()
		label := Label{Area: e.documents.grid.PaneOf(d).Area(), Title: state.RuleName(), Picked: d == e.focused()}
		label.Detail = "Population " + message.Grouped(state.Population)
		if topologiesDiffer {
			label.Title = boundaryName(state.Topology) + ": " + label.Title
		}
		labels = append(labels, label)
	}
	return labels
}

// boundaryName calls the two commonest kinds of world by their everyday names.
func boundaryName(topology space.Topology) string {
	size, boundaries, _ := strings.Cut(topology.String(), ", ")
	switch boundaries {
	case space.Wrap.String():
		return "Torus, " + size
	case space.Dead.String():
		return "Walls, " + size
	}
	return topology.String()
}
