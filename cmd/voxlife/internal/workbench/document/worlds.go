package document

import (
	"context"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/edit"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/history"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// SetSoup changes the recipe that [StartSoup] is offered with. It leaves the world alone.
type SetSoup struct{ Soup configs.Soup }

func (c SetSoup) apply(d *Document) { d.state.config.Soup = c.Soup }

// StartSoup restarts the world from a soup, and makes that the document's.
type StartSoup struct{ Soup configs.Soup }

func (c StartSoup) apply(d *Document) {
	d.Do(SetSoup(c))
	d.submit(func(h *history.History) error {
		w := h.World()
		return h.Restart(world.Setup{Topology: w.Topology(), Rule: w.Rule(), Cells: c.Soup.In(w.Topology())})
	}, d.report)
}

// NextSoup returns a soup like this one, with the next seed.
func NextSoup(soup configs.Soup) configs.Soup {
	const density, side = 0.4, 12
	if soup.Density == 1 { // a solid seed is the same every time
		soup.Density = density
		soup.Size = space.Point{side, side, side, side, side, side}
	}
	soup.Seed++
	return soup
}

// liftedRule is Bays's rule in which two layers of Conway's glider fly on.
const liftedRule = "5766"

// Lift replaces the world with the 2D pattern of another document, as two layers under Bays's 5766.
// The pattern is taken after all that has been asked of that document so far.
type Lift struct{ From *Document }

func (c Lift) apply(d *Document) {
	lifted := read(c.From, func(h *history.History) (*space.Cells, error) { return edit.Lift(h.World()) })
	d.change(asWork(func(h *history.History) error {
		// This waits only for a job that was queued before it, so two runners never wait for each other.
		layers, err := lifted.Wait(context.Background())
		if err != nil {
			return err
		}
		rule, _, err := rules.Parse(liftedRule, layers.Dims())
		if err != nil {
			return err
		}
		topology := h.World().Topology()
		if topology.Dims() != layers.Dims() || !topology.Box().Covers(layers.Bounds()) {
			topology = space.Infinite(layers.Dims())
		}
		return h.Restart(world.Setup{Topology: topology, Rule: rule, Cells: layers})
	}), func(err error) {
		if err == nil {
			d.state.config.Name = "Lifted pattern"
			d.state.config.Description = ""
			d.state.config.Credit = ""
			d.state.config.Comments = nil
			d.state.File = ""
			d.forgetPlaces()
		}
	})
}
