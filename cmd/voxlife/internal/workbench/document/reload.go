package document

import (
	"cmp"
	"path/filepath"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/edit"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/history"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// Reload applies the document's config, as it has been read again. A new rule, topology or view applies to the world
// as it runs, and a new seed restarts it.
type Reload struct {
	Config *configs.Config
	// Path is the file whose change led to this, if that is not the config itself.
	Path string
	// Err says why there is no config. It stays on show until one can be applied.
	Err error
}

func (c Reload) apply(d *Document) {
	old := d.state.config
	d.submit(func(h *history.History) error {
		if c.Err != nil { // it goes through the queue, so that an earlier reload's success cannot hide it
			return c.Err
		}
		if c.Config.Topology.Dims() == h.World().Topology().Dims() && sameSeed(&old, c.Config) {
			return history.Adapt(h, c.Config.Topology, c.Config.Rule)
		}
		return h.Restart(setupOf(c.Config))
	}, func(err error) {
		if err != nil {
			d.state.ConfigError = err.Error()
			return
		}
		d.state.View = reloadedView(d.state.View, &d.state.config, c.Config)
		d.state.config = *c.Config
		d.state.ConfigError = ""
		d.services.Board.Tell("Applied " + filepath.Base(cmp.Or(c.Path, old.Path)))
	})
}

// reloadedView keeps what the user has done to the view, as far as the config says nothing new about it.
func reloadedView(present view.View, before, after *configs.Config) view.View {
	dims := after.Topology.Dims()
	if after.View.Settings(dims).TOML() == before.View.Settings(dims).TOML() {
		return present
	}
	reloaded := after.View
	if after.View.Camera == before.View.Camera && after.View.Layout == before.View.Layout {
		reloaded.Camera = present.Camera
	}
	return reloaded
}

func sameSeed(a, b *configs.Config) bool {
	soupA, isSoupA := a.Cells.(space.Soup)
	soupB, isSoupB := b.Cells.(space.Soup)
	switch {
	case isSoupA || isSoupB:
		return isSoupA && isSoupB && soupA == soupB
	case a.Cells == nil || b.Cells == nil:
		return a.Cells == nil && b.Cells == nil
	}
	cellsA, errA := space.Collect(a.Cells, a.Topology.Dims(), edit.MaxCopyBytes)
	cellsB, errB := space.Collect(b.Cells, b.Topology.Dims(), edit.MaxCopyBytes)
	if errA != nil || errB != nil { // too many cells to compare
		return a.Cells.Bounds() == b.Cells.Bounds()
	}
	return cellsA.Equal(cellsB)
}
