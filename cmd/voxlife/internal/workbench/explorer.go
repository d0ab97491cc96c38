package workbench

import (
	"context"
	"math/rand/v2"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/explore"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/files"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/linked"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/task"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
)

// An explorer is the search for rules: by surprise, by mutation and by comparison, with a trail and a star.
// Mutants and a pair are never on show together.
type explorer struct {
	documents *documents
	keeper    *files.Keeper
	mutants   *linked.Mutants
	// pair is nil unless two worlds are being compared.
	pair *linked.Pair

	// trails has one for the flat worlds, and one for the others.
	trails  map[bool]*explore.Trail
	visited document.Version
	// opening is held while a surprise, a mutant, a twin or a world of the trail is being made.
	opening task.Gate
}

func newExplorer(ds *documents, stateDir string) *explorer {
	return &explorer{
		documents: ds,
		keeper:    files.NewKeeper(ds.services, stateDir),
		mutants:   linked.NewMutants(ds.services, ds.grid),
		trails:    map[bool]*explore.Trail{true: {}, false: {}},
	}
}

func (e *explorer) focused() *document.Document { return e.documents.grid.Focused().Document() }

func (e *explorer) update() {
	if state := e.focused().State(); state.Version() != e.visited && !state.Changing && !state.Tuning {
		e.visit(state)
	}
	if hand := e.documents.hand; hand.Tool() != tools.Move || hand.IsFloating() {
		e.mutants.End() // the user wants to edit, for which the world needs the room
	}
	e.mutants.Update()
	switch {
	case e.pair == nil:
	case e.pair.IsWhole(e.documents.grid):
		e.pair.Update(e.focused())
	default:
		e.breakUpPair()
	}
}

func (e *explorer) visit(state document.State) {
	e.visited = state.Version()
	if recipe, err := state.Recipe(state.Topology); err == nil { // one that is too large to copy is left out
		if !state.HasOpenedRule() {
			recipe = explore.Changed(recipe)
		}
		e.trails[state.IsFlat()].Visit(recipe)
	}
}

// open makes a config, and runs it in place of the document of its kind.
func (e *explorer) open(label string, maker files.Maker, opened func()) {
	ds := e.documents
	release := e.opening.Hold()
	ds.loader.Make(label, maker, ds.room(), func(contents *document.Contents, err error) {
		defer release()
		if err != nil {
			ds.services.Board.Fail(err)
			return
		}
		e.visit(e.focused().State()) // so that Back finds its view as it was left
		ds.replace(contents, "", func(d *document.Document) {
			d.Do(document.Run{On: true})
			opened()
		})
	})
}

// openPattern runs a pattern in a world of its own.
func (e *explorer) openPattern(pattern *patterns.Pattern) {
	overrides := e.documents.services.Overrides()
	maker := func(context.Context) (*configs.Config, error) { return configs.LoadPattern(pattern, overrides) }
	e.open("Opening", maker, func() {})
}

// surprise ignores a press during a search, since a second find would replace the first before it was seen.
// Under a continuous rule it looks for another such.
func (e *explorer) surprise(dims int, continuous bool) {
	if !e.opening.IsOpen() {
		return
	}
	seed := rand.Uint64()
	find := explore.Surprise
	if continuous {
		find = explore.SurpriseLenia
	}
	search := func(ctx context.Context) (*configs.Config, error) { return find(ctx, dims, seed) }
	e.open("Looking for a lively rule", search, func() {
		state := e.focused().State()
		e.documents.services.Board.Tell(state.Config().Name+": "+state.RuleName(), state.Config().Description)
	})
}

// walk goes so many places along the trail. Quick presses each count from where the last arrived.
func (e *explorer) walk(places int) {
	e.opening.WhenOpen(func() {
		trail := e.trails[e.focused().State().IsFlat()]
		config := trail.Peek(places)
		if config == nil {
			return
		}
		e.open("Opening", func(context.Context) (*configs.Config, error) { return config, nil }, func() {
			if trail.Peek(places) == config {
				trail.Walk(places)
			}
			e.documents.services.Board.Dismiss()
		})
	})
}

func (e *explorer) toggleMutants() {
	if e.mutants.IsOn() {
		e.mutants.End()
		return
	}
	e.endComparing(func() {
		e.documents.hand.SetTool(tools.Move)
		e.focused().Do(document.Run{On: true})
		e.documents.services.Board.Dismiss()
		e.mutants.Breed()
	})
}

// choose adopts the mutant that a document shows. Choosing their parent asks for other mutants.
func (e *explorer) choose(d *document.Document) {
	mutant, isMutant := e.mutants.Find(d)
	if !isMutant {
		if e.mutants.IsOn() {
			e.mutants.Breed()
		}
		return
	}
	parent := e.focused().State()
	e.open("Opening", func(context.Context) (*configs.Config, error) {
		recipe, err := linked.SeedIn(parent, parent.Topology)
		if err != nil {
			return nil, err
		}
		return explore.Variant(explore.WithRule(recipe, mutant.Rule), mutant.Change), nil
	}, func() {})
}

func (e *explorer) toggleStar(d *document.Document) {
	if path := e.keeper.PathOf(d.State()); path != "" {
		e.keeper.Remove(path)
	} else {
		e.keeper.Keep(d)
	}
}

// openExhibit opens a world of the gallery. During a comparison it lends its rule to the focused world, if it can.
func (e *explorer) openExhibit(exhibit explore.Exhibit) {
	d := e.focused()
	if dims := d.State().Topology.Dims(); e.pair != nil && exhibit.Dims == dims {
		d.Do(document.SetRule{Rule: exhibit.Rule, Dims: dims})
		return
	}
	e.documents.open(files.Source{Name: exhibit.Source, Embedded: exhibit.Family != explore.KeptFamily})
}
