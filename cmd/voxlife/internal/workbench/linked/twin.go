package linked

import (
	"slices"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world/space"
)

// A Twin is the config of the second world of a pair, and the topology that the first is to have beside it.
type Twin struct {
	Config *configs.Config
	Beside space.Topology
}

// SameTwin is a copy of a world, for the user to change. It starts where the run did, or from any edits since.
func SameTwin(snapshot *document.Snapshot) (Twin, error) {
	seed := snapshot.Config()
	if snapshot.OriginHasEveryEdit {
		recipe, err := snapshot.Recipe()
		if err != nil {
			return Twin{}, err
		}
		seed = recipe
	}
	seed.Path = ""
	seed.Expect = nil
	seed.View.Span = 0 // each has half the room
	seed.View.Aimed = false
	return Twin{Config: seed, Beside: seed.Topology}, nil
}

// OtherEdgesTwin puts walls beside a torus. The world itself keeps its walls if it has only those.
func OtherEdgesTwin(snapshot *document.Snapshot) (Twin, error) {
	twin, err := SameTwin(snapshot)
	if err != nil {
		return Twin{}, err
	}
	walls, err := withEdges(twin.Config, space.Dead)
	if err != nil {
		return Twin{}, err
	}
	torus, err := withEdges(twin.Config, space.Wrap)
	if err != nil {
		return Twin{}, err
	}
	if slices.Equal(twin.Beside.Axes(), walls.Axes()) {
		twin.Config.Topology = torus
	} else {
		twin.Config.Topology = walls
		twin.Beside = torus
	}
	twin.Config.View.Outline = true
	return twin, nil
}

// withEdges returns a config's topology with one boundary all round. An infinite axis gets a size that fits the cells.
func withEdges(config *configs.Config, boundary space.Boundary) (space.Topology, error) {
	axes := config.Topology.Axes()
	for i := range axes {
		if !axes[i].Bounded {
			axes[i] = document.FittingAxis(boundsOf(config.Cells), i, boundary, document.UsualSize(len(axes)))
		}
		axes[i].Boundary = boundary
	}
	return space.NewTopology(axes...)
}
