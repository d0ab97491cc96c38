// Package linked shows worlds that go along with one another: a rule among its mutants, and a pair that is compared.
//
// Nothing here is told of the user's commands. Each update looks at the documents as they now are, and brings the
// others into line, so that every way of changing a rule, a seed or a camera is covered.
//
// Everything here belongs to the window's goroutine.
package linked

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/explore"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/task"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/viewport"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

const (
	// broodSize fills a grid of three by three around the parent.
	broodSize = 8
	// topSpeed is that of a mutant, in generations a second.
	topSpeed = 60
	// A mutant starts again when it dies, or after so many seconds' worth of generations, but at least leastLoop.
	loopSeconds, leastLoop = 12, 60
)

// Mutants surrounds the focused world with small ones, whose rules are each a step away from its own.
// Those are only to be looked at and chosen from. They have no file, no autosave and no focus.
type Mutants struct {
	services document.Services
	grid     *viewport.Grid

	isOn bool
	// parent is the state that the brood was last bred from, and dice what picked its rules.
	parent   document.State
	dice     uint64
	breeding *task.Task
	brood    []*mutant
}

type mutant struct {
	explore.Mutant
	document *document.Document
	// loops counts the times that it has been told to start again.
	loops int64
}

// NewMutants returns a grid of mutants that is not on show.
func NewMutants(services document.Services, grid *viewport.Grid) *Mutants {
	return &Mutants{services: services, grid: grid}
}

// IsOn reports whether mutants are on show, or on their way.
func (m *Mutants) IsOn() bool { return m.isOn }

// Breed shows new mutants of the focused world, in place of any that there are.
func (m *Mutants) Breed() {
	m.isOn = true
	m.dice = rand.Uint64()
	m.breed(m.grid.Focused().Document().State())
}

// End leaves the focused world alone on show.
func (m *Mutants) End() {
	m.isOn = false
	m.breeding.Stop()
	m.breeding = nil
	m.show(nil)
}

// Documents lists the mutants' worlds.
func (m *Mutants) Documents() []*document.Document {
	var documents []*document.Document
	for _, one := range m.brood {
		documents = append(documents, one.document)
	}
	return documents
}

// Find returns the mutant that a document shows, if it shows one.
func (m *Mutants) Find(d *document.Document) (explore.Mutant, bool) {
	for _, one := range m.brood {
		if one.document == d {
			return one.Mutant, true
		}
	}
	return explore.Mutant{}, false
}

// Update breeds again if the focused world has changed, and has the mutants run and turn as it does.
func (m *Mutants) Update() {
	if !m.isOn {
		return
	}
	now := m.grid.Focused().Document().State()
	if now.Topology.Dims() != m.parent.Topology.Dims() {
		m.show(nil)
	}
	switch {
	case now.Version() == m.parent.Version() || now.Tuning:
	case now.ID != m.parent.ID || !rules.Equal(now.Rule, m.parent.Rule):
		m.Breed()
	case now.Topology != m.parent.Topology || now.Restarts != m.parent.Restarts:
		m.breed(now)
	default:
		m.parent = now
	}
	for _, one := range m.brood {
		one.imitate(now)
	}
}

func (m *Mutants) breed(parent document.State) {
	m.parent = parent
	m.breeding.Stop()
	breeding := m.services.Tasks.Begin(task.Kind{Label: "Trying mutants"})
	m.breeding = breeding
	dice, room := m.dice, m.services.Budget.Spare()
	var found []explore.Mutant
	var worlds []*document.Contents
	breeding.Go(nil, func(ctx context.Context) (err error) {
		found, worlds, err = prepareBrood(ctx, parent, dice, room)
		return err
	}, func(err error) {
		if m.breeding != breeding {
			return
		}
		if err != nil {
			m.services.Board.Fail(err)
			m.End()
			return
		}
		var brood []*mutant
		for i, contents := range worlds {
			brood = append(brood, &mutant{Mutant: found[i], document: document.Open(m.services, contents)})
		}
		m.show(brood)
	})
}

// prepareBrood runs on another goroutine.
func prepareBrood(
	ctx context.Context, parent document.State, dice uint64, room int64,
) ([]explore.Mutant, []*document.Contents, error) {
	small, err := SeedIn(parent, explore.Small(parent.Topology))
	if err != nil {
		return nil, nil, err
	}
	small.View.Layout = view.Natural
	small.View.Slices = view.Default().Slices
	small.View.Cutaway = false
	small.View.Fly = false
	small.View.Follow = false
	small.View.Photo.Samples = 0
	small.View.Span = 0
	small.View.Aimed = false
	small.View.Zoom = 1
	small.View.Spin = false // they turn with their parent
	small.View.Grid = false
	found, err := explore.Mutants(ctx, small, broodSize, dice)
	if err != nil {
		return nil, nil, err
	}
	var worlds []*document.Contents
	options := world.Options{Threads: 1, Brief: true, MaxMemory: max(room/broodSize, 1)}
	for _, one := range found {
		contents, err := document.Prepare(explore.WithRule(small, one.Rule), options)
		if err != nil {
			return nil, nil, err
		}
		worlds = append(worlds, contents)
	}
	return found, worlds, nil
}

// SeedIn is [document.State.Recipe], with a soup in place of a seed that is empty or does not fit.
func SeedIn(state document.State, topology space.Topology) (*configs.Config, error) {
	_, isSoup := state.Origin.Cells.(space.Soup)
	bounds := boundsOf(state.Origin.Cells)
	if !isSoup && (bounds.Empty() || !topology.Box().Covers(topology.Centered(bounds.Size()))) {
		state.Origin = world.Setup{Topology: topology, Rule: state.Rule, Cells: state.Config().Soup.In(topology)}
	}
	return state.Recipe(topology)
}

func boundsOf(cells space.Source) space.Box {
	if cells == nil {
		return space.NoBox()
	}
	return cells.Bounds()
}

// show puts a brood in place of the present one, with the focused world in its middle.
func (m *Mutants) show(brood []*mutant) {
	old := m.Documents()
	if len(old)+len(brood) == 0 {
		return
	}
	m.brood = brood
	parent := m.grid.Focused().Document()
	all := slices.Insert(m.Documents(), min(len(brood), broodSize/2), parent)
	m.grid.Show(all[0], all[1:]...)
	m.grid.Focus(parent)
	for _, d := range old {
		m.grid.Forget(d)
		d.Discard()
	}
}

func (one *mutant) imitate(parent document.State) {
	state := one.document.State()
	look := state.View
	look.Yaw = parent.View.Yaw
	look.Pitch = parent.View.Pitch
	look.Color = parent.View.Color
	look.Palette = parent.View.Palette
	look.Background = parent.View.Background
	look.Speed = min(cmp.Or(parent.View.Speed, topSpeed), topSpeed)
	one.document.Do(document.SetView{View: look})
	one.document.Do(document.Run{On: parent.Running})

	loop := max(int64(loopSeconds*look.Speed), leastLoop)
	age := state.Generation - state.Origin.Generation
	hasDied := state.Population.Sign() == 0 && age > 0
	if (age >= loop || hasDied) && state.Restarts == one.loops {
		one.loops++
		one.document.Do(document.Reset{})
	}
}
